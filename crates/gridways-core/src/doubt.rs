//! Ambiguous input, and the error that asks the user to choose a reading.

use crate::internal::{ErrorExt, message};
use crate::{Error, Reading};

/// Something in an input that can be read in several ways, with different answers.
///
/// A reader never picks one of them. It returns the doubt, which `?` turns into an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Doubt {
    what: String,
    line: Option<usize>,
    readings: Vec<Reading>,
}

impl Doubt {
    /// `what` states the fact that raises the doubt, such as `both ends lie on 0`.
    pub fn new(what: impl Into<String>) -> Self {
        Self { what: what.into(), line: None, readings: Vec::new() }
    }

    /// Names the line, counted from 1.
    pub fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Adds a reading. `meaning` completes "if …", and `remedy` is an instruction that names
    /// options as a [`message`] template does: `pass <<wall=1>>`.
    pub fn reading(mut self, meaning: impl Into<String>, remedy: impl AsRef<str>) -> Self {
        self.readings.push(Reading { meaning: meaning.into(), remedy: message(remedy.as_ref()) });
        self
    }

    /// Merges later doubts into `refusal`, so that the user needs only one message. `next` gives
    /// the refusal that would follow a reading, if any. That reading is then replaced by its
    /// combination with each reading of that refusal. A refusal with a single reading offers no
    /// choice, so it only adds to the remedy.
    pub fn merge(refusal: Error, next: impl Fn(&Reading) -> Option<Error>) -> Error {
        let mut merged = Vec::new();
        for first in refusal.readings() {
            let Some(later) = next(first).filter(|later| !later.readings().is_empty()) else {
                merged.push(first.clone());
                continue;
            };
            merged.extend(later.readings().iter().map(|second| {
                let [one, other] = [first, second].map(|reading| reading.remedy.template());
                let remedy = match other.strip_prefix("pass ") {
                    Some(options) => format!("{one} {options}"),
                    None => format!("{one} and {other}"),
                };
                let meaning = match later.readings() {
                    [_only] => first.meaning.clone(),
                    _ => format!("{} and {}", first.meaning, second.meaning),
                };
                Reading { meaning, remedy: message(&remedy) }
            }));
        }
        let (old, new) = (choices(refusal.readings()), choices(&merged));
        refusal.reworded(|text| text.replace(&old, &new)).with_readings(merged)
    }
}

/// The only place that turns a doubt into an error, so that all such messages have the same form.
impl From<Doubt> for Error {
    fn from(Doubt { what, line, readings }: Doubt) -> Self {
        let error = Self::unreadable(what + &choices(&readings)).with_readings(readings);
        line.into_iter().fold(error, Self::at_line)
    }
}

/// The end of a refusal's message template: `; if …, pass …` for each reading.
fn choices(readings: &[Reading]) -> String {
    let choice = |it: &Reading| format!("; if {}, {}", it.meaning, it.remedy.template());
    readings.iter().map(choice).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Hint;

    #[test]
    fn a_refusal_names_the_option_of_each_reading() {
        let doubt = Doubt::new("the first row counts up")
            .at_line(1)
            .reading("it names the columns", "pass <<header=row>>")
            .reading("it is cells", "pass <<header=none>>");
        let error = Error::from(doubt);
        assert_eq!(
            error.to_string(),
            "line 1: the first row counts up; if it names the columns, pass `header(Row)`; \
             if it is cells, pass `header(None)`"
        );
        let second = &error.readings()[1];
        assert_eq!(second.meaning(), "it is cells");
        assert_eq!(second.hints().map(Hint::value).collect::<Vec<_>>(), [Some("none")]);
    }
}
