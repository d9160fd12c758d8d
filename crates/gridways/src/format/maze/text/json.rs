//! One maze as `maze generate --json` writes it: an object with `grid`, `from` and `to`, and perhaps `hex` and `wrap`. The
//! explorer saves mazes in the same form, with `"costs": true` for terrain, and with the version `"gridways": 2`.

use std::fmt::Display;
use std::str::FromStr;

use gridways_core::internal::text::{bare_words, whole_number};
use gridways_core::internal::{Budget, ErrorExt, excerpt};
use serde_json::value::RawValue;

use super::dialect;
use super::named_ends::{End, refuse_unread};
use crate::format::json::{Fields, each_object, field, lines_above};
use crate::format::maze::cells::Parsed;
use crate::format::maze::options::MazeOptions;
use crate::maze::Maze;
use crate::{Cell, Error};

const GRID_FIELDS: [&str; 3] = ["grid", "maze", "map"];
const START_FIELDS: [&str; 2] = ["from", "start"];
const GOAL_FIELDS: [&str; 3] = ["to", "goal", "end"];

/// The newest version of the explorer's saved mazes. Version 1 has no field `gridways`.
const SAVED_VERSION: u64 = 2;

/// If `text` is a maze that the explorer saved, `options` with the portals, one-way cells and keys that it lists.
pub(super) fn saved_options(
    text: &str,
    options: &MazeOptions,
) -> Result<Option<MazeOptions>, Error> {
    let fields =
        text.contains("\"gridways\"").then(|| serde_json::from_str::<Fields>(text).ok()).flatten();
    let Some((fields, version)) =
        fields.as_ref().and_then(|it| Some((it, field(it, &["gridways"])?)))
    else {
        return Ok(None);
    };
    if !version.parse().is_ok_and(|version: u64| version <= SAVED_VERSION) {
        return Err(Error::unreadable(format!(
            "this maze was saved in version {} of the format, and this gridways reads up to {SAVED_VERSION}; upgrade gridways",
            excerpt(version)
        )));
    }
    let mut options = options.clone();
    for name in ["portal", "one-way", "key"] {
        let values: Vec<String> = serde_json::from_str(field(fields, &[name]).unwrap_or("[]"))
            .map_err(|_| {
                Error::unreadable(format!(
                    "\"{name}\" must be a list of strings, each a value of <<{name}>>"
                ))
            })?;
        options = values.iter().try_fold(options, |options, value| options.set(name, value))?;
    }
    Ok(Some(options))
}

pub(super) fn parse(text: &str, options: &MazeOptions, budget: &Budget) -> Result<Parsed, Error> {
    // Python writes `Infinity` and `NaN`, which are not valid JSON. In quotes they are valid, and
    // the grid's reader still takes them for numbers.
    let quote = |text: String, word: &str| {
        text.replace(&format!("\"{word}\""), word).replace(word, &format!("\"{word}\""))
    };
    let text =
        ["Infinity", "NaN"].into_iter().fold(text.to_owned(), quote).replace("-\"Inf", "\"-Inf");
    let mut found = None;
    each_object(&text, |fields, _| {
        if found.is_some() {
            return Err(Error::unreadable(
                "there is more than one maze here, and this question takes one; give one line of the file",
            ));
        }
        let Some(grid) =
            field(fields, &GRID_FIELDS).filter(|grid| grid.starts_with('[') && !grid.contains('{'))
        else {
            return Err(Error::unreadable(
                "this JSON object has no list of rows; put one under \"grid\"",
            ));
        };
        let costs = options.costs || field(fields, &["costs"]) == Some("true");
        let options = &options.clone().costs(costs);
        let parsed = dialect::detect(grid, options, budget)
            .and_then(|dialect| dialect.parse(options, budget))
            .map_err(|error| error.lower_by(lines_above(grid, &text)))?;
        found = Some(with_ends(parsed, fields, options)?);
        Ok(())
    })?;
    found.ok_or_else(|| Error::unreadable("the input is empty; give a grid"))
}

/// `parsed` with the start and the goals that its object's `fields` give.
pub(in crate::format::maze) fn with_ends(
    mut parsed: Parsed,
    fields: &Fields,
    options: &MazeOptions,
) -> Result<Parsed, Error> {
    let starts = field(fields, &START_FIELDS).map(cells).transpose()?;
    if let Some(starts) = starts.filter(|starts| !starts.is_empty()) {
        End::Start.check_against_marks(&starts, &parsed, options)?;
        parsed.maze = parsed.maze.with_starts(starts)?;
    }
    let extras = options.extras();
    parsed.maze =
        shape(fields, "hex", extras.hex)?.into_iter().try_fold(parsed.maze, Maze::with_hex)?;
    parsed.maze =
        shape(fields, "wrap", extras.wrap)?.into_iter().try_fold(parsed.maze, Maze::with_wrap)?;
    match field(fields, &GOAL_FIELDS).map(cells).transpose()? {
        // An empty list says that there is no goal, so no gap in the outer wall becomes one.
        Some(goals) if goals.is_empty() => {
            parsed.missing.goal = Some(Error::missing("this maze has no goal; give <<to>>"));
        }
        Some(goals) => {
            End::Goal.check_against_marks(&goals, &parsed, options)?;
            parsed.maze = parsed.maze.with_goals(goals)?;
        }
        None => {}
    }
    if parsed.maze.marked_start().is_none() || parsed.maze.goals().is_empty() {
        let known =
            [&GRID_FIELDS[..], &START_FIELDS, &GOAL_FIELDS, &["portal", "one-way", "key"]].concat();
        for (name, value) in fields.iter().filter(|(name, _)| !known.contains(&name.as_str())) {
            let value: String = value.get().split_whitespace().collect();
            refuse_unread(&format!("{name}:{value}"), None, &mut parsed, options)?;
        }
    }
    Ok(parsed)
}

/// The value of the field `hex` or `wrap`, which must agree with the option that is `given`.
fn shape<T>(fields: &Fields, name: &str, given: Option<T>) -> Result<Option<T>, Error>
where
    T: FromStr<Err = Error> + Copy + PartialEq + Display,
{
    let text = field(fields, &[name]).filter(|&text| text != "false");
    let own: Option<T> = text.map(|text| text.trim_matches('"').parse()).transpose()?;
    match own.zip(given) {
        Some((own, given)) if own != given => Err(Error::conflict(format!(
            "this maze's \"{name}\" is {own}, and not {given}; leave out <<{name}>>"
        ))),
        _ => Ok(own),
    }
}

/// One cell, or a list of them such as `[[3, 4], [5, 6]]`.
fn cells(text: &str) -> Result<Vec<Cell>, Error> {
    match serde_json::from_str::<Vec<&RawValue>>(text) {
        Ok(items) if items.first().is_none_or(|first| first.get().starts_with('[')) => {
            items.iter().map(|item| cell(item.get())).collect()
        }
        _ => Ok(vec![cell(text)?]),
    }
}

/// Takes `[3, 4]`, and also `[3.0, 4.0]` and `["3", "4"]`.
fn cell(text: &str) -> Result<Cell, Error> {
    match bare_words(text).map(whole_number).collect::<Vec<_>>()[..] {
        [Some(row), Some(col)] => Ok(Cell::new(row, col)),
        _ => text.parse(),
    }
}
