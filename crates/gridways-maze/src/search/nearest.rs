//! The cells within reach that are nearest, in a straight line, to goals that are not.

use std::cmp::Ordering;

use gridways_core::internal::Halt;

use super::bfs;
use super::successors::Successors;
use crate::{Cell, Moves};

/// The square of the straight line between two cells.
pub(crate) fn gap(one: Cell, other: Cell) -> u64 {
    let square = |one: u32, other| u64::from(one.abs_diff(other)).pow(2);
    square(one.row, other.row) + square(one.col, other.col)
}

/// Fills `nearest`, sorted. The `goals` are sorted, and may be walls. Only cells whose row and
/// column are multiples of `scale` count.
pub(crate) fn cells(
    search: bfs::Search,
    start: Cell,
    goals: &[Cell],
    scale: u32,
    scratch: &mut bfs::Scratch,
    nearest: &mut Vec<Cell>,
) -> Result<(), Halt> {
    let mut least = u64::MAX;
    nearest.clear();
    search.flood(start, scratch, |cell| {
        // From a cell that is open on all four sides, one step leads nearer.
        let sides = Successors::of(Moves::Four).legal(search.open.around(search.open.place(cell)));
        if sides != 0b1111 && (cell.row | cell.col) % scale == 0 {
            let gap = least_gap(cell, goals, least);
            match gap.cmp(&least) {
                Ordering::Less => {
                    least = gap;
                    nearest.clear();
                    nearest.push(cell);
                }
                Ordering::Equal => nearest.push(cell),
                Ordering::Greater => {}
            }
        }
        false
    })?;
    nearest.sort_unstable();
    Ok(())
}

/// The gap to the nearest goal, if it is at most `bound`. Only the two goals beside the cell's
/// column matter in each row that is near enough.
fn least_gap(cell: Cell, goals: &[Cell], bound: u64) -> u64 {
    let reach = bound.isqrt() as u32;
    let mut rest =
        &goals[goals.partition_point(|goal| goal.row < cell.row.saturating_sub(reach))..];
    let mut least = u64::MAX;
    while let Some(first) = rest.first().filter(|goal| goal.row <= cell.row.saturating_add(reach)) {
        let (row, later) = rest.split_at(rest.partition_point(|goal| goal.row == first.row));
        let beside = row.partition_point(|goal| goal.col < cell.col).saturating_sub(1);
        least = row[beside..].iter().take(2).fold(least, |least, &goal| least.min(gap(cell, goal)));
        rest = later;
    }
    least
}
