//! The class `Mazes`, and one question about each of them.

use gridways::format::{MazeFile, MazeOptions, PathOptions, read_array, read_paths_with};
use gridways::maze::{self, CountOptions, Mazes as _, ReachOptions, SolveOptions};
use gridways::{Cell, Error, Limits};
use numpy::{PyReadonlyArray2, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::verbs::{
    Angle, CountFields, Counting, Ends, SolutionFields, Solving, VerdictFields, attempt,
    check_options, count_fields, count_options, solution_fields, solve_options, verdict_fields,
    with_ends,
};
use super::{Held, Maze, Options, maze_options};
use crate::arguments::{Any, parsed};
use crate::attempts::Attempts;
use crate::call::{Call, Keywords};
use crate::fault::{Fault, Result, in_file};
use crate::values;

pub(super) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Mazes>()?;
    module.add_function(wrap_pyfunction!(maze_reach_each, module)?)?;
    module.add_function(wrap_pyfunction!(maze_solve_each, module)?)?;
    module.add_function(wrap_pyfunction!(maze_count_each, module)?)?;
    module.add_function(wrap_pyfunction!(maze_check_each, module)?)
}

/// Many mazes, which no later edit of their source reaches.
#[pyclass(frozen, module = "gridways._native")]
pub(super) struct Mazes(Source);

enum Source {
    File(Box<MazeFile>, Option<String>),
    /// The grids of a data set end to end, their shape, and each one's start and goal.
    Stack(Vec<u8>, [usize; 2], Vec<[Cell; 2]>, MazeOptions),
    List(Vec<Held>),
}

#[pymethods]
impl Mazes {
    #[new]
    fn new(mazes: Vec<PyRef<Maze>>) -> Self {
        Self(Source::List(mazes.iter().map(|maze| maze.get()).collect()))
    }

    /// `None` unless the file holds more than one.
    #[staticmethod]
    fn of_file(
        file: &[u8],
        name: Option<String>,
        options: Options,
        limits: &Keywords,
    ) -> Result<Option<Self>> {
        let options = maze_options(&options)?;
        let detect =
            |limits: &_| MazeFile::detect(file, &options, limits).map_err(in_file(name.as_deref()));
        Ok(Call::new(limits)?.run(detect)?.map(|file| Self(Source::File(Box::new(file), name))))
    }

    /// `ends` has a row of `row, col, row, col` for each grid.
    #[staticmethod]
    fn of_stack(
        grids: PyReadonlyArray3<u8>,
        ends: PyReadonlyArray2<i64>,
        options: Options,
    ) -> Result<Self> {
        let (count, rows, cols) = grids.as_array().dim();
        if ends.shape() != [count, 4] {
            return Err(Fault::input("a data set has a start and a goal for each grid"));
        }
        let ends =
            super::verbs::queries(&ends)?.iter().map(|query| [query.from, query.to]).collect();
        let cells = grids.as_array().as_standard_layout().into_owned().into_raw_vec_and_offset().0;
        Ok(Self(Source::Stack(cells, [rows, cols], ends, maze_options(&options)?)))
    }

    fn __len__(&self) -> usize {
        self.count()
    }

    /// `number` is below the length.
    fn get(&self, number: usize) -> Result<Maze> {
        Ok(self.maze(number, &Limits::new())?.into())
    }
}

impl maze::Mazes for Mazes {
    fn count(&self) -> usize {
        match &self.0 {
            Source::File(file, _) => file.count(),
            Source::Stack(_, _, ends, _) => ends.len(),
            Source::List(mazes) => mazes.len(),
        }
    }

    fn maze(&self, number: usize, limits: &Limits) -> std::result::Result<maze::Maze, Error> {
        match &self.0 {
            Source::File(file, name) => file.maze(number, limits).map_err(in_file(name.as_deref())),
            Source::Stack(cells, shape @ [rows, cols], ends, options) => {
                let (grid, [from, to]) = (&cells[number * rows * cols..], ends[number]);
                let maze = read_array(grid, "|u1", shape, &[*cols as isize, 1], options, limits)?;
                maze.with_start(from)?.with_goals(vec![to])
            }
            Source::List(mazes) => Ok(maze::Maze::clone(&mazes[number])),
        }
    }
}

#[pyfunction]
fn maze_reach_each(
    mazes: &Mazes,
    ends: Ends,
    method: &Any,
    limits: &Keywords,
) -> Result<Vec<bool>> {
    let options = ReachOptions::new().method(parsed(method)?);
    let options = with_ends(options, &ends, ReachOptions::from, ReachOptions::to)?;
    let answers = Call::new(limits)?.gather(mazes.count() as u64, |limits, each| {
        maze::reach_each(mazes, &options, limits, each)
    })?;
    answers.into_iter().map(|outcome| Ok(outcome.answer()?.reachable)).collect()
}

#[pyfunction]
fn maze_solve_each<'py>(
    mazes: &Mazes,
    ends: Ends,
    solving: Solving,
    limits: &Keywords<'py>,
) -> Result<Vec<SolutionFields<'py>>> {
    let options = with_ends(solve_options(solving)?, &ends, SolveOptions::from, SolveOptions::to)?;
    let solutions = Call::new(limits)?.gather(mazes.count() as u64, |limits, each| {
        maze::solve_each(mazes, &options, limits, each)
    })?;
    values::all(limits.py(), solutions, |py, solution| Ok(solution_fields(py, solution)))
}

#[pyfunction]
fn maze_count_each<'py>(
    mazes: &Mazes,
    ends: Ends,
    counting: Counting,
    limits: &Keywords<'py>,
) -> Result<Vec<CountFields<'py>>> {
    let options = with_ends(count_options(counting)?, &ends, CountOptions::from, CountOptions::to)?;
    let counts = Call::new(limits)?.gather(mazes.count() as u64, |limits, each| {
        maze::count_each(mazes, &options, limits, each)
    })?;
    values::all(limits.py(), counts, count_fields)
}

#[pyfunction]
fn maze_check_each(
    mazes: &Mazes,
    given: Attempts,
    ends: Ends,
    angle: Angle,
    lenient: bool,
    limits: &Keywords,
) -> Result<Vec<VerdictFields>> {
    let options = check_options(&ends, &angle)?;
    let reading = PathOptions::new().any_angle(angle.0).lenient(lenient).count(mazes.count());
    let verdicts = Call::new(limits)?.gather(mazes.count() as u64, |limits, each| {
        let attempts = given.read(
            |file| read_paths_with(file, &reading, limits),
            |text| attempt(text, &reading, limits),
            limits,
        )?;
        maze::check_each(mazes, &attempts, &options, limits, each)
    })?;
    verdicts.into_iter().map(|outcome| Ok(verdict_fields(outcome.answer()?))).collect()
}
