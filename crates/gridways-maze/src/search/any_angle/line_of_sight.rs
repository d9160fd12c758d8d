//! Whether a straight line is clear, by a walk along the cells that it crosses (Amanatides and Woo, 1987).

use gridways_core::{Cell, Grid};

/// Tests straight lines on a grid. A point is `[row, col]` from the map's top left corner, in units
/// of 1/`unit` of a cell.
#[derive(Clone, Copy)]
pub(crate) struct Lines<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) unit: i64,
}

impl Lines<'_> {
    fn open(self, cell: [i64; 2]) -> Option<Cell> {
        let cell = Cell::new(cell[0].try_into().ok()?, cell[1].try_into().ok()?);
        self.grid.is_open(cell).then_some(cell)
    }

    /// Whether the four cells around this cell's top left corner form a chequerboard. No line may
    /// pass through such a point.
    fn is_pinch(self, [row, col]: [i64; 2]) -> bool {
        let [own, across, above, left] =
            [[row, col], [row - 1, col - 1], [row - 1, col], [row, col - 1]]
                .map(|cell| self.open(cell).is_some());
        own == across && above == left && own != above
    }

    /// Whether a path may pass through `point` from `one` to `other`, two open cells that touch
    /// that point.
    pub(crate) fn joins(self, point: [i64; 2], one: Cell, other: Cell) -> bool {
        let is_on_lattice = point.iter().all(|units| units % self.unit == 0);
        one == other || !is_on_lattice || !self.is_pinch(point.map(|units| units / self.unit))
    }

    /// The open cells where the line between two different points begins and ends, if it is clear.
    pub(crate) fn trace(self, from: [i64; 2], to: [i64; 2]) -> Option<[Cell; 2]> {
        let both = |value: &dyn Fn(usize) -> i64| [value(0), value(1)];
        let (step, length) = (
            both(&|axis| (to[axis] - from[axis]).signum()),
            both(&|axis| (to[axis] - from[axis]).abs()),
        );
        let mut cell = both(&|axis| (from[axis] - i64::from(step[axis] < 0)).div_euclid(self.unit));
        // A line that runs between two rows or columns needs only one of them.
        let other_side = both(&|axis| i64::from(step[axis] == 0 && from[axis] % self.unit == 0));
        let edge = |cell: [i64; 2], axis: usize| cell[axis] + i64::from(step[axis] > 0);
        let mut ahead = both(&|axis| (edge(cell, axis) * self.unit - from[axis]).abs().max(1));
        let open = |cell: [i64; 2]| {
            self.open(cell)
                .or_else(|| self.open([cell[0] - other_side[0], cell[1] - other_side[1]]))
        };
        let mut ends = [open(cell)?; 2];
        while ahead[0] < length[0] || ahead[1] < length[1] {
            let times = [0, 1].map(|axis| i128::from(ahead[axis]) * i128::from(length[1 - axis]));
            let meets_corner = times[0] == times[1] || other_side != [0, 0];
            if meets_corner && self.is_pinch([edge(cell, 0), edge(cell, 1)]) {
                return None;
            }
            for axis in (0..2).filter(|&axis| times[axis] <= times[1 - axis]) {
                cell[axis] += step[axis];
                ahead[axis] += self.unit;
            }
            ends[1] = open(cell)?;
        }
        Some(ends)
    }

    /// Whether two points see each other. Each comes with the open cell that it belongs to.
    pub(crate) fn sees(
        self,
        (from, start): ([i64; 2], Cell),
        (to, goal): ([i64; 2], Cell),
    ) -> bool {
        let are_joined =
            |[first, last]: [Cell; 2]| self.joins(from, start, first) && self.joins(to, last, goal);
        from == to || self.trace(from, to).is_some_and(are_joined)
    }
}
