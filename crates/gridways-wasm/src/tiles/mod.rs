//! Sliding puzzles: reading boards, and which verb answers a question.

mod checking;
mod generate;
mod tables;
mod verbs;

use gridways::format::{TextOptions, read_board, read_boards_with, read_goal};
use gridways::tiles::{Board, Goal};
use gridways::{Error, Limits};
use gridways_core::internal::ErrorExt;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::arguments::{Converted, Options, items, text, whole};
use crate::call::Call;
use crate::fault::{Fault, Result};
use crate::values::Record;

/// `boards` is a file's bytes, or for a batch a list of those. `moves` is for checks and `draw`.
#[wasm_bindgen]
pub fn ask_tiles(
    verb: &str,
    boards: &JsValue,
    moves: &JsValue,
    options: &Record,
) -> Result<JsValue> {
    let given = &mut Options::new(options);
    match verb {
        "judge" => verbs::judge(Source::new(boards, given)?, given),
        "reach" => verbs::reach(Source::new(boards, given)?, given),
        "solve" => verbs::solve(Source::new(boards, given)?, given),
        "solveMany" => verbs::solve_many(Source::new(boards, given)?, given),
        "count" => verbs::count(Source::new(boards, given)?, given),
        "countMany" => verbs::count_many(Source::new(boards, given)?, given),
        "lengths" => verbs::lengths(Source::new(boards, given)?, given),
        "check" => checking::check(Source::new(boards, given)?, moves, given),
        "checkMany" => checking::check_many(Source::new(boards, given)?, moves, given),
        "draw" => verbs::draw(Source::new(boards, given)?, moves, given),
        "generate" => generate::generate(given),
        "tables.list" => tables::list(given),
        "tables.build" => tables::build(given),
        "tables.clear" => tables::clear(given),
        _ => Err(Fault::input(format!("a puzzle has no verb '{verb}'"))),
    }
}

/// Boards that have not been read yet, since the limits are the last options to be taken.
struct Source<'a> {
    files: &'a JsValue,
    text: TextOptions,
}

impl<'a> Source<'a> {
    fn new(files: &'a JsValue, given: &mut Options) -> Result<Self> {
        let lines = |value: &JsValue| Ok(whole(value)?.try_into().unwrap_or(usize::MAX));
        let options =
            given.apply(TextOptions::new(), "skip-lines", lines, TextOptions::skip_lines)?;
        Ok(Self { files, text: given.apply(options, "encoding", text, TextOptions::encoding)? })
    }

    fn bytes(&self) -> Vec<u8> {
        self.files.unchecked_ref::<Uint8Array>().to_vec()
    }

    fn board(&self, call: &Call) -> Result<Board> {
        if self.text == TextOptions::new() {
            return call.run(|limits| read_board(&self.bytes(), limits));
        }
        let several = |all: Vec<_>| {
            Fault::input(format!("there are {} boards here; give just one", all.len()))
        };
        <[_; 1]>::try_from(self.boards(call)?).map(|[board]| board).map_err(several)
    }

    fn boards(&self, call: &Call) -> Result<Vec<Board>> {
        call.run(|limits| {
            let Some(files) = items(self.files).filter(|_| self.files.is_array()) else {
                return read_boards_with(&self.bytes(), &self.text, limits);
            };
            if self.text != TextOptions::new() {
                let only = "<<skip-lines>> and <<encoding>> are only for a file; leave them out";
                return Err(Error::conflict(only));
            }
            let read = |(file, number): (JsValue, u32)| {
                read_board(&file.unchecked_into::<Uint8Array>().to_vec(), limits)
                    .map_err(|error| error.in_file(format!("board {number}")))
            };
            files.zip(1..).map(read).collect()
        })
    }
}

/// A goal's name or its board, as text or as a file's bytes.
fn goal(value: &JsValue) -> Converted<Goal> {
    match value.dyn_ref::<Uint8Array>() {
        Some(file) => read_board(&file.to_vec(), &Limits::new()).map(Goal::from),
        None => read_goal(&text(value)?, &Limits::new()),
    }
}
