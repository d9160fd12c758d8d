//! The fewest moves to every cell, by breadth-first search.

use super::effort::Pace;
use super::field::Field;
use crate::{Cell, Error};
use gridways_core::internal::{Budget, Halt, SizeExt};

pub(super) const UNREACHED: u32 = u32::MAX;

/// Refuses a search that does not fit in memory.
pub(super) fn require(field: &Field, budget: &Budget) -> Result<(), Error> {
    let bytes_a_cell = if field.from.is_some() { 6 } else { 20 };
    budget.require(field.size().cells() as u64 * bytes_a_cell, "searching this board")
}

/// Moves from the nearest start to each cell, in reading order. The search goes `horizon` moves
/// deep, and no deeper than `until`. O(cells × leaps) for a leaper.
pub(super) fn depths(
    field: &Field,
    horizon: Option<u64>,
    until: Option<Cell>,
    budget: &Budget,
) -> Result<Vec<u32>, Halt> {
    let size = field.size();
    require(field, budget)?;
    let mut depths = vec![UNREACHED; size.cells()];
    let (mut level, mut next): (Vec<Cell>, _) = (field.starts().collect(), Vec::new());
    level.iter().for_each(|&cell| depths[size.index(cell)] = 0);
    let mut pace = Pace::new(budget, "searching", Some(size.cells() as u64));
    let (mut depth, mut done) = (0, 0);
    while !level.is_empty()
        && horizon.is_none_or(|horizon| u64::from(depth) < horizon)
        && until.is_none_or(|cell| depths[size.index(cell)] == UNREACHED)
    {
        for &cell in &level {
            let mut work = field.leaps.len();
            for leap in &field.leaps {
                let mut at = cell;
                while let Some(to) = field.leap(at, leap) {
                    let known = &mut depths[size.index(to)];
                    if *known == UNREACHED {
                        *known = depth + 1;
                        next.push(to);
                    }
                    // A cell no deeper than this one rides on from there by itself.
                    if !leap.rides || *known <= depth {
                        break;
                    }
                    (at, work) = (to, work + 1);
                }
            }
            if next.capacity() - next.len() < work {
                budget.fits(4 * size.cells() as u64 + 8 * (level.len() + 2 * next.len()) as u64)?;
            }
            done += 1;
            pace.spend(work, done)?;
        }
        level.clear();
        std::mem::swap(&mut level, &mut next);
        depth += 1;
    }
    Ok(depths)
}

/// A shortest walk to `target`, which the search has reached.
pub(super) fn walk_to(field: &Field, depths: &[u32], target: Cell) -> Vec<Cell> {
    let (backwards, mut before) = (field.reversed(), Vec::new());
    let depth = |cell: Cell| depths[field.size().index(cell)];
    let mut walk: Vec<Cell> = std::iter::successors(Some(target), |&cell| {
        let wanted = depth(cell).checked_sub(1)?;
        backwards.moves(cell, &mut before);
        before.iter().copied().find(|&earlier| depth(earlier) == wanted)
    })
    .collect();
    walk.reverse();
    walk
}
