//! IDA* on Manhattan distance, for boards near their goal. For those, setting up the search over
//! pattern databases would cost more than this whole search.

use crate::internal::BoardExt;
use crate::textbook::manhattan::Manhattan;
use crate::{Board, Move};

const MAX_CELLS: usize = 64;
/// This many nodes take about as long as setting up the search over pattern databases.
const MAX_NODES: u32 = 600;
/// Stands for a neighbour that is off the board.
const NOWHERE: u8 = u8::MAX;

/// Finds optimal lengths for one goal.
pub(crate) struct Shallow {
    /// For each tile and each place, the tile's distance from home.
    distances: Vec<[u8; MAX_CELLS]>,
    neighbours: Vec<[u8; 4]>,
}

struct DepthFirst<'a> {
    shallow: &'a Shallow,
    tiles: [u8; MAX_CELLS],
    nodes: u32,
}

impl Shallow {
    /// `None` for a goal of more than 64 cells.
    pub(crate) fn new(goal: &Board) -> Option<Self> {
        let (size, cells) = (goal.size(), goal.size().cells());
        (cells <= MAX_CELLS).then(|| {
            let manhattan = Manhattan::new(goal);
            let of_tile = |tile| match tile {
                0 => [0; MAX_CELLS],
                _ => std::array::from_fn(|place| manhattan.of_tile(tile, place % cells) as u8),
            };
            let around = |place| {
                Move::ALL.map(|step| step.neighbour(size, place).map_or(NOWHERE, |to| to as u8))
            };
            Self {
                distances: (0..cells as u32).map(of_tile).collect(),
                neighbours: (0..cells).map(around).collect(),
            }
        })
    }

    /// The optimal length of a solvable board, or `None` if finding it takes more than
    /// [`MAX_NODES`] nodes.
    pub(crate) fn length(&self, board: &Board) -> Option<u32> {
        let mut search = DepthFirst { shallow: self, tiles: [0; MAX_CELLS], nodes: 0 };
        let mut estimate = 0;
        for (place, &tile) in board.tiles().iter().enumerate() {
            search.tiles[place] = tile as u8;
            estimate += u32::from(self.distances[tile as usize][place]);
        }
        let mut detours = 0;
        while !search.reaches_goal(board.blank() as u8, NOWHERE, estimate, detours)? {
            detours += 1;
        }
        Some(estimate + 2 * detours)
    }
}

impl DepthFirst<'_> {
    /// Whether the goal can be reached with at most `detours` moves that take a tile further from
    /// home. `None` after [`MAX_NODES`] nodes, which also bounds the depth of the recursion.
    fn reaches_goal(
        &mut self,
        blank: u8,
        previous: u8,
        estimate: u32,
        detours: u32,
    ) -> Option<bool> {
        if estimate == 0 {
            return Some(true);
        }
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return None;
        }
        let to = usize::from(blank);
        for place in self.shallow.neighbours[to] {
            if place == NOWHERE || place == previous {
                continue;
            }
            let from = usize::from(place);
            let distances = &self.shallow.distances[usize::from(self.tiles[from])];
            let is_detour = u32::from(distances[to] > distances[from]);
            if is_detour <= detours {
                self.tiles.swap(from, to);
                if self.reaches_goal(
                    place,
                    blank,
                    estimate + 2 * is_detour - 1,
                    detours - is_detour,
                )? {
                    return Some(true);
                }
                self.tiles.swap(from, to);
            }
        }
        Some(false)
    }
}
