//! A batch of answers to be graded.

use gridways::{Error, Limits};
use gridways_core::internal::{ErrorExt, LimitsExt};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::fault::in_file;

/// A file of them with its name, or the text of each.
#[derive(FromPyObject)]
pub(crate) enum Attempts {
    Texts(Vec<PyBackedBytes>),
    File(PyBackedBytes, Option<String>),
}

impl Attempts {
    pub(crate) fn read<T>(
        &self,
        read_file: impl FnOnce(&[u8]) -> Result<Vec<T>, Error>,
        read_one: impl Fn(&[u8]) -> Result<T, Error>,
        limits: &Limits,
    ) -> Result<Vec<T>, Error> {
        let texts = match self {
            Self::File(file, name) => return read_file(file).map_err(in_file(name.as_deref())),
            Self::Texts(texts) => texts,
        };
        let untimed = limits.untimed();
        let read = |(text, number): (&PyBackedBytes, u64)| {
            untimed.start().check().map_err(Error::stopped)?;
            read_one(text).map_err(|error| error.in_file(format!("solution {number}")))
        };
        texts.iter().zip(1..).map(read).collect()
    }
}
