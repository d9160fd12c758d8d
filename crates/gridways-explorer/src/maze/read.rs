//! `/api/maze/read`: any file, rewritten in the form that the page edits.

use gridways::format::write_maze;
use gridways::{Limits, Message};
use gridways_maze::internal::{CostsExt, MazeExt};
use serde_json::{Value, json};

use super::loading::{ANY_QUESTION, Loaded};
use crate::flags::Flags;
use crate::reply::{Answer, describe};

pub(super) fn read(flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    let loaded = Loaded::new(&ANY_QUESTION, flags, file, limits)?;
    let (maze, mut text) = (&loaded.maze, Vec::new());
    write_maze(maze, &mut text).expect("writing to memory cannot fail");
    let from = maze.default_start().ok().filter(|_| maze.starts().len() <= 1);
    let mut answer =
        json!({ "text": String::from_utf8_lossy(&text), "from": from, "to": maze.goals() });
    let hints = maze.notes().iter().flat_map(Message::hints).map(describe);
    let has_items =
        maze.links().next().is_some() || maze.exits().is_some() || !maze.keys().is_empty();
    let optional = [
        ("hints", (!maze.notes().is_empty()).then(|| hints.collect())),
        (
            "has_free_cells",
            maze.costs().filter(|costs| costs.has_free_cells()).map(|_| true.into()),
        ),
        ("hex", maze.hex().map(|hex| hex.to_string().into())),
        ("wrap", maze.wrap().map(|wrap| wrap.to_string().into())),
        ("has_items", has_items.then_some(Value::Bool(true))),
    ];
    optional
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
        .for_each(|(name, value)| answer[name] = value);
    Ok(loaded.reply(&answer))
}
