//! Times searches on terrain: `terrain MAP cells|patches|open|symbols queries|index`, or
//! `terrain worst`.
//!
//! `cells` and `patches` add costs from 1 to 9, drawn for each cell or for each square of 16, and
//! `open` is `patches` with the walls taken away. `symbols` prices a Warcraft map's own terrain.

use std::error::Error;

use gridways::format::MazeOptions;
use gridways::maze::{
    self, Costs, DistancesOptions, Maze, Moves, PathForm, Query, SolveMethod, SolveOptions,
};
use gridways::{Cell, Limits, Size};
use gridways_bench::maps::{EIGHT, Peer, Scenario, even_sample};
use gridways_bench::{peak_bytes, timed};
use serde_json::{Value, json};

const ALONE: fn() -> Limits = || Limits::new().threads(1);

fn hash(row: u32, col: u32) -> u64 {
    let mixed = (u64::from(row) << 32 | u64::from(col)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 11
}

fn one_to_nine(row: u32, col: u32) -> f64 {
    (1 + (hash(row, col) >> 21) % 9) as f64
}

fn solve(maze: &Maze, query: Query, options: &SolveOptions) -> Option<f64> {
    let options = options.clone().from(query.from).to(query.to).path(PathForm::Waypoints);
    std::hint::black_box(maze::solve(maze, &options, &ALONE()).unwrap()).cost
}

/// The mean seconds of a query, and the costs.
fn each(queries: &[Query], mut solve: impl FnMut(usize, Query) -> Option<f64>) -> (f64, Vec<f64>) {
    let cost = |(place, &query)| solve(place, query).unwrap_or(-1.0);
    let (seconds, costs) = timed(|| queries.iter().enumerate().map(cost).collect());
    (seconds / queries.len() as f64, costs)
}

fn agree(one: &[f64], other: &[f64]) {
    assert!(one.iter().zip(other).all(|(a, b)| (a - b).abs() < 1e-6), "the costs differ");
}

fn read(path: &str, kind: &str) -> Result<(Maze, Vec<Query>), Box<dyn Error>> {
    let legend = MazeOptions::new().cost("S", 2.0).cost("W", 4.0).cost("T", 6.0);
    let legend = if kind == "symbols" { legend } else { MazeOptions::new() };
    let Scenario { maze, queries, .. } = Scenario::read_with(path, &legend)?;
    let cost = |cell: Cell| match kind {
        "symbols" => maze.cost(cell).unwrap_or(0.0),
        "cells" | "patches" if !maze.is_open(cell) => 0.0,
        "cells" => one_to_nine(cell.row, cell.col),
        _ => one_to_nine(cell.row / 16, cell.col / 16),
    };
    let priced = Maze::from_costs(Costs::from_fn(maze.size(), cost)?)?.with_moves(EIGHT)?;
    // A scenario is sorted by length, so these are the far pairs.
    Ok((priced, even_sample(&queries[queries.len() / 2..], 60)))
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

    let Size { rows, cols } = maze.size();
    let anywhere = |number| Cell::new(hash(number, 1) as u32 % rows, hash(number, 2) as u32 % cols);
    let open = (0..).map(anywhere).filter(|&cell| maze.is_open(cell));
    let many = queries.repeat(10);
    let edits: Vec<_> =
        open.zip(0..many.len() as u32).map(|(cell, at)| (cell, one_to_nine(at, 3))).collect();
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
        "peer": theirs, "fresh": fresh, "preparation": preparation, "prepared": prepared,
        "edited": edited, "edited_peer": edited_peer, "range": range, "range_peer": range_peer,
    }))
}

fn index(maze: &Maze, queries: &[Query]) -> Result<Value, Box<dyn Error>> {
    let (building, bytes) = timed(|| maze.build_index(&Limits::new().threads(2)));
    let (bytes, peak, peer) = (bytes?.answer()?, peak_bytes(), Peer::new(maze));
    let (theirs, wanted) = each(queries, |_, query| peer.solve(query));
    let (ours, costs) =
        each(queries, |_, query| solve(maze, query, &SolveOptions::new().index(true)));
    agree(&costs, &wanted);
    Ok(json!({"building": building, "bytes": bytes, "peak": peak, "ours": ours, "peer": theirs}))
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
