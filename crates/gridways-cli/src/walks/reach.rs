//! `gridways walks reach`.

use clap::Args;
use gridways::walks;

use super::question::QuestionArgs;
use crate::console::Console;
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways walks reach --piece elephant --to 4,4
  gridways walks reach --to 7,7 --steps 10^18+1
  gridways walks reach --board 4x50 --tour --closed")]
pub(crate) struct ReachArgs {
    #[command(flatten)]
    question: QuestionArgs,
}

pub(crate) fn run(args: ReachArgs, console: &mut Console) -> Result<(), Failure> {
    let question = args.question.load(console)?;
    let answer = walks::reach(&question, &console.limits)?.answer()?;
    answer.note.iter().for_each(|note| console.note(note));
    console.answer(&answer, answer.reachable)
}
