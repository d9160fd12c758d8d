//! The library's errors and stops as Python's exceptions.

use gridways::{Error, ErrorKind, Stop};
use pyo3::exceptions::PyOSError;
use pyo3::{PyErr, import_exception};

import_exception!(gridways._errors, InputError);
import_exception!(gridways._errors, TooLargeError);
import_exception!(gridways._errors, StoppedError);

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// An exception, so that `?` serves for the library's errors too.
pub(crate) struct Fault(PyErr);

impl Fault {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self(InputError::new_err(message.into()))
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self(TooLargeError::new_err(message.into()))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::TooLarge => Self::too_large(error.to_string()),
            ErrorKind::Io => Self(PyOSError::new_err(error.to_string())),
            _ => Self::input(error.to_string()),
        }
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self(StoppedError::new_err(stop.to_string()))
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        fault.0
    }
}

/// Names the file in an error, if the input came from one.
pub(crate) fn in_file(name: Option<&str>) -> impl Fn(Error) -> Error {
    move |error| name.into_iter().fold(error, Error::in_file)
}
