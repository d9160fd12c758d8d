//! Places a start and a goal somewhere other than the corners.

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, GridExt, Lengths, Random};
use gridways_core::{Cell, Grid, Stop};

use super::steps::Floor;

/// Opens a corridor from 0,0 along the top row and down to `first`, the first cell of its region.
/// Returns 0,0.
pub(super) fn open_to_origin(grid: &mut Grid, first: Cell) -> Cell {
    (0..=first.col).for_each(|col| grid.set(Cell::new(0, col), true));
    (0..first.row).for_each(|row| grid.set(Cell::new(row, first.col), true));
    Cell::new(0, 0)
}

/// A start, a goal and the steps between them. The start is `first` if it `is_fixed`, and otherwise
/// a random cell of its region. The goal is a random cell whose distance is within `lengths`, or
/// the farthest cell if there is none.
pub(super) fn at_random(
    floor: Floor,
    first: Cell,
    is_fixed: bool,
    lengths: Lengths,
    random: &mut Random,
    budget: &Budget,
) -> Result<(Cell, Cell, u64), Stop> {
    let apart = Lengths { least: lengths.least.max(1).min(lengths.most), ..lengths };
    let from =
        if is_fixed { first } else { any_cell(floor, first, Lengths::ANY, random, budget)?.0 };
    let (to, steps) = any_cell(floor, from, apart, random, budget)?;
    if is_fixed || apart.contains(steps) {
        return Ok((from, to, steps));
    }
    // In a tree, the farthest cell from anywhere is an end of a longest path.
    let (other, steps) = any_cell(floor, to, apart, random, budget)?;
    Ok(if random.below(2) == 0 { (to, other, steps) } else { (other, to, steps) })
}

/// A cell drawn uniformly from those at these `distances` from `from`, and its distance. If there
/// is none, the farthest cell.
pub(super) fn any_cell(
    floor: Floor,
    from: Cell,
    distances: Lengths,
    random: &mut Random,
    budget: &Budget,
) -> Result<(Cell, u64), Stop> {
    let (mut chosen, mut candidates) = ((from, 0), 0);
    // Reservoir sampling, so that no list of cells is kept.
    floor.visit(from, budget, |cell, steps| {
        if steps > distances.most {
            return ControlFlow::Break(());
        }
        candidates += u64::from(steps >= distances.least);
        if candidates <= 1 || random.below(candidates) == 0 {
            chosen = (cell, steps);
        }
        ControlFlow::Continue(())
    })?;
    Ok(chosen)
}
