//! One maze as `maze generate --json` writes it: an object with `grid`, `from` and `to`.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::MazeOptions;
use crate::limits::Budget;
use crate::maze::Maze;
use crate::{Cell, Error};

/// Whether `text` begins as a JSON object, and not as C's `{"#.#", ...}`.
pub(super) fn is_object(text: &str) -> bool {
    let key =
        text.trim_start().strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

pub(super) fn read(text: &str, options: &MazeOptions, budget: &Budget) -> Result<Maze, Error> {
    let mut objects =
        serde_json::Deserializer::from_str(text).into_iter::<BTreeMap<String, &RawValue>>();
    let object = objects.next().transpose().map_err(|cause| {
        Error::input("this JSON is damaged or cut off; check its brackets and commas")
            .at_line(cause.line())
    })?;
    if objects.next().is_some() {
        return Err(Error::input("there is more than one maze here; give one line of the file"));
    }
    let object = object.unwrap_or_default();
    let field =
        |names: &[&str]| names.iter().find_map(|&name| object.get(name)).map(|raw| raw.get());
    let cell = |text: &str| text.parse::<Cell>();
    let Some(grid) = field(&["grid", "maze", "map"]).filter(|grid| grid.starts_with('[')) else {
        return Err(Error::input("this JSON object has no list of rows; put one under \"grid\""));
    };
    let mut maze = super::read_text(grid, options, budget).map_err(|error| {
        let lines_above = text[..grid.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count();
        error.lower_by(lines_above)
    })?;
    if let Some(start) = field(&["from", "start"]) {
        maze = maze.with_start(cell(start)?)?;
    }
    match field(&["to", "goal", "end"]) {
        Some(goal) => maze.with_goals(vec![cell(goal)?]),
        None => Ok(maze),
    }
}
