//! Counting walks of any length in one pass over the board, for a piece that never moves backwards.
//!
//! If every leap leads to a later cell in some reading order, there is no cycle, and a cell's count
//! is complete when the pass reaches it. Only the rows within one leap are stored, and rides are
//! running sums.

use gridways_core::internal::{Budget, Checkpoint, Halt, SizeExt};

use crate::algebra::Ring;
use crate::graph::arena::Arena;
use crate::model::leap::Leap;
use crate::{Cell, Size};

/// Whether rows, and columns, are read backwards.
#[derive(Clone, Copy)]
pub(crate) struct Order([bool; 2]);

impl Order {
    /// The order that all the leaps follow, if there is one.
    pub(crate) fn of(arena: &Arena) -> Option<Self> {
        let follows = |&[up, left]: &[bool; 2]| {
            let turn = |step: i64, backwards: bool| if backwards { -step } else { step };
            arena
                .leaps
                .iter()
                .all(|it| (turn(it.offset.row, up), turn(it.offset.col, left)) > (0, 0))
        };
        let orders = [[false, false], [false, true], [true, false], [true, true]];
        orders.into_iter().find(follows).filter(|_| !arena.overlapping).map(Self)
    }

    fn cells(self, size: Size) -> impl Iterator<Item = Cell> {
        let along = |place: u32, side: u32, back: bool| if back { side - 1 - place } else { place };
        let [up, left] = self.0;
        size.iter()
            .map(move |at| Cell::new(along(at.row, size.rows, up), along(at.col, size.cols, left)))
    }
}

/// Calls `take` with each target and its count. `take` returns how many bytes it stored, for the
/// memory limit. O(cells × leaps) additions.
pub(crate) fn each_count<R: Ring>(
    arena: &Arena,
    order: Order,
    ring: &R,
    budget: &Budget,
    mut take: impl FnMut(Cell, R::Value) -> usize,
) -> Result<(), Halt> {
    let size = arena.size();
    let rows = |leap: &Leap| leap.offset.row.unsigned_abs() as u32 + 1;
    let held: usize = arena.leaps.iter().map(|leap| Size::new(rows(leap), size.cols).cells()).sum();
    budget.require((held * size_of::<R::Value>()) as u64, "counting")?;
    // For each leap, a ring buffer of the next few rows: the walks that arrive at each cell by that
    // leap.
    let mut arrivals: Vec<_> = (arena.leaps.iter())
        .map(|leap| vec![R::Value::default(); Size::new(rows(leap), size.cols).cells()])
        .collect();
    let slot = |cell: Cell, leap: &Leap| size.index(Cell::new(cell.row % rows(leap), cell.col));
    let mut checkpoint = Checkpoint::new(budget, "counting", Some(size.cells() as u64));
    let (mut kept, mut longest) = (0, 1);
    for (done, cell) in (0..).zip(order.cells(size)).filter(|it| arena.grid.is_open(it.1)) {
        let mut count = ring.small(arena.from.is_none_or(|from| from == cell).into());
        for (leap, arrivals) in arena.leaps.iter().zip(&arrivals) {
            ring.add(&mut count, &arrivals[slot(cell, leap)]);
        }
        for (leap, arrivals) in arena.leaps.iter().zip(&mut arrivals) {
            let riding = std::mem::take(&mut arrivals[slot(cell, leap)]);
            if let Some(next) = arena.leap(cell, leap) {
                let mut sent = if leap.rides { riding } else { R::Value::default() };
                ring.add(&mut sent, &count);
                arrivals[slot(next, leap)] = sent;
            }
        }
        longest = longest.max(R::words(&count));
        if arena.is_target(cell) {
            kept += take(cell, count);
        }
        if arena.to == Some(cell) {
            break;
        }
        if longest > 1 {
            budget.fits((kept + held * (size_of::<R::Value>() + 9 * (longest - 1))) as u64)?;
        }
        checkpoint.spend(arena.leaps.len() * (4 + longest), done)?;
    }
    Ok(())
}
