//! `gridways walks count`.

use std::io::{self, Write};
use std::time::Instant;

use clap::Args;
use gridways::draw::WalksDrawing;
use gridways::walks::{self, Count, Place};
use gridways::{Limits, Table};

use super::printing::{digits, note_origin, print};
use super::question::QuestionArgs;
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways walks count --to 7,7 --steps 10
  gridways walks count --to 7,7 --steps 1e18 --mod 1e9+7
  gridways walks count --board 8x8 --piece king --from e1 --to each --steps 5")]
pub(crate) struct CountArgs {
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    draw: DrawArgs,
}

pub(crate) fn run(args: CountArgs, console: &mut Console) -> Result<(), Failure> {
    if args.draw.is_asked()
        && args.question.to.as_deref().is_none_or(|to| to.parse() != Ok(Place::Each))
    {
        return Err(Failure::usage(
            "--draw shows the counts as a heat map; add --to each, or use sample to draw a walk",
        ));
    }
    let question = args.question.load(console)?;
    let began = Instant::now();
    let answer = walks::count(&question, &console.limits)?.answer()?;
    if answer.counts.is_some() {
        let drawing = WalksDrawing::of_counts(&question, &answer)?;
        console
            .draw(&args.draw, drawing.size(), |medium, limits| drawing.render(medium, limits))?;
    }
    answer.note.iter().for_each(|note| console.note(note));
    note_origin(console, answer.origin);
    if let Some(steps) = answer.steps.filter(|_| console.is_watched()) {
        console.note(format_args!("these are the shortest walks, of {steps} moves"));
    }
    if args.draw.is_asked() && !console.json {
        return Ok(());
    }
    print(console, began, answer, write_text)
}

fn write_text(answer: &Count, limits: &Limits, out: &mut dyn Write) -> io::Result<()> {
    for row in answer.counts.iter().flat_map(Table::rows) {
        for (col, count) in (1..).zip(row) {
            write!(out, "{}{}", digits(count, limits)?, if col < row.len() { ',' } else { '\n' })?;
        }
    }
    answer.count.iter().try_for_each(|count| writeln!(out, "{}", digits(count, limits)?))
}
