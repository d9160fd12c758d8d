//! The heuristic that a table of landmarks gives towards one set of goals.

use gridways_core::Size;
use gridways_core::internal::SizeExt;

use crate::graph::Node;
use crate::search::landmark_table::{COLUMNS, HALF, Row};

/// Entries are capped at this value. That can only shrink a difference, so the bounds stay
/// admissible.
pub(crate) const FAR: i32 = 1 << 30;

#[derive(Clone, Copy)]
pub(crate) struct Bounds<'a> {
    rows: &'a [Row<i32>],
    /// In each column, the entry of the goal that gives the least bound.
    goals: Row<i32>,
    /// The units of cost that a bound of 1 stands for.
    pub(super) unit: f64,
}

impl<'a> Bounds<'a> {
    /// `rows` has a row for each node of a table of this `size`.
    #[inline]
    pub(crate) fn new(rows: &'a [Row<i32>], unit: f64, goals: &[Node], size: Size) -> Self {
        let mut nearest =
            Row::<i32, COLUMNS>(std::array::from_fn(|lane| if lane < HALF { FAR } else { 0 }));
        for Row(row) in goals.iter().map(|&goal| &rows[size.index(goal)]) {
            for (lane, entry) in nearest.0.iter_mut().enumerate() {
                *entry = if lane < HALF { row[lane].min(*entry) } else { row[lane].max(*entry) };
            }
        }
        Self { rows, goals: nearest, unit }
    }

    /// Prefetches the row at `index`, which need not be on the map. Without this, waiting for the
    /// rows takes a third of a query's time.
    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        let row = self.rows.as_ptr().wrapping_add(index).cast::<i8>();
        for _line in [row, row.wrapping_add(64)] {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: every x86-64 has SSE, and a prefetch never faults, whatever its address.
            unsafe {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_line);
            }
        }
    }

    /// A lower bound on the path from the node at `index` to a goal.
    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> i32 {
        let (Row(row), Row(goals)) = (&self.rows[index], &self.goals);
        let gap =
            |lane: usize| (goals[lane] - row[lane]).max(row[HALF + lane] - goals[HALF + lane]);
        (0..HALF).map(gap).fold(0, i32::max)
    }
}
