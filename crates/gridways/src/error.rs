//! The one error type: where, what, and the mend.

use std::fmt;

/// Why a question was not taken up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or an option is wrong.
    Input,
    /// The input is sound, but past a stated limit or the memory allowed.
    TooLarge,
    /// A file could not be read or written.
    Io,
}

/// Bad input, or work refused before it started. Its text says where, what and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: Option<String>,
    line: Option<usize>,
    message: String,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, file: None, line: None, message: message.into() }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    /// Names the line, counted from 1, unless one is named already.
    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Forgets the line, for input that is only part of one.
    pub(crate) fn without_line(mut self) -> Self {
        self.0.line = None;
        self
    }

    /// Puts the message into a larger one.
    #[cfg(feature = "formats")]
    pub(crate) fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = reword(&self.0.message);
        self
    }

    /// Counts the line from the top of the file, where it was counted from `lines` further down.
    #[cfg(feature = "formats")]
    pub(crate) fn lower_by(mut self, lines: usize) -> Self {
        self.0.line = self.0.line.map(|line| line + lines);
        self
    }

    /// Names the file that the input came from, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, name: impl Into<String>) -> Self {
        self.0.file.get_or_insert_with(|| name.into());
        self
    }

    /// What sort of fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the input that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

/// A piece of the user's input made fit for a message: short, and with no control characters.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 32;
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        if count == LONGEST {
            shown.push('…');
            break;
        }
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
