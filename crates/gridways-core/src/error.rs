//! The one error type: where, what, and how to fix it.

use std::fmt;

use crate::{Hint, Message, Reading, Stop};

/// The kind of an error, for programs to match on. Messages may change between releases, but codes
/// do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorCode {
    /// Text or a file's bytes cannot be read as what was asked for.
    Unreadable,
    /// A grid has symbols with no meaning.
    UnknownSymbol,
    /// A value is out of range, or is not one of the choices.
    InvalidValue,
    /// A cell is not on the board.
    OffBoard,
    /// The question lacks something that it needs, such as a goal.
    MissingOption,
    /// Options do not go together, or do not apply to this board.
    ConflictingOptions,
    /// The input is past a fixed limit on size.
    SizeLimit,
    /// The work would need more memory than the limit allows.
    MemoryLimit,
    /// The work is estimated to take too long to be worth starting.
    TooSlow,
    /// A limit stopped work whose result cannot report that, such as a drawing. See
    /// [`Error::stop`].
    Stopped,
    /// A file could not be read or written.
    Io,
}

impl ErrorCode {
    /// Whether the input is valid, but past a limit on size, memory or time.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::SizeLimit | Self::MemoryLimit | Self::TooSlow | Self::Stopped)
    }

    /// The code in Python and in JSON, such as `off-board`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unreadable => "unreadable",
            Self::UnknownSymbol => "unknown-symbol",
            Self::InvalidValue => "invalid-value",
            Self::OffBoard => "off-board",
            Self::MissingOption => "missing-option",
            Self::ConflictingOptions => "conflicting-options",
            Self::SizeLimit => "size-limit",
            Self::MemoryLimit => "memory-limit",
            Self::TooSlow => "too-slow",
            Self::Stopped => "stopped",
            Self::Io => "io",
        }
    }
}

/// Bad input, or work refused before it started. Its text says where, what and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    code: ErrorCode,
    file: Option<String>,
    line: Option<usize>,
    message: Message,
    stop: Option<Stop>,
    symbols: Vec<String>,
    readings: Vec<Reading>,
}

impl Error {
    /// Names the file that the input came from, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, name: impl Into<String>) -> Self {
        self.0.file.get_or_insert_with(|| name.into());
        self
    }

    /// What went wrong.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// The limit that ended the work, if the code is [`ErrorCode::Stopped`].
    pub fn stop(&self) -> Option<Stop> {
        self.0.stop
    }

    /// The line of the input that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The options that the message names, in order.
    pub fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.0.message.hints()
    }

    /// The ways to read an input that was refused as ambiguous. Empty for any other error.
    pub fn readings(&self) -> &[Reading] {
        &self.0.readings
    }

    pub(crate) fn with_readings(mut self, readings: Vec<Reading>) -> Self {
        self.0.readings = readings;
        self
    }

    /// The whole message, with each option formatted by `spell`: for example as a flag or a keyword
    /// argument.
    pub fn worded(&self, spell: impl FnMut(&Hint) -> String) -> String {
        self.place() + &self.0.message.worded(spell)
    }

    fn place(&self) -> String {
        match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => format!("{file}, line {line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        }
    }
}

/// How the gridways crates make errors. A `template` is as [`message`](crate::internal::message)
/// takes it.
pub trait ErrorExt: Sized {
    /// An error with any code.
    fn new(code: ErrorCode, template: impl Into<String>) -> Self;

    /// Text or bytes that cannot be read.
    fn unreadable(template: impl Into<String>) -> Self {
        Self::new(ErrorCode::Unreadable, template)
    }

    /// A value out of range, or not one of the choices.
    fn invalid(template: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidValue, template)
    }

    /// A question that lacks an option.
    fn missing(template: impl Into<String>) -> Self {
        Self::new(ErrorCode::MissingOption, template)
    }

    /// Options that do not go together.
    fn conflict(template: impl Into<String>) -> Self {
        Self::new(ErrorCode::ConflictingOptions, template)
    }

    /// Input past a fixed limit on size.
    fn too_large(template: impl Into<String>) -> Self {
        Self::new(ErrorCode::SizeLimit, template)
    }

    /// Work that a limit stopped, for a function that returns no [`Outcome`](crate::Outcome).
    fn stopped(stop: Stop) -> Self;

    /// Names the line, counted from 1, unless one is named already.
    fn at_line(self, line: usize) -> Self;

    /// Removes the line number, for input that is only a part of a line.
    fn without_line(self) -> Self;

    /// Replaces the message by `reword(template)`, for example to add context before it.
    fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self;

    /// Adds `lines` to the line number, for text that started that many lines into its file.
    fn lower_by(self, lines: usize) -> Self;

    /// Attaches the unknown symbols of a grid.
    fn with_symbols(self, symbols: Vec<String>) -> Self;

    /// The unknown symbols, for a front end that asks the user what each one means.
    fn symbols(&self) -> &[String];
}

impl ErrorExt for Error {
    #[cold]
    fn new(code: ErrorCode, template: impl Into<String>) -> Self {
        let message = crate::message::message(&template.into());
        let (file, line, stop, symbols, readings) = (None, None, None, Vec::new(), Vec::new());
        Self(Box::new(Details { code, file, line, message, stop, symbols, readings }))
    }

    fn stopped(stop: Stop) -> Self {
        let mut error = Self::new(ErrorCode::Stopped, stop.to_string());
        error.0.stop = Some(stop);
        error
    }

    fn at_line(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    fn without_line(mut self) -> Self {
        self.0.line = None;
        self
    }

    fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = crate::message::message(&reword(&self.0.message.template()));
        self
    }

    fn lower_by(mut self, lines: usize) -> Self {
        self.0.line = self.0.line.map(|line| line + lines);
        self
    }

    fn with_symbols(mut self, symbols: Vec<String>) -> Self {
        self.0.symbols = symbols;
        self
    }

    fn symbols(&self) -> &[String] {
        &self.0.symbols
    }
}

/// Formats options as calls of Rust methods.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place(), self.0.message)
    }
}

impl std::error::Error for Error {}
