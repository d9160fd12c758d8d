//! A piece on a board: reading the question, and which verb answers it.

mod verbs;

use gridways::Error;
use gridways::format::read_question;
use gridways::walks::{Board, Question};
use gridways_core::internal::ErrorExt;
use wasm_bindgen::prelude::*;

use crate::arguments::{
    Converted, Options, about, items, one_or_many, pair, place, sides, switch, text, whole,
};
use crate::fault::{Fault, Result};
use crate::maze::Maze;
use crate::values::Record;

/// Gives an option's values as [`read_question`] takes them.
type Spelling = fn(&JsValue) -> Converted<Vec<String>>;

const OPTIONS: &[(&str, Spelling)] = &[
    ("board", |value| Ok(vec![sides(value)?])),
    ("block", |value| one_or_many(value, place)),
    ("piece", words),
    ("offsets", offsets),
    ("ride", flag),
    ("from", |value| Ok(vec![place(value)?])),
    ("to", |value| Ok(vec![place(value)?])),
    ("steps", number),
    ("at-most", flag),
    ("mod", number),
    ("method", words),
    ("self-avoiding", flag),
    ("tour", flag),
    ("closed", flag),
    ("undirected", flag),
];

fn words(value: &JsValue) -> Converted<Vec<String>> {
    Ok(vec![text(value)?])
}

fn flag(value: &JsValue) -> Converted<Vec<String>> {
    Ok(Vec::from_iter(switch(value)?.then(String::new)))
}

fn number(value: &JsValue) -> Converted<Vec<String>> {
    if value.is_string() { words(value) } else { Ok(vec![whole(value)?.to_string()]) }
}

fn offsets(value: &JsValue) -> Converted<Vec<String>> {
    let leap = |item| pair(&item).map(|[rows, cols]| format!("{rows},{cols} "));
    let leaps = items(value).and_then(|items| items.map(leap).collect());
    leaps.map_or_else(|| words(value), |leaps| Ok(vec![leaps]))
}

fn question(given: &mut Options) -> Result<Question> {
    let mut pairs = Vec::new();
    for &(name, spelling) in OPTIONS {
        for text in given.read(name, spelling)?.unwrap_or_default() {
            // Alone first, so that an error names its option.
            drop(read_question([(name, &text)]).map_err(|error| about(name, error))?);
            pairs.push((name, text));
        }
    }
    if ["piece", "offsets"].iter().all(|name| pairs.iter().any(|pair| pair.0 == *name)) {
        return Err(Error::conflict("give <<piece>> or <<offsets>>, not both").into());
    }
    Ok(read_question(pairs)?)
}

fn ask(verb: &str, board: Option<Board>, answer: &Record, options: &Record) -> Result<JsValue> {
    let given = &mut Options::new(options);
    let question = board.into_iter().fold(question(given)?, Question::board);
    match verb {
        "count" => verbs::count(&question, given),
        "reach" => verbs::reach(&question, given),
        "solve" => verbs::solve(question, given),
        "list" => verbs::list(question, given),
        "sample" => verbs::sample(question, given),
        "distances" => verbs::distances(&question, given),
        "series" => verbs::series(&question, given),
        "recurrence" => verbs::recurrence(&question, given),
        "chance" => verbs::chance(&question, given),
        "draw" => verbs::draw(&question, answer, given),
        _ => Err(Fault::input(format!("walks have no verb '{verb}'"))),
    }
}

/// `answer` is what `draw` draws.
#[wasm_bindgen]
pub fn ask_walks(verb: &str, answer: &Record, options: &Record) -> Result<JsValue> {
    ask(verb, None, answer, options)
}

/// The same, on the open cells of a maze.
#[wasm_bindgen]
pub fn ask_walks_on(maze: &Maze, verb: &str, answer: &Record, options: &Record) -> Result<JsValue> {
    ask(verb, Some(Board::from(&maze.maze)), answer, options)
}
