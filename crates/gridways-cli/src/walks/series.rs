//! `gridways walks series`.

use std::io::{self, Write};
use std::time::Instant;

use clap::Args;
use gridways::Limits;
use gridways::walks::{self, Series};

use super::printing::{digits, print};
use super::question::QuestionArgs;
use crate::console::Console;
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways walks series --board 8x8 --steps 20
  gridways walks series --board infinite --piece king --to 0,0 --steps 10")]
pub(crate) struct SeriesArgs {
    #[command(flatten)]
    question: QuestionArgs,
}

pub(crate) fn run(args: SeriesArgs, console: &mut Console) -> Result<(), Failure> {
    let question = args.question.load(console)?;
    let began = Instant::now();
    let answer = walks::series(&question, &console.limits)?.answer()?;
    answer.note.iter().for_each(|note| console.note(note));
    print(console, began, answer, write_b_file)
}

fn write_b_file(answer: &Series, limits: &Limits, out: &mut dyn Write) -> io::Result<()> {
    let mut terms = answer.terms.iter().enumerate();
    terms.try_for_each(|(steps, term)| writeln!(out, "{steps} {}", digits(term, limits)?))
}
