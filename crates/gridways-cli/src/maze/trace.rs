//! `gridways maze trace`.

use clap::Args;
use gridways::draw::Drawing;
use gridways::maze::{self, TraceMethod, TraceOptions};

use super::ends::OwnEndArgs;
use super::source::Source;
use crate::console::{Console, show_path};
use crate::drawing::DrawArgs;
use crate::failure::Failure;
use crate::options::named;

#[derive(Args)]
#[command(
    after_help = "Prints the cells in the order of their first visit. --draw OUT.gif plays the search.

Examples:
  gridways maze trace examples/cheese.txt --method backtrack --draw -
  gridways maze trace examples/rooms.txt --method bfs --draw search.gif"
)]
pub(crate) struct TraceArgs {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    ends: OwnEndArgs,
    /// The search to watch
    #[arg(long, default_value_t, value_parser = named::<TraceMethod>(TraceMethod::NAMES))]
    method: TraceMethod,
    #[command(flatten)]
    draw: DrawArgs,
}

pub(crate) fn run(args: TraceArgs, console: &mut Console) -> Result<(), Failure> {
    let maze =
        args.ends.mark(args.source.load(|options| args.ends.declare(options), console)?.1)?;
    let options = TraceOptions::new().method(args.method);
    let trace = maze::trace(&maze, &options, &console.limits)?.answer()?;
    let cells = trace.cells.as_deref().unwrap_or_default();
    console.draw(&args.draw, maze.size(), |medium, limits| {
        Drawing::of_solution(&maze, &[]).trace(cells).render(medium, limits)
    })?;
    let status = match (trace.reachable, cells) {
        (true, _) => "",
        (false, []) => "unreachable",
        (false, _) => "unreachable: ",
    };
    console.answer(&trace, format_args!("{status}{}", show_path(cells)))?;
    if console.is_watched() {
        console.note(format_args!("{} touched {} cells", args.method, trace.touched));
    }
    Ok(())
}
