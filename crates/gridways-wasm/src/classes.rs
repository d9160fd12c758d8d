//! The objects that live in the module's memory between calls: `Maze` and `Planner`.

use gridways::api::{self, Answer, BODY, VerbSpec};
use gridways::format::parse_number;
use gridways::maze::{self, Solution, SolveOptions};
use gridways::{Cell, Error};
use gridways_core::internal::ErrorExt;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::answers;
use crate::arguments::{Arguments, Extras, whole_text};
use crate::call::Call;
use crate::errors::{Thrown, about, worded};
use crate::grids::{self, MazeCopy};
use crate::values::{Record, array_of_two, cell, switch};
use crate::verbs::{self, KeptMaze};

static NEW_MAZE: VerbSpec = VerbSpec { groups: &[&BODY.group], ..api::maze::SOLVE.spec };
static NEW_PLANNER: VerbSpec =
    VerbSpec { groups: &[&api::maze::PLANNER.group], reading: &[], ..api::maze::SOLVE.spec };
static ADVANCE: VerbSpec = VerbSpec { groups: &[], reading: &[], ..api::maze::SOLVE.spec };

/// A map and its rules of moving.
#[wasm_bindgen]
pub struct Maze(KeptMaze);

#[wasm_bindgen]
impl Maze {
    pub fn read(grid: &Record, options: &Record, index: &JsValue) -> Result<Maze, Thrown> {
        let mut arguments = Arguments::new(options, &NEW_MAZE, Extras::LimitsAndReading)?;
        let call = Call::new(&mut arguments)?;
        let uses_index = switch(index).map_err(|error| about("index", error))?;
        let reading = api::maze::reading(None, &mut arguments.args, None)?;
        let maze = call.run(|limits| grids::read(grid, reading, limits))?;
        call.report_notes(maze.notes())?;
        if uses_index {
            call.run(|limits| maze.build_index(limits))?.answer()?;
        }
        let file = grid.field::<Uint8Array>("image").or_else(|| grid.field("file"));
        Ok(Self(KeptMaze { maze, uses_index, file: file.map(|file| file.to_vec()) }))
    }

    pub fn ask(
        &self,
        name: &str,
        options: &Record,
        input: Option<Record>,
    ) -> Result<JsValue, Thrown> {
        verbs::run(name, Some(&self.0), options, input)
    }

    pub fn copy(&self) -> MazeCopy {
        MazeCopy(self.0.maze.clone())
    }

    pub fn shape(&self) -> Array {
        array_of_two(self.0.maze.size().rows, self.0.maze.size().cols)
    }

    pub fn start(&self) -> Array {
        row_and_col(self.0.maze.start())
    }

    pub fn goals(&self) -> Array {
        self.0.maze.goals().iter().copied().map(row_and_col).collect()
    }

    pub fn notes(&self) -> Array {
        self.0.maze.notes().iter().map(|note| JsValue::from(worded(note))).collect()
    }

    pub fn is_open(&self, at: &JsValue) -> Result<bool, Thrown> {
        Ok(self.0.maze.is_open(cell(at)?))
    }

    pub fn cost(&self, at: &JsValue) -> Result<Option<f64>, Thrown> {
        Ok(self.0.maze.cost(cell(at)?))
    }

    pub fn set_open(&mut self, at: &JsValue, open: &JsValue) -> Result<(), Thrown> {
        let open = switch(open).map_err(|error| about("open", error))?;
        Ok(self.0.maze.set_open(cell(at)?, open)?)
    }

    pub fn set_cost(&mut self, at: &JsValue, cost: &JsValue) -> Result<(), Thrown> {
        Ok(self.0.maze.set_cost(cell(at)?, number("cost", cost)?)?)
    }

    pub fn cell_at(&self, x: &JsValue, y: &JsValue) -> Result<Array, Thrown> {
        Ok(row_and_col(self.0.maze.cell_at([number("x", x)?, number("y", y)?])?))
    }

    pub fn line_of_sight(&self, from: &JsValue, to: &JsValue) -> Result<bool, Thrown> {
        Ok(maze::line_of_sight(&self.0.maze, cell(from)?, cell(to)?)?)
    }
}

/// A search that is spread over a game's frames. It borrows the maze only during `advance`, so the
/// maze can be edited between calls.
#[wasm_bindgen]
pub struct Planner(maze::Planner);

#[wasm_bindgen]
impl Planner {
    pub fn create(options: &Record) -> Result<Planner, Thrown> {
        let mut args = Arguments::new(options, &NEW_PLANNER, Extras::None)?.args;
        Ok(Self(maze::Planner::new(&api::maze::PLANNER.take(SolveOptions::new(), &mut args)?)))
    }

    pub fn start(&mut self, from: &JsValue, to: &JsValue) -> Result<(), Thrown> {
        self.0.start(cell(from)?, cell(to)?);
        Ok(())
    }

    pub fn advance(
        &mut self,
        maze: &Maze,
        nodes: &JsValue,
        options: &Record,
    ) -> Result<JsValue, Thrown> {
        let call = Call::new(&mut Arguments::new(options, &ADVANCE, Extras::Limits)?)?;
        let nodes = whole_text(nodes).and_then(|nodes| parse_number(&nodes));
        let (nodes, mut path) = (nodes.map_err(|error| about("nodes", error))?, Vec::new());
        let mut found =
            call.run(|limits| self.0.advance(&maze.0.maze, nodes, limits, &mut path))?;
        found.path = (!path.is_empty()).then_some(path);
        Ok(answers::convert(Solution::SPEC, found.fields(), None)?.0)
    }
}

fn row_and_col(cell: Cell) -> Array {
    array_of_two(cell.row, cell.col)
}

fn number(name: &str, value: &JsValue) -> Result<f64, Error> {
    value.as_f64().ok_or_else(|| about(name, Error::invalid("give a number, such as 2.5")))
}
