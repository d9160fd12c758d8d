//! The class `Planner`: a search that is spread over a game's frames.

use gridways::api::Answer;
use gridways::api::maze::PLANNER;
use gridways::maze::{self, SolveOptions};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::kept::Maze;
use crate::arguments::{Any, cell, whole_number};
use crate::call::{Call, Keywords, Signature};
use crate::fault::Result;
use crate::fields;

#[pyclass(module = "gridways._native")]
pub(crate) struct Planner(maze::Planner);

#[pymethods]
impl Planner {
    #[new]
    fn new(keywords: &Keywords) -> Result<Self> {
        let (mut args, _) = Signature::new(PLANNER.group.specs).read(keywords)?;
        Ok(Self(maze::Planner::new(&PLANNER.take(SolveOptions::new(), &mut args)?)))
    }

    fn start(&mut self, start: &Any, goal: &Any) -> Result<()> {
        self.0.start(cell(start)?, cell(goal)?);
        Ok(())
    }

    fn advance<'py>(
        &mut self,
        maze: &Maze,
        nodes: &Any,
        limits: &Keywords<'py>,
    ) -> Result<Bound<'py, PyTuple>> {
        let (maze, nodes, mut path) = (maze.get(), whole_number(nodes, "nodes")?, Vec::new());
        let mut solution =
            Call::new(limits)?.run(|limits| self.0.advance(&maze, nodes, limits, &mut path))?;
        solution.path = (!path.is_empty()).then_some(path);
        Ok(fields::tuple(limits.py(), solution.fields())?)
    }
}
