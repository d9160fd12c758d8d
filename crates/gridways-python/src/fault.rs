//! The library's errors and stops as Python's exceptions.

use gridways::{Error, ErrorKind, Hint, Stop};
use pyo3::exceptions::PyOSError;
use pyo3::import_exception;
use pyo3::prelude::*;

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
        let message = error.worded(as_keyword);
        let Self(exception) = match error.kind() {
            ErrorKind::TooLarge => Self::too_large(message),
            ErrorKind::Io => Self(PyOSError::new_err(message)),
            _ => Self::input(message),
        };
        let coded = Python::attach(|py| exception.value(py).setattr("code", error.code().name()));
        Self(coded.err().unwrap_or(exception))
    }
}

/// An option that the library names, as it is typed here: `moves=8`, `method="auto"`, `at_most`.
pub(crate) fn as_keyword(hint: &Hint) -> String {
    let keyword = match hint.option() {
        "from" => "start".into(),
        option => option.replace('-', "_"),
    };
    match hint.value() {
        Some(pair)
            if keyword == "cost"
                && let Some((symbol, cost)) = pair.rsplit_once('=') =>
        {
            format!("cost={{{symbol:?}: {cost}}}")
        }
        Some(number) if number.parse::<f64>().is_ok() => format!("{keyword}={number}"),
        Some(text) => format!("{keyword}={text:?}"),
        None => format!("`{keyword}`"),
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
