//! `gridways walks list`.

use std::ops::ControlFlow;

use clap::Args;
use gridways::format::parse_number;
use gridways::{Status, walks};

use super::printing::print_walk;
use super::question::{PathArgs, QuestionArgs};
use crate::console::Console;
use crate::failure::Failure;

#[derive(Args)]
#[command(
    after_help = "Prints a walk a line, in dictionary order. For all the paths through a maze, \
give --board FILE --piece wazir --self-avoiding --path letters.

Examples:
  gridways walks list --board 3x3 --piece wazir --to 2,2 --self-avoiding --path letters
  gridways walks list --board 5x5 --tour --count 2
  gridways walks list --board 8x8 --from a1 --to b2"
)]
pub(crate) struct ListArgs {
    #[command(flatten)]
    question: QuestionArgs,
    /// Print only the first N walks
    #[arg(long, value_name = "N", value_parser = parse_number)]
    count: Option<u64>,
    #[command(flatten)]
    form: PathArgs,
}

pub(crate) fn run(args: ListArgs, console: &mut Console) -> Result<(), Failure> {
    let limits = console.limits.clone();
    let question = args.question.load(console)?.path(args.form.path);
    let (mut left, mut printed) = (args.count.unwrap_or(u64::MAX), Ok(()));
    walks::list(&question, &limits, |walk| {
        if walk.status == Status::Unreachable {
            // Nothing is printed, so that the lines are as many as the walks.
            console.note(walk.note.as_deref().unwrap_or("there is no such walk"));
        } else if left > 0 {
            (printed, left) = (print_walk(console, &walk), left - 1);
        }
        if printed.is_ok() && left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    printed
}
