//! The questions about one pair of ends: their options and their answers.

use gridways::maze::{
    self, Count, CountOptions, ReachOptions, Solution, SolveOptions, TraceOptions,
};
use wasm_bindgen::JsValue;

use super::Question;
use crate::arguments::{Options, parsed, switch, whole};
use crate::call::Call;
use crate::fault::Result;
use crate::values::{Record, cell, list, natural, number, path, points, word};

pub(super) fn prepare(question: Question) -> Result<JsValue> {
    Call::new(question.options)?.run(|limits| question.maze.prepare(limits))?.answer()?;
    Ok(JsValue::UNDEFINED)
}

pub(super) fn reach_options(given: &mut Options) -> Result<ReachOptions> {
    given.apply(ReachOptions::new(), "method", parsed, ReachOptions::method)
}

pub(super) fn reach(mut question: Question) -> Result<JsValue> {
    let options = reach_options(question.options)?;
    let options = question.ends(options, ReachOptions::from, ReachOptions::to)?;
    let call = Call::new(question.options)?;
    let reach = call.run(|limits| maze::reach(question.maze, &options, limits))?.answer()?;
    call.note(reach.note)?;
    Ok(reach.reachable.into())
}

pub(super) fn solve_options(question: &mut Question) -> Result<SolveOptions> {
    let (given, options) = (&mut question.options, SolveOptions::new().index(question.owner.index));
    let options = given.apply(options, "method", parsed, SolveOptions::method)?;
    let options = given.apply(options, "path", parsed, SolveOptions::path)?;
    let options = given.apply(options, "nearest", switch, SolveOptions::nearest)?;
    let options = given.apply(options, "fewest-turns", switch, SolveOptions::fewest_turns)?;
    let options = given.apply(options, "index", switch, SolveOptions::index)?;
    let options = given.apply(options, "any-angle", switch, SolveOptions::any_angle)?;
    given.apply(options, "anchor", parsed, SolveOptions::anchor)
}

pub(super) fn solution(solution: Solution) -> JsValue {
    Record::new()
        .with("status", word(solution.status.name()))
        .with("cost", solution.cost)
        .with("steps", number(solution.steps))
        .with("turns", number(solution.turns))
        .with("path", solution.path.as_deref().map(path))
        .with("moves", solution.moves)
        .with("points", solution.points.as_deref().map(points))
        .with("metres", solution.metres)
        .with("pathXy", solution.path_xy.as_deref().map(points))
        .with("note", solution.note)
        .into()
}

pub(super) fn solve(mut question: Question) -> Result<JsValue> {
    let options = solve_options(&mut question)?;
    let options = question.ends(options, SolveOptions::from, SolveOptions::to)?;
    let call = Call::new(question.options)?;
    call.run(|limits| maze::solve(question.maze, &options, limits)).map(solution)
}

pub(super) fn trace(mut question: Question) -> Result<JsValue> {
    let start = |(_, goals), start| (start, goals);
    let goal = |(start, mut goals): (_, Vec<_>), goal| {
        goals.push(goal);
        (start, goals)
    };
    let (from, to) = question.ends((question.maze.start(), Vec::new()), start, goal)?;
    let options = to.iter().copied().fold(TraceOptions::new().from(from), TraceOptions::to);
    let options = question.options.apply(options, "method", parsed, TraceOptions::method)?;
    let call = Call::new(question.options)?;
    let trace = call.run(|limits| maze::trace(question.maze, &options, limits))?.answer()?;
    let to = if to.is_empty() { question.maze.goals() } else { &to };
    Ok(Record::new()
        .with("reachable", trace.reachable)
        .with("touched", trace.touched as f64)
        .with("cells", trace.cells.as_deref().map(path))
        .with("from", cell(from))
        .with("to", list(to.iter().copied().map(cell)))
        .into())
}

pub(super) fn count_options(given: &mut Options) -> Result<CountOptions> {
    let options = given.apply(CountOptions::new(), "mod", whole, CountOptions::modulus)?;
    let options = given.apply(options, "sample", whole, CountOptions::sample)?;
    given.apply(options, "seed", whole, CountOptions::seed)
}

pub(super) fn counted(count: Count) -> Result<JsValue> {
    let samples = count.samples.map(|paths| list(paths.iter().map(|cells| path(cells))));
    Ok(Record::new()
        .with("status", word(count.status.name()))
        .with("cost", count.cost)
        .with("count", count.count.as_ref().map(natural).transpose()?)
        .with("samples", samples)
        .with("note", count.note)
        .into())
}

pub(super) fn count(mut question: Question) -> Result<JsValue> {
    let options = count_options(question.options)?;
    let options = question.ends(options, CountOptions::from, CountOptions::to)?;
    let call = Call::new(question.options)?;
    counted(call.run(|limits| maze::count(question.maze, &options, limits))?)
}
