//! The choices that an error offers for an ambiguous input.

use crate::{Hint, Message};

/// One way to read an ambiguous input, and the options that choose it.
/// [`Error::readings`](crate::Error::readings) lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(crate) meaning: String,
    pub(crate) remedy: Message,
}

impl Reading {
    /// What the input means under this reading, such as `1 is the wall`.
    pub fn meaning(&self) -> &str {
        &self.meaning
    }

    /// The options that choose this reading. There are none if the input itself must be edited.
    pub fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.remedy.hints()
    }
}
