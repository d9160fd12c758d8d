//! `gridways maze reach`.

use clap::Args;
use gridways::draw::Drawing;
use gridways::maze::{self, Reach, ReachMethod, ReachOptions, RegionsOptions};

use super::ends::EndArgs;
use super::source::Source;
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;
use crate::options::named;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways maze reach examples/cheese.txt
  gridways maze reach examples/cheese.txt --from 7,0 --to 0,7 --method backtrack")]
pub(crate) struct ReachArgs {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    ends: EndArgs,
    /// How to find the answer; all methods agree
    #[arg(long, default_value_t, value_parser = named::<ReachMethod>(ReachMethod::NAMES))]
    method: ReachMethod,
    #[command(flatten)]
    draw: DrawArgs,
}

pub(crate) fn run(args: ReachArgs, console: &mut Console) -> Result<(), Failure> {
    let batch = args.ends.batch(console)?;
    let (input, maze) = args.source.load(batch.as_ref().map(|batch| &batch.file), console)?;
    let options = ReachOptions::new().method(args.method);
    if let Some(batch) = batch {
        if args.draw.is_asked() {
            return Err(Failure::usage("--draw shows one question; leave out --queries"));
        }
        let (queries, limits) = (batch.on(&maze)?, console.limits.clone());
        let mut number = 0;
        return console.stream(
            |each| maze::reach_many(&maze, &queries, &options, &limits, each),
            |console, answer: Reach| {
                number += 1;
                answer
                    .note
                    .iter()
                    .for_each(|note| console.note(format_args!("query {number}: {note}")));
                console.answer(&answer, answer.reachable)
            },
        );
    }
    let maze = args.ends.mark(maze)?;
    let answer = maze::reach(&maze, &options, &console.limits)?.answer()?;
    if args.draw.is_wanted(console, maze.size()) {
        let found =
            maze::regions(&maze, &RegionsOptions::new().labels(true), &console.limits)?.answer()?;
        let drawing =
            Drawing::of_maze(&maze).over(&input.bytes).starts(&[maze.start()]).goals(maze.goals());
        let drawing = found.labels.iter().fold(drawing, Drawing::regions);
        console.draw(&args.draw, maze.size(), |medium, limits| drawing.render(medium, limits))?;
    }
    answer.note.iter().for_each(|note| console.note(note));
    console.answer(&answer, answer.reachable)
}
