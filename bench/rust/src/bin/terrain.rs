//! Times searches on terrain: `terrain MAP cells|patches|open|symbols queries|index`, or
//! `terrain worst`.

use std::error::Error;

use gridways::maze::{
    self, Costs, DistancesOptions, Maze, Moves, Query, SolveMethod, SolveOptions,
};
use gridways::{Cell, Limits, Size};
use gridways_bench::maps::{EIGHT, Peer, solve};
use gridways_bench::terrain::{hash, one_to_nine, open_cells, read};
use gridways_bench::{Times, peak_bytes, timed};
use serde_json::{Value, json};

const ALONE: fn() -> Limits = || Limits::new().threads(1);

/// The times of the queries, and their costs.
fn each(
    queries: &[Query],
    mut solve: impl FnMut(usize, Query) -> Option<f64>,
) -> (Times, Vec<f64>) {
    let cost = |(place, &query)| timed(|| solve(place, query).unwrap_or(-1.0));
    let (seconds, costs): (Vec<_>, _) = queries.iter().enumerate().map(cost).unzip();
    (Times::of(&seconds), costs)
}

fn agree(one: &[f64], other: &[f64]) {
    assert!(one.iter().zip(other).all(|(a, b)| (a - b).abs() < 1e-6), "the costs differ");
}

fn queries(mut maze: Maze, queries: &[Query]) -> Result<Value, Box<dyn Error>> {
    let (mut peer, auto) = (Peer::new(&maze), SolveOptions::new());
    let (theirs, wanted) = each(queries, |_, query| peer.solve(query));
    let astar = auto.clone().method(SolveMethod::Astar);
    let (fresh, _) = each(queries, |_, query| solve(&maze, query, &astar));
    let (preparation, outcome) = timed(|| maze.prepare(&ALONE()));
    outcome?.answer()?;
    let (prepared, costs) = each(queries, |_, query| solve(&maze, query, &auto));
    agree(&costs, &wanted);

    let near = |query: Query| DistancesOptions::new().from(query.from).max_cost(12.0);
    let starts = queries.repeat(200);
    let (range_peer, wanted) =
        each(&starts, |_, query| Some(peer.within(query.from, 12).len() as f64));
    let (range, counts) = each(&starts, |_, query| {
        let cells = maze::cells_within(&maze, &near(query), &ALONE()).ok()?.answer().ok()?;
        Some(cells.len() as f64)
    });
    agree(&counts, &wanted);

    let many = queries.repeat(10);
    let edits: Vec<_> = open_cells(&maze)
        .zip(0..many.len() as u32)
        .map(|(cell, at)| (cell, one_to_nine(at, 3)))
        .collect();
    let (edited, costs) = each(&many, |place, query| {
        maze.set_cost(edits[place].0, edits[place].1).ok()?;
        solve(&maze, query, &auto)
    });
    // The peer takes every edit, but answers only the last round of queries.
    let skipped = many.len() - queries.len();
    edits[..skipped].iter().for_each(|&(cell, cost)| peer.set_cost(cell, cost as u8));
    let (edited_peer, wanted) = each(queries, |place, query| {
        peer.set_cost(edits[skipped + place].0, edits[skipped + place].1 as u8);
        peer.solve(query)
    });
    agree(&costs[skipped..], &wanted);
    Ok(json!({
        "peer": theirs.mean, "fresh": fresh.mean, "fresh_slowest": fresh.slowest,
        "preparation": preparation, "prepared": prepared.mean, "prepared_slowest": prepared.slowest,
        "edited": edited.mean, "edited_slowest": edited.slowest, "edited_peer": edited_peer.mean,
        "range": range.mean, "range_peer": range_peer.mean,
    }))
}

fn index(maze: &Maze, queries: &[Query]) -> Result<Value, Box<dyn Error>> {
    let (building, bytes) = timed(|| maze.build_index(&Limits::new().threads(2)));
    let (bytes, peak, peer) = (bytes?.answer()?, peak_bytes(), Peer::new(maze));
    let (theirs, wanted) = each(queries, |_, query| peer.solve(query));
    let (ours, costs) =
        each(queries, |_, query| solve(maze, query, &SolveOptions::new().index(true)));
    agree(&costs, &wanted);
    Ok(
        json!({"building": building, "bytes": bytes, "peak": peak, "ours": ours.mean, "peer": theirs.mean}),
    )
}

/// From corner to corner of 1000x1000 maps that are hard for A*, beside Dijkstra's algorithm.
fn worst() -> Result<Value, Box<dyn Error>> {
    let unit = |cell: Cell| (hash(cell.row, cell.col) + 1) as f64 / (1u64 << 53) as f64;
    let hill = |cell: Cell| {
        let (down, right) = (f64::from(cell.row) - 500.0, f64::from(cell.col) - 450.0);
        1.0 + 5.0 * (-(down * down + right * right) / 20_000.0).exp()
    };
    let kinds: [(&str, &dyn Fn(Cell) -> f64); 6] = [
        ("one hill", &hill),
        ("1000 to 1002", &|cell| (1000.0 + 3.0 * unit(cell)).floor()),
        ("a gentle slope", &|cell| 1.0 + f64::from(cell.row) / 1e4),
        ("0 to 1, unrounded", &unit),
        ("1 to 9, unrounded", &|cell| 1.0 + 8.0 * unit(cell)),
        ("1 to 9, two decimals", &|cell| (100.0 + 800.0 * unit(cell)).round() / 100.0),
    ];
    let mut rows = Vec::new();
    for (name, cost) in kinds {
        for (count, moves) in [(4, Moves::Four), (8, EIGHT)] {
            let maze = Maze::from_costs(Costs::from_fn(Size::new(1000, 1000), cost)?)?
                .with_moves(moves)?;
            let mut best = [f64::INFINITY; 2];
            for _ in 0..3 {
                for (best, method) in
                    best.iter_mut().zip([SolveMethod::Auto, SolveMethod::Dijkstra])
                {
                    let (maze, options) = (maze.clone(), SolveOptions::new().method(method));
                    *best = best
                        .min(timed(|| solve(&maze, Query::new((0, 0), (999, 999)), &options)).0);
                }
            }
            rows.push(json!({"name": name, "moves": count, "auto": best[0], "dijkstra": best[1]}));
        }
    }
    Ok(rows.into())
}

fn main() -> Result<(), Box<dyn Error>> {
    let result = match &std::env::args().collect::<Vec<_>>()[1..] {
        [work] if work == "worst" => worst()?,
        [path, kind, work] => match (read(path, kind)?, work.as_str()) {
            ((maze, pairs), "index") => index(&maze, &pairs)?,
            ((maze, pairs), _) => queries(maze, &pairs)?,
        },
        _ => return Err("usage: terrain MAP cells|patches|open|symbols queries|index".into()),
    };
    println!("{result}");
    Ok(())
}
