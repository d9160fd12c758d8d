//! The cells that a random walk can reach, and its moves between them.

use gridways_core::internal::{Budget, Checkpoint, Halt, SizeExt};

use crate::Cell;
use crate::graph::adjacency::Adjacency;
use crate::graph::arena::Arena;
use crate::graph::bfs::UNREACHED;

/// The nodes are in breadth-first order, so the starts come first.
pub(super) struct Chain {
    pub(super) cells: Vec<Cell>,
    /// The number of starts.
    pub(super) starts: usize,
    pub(super) moves: Adjacency,
}

impl Chain {
    /// Explores the arena from its starts. The moves from a cell are listed only if `goes_on`,
    /// which is given the cell and the fewest moves that reach it.
    pub(super) fn new(
        arena: &Arena,
        goes_on: impl Fn(Cell, u64) -> bool,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let size = arena.size();
        let table_bytes = 4 * size.cells() as u64;
        budget.require(table_bytes, "listing the moves on this board")?;
        let (mut nodes, mut cells) = (vec![UNREACHED; size.cells()], Vec::new());
        let mut node_of = |cell: Cell, cells: &mut Vec<Cell>| {
            let node = &mut nodes[size.index(cell)];
            if *node == UNREACHED {
                *node = cells.len() as u32;
                cells.push(cell);
            }
            *node
        };
        for start in arena.starts() {
            node_of(start, &mut cells);
            budget.fits(table_bytes + 16 * cells.len() as u64)?;
        }
        let (starts, mut moves) = (cells.len(), Adjacency::new());
        let (mut depth, mut level_end) = (0, starts);
        let (mut ends, mut list) = (Vec::new(), Vec::new());
        let mut checkpoint = Checkpoint::new(budget, "listing moves", None);
        while let Some(&cell) = cells.get(moves.len()) {
            if moves.len() == level_end {
                (depth, level_end) = (depth + 1, cells.len());
            }
            if goes_on(cell, depth) {
                arena.moves(cell, &mut ends);
                list.extend(ends.iter().map(|&end| node_of(end, &mut cells)));
            }
            checkpoint.spend(8 * list.len(), moves.len() as u64)?;
            moves.push(&mut list);
            // Twice what is held, since a full vector doubles.
            budget.fits(table_bytes + 2 * (moves.bytes() + 8 * cells.len() as u64))?;
        }
        Ok(Self { cells, starts, moves })
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }
}
