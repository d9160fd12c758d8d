//! `gridways walks sample`.

use std::ops::ControlFlow;

use clap::Args;
use gridways::format::parse_number;
use gridways::walks;

use super::printing::print_walk;
use super::question::{PathArgs, QuestionArgs};
use super::solve::draw_walk;
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways walks sample --to 7,7 --steps 10 --draw -
  gridways walks sample --board 8x8 --from a1 --to h8 --count 3 --seed 7")]
pub(crate) struct SampleArgs {
    #[command(flatten)]
    question: QuestionArgs,
    /// How many walks to pick; the same one may come twice
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_number)]
    count: u64,
    /// The same seed gives the same walks
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = parse_number)]
    seed: u64,
    #[command(flatten)]
    form: PathArgs,
    #[command(flatten)]
    draw: DrawArgs,
}

pub(crate) fn run(args: SampleArgs, console: &mut Console) -> Result<(), Failure> {
    if args.draw.is_asked() && args.count != 1 {
        return Err(Failure::usage("--draw shows one walk; leave out --count"));
    }
    let limits = console.limits.clone();
    let question = args.question.load(console)?.path(args.form.path).seed(args.seed);
    let mut print = |walk| {
        if args.count == 1 {
            draw_walk(console, &args.draw, &question, &walk)?;
        }
        print_walk(console, &walk)
    };
    let mut printed = Ok(());
    walks::sample_many(&question, args.count, &limits, |walk| {
        printed = print(walk);
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    printed
}
