//! The class `Queries`: many pairs of ends, from a file or an array.

use gridways::api::maze::with_implied_moves;
use gridways::format::{QueryFile, read_queries};
use gridways::maze::Query;
use gridways::{Error, Limits};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use super::kept::Maze;
use crate::arguments::{Any, File, signed_cell};
use crate::fault::{Result, in_file};
use crate::fields::array;

#[pyclass(frozen, module = "gridways._native")]
pub(crate) struct Queries {
    pub(super) file: QueryFile,
    name: Option<String>,
}

#[pymethods]
impl Queries {
    #[new]
    fn new(source: &Any) -> Result<Self> {
        if let Ok(rows) = source.extract() {
            return Ok(Self { file: queries_in(&rows)?.into(), name: None });
        }
        let (bytes, name): File = source.extract()?;
        let file = read_queries(&bytes, &Limits::new()).map_err(in_file(name.as_deref()))?;
        Ok(Self { file, name })
    }

    /// Checks that the queries lie on `maze`. It gives them as rows, and a copy of the maze if they
    /// imply other moves for it.
    fn on<'py>(&self, py: Python<'py>, maze: &Maze) -> Result<(Option<Maze>, Any<'py>)> {
        let maze = maze.get();
        let queries = self.file.clone().on(&maze).map_err(in_file(self.name.as_deref()))?;
        let row = |Query { from, to }: &Query| [from.row, from.col, to.row, to.col].map(i64::from);
        let rows = Vec::from_iter(queries.iter().map(row)).into_flattened();
        let copy = with_implied_moves(&maze, &self.file)?.map(Maze::from);
        Ok((copy, array(py, &[queries.len(), 4], rows)))
    }
}

/// From rows of `row, col, row, col`.
pub(crate) fn queries_in(rows: &PyReadonlyArray2<i64>) -> Result<Vec<Query>> {
    let rows = rows.as_array();
    let queries = rows.rows().into_iter().zip(1..).map(|(row, number): (_, u64)| {
        let query = || Ok(Query::new(signed_cell(row[0], row[1])?, signed_cell(row[2], row[3])?));
        query().map_err(|error: Error| error.in_file(format!("query {number}")).into())
    });
    queries.collect()
}
