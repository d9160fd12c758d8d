//! `gridways maze reach`.

use clap::Args;
use gridways::draw::Drawing;
use gridways::maze::{self, Reach, ReachMethod, ReachOptions, RegionsOptions};

use super::question::{Asked, QuestionArgs};
use crate::console::Console;
use crate::failure::Failure;
use crate::options::named;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways maze reach examples/cheese.txt
  gridways maze reach examples/cheese.txt --from 7,0 --to 0,7 --method backtrack")]
pub(crate) struct ReachArgs {
    #[command(flatten)]
    question: QuestionArgs,
    /// How to find the answer; all methods agree
    #[arg(long, default_value_t, value_parser = named::<ReachMethod>(ReachMethod::NAMES))]
    method: ReachMethod,
}

pub(crate) fn run(args: ReachArgs, console: &mut Console) -> Result<(), Failure> {
    let (asked, limits) = (args.question.load(console)?, console.limits.clone());
    let (options, mut number) = (ReachOptions::new().method(args.method), 0);
    let mut print = |console: &mut Console, answer: Reach| {
        number += 1;
        asked.note(number, answer.note.as_deref(), console);
        console.answer(&answer, answer.reachable)
    };
    let question = match &asked {
        Asked::One(question) => question,
        Asked::Each(mazes) => {
            return console
                .stream(|each| maze::reach_each(&**mazes, &options, &limits, each), print);
        }
    };
    let maze = &question.maze;
    if let Some(queries) = &question.queries {
        return console
            .stream(|each| maze::reach_many(maze, queries, &options, &limits, each), print);
    }
    let answer = maze::reach(maze, &options, &limits)?.answer()?;
    if question.is_drawn(console) {
        let found = maze::regions(maze, &RegionsOptions::new().labels(true), &limits)?.answer()?;
        let drawing = Drawing::of_maze(maze).over(&question.input.bytes);
        let drawing = drawing.starts(&[maze.start()]).goals(maze.goals());
        let drawing = found.labels.iter().fold(drawing, Drawing::regions);
        console.draw(&args.question.draw, maze.size(), |medium, limits| {
            drawing.render(medium, limits)
        })?;
    }
    print(console, answer)
}
