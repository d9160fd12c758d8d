//! Dijkstra's algorithm (1959) and A* (Hart, Nilsson and Raphael, 1968) as a textbook has them.
//!
//! They share nothing with the tuned searches but the rule of moving, and the tests hold those to
//! them.

use std::cmp::{Ordering, Reverse};
use std::collections::{BinaryHeap, HashMap};
use std::f64::consts::SQRT_2;
use std::ops::Add;

use gridways_core::internal::SizeExt;

use crate::internal::MazeExt;
use crate::{Cell, Maze, StepCost, UBig};

/// a + b√2, in the units of [`Exact::step`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Exact(i128, i128);

impl Ord for Exact {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = (self.0 - other.0, other.1 - self.1);
        (a * a.abs()).cmp(&(2 * b * b.abs()))
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Exact {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Exact {
    /// The costs are exact decimals.
    fn step(self, maze: &Maze, from: Cell, to: Cell) -> Self {
        let left = if maze.step_cost() == StepCost::Mean { maze.map().units(from) } else { 0 };
        let units = i128::from(left + maze.map().units(to));
        let is_diagonal = from.row != to.row && from.col != to.col;
        self + match (maze.map().pricing.diagonal, is_diagonal) {
            (None, false) => Self(units, 0),
            (None, true) => Self(0, units),
            (Some((_, below)), false) => Self(units * i128::from(below), 0),
            (Some((above, _)), true) => Self(units * i128::from(above), 0),
        }
    }

    /// The length of a path of cells, every step of which has to be legal.
    pub(crate) fn of_path(maze: &Maze, cells: &[Cell]) -> Self {
        cells.windows(2).fold(Self::default(), |length, leg| {
            assert!(successors(maze, leg[0]).any(|(_, next)| next == leg[1]), "illegal: {leg:?}");
            length.step(maze, leg[0], leg[1])
        })
    }

    pub(crate) fn cost(self, maze: &Maze) -> f64 {
        let below = maze.map().pricing.diagonal.map_or(1, |(_, below)| below);
        (self.0 as f64 + self.1 as f64 * SQRT_2) / f64::from(below) / maze.map().units_in_one()
    }
}

pub(crate) fn successors(maze: &Maze, from: Cell) -> impl Iterator<Item = (usize, Cell)> {
    (0..8).filter_map(move |dir| {
        let step = |at, _| maze.moves().step(maze.grid(), at, dir);
        let to = (0..maze.scale()).try_fold(maze.to_grid(from), step)?;
        Some((dir, maze.map().to_map(to)))
    })
}

/// What is known about the shortest paths to one cell.
#[derive(Clone)]
pub(crate) struct Best {
    pub(crate) cell: Cell,
    pub(crate) length: Exact,
    pub(crate) count: UBig,
    /// The fewest turns, by the direction of the last step.
    turns: [u64; 8],
}

impl Best {
    pub(crate) fn fewest_turns(&self) -> u64 {
        self.turns.into_iter().min().unwrap()
    }
}

/// The length of a shortest path. The `heuristic` must be admissible: it never overestimates the
/// distance from a cell to the goal.
pub(crate) fn astar(
    maze: &Maze,
    start: Cell,
    goal: Cell,
    heuristic: impl Fn(Cell) -> Exact,
) -> Option<Exact> {
    let mut best = HashMap::from([(start, Exact::default())]);
    let mut open = BinaryHeap::from([Reverse((heuristic(start), start))]);
    while let Some(Reverse((_, cell))) = open.pop() {
        if cell == goal {
            return Some(best[&cell]);
        }
        for (_, next) in successors(maze, cell) {
            let length = best[&cell].step(maze, cell, next);
            if best.get(&next).is_none_or(|&known| length < known) {
                best.insert(next, length);
                open.push(Reverse((length + heuristic(next), next)));
            }
        }
    }
    None
}

/// The octile distance at one unit of cost a cell, which is admissible under every rule.
pub(crate) fn octile(from: Cell, to: Cell) -> Exact {
    let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    Exact(rows.abs_diff(cols).into(), rows.min(cols).into())
}

/// The shortest paths from `starts` to each cell, in reading order.
pub(crate) fn dijkstra(maze: &Maze, starts: &[Cell]) -> Vec<Option<Best>> {
    const NEVER: u64 = u64::MAX / 2;
    let (size, mut heap) = (maze.size(), BinaryHeap::new());
    let mut table: Vec<Option<Best>> = vec![None; size.cells()];
    for &cell in starts.iter().filter(|&&cell| maze.is_open(cell)) {
        let length = Exact::default();
        table[size.index(cell)] = Some(Best { cell, length, count: UBig::ONE, turns: [0; 8] });
        heap.push(Reverse((length, cell)));
    }
    while let Some(Reverse((length, from))) = heap.pop() {
        let Some(here) = table[size.index(from)].clone().filter(|here| here.length == length)
        else {
            continue;
        };
        for (dir, cell) in successors(maze, from) {
            let (length, known) = (length.step(maze, from, cell), &mut table[size.index(cell)]);
            if known.as_ref().is_none_or(|known| length < known.length) {
                *known = Some(Best { cell, length, count: UBig::ZERO, turns: [NEVER; 8] });
                heap.push(Reverse((length, cell)));
            }
            if let Some(known) = known.as_mut().filter(|known| known.length == length) {
                known.count += &here.count;
                known.turns[dir] = here.turns[dir].min(here.fewest_turns() + 1);
            }
        }
    }
    table
}

/// What the step from one cell to its neighbour costs, in floats.
pub(crate) fn step_cost(maze: &Maze, from: Cell, to: Cell) -> f64 {
    let [left, entered] = [from, to].map(|cell| maze.cost(cell).unwrap());
    let cost =
        if maze.step_cost() == StepCost::Mean { left / 2.0 + entered / 2.0 } else { entered };
    cost * if from.row != to.row && from.col != to.col { maze.diagonal() } else { 1.0 }
}

/// Dijkstra's algorithm in floats, with no queue. `costs` are the starting values.
pub(crate) fn float_field(maze: &Maze, mut costs: Vec<f64>, reverse: bool) -> Vec<f64> {
    let size = maze.size();
    let (mut waiting, walls): (Vec<Cell>, Vec<Cell>) =
        size.iter().partition(|&cell| maze.is_open(cell));
    walls.into_iter().for_each(|wall| costs[size.index(wall)] = f64::INFINITY);
    while !waiting.is_empty() {
        let cost = |&place: &usize| costs[size.index(waiting[place])];
        let nearest = (0..waiting.len()).min_by(|one, other| cost(one).total_cmp(&cost(other)));
        let cell = waiting.swap_remove(nearest.unwrap());
        for (_, next) in successors(maze, cell) {
            let step =
                if reverse { step_cost(maze, next, cell) } else { step_cost(maze, cell, next) };
            costs[size.index(next)] = costs[size.index(next)].min(costs[size.index(cell)] + step);
        }
    }
    costs
}

/// The ends of the best paths from the maze's start: its nearest goals if any is within reach,
/// and else the cheapest of the cells that are nearest to one.
pub(crate) fn best_ends(maze: &Maze) -> (bool, Vec<Best>) {
    let rank = |best: &Best| {
        let square = |one: u32, other| u64::from(one.abs_diff(other)).pow(2);
        let gap = |goal: &Cell| square(goal.row, best.cell.row) + square(goal.col, best.cell.col);
        (maze.goals().iter().map(gap).min().unwrap(), best.length)
    };
    let mut ends: Vec<Best> = dijkstra(maze, &[maze.start()]).into_iter().flatten().collect();
    let least = ends.iter().map(rank).min();
    ends.retain(|best| Some(rank(best)) == least);
    (least.is_some_and(|(gap, _)| gap == 0), ends)
}
