//! The questions about a puzzle.

use gridways::Size;
use gridways::format::{read_cases_with, read_moves, read_moves_leniently};
use gridways::tiles::{
    self, CheckOptions, Count, CountOptions, ReachOptions, Solution, SolveOptions, Verdict,
};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray3};
use pyo3::prelude::*;

use super::tables::cache;
use super::{Board, Text, goal, text_options};
use crate::arguments::{Any, optional, parsed};
use crate::attempts::Attempts;
use crate::call::{Call, Keywords};
use crate::fault::{Result, as_keyword, in_file};
use crate::values::{self, natural};

pub(super) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(tiles_judge, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_reach, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_solve, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_solve_many, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_count, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_count_many, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_check_many, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_lengths, module)?)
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
    let options = goal(target)?.into_iter().fold(ReachOptions::new(), ReachOptions::goal);
    let options = options.method(parsed(method)?);
    let reach = Call::new(limits)?.run(|limits| tiles::reach(&board.0, &options, limits))?;
    Ok(reach.answer()?.reachable)
}

type SolutionFields =
    (&'static str, Option<u64>, Option<String>, Option<bool>, Option<u64>, Option<u64>, Note);

fn solve_options(
    (target, letters, tables): &Puzzle,
    (method, heuristic): &Method,
) -> Result<SolveOptions> {
    let options = SolveOptions::new().letters(parsed(letters)?);
    let options = goal(target)?.into_iter().fold(options, SolveOptions::goal);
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
    let options = CountOptions::new().list(list.is_truthy()?);
    let options = goal(target)?.into_iter().fold(options, CountOptions::goal);
    let options = optional(letters, parsed)?.into_iter().fold(options, CountOptions::letters);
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

/// Boards that fit a byte a tile, or any.
#[derive(FromPyObject)]
enum Stack<'py> {
    Narrow(PyReadonlyArray3<'py, u8>),
    Wide(PyReadonlyArray3<'py, u32>),
}

/// `stack` is a copy in reading order that nobody else holds. An unsolvable board gets -1.
#[pyfunction]
fn tiles_lengths<'py>(
    stack: Stack,
    target: &Any,
    tables: &Any,
    limits: &Keywords<'py>,
) -> Result<Bound<'py, PyArray1<i64>>> {
    fn measure<T: numpy::Element + Copy + Into<u32>>(
        stack: &PyReadonlyArray3<T>,
        options: &SolveOptions,
        call: Call,
    ) -> Result<Vec<Option<u32>>> {
        let (_, rows, cols) = stack.as_array().dim();
        let [rows, cols] = [rows, cols].map(|side| side.try_into().unwrap_or(u32::MAX));
        let tiles = stack.as_slice().map_err(PyErr::from)?;
        Ok(call
            .run(|limits| tiles::lengths(Size::new(rows, cols), tiles, options, limits))?
            .answer()?)
    }
    let options = SolveOptions::new().tables(optional(tables, parsed)?).cache(cache());
    let options = goal(target)?.into_iter().fold(options, SolveOptions::goal);
    let found = match &stack {
        Stack::Narrow(stack) => measure(stack, &options, Call::new(limits)?)?,
        Stack::Wide(stack) => measure(stack, &options, Call::new(limits)?)?,
    };
    let found: Vec<i64> = found.into_iter().map(|length| length.map_or(-1, i64::from)).collect();
    Ok(found.into_pyarray(limits.py()))
}

type VerdictFields = (bool, Option<u64>, Option<u64>, Option<String>, Option<bool>, Option<u64>);

fn verdict_fields(verdict: Verdict) -> VerdictFields {
    let Verdict { valid, length, bad_step, reason, optimal, optimal_length, note, .. } = verdict;
    let advice = note.map(|note| format!("; {}", note.worded(as_keyword)));
    (
        valid,
        length,
        bad_step,
        reason.map(|reason| reason + &advice.unwrap_or_default()),
        optimal,
        optimal_length,
    )
}

/// `grading` is `lenient` and `optimal`.
#[pyfunction]
fn tiles_check_many(
    boards: Vec<Bound<'_, Board>>,
    given: Attempts,
    puzzle: Puzzle,
    grading: (bool, bool),
    limits: &Keywords,
) -> Result<Vec<VerdictFields>> {
    let (boards, (target, letters, tables), (lenient, optimal)) =
        (unwrapped(&boards), puzzle, grading);
    let options = CheckOptions::new().letters(parsed(&letters)?);
    let options = goal(&target)?.into_iter().fold(options, CheckOptions::goal);
    let options = options.optimal(optimal).tables(optional(&tables, parsed)?).cache(cache());
    let read = if lenient { read_moves_leniently } else { read_moves };
    let verdicts = Call::new(limits)?.gather(boards.len() as u64, |limits, each| {
        let attempts = given.read(
            |file| read(file, boards.len(), limits),
            |text| Ok(read(text, 1, limits)?.remove(0)),
            limits,
        )?;
        tiles::check_many(&boards, &attempts, &options, limits, each)
    })?;
    verdicts.into_iter().map(|outcome| Ok(verdict_fields(outcome.answer()?))).collect()
}
