//! `gridways maze distances`.

use std::path::PathBuf;

use clap::Args;
use gridways::draw::Drawing;
use gridways::format::{TableFormat, read_table, write_flow, write_table};
use gridways::maze::{self, Distances, DistancesOptions};
use gridways::{Cell, Table};
use serde::Serialize;

use super::ends::{cells_on, xy};
use super::source::Source;
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;
use crate::input::{Input, is_standard};
use crate::table_out::TableOut;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways maze distances examples/cheese.txt
  gridways maze distances examples/rooms.txt --from 1,1 --from 7,19 --out field.npy
  gridways maze distances examples/terrain.csv --costs --reverse --max-cost 6 --flow flow.csv
  gridways maze distances examples/rooms.txt --draw heat.png")]
pub(crate) struct DistancesArgs {
    #[command(flatten)]
    source: Source,
    /// Measure from here; repeat it to measure from the nearest [default: the marked start, or 0,0]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    from: Vec<Cell>,
    /// The same on a ROS map, in metres
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = xy)]
    from_xy: Vec<[f64; 2]>,
    /// Starting values of any sign, one a cell; inf where a cell is no source
    #[arg(long, value_name = "FILE")]
    initial: Option<PathBuf>,
    /// Cells past this cost are out of reach, and are not searched
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    max_cost: Option<f64>,
    /// Measure the way from each cell to the sources
    #[arg(long)]
    reverse: bool,
    /// Save each cell's next step towards its source as FILE.npy or FILE.csv
    #[arg(long, value_name = "FILE")]
    flow: Option<PathBuf>,
    /// Save the table as FILE.npy or FILE.csv, in place of printing it; out of reach is inf
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    draw: DrawArgs,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    field: &'a Distances,
    #[serde(skip_serializing_if = "Option::is_none")]
    flow: Option<Table<&'static str>>,
}

pub(crate) fn run(args: DistancesArgs, console: &mut Console) -> Result<(), Failure> {
    let out = TableOut::new(args.out.as_deref(), console)?;
    let flow = TableOut::new(args.flow.as_deref(), console)?;
    let options = DistancesOptions::new().reverse(args.reverse);
    let mut options = args.max_cost.into_iter().fold(options, DistancesOptions::max_cost);
    if let Some(path) = &args.initial {
        let file = Input::read(Some(path), &console.limits)?;
        let initial = file.parse(|bytes| read_table(bytes, &console.limits))?;
        options = options.initial(initial.size(), initial.into_values());
    }
    let (input, maze) = args.source.load(|options| options.for_sources(&args.from), console)?;
    let mut sources = cells_on(&maze, &args.from, &args.from_xy)?;
    let options = sources.iter().copied().fold(options, DistancesOptions::from);
    if sources.is_empty() && args.initial.is_none() {
        sources.push(maze.start());
    }
    let field = maze::distances(&maze, &options, &console.limits)?.answer()?;
    field.note.iter().for_each(|note| console.note(note));
    let table = &field.distances;
    out.save(table, console)?;
    flow.save_with(console, |format, out| write_flow(&field, format, out))?;
    console.draw(&args.draw, maze.size(), |medium, limits| {
        let drawing = Drawing::of_maze(&maze).over(&input.bytes).starts(&sources);
        drawing.heat(|cell| table.get(cell).copied()).render(medium, limits)
    })?;
    if console.json {
        console.answer(&Answer { field: &field, flow: args.flow.map(|_| field.flow_letters()) }, "")
    } else if args.out.is_some()
        || args.draw.is_asked()
        || args.flow.as_deref().is_some_and(is_standard)
    {
        Ok(())
    } else {
        console.write(|out| write_table(table, TableFormat::Csv, out))
    }
}
