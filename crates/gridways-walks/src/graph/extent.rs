//! Cutting the board down to the part that a question's walks can touch.

use gridways_core::internal::{Budget, ErrorExt, GridExt, SizeExt};

use super::arena::Arena;
use crate::internal::PointExt;
use crate::model::setup::Setup;
use crate::{Error, Grid, Point, Size};

impl Setup<'_> {
    /// The part of the board that walks of up to `horizon` moves can touch.
    pub(crate) fn arena(&self, horizon: Option<u64>, budget: &Budget) -> Result<Arena, Error> {
        let whole = self.rides() || !self.is_flat() || (self.each && !self.is_infinite());
        let horizon = horizon.filter(|_| !whole);
        let size = self.board.size();
        let rows = self.span(|point| point.row, size.map(|size| size.rows), horizon);
        let cols = self.span(|point| point.col, size.map(|size| size.cols), horizon);
        let (Some((top, rows)), Some((left, cols))) = (rows, cols) else {
            return Arena::without_walks();
        };
        let size = Size::checked(rows, cols).map_err(|_| {
            Error::too_large(
                "these walks range over more than 2^31 cells of the infinite board; \
                 ask for fewer <<steps>> or a nearer target, or give <<board>> a size",
            )
        })?;
        budget.require(Grid::bytes_for(size), "this board")?;
        let origin = Point::new(top as i64, left as i64);
        Ok(Arena::new(self, self.window(origin, size)?, origin))
    }

    /// As [`arena`](Self::arena), when only the number of walks matters. On the empty infinite
    /// board with no target, all cells are alike. They are then replaced by one cell that has a
    /// loop for each move.
    pub(crate) fn counting_arena(
        &self,
        horizon: Option<u64>,
        budget: &Budget,
    ) -> Result<Arena, Error> {
        if self.is_translation_invariant() {
            Arena::loops(self.leaps.len())
        } else {
            self.arena(horizon, budget)
        }
    }

    pub(crate) fn is_translation_invariant(&self) -> bool {
        self.is_infinite() && self.blocks.is_empty() && self.to.is_none() && !self.each
    }

    /// The open cells of a rectangle that lies on the board.
    pub fn window(&self, origin: Point, size: Size) -> Result<Grid, Error> {
        let mut grid = match (self.board.obstacles(), origin.cell_from(Point::default())) {
            (Some(grid), _) if grid.size() == size => grid.clone(),
            (Some(grid), Some(corner)) => Grid::from_fn(size, |cell| {
                grid.is_open((corner.row + cell.row, corner.col + cell.col).into())
            })?,
            _ => Grid::open(size)?,
        };
        let blocks = self.blocks.iter().filter_map(|block| block.cell_from(origin));
        blocks.filter(|&cell| size.contains(cell)).for_each(|cell| grid.set(cell, false));
        Ok(grid)
    }

    /// Along one axis, the first row (or column) that the walks can touch, and the number of such
    /// rows. `None` if the target is more than `horizon` moves away.
    fn span(
        &self,
        axis: fn(Point) -> i64,
        side: Option<u32>,
        horizon: Option<u64>,
    ) -> Option<(i128, u64)> {
        let (mut low, mut high) = side.map_or((-1 << 100, 1 << 100), |n| (0, i128::from(n) - 1));
        if let Some(steps) = horizon.map(i128::from) {
            let moves = || self.leaps.iter().map(|leap| i128::from(axis(leap.offset)));
            let (up, down) = (moves().fold(0, i128::max), -moves().fold(0, i128::min));
            let [from, to] = [self.from, self.to].map(|end| end.map(|at| i128::from(axis(at))));
            let mut narrow =
                |least: i128, most: i128| (low, high) = (low.max(least), high.min(most));
            from.inspect(|from| narrow(from - steps * down, from + steps * up));
            to.inspect(|to| narrow(to - steps * up, to + steps * down));
            if let (Some(from), Some(to)) = (from, to) {
                if to - from > steps * up || from - to > steps * down {
                    return None;
                }
                // A walk can stray only so far and still reach the target in `steps` moves.
                let (both, detour) = (up + down, steps * up * down);
                if both > 0 {
                    narrow(
                        (from * up + to * down - detour).div_euclid(both),
                        (from * down + to * up + detour).div_euclid(both),
                    );
                }
            }
        }
        Some((low, u64::try_from(high - low + 1).unwrap_or(u64::MAX)))
    }
}
