//! A maze as plain data, for a pickle or for a worker.

use gridways::format::{MazeFormat, MazeOptions, read_maze, write_maze};
use gridways::maze::{self, Body, Frame, Moves, Prepare, ReachOptions, SolveOptions, StepCost};
use gridways::{Cell, Error, Hint, Limits};
use gridways_core::internal::{ErrorExt, SizeExt};
use gridways_maze::internal::{BodyExt, CostsExt, MazeExt, MissingEnds};
use pyo3::prelude::*;

use super::edits::{State, restore, state};
use super::kept::{Maze, Pair, pair};
use super::rules::{self, Rules};
use crate::fault::Result;

/// An option's name on the command line, and its value as text.
pub(super) type Setting = (String, String);
/// A frame's resolution and origin, which only old pickles have here, and a body.
type Agent = (Option<(f64, (f64, f64, f64))>, Option<Setting>);
/// The fields of [`MissingEnds`], with each error as the template of its message.
type Refusals = (Option<String>, Option<String>, bool);
/// The fields of `Saved` in `_workers.py`.
type Saved = (
    Vec<u8>,
    Vec<Setting>,
    Option<Pair>,
    Vec<Pair>,
    Vec<State>,
    Agent,
    Refusals,
    Option<Vec<Setting>>,
    Option<Rules>,
);

#[pyfunction]
pub(crate) fn save_maze(py: Python<'_>, maze: &Maze) -> PyResult<Saved> {
    let (maze, mut text) = (maze.get(), Vec::new());
    py.detach(|| match maze.body() {
        Some(_) => write_maze(&maze::Maze::clone(&maze).without_body(), &mut text),
        None => write_maze(&maze, &mut text),
    })?;
    let format = match text.first() {
        Some(b'[') => MazeFormat::Numbers,
        Some(b'+') => MazeFormat::ThinWalls,
        _ => MazeFormat::Drawn,
    };
    let is_thin = format == MazeFormat::ThinWalls;
    let mut settings = [vec![("format".into(), format.name().into())], basic_rules(&maze)].concat();
    settings.retain(|(name, _)| !(is_thin && name.contains("cost")));
    // The text cannot hold a closed cell between thin walls, or the cost that one gets back when it is opened.
    let cells = (is_thin || maze.has_costs()).then(|| maze.size().iter()).into_iter().flatten();
    let doors =
        cells.map(|cell| state(&maze, cell)).filter(|it| !it.1 && (is_thin || it.2.is_some()));
    let body = maze.body().map(BodyExt::to_option).map(|(name, value)| (name.into(), value));
    let goals = maze.goals().iter().copied().map(pair).collect();
    let start = maze.marked_start().map(pair);
    Ok((
        text,
        settings,
        start,
        goals,
        doors.collect(),
        (None, body),
        refusals(&maze),
        maze.legend().map(<[_]>::to_vec),
        Some(rules::save(&maze)),
    ))
}

/// The errors for a question that gives no start, or no goal, where the maze has no default for it.
fn refusals(maze: &maze::Maze) -> Refusals {
    let (start, limits) = (maze.default_start().err(), Limits::new());
    // Under other rules, such as `all_keys`, these questions could be long searches.
    let plain = (start.is_some() || maze.goals().is_empty()).then(|| maze.without_rules());
    let maze = plain.as_ref().unwrap_or(maze);
    let without_goal = || maze::solve(maze, &SolveOptions::new().from(maze.start()), &limits).err();
    let goal = maze.goals().is_empty().then(without_goal).flatten();
    let reach_answers = (start.is_some() || goal.is_some())
        && maze::reach(maze, &ReachOptions::new(), &limits).is_ok();
    (start.map(template), goal.map(template), reach_answers)
}

/// The options that give a maze its moves and its costs. Those that were never chosen are left out.
fn basic_rules(maze: &maze::Maze) -> Vec<Setting> {
    let mut rules = match maze.moves() {
        Moves::Eight(rule) => vec![("moves", "8".into()), ("cut-corners", rule.to_string())],
        Moves::Sixteen(rule) => vec![("moves", "16".into()), ("cut-corners", rule.to_string())],
        _ => Vec::from_iter(maze.has_given_moves().then(|| ("moves", "4".into()))),
    };
    if maze.diagonal() != std::f64::consts::SQRT_2 {
        rules.push(("diagonal", maze.diagonal().to_string()));
    }
    if let Some(costs) = maze.costs() {
        rules.push(("costs", String::new()));
        rules.extend(costs.has_free_cells().then(|| ("cost", "0=0".into())));
    }
    if maze.step_cost() != StepCost::Entered {
        rules.push(("step-cost", maze.step_cost().to_string()));
    }
    if maze.prepare_mode() != Prepare::Auto {
        rules.push(("prepare", maze.prepare_mode().to_string()));
    }
    rules.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

fn template(error: Error) -> String {
    error.worded(|hint: &Hint| match hint.value() {
        Some(value) => format!("<<{}={value}>>", hint.option()),
        None => format!("<<{}>>", hint.option()),
    })
}

#[pyfunction]
pub(crate) fn load_maze(py: Python<'_>, saved: Saved) -> Result<Maze> {
    let (mut text, settings, start, goals, doors, (frame, body), refusals, legend, rules) = saved;
    let set = |options: MazeOptions, (name, value): &Setting| options.set(name, value);
    let options = settings.iter().try_fold(MazeOptions::new(), set)?;
    // Only the saved ends count. The text marks 0,0 even if no start was given, so `S` is erased.
    // The reader gets dummy ends, so that it does not take gaps in the outer wall for the ends.
    let floor = if text.starts_with(b"+") { b' ' } else { b'.' };
    let is_erased = |byte: u8| byte == b'S' || floor == b' ' && byte == b'#';
    text.iter_mut().filter(|byte| is_erased(**byte)).for_each(|byte| *byte = floor);
    let options = options.for_ends(Some(Cell::default()), &[Cell::default()]);
    let maze = py.detach(|| read_maze(&text, &options, &Limits::new()))?;
    let maze = start.map(Cell::from).into_iter().try_fold(maze, maze::Maze::with_start)?;
    let maze = maze.with_goals(goals.into_iter().map(Cell::from).collect())?;
    let mut maze = maze.with_missing_ends(MissingEnds {
        start: refusals.0.map(Error::missing),
        goal: refusals.1.map(Error::missing),
        is_rat_matrix: refusals.2,
    });
    restore(&mut maze, &doors)?;
    maze = maze.with_legend(legend);
    if let Some((resolution, origin)) = frame {
        maze = maze.with_frame(Frame::new(resolution, origin.into())?)?;
    }
    maze = rules.into_iter().try_fold(maze, rules::load)?;
    if let Some((name, value)) = body {
        maze = maze.with_body(Body::from_option(&name, &value)?)?;
    }
    Ok(maze.into())
}

/// The maze's rules and body, for its `repr`.
#[pyfunction]
pub(crate) fn maze_rules(maze: &Maze) -> Vec<Setting> {
    let maze = maze.get();
    let body = maze.body().map(BodyExt::to_option).map(|(name, value)| (name.into(), value));
    basic_rules(&maze).into_iter().chain(rules::settings(&maze)).chain(body).collect()
}
