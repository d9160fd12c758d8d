//! Limits each move's work to the cells that the piece can have reached, and from which it can
//! still reach the target in the moves that are left.
//!
//! Each of those two sets lies within an octagon. The start's octagon only grows, so a place
//! outside it has never been written, and correctly holds 0. A place outside the target's octagon
//! may be out of date, but cannot affect the answer.
//!
//! That argument needs each place of a buffer to stand for the same cell throughout. This fails if
//! the phase takes more than two moves to repeat, and then only the start's octagon is used.

use std::ops::Range;

use super::layout::{ALIGN, Layout};
use crate::Cell;
use crate::graph::arena::Arena;

/// Down, right, and the two diagonals.
const AXES: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
/// Rows of fewer places than this are not worth trimming one by one.
const NARROW: usize = 8 * ALIGN;

pub(crate) struct Cone<'a> {
    arena: &'a Arena,
    layout: &'a Layout,
    steps: u64,
    /// Along each axis, the least and the greatest displacement of a move. The range always
    /// includes 0.
    deltas: [(i64, i64); 4],
}

impl<'a> Cone<'a> {
    pub(crate) fn new(arena: &'a Arena, layout: &'a Layout, steps: u64) -> Self {
        let deltas = AXES.map(|(down, right)| {
            let deltas = arena.leaps.iter().map(|it| down * it.offset.row + right * it.offset.col);
            deltas.fold((0, 0), |(least, most), delta| (delta.min(least), delta.max(most)))
        });
        Self { arena, layout, steps, deltas }
    }

    /// Along each axis, the range of the cells that can affect the answer after `step` moves.
    fn octagon(&self, step: u64) -> [(i64, i64); 4] {
        let (rows, cols) = (i64::from(self.arena.size().rows), i64::from(self.arena.size().cols));
        let board = [(0, rows - 1), (0, cols - 1), (0, rows + cols), (-cols, rows)];
        let [done, left] = [step, self.steps - step].map(|moves| moves.min(1 << 34) as i64);
        let has_fixed_places = self.layout.phase(2) == self.layout.phase(0);
        std::array::from_fn(|axis| {
            let ((mut low, mut high), (least, most)) = (board[axis], self.deltas[axis]);
            let along =
                |at: Cell| AXES[axis].0 * i64::from(at.row) + AXES[axis].1 * i64::from(at.col);
            if let Some(from) = self.arena.from.map(along) {
                (low, high) = (low.max(from + done * least), high.min(from + done * most));
            }
            if let Some(to) = self.arena.to.filter(|_| has_fixed_places).map(along) {
                (low, high) = (low.max(to - left * most), high.min(to - left * least));
            }
            (low, high)
        })
    }

    /// Fills `spans` with the parts of `within` that cover the octagon after `step` moves.
    pub(crate) fn spans(&self, step: u64, within: &Range<usize>, spans: &mut Vec<Range<usize>>) {
        let Layout { width, stride, .. } = *self.layout;
        let [rows, cols, sums, differences] = self.octagon(step);
        spans.clear();
        let mut cover = |first: i64, last: i64| {
            let start = (first as usize / stride / ALIGN * ALIGN).max(within.start);
            let end = (last as usize / stride + 1).next_multiple_of(ALIGN).min(within.end);
            match spans.last_mut() {
                _ if first > last || start >= end => {}
                Some(span) if span.end >= start => span.end = end,
                _ => spans.push(start..end),
            }
        };
        let along = |row: i64, col: i64| row * width as i64 + col;
        if rows.0 > rows.1 || cols.0 > cols.1 {
            return;
        } else if width < NARROW * stride {
            return cover(along(rows.0, cols.0), along(rows.1, cols.1));
        }
        let [top, bottom] = [within.start, within.end].map(|place| (place * stride / width) as i64);
        for row in rows.0.max(top)..=rows.1.min(bottom) {
            let first = cols.0.max(sums.0 - row).max(row - differences.1);
            let last = cols.1.min(sums.1 - row).min(row - differences.0);
            if first <= last {
                cover(along(row, first), along(row, last));
            }
        }
    }
}
