//! A request's query string, read as the command line's flags: `?moves=8&to=3,5&costs`.

use gridways::Limits;
use gridways::api::{Args, Value, VerbSpec};
use gridways::draw::Medium;

use crate::reply::{Answer, Refusal};

/// Options that no route accepts. A route gives one answer, builds no large pattern databases, and
/// runs under the limits of its server or worker.
const REFUSED_OPTIONS: [&str; 5] = ["count", "tables", "threads", "time-limit", "memory-limit"];

/// Answers one question, given its flags, its file and its limits.
pub(crate) type Handler = fn(Flags, &[u8], &Limits) -> Answer;

/// The flags that have not been taken yet.
#[derive(Clone)]
pub(crate) struct Flags(Vec<(String, String)>);

impl Flags {
    pub(crate) fn parse(query: &str) -> Self {
        Self(form_urlencoded::parse(query.as_bytes()).into_owned().collect())
    }

    /// The value of a flag, without removing it.
    pub(crate) fn peek(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(given, _)| given == name).map(|(_, value)| value.as_str())
    }

    /// Removes a flag that is in no option table, and returns its value.
    pub(crate) fn text(&mut self, name: &str) -> Result<Option<String>, Refusal> {
        let mut values = self.take_all(name);
        if values.len() > 1 {
            return Err(Refusal::input(format!("{name} is given more than once; keep one")));
        }
        Ok(values.pop())
    }

    /// Removes a flag that may repeat, and returns its values.
    pub(crate) fn take_all(&mut self, name: &str) -> Vec<String> {
        self.0.extract_if(.., |(given, _)| given == name).map(|(_, value)| value).collect()
    }

    /// The same flags with another value for one of them.
    pub(crate) fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.take_all(name);
        self.0.push((name.into(), value.to_string()));
        self
    }

    pub(crate) fn switch(&mut self, name: &str) -> Result<bool, Refusal> {
        match self.text(name)?.as_deref() {
            None => Ok(false),
            Some("") => Ok(true),
            Some(_) => Err(Refusal::input(format!("{name} is a switch; give it no value"))),
        }
    }

    /// `draw`, which names a kind of picture and never a file.
    pub(crate) fn picture(&mut self) -> Result<Option<Medium>, Refusal> {
        match self.text("draw")?.as_deref() {
            None => Ok(None),
            Some("svg") => Ok(Some(Medium::Svg)),
            Some("png") => Ok(Some(Medium::Png)),
            Some("gif") => Ok(Some(Medium::Gif)),
            Some(_) => Err(Refusal::input("draw is a kind of picture; use svg, png or gif")),
        }
    }

    /// The remaining flags as options of `verb`. Any other flag is refused.
    pub(crate) fn into_args(self, verb: &VerbSpec) -> Result<Args, Refusal> {
        let mut args = Args::new();
        for (name, text) in self.0 {
            let spec = verb.option(&name).filter(|spec| !REFUSED_OPTIONS.contains(&spec.name));
            let unknown =
                || Refusal::input(format!("the explorer takes no '{name:.32}' here; leave it out"));
            args.push(spec.ok_or_else(unknown)?, Value::Text(text))?;
        }
        // A switch that is on by default, such as `labels`, is off in a route unless it is given.
        for spec in verb.options().filter(|spec| spec.default == Some("true")) {
            if !args.has(spec.name) {
                args.push(spec, Value::Switch(false))?;
            }
        }
        Ok(args)
    }
}
