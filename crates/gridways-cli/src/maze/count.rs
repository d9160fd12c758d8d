//! `gridways maze count`.

use std::fmt::{self, Display};

use clap::Args;
use gridways::format::parse_number;
use gridways::maze::{self, Count, CountOptions};
use gridways::{Outcome, Status};

use super::question::{Asked, QuestionArgs};
use crate::console::{Console, show_path};
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways maze count examples/rooms.txt
  gridways maze count examples/rooms.txt --moves 8 --sample 3 --seed 7")]
pub(crate) struct CountArgs {
    #[command(flatten)]
    question: QuestionArgs,
    /// Print the count's remainder on division by M, such as 1e9+7
    #[arg(long = "mod", value_name = "M", value_parser = parse_number)]
    modulus: Option<u64>,
    /// Also print N shortest paths, each drawn uniformly at random
    #[arg(long, value_name = "N", value_parser = parse_number)]
    sample: Option<u64>,
    /// The same seed draws the same paths [default: 0]
    #[arg(long, value_parser = parse_number)]
    seed: Option<u64>,
}

pub(crate) fn run(args: CountArgs, console: &mut Console) -> Result<(), Failure> {
    let asked = args.question.load(console)?;
    let options = args.seed.into_iter().fold(CountOptions::new(), CountOptions::seed);
    let options = args.modulus.into_iter().fold(options, CountOptions::modulus);
    let options = args.sample.into_iter().fold(options, CountOptions::sample);
    let (limits, mut number) = (console.limits.clone(), 0);
    let mut print = |console: &mut Console, count: Count| {
        number += 1;
        console.record(count.status)?;
        asked.note(number, count.note.as_deref(), console);
        console.answer(&count, show(&count))
    };
    let question = match &asked {
        Asked::One(question) => question,
        Asked::Each(mazes) => {
            return console.stream(
                |each| {
                    maze::count_each(&**mazes, &options, &limits, |c| each(Outcome::Answered(c)))
                },
                print,
            );
        }
    };
    let maze = &question.maze;
    if let Some(queries) = &question.queries {
        return console.stream(
            |each| {
                maze::count_many(maze, queries, &options, &limits, |c| each(Outcome::Answered(c)))
            },
            print,
        );
    }
    let count = maze::count(maze, &options, &limits)?;
    if question.is_drawn(console) && !matches!(count.status, Status::Stopped(_)) {
        let path = match count.samples.iter().flatten().next() {
            Some(sample) => Some(sample.clone()),
            None => maze::solve(maze, &maze::SolveOptions::new(), &limits)?.path,
        };
        question.draw(&path.unwrap_or_default(), &[], console)?;
    }
    print(console, count)
}

/// The count, then a line for each sample.
fn show(answer: &Count) -> impl Display {
    fmt::from_fn(move |f| {
        let Some(count) = &answer.count else { return f.write_str(answer.status.name()) };
        count.fmt(f)?;
        answer.samples.iter().flatten().try_for_each(|path| write!(f, "\n{}", show_path(path)))
    })
}
