use clap::Args;
use gridways::tiles::{ReachMethod, ReachOptions, reach};

use super::puzzle::{PuzzleArgs, in_turn};
use crate::console::Console;
use crate::failure::Failure;
use crate::options::named;

#[derive(Args)]
#[command(after_help = "Example:\n  gridways tiles reach --board '1 2 3/4 5 6/8 7 0'")]
pub(crate) struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// How to decide; search visits every position, on up to 10 cells
    #[arg(long, default_value_t, value_parser = named::<ReachMethod>(ReachMethod::NAMES))]
    method: ReachMethod,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    let limits = console.limits.clone();
    let goal = arguments.puzzle.goal.read(&limits)?;
    let options =
        goal.into_iter().fold(ReachOptions::new().method(arguments.method), ReachOptions::goal);
    let boards = arguments.puzzle.boards(&limits)?;
    console.stream(
        |each| in_turn(boards.iter().map(|board| reach(board, &options, &limits)), each),
        |console, answer| {
            console.answer(&answer, answer.reachable)?;
            if boards.len() == 1 && console.is_watched() {
                console.note(answer.reason());
            }
            Ok(())
        },
    )
}
