use std::ops::RangeInclusive;

use clap::Args;
use gridways::Size;
use gridways::draw::TilesDrawing;
use gridways::format::{parse_number, parse_range, write_case};
use gridways::tiles::{GenerateOptions, Generated, Tables, generate_many};

use super::puzzle::{GoalArg, TablesArg};
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways tiles generate --size 4x4 --seed 7 --count 3
  gridways tiles generate --size 3x3 --length 20
  gridways tiles generate --size 3x3 --count 4 --unsolvable 0.5 --distinct --judge")]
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
    /// Make boards whose shortest solution has this many moves, or from A to B (up to 16 cells)
    #[arg(long, value_name = "MOVES|A..B", value_parser = parse_range)]
    length: Option<RangeInclusive<u64>>,
    /// This share of the boards, from 0 to 1, cannot reach the goal
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true)]
    unsolvable: Option<f64>,
    /// Make no board twice
    #[arg(long)]
    distinct: bool,
    /// Write cases as `tiles judge` reads them: the side, the board and the goal
    #[arg(long, conflicts_with_all = ["draw", "json"])]
    judge: bool,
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
    let goal = arguments.goal.read(&limits)?.unwrap_or_default();
    let options = GenerateOptions::new()
        .size(size)
        .goal(goal.clone())
        .seed(arguments.seed)
        .distinct(arguments.distinct)
        .tables(arguments.tables.tables)
        .cache(Tables::user_cache());
    let options = arguments.length.clone().into_iter().fold(options, GenerateOptions::lengths);
    let options = arguments.unsolvable.into_iter().fold(options, GenerateOptions::unsolvable);
    let print = |console: &mut Console, made: Generated| {
        if arguments.judge {
            let mut case = String::new();
            write_case(&made.board, &goal, &mut case)?;
            return console.write(|out| out.write_all(case.as_bytes()));
        }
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
