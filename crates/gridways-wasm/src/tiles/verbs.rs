//! The questions about a puzzle.

use gridways::draw::TilesDrawing;
use gridways::format::read_cases_with;
use gridways::tiles::{
    self, Board, Count, CountOptions, Moves, ReachOptions, Solution, SolveOptions,
};
use js_sys::{Array, Int32Array};
use wasm_bindgen::JsValue;

use super::tables::cache;
use super::{Source, goal};
use crate::arguments::{Options, parsed, switch};
use crate::call::Call;
use crate::drawing::Canvas;
use crate::fault::Result;
use crate::values::{Record, list, natural, number, word};

pub(super) fn judge(source: Source, given: &mut Options) -> Result<JsValue> {
    Call::new(given)?.run(|limits| {
        let (file, answers) = (source.bytes(), Array::new());
        let mut cases = read_cases_with(&file[..], &source.text, limits);
        while let Some((board, goal)) = cases.next().transpose()? {
            answers.push(&tiles::judge(&board, &goal)?.reachable.into());
            cases.reuse((board, goal));
        }
        Ok(answers.into())
    })
}

pub(super) fn reach(source: Source, given: &mut Options) -> Result<JsValue> {
    let options = given.apply(ReachOptions::new(), "goal", goal, ReachOptions::goal)?;
    let options = given.apply(options, "method", parsed, ReachOptions::method)?;
    let call = Call::new(given)?;
    let board = source.board(&call)?;
    let reach = call.run(|limits| tiles::reach(&board, &options, limits))?.answer()?;
    call.note(Some(reach.reason().to_string()))?;
    Ok(reach.reachable.into())
}

fn solve_options(given: &mut Options) -> Result<SolveOptions> {
    let options =
        given.apply(SolveOptions::new().cache(cache()), "goal", goal, SolveOptions::goal)?;
    let options = given.apply(options, "method", parsed, SolveOptions::method)?;
    let options = given.apply(options, "letters", parsed, SolveOptions::letters)?;
    let options = options.heuristic(given.read("heuristic", parsed)?);
    Ok(options.tables(given.read("tables", parsed)?))
}

fn solution(found: Solution) -> Result<(JsValue, usize)> {
    let moves = found.moves.map(|moves| moves.to_string());
    let bytes = moves.as_ref().map_or(0, String::len);
    let record = Record::new()
        .with("status", word(found.status.name()))
        .with("length", number(found.length))
        .with("moves", moves)
        .with("optimal", found.optimal)
        .with("lowerBound", number(found.lower_bound))
        .with("expanded", number(found.expanded))
        .with("note", found.note);
    Ok((record.into(), bytes))
}

pub(super) fn solve(source: Source, given: &mut Options) -> Result<JsValue> {
    let (options, call) = (solve_options(given)?, Call::new(given)?);
    let board = source.board(&call)?;
    Ok(solution(call.run(|limits| tiles::solve(&board, &options, limits))?)?.0)
}

pub(super) fn solve_many(source: Source, given: &mut Options) -> Result<JsValue> {
    let (options, call) = (solve_options(given)?, Call::new(given)?);
    let boards = source.boards(&call)?;
    Ok(call
        .gather(|limits, each| tiles::solve_many(&boards, &options, limits, each), solution)?
        .into())
}

fn count_options(given: &mut Options) -> Result<CountOptions> {
    let options =
        given.apply(CountOptions::new().cache(cache()), "goal", goal, CountOptions::goal)?;
    let options = given.apply(options, "list", switch, CountOptions::list)?;
    let options = given.apply(options, "letters", parsed, CountOptions::letters)?;
    Ok(options.tables(given.read("tables", parsed)?))
}

fn counted(count: Count) -> Result<(JsValue, usize)> {
    let solutions: Option<Vec<_>> =
        count.solutions.map(|all| all.iter().map(ToString::to_string).collect());
    let bytes = solutions.iter().flatten().map(String::len).sum();
    let record = Record::new()
        .with("status", word(count.status.name()))
        .with("length", number(count.length))
        .with("count", count.count.as_ref().map(natural).transpose()?)
        .with("solutions", solutions.map(list))
        .with("note", count.note);
    Ok((record.into(), bytes))
}

pub(super) fn count(source: Source, given: &mut Options) -> Result<JsValue> {
    let (options, call) = (count_options(given)?, Call::new(given)?);
    let board = source.board(&call)?;
    Ok(counted(call.run(|limits| tiles::count(&board, &options, limits))?)?.0)
}

pub(super) fn count_many(source: Source, given: &mut Options) -> Result<JsValue> {
    let (options, call) = (count_options(given)?, Call::new(given)?);
    let boards = source.boards(&call)?;
    Ok(call
        .gather(|limits, each| tiles::count_many(&boards, &options, limits, each), counted)?
        .into())
}

/// An unsolvable board gets -1.
pub(super) fn lengths(source: Source, given: &mut Options) -> Result<JsValue> {
    let goal = given.read("goal", goal)?;
    let options = SolveOptions::new().cache(cache()).tables(given.read("tables", parsed)?);
    let (call, mut found) = (Call::new(given)?, Vec::new());
    let is_alike =
        |one: &Board, next: &Board| one.size() == next.size() && one.own_goal() == next.own_goal();
    for alike in source.boards(&call)?.chunk_by(is_alike) {
        let options = options.clone().goal(alike[0].goal(goal.as_ref())?);
        let tiles: Vec<_> = alike.iter().flat_map(|board| board.tiles()).copied().collect();
        let lengths =
            call.run(|limits| tiles::lengths(alike[0].size(), &tiles, &options, limits))?;
        found.extend(lengths.answer()?.into_iter().map(|it| it.map_or(-1, |it| it as i32)));
    }
    Ok(Int32Array::from(&found[..]).into())
}

pub(super) fn draw(source: Source, moves: &JsValue, given: &mut Options) -> Result<JsValue> {
    let goal = given.read("goal", goal)?;
    let letters = given.read("letters", parsed)?.unwrap_or_default();
    let (canvas, call) = (Canvas::new(given)?, Call::new(given)?);
    let board = source.board(&call)?;
    let moves = moves.as_string().map(|moves| moves.parse::<Moves>()).transpose()?;
    let drawing =
        TilesDrawing::new(&board).goal(goal.as_ref()).moves(moves.as_ref()).letters(letters);
    canvas.paint(&call, |medium, limits| drawing.render(medium, limits))
}
