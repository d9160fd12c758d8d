//! Times `maze::solve` on one map: `paths MAP plain|four|cells|patches|alone`.
//!
//! `cells` and `patches` add costs from 1 to 9, drawn for each cell or for each square of 16.
//! `alone` is `plain` without the peer.

use std::error::Error;

use gridways::maze::{self, Costs, Maze, Moves, PathForm, Query, SolveOptions};
use gridways::{Cell, Limits};
use gridways_bench::maps::{EIGHT, Peer, Scenario, even_sample};
use gridways_bench::timed;
use serde_json::json;

const ROUNDS: usize = 2;

fn solve(maze: &Maze, query: Query) -> Option<f64> {
    let options = SolveOptions::new().from(query.from).to(query.to).path(PathForm::Waypoints);
    let solution = maze::solve(maze, &options, &Limits::new().threads(1)).unwrap();
    std::hint::black_box(solution).cost
}

fn random_cost(row: u32, col: u32) -> u8 {
    let mixed = (u64::from(row) << 32 | u64::from(col)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    1 + (((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) % 9) as u8
}

fn with_costs(maze: &Maze, cost: impl Fn(Cell) -> u8) -> Result<Maze, gridways::Error> {
    let size = maze.size();
    let cells = (0..size.rows).flat_map(|row| (0..size.cols).map(move |col| Cell::new(row, col)));
    let units = cells.map(|cell| if maze.is_open(cell) { cost(cell).into() } else { 0 });
    Maze::from_costs(Costs::new(size, units.collect(), 0)?)?.with_moves(EIGHT)
}

/// The best mean time of each contestant, which gives a query's seconds and its length. They take
/// turns over all the queries, and have to agree.
fn race(queries: &[Query], contestants: &[&dyn Fn(Query) -> (f64, Option<f64>)]) -> Vec<f64> {
    let (mut best, mut lengths) = (vec![f64::INFINITY; contestants.len()], Vec::new());
    for _ in 0..ROUNDS {
        for (best, contestant) in best.iter_mut().zip(contestants) {
            let runs: Vec<_> = queries.iter().map(|&query| contestant(query)).collect();
            *best = best.min(runs.iter().map(|run| run.0).sum::<f64>() / runs.len() as f64);
            lengths.push(runs.iter().map(|run| run.1.unwrap_or(-1.0)).collect::<Vec<_>>());
        }
    }
    let agrees =
        |other: &Vec<f64>| other.iter().zip(&lengths[0]).all(|(a, b)| (a - b).abs() < 1e-6);
    assert!(lengths.iter().all(agrees), "the lengths differ");
    best
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, mode] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: paths MAP plain|four|cells|patches|alone".into());
    };
    let Scenario { maze, queries, .. } = Scenario::read(path)?;
    let cost = |cell: Cell| match mode.as_str() {
        "cells" => random_cost(cell.row, cell.col),
        "patches" => random_cost(cell.row / 16, cell.col / 16),
        _ => 1,
    };
    let (maze, count) = match mode.as_str() {
        "cells" | "patches" => (with_costs(&maze, cost)?, 20),
        "four" => (maze.with_moves(Moves::Four)?, 40),
        _ => (maze, 60),
    };
    // A clone knows nothing of earlier questions.
    let fresh = |query| {
        let maze = maze.clone();
        timed(|| solve(&maze, query))
    };
    let kept = maze.clone();
    let (preparation, outcome) = timed(|| kept.prepare(&Limits::new().threads(1)));
    outcome?.answer()?;
    let prepared = |query| timed(|| solve(&kept, query));
    let queries = even_sample(&queries, count);
    let seconds = if mode == "alone" {
        race(&queries, &[&fresh, &prepared])
    } else {
        let peer = Peer::with_costs(&maze, cost);
        race(&queries, &[&fresh, &prepared, &|query| timed(|| peer.solve(query))])
    };
    let (fresh, prepared, peer) = (seconds[0], seconds[1], seconds.get(2));
    println!(
        "{}",
        json!({"fresh": fresh, "prepared": prepared, "peer": peer, "preparation": preparation})
    );
    Ok(())
}
