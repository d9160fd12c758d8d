//! The fields of answers as Python's values.

use gridways::api::{Array, Field, Fields, Items};
use gridways::walks::Point;
use gridways::{IBig, UBig};
use numpy::ndarray::{Array2, ArrayD};
use numpy::{Element, IntoPyArray};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyTuple};

use crate::arguments::Any;
use crate::spelling::spelled;

#[inline]
pub(crate) fn tuple(py: Python<'_>, fields: Fields) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, fields.into_iter().map(|field| field.map(Converted)))
}

/// Converts many values, and checks for Ctrl-C between them.
pub(crate) fn all<T, U>(
    py: Python<'_>,
    values: Vec<T>,
    convert: impl Fn(T) -> PyResult<U>,
) -> PyResult<Vec<U>> {
    values.into_iter().map(|value| py.check_signals().and_then(|()| convert(value))).collect()
}

/// A field that PyO3 can convert.
pub(crate) struct Converted(pub(crate) Field);

impl<'py> IntoPyObject<'py> for Converted {
    type Target = PyAny;
    type Output = Any<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Any<'py>> {
        match self.0 {
            Field::Bool(value) => value.into_bound_py_any(py),
            Field::Whole(number) => number.into_bound_py_any(py),
            Field::Real(number) => number.into_bound_py_any(py),
            Field::Name(name) => name.into_bound_py_any(py),
            Field::Text(text) => text.into_bound_py_any(py),
            Field::Message(message) => message.worded(spelled).into_bound_py_any(py),
            Field::Cell(point) => (point.row, point.col).into_bound_py_any(py),
            Field::Size(size) => (size.rows, size.cols).into_bound_py_any(py),
            Field::Path(cells) => Ok(path(py, &cells)),
            Field::Walk(points) => Ok(path(py, &points)),
            Field::Points(points) => Ok(pairs(py, points)),
            Field::Integer(number) => integer(py, number),
            Field::Array(Array { shape, items }) => match items {
                Items::U8(items) => Ok(array(py, &shape, items)),
                Items::I8(items) => Ok(array(py, &shape, items)),
                Items::I32(items) => Ok(array(py, &shape, items)),
                Items::U32(items) => Ok(array(py, &shape, items)),
                Items::F64(items) => Ok(array(py, &shape, items)),
                Items::Integer(items) => {
                    Ok(array(py, &shape, all(py, items, |it| Ok(natural(py, &it)?.unbind()))?))
                }
            },
            Field::List(items) => {
                all(py, items, |item| Self(item).into_pyobject(py))?.into_bound_py_any(py)
            }
        }
    }
}

/// Hands `items` to NumPy without a copy.
pub(crate) fn array<'py, T: Element>(py: Python<'py>, shape: &[usize], items: Vec<T>) -> Any<'py> {
    let array = ArrayD::from_shape_vec(shape, items).expect("the items fill the shape");
    array.into_pyarray(py).into_any()
}

pub(crate) fn pairs<T: Element>(py: Python<'_>, pairs: Vec<[T; 2]>) -> Any<'_> {
    Array2::from(pairs).into_pyarray(py).into_any()
}

/// Rows of `[row, col]`. They are signed, so that a difference of two cells does not wrap.
fn path<'py, P: Copy + Into<Point>>(py: Python<'py>, cells: &[P]) -> Any<'py> {
    pairs(py, cells.iter().map(|&cell| cell.into()).map(|point| [point.row, point.col]).collect())
}

/// Converts a big number through its bytes, which takes linear time and has no limit on digits.
fn natural<'py>(py: Python<'py>, number: &UBig) -> PyResult<Any<'py>> {
    if let Ok(small) = u64::try_from(number) {
        return small.into_bound_py_any(py);
    }
    let bytes = PyBytes::new(py, &number.to_le_bytes());
    py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
}

fn integer(py: Python<'_>, number: IBig) -> PyResult<Any<'_>> {
    let is_negative = number < IBig::ZERO;
    let magnitude = natural(py, &number.into_parts().1)?;
    if is_negative { magnitude.neg() } else { Ok(magnitude) }
}
