use clap::Args;
use gridways::tiles::{ReachMethod, ReachOptions, reach};
use gridways::{Outcome, Status};

use super::puzzle::PuzzleArgs;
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
    let goal = arguments.puzzle.goal.read(&console.limits)?;
    let options = ReachOptions::new().goal(goal).method(arguments.method);
    let boards = arguments.puzzle.boards(&console.limits)?;
    for board in &boards {
        match reach(board, &options, &console.limits)? {
            Outcome::Stopped(stop) => {
                let status = Status::Stopped(stop);
                console.record(status)?;
                console.answer(&serde_json::json!({ "status": status }), status.name())?;
            }
            outcome => {
                let answer = outcome.answer()?;
                console.answer(&answer, answer.reachable)?;
                if boards.len() == 1 && console.is_watched() {
                    console.note(answer.reason());
                }
            }
        }
    }
    Ok(())
}
