//! The class `Mazes`: many mazes, each of which gets the same question.

use std::sync::Arc;

use gridways::format::{MazeFile, MazeOptions, read_array};
use gridways::maze::{self, Mazes as _, Query};
use gridways::{Error, Limits};
use gridways_core::internal::ErrorExt;
use numpy::{PyReadonlyArray2, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::kept::Maze;
use super::queries::queries_in;
use super::reading::options;
use crate::arguments::File;
use crate::call::Keywords;
use crate::fault::{Result, in_file};

/// A snapshot: later edits to the mazes or the array that it was made from do not change it.
#[pyclass(frozen, module = "gridways._native")]
pub(crate) struct Mazes(Source);

enum Source {
    File(Box<MazeFile>, Option<String>),
    /// The grids of a data set end to end, their shape, and each one's start and goal.
    Stack(Vec<u8>, [usize; 2], Vec<Query>, Box<MazeOptions>),
    List(Vec<Arc<maze::Maze>>),
}

#[pymethods]
impl Mazes {
    #[new]
    fn new(mazes: Vec<PyRef<Maze>>) -> Self {
        Self(Source::List(mazes.iter().map(|maze| maze.get()).collect()))
    }

    /// `None` unless the file holds more than one maze.
    #[staticmethod]
    fn of_file(file: File, keywords: &Keywords, verb: &str) -> Result<Option<Self>> {
        let ((bytes, name), (options, call)) = (file, options(keywords, Some(verb), None)?);
        let detect = |limits: &_| MazeFile::detect(&bytes, &options, limits);
        let file = call.run(|limits| detect(limits).map_err(in_file(name.as_deref())))?;
        Ok(file.map(|file| Self(Source::File(Box::new(file), name))))
    }

    /// `ends` has a row of `row, col, row, col` for each grid.
    #[staticmethod]
    fn of_stack(
        grids: PyReadonlyArray3<u8>,
        ends: PyReadonlyArray2<i64>,
        keywords: &Keywords,
        verb: &str,
    ) -> Result<Self> {
        let (count, rows, cols) = grids.as_array().dim();
        if ends.shape() != [count, 4] {
            return Err(Error::invalid("a data set has a start and a goal for each grid").into());
        }
        let cells = grids.as_array().as_standard_layout().into_owned().into_raw_vec_and_offset().0;
        let (options, _) = options(keywords, Some(verb), None)?;
        Ok(Self(Source::Stack(cells, [rows, cols], queries_in(&ends)?, Box::new(options))))
    }

    fn __len__(&self) -> usize {
        self.count()
    }

    /// `number` must be below `len()`.
    fn get(&self, number: usize) -> Result<Maze> {
        Ok(self.maze(number, &Limits::new())?.into())
    }
}

impl maze::Mazes for Mazes {
    fn count(&self) -> usize {
        match &self.0 {
            Source::File(file, _) => file.count(),
            Source::Stack(_, _, ends, _) => ends.len(),
            Source::List(mazes) => mazes.len(),
        }
    }

    fn maze(&self, number: usize, limits: &Limits) -> std::result::Result<maze::Maze, Error> {
        match &self.0 {
            Source::File(file, name) => file.maze(number, limits).map_err(in_file(name.as_deref())),
            Source::Stack(cells, shape @ [rows, cols], ends, options) => {
                let (grid, Query { from, to }) = (&cells[number * rows * cols..], ends[number]);
                let options = MazeOptions::clone(options).marks(Some(from), vec![to]);
                read_array(grid, "|u1", shape, &[*cols as isize, 1], &options, limits)
            }
            Source::List(mazes) => Ok(maze::Maze::clone(&mazes[number])),
        }
    }
}
