//! Times `maze::solve` on one map: `paths MAP plain|four|alone`.
//!
//! `alone` is `plain` without the peer.

use std::error::Error;

use gridways::Limits;
use gridways::maze::{Moves, SolveOptions};
use gridways_bench::maps::{Peer, Scenario, even_sample, race, solve};
use gridways_bench::timed;
use serde_json::json;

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
        timed(|| solve(&maze, query, &SolveOptions::new()))
    };
    let kept = maze.clone();
    let (preparation, outcome) = timed(|| kept.prepare(&Limits::new().threads(1)));
    outcome?.answer()?;
    let prepared = |query| timed(|| solve(&kept, query, &SolveOptions::new()));
    let queries = even_sample(&queries, count);
    let seconds = if mode == "alone" {
        race(&queries, &[&fresh, &prepared])
    } else {
        let peer = Peer::new(&maze);
        race(&queries, &[&fresh, &prepared, &|query| timed(|| peer.solve(query))])
    };
    let figures = json!({
        "fresh": seconds[0].mean, "fresh_slowest": seconds[0].slowest,
        "prepared": seconds[1].mean, "prepared_slowest": seconds[1].slowest,
        "peer": seconds.get(2).map(|peer| peer.mean), "preparation": preparation,
    });
    println!("{figures}");
    Ok(())
}
