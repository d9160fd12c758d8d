//! The class `Planner`: a search that goes on from frame to frame.

use gridways::maze::{self, SolveOptions};
use pyo3::prelude::*;

use super::Maze;
use super::verbs::{SolutionFields, solution_fields};
use crate::arguments::{Any, cell, parsed, whole_number};
use crate::call::{Call, Keywords};
use crate::fault::Result;

#[pyclass(module = "gridways._native")]
pub(super) struct Planner(maze::Planner);

#[pymethods]
impl Planner {
    #[new]
    fn new(method: &Any, form: &Any) -> Result<Self> {
        let options = SolveOptions::new().method(parsed(method)?).path(parsed(form)?);
        Ok(Self(maze::Planner::new(&options)))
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
    ) -> Result<SolutionFields<'py>> {
        let (maze, nodes, mut path) = (maze.get(), whole_number(nodes, "nodes")?, Vec::new());
        let mut solution =
            Call::new(limits)?.run(|limits| self.0.advance(&maze, nodes, limits, &mut path))?;
        solution.path = (!path.is_empty()).then_some(path);
        Ok(solution_fields(limits.py(), solution))
    }
}
