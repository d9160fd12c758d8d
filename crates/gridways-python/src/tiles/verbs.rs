//! The questions about a puzzle.

use gridways::Size;
use gridways::format::{read_cases_with, read_moves};
use gridways::tiles::{
    self, CheckOptions, Count, CountOptions, GenerateOptions, ReachOptions, Solution, SolveOptions,
};
use numpy::PyArray3;
use pyo3::prelude::*;

use super::tables::cache;
use super::{Board, Text, goal, text_options};
use crate::arguments::{Any, optional, parsed, size, whole_number};
use crate::call::{Call, Keywords};
use crate::fault::{Result, as_keyword, in_file};
use crate::values::{self, array, natural, shape};

pub(super) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(tiles_judge, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_reach, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_solve, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_solve_many, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_count, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_count_many, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_check, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_generate, module)?)
}

type Note = Option<String>;
/// `goal`, `letters` and `tables`.
type Puzzle<'py> = (Any<'py>, Any<'py>, Any<'py>);
/// `method` and `heuristic`.
type Method<'py> = (Any<'py>, Any<'py>);

fn unwrapped(boards: &[Bound<'_, Board>]) -> Vec<tiles::Board> {
    boards.iter().map(|board| board.get().0.clone()).collect()
}

#[pyfunction]
fn tiles_judge(
    file: &[u8],
    name: Option<&str>,
    text: Text,
    limits: &Keywords,
) -> Result<Vec<bool>> {
    Call::new(limits)?.run(|limits| {
        let (mut cases, mut answers) =
            (read_cases_with(file, &text_options(text), limits), Vec::new());
        while let Some(case) = cases.next() {
            let (board, goal) = case.map_err(in_file(name))?;
            answers.push(tiles::judge(&board, &goal)?.reachable);
            cases.reuse((board, goal));
        }
        Ok(answers)
    })
}

#[pyfunction]
fn tiles_reach(board: &Board, target: &Any, method: &Any, limits: &Keywords) -> Result<bool> {
    let options = ReachOptions::new().goal(goal(target)?).method(parsed(method)?);
    let reach = Call::new(limits)?.run(|limits| tiles::reach(&board.0, &options, limits))?;
    Ok(reach.answer()?.reachable)
}

type SolutionFields =
    (&'static str, Option<u64>, Option<String>, Option<bool>, Option<u64>, Option<u64>, Note);

fn solve_options(
    (target, letters, tables): &Puzzle,
    (method, heuristic): &Method,
) -> Result<SolveOptions> {
    let options = SolveOptions::new().goal(goal(target)?).letters(parsed(letters)?);
    let options = options.method(parsed(method)?).heuristic(optional(heuristic, parsed)?);
    Ok(options.tables(optional(tables, parsed)?).cache(cache()))
}

fn solution_fields(solution: Solution) -> SolutionFields {
    let Solution { status, length, moves, optimal, lower_bound, expanded, note, .. } = solution;
    let moves = moves.map(|moves| moves.to_string());
    (status.name(), length, moves, optimal, lower_bound, expanded, note)
}

#[pyfunction]
fn tiles_solve(
    board: &Board,
    puzzle: Puzzle,
    method: Method,
    limits: &Keywords,
) -> Result<SolutionFields> {
    let options = solve_options(&puzzle, &method)?;
    Call::new(limits)?.run(|limits| tiles::solve(&board.0, &options, limits).map(solution_fields))
}

#[pyfunction]
fn tiles_solve_many(
    boards: Vec<Bound<'_, Board>>,
    puzzle: Puzzle,
    method: Method,
    limits: &Keywords,
) -> Result<Vec<SolutionFields>> {
    let (boards, options) = (unwrapped(&boards), solve_options(&puzzle, &method)?);
    Call::new(limits)?.gather(boards.len() as u64, |limits, each| {
        tiles::solve_many(&boards, &options, limits, |solution| each(solution_fields(solution)))
    })
}

type CountFields<'py> = (&'static str, Option<u64>, Option<Any<'py>>, Option<Vec<String>>, Note);

fn count_options((target, letters, tables): &Puzzle, list: &Any) -> Result<CountOptions> {
    let options =
        CountOptions::new().goal(goal(target)?).letters(parsed(letters)?).list(list.is_truthy()?);
    Ok(options.tables(optional(tables, parsed)?).cache(cache()))
}

fn count_fields(py: Python<'_>, count: Count) -> Result<CountFields<'_>> {
    let number = count.count.map(|number| natural(py, &number)).transpose()?;
    let solutions = count.solutions.map(|all| all.iter().map(ToString::to_string).collect());
    Ok((count.status.name(), count.length, number, solutions, count.note))
}

#[pyfunction]
fn tiles_count<'py>(
    board: &Board,
    puzzle: Puzzle,
    list: &Any,
    limits: &Keywords<'py>,
) -> Result<CountFields<'py>> {
    let (options, call) = (count_options(&puzzle, list)?, Call::new(limits)?);
    count_fields(limits.py(), call.run(|limits| tiles::count(&board.0, &options, limits))?)
}

#[pyfunction]
fn tiles_count_many<'py>(
    boards: Vec<Bound<'_, Board>>,
    puzzle: Puzzle,
    list: &Any,
    limits: &Keywords<'py>,
) -> Result<Vec<CountFields<'py>>> {
    let (boards, options) = (unwrapped(&boards), count_options(&puzzle, list)?);
    let counts = Call::new(limits)?.gather(boards.len() as u64, |limits, each| {
        tiles::count_many(&boards, &options, limits, each)
    })?;
    values::all(limits.py(), counts, count_fields)
}

