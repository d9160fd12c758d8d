//! The arguments of edits to a kept maze, and the records that undo them.

use std::sync::Arc;

use gridways::format::read_patch;
use gridways::{Cell, Error, Limits, maze};
use gridways_core::internal::ErrorExt;
use gridways_maze::internal::MazeExt;
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArray};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::kept::{Maze, Pair, pair};
use super::reading::ArrayCopy;
use crate::arguments::{Any, cell, is_one_pair, signed_cell};
use crate::fault::{Fault, Result};

/// A cell, whether it is open, and its cost, which a closed cell gets back when it is opened.
pub(super) type State = (Pair, bool, Option<f64>);

pub(super) fn state(maze: &maze::Maze, cell: Cell) -> State {
    (pair(cell), maze.floor().is_open(maze.to_grid(cell)), maze.stored_cost(cell))
}

pub(super) fn restore(maze: &mut maze::Maze, states: &[State]) -> Result<()> {
    for &(place, open, cost) in states {
        match cost.filter(|_| maze.has_costs()) {
            Some(0.0) => maze.set_free(place)?,
            Some(cost) => maze.set_cost(place, cost)?,
            None => {}
        }
        maze.set_open(place, open)?;
    }
    Ok(())
}

/// The cells of one edit as they were before it, so that an earlier answer can still be drawn.
#[pyclass(frozen, module = "gridways._native")]
pub(crate) struct Undo(Vec<State>);

impl Undo {
    /// Cells off the maze are left out, since the edit itself refuses them.
    pub(super) fn of(maze: &maze::Maze, cells: impl Iterator<Item = Cell>) -> Self {
        let size = maze.size();
        Self(cells.filter(|&cell| size.contains(cell)).map(|cell| state(maze, cell)).collect())
    }

    pub(super) fn apply(&self, maze: &mut maze::Maze) -> Result<()> {
        restore(maze, &self.0)
    }
}

/// Pairs each cell with its value. For a single cell, `of_one` converts the value. For many cells,
/// `values` is one number or one for each, which `of_number` converts.
pub(super) fn each_with<T>(
    cells: &Any,
    values: &Any,
    of_one: impl FnOnce(&Any) -> PyResult<T>,
    of_number: impl Fn(f64) -> T,
) -> Result<Vec<(Cell, T)>> {
    if is_one_pair(cells) || cells.is_instance_of::<PyString>() {
        return Ok(vec![(cell(cells)?, of_one(values)?)]);
    }
    let arrays = cells.py().import("gridways._arrays")?.call_method1("edits", (cells, values))?;
    let (cells, values): (PyReadonlyArray2<i64>, PyReadonlyArray1<f64>) = arrays.extract()?;
    let (cells, values) = (cells.as_array(), values.as_array());
    let edits = cells.rows().into_iter().zip(values);
    edits.map(|(cell, &value)| Ok((signed_cell(cell[0], cell[1])?, of_number(value)))).collect()
}

pub(super) fn cost(given: &Any) -> PyResult<f64> {
    given
        .extract()
        .map_err(|_| Fault::from(Error::invalid("a cost is a number, such as 2.5")).into())
}

/// Reads an array with the legend of `maze`. A patch that is a maze is taken as it is.
pub(super) fn patch(maze: &maze::Maze, top_left: Cell, given: &Any) -> Result<Arc<maze::Maze>> {
    if let Ok(patch) = given.cast::<Maze>() {
        return Ok(patch.get().get());
    }
    let limits = Limits::new();
    let copy = ArrayCopy::new(given.cast::<PyUntypedArray>().map_err(PyErr::from)?, &limits)?;
    let (dtype, shape, strides) = (&copy.dtype, &copy.shape, &copy.strides);
    Ok(Arc::new(read_patch(maze, top_left, copy.bytes()?, dtype, shape, strides, &limits)?))
}
