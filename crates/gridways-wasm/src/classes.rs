//! The objects that live in the module's memory between calls: `Maze` and `Planner`.
//!
//! WebAssembly cannot unwind, so a call that runs out of memory never releases what it has borrowed
//! or locked. Every method therefore takes `&self`, and the next call replaces what was left behind.

use std::cell::Cell as Slot;
use std::rc::Rc;

use gridways::api::{self, Answer, BODY, VerbSpec, WALKER};
use gridways::format::{parse_number, read_patch};
use gridways::maze::{self, Link, Query, Solution, SolveOptions};
use gridways::{Cell, Error, Limits};
use gridways_core::internal::ErrorExt;
use js_sys::{Array, Float64Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::answers;
use crate::arguments::{Arguments, Extras, whole_text};
use crate::call::Call;
use crate::errors::{Thrown, about, worded};
use crate::grids::{self, GridArray, MazeCopy};
use crate::values::{Record, array_of_two, cell_at, cell_on, switch};
use crate::verbs::{self, KeptMaze};

static NEW_MAZE: VerbSpec =
    VerbSpec { groups: &[&BODY.group, &WALKER.group], ..api::maze::SOLVE.spec };
static NEW_PLANNER: VerbSpec =
    VerbSpec { groups: &[&api::maze::PLANNER.group], reading: &[], ..api::maze::SOLVE.spec };
static ADVANCE: VerbSpec = VerbSpec { groups: &[], reading: &[], ..api::maze::SOLVE.spec };

/// A map and its rules of moving.
#[wasm_bindgen]
pub struct Maze(Slot<Option<Rc<KeptMaze>>>);

impl Maze {
    fn take(&self) -> Result<Rc<KeptMaze>, Error> {
        let lost = "memory ran out while this Maze was being edited, so it is lost; make a new one";
        self.0.take().ok_or_else(|| Error::too_large(lost))
    }

    fn get(&self) -> Result<Rc<KeptMaze>, Error> {
        let mut kept = self.take()?;
        self.0.set(Some(kept.clone()));
        // A third owner is a call that never returned, and it may hold the cache's locks. A clone
        // has a new cache.
        if Rc::strong_count(&kept) > 2 {
            kept = Rc::new(KeptMaze::clone(&kept));
            self.0.set(Some(kept.clone()));
        }
        Ok(kept)
    }

    fn cell(&self, given: &JsValue) -> Result<Cell, Error> {
        cell_on(self.get()?.maze.size(), given)
    }

    fn edit(
        &self,
        change: impl FnOnce(&mut maze::Maze) -> Result<(), Error>,
    ) -> Result<(), Thrown> {
        let mut kept = self.take()?;
        let changed = change(&mut Rc::make_mut(&mut kept).maze);
        self.0.set(Some(kept));
        Ok(changed?)
    }
}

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
        // No drawing goes over a table of costs.
        let file = file.filter(|_| !maze.has_costs());
        let kept = KeptMaze { maze, uses_index, file: file.map(|file| file.to_vec().into()) };
        Ok(Self(Some(Rc::new(kept)).into()))
    }

    pub fn ask(
        &self,
        name: &str,
        options: &Record,
        input: Option<Record>,
    ) -> Result<JsValue, Thrown> {
        verbs::run(name, Some(&*self.get()?), options, input)
    }

    pub fn copy(&self) -> Result<MazeCopy, Thrown> {
        Ok(MazeCopy(self.get()?.maze.clone()))
    }

    pub fn shape(&self) -> Result<Array, Thrown> {
        let size = self.get()?.maze.size();
        Ok(array_of_two(size.rows, size.cols))
    }

    pub fn start(&self) -> Result<Array, Thrown> {
        Ok(row_and_col(self.get()?.maze.start()))
    }

    pub fn starts(&self) -> Result<Array, Thrown> {
        Ok(self.get()?.maze.starts().iter().copied().map(row_and_col).collect())
    }

    pub fn links(&self) -> Result<Array, Thrown> {
        let plain = |link: Link| {
            let ends =
                Record::new().with("from", row_and_col(link.from)).with("to", row_and_col(link.to));
            ends.with("cost", link.cost).with("one_way", link.is_one_way)
        };
        Ok(self.get()?.maze.links().map(plain).collect())
    }

    pub fn add_link(
        &self,
        from: &JsValue,
        to: &JsValue,
        cost: &JsValue,
        one_way: &JsValue,
    ) -> Result<(), Thrown> {
        let is_one_way = switch(one_way).map_err(|error| about("one-way", error))?;
        let link = Link::new(self.cell(from)?, self.cell(to)?).cost(number("cost", cost)?);
        self.edit(|maze| maze.add_links(&[link.one_way(is_one_way)]))
    }

    pub fn remove_link(&self, from: &JsValue, to: &JsValue) -> Result<(), Thrown> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        self.edit(|maze| maze.remove_link(from, to))
    }

    pub fn goals(&self) -> Result<Array, Thrown> {
        Ok(self.get()?.maze.goals().iter().copied().map(row_and_col).collect())
    }

    pub fn notes(&self) -> Result<Array, Thrown> {
        Ok(self.get()?.maze.notes().iter().map(|note| JsValue::from(worded(note))).collect())
    }

    pub fn is_open(&self, at: &JsValue) -> Result<bool, Thrown> {
        Ok(self.get()?.maze.is_open(self.cell(at)?))
    }

    pub fn cost(&self, at: &JsValue) -> Result<Option<f64>, Thrown> {
        Ok(self.get()?.maze.cost(self.cell(at)?))
    }

    pub fn set_open(&self, at: &JsValue, open: &JsValue) -> Result<(), Thrown> {
        let (at, open) = (self.cell(at)?, switch(open).map_err(|error| about("open", error))?);
        self.edit(|maze| maze.set_open(at, open))
    }

    pub fn set_cost(&self, at: &JsValue, cost: &JsValue) -> Result<(), Thrown> {
        let (at, cost) = (self.cell(at)?, number("cost", cost)?);
        self.edit(|maze| maze.set_cost(at, cost))
    }

    /// `edits` has a row, a column and a value for each cell. Any value but 0 opens the cell.
    pub fn set_open_many(&self, edits: &Float64Array) -> Result<(), Thrown> {
        let edits = each_edit(edits, |value| value != 0.0)?;
        self.edit(|maze| maze.set_open_many(&edits))
    }

    /// `edits` has a row, a column and a cost for each cell.
    pub fn set_cost_many(&self, edits: &Float64Array) -> Result<(), Thrown> {
        let edits = each_edit(edits, |cost| cost)?;
        self.edit(|maze| maze.set_cost_many(&edits))
    }

    pub fn patch(&self, top_left: &JsValue, cells: &Record) -> Result<(), Thrown> {
        let (corner, limits) = (self.cell(top_left)?, Limits::new());
        let GridArray { bytes, dtype, shape, strides } = GridArray::new(cells, &limits)?;
        let patch =
            read_patch(&self.get()?.maze, corner, &bytes, &dtype, &shape, &strides, &limits)?;
        self.edit(|maze| maze.patch(corner, &patch))
    }

    pub fn patch_with_maze(&self, top_left: &JsValue, patch: MazeCopy) -> Result<(), Thrown> {
        let corner = self.cell(top_left)?;
        self.edit(|maze| maze.patch(corner, &patch.0))
    }

    pub fn cell_at(&self, x: &JsValue, y: &JsValue) -> Result<Array, Thrown> {
        Ok(row_and_col(self.get()?.maze.cell_at([number("x", x)?, number("y", y)?])?))
    }

    pub fn line_of_sight(&self, from: &JsValue, to: &JsValue) -> Result<bool, Thrown> {
        Ok(maze::line_of_sight(&self.get()?.maze, self.cell(from)?, self.cell(to)?)?)
    }

    /// Frees the maze. Unlike wasm-bindgen's `free`, it works after a call that never returned.
    pub fn clear(&self) {
        self.0.take();
    }
}

