//! `gridways walks distances`.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use gridways::draw::WalksDrawing;
use gridways::format::{TableFormat, write_table};
use gridways::walks;

use super::printing::{note_origin, print};
use super::question::{QuestionArgs, hide_self_avoiding};
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;
use crate::table_out::TableOut;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways walks distances --board 8x8 --from a1
  gridways walks distances --board infinite --piece camel --steps 2 --draw -")]
#[command(mut_args(hide_self_avoiding))]
pub(crate) struct DistancesArgs {
    #[command(flatten)]
    question: QuestionArgs,
    /// Save the table as FILE.npy or FILE.csv, in place of printing it; out of reach is inf
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    draw: DrawArgs,
}

pub(crate) fn run(args: DistancesArgs, console: &mut Console) -> Result<(), Failure> {
    let out = TableOut::new(args.out.as_deref(), console)?;
    let question = args.question.load(console)?;
    let began = Instant::now();
    let answer = walks::distances(&question, &console.limits)?.answer()?;
    let drawing = WalksDrawing::of_distances(&question, &answer);
    console.draw(&args.draw, drawing.size(), |medium, limits| drawing.render(medium, limits))?;
    answer.note.iter().for_each(|note| console.note(note));
    note_origin(console, answer.origin);
    out.save(&answer.distances, console)?;
    if !console.json && (args.out.is_some() || args.draw.is_asked()) {
        return Ok(());
    }
    print(console, began, answer, |it, _, out| write_table(&it.distances, TableFormat::Csv, out))
}
