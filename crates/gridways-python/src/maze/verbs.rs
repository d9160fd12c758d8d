//! The questions about a maze.

use gridways::format::{PathOptions, read_paths_with, read_queries, read_table};
use gridways::maze::{
    self, Attempt, CheckOptions, Count, CountOptions, DistancesOptions, Query, ReachOptions,
    RegionsOptions, Solution, SolveOptions, TraceOptions, Verdict,
};
use gridways::{Cell, Error, Limits, Size};
use gridways_core::internal::ErrorExt;
use numpy::{IntoPyArray, PyArray1, PyArray3, PyReadonlyArray2};
use pyo3::prelude::*;

use super::Maze;
use crate::arguments::{Any, cell, optional, parsed, whole_number, with_cells};
use crate::call::{Call, Keywords};
use crate::fault::{Fault, Result, in_file};
use crate::values::{self, Array2, array, natural, path, table};

pub(super) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(maze_reach, module)?)?;
    module.add_function(wrap_pyfunction!(maze_reach_many, module)?)?;
    module.add_function(wrap_pyfunction!(maze_regions, module)?)?;
    module.add_function(wrap_pyfunction!(maze_solve, module)?)?;
    module.add_function(wrap_pyfunction!(maze_solve_many, module)?)?;
    module.add_function(wrap_pyfunction!(maze_count, module)?)?;
    module.add_function(wrap_pyfunction!(maze_count_many, module)?)?;
    module.add_function(wrap_pyfunction!(maze_distances, module)?)?;
    module.add_function(wrap_pyfunction!(maze_cells_within, module)?)?;
    module.add_function(wrap_pyfunction!(maze_check, module)?)?;
    module.add_function(wrap_pyfunction!(maze_trace, module)?)?;
    module.add_function(wrap_pyfunction!(implied_moves, module)?)?;
    module.add_function(wrap_pyfunction!(queries_on, module)?)
}

type Note = Option<String>;
/// `start` and `to`.
pub(super) type Ends<'py> = (Any<'py>, Any<'py>);

pub(super) fn with_ends<T>(
    options: T,
    ends: &Ends,
    from: fn(T, Cell) -> T,
    to: fn(T, Cell) -> T,
) -> Result<T> {
    let options = match optional(&ends.0, cell)? {
        Some(start) => from(options, start),
        None => options,
    };
    with_cells(options, &ends.1, to)
}

/// The moves that a file of queries implies for its map, if it does.
#[pyfunction]
fn implied_moves(file: &[u8], name: Option<&str>) -> Result<Option<u64>> {
    Ok(read_queries(file, &Limits::new()).map_err(in_file(name))?.moves())
}

/// A file of queries as rows of `row, col, row, col`, and the implied moves.
#[pyfunction]
fn queries_on<'py>(
    py: Python<'py>,
    maze: &Maze,
    file: &[u8],
    name: Option<&str>,
) -> Result<(Array2<'py, i64>, Option<u64>)> {
    let file = read_queries(file, &Limits::new()).map_err(in_file(name))?;
    let moves = file.moves();
    let queries = file.on(&maze.get()).map_err(in_file(name))?;
    let row = |Query { from, to }: &Query| [from.row, from.col, to.row, to.col].map(i64::from);
    Ok((array(py, (queries.len(), 4), queries.iter().flat_map(row).collect()), moves))
}

pub(super) fn queries(rows: &PyReadonlyArray2<i64>) -> Result<Vec<Query>> {
    let cell = |row: i64, col: i64| match (row.try_into(), col.try_into()) {
        (Ok(row), Ok(col)) => Ok(Cell::new(row, col)),
        _ => format!("{row},{col}").parse(),
    };
    let rows = rows.as_array();
    let queries = rows.rows().into_iter().zip(1..).map(|(row, number): (_, u64)| {
        let query = || Ok(Query::new(cell(row[0], row[1])?, cell(row[2], row[3])?));
        query().map_err(|error: Error| error.in_file(format!("query {number}")).into())
    });
    queries.collect()
}

#[pyfunction]
fn maze_reach(maze: &Maze, ends: Ends, method: &Any, limits: &Keywords) -> Result<(bool, Note)> {
    let options = ReachOptions::new().method(parsed(method)?);
    let options = with_ends(options, &ends, ReachOptions::from, ReachOptions::to)?;
    let maze = maze.get();
    let reach = Call::new(limits)?.run(|limits| maze::reach(&maze, &options, limits))?.answer()?;
    Ok((reach.reachable, reach.note))
}

