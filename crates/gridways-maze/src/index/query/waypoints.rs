//! Builds a list of waypoints that holds only a path's ends and turns.

use gridways_core::Cell;

use crate::model::Moves;

/// A shortest path under construction. It always holds at least its start.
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

    /// Extends the path to a cell in direct reach. That takes at most two straight segments, in
    /// either order, so the one that continues the current heading comes first.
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

    /// Appends the waypoints of a subpath that starts at the current end. `points` omits that
    /// start.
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

    /// Whether `cell` is collinear with the last segment. It is then ahead, as a shortest path
    /// never doubles back.
    #[inline]
    fn heads_for(&self, cell: Cell) -> bool {
        let [.., before, last] = self.points[..] else { return false };
        let rows = |cell: Cell| i64::from(cell.row) - i64::from(last.row);
        let cols = |cell: Cell| i64::from(cell.col) - i64::from(last.col);
        rows(before) * cols(cell) == cols(before) * rows(cell)
    }
}
