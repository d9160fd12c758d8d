//! Times any-angle paths on one map, beside A* on 8 moves and Polyanya: `any_angle MAP`.

use std::error::Error;

use gridways::Limits;
use gridways::maze::{self, Maze, Query, SolveOptions};
use gridways_bench::maps::{Peer, Scenario, even_sample};
use gridways_bench::timed;
use serde_json::json;

/// The best mean seconds of a query over three rounds, and the costs.
fn each(queries: &[Query], mut solve: impl FnMut(Query) -> Option<f64>) -> (f64, Vec<Option<f64>>) {
    let rounds = (0..3).map(|_| timed(|| queries.iter().map(|&query| solve(query)).collect()));
    let (seconds, costs) =
        rounds.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default();
    (seconds / queries.len() as f64, costs)
}

fn solve(maze: &Maze, query: Query, index: bool) -> Option<f64> {
    let options = SolveOptions::new().any_angle(true).index(index);
    let solution =
        maze::solve(maze, &options.from(query.from).to(query.to), &Limits::new().threads(1));
    std::hint::black_box(solution).ok()?.cost
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: any_angle MAP")?;
    let Scenario { maze, queries, .. } = Scenario::read(&path)?;
    let (queries, peer) = (even_sample(&queries, 100), Peer::new(&maze));
    let (astar, _) = each(&queries, |query| peer.solve(query));
    // A clone has prepared nothing.
    let (fresh, wanted) = each(&queries, |query| solve(&maze.clone(), query, false));
    let (preparation, _) = timed(|| solve(&maze, queries[0], true));
    let (prepared, costs) = each(&queries, |query| solve(&maze, query, false));
    let gap = |(one, other): (&Option<f64>, &Option<f64>)| {
        (one.unwrap_or(-1.0) - other.unwrap_or(-1.0)).abs()
    };
    assert!(costs.iter().zip(&wanted).map(gap).all(|gap| gap < 1e-9), "the costs differ");
    let mesh = gridways_bench::mesh::of(&maze)?;
    let centre =
        |cell: gridways::Cell| glam::Vec2::new(cell.col as f32 + 0.5, cell.row as f32 + 0.5);
    let (polyanya, lengths) = each(&queries, |query| {
        Some(mesh.path(centre(query.from), centre(query.to))?.length.into())
    });
    // It adds in single precision.
    let differing = lengths.iter().zip(&wanted).map(gap).filter(|&gap| gap > 0.02).count();
    let times = json!({"polyanya": polyanya, "differing": differing,"astar": astar, "fresh": fresh, "preparation": preparation, "prepared": prepared});
    println!("{times}");
    Ok(())
}
