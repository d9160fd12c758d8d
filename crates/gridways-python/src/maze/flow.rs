//! Following a flow field from a cell to its source.

use gridways::Error;
use gridways_core::internal::ErrorExt;
use numpy::ndarray::ArrayView3;
use numpy::{Element, PyReadonlyArray3};
use pyo3::prelude::*;

use crate::arguments::Any;
use crate::fault::Result;
use crate::fields::pairs;

/// Each cell's next step, as rows down and columns right. A maze with links has wide steps.
#[derive(FromPyObject)]
pub(crate) enum Flow<'py> {
    Narrow(PyReadonlyArray3<'py, i8>),
    Wide(PyReadonlyArray3<'py, i32>),
}

/// The cells from `start` to the first one that has no step.
#[pyfunction]
pub(crate) fn follow_flow<'py>(py: Python<'py>, flow: Flow, start: [i64; 2]) -> Result<Any<'py>> {
    let cells = match flow {
        Flow::Narrow(steps) => follow(steps.as_array(), start),
        Flow::Wide(steps) => follow(steps.as_array(), start),
    };
    let changed = || Error::invalid("this field's flow was changed and leads to no source");
    Ok(pairs(py, cells.ok_or_else(changed)?))
}

/// `None` if the steps go round in a circle.
fn follow<T: Element + Copy + Into<i64>>(
    steps: ArrayView3<T>,
    start: [i64; 2],
) -> Option<Vec<[i64; 2]>> {
    let (rows, cols, _) = steps.dim();
    let (mut cells, [mut row, mut col]) = (Vec::with_capacity(rows + cols), start);
    while cells.len() < rows * cols {
        cells.push([row, col]);
        let step = |axis| steps.get((row as usize, col as usize, axis)).map(|&by| by.into());
        let (down, right): (i64, i64) = (step(0)?, step(1)?);
        if (down, right) == (0, 0) {
            return Some(cells);
        }
        // A step may cross a joined edge.
        (row, col) = ((row + down).rem_euclid(rows as i64), (col + right).rem_euclid(cols as i64));
    }
    None
}
