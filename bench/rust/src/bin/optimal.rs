//! `optimal FILE`: solves a 4x4 board a line, for the goal with the blank first, on one thread and
//! with the tables in the cache. Prints the lengths, and the seconds of the search alone.

use gridways::tiles::{Board, Goal, SolveMethod, SolveOptions, Tables, solve};
use gridways::{Error, Limits};
use gridways_bench::timed;
use serde_json::json;

fn main() -> Result<(), Error> {
    let file = std::env::args().nth(1).expect("a file of boards");
    let text = std::fs::read_to_string(file).expect("a readable file");
    let boards: Vec<Board> = text.lines().map(str::parse).collect::<Result<_, _>>()?;
    let options = SolveOptions::new().goal(Goal::First).method(SolveMethod::Optimal);
    let (options, limits) = (options.cache(Tables::user_cache()), Limits::new().threads(1));
    let length = |board: &Board| solve(board, &options, &limits).map(|solution| solution.length);

    let loads_the_tables = "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15".parse()?;
    length(&loads_the_tables)?;
    let (seconds, lengths) = timed(|| boards.iter().map(length).collect::<Result<Vec<_>, _>>());
    println!("{}", json!({ "seconds": seconds, "lengths": lengths? }));
    Ok(())
}
