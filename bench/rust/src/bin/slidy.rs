//! `slidy FILE`: solves a 4x4 board a line, for the goal with the blank first, with slidy's
//! fastest solver. Prints the lengths, and the seconds of the search alone.

use gridways_bench::timed;
use serde_json::json;
use slidy::puzzle::puzzle::Puzzle;
use slidy::solver::Solver4x4Stm;
use slidy::solver::solver::Solver;

/// slidy's goal has the blank last: half a turn and new names make the same puzzle of it.
fn turned(line: &str) -> Puzzle {
    let tiles = line.split_whitespace().rev().map(|tile| tile.parse::<u32>().expect("a tile"));
    let tiles: Vec<String> = tiles.map(|tile| ((16 - tile) % 16).to_string()).collect();
    let rows: Vec<String> = tiles.chunks(4).map(|row| row.join(" ")).collect();
    rows.join("/").parse().expect("a board")
}

fn main() {
    let file = std::env::args().nth(1).expect("a file of boards");
    let text = std::fs::read_to_string(file).expect("a readable file");
    let boards: Vec<Puzzle> = text.lines().map(turned).collect();
    let solver = Solver4x4Stm::new();
    let length = |board| solver.solve(board).expect("a solvable board").len_stm::<u64>();
    let (seconds, lengths) = timed(|| boards.iter().map(length).collect::<Vec<_>>());
    println!("{}", json!({ "seconds": seconds, "lengths": lengths }));
}
