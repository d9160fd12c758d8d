//! A request's query string, read as the command line's flags: `?moves=8&to=3,5&costs`.

use std::str::FromStr;

use gridways::Error;
use gridways::draw::Medium;
use gridways::format::parse_number;

use crate::reply::Refusal;

/// The flags that have not been taken yet.
pub(crate) struct Flags(Vec<(String, String)>);

impl Flags {
    pub(crate) fn parse(query: &str) -> Self {
        Self(form_urlencoded::parse(query.as_bytes()).into_owned().collect())
    }

    /// Every value of a flag that repeats.
    pub(crate) fn all<T: FromStr<Err = Error>>(&mut self, name: &str) -> Result<Vec<T>, Refusal> {
        self.take(name).iter().map(|text| Ok(text.parse()?)).collect()
    }

    pub(crate) fn one<T: FromStr<Err = Error>>(
        &mut self,
        name: &str,
    ) -> Result<Option<T>, Refusal> {
        Ok(self.text(name)?.map(|text| text.parse()).transpose()?)
    }

    pub(crate) fn number(&mut self, name: &str) -> Result<Option<u64>, Refusal> {
        Ok(self.text(name)?.map(|text| parse_number(&text)).transpose()?)
    }

    pub(crate) fn switch(&mut self, name: &str) -> Result<bool, Refusal> {
        match self.text(name)?.as_deref() {
            None => Ok(false),
            Some("") => Ok(true),
            Some(_) => Err(Refusal::input(format!("{name} is a switch; give it no value"))),
        }
    }

    pub(crate) fn text(&mut self, name: &str) -> Result<Option<String>, Refusal> {
        let mut values = self.take(name);
        if values.len() > 1 {
            return Err(Refusal::input(format!("{name} is given more than once; keep one")));
        }
        Ok(values.pop())
    }

    /// The flags with these `names`, for the library to read. Only those that are `lists` may repeat.
    pub(crate) fn pairs<'a>(
        &mut self,
        names: &[&'a str],
        lists: &[&str],
    ) -> Result<Vec<(&'a str, String)>, Refusal> {
        let mut pairs = Vec::new();
        for &name in names {
            let values = if lists.contains(&name) {
                self.take(name)
            } else {
                Vec::from_iter(self.text(name)?)
            };
            pairs.extend(values.into_iter().map(|value| (name, value)));
        }
        Ok(pairs)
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

    /// Refuses a flag that nothing took, since the answer would pass it over in silence.
    pub(crate) fn finish(self) -> Result<(), Refusal> {
        self.0.first().map_or(Ok(()), |(name, _)| {
            Err(Refusal::input(format!("the explorer takes no '{name:.32}' here; leave it out")))
        })
    }

    fn take(&mut self, name: &str) -> Vec<String> {
        self.0.extract_if(.., |(given, _)| given == name).map(|(_, value)| value).collect()
    }
}
