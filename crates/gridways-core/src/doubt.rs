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
}

/// The only place that turns a doubt into an error, so that all such messages have the same form.
impl From<Doubt> for Error {
    fn from(Doubt { what, line, readings }: Doubt) -> Self {
        let choices = readings
            .iter()
            .map(|Reading { meaning, remedy }| format!("; if {meaning}, {}", remedy.template()));
        let error = Self::unreadable(what + &choices.collect::<String>()).with_readings(readings);
        line.into_iter().fold(error, Self::at_line)
    }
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
