//! The Moving AI maps with their queries, and the peer that searches them.

use std::error::Error;
use std::fs;

use gridways::format::{MazeOptions, read_maze, read_queries};
use gridways::maze::{self, CutCorners, Maze, Moves, PathForm, Query, SolveOptions};
use gridways::{Cell, Limits};

use crate::Times;

/// The rule that the published lengths are for.
pub const EIGHT: Moves = Moves::Eight(CutCorners::Never);

/// A map and its scenario.
pub struct Scenario {
    pub maze: Maze,
    pub queries: Vec<Query>,
    /// The published length of each query, to within 0.011.
    pub lengths: Vec<f64>,
}

impl Scenario {
    /// Reads the map at `path`, and the scenario beside it.
    pub fn read(path: &str) -> Result<Self, Box<dyn Error>> {
        Self::read_with(path, &MazeOptions::new())
    }

    /// The same, with a legend.
    pub fn read_with(path: &str, options: &MazeOptions) -> Result<Self, Box<dyn Error>> {
        let maze = read_maze(&fs::read(path)?, options, &Limits::new())?;
        let text = fs::read_to_string(format!("{path}.scen"))?;
        let queries = read_queries(text.as_bytes(), &Limits::new())?.on(&maze)?;
        let lengths = text.lines().filter_map(|line| line.split_whitespace().nth(8));
        let lengths = lengths.map(str::parse).collect::<Result<_, _>>()?;
        Ok(Self { maze: maze.with_moves(EIGHT)?, queries, lengths })
    }
}

/// The cost of a shortest path, which is found as waypoints on one thread.
pub fn solve(maze: &Maze, query: Query, options: &SolveOptions) -> Option<f64> {
    let options = options.clone().from(query.from).to(query.to).path(PathForm::Waypoints);
    std::hint::black_box(maze::solve(maze, &options, &Limits::new().threads(1)).unwrap()).cost
}

/// A contestant gives a query's seconds and its length.
pub type Contestant<'a> = &'a dyn Fn(Query) -> (f64, Option<f64>);

/// The times of each contestant, each query at its best of two rounds. The contestants take turns
/// over all the queries, and have to agree.
pub fn race(queries: &[Query], contestants: &[Contestant]) -> Vec<Times> {
    let (mut best, mut lengths) =
        (vec![vec![f64::INFINITY; queries.len()]; contestants.len()], Vec::new());
    for _ in 0..2 {
        for (best, contestant) in best.iter_mut().zip(contestants) {
            let runs: Vec<_> = queries.iter().map(|&query| contestant(query)).collect();
            best.iter_mut().zip(&runs).for_each(|(best, run)| *best = best.min(run.0));
            lengths.push(runs.iter().map(|run| run.1.unwrap_or(-1.0)).collect::<Vec<_>>());
        }
    }
    let agrees =
        |other: &Vec<f64>| other.iter().zip(&lengths[0]).all(|(a, b)| (a - b).abs() < 1e-6);
    assert!(lengths.iter().all(agrees), "the lengths differ");
    best.iter().map(|seconds| Times::of(seconds)).collect()
}

/// About `count` of `items`, evenly spaced, since a scenario is sorted by length.
pub fn even_sample<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    let gap = items.len().div_ceil(count).max(1);
    items.iter().copied().skip(gap / 2).step_by(gap).collect()
}

/// The `pathfinding` crate's `astar` over a flat array with a border of walls. Lengths are
/// integers, the estimate is the octile or Manhattan distance, and a step allocates nothing.
pub struct Peer {
    /// The cost of entering each cell; 0 is a wall.
    costs: Vec<u8>,
    width: i32,
    diagonals: bool,
}

/// The peers' lengths of a step. Their ratio is √2 to eleven digits.
pub const STRAIGHT: u64 = 470_832;
pub const DIAGONAL: u64 = 665_857;
const STEPS: [(i32, i32); 8] =
    [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

impl Peer {
    /// For a maze of 4 moves, or of 8 that cut no corners. Any costs are whole, from 1 to 255.
    pub fn new(maze: &Maze) -> Self {
        let (height, width) = (maze.size().rows + 2, maze.size().cols + 2);
        let cell = |at: u32| Cell::new((at / width).wrapping_sub(1), (at % width).wrapping_sub(1));
        let cells = (0..height * width).map(cell);
        let costs = cells.map(|cell| maze.cost(cell).unwrap_or(0.0) as u8).collect();
        Self { costs, width: width as i32, diagonals: maze.moves() != Moves::Four }
    }

    /// Gives an open cell another cost.
    pub fn set_cost(&mut self, cell: Cell, cost: u8) {
        let place = self.place(cell);
        self.costs[place as usize] = cost;
    }

    /// The cells within `points` of `start`, with their costs, by `dijkstra_reach`.
    pub fn within(&self, start: Cell, points: u64) -> Vec<(i32, u64)> {
        let reached =
            pathfinding::prelude::dijkstra_reach(&self.place(start), |&at| self.successors(at));
        let near = reached.take_while(|item| item.total_cost <= points * STRAIGHT);
        near.map(|item| (item.node, item.total_cost)).collect()
    }

    fn place(&self, cell: Cell) -> i32 {
        (cell.row as i32 + 1) * self.width + cell.col as i32 + 1
    }

    #[inline]
    fn successors(&self, at: i32) -> impl Iterator<Item = (i32, u64)> {
        let is_open = move |at: i32| self.costs[at as usize] != 0;
        let steps = if self.diagonals { &STEPS[..] } else { &STEPS[..4] };
        steps.iter().filter_map(move |&(down, right)| {
            let (to, is_straight) = (at + down * self.width + right, down == 0 || right == 0);
            let is_clear = || is_straight || is_open(at + right) && is_open(to - right);
            let cost = u64::from(self.costs[to as usize]);
            (cost != 0 && is_clear())
                .then_some((to, cost * if is_straight { STRAIGHT } else { DIAGONAL }))
        })
    }

    /// The length of a shortest path, if there is one.
    pub fn solve(&self, query: Query) -> Option<f64> {
        let (width, slant) = (self.width, if self.diagonals { DIAGONAL } else { 2 * STRAIGHT });
        let successors = |&at: &i32| self.successors(at);
        let estimate = |&at: &i32| {
            let rows = u64::from((at / width - 1).abs_diff(query.to.row as i32));
            let cols = u64::from((at % width - 1).abs_diff(query.to.col as i32));
            rows.min(cols) * slant + rows.abs_diff(cols) * STRAIGHT
        };
        let (start, goal) = (self.place(query.from), self.place(query.to));
        let found = pathfinding::prelude::astar(&start, successors, estimate, |&at| at == goal);
        std::hint::black_box(found).map(|(_, length)| length as f64 / STRAIGHT as f64)
    }
}
