//! `gridways walks count`.

use std::io::{self, Write};
use std::time::Instant;

use clap::Args;
use gridways::Limits;
use gridways::draw::WalksDrawing;
use gridways::walks::{self, Count, Place};

use super::printing::{digits, note_origin, print, write_counts};
use super::question::QuestionArgs;
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways walks count --to 7,7 --steps 10
  gridways walks count --to 7,7 --steps 1e18 --mod 1e9+7
  gridways walks count --board 8x8 --piece king --from e1 --to each --steps 5
  gridways walks count --board 9x9 --piece wazir --to 8,8 --self-avoiding
  gridways walks count --board 6x6 --tour --closed --undirected")]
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
    answer.counts.iter().try_for_each(|counts| write_counts(counts, limits, out))?;
    answer.count.iter().try_for_each(|count| writeln!(out, "{}", digits(count, limits)?))
}
