//! What the questions about a maze share: who asks, and between which cells.

use gridways::maze::{self, Body};
use gridways::{Cell, Error};
use gridways_core::internal::ErrorExt;
use gridways_maze::internal::BodyExt;
use wasm_bindgen::JsValue;

use super::Maze;
use crate::arguments::{Converted, Options, about, cell, one_or_many, pair, sides, text};
use crate::fault::{Fault, Result};

pub(super) struct Question<'a> {
    pub(super) owner: &'a Maze,
    /// The maze as it is for the agent who asks.
    pub(super) maze: &'a maze::Maze,
    pub(super) options: &'a mut Options,
}

impl<'a> Question<'a> {
    pub(super) fn new(owner: &'a Maze, options: &'a mut Options) -> Result<Self> {
        let radius = options.read("radius", |it| Body::from_option("radius", &text(it)?))?;
        let footprint =
            options.read("footprint", |it| Body::from_option("footprint", &sides(it)?))?;
        let maze = match (radius, footprint) {
            (None, None) => &owner.maze,
            (Some(body), None) | (None, Some(body)) => owner.maze.for_body(body)?,
            _ => {
                let both = "an agent has one shape; give <<radius>> or <<footprint>>";
                return Err(Error::conflict(both).into());
            }
        };
        Ok(Self { owner, maze, options })
    }

    /// Gives `builder` the start and the goals, where the question has them.
    pub(super) fn ends<B>(
        &mut self,
        builder: B,
        from: fn(B, Cell) -> B,
        to: fn(B, Cell) -> B,
    ) -> Result<B> {
        let (starts, goals) = (self.cells("from", "from-xy")?, self.cells("to", "to-xy")?);
        if starts.len() > 1 {
            return Err(Fault::input("a path has one start; give <<from>> one cell"));
        }
        Ok(goals.into_iter().fold(starts.into_iter().fold(builder, from), to))
    }

    /// One cell or many, as such or in metres. An empty list is an error: passing over it would
    /// answer for the maze's own marks instead.
    pub(super) fn cells(&mut self, name: &'static str, xy: &'static str) -> Result<Vec<Cell>> {
        let cells = self.options.read(name, |it| one_or_many(it, cell))?;
        let cells = match (cells, self.options.read(xy, |it| one_or_many(it, point))?) {
            (None, None) => return Ok(Vec::new()),
            (Some(cells), None) => cells,
            (None, Some(points)) => points
                .into_iter()
                .map(|point| self.maze.cell_at(point))
                .collect::<Converted<_>>()?,
            _ => {
                return Err(
                    Error::conflict(format!("give <<{name}>> or <<{xy}>>, not both")).into()
                );
            }
        };
        if cells.is_empty() {
            return Err(about(name, Error::invalid("this list is empty; give at least one cell")));
        }
        Ok(cells)
    }
}

fn point(value: &JsValue) -> Converted<[f64; 2]> {
    pair(value).ok_or_else(|| Error::invalid("give [x, y] in metres, or a list of those"))
}
