//! The library's values as Python's.

use gridways::walks::Point;
use gridways::{Cell, IBig, Size, Table, UBig};
use numpy::ndarray::{Array, Dimension, IntoDimension};
use numpy::{Element, IntoPyArray, PyArray, PyArray2};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use crate::arguments::Any;
use crate::fault::{Fault, Result};

pub(crate) type Array2<'py, T> = Bound<'py, PyArray2<T>>;

/// Hands `values` to NumPy without a copy.
pub(crate) fn array<T: Element, D: Dimension>(
    py: Python<'_>,
    shape: impl IntoDimension<Dim = D>,
    values: Vec<T>,
) -> Bound<'_, PyArray<T, D>> {
    let array = Array::from_shape_vec(shape.into_dimension(), values);
    array.expect("the library gives a value for each cell").into_pyarray(py)
}

pub(crate) fn shape(size: Size) -> (usize, usize) {
    (size.rows as usize, size.cols as usize)
}

pub(crate) fn table<T: Element>(py: Python<'_>, table: Table<T>) -> Array2<'_, T> {
    array(py, shape(table.size()), table.into_values())
}

pub(crate) fn cell(cell: Cell) -> (u32, u32) {
    (cell.row, cell.col)
}

/// Rows of `[row, col]`. They are signed, so that a difference of two cells does not wrap.
pub(crate) fn path<'py, P: Copy + Into<Point>>(py: Python<'py>, cells: &[P]) -> Array2<'py, i64> {
    let points = cells.iter().map(|&cell| cell.into());
    let rows: Vec<[i64; 2]> = points.map(|point| [point.row, point.col]).collect();
    array(py, (cells.len(), 2), rows.into_flattened())
}

/// By way of bytes, which takes linear time and has no limit on digits.
pub(crate) fn natural<'py>(py: Python<'py>, number: &UBig) -> PyResult<Any<'py>> {
    if let Ok(small) = u64::try_from(number) {
        return Ok(PyInt::new(py, small).into_any());
    }
    let bytes = PyBytes::new(py, &number.to_le_bytes());
    py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
}

pub(crate) fn integer<'py>(py: Python<'py>, number: &IBig) -> PyResult<Any<'py>> {
    let magnitude = natural(py, &number.clone().into_parts().1)?;
    if *number < IBig::ZERO { magnitude.neg() } else { Ok(magnitude) }
}

/// Converts the answers of a batch, which may be so many that Ctrl-C comes meanwhile.
pub(crate) fn all<'py, T, U>(
    py: Python<'py>,
    answers: Vec<T>,
    convert: impl Fn(Python<'py>, T) -> Result<U>,
) -> Result<Vec<U>> {
    let checked =
        |answer| py.check_signals().map_err(Fault::from).and_then(|()| convert(py, answer));
    answers.into_iter().map(checked).collect()
}
