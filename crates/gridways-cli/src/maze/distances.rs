//! `gridways maze distances`.

use std::path::PathBuf;

use clap::Args;
use gridways::Cell;
use gridways::draw::Drawing;
use gridways::format::{TableFormat, write_table};
use gridways::maze::{self, DistancesOptions};

use super::source::Source;
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;
use crate::table_out::TableOut;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways maze distances examples/cheese.txt
  gridways maze distances examples/rooms.txt --from 1,1 --from 7,19 --out field.npy
  gridways maze distances examples/rooms.txt --draw heat.png")]
pub(crate) struct DistancesArgs {
    #[command(flatten)]
    source: Source,
    /// Measure from here; repeat it to measure from the nearest [default: the marked start, or 0,0]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    from: Vec<Cell>,
    /// Save the table as FILE.npy or FILE.csv, in place of printing it; out of reach is inf
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    draw: DrawArgs,
}

pub(crate) fn run(args: DistancesArgs, console: &mut Console) -> Result<(), Failure> {
    let out = TableOut::new(args.out.as_deref(), console)?;
    let (input, maze) = args.source.load(None, console)?;
    let sources = if args.from.is_empty() { vec![maze.start()] } else { args.from };
    let options = sources.iter().copied().fold(DistancesOptions::new(), DistancesOptions::from);
    let field = maze::distances(&maze, &options, &console.limits)?.answer()?;
    field.note.iter().for_each(|note| console.note(note));
    let table = &field.distances;
    out.save(table, console)?;
    console.draw(&args.draw, maze.size(), |medium, limits| {
        let drawing = Drawing::of_maze(&maze).over(&input.bytes).starts(&sources);
        drawing.heat(|cell| table.get(cell).copied()).render(medium, limits)
    })?;
    if console.json {
        console.answer(&field, "")
    } else if args.out.is_some() || args.draw.is_asked() {
        Ok(())
    } else {
        console.write(|out| write_table(table, TableFormat::Csv, out))
    }
}
