//! `gridways maze regions`.

use std::path::PathBuf;

use clap::Args;
use gridways::draw::Drawing;
use gridways::maze::{self, Regions, RegionsOptions};

use super::source::Source;
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;
use crate::input::is_standard;
use crate::table_out::TableOut;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways maze regions examples/cheese.txt --json
  gridways maze regions examples/cheese.txt --connectivity 8 --out -")]
pub(crate) struct RegionsArgs {
    #[command(flatten)]
    source: Source,
    /// 8 also joins cells that touch at a corner, as --moves 8 --cut-corners always does [default: 4]
    #[arg(long, value_name = "4|8")]
    connectivity: Option<u64>,
    /// Save each cell's region as LABELS.npy or LABELS.csv, or print it as CSV with -; 0 is a wall
    #[arg(long, value_name = "LABELS")]
    out: Option<PathBuf>,
    #[command(flatten)]
    draw: DrawArgs,
}

pub(crate) fn run(args: RegionsArgs, console: &mut Console) -> Result<(), Failure> {
    let out = TableOut::new(args.out.as_deref(), console)?;
    let prints_labels = args.out.as_deref().is_some_and(is_standard);
    let (input, maze) = args.source.load(|options| options, console)?;
    let options = RegionsOptions::new()
        .labels(args.out.is_some() || args.draw.is_wanted(console, maze.size()));
    let options = args.connectivity.into_iter().fold(options, RegionsOptions::connectivity);
    let found = maze::regions(&maze, &options, &console.limits)?.answer()?;
    if let Some(labels) = &found.labels {
        out.save(labels, console)?;
        console.draw(&args.draw, maze.size(), |medium, limits| {
            Drawing::of_maze(&maze).over(&input.bytes).regions(labels).render(medium, limits)
        })?;
    }
    if prints_labels {
        return Ok(());
    }
    console.answer(&found, found.regions)?;
    if console.is_watched() && found.regions > 0 {
        console.note(sizes_in_brief(&found));
    }
    Ok(())
}

fn sizes_in_brief(found: &Regions) -> String {
    const SHOWN: usize = 20;
    let sizes: Vec<String> = found.sizes.iter().take(SHOWN).map(u32::to_string).collect();
    let more = if found.regions > SHOWN { ", …; --json lists them all" } else { "" };
    format!("cells in each: {}{more}", sizes.join(", "))
}
