//! One maze as `maze generate --json` writes it: an object with `grid`, `from` and `to`.

use std::collections::BTreeMap;

use gridways_core::internal::{Budget, ErrorExt};
use serde_json::value::RawValue;

use super::MazeOptions;
use crate::maze::Maze;
use crate::{Cell, Error};

/// The JSON object in `text`, after any comments and inside any Markdown fence. C's `{"#.#", ...}`
/// is none.
pub(super) fn object_in(text: &str) -> Option<&str> {
    let mut object = text.trim_start();
    while object.starts_with("//") || object.starts_with("```") {
        object = object.split_once('\n')?.1.trim_start();
    }
    let (_, after_key) =
        object.strip_prefix('{')?.trim_start().strip_prefix('"')?.split_once('"')?;
    after_key.trim_start().starts_with(':').then(|| object.trim_end().trim_end_matches('`'))
}

/// The lines of `text` above `part`, which lies in it.
pub(super) fn lines_above(part: &str, text: &str) -> usize {
    text[..part.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count()
}

/// Takes `[3, 4]`, and also `[3.0, 4.0]` and `["3", "4"]`.
fn cell(text: &str) -> Result<Cell, Error> {
    let plain = text.replace(['"', ' ', '\t', '\r', '\n'], "");
    plain.replace(".0,", ",").replace(".0]", "]").parse()
}

pub(super) fn read(text: &str, options: &MazeOptions, budget: &Budget) -> Result<Maze, Error> {
    let mut objects =
        serde_json::Deserializer::from_str(text).into_iter::<BTreeMap<String, &RawValue>>();
    let object = objects.next().transpose().map_err(|cause| {
        Error::unreadable("this JSON is damaged or cut off; check its brackets and commas")
            .at_line(cause.line())
    })?;
    if objects.next().is_some() {
        return Err(Error::unreadable(
            "there is more than one maze here; give one line of the file",
        ));
    }
    let object = object.unwrap_or_default();
    let field =
        |names: &[&str]| names.iter().find_map(|&name| object.get(name)).map(|raw| raw.get());
    let Some(grid) = field(&["grid", "maze", "map"]).filter(|grid| grid.starts_with('[')) else {
        return Err(Error::unreadable(
            "this JSON object has no list of rows; put one under \"grid\"",
        ));
    };
    let mut maze = super::read_text(grid, options, budget)
        .map_err(|error| error.lower_by(lines_above(grid, text)))?;
    if let Some(start) = field(&["from", "start"]) {
        maze = maze.with_start(cell(start)?)?;
    }
    match field(&["to", "goal", "end"]) {
        Some(goal) => maze.with_goals(vec![cell(goal)?]),
        None => Ok(maze),
    }
}
