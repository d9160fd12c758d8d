//! The library's errors and stops as Python's exceptions.

use gridways::{Error, ErrorCode, Reading, Stop};
use pyo3::prelude::*;

use crate::spelling::{keyword, literal, spelled};

pyo3::import_exception!(gridways._errors, StoppedError);

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// An error from the library or from Python, so that `?` works on both.
pub(crate) enum Fault {
    Library(Error),
    Python(PyErr),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Python(StoppedError::new_err(stop.to_string()))
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Python(error) => error,
            Fault::Library(error) => {
                Python::attach(|py| exception(py, &error).map_or_else(|it| it, PyErr::from_value))
            }
        }
    }
}

fn exception<'py>(py: Python<'py>, error: &Error) -> PyResult<Bound<'py, PyAny>> {
    let errors = py.import("gridways._errors")?;
    let class = match error.code() {
        code if code.is_limit() => errors.getattr("TooLargeError")?,
        ErrorCode::Io => py.get_type::<pyo3::exceptions::PyOSError>().into_any(),
        _ => errors.getattr("InputError")?,
    };
    let reading = |reading: &Reading| {
        let keywords = reading.hints().map(|hint| (keyword(hint.option()), literal(hint)));
        errors.call_method1("reading", (reading.meaning(), Vec::from_iter(keywords)))
    };
    let exception = class.call1((error.worded(spelled),))?;
    exception.setattr("code", error.code().name())?;
    let readings: PyResult<Vec<_>> = error.readings().iter().map(reading).collect();
    exception.setattr("readings", pyo3::types::PyTuple::new(py, readings?)?)?;
    Ok(exception)
}

/// Names the file in an error, if the input came from one.
pub(crate) fn in_file(name: Option<&str>) -> impl Fn(Error) -> Error {
    move |error| name.into_iter().fold(error, Error::in_file)
}
