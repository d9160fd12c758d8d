//! `gridways walks chance`.

use std::io::{self, Write};
use std::time::Instant;

use clap::Args;
use gridways::Limits;
use gridways::walks::{self, Chance};

use super::printing::{digits, print};
use super::question::{QuestionArgs, hide_self_avoiding};
use crate::console::Console;
use crate::failure::Failure;

#[derive(Args)]
#[command(
    after_help = "The piece picks each of its moves with equal odds, and is lost if that move \
leaves the board or is blocked.

Examples:
  gridways walks chance --board 8x8 --steps 5
  gridways walks chance --board infinite --piece king --to 0,0 --steps 10 --json"
)]
#[command(mut_args(hide_self_avoiding))]
pub(crate) struct ChanceArgs {
    #[command(flatten)]
    question: QuestionArgs,
}

pub(crate) fn run(args: ChanceArgs, console: &mut Console) -> Result<(), Failure> {
    let question = args.question.load(console)?;
    let began = Instant::now();
    let answer = walks::chance(&question, &console.limits)?.answer()?;
    answer.note.iter().for_each(|note| console.note(note));
    let rounded = answer.decimal;
    print(console, began, answer, write_text)?;
    if console.is_watched() && 0.0 < rounded && rounded < 1.0 {
        console.note(format_args!("about {rounded:?}"));
    }
    Ok(())
}

fn write_text(answer: &Chance, limits: &Limits, out: &mut dyn Write) -> io::Result<()> {
    let above = digits(&answer.chance.numerator, limits)?;
    match digits(&answer.chance.denominator, limits)?.as_str() {
        "1" => writeln!(out, "{above}"),
        below => writeln!(out, "{above}/{below}"),
    }
}
