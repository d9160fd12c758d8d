//! The fields of the answers about mazes.

use gridways_core::internal::TableExt;

use crate::api::answer::{Flow, List, answer};
use crate::maze::{
    Chokepoints, Count, Distances, Generated, Hex, Reach, Reached, Regions, Solution, Trace,
    Verdict,
};
use crate::{Cell, Status, Table, UBig, VerdictCode, Wrap};

/// A trace, and the ends that its drawing shows.
#[derive(Clone, Debug)]
pub struct Traced {
    /// The search.
    pub trace: Trace,
    /// Its start.
    pub from: Cell,
    /// Its goals.
    pub to: Vec<Cell>,
}

/// The answer of `prepare`.
#[derive(Clone, Copy, Debug)]
pub struct Prepared {
    /// Whether nothing is left to do.
    pub finished: bool,
}

/// The answer of `clearance`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Clearance {
    /// Each cell's distance from the nearest wall.
    pub clearance: Table<f64>,
}

answer!(Clearance as "Clearance", |it| {
    /// The distance from each cell's centre to that of the nearest wall, in cell widths.
    clearance: Table<f64> = it.clearance,
});

answer!(Prepared as "Prepared", |it| {
    finished: bool = it.finished,
});

answer!(Chokepoints as "Chokepoints", |it| {
    /// Whether there is a path at all. If not, there are no cells.
    reachable: bool = it.reachable,
    /// In reading order, without the start and the goals.
    cells: Vec<Cell> = it.cells,
    note: Option<String> = it.note,
});

answer!(Reach as "MazeReach", |it| {
    reachable: bool = it.reachable,
    note: Option<String> = it.note,
});

answer!(Regions as "Regions", |it| {
    /// How many there are.
    regions: usize = it.regions,
    /// The number of cells in each.
    sizes: Vec<u32> = it.sizes,
    /// Each cell's region, numbered from 1 in reading order. A wall has 0.
    labels: Option<Table<u32>> = it.labels,
});

answer!(Solution as "MazeSolution", |it| {
    status: Status = it.status,
    cost: Option<f64> = it.cost,
    steps: Option<u64> = it.steps,
    turns: Option<u64> = it.turns,
    /// The cells, with both ends.
    path: Option<Vec<Cell>> = it.path,
    note: Option<String> = it.note,
    /// The rows and columns of an any-angle path's ends and turns.
    points: Option<Vec<[f64; 2]>> = it.points,
    /// On a map with a frame, the path's length in metres.
    metres: Option<f64> = it.metres,
    /// On such a map, the path in its coordinates.
    path_xy: Option<Vec<[f64; 2]>> = it.path_xy,
    /// U, D, L or R for each step, if letters were asked for.
    moves: Option<String> = it.moves,
});

answer!(Traced as "Trace", |it| {
    reachable: bool = it.trace.reachable,
    /// How many cells the search worked on.
    touched: u64 = it.trace.touched,
    /// Those cells, in the order of their first visit.
    cells: Vec<Cell> = it.trace.cells.unwrap_or_default(),
    from: Cell = it.from,
    to: List<Cell> = List(it.to),
    /// For union-find, two cells for each step that joined two sets.
    joins: Option<Vec<Cell>> = it.trace.joins.map(Vec::into_flattened),
});

answer!(Count as "MazeCount", |it| {
    status: Status = it.status,
    cost: Option<f64> = it.cost,
    count: Option<UBig> = it.count,
    samples: Option<List<Vec<Cell>>> = it.samples.map(List),
    note: Option<String> = it.note,
});

answer!(Distances as "MazeDistances", |it| with { let flow = Flow::of(&it); } {
    /// Infinite for a wall or a cell out of reach.
    distances: Table<f64> = it.distances,
    /// Each cell's step towards its source: rows down, and columns right. Empty if the walker has a state.
    flow: Flow = flow,
    note: Option<String> = it.note,
    /// If it was asked for, the number of each cell's nearest source, from 0, or -1.
    nearest_source: Option<Table<i32>> = it.nearest_source,
});

answer!(Vec<Reached> as "Reached", |it| {
    cells: Vec<Cell> = it.iter().map(|one| one.cell).collect(),
    costs: Vec<f64> = it.iter().map(|one| one.cost).collect(),
    /// For each cell, its neighbour one step nearer the source. At a source, the cell itself.
    next: Vec<Cell> = it.iter().map(|one| one.next.unwrap_or(one.cell)).collect(),
});

answer!(Verdict as "MazeVerdict", |it| {
    valid: bool = it.valid,
    optimal: bool = it.optimal,
    cost: Option<f64> = it.cost,
    optimal_cost: Option<f64> = it.optimal_cost,
    /// The index in the path of the first cell that cannot be stepped to.
    bad_step: Option<u64> = it.bad_step,
    reason: Option<String> = it.reason,
    /// The kind of fault, if it is not valid.
    code: Option<VerdictCode> = it.code,
    /// How many legal steps came before the fault.
    legal_steps: Option<u64> = it.legal_steps,
});

answer!(Generated as "GeneratedMaze", |it| {
    /// 0 is a wall and 1 is open.
    grid: Table<u8> = numbers(&it),
    from: Cell = it.from,
    to: Cell = it.to,
    /// The length of a shortest path, if there is one.
    steps: Option<u64> = it.reachable.then_some(it.steps),
    reachable: bool = it.reachable,
    hex: Option<Hex> = it.hex,
    wrap: Option<Wrap> = it.wrap,
});

fn numbers(made: &Generated) -> Table<u8> {
    let mut numbers = Vec::with_capacity(made.grid.size().cells());
    made.numbers().for_each(|row| numbers.extend(row));
    Table::new(made.grid.size(), numbers)
}
