//! Waypoints, with no point but the ends and the turns.

use gridways_core::Cell;

use crate::model::Moves;

/// A shortest path being written. It is never empty.
pub(crate) struct Waypoints<'a> {
    points: &'a mut Vec<Cell>,
    moves: Moves,
}

impl<'a> Waypoints<'a> {
    pub(crate) fn new(points: &'a mut Vec<Cell>, moves: Moves, start: Cell) -> Self {
        points.clear();
        points.push(start);
        Self { points, moves }
    }

    /// Extends the path to a cell in direct reach. The two legs of that way may come in either
    /// order, so it takes first the one that keeps the heading.
    #[inline]
    pub(crate) fn cross_to(&mut self, to: Cell) {
        let from = self.points[self.points.len() - 1];
        let (early, late) = (self.moves.bend(from, to), self.moves.bend(to, from));
        if early != from && early != to {
            self.line_to(if self.heads_for(late) { late } else { early });
        }
        if from != to {
            self.line_to(to);
        }
    }

    /// Goes on through the waypoints of a later part of the path, those after its start.
    #[inline]
    pub(crate) fn follow(&mut self, mut points: impl Iterator<Item = Cell>) {
        if let Some(first) = points.next() {
            self.line_to(first);
            self.points.extend(points);
        }
    }

    #[inline]
    fn line_to(&mut self, to: Cell) {
        let kept = self.points.len() - usize::from(self.heads_for(to));
        self.points.truncate(kept);
        self.points.push(to);
    }

    /// Whether `cell` is in line with the last leg, and so ahead: a shortest path never doubles back.
    #[inline]
    fn heads_for(&self, cell: Cell) -> bool {
        let [.., before, last] = self.points[..] else { return false };
        let rows = |cell: Cell| i64::from(cell.row) - i64::from(last.row);
        let cols = |cell: Cell| i64::from(cell.col) - i64::from(last.col);
        rows(before) * cols(cell) == cols(before) * rows(cell)
    }
}
