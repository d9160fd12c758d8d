//! Ending work early inside the library, whether by a limit or by an error.

use crate::{Error, Outcome, Stop};

/// A [`Stop`] or an [`Error`], so that `?` can return either inside the library.
#[derive(Debug)]
pub enum Halt {
    /// A limit stopped the work after it had started.
    Stopped(Stop),
    /// The work was not started.
    Refused(Error),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// Converts a [`Halt`] for the public API, where a stop is an [`Outcome`] and not an error.
pub fn conclude<T>(result: Result<T, Halt>) -> Result<Outcome<T>, Error> {
    match result {
        Ok(answer) => Ok(Outcome::Answered(answer)),
        Err(Halt::Stopped(stop)) => Ok(Outcome::Stopped(stop)),
        Err(Halt::Refused(error)) => Err(error),
    }
}
