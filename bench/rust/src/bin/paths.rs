//! Times `maze::solve` on one map: `paths MAP plain|four|alone`.
//!
//! `alone` is `plain` without the peer.

use std::error::Error;

use gridways::Limits;
use gridways::maze::{self, Maze, Moves, PathForm, Query, SolveOptions};
use gridways_bench::maps::{Peer, Scenario, even_sample};
use gridways_bench::timed;
use serde_json::json;

const ROUNDS: usize = 2;

fn solve(maze: &Maze, query: Query) -> Option<f64> {
    let options = SolveOptions::new().from(query.from).to(query.to).path(PathForm::Waypoints);
    let solution = maze::solve(maze, &options, &Limits::new().threads(1)).unwrap();
    std::hint::black_box(solution).cost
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
        return Err("usage: paths MAP plain|four|alone".into());
    };
    let Scenario { maze, queries, .. } = Scenario::read(path)?;
    let (maze, count) = match mode.as_str() {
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
        let peer = Peer::new(&maze);
        race(&queries, &[&fresh, &prepared, &|query| timed(|| peer.solve(query))])
    };
    let (fresh, prepared, peer) = (seconds[0], seconds[1], seconds.get(2));
    println!(
        "{}",
        json!({"fresh": fresh, "prepared": prepared, "peer": peer, "preparation": preparation})
    );
    Ok(())
}
