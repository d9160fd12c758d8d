//! `gridways walks series`.

use std::io::{self, Write};
use std::time::Instant;

use clap::Args;
use gridways::Limits;
use gridways::walks::{self, Series};

use super::printing::{digits, note_origin, print, write_counts};
use super::question::{QuestionArgs, hide_self_avoiding};
use crate::console::Console;
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways walks series --board 8x8 --steps 20
  gridways walks series --board infinite --piece king --to 0,0 --steps 10
  gridways walks series --board 3x4 --to each --steps 3")]
#[command(mut_args(hide_self_avoiding))]
pub(crate) struct SeriesArgs {
    #[command(flatten)]
    question: QuestionArgs,
}

pub(crate) fn run(args: SeriesArgs, console: &mut Console) -> Result<(), Failure> {
    let question = args.question.load(console)?;
    let began = Instant::now();
    let answer = walks::series(&question, &console.limits)?.answer()?;
    answer.note.iter().for_each(|note| console.note(note));
    note_origin(console, answer.origin);
    let text = if answer.tables.is_some() { write_tables } else { write_b_file };
    print(console, began, answer, text)
}

fn write_tables(answer: &Series, limits: &Limits, out: &mut dyn Write) -> io::Result<()> {
    answer.tables.iter().flatten().enumerate().try_for_each(|(steps, table)| {
        writeln!(out, "# k = {steps}")?;
        write_counts(table, limits, out)
    })
}

fn write_b_file(answer: &Series, limits: &Limits, out: &mut dyn Write) -> io::Result<()> {
    let mut terms = answer.terms.iter().enumerate();
    terms.try_for_each(|(steps, term)| writeln!(out, "{steps} {}", digits(term, limits)?))
}
