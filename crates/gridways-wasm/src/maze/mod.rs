//! The class `Maze`: its facts, its edits, and which verb answers a question.

mod batches;
mod checking;
#[cfg(feature = "full")]
mod drawing;
mod fields;
#[cfg(feature = "full")]
mod files;
mod generate;
mod planner;
mod question;
mod reading;
mod verbs;

use gridways::maze;
use js_sys::Array;
use question::Question;
use wasm_bindgen::prelude::*;

use crate::arguments::{Options, about, cell, real, switch};
use crate::fault::{Fault, Result, worded};
use crate::values::{self, Record, list, shape};

/// A map and its rules of moving.
#[wasm_bindgen]
pub struct Maze {
    pub(crate) maze: maze::Maze,
    /// The default of the option `index`.
    index: bool,
    /// Whether a file of queries may choose the moves.
    #[cfg(feature = "full")]
    has_default_moves: bool,
    /// The picture that it was read from, to draw over.
    #[cfg(feature = "full")]
    file: Option<Vec<u8>>,
}

#[wasm_bindgen]
impl Maze {
    /// `subject` is what the verb takes beside its options, such as its queries.
    pub fn ask(&self, verb: &str, subject: &JsValue, options: &Record) -> Result<JsValue> {
        let mut options = Options::new(options);
        let question = Question::new(self, &mut options)?;
        match verb {
            "reach" => verbs::reach(question),
            "solve" => verbs::solve(question),
            "count" => verbs::count(question),
            "trace" => verbs::trace(question),
            "prepare" => verbs::prepare(question),
            "reachMany" => batches::reach(question, subject),
            "solveMany" => batches::solve(question, subject),
            "countMany" => batches::count(question, subject),
            "regions" => fields::regions(question),
            "distances" => fields::distances(question),
            "cellsWithin" => fields::cells_within(question),
            "check" => checking::check(question, subject),
            #[cfg(feature = "full")]
            "draw" => drawing::draw(question, subject.unchecked_ref()),
            _ => Err(Fault::input(format!("a maze has no verb '{verb}'"))),
        }
    }

    pub fn shape(&self) -> Array {
        shape(self.maze.size())
    }

    pub fn start(&self) -> Array {
        values::cell(self.maze.start())
    }

    pub fn goals(&self) -> Array {
        list(self.maze.goals().iter().copied().map(values::cell))
    }

    pub fn notes(&self) -> Array {
        list(self.maze.notes().iter().map(worded))
    }

    pub fn is_open(&self, place: &JsValue) -> Result<bool> {
        Ok(self.maze.is_open(cell(place)?))
    }

    pub fn cost(&self, place: &JsValue) -> Result<Option<f64>> {
        Ok(self.maze.cost(cell(place)?))
    }

    pub fn set_open(&mut self, place: &JsValue, open: &JsValue) -> Result<()> {
        let open = switch(open).map_err(|error| about("open", error))?;
        Ok(self.maze.set_open(cell(place)?, open)?)
    }

    pub fn set_cost(&mut self, place: &JsValue, cost: &JsValue) -> Result<()> {
        let cost = real(cost).map_err(|error| about("cost", error))?;
        Ok(self.maze.set_cost(cell(place)?, cost)?)
    }

    pub fn cell_at(&self, x: &JsValue, y: &JsValue) -> Result<Array> {
        Ok(values::cell(self.maze.cell_at([real(x)?, real(y)?])?))
    }

    pub fn line_of_sight(&self, from: &JsValue, to: &JsValue) -> Result<bool> {
        Ok(maze::line_of_sight(&self.maze, cell(from)?, cell(to)?)?)
    }
}
