//! The goals of one search, and the heuristic distance to them.

use gridways_core::Cell;

use crate::model::{Length, Metric};

/// With up to this many goals, the heuristic is the distance to the nearest. With more, it is the
/// distance to their bounding box.
const FEW: usize = 16;

/// Replaces [`FEW`] in `quick_heuristic`, which is evaluated at every cell.
const VERY_FEW: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Goals<'a> {
    cells: &'a [Cell],
    top_left: Cell,
    bottom_right: Cell,
}

impl<'a> Goals<'a> {
    /// `cells` are open and sorted.
    #[inline]
    pub(crate) fn new(cells: &'a [Cell]) -> Self {
        let (mut top_left, mut bottom_right) = (Cell::new(u32::MAX, u32::MAX), Cell::default());
        for cell in cells {
            top_left = Cell::new(top_left.row.min(cell.row), top_left.col.min(cell.col));
            bottom_right =
                Cell::new(bottom_right.row.max(cell.row), bottom_right.col.max(cell.col));
        }
        Self { cells, top_left, bottom_right }
    }

    pub(crate) fn cells(&self) -> &'a [Cell] {
        self.cells
    }

    pub(crate) fn are_few(&self) -> bool {
        self.cells.len() <= FEW
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        match self.cells {
            &[goal] => goal == cell,
            cells => cells.binary_search(&cell).is_ok(),
        }
    }

    /// A consistent lower bound on the distance from `cell` to the nearest goal. There must be at
    /// least one goal.
    #[inline]
    pub(crate) fn heuristic<L: Length>(&self, metric: Metric<L>, cell: Cell) -> L {
        match self.cells {
            &[goal] => metric.between(cell, goal),
            _ => self.heuristic_for_several(FEW, metric, cell),
        }
    }

    /// As [`heuristic`](Self::heuristic), but uses the bounding box above [`VERY_FEW`] goals.
    #[inline]
    pub(crate) fn quick_heuristic<L: Length>(&self, metric: Metric<L>, cell: Cell) -> L {
        match self.cells {
            &[goal] => metric.between(cell, goal),
            _ => self.heuristic_for_several(VERY_FEW, metric, cell),
        }
    }

    /// The least `distance` to a goal, or with more than [`VERY_FEW`] goals a lower bound on it.
    /// `is_nearest` says that clamping `cell` to the goals' bounding box gives the box's nearest cell,
    /// which may be false on hexagons or with joined edges. If so, the bound is the distance to that
    /// cell, and otherwise 0.
    #[inline(always)]
    pub(crate) fn least_of<L: Length>(
        &self,
        is_nearest: bool,
        cell: Cell,
        distance: impl Fn(Cell) -> L,
    ) -> L {
        match self.cells {
            &[goal] => distance(goal),
            cells if cells.len() <= VERY_FEW => {
                cells.iter().map(|&goal| distance(goal)).reduce(L::lesser).unwrap_or_default()
            }
            _ if is_nearest => distance(self.nearest_in_box(cell)),
            _ => L::default(),
        }
    }

    #[inline]
    fn nearest_in_box(&self, cell: Cell) -> Cell {
        let row = cell.row.clamp(self.top_left.row, self.bottom_right.row);
        Cell::new(row, cell.col.clamp(self.top_left.col, self.bottom_right.col))
    }

    fn heuristic_for_several<L: Length>(&self, few: usize, metric: Metric<L>, cell: Cell) -> L {
        if self.cells.len() <= few {
            let each = self.cells.iter().map(|&goal| metric.between(cell, goal));
            return each.reduce(L::lesser).unwrap_or_default();
        }
        metric.between(cell, self.nearest_in_box(cell))
    }
}