type VerdictFields = (bool, Option<u64>, Option<u64>, Option<String>);

#[pyfunction]
fn tiles_check(
    board: &Board,
    attempt: &[u8],
    target: &Any,
    letters: &Any,
    limits: &Keywords,
) -> Result<VerdictFields> {
    let options = CheckOptions::new().goal(goal(target)?).letters(parsed(letters)?);
    let check =
        |limits: &_| tiles::check(&board.0, &read_moves(attempt, 1, limits)?[0], &options, limits);
    let verdict = Call::new(limits)?.run(check)?.answer()?;
    let advice = verdict.note.map(|note| format!("; {}", note.worded(as_keyword)));
    let reason = verdict.reason.map(|reason| reason + &advice.unwrap_or_default());
    Ok((verdict.valid, verdict.length, verdict.bad_step, reason))
}

/// The boards numbered `first..first + count`, from `size`, `seed`, `length`, `goal` and `tables`.
#[pyfunction]
fn tiles_generate<'py>(
    first: u64,
    count: u64,
    making: (Any, Any, Any, Any, Any),
    limits: &Keywords<'py>,
) -> Result<Bound<'py, PyArray3<u32>>> {
    let options = GenerateOptions::new()
        .size(optional(&making.0, size)?)
        .seed(whole_number(&making.1, "seed")?)
        .goal(goal(&making.3)?);
    // The size may come from the goal or be the default, and one shuffled board tells which.
    let shuffle = |limits: &_| tiles::generate(&options, limits);
    let size: Size = Call::new(limits)?.run(shuffle)?.answer()?.board.size();
    let length = optional(&making.2, |value| whole_number(value, "length"))?;
    let options = options.length(length).tables(optional(&making.4, parsed)?).cache(cache());
    let (call, (rows, cols)) = (Call::new(limits)?, shape(size));
    let mut tiles = call.room(count, size.cells())?;
    call.stream(
        count,
        |limits, each| tiles::generate_many(&options, first..first + count, limits, each),
        |outcome| {
            tiles.extend_from_slice(outcome.answer()?.board.tiles());
            Ok(())
        },
    )?;
    Ok(array(limits.py(), (count as usize, rows, cols), tiles))
}