#[pyfunction]
fn maze_reach_many(
    maze: &Maze,
    rows: PyReadonlyArray2<i64>,
    method: &Any,
    limits: &Keywords,
) -> Result<Vec<bool>> {
    let (maze, queries) = (maze.get(), queries(&rows)?);
    let options = ReachOptions::new().method(parsed(method)?);
    let answers = Call::new(limits)?.gather(queries.len() as u64, |limits, each| {
        maze::reach_many(&maze, &queries, &options, limits, each)
    })?;
    answers.into_iter().map(|outcome| Ok(outcome.answer()?.reachable)).collect()
}

type RegionsFields<'py> = (Bound<'py, PyArray1<u32>>, Option<Array2<'py, u32>>);

pub(super) fn regions_options(connectivity: &Any, labels: bool) -> Result<RegionsOptions> {
    let connectivity = optional(connectivity, |value| whole_number(value, "connectivity"))?;
    let options = RegionsOptions::new().labels(labels);
    Ok(connectivity.into_iter().fold(options, RegionsOptions::connectivity))
}

#[pyfunction]
fn maze_regions<'py>(
    maze: &Maze,
    connectivity: &Any,
    labels: bool,
    limits: &Keywords<'py>,
) -> Result<RegionsFields<'py>> {
    let (py, maze, options) = (limits.py(), maze.get(), regions_options(connectivity, labels)?);
    let found =
        Call::new(limits)?.run(|limits| maze::regions(&maze, &options, limits))?.answer()?;
    Ok((found.sizes.into_pyarray(py), found.labels.map(|labels| table(py, labels))))
}

/// `any_angle` and `anchor`.
pub(super) type Angle<'py> = (bool, Any<'py>);
/// `method`, `path`, `nearest`, `fewest_turns`, `index`, and the angle.
pub(super) type Solving<'py> = (Any<'py>, Any<'py>, Any<'py>, Any<'py>, Any<'py>, Angle<'py>);
type Points<'py> = Option<Array2<'py, f64>>;
pub(super) type SolutionFields<'py> = (
    &'static str,
    Option<f64>,
    Option<u64>,
    Option<u64>,
    Option<Array2<'py, i64>>,
    Note,
    Points<'py>,
    Option<f64>,
    Points<'py>,
    Option<String>,
);

pub(super) fn solve_options(
    (method, form, nearest, fewest_turns, index, angle): Solving,
) -> Result<SolveOptions> {
    let options = SolveOptions::new().method(parsed(&method)?).path(parsed(&form)?);
    let options = options.nearest(nearest.is_truthy()?).fewest_turns(fewest_turns.is_truthy()?);
    let options = options.index(index.is_truthy()?).any_angle(angle.0);
    Ok(optional(&angle.1, parsed)?.into_iter().fold(options, SolveOptions::anchor))
}

pub(super) fn solution_fields(py: Python<'_>, solution: Solution) -> SolutionFields<'_> {
    let Solution { status, cost, steps, turns, note, metres, moves, .. } = solution;
    let cells = solution.path.map(|cells| path(py, &cells));
    let rows = |points: Vec<[f64; 2]>| array(py, (points.len(), 2), points.into_flattened());
    (
        status.name(),
        cost,
        steps,
        turns,
        cells,
        note,
        solution.points.map(rows),
        metres,
        solution.path_xy.map(rows),
        moves,
    )
}

#[pyfunction]
fn maze_solve<'py>(
    maze: &Maze,
    ends: Ends,
    solving: Solving,
    limits: &Keywords<'py>,
) -> Result<SolutionFields<'py>> {
    let options = with_ends(solve_options(solving)?, &ends, SolveOptions::from, SolveOptions::to)?;
    let maze = maze.get();
    let solution = Call::new(limits)?.run(|limits| maze::solve(&maze, &options, limits))?;
    Ok(solution_fields(limits.py(), solution))
}

