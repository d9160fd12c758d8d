//! Mazes in text: JSON objects, and every other [dialect].

mod brackets;
mod dialect;
mod header;
mod json;
mod line;
mod moving_ai;
mod named_ends;
mod parse;
mod rows;
mod spaces;
mod table;
mod thin_walls;

use gridways_core::internal::Budget;

pub(super) use self::json::with_ends;
use super::ends;
use super::options::MazeOptions;
use crate::Error;
use crate::maze::Maze;

pub(super) fn read(text: &str, options: &MazeOptions, budget: &Budget) -> Result<Maze, Error> {
    let is_json = crate::format::json::is_json(text);
    let saved = if is_json { json::saved_options(text, options)? } else { None };
    let options = saved.as_ref().unwrap_or(options);
    let parsed = match is_json {
        true => json::parse(text, options, budget)?,
        false => dialect::detect(text, options, budget)?.parse(options, budget)?,
    };
    ends::settle(parsed, options)
}
