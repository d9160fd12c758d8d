//! `gridways walks recurrence`.

use std::io::{self, Write};
use std::time::Instant;

use clap::Args;
use gridways::Limits;
use gridways::walks::{self, Recurrence};

use super::printing::print;
use super::question::{QuestionArgs, hide_self_avoiding};
use crate::console::Console;
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "The last line of the answer is the generating function, which pastes \
into PARI/GP or SymPy's sympify.

Examples:
  gridways walks recurrence --board 4x4 --to 3,3
  gridways walks recurrence --to 7,7 --json")]
#[command(mut_args(hide_self_avoiding))]
pub(crate) struct RecurrenceArgs {
    #[command(flatten)]
    question: QuestionArgs,
}

pub(crate) fn run(args: RecurrenceArgs, console: &mut Console) -> Result<(), Failure> {
    let question = args.question.load(console)?;
    let began = Instant::now();
    let answer = walks::recurrence(&question, &console.limits)?.answer()?;
    answer.note.iter().for_each(|note| console.note(note));
    print(console, began, answer, write_text)
}

fn write_text(answer: &Recurrence, _: &Limits, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{} for k >= {}", answer.formula(), answer.order)?;
    let initial: Vec<String> = answer.initial.iter().map(ToString::to_string).collect();
    writeln!(out, "initial = [{}]", initial.join(", "))?;
    writeln!(out, "{answer}")
}