#[pyfunction]
fn maze_solve_many<'py>(
    maze: &Maze,
    rows: PyReadonlyArray2<i64>,
    solving: Solving,
    limits: &Keywords<'py>,
) -> Result<Vec<SolutionFields<'py>>> {
    let (maze, queries, options) = (maze.get(), queries(&rows)?, solve_options(solving)?);
    let solutions = Call::new(limits)?.gather(queries.len() as u64, |limits, each| {
        maze::solve_many(&maze, &queries, &options, limits, each)
    })?;
    values::all(limits.py(), solutions, |py, solution| Ok(solution_fields(py, solution)))
}

/// `mod`, `sample` and `seed`.
pub(super) type Counting<'py> = (Any<'py>, Any<'py>, Any<'py>);
pub(super) type CountFields<'py> =
    (&'static str, Option<f64>, Option<Any<'py>>, Option<Vec<Array2<'py, i64>>>, Note);

pub(super) fn count_options((modulus, sample, seed): Counting) -> Result<CountOptions> {
    let seed = optional(&seed, |value| whole_number(value, "seed"))?;
    let options = seed.into_iter().fold(CountOptions::new(), CountOptions::seed);
    let modulus = optional(&modulus, |value| whole_number(value, "mod"))?;
    let sample = optional(&sample, |value| whole_number(value, "sample"))?;
    let options = modulus.into_iter().fold(options, CountOptions::modulus);
    Ok(sample.into_iter().fold(options, CountOptions::sample))
}

pub(super) fn count_fields(py: Python<'_>, count: Count) -> Result<CountFields<'_>> {
    let number = count.count.map(|number| natural(py, &number)).transpose()?;
    let samples = count.samples.map(|paths| paths.iter().map(|cells| path(py, cells)).collect());
    Ok((count.status.name(), count.cost, number, samples, count.note))
}

#[pyfunction]
fn maze_count<'py>(
    maze: &Maze,
    ends: Ends,
    counting: Counting,
    limits: &Keywords<'py>,
) -> Result<CountFields<'py>> {
    let options = with_ends(count_options(counting)?, &ends, CountOptions::from, CountOptions::to)?;
    let maze = maze.get();
    count_fields(
        limits.py(),
        Call::new(limits)?.run(|limits| maze::count(&maze, &options, limits))?,
    )
}

#[pyfunction]
fn maze_count_many<'py>(
    maze: &Maze,
    rows: PyReadonlyArray2<i64>,
    counting: Counting,
    limits: &Keywords<'py>,
) -> Result<Vec<CountFields<'py>>> {
    let (maze, queries, options) = (maze.get(), queries(&rows)?, count_options(counting)?);
    let counts = Call::new(limits)?.gather(queries.len() as u64, |limits, each| {
        maze::count_many(&maze, &queries, &options, limits, each)
    })?;
    values::all(limits.py(), counts, count_fields)
}

/// `start`, `max_cost`, `reverse`, and `initial` as an array or a file with its name.
type Measuring<'py> = (Any<'py>, Any<'py>, bool, Option<Initial<'py>>);

#[derive(FromPyObject)]
enum Initial<'py> {
    Array(PyReadonlyArray2<'py, f64>),
    File(Vec<u8>, Option<String>),
}

fn distances_options(measuring: Measuring, limits: &Limits) -> Result<DistancesOptions> {
    let (start, max_cost, reverse, initial) = measuring;
    let options = with_cells(DistancesOptions::new(), &start, DistancesOptions::from)?;
    let max_cost = optional(&max_cost, |cost| {
        cost.extract().map_err(|_| Fault::input("max_cost is a number, such as 12"))
    })?;
    let options = max_cost.into_iter().fold(options.reverse(reverse), DistancesOptions::max_cost);
    Ok(match initial {
        None => options,
        Some(Initial::Array(values)) => {
            let values = values.as_array();
            let size = Size::new(values.nrows() as u32, values.ncols() as u32);
            options.initial(size, values.iter().copied().collect())
        }
        Some(Initial::File(bytes, name)) => {
            let values = read_table(&bytes, limits).map_err(in_file(name.as_deref()))?;
            options.initial(values.size(), values.into_values())
        }
    })
}

#[pyfunction]
fn maze_distances<'py>(
    maze: &Maze,
    measuring: Measuring,
    limits: &Keywords<'py>,
) -> Result<(Array2<'py, f64>, Bound<'py, PyArray3<i8>>, Note)> {
    let (py, maze, call) = (limits.py(), maze.get(), Call::new(limits)?);
    let options = distances_options(measuring, &call.limits)?;
    let field = call.run(|limits| maze::distances(&maze, &options, limits))?.answer()?;
    let ((rows, cols), flow) = (values::shape(maze.size()), py.detach(|| field.flow()));
    let flow = array(py, (rows, cols, 2), flow.into_values().into_flattened());
    Ok((table(py, field.distances), flow, field.note))
}

