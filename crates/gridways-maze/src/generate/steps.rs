//! A breadth-first search that is tuned for the generator, which searches each of many small grids
//! once.

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, GridExt};
use gridways_core::{Cell, Grid, Stop};

use crate::model::{Lattice, direction};

/// A grid with its geometry, which is `None` for flat squares.
#[derive(Clone, Copy)]
pub(super) struct Floor<'a>(pub(super) &'a Grid, pub(super) Option<Lattice>);

impl Floor<'_> {
    /// As [`visit`], on any lattice.
    #[inline]
    pub(super) fn visit(
        self,
        from: Cell,
        budget: &Budget,
        mut each: impl FnMut(Cell, u64) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let Self(grid, Some(lattice)) = self else { return visit(self.0, from, budget, each) };
        let (mut unseen, mut level, mut steps) = (grid.clone(), vec![from], 0);
        unseen.set(from, false);
        while !level.is_empty() {
            budget.check()?;
            for cell in std::mem::take(&mut level) {
                if each(cell, steps).is_break() {
                    return Ok(());
                }
                for next in direction::each_of(lattice.steps(cell))
                    .filter_map(|dir| lattice.neighbour(cell, dir))
                {
                    level.extend(unseen.is_open(next).then_some(next));
                    unseen.set(next, false);
                }
            }
            steps += 1;
        }
        Ok(())
    }
}

/// The length of a shortest path between two connected cells.
pub(super) fn between(floor: Floor, from: Cell, to: Cell, budget: &Budget) -> Result<u64, Stop> {
    let mut length = 0;
    floor.visit(from, budget, |cell, steps| {
        length = steps;
        if cell == to { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(length)
}

/// Calls `each` with every reachable cell and its distance from `from`, nearest first, until it
/// breaks. No distances are stored.
#[inline]
pub(super) fn visit(
    grid: &Grid,
    from: Cell,
    budget: &Budget,
    mut each: impl FnMut(Cell, u64) -> ControlFlow<()>,
) -> Result<(), Stop> {
    // A cell is identified by the index of its bit. Padding after each row, and a row of walls
    // above and below, give every neighbour a valid index.
    let (rows, width) = (grid.size().rows, grid.size().cols as usize / 64 + 1);
    let mut unseen = vec![0u64; (rows as usize + 2) * width];
    for (words, row) in unseen.chunks_exact_mut(width).skip(1).zip(0..rows) {
        words[..grid.words_per_row()].copy_from_slice(grid.row(row));
    }
    let down = 64 * width;
    let from = (from.row as usize + 1) * down + from.col as usize;
    // A small maze has one word per row, where a shift replaces the division.
    let row_of = |place: usize| if width == 1 { place / 64 } else { place / down };
    let cell = |place| Cell::new(row_of(place) as u32 - 1, (place - row_of(place) * down) as u32);
    unseen[from / 64] &= !(1 << (from % 64));
    // The queue is `queue[head..tail]`, and the cells before `level_end` are `steps` away.
    let mut queue = vec![from; 1 << 9];
    let (mut head, mut tail, mut level_end, mut steps, mut seen) = (0, 1, 1, 0, 0);
    while head < tail && each(cell(queue[head]), steps).is_continue() {
        if tail + 4 > queue.len() {
            queue.drain(..head);
            (seen, tail, level_end, head) = (seen + head as u64, tail - head, level_end - head, 0);
            queue.resize((4 * tail).max(1 << 14), 0);
            budget.report("solving", seen, None)?;
        }
        let place = queue[head];
        // Each neighbour is written to the queue, and the tail advances only if it is new. A branch
        // on that would be mispredicted.
        for neighbour in [place - 1, place + 1, place - down, place + down] {
            let (word, bit) = (&mut unseen[neighbour / 64], 1 << (neighbour % 64));
            queue[tail] = neighbour;
            tail += usize::from(*word & bit != 0);
            *word &= !bit;
        }
        head += 1;
        steps += u64::from(head == level_end);
        level_end = std::hint::select_unpredictable(head == level_end, tail, level_end);
    }
    Ok(())
}
