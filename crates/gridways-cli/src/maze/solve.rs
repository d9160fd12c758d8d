//! `gridways maze solve`.

use std::fmt::{self, Display};

use clap::Args;
use gridways::maze::{self, PathForm, Solution, SolveMethod, SolveOptions};
use gridways::{Outcome, Status};

use super::question::{AngleArgs, Asked, QuestionArgs};
use crate::console::{Console, show_path};
use crate::failure::Failure;
use crate::options::named;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways maze solve examples/cheese.txt --draw -
  gridways maze solve examples/terrain.csv --costs --moves 8 --to 4,7 --json
  gridways maze solve examples/robot.yaml --from-xy 1,1 --to-xy 4,1 --radius 0.2m --any-angle
  gridways maze solve examples/rooms.txt --queries examples/rooms.csv --path waypoints")]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    angle: AngleArgs,
    /// If no goal is within reach, go to the cell nearest one
    #[arg(long)]
    nearest: bool,
    /// Of the shortest paths, give one with the fewest turns
    #[arg(long)]
    fewest_turns: bool,
    /// Spend up to seconds on an index, then answer each query in microseconds
    #[arg(long)]
    index: bool,
    /// Print every cell, the ends and turns, a letter for each step, or only the cost
    #[arg(long, value_name = "FORM", default_value_t, value_parser = named::<PathForm>(PathForm::NAMES))]
    path: PathForm,
    /// How to search; every method gives a shortest path
    #[arg(long, default_value_t, value_parser = named::<SolveMethod>(SolveMethod::NAMES))]
    method: SolveMethod,
}

pub(crate) fn run(args: SolveArgs, console: &mut Console) -> Result<(), Failure> {
    args.angle.check_moves(&args.question, console)?;
    let asked = args.question.load(console)?;
    let is_only_drawn =
        args.path == PathForm::None && matches!(&asked, Asked::One(one) if one.is_drawn(console));
    let options = SolveOptions::new()
        .method(args.method)
        .path(if is_only_drawn { PathForm::Waypoints } else { args.path })
        .nearest(args.nearest)
        .fewest_turns(args.fewest_turns)
        .any_angle(args.angle.any_angle)
        .index(args.index);
    let options = args.angle.anchor.into_iter().fold(options, SolveOptions::anchor);
    let (limits, mut number) = (console.limits.clone(), 0);
    let mut print = |console: &mut Console, solution: Solution| {
        number += 1;
        console.record(solution.status)?;
        asked.note(number, solution.note.as_deref(), console);
        console.answer(&solution, show(&solution))
    };
    let question = match &asked {
        Asked::One(question) => question,
        Asked::Each(mazes) => {
            return console.stream(
                |each| {
                    maze::solve_each(&**mazes, &options, &limits, |s| each(Outcome::Answered(s)))
                },
                print,
            );
        }
    };
    let maze = &question.maze;
    if let Some(queries) = &question.queries {
        return console.stream(
            |each| {
                maze::solve_many(maze, queries, &options, &limits, |s| each(Outcome::Answered(s)))
            },
            print,
        );
    }
    let mut solution = maze::solve(maze, &options, &limits)?;
    if !matches!(solution.status, Status::Stopped(_)) {
        let (path, points) = (solution.path.as_deref(), solution.points.as_deref());
        question.draw(path.unwrap_or_default(), points.unwrap_or_default(), console)?;
    }
    if is_only_drawn {
        (solution.path, solution.points, solution.path_xy) = (None, None, None);
    }
    let measures = solution.cost.zip(solution.steps).zip(solution.turns);
    print(console, solution)?;
    if let Some(((cost, steps), turns)) = measures.filter(|_| console.is_watched()) {
        console.note(format_args!("cost {cost}, steps {steps}, turns {turns}"));
    }
    Ok(())
}

/// The path, or without one its cost; before it, any status but `found`.
fn show(solution: &Solution) -> impl Display {
    fmt::from_fn(move |f| {
        if solution.status != Status::Found {
            f.write_str(solution.status.name())?;
            f.write_str(if solution.cost.is_some() { ": " } else { "" })?;
        }
        if let Some(points) = &solution.points {
            let mut points = points.iter().zip(std::iter::once("").chain(std::iter::repeat(" ")));
            return points.try_for_each(|([row, col], space)| write!(f, "{space}{row},{col}"));
        }
        if let Some(moves) = &solution.moves {
            return f.write_str(moves);
        }
        match (&solution.path, solution.cost) {
            (Some(path), _) => show_path(path).fmt(f),
            (None, Some(cost)) => cost.fmt(f),
            (None, None) => Ok(()),
        }
    })
}