/// The cells, their costs, and the next cell from each, which at a source is that source.
type ReachedFields<'py> = (Array2<'py, i64>, Bound<'py, PyArray1<f64>>, Array2<'py, i64>);

#[pyfunction]
fn maze_cells_within<'py>(
    maze: &Maze,
    measuring: Measuring,
    limits: &Keywords<'py>,
) -> Result<ReachedFields<'py>> {
    let (py, maze, call) = (limits.py(), maze.get(), Call::new(limits)?);
    let options = distances_options(measuring, &call.limits)?;
    let found = call.run(|limits| maze::cells_within(&maze, &options, limits))?.answer()?;
    let (cells, next): (Vec<_>, Vec<_>) =
        found.iter().map(|one| (one.cell, one.next.unwrap_or(one.cell))).unzip();
    let costs: Vec<_> = found.iter().map(|one| one.cost).collect();
    Ok((path(py, &cells), costs.into_pyarray(py), path(py, &next)))
}

pub(super) type VerdictFields =
    (bool, bool, Option<f64>, Option<f64>, Option<u64>, Option<String>, Note);

pub(super) fn check_options(ends: &Ends, (any_angle, anchor): &Angle) -> Result<CheckOptions> {
    let options = with_ends(CheckOptions::new(), ends, CheckOptions::from, CheckOptions::to)?;
    Ok(optional(anchor, parsed)?
        .into_iter()
        .fold(options.any_angle(*any_angle), CheckOptions::anchor))
}

/// The one attempt in `text`, which is in any form that the command line checks.
pub(super) fn attempt(
    text: &[u8],
    reading: &PathOptions,
    limits: &Limits,
) -> std::result::Result<Attempt, Error> {
    match <[_; 1]>::try_from(read_paths_with(text, &reading.clone().count(1), limits)?) {
        Ok([attempt]) => Ok(attempt),
        Err(many) => {
            Err(Error::invalid(format!("there are {} paths here; check one at a time", many.len())))
        }
    }
}

pub(super) fn verdict_fields(verdict: Verdict) -> VerdictFields {
    let Verdict { valid, optimal, cost, optimal_cost, bad_step, reason, note, .. } = verdict;
    (valid, optimal, cost, optimal_cost, bad_step, reason, note)
}

#[pyfunction]
fn maze_check(
    maze: &Maze,
    text: &[u8],
    ends: Ends,
    angle: Angle,
    lenient: bool,
    limits: &Keywords,
) -> Result<VerdictFields> {
    let (maze, options) = (maze.get(), check_options(&ends, &angle)?);
    let reading = PathOptions::new().any_angle(angle.0).lenient(lenient);
    let check =
        |limits: &_| maze::check(&maze, &attempt(text, &reading, limits)?, &options, limits);
    Ok(verdict_fields(Call::new(limits)?.run(check)?.answer()?))
}

/// `reachable`, `touched` and `cells`, and the start and the goals.
type TraceFields<'py> = (bool, u64, Array2<'py, i64>, Array2<'py, i64>);

#[pyfunction]
fn maze_trace<'py>(
    maze: &Maze,
    ends: Ends,
    method: &Any,
    limits: &Keywords<'py>,
) -> Result<TraceFields<'py>> {
    let options = TraceOptions::new().method(parsed(method)?);
    let options = with_ends(options, &ends, TraceOptions::from, TraceOptions::to)?;
    let (py, maze) = (limits.py(), maze.get());
    let trace = Call::new(limits)?.run(|limits| maze::trace(&maze, &options, limits))?.answer()?;
    let start = optional(&ends.0, cell)?.unwrap_or(maze.start());
    let goals = with_cells(Vec::new(), &ends.1, |mut goals: Vec<Cell>, goal| {
        goals.push(goal);
        goals
    })?;
    let marks = [&[start][..], if goals.is_empty() { maze.goals() } else { &goals }].concat();
    Ok((
        trace.reachable,
        trace.touched,
        path(py, &trace.cells.unwrap_or_default()),
        path(py, &marks),
    ))
}
