//! The search for boards too big for tables: Manhattan distance plus linear conflicts
//! (Hansson, Mayer and Yung, 1992).
//!
//! Tiles that are in their home line cannot pass one another within it. All those outside a longest
//! increasing subsequence must step out of the line and back, which is two moves that Manhattan
//! distance does not count.

use std::ops::ControlFlow;

use gridways_core::internal::SizeExt;

use super::subtree::{Traversal, Tree, Visitor};
use crate::{Cell, Move, Size};

/// Conflicts in longer lines are ignored, because the subsequence is tracked in the bits of one
/// word.
const MAX_LINE_LENGTH: u32 = u64::BITS;

#[derive(Clone)]
pub(super) struct Conflicts {
    size: Size,
    /// For each place, the home of the tile there.
    homes: Vec<Cell>,
    blank: usize,
    estimate: u32,
}

impl Conflicts {
    pub(super) fn new(size: Size, homes: Vec<u32>, blank: usize) -> Self {
        let homes = homes.into_iter().map(|home| size.cell(home as usize)).collect();
        let mut board = Self { size, homes, blank, estimate: 0 };
        let tiles = (0..size.cells()).filter(|&place| place != blank);
        let distances = tiles.map(|place| board.distance(place));
        let rows = (0..size.rows).map(|row| board.row_detours(row));
        let cols = (0..size.cols).map(|col| board.col_detours(col));
        // Saturating keeps it a lower bound on boards far too big to search.
        board.estimate = distances.chain(rows).chain(cols).fold(0, u32::saturating_add);
        board
    }

    fn distance(&self, place: usize) -> u32 {
        let (cell, home) = (self.size.cell(place), self.homes[place]);
        cell.row.abs_diff(home.row) + cell.col.abs_diff(home.col)
    }

    fn row_detours(&self, row: u32) -> u32 {
        let first = self.size.index(Cell::new(row, 0));
        self.detours(first, 1, self.size.cols, |home| (home.row == row).then_some(home.col))
    }

    fn col_detours(&self, col: u32) -> u32 {
        let (first, stride) = (col as usize, self.size.cols as usize);
        self.detours(first, stride, self.size.rows, |home| (home.col == col).then_some(home.row))
    }

    /// The extra moves that the conflicts in one line cost. It finds the longest increasing
    /// subsequence by patience sorting, with the tops of the piles as the bits of a word.
    fn detours(
        &self,
        first: usize,
        stride: usize,
        length: u32,
        home_in_line: impl Fn(Cell) -> Option<u32>,
    ) -> u32 {
        if length > MAX_LINE_LENGTH {
            return 0;
        }
        let places = (0..length as usize).map(|at| first + at * stride);
        let tiles = places.filter(|&place| place != self.blank);
        let (mut tops, mut out_of_order) = (0u64, 0);
        for home in tiles.filter_map(|place| home_in_line(self.homes[place])) {
            let higher = tops & u64::MAX << home;
            tops ^= higher & higher.wrapping_neg() | 1 << home;
            out_of_order += u32::from(higher != 0);
        }
        2 * out_of_order
    }

    /// Moves the blank to the neighbouring `place`.
    fn swap(&mut self, place: usize) {
        self.homes.swap(self.blank, place);
        self.blank = place;
    }

    /// Moves the blank to `place` and updates the estimate. Conflicts can change only in a home
    /// line that the tile enters or leaves.
    fn slide(&mut self, place: usize) {
        let (from, to) = (self.size.cell(place), self.size.cell(self.blank));
        let (home, vacated) = (self.homes[place], self.blank);
        let detours = |board: &Self| match from.col == to.col {
            true if home.row == from.row || home.row == to.row => board.row_detours(home.row),
            false if home.col == from.col || home.col == to.col => board.col_detours(home.col),
            _ => 0,
        };
        let before = self.distance(place) + detours(self);
        self.swap(place);
        self.estimate = self.estimate - before + self.distance(vacated) + detours(self);
    }

    fn neighbour(&self, step: Move) -> Option<usize> {
        step.neighbour(self.size, self.blank)
    }
}

impl Tree for Conflicts {
    fn estimate(&self) -> u32 {
        self.estimate
    }

    fn explore(&self, traversal: Traversal, visitor: &mut Visitor) -> ControlFlow<()> {
        let mut board = self.clone();
        let mut path = traversal.prefix.to_vec();
        for &step in &path {
            board.slide(board.neighbour(step).expect("a prefix is a path"));
        }
        // For each move after the prefix, the blank and the estimate before it.
        let mut trail = Vec::new();
        let mut tried = 0;
        loop {
            if tried == 0 && (path.len() == traversal.depth as usize || board.estimate == 0) {
                visitor.found_path(path.len() as u32, || path.clone())?;
                tried = Move::ALL.len();
            } else if tried == 0 {
                visitor.expand(std::iter::once(path.len() as u32))?;
            }
            if let Some(&step) = Move::ALL.get(tried) {
                tried += 1;
                let is_undoing = path.last() == Some(&step.opposite());
                let Some(place) = board.neighbour(step).filter(|_| !is_undoing) else { continue };
                trail.push((board.blank, board.estimate));
                path.push(step);
                board.slide(place);
                let is_within_bound =
                    i64::from(board.estimate) <= traversal.max_estimate(path.len() as u32);
                tried = if is_within_bound { 0 } else { Move::ALL.len() };
            } else if let Some((blank, estimate)) = trail.pop() {
                board.swap(blank);
                board.estimate = estimate;
                tried = path.pop().map_or(0, |step| step as usize + 1);
            } else {
                return ControlFlow::Continue(());
            }
        }
    }
}
