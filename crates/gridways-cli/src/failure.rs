//! The ways in which a command ends early.

use std::io;

use gridways::Stop;
pub(crate) use gridways_explorer::internal::as_flag;

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad usage or input, or work refused: exit 2.
    Refused(String),
    /// The command's only question was stopped: exit 3, or 130 after Ctrl-C.
    Stopped(Stop),
    /// The reader of standard output closed the pipe. No error is printed.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::Refused(message.into())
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

/// For writes to standard output. If a limit stopped the write, the error wraps a [`Stop`].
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
