//! How a question ended.

use std::fmt;

/// The limit that ended a question early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit passed.
    Time,
    /// Going on would pass the memory limit.
    Memory,
    /// A search used up its fixed allowance of work, which is counted in nodes and not in time.
    Effort,
    /// [`Cancel::cancel`](crate::Cancel::cancel) was called.
    Cancelled,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "stopped by the time limit",
            Self::Memory => "stopped by the memory limit",
            Self::Effort => "stopped after a bounded effort",
            Self::Cancelled => "cancelled",
        })
    }
}

impl std::error::Error for Stop {}

/// How a search ended. The answer that carries this status also holds any partial result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A path was found.
    Found,
    /// The search proved that there is no path.
    Unreachable,
    /// A limit ended the search.
    Stopped(Stop),
}

impl Status {
    /// `found`, `unreachable` or `stopped`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Unreachable => "unreachable",
            Self::Stopped(_) => "stopped",
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Status {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// The result of work that has no partial answer: either it finishes, or a limit stops it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub enum Outcome<T> {
    /// The whole answer.
    Answered(T),
    /// A limit ended the work.
    Stopped(Stop),
}

impl<T> Outcome<T> {
    /// The answer, or the limit that prevented it.
    pub fn answer(self) -> Result<T, Stop> {
        match self {
            Self::Answered(answer) => Ok(answer),
            Self::Stopped(stop) => Err(stop),
        }
    }

    /// The same outcome, with its answer converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        self.answer().map(convert).into()
    }
}

impl<T> From<Result<T, Stop>> for Outcome<T> {
    fn from(result: Result<T, Stop>) -> Self {
        result.map_or_else(Self::Stopped, Self::Answered)
    }
}

/// Serialises a count as a string, since JSON parsers round large numbers.
#[cfg(feature = "serde")]
pub fn as_decimal<S: serde::Serializer>(
    count: &Option<crate::UBig>,
    to: S,
) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&count.as_ref().map(ToString::to_string), to)
}
