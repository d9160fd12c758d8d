//! `slidy FILE GOAL METRIC`: solves a 4x4 board a line with slidy's fastest solver for the question.
//! GOAL is `first`, `last`, `first-row` or `fringe`, and METRIC is `stm` or `mtm`. slidy always
//! brings the blank to the last cell, even after a first row or a fringe. Prints the lengths, and
//! the seconds of the search alone.

use std::time::Instant;

use serde_json::json;
use slidy::algorithm::algorithm::Algorithm;
use slidy::algorithm::metric::Stm;
use slidy::puzzle::label::label::Label;
use slidy::puzzle::puzzle::Puzzle;
use slidy::puzzle::size::Size;
use slidy::puzzle::sliding_puzzle::SlidingPuzzle;
use slidy::puzzle::solvable::Solvable;
use slidy::solver::solver::Solver;
use slidy::solver::{Solver4x4Mtm, Solver4x4Stm, projection};

/// slidy's goal has the blank last. If ours has it first, the board is rotated by 180 degrees and each
/// tile t is renamed 16 - t, which gives an equivalent puzzle.
fn puzzle(line: &str, is_blank_first: bool) -> Puzzle {
    let mut tiles: Vec<u32> =
        line.split([' ', '/']).map(|tile| tile.parse().expect("a tile")).collect();
    if is_blank_first {
        tiles = tiles.iter().rev().map(|tile| (16 - tile) % 16).collect();
    }
    let tiles: Vec<String> = tiles.iter().map(u32::to_string).collect();
    let rows: Vec<String> = tiles.chunks(4).map(|row| row.join(" ")).collect();
    rows.join("/").parse().expect("a board")
}

/// A label for each cell. Tiles that belong on cells with one label are interchangeable.
#[derive(Clone, Copy, Default)]
struct Stage(&'static str);

const FIRST_ROW: Stage = Stage("0123444444444444");
const FRINGE: Stage = Stage("0123477757776777");
/// An exact table of the fringe takes slidy more than five minutes to build. This was the fastest of
/// four smaller ones that were tried.
const FRINGE_TABLE: Stage = Stage("0011233323332333");

impl Label for Stage {
    fn position_label(&self, _: Size, (col, row): (u64, u64)) -> u64 {
        u64::from(self.0.as_bytes()[(4 * row + col) as usize] - b'0')
    }
}

/// Several tiles share a label, so parity rules out no board.
impl Solvable for Stage {
    fn is_solvable<P: SlidingPuzzle>(&self, _: &P) -> bool {
        true
    }
}

fn solve_all(
    mut solver: impl Solver<Puzzle, Context = ()>,
    boards: &[Puzzle],
    length: fn(&Algorithm) -> u64,
) {
    let solve = |board| length(&solver.solve(board).expect("a solvable board"));
    let began = Instant::now();
    let lengths: Vec<u64> = boards.iter().map(solve).collect();
    println!("{}", json!({ "seconds": began.elapsed().as_secs_f64(), "lengths": lengths }));
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, goal, metric] = &arguments[..] else { panic!("give a file, a goal and a metric") };
    let text = std::fs::read_to_string(file).expect("a readable file");
    let boards: Vec<Puzzle> = text.lines().map(|line| puzzle(line, goal == "first")).collect();
    match (goal.as_str(), metric.as_str()) {
        ("first" | "last", "stm") => {
            solve_all(Solver4x4Stm::default(), &boards, Algorithm::len_stm);
        }
        ("first" | "last", "mtm") => {
            solve_all(Solver4x4Mtm::default(), &boards, Algorithm::len_mtm);
        }
        ("first-row" | "fringe", "stm") => {
            let (stage, table) =
                if goal == "fringe" { (FRINGE, FRINGE_TABLE) } else { (FIRST_ROW, FIRST_ROW) };
            let builder = projection::solver::Solver::<Puzzle, Stage, Stage, Stm>::builder();
            let builder = builder.size(Size::new(4, 4).expect("a size"));
            let solver = builder.target(stage).prune_target(table).build().expect("a solver");
            solve_all(solver, &boards, Algorithm::len_stm);
        }
        _ => panic!("there is no solver for {goal} in {metric}"),
    }
}
