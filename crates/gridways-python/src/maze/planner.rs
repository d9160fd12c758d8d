//! The class `Planner`: a search that is spread over a game's frames.

use std::sync::{Mutex, MutexGuard};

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

pyo3::import_exception!(gridways._errors, StateError);

#[pyclass(frozen, module = "gridways._native")]
pub(crate) struct Planner(Mutex<maze::Planner>);

#[pymethods]
impl Planner {
    #[new]
    fn new(keywords: &Keywords) -> Result<Self> {
        let (mut args, _) = Signature::new(PLANNER.group.specs).read(keywords)?;
        Ok(Self(maze::Planner::new(&PLANNER.take(SolveOptions::new(), &mut args)?).into()))
    }

    fn start(&self, maze: &Maze, start: &Any, goal: &Any) -> Result<()> {
        let size = maze.get().size();
        let (start, goal) = (cell(size, start)?, cell(size, goal)?);
        self.claim()?.start(start, goal);
        Ok(())
    }

    fn advance<'py>(
        &self,
        maze: &Maze,
        nodes: &Any,
        limits: &Keywords<'py>,
    ) -> Result<Bound<'py, PyTuple>> {
        let (maze, nodes, mut path) = (maze.get(), whole_number(nodes, "nodes")?, Vec::new());
        let (call, planner) = (Call::new(limits)?, &mut *self.claim()?);
        let mut solution = call.run(|limits| planner.advance(&maze, nodes, limits, &mut path))?;
        solution.path = (!path.is_empty()).then_some(path);
        Ok(fields::tuple(limits.py(), solution.fields())?)
    }
}

impl Planner {
    /// It does not wait for another thread, which would then continue this thread's search.
    fn claim(&self) -> PyResult<MutexGuard<'_, maze::Planner>> {
        self.0.try_lock().map_err(|_| {
            StateError::new_err("this Planner is in the middle of another call; give each thread a Planner of its own")
        })
    }
}
