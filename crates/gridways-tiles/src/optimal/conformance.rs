//! The optimal solver against whole puzzles and published figures.

use std::path::Path;

use gridways_core::internal::{LimitsExt, parallel};

use super::Solver;
use super::tests::{agrees, layers, solver, with_blank_at};
use crate::{Board, Goal, Limits, Metric, Size, TableSet, Tables};

/// The rows of a file of public data, without its header.
fn rows(name: &str) -> Vec<Vec<String>> {
    let folder = std::env::var_os("GRIDWAYS_DATA").expect("GRIDWAYS_DATA names the public data");
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let text = std::fs::read_to_string(repository.join(folder).join("tiles").join(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// Solves every board of the first `depths` layers, and gives the layers' sizes. Counting costs
/// more, so on the bigger puzzles it is left to a sample.
fn sweep(goal: &Board, depths: usize) -> Vec<usize> {
    let (solver, threads) = (solver(goal), Limits::new().max_threads());
    let stride = if goal.size().cells() <= 9 { 1 } else { 16 };
    let check = |(length, layer): (usize, Vec<(Board, u64)>)| {
        parallel::map(threads, layer.chunks(256), |boards| {
            for (at, (board, ways)) in boards.iter().enumerate() {
                agrees(&solver, goal, board, length, Some(*ways).filter(|_| at % stride == 0));
            }
        });
        layer.len()
    };
    layers(goal).take(depths).enumerate().map(check).collect()
}

#[test]
#[ignore = "needs public data; slow: solves every board of the puzzles up to 9 cells"]
fn slow_the_boards_at_each_distance_are_as_published() {
    let published = rows("depth_counts.tsv");
    let whole = ["2x3", "2x4", "3x3"].map(|size| (size, usize::MAX));
    for (size, depths) in whole.into_iter().chain([("2x5", 32), ("3x4", 21), ("4x4", 17)]) {
        let of_size = published.iter().filter(|row| row[0] == size).take(depths);
        let counts: Vec<usize> = of_size.map(|row| row[2].parse().unwrap()).collect();
        assert_eq!(sweep(&Goal::Last.board(size.parse().unwrap()).unwrap(), depths), counts);
    }
}

#[test]
#[ignore = "slow: solves and counts every board of three puzzles"]
fn slow_whole_puzzles_with_the_blank_off_the_corner_agree_with_breadth_first_search() {
    for (rows, cols, place, boards) in [(4, 2, 3, 20_160), (3, 3, 1, 181_440), (3, 3, 4, 181_440)] {
        let layers = sweep(&with_blank_at(rows, cols, place), usize::MAX);
        assert_eq!(layers.iter().sum::<usize>(), boards);
    }
}

/// Holds the boards of a file to its lengths and, if it has them, to its counts.
fn agrees_with_file(name: &str, goal: &Board, solver: &Solver) {
    for row in rows(name) {
        let ways = row.get(3).map(|ways| ways.parse().unwrap());
        agrees(solver, goal, &row[2].parse().unwrap(), row[1].parse().unwrap(), ways);
    }
}

#[test]
#[ignore = "needs public data"]
fn korfs_hundred_have_their_published_lengths_and_counts() {
    let goal = Goal::First.board(Size::new(4, 4)).unwrap();
    agrees_with_file("korf100.tsv", &goal, &solver(&goal));
}

#[test]
#[ignore = "needs public data; slow: builds the 7-8 tables"]
fn slow_large_tables_solve_korfs_hundred_and_the_hardest_boards() {
    let (tables, limits) = (Tables::in_memory(), Limits::new());
    for (name, goal) in [("korf100.tsv", Goal::First), ("hardest15.tsv", Goal::Last)] {
        let goal = goal.board(Size::new(4, 4)).unwrap();
        let solver =
            Solver::new([&goal; 2], Metric::Stm, (&tables, Some(TableSet::Large)), &limits.start())
                .unwrap();
        agrees_with_file(name, &goal, &solver);
    }
}