/// A search that is spread over a game's frames. It borrows the maze only during `advance`, so the
/// maze can be edited between calls.
#[wasm_bindgen]
pub struct Planner {
    options: SolveOptions,
    query: Slot<Option<Query>>,
    /// Empty at first, and after a call that never returned. The search then begins again.
    search: Slot<Option<maze::Planner>>,
}

#[wasm_bindgen]
impl Planner {
    pub fn create(options: &Record) -> Result<Planner, Thrown> {
        let mut args = Arguments::new(options, &NEW_PLANNER, Extras::None)?.args;
        let options = api::maze::PLANNER.take(SolveOptions::new(), &mut args)?;
        Ok(Self { options, query: Slot::default(), search: Slot::default() })
    }

    pub fn start(&self, maze: &Maze, from: &JsValue, to: &JsValue) -> Result<(), Thrown> {
        let query = Query::new(maze.cell(from)?, maze.cell(to)?);
        self.query.set(Some(query));
        self.with_search(|search| search.start(query.from, query.to));
        Ok(())
    }

    pub fn advance(
        &self,
        maze: &Maze,
        nodes: &JsValue,
        options: &Record,
    ) -> Result<JsValue, Thrown> {
        let call = Call::new(&mut Arguments::new(options, &ADVANCE, Extras::Limits)?)?;
        let nodes = whole_text(nodes).and_then(|nodes| parse_number(&nodes));
        let (nodes, mut path) = (nodes.map_err(|error| about("nodes", error))?, Vec::new());
        let kept = maze.get()?;
        let mut found = call.run(|limits| {
            self.with_search(|search| search.advance(&kept.maze, nodes, limits, &mut path))
        })?;
        found.path = (!path.is_empty()).then_some(path);
        Ok(answers::convert(Solution::SPEC, found.fields(), None)?.0)
    }

    /// Frees the search, as [`Maze::clear`] does.
    pub fn clear(&self) {
        self.search.take();
    }

    fn with_search<T>(&self, work: impl FnOnce(&mut maze::Planner) -> T) -> T {
        let mut search = self.search.take().unwrap_or_else(|| {
            let mut search = maze::Planner::new(&self.options);
            self.query.get().into_iter().for_each(|query| search.start(query.from, query.to));
            search
        });
        let result = work(&mut search);
        self.search.set(Some(search));
        result
    }
}

fn each_edit<T>(edits: &Float64Array, convert: impl Fn(f64) -> T) -> Result<Vec<(Cell, T)>, Error> {
    let edit = |&[row, col, value]: &[f64; 3]| Ok((cell_at([row, col])?, convert(value)));
    edits.to_vec().as_chunks().0.iter().map(edit).collect()
}

fn row_and_col(cell: Cell) -> Array {
    array_of_two(cell.row, cell.col)
}

fn number(name: &str, value: &JsValue) -> Result<f64, Error> {
    value.as_f64().ok_or_else(|| about(name, Error::invalid("give a number, such as 2.5")))
}
