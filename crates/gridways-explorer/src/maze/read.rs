//! `/api/maze/read`: any file, rewritten in the form that the page edits.

use std::collections::BTreeMap;

use gridways::format::write_maze;
use gridways::maze::{Exits, Maze};
use gridways::{Cell, Limits, Message};
use gridways_core::internal::SizeExt;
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
    let list = |items: Vec<Value>| (!items.is_empty()).then_some(Value::Array(items));
    let hints = maze.notes().iter().flat_map(Message::hints).map(describe);
    let keys = maze.keys().iter().map(|key| json!({ "cells": key.cells, "doors": key.doors }));
    let optional = [
        ("hints", (!maze.notes().is_empty()).then(|| hints.collect())),
        (
            "has_free_cells",
            maze.costs().filter(|costs| costs.has_free_cells()).map(|_| true.into()),
        ),
        ("hex", maze.hex().map(|hex| hex.to_string().into())),
        ("wrap", maze.wrap().map(|wrap| wrap.to_string().into())),
        ("portals", list(portals(maze))),
        ("exits", list(one_way_cells(maze))),
        ("keys", list(keys.collect())),
    ];
    optional
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
        .for_each(|(name, value)| answer[name] = value);
    Ok(loaded.reply(&answer))
}

/// The cells of each portal. Its first cell is linked to all its others.
fn portals(maze: &Maze) -> Vec<Value> {
    let mut firsts: BTreeMap<Cell, Cell> = BTreeMap::new();
    for link in maze.links() {
        let first = *firsts.entry(link.from).or_insert(link.from);
        firsts.entry(link.to).or_insert(first);
    }
    let mut portals: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
    firsts.into_iter().for_each(|(cell, first)| portals.entry(first).or_default().push(cell));
    portals.into_values().map(|cells| json!(cells)).collect()
}

fn one_way_cells(maze: &Maze) -> Vec<Value> {
    let all = maze.size().iter().zip(maze.exits().unwrap_or_default());
    all.filter(|&(_, &exits)| exits != Exits::ALL)
        .map(|(cell, exits)| json!([cell, exits.to_string()]))
        .collect()
}
