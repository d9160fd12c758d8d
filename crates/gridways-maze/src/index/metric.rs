//! Lengths a + b√2 as integers that keep their order.

use crate::{Cell, Moves};

/// Longer than any path, yet the sum of two does not overflow.
pub(super) const FAR: u64 = u64::MAX / 2;

/// With this many open cells a path is shorter than 2^61.
pub(super) const MOST_CELLS: usize = 1 << 30;

/// What a straight and a diagonal step count for.
///
/// Their ratio is a convergent of √2, so no fraction with a smaller denominator lies between the
/// two. Paths whose numbers of diagonals differ by less than that denominator therefore compare
/// just as they do with the true √2, and a path has fewer steps than the map has open cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Metric {
    straight: u64,
    diagonal: u64,
}

impl Metric {
    pub(super) fn new(moves: Moves, open_cells: usize) -> Self {
        if moves == Moves::Four {
            return Self { straight: 1, diagonal: 2 };
        }
        let (mut straight, mut diagonal) = (2, 3);
        while straight < open_cells as u64 {
            (straight, diagonal) = (straight + diagonal, 2 * straight + diagonal);
        }
        Self { straight, diagonal }
    }

    /// The distance if there were no walls.
    #[inline]
    pub(super) fn between(self, a: Cell, b: Cell) -> u64 {
        let (rows, cols) = (a.row.abs_diff(b.row), a.col.abs_diff(b.col));
        u64::from(rows.min(cols)) * self.diagonal + u64::from(rows.abs_diff(cols)) * self.straight
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::CutCorners;

    #[test]
    fn the_closest_calls_go_as_they_do_with_the_true_root() {
        for cells in [1, 2, 3, 29, 30, 70, 5741, 262_144, MOST_CELLS] {
            let metric = Metric::new(Moves::Eight(CutCorners::Never), cells);
            let convergents =
                (1..30).map(|power| Metric::new(Moves::Eight(CutCorners::Never), 1 << power));
            let hardest = convergents.flat_map(|near| [near.straight, near.diagonal]);
            for diagonals in (1..6000).chain(hardest).filter(|&count| count < cells as u64) {
                let below = (2 * diagonals * diagonals).isqrt();
                assert!(below * metric.straight < diagonals * metric.diagonal);
                assert!((below + 1) * metric.straight > diagonals * metric.diagonal);
            }
            assert!(cells as u64 * metric.diagonal < 1 << 61);
        }
    }
}
