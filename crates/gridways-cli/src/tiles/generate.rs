use clap::Args;
use gridways::Size;
use gridways::draw::TilesDrawing;
use gridways::format::parse_number;
use gridways::tiles::{GenerateOptions, Generated, Tables, generate_many};

use super::puzzle::{GoalArg, TablesArg};
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways tiles generate --size 4x4 --seed 7 --count 3
  gridways tiles generate --size 3x3 --length 20")]
pub(crate) struct Arguments {
    /// The rows and columns [default: those of a --goal board, else 4x4]
    #[arg(long)]
    size: Option<Size>,
    /// The same seed gives the same boards
    #[arg(long, default_value = "0", value_parser = parse_number)]
    seed: u64,
    /// How many boards, one a line
    #[arg(long, default_value = "1", value_name = "N", value_parser = parse_number)]
    count: u64,
    /// Make boards whose shortest solution has this many moves (up to 16 cells)
    #[arg(long, value_name = "MOVES", value_parser = parse_number)]
    length: Option<u64>,
    #[command(flatten)]
    goal: GoalArg,
    #[command(flatten)]
    tables: TablesArg,
    #[command(flatten)]
    draw: DrawArgs,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    let Arguments { size, count, ref draw, .. } = *arguments;
    if draw.is_asked() && count != 1 {
        return Err(Failure::usage("--draw takes one board; leave out --count"));
    }
    let limits = console.limits.clone();
    let goal = arguments.goal.read(&limits)?;
    let options = GenerateOptions::new()
        .size(size)
        .goal(goal.clone())
        .seed(arguments.seed)
        .length(arguments.length)
        .tables(arguments.tables.tables)
        .cache(Tables::user_cache());
    let print = |console: &mut Console, made: Generated| {
        console.answer(&made, &made.board)?;
        let size = made.board.size();
        if count == 1 && (draw.is_asked() || size.cols <= 16) {
            let drawing = TilesDrawing::new(&made.board).goal(&goal);
            console.draw(draw, size, |medium, limits| drawing.render(medium, limits))?;
        }
        Ok(())
    };
    console.stream(|each| generate_many(&options, 0..count, &limits, each), print)
}
