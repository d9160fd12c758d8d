//! Maps with costs, made from the public maps.

use std::error::Error;

use gridways::Cell;
use gridways::format::MazeOptions;
use gridways::maze::{Costs, Maze, Query};

use crate::maps::{EIGHT, Scenario, even_sample};

/// 53 bits that look random.
pub fn hash(row: u32, col: u32) -> u64 {
    let mixed = (u64::from(row) << 32 | u64::from(col)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 11
}

/// A cost that looks random.
pub fn one_to_nine(row: u32, col: u32) -> f64 {
    (1 + (hash(row, col) >> 21) % 9) as f64
}

/// The map at `path` with costs of this `kind`, and a sample of its longer queries.
///
/// `cells` and `patches` add costs from 1 to 9, drawn for each cell or for each square of 16, and
/// `open` is `patches` with the walls taken away. `symbols` prices a Warcraft map's own terrain.
pub fn read(path: &str, kind: &str) -> Result<(Maze, Vec<Query>), Box<dyn Error>> {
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

/// Open cells of `maze`, spread at random.
pub fn open_cells(maze: &Maze) -> impl Iterator<Item = Cell> {
    let size = maze.size();
    let anywhere = move |number| {
        Cell::new(hash(number, 1) as u32 % size.rows, hash(number, 2) as u32 % size.cols)
    };
    (0..).map(anywhere).filter(|&cell| maze.is_open(cell))
}
