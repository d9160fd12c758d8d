//! The arguments of edits to a kept maze, and the records that undo them.

use std::sync::Arc;

use gridways::format::read_patch;
use gridways::maze::Link;
use gridways::{Cell, Error, Limits, Size, maze};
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

/// What one edit changed, as it was before, so that an earlier answer can still be drawn.
#[pyclass(frozen, module = "gridways._native")]
pub(crate) struct Undo {
    cells: Vec<State>,
    /// Two cells, and the links that joined them.
    links: Option<([Cell; 2], Vec<Link>)>,
}

impl Undo {
    /// Cells off the maze are left out, since the edit itself refuses them.
    pub(super) fn of(maze: &maze::Maze, cells: impl Iterator<Item = Cell>) -> Self {
        let cells = cells.filter(|&cell| maze.size().contains(cell));
        Self { cells: cells.map(|cell| state(maze, cell)).collect(), links: None }
    }

    pub(super) fn of_links(maze: &maze::Maze, ends: [Cell; 2]) -> Self {
        let between =
            maze.links().filter(|link| ends.contains(&link.from) && ends.contains(&link.to));
        Self { cells: Vec::new(), links: Some((ends, between.collect())) }
    }

    pub(super) fn apply(&self, maze: &mut maze::Maze) -> Result<()> {
        if let Some(([one, other], links)) = &self.links {
            // This fails only if the edit removed the links.
            let _ = maze.remove_link(*one, *other);
            maze.add_links(links)?;
        }
        restore(maze, &self.cells)
    }
}

/// Pairs each cell with its value. For a single cell, `of_one` converts the value. For many cells,
/// `values` is one number or one for each, which `of_number` converts.
pub(super) fn each_with<T>(
    size: Size,
    cells: &Any,
    values: &Any,
    of_one: impl FnOnce(&Any) -> PyResult<T>,
    of_number: impl Fn(f64) -> T,
) -> Result<Vec<(Cell, T)>> {
    if is_one_pair(cells) || cells.is_instance_of::<PyString>() {
        return Ok(vec![(cell(size, cells)?, of_one(values)?)]);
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
