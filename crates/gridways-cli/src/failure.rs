//! The ways in which a command ends early.

use std::io;

use gridways::{Hint, Stop};

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad usage or input, or work refused: exit 2.
    Refused(String),
    /// The command's only question was stopped: exit 3, or 130 after Ctrl-C.
    Stopped(Stop),
    /// Nobody reads the answers any more: a quiet end.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::Refused(message.into())
    }
}

/// An option that the library names, as it is typed here: `--moves 8`.
pub(crate) fn as_flag(hint: &Hint) -> String {
    match hint.value() {
        Some(value) if value.contains(|c| " #*<>|&;'\"".contains(c)) => {
            format!("--{} '{value}'", hint.option())
        }
        Some(value) => format!("--{} {value}", hint.option()),
        None => format!("--{}", hint.option()),
    }
}

impl From<gridways::Error> for Failure {
    fn from(error: gridways::Error) -> Self {
        error.stop().map_or_else(|| Self::Refused(error.worded(as_flag)), Self::Stopped)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// For writes to standard output. One that a limit cut short carries its [`Stop`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if let Some(&stop) = error.get_ref().and_then(|cause| cause.downcast_ref()) {
            return Self::Stopped(stop);
        }
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Refused(format!("cannot write the answer: {error}")),
        }
    }
}
