//! The class `Planner`: a search that goes on from frame to frame.

use gridways::maze::{self, SolveOptions};
use wasm_bindgen::prelude::*;

use super::{Maze, verbs};
use crate::arguments::{Options, about, cell, parsed, whole};
use crate::call::Call;
use crate::fault::Result;
use crate::values::Record;

/// It is handed its maze at each step, so that the maze can be edited in between.
#[wasm_bindgen]
pub struct Planner(maze::Planner);

#[wasm_bindgen]
impl Planner {
    pub fn create(options: &Record) -> Result<Planner> {
        let mut given = Options::new(options);
        let options = given.apply(SolveOptions::new(), "method", parsed, SolveOptions::method)?;
        let options = given.apply(options, "path", parsed, SolveOptions::path)?;
        given.finish()?;
        Ok(Self(maze::Planner::new(&options)))
    }

    pub fn start(&mut self, from: &JsValue, to: &JsValue) -> Result<()> {
        self.0.start(cell(from)?, cell(to)?);
        Ok(())
    }

    pub fn advance(&mut self, maze: &Maze, nodes: &JsValue, options: &Record) -> Result<JsValue> {
        let (call, mut path) = (Call::new(&mut Options::new(options))?, Vec::new());
        let nodes = whole(nodes).map_err(|error| about("nodes", error))?;
        let mut found = call.run(|limits| self.0.advance(&maze.maze, nodes, limits, &mut path))?;
        found.path = (!path.is_empty()).then_some(path);
        Ok(verbs::solution(found))
    }
}
