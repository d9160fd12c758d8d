//! Many queries in one call.

use std::borrow::Cow;

use gridways::maze::{self, Count, Query, Reach, Solution};
use gridways::{Cell, Error, Outcome};
use js_sys::Float64Array;
use wasm_bindgen::{JsCast, JsValue};

use super::{Question, verbs};
use crate::arguments::Converted;
use crate::call::Call;
use crate::fault::Result;

pub(super) fn reach(question: Question, queries: &JsValue) -> Result<JsValue> {
    let options = verbs::reach_options(question.options)?;
    let (maze, queries, call) = batch(question, queries)?;
    let convert = |reach: Outcome<Reach>| Ok((reach.answer()?.reachable.into(), 0));
    let answers = call
        .gather(|limits, each| maze::reach_many(&maze, &queries, &options, limits, each), convert);
    Ok(answers?.into())
}

pub(super) fn solve(mut question: Question, queries: &JsValue) -> Result<JsValue> {
    let options = verbs::solve_options(&mut question)?;
    let (maze, queries, call) = batch(question, queries)?;
    let convert = |found: Solution| {
        let bytes = size_of_val(found.path.as_deref().unwrap_or_default())
            + found.moves.as_ref().map_or(0, String::len)
            + size_of_val(found.points.as_deref().unwrap_or_default())
            + size_of_val(found.path_xy.as_deref().unwrap_or_default());
        Ok((verbs::solution(found), bytes))
    };
    let answers = call
        .gather(|limits, each| maze::solve_many(&maze, &queries, &options, limits, each), convert);
    Ok(answers?.into())
}

pub(super) fn count(question: Question, queries: &JsValue) -> Result<JsValue> {
    let options = verbs::count_options(question.options)?;
    let (maze, queries, call) = batch(question, queries)?;
    let convert = |count: Count| {
        let bytes = count.samples.iter().flatten().map(|path| size_of_val(&path[..])).sum();
        Ok((verbs::counted(count)?, bytes))
    };
    let answers = call
        .gather(|limits, each| maze::count_many(&maze, &queries, &options, limits, each), convert);
    Ok(answers?.into())
}

/// `queries` is a file's bytes, or four numbers for each query.
fn batch<'a>(
    question: Question<'a>,
    queries: &JsValue,
) -> Result<(Cow<'a, maze::Maze>, Vec<Query>, Call)> {
    let call = Call::new(question.options)?;
    #[cfg(feature = "full")]
    if let Some(file) = queries.dyn_ref::<js_sys::Uint8Array>() {
        let file = call.run(|limits| gridways::format::read_queries(&file.to_vec(), limits))?;
        let mut maze = Cow::Borrowed(question.maze);
        if let Some(count) = file.moves().filter(|_| question.owner.has_default_moves) {
            let moves = maze::Moves::new(count, maze::CutCorners::Never)?;
            maze = Cow::Owned(maze.into_owned().with_moves(moves)?);
        }
        let queries = file.on(&maze)?;
        return Ok((maze, queries, call));
    }
    let numbers: &Float64Array = queries.unchecked_ref();
    call.require(u64::from(numbers.length() / 4), 0)?;
    let query = |(&[row, col, to_row, to_col], number): (&[f64; 4], u32)| {
        let query = || Ok(Query::new(cell(row, col)?, cell(to_row, to_col)?));
        query().map_err(|error: Error| error.in_file(format!("query {number}")))
    };
    let queries =
        numbers.to_vec().as_chunks().0.iter().zip(1..).map(query).collect::<Converted<_>>();
    Ok((Cow::Borrowed(question.maze), queries?, call))
}

fn cell(row: f64, col: f64) -> Converted<Cell> {
    let cell = Cell::new(row as u32, col as u32);
    let is_exact = (f64::from(cell.row), f64::from(cell.col)) == (row, col);
    if is_exact { Ok(cell) } else { format!("{row},{col}").parse() }
}
