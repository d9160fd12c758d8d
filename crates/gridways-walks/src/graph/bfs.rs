//! The fewest moves to every cell, by breadth-first search.

use gridways_core::internal::{Budget, Checkpoint, Halt, SizeExt};

use super::arena::Arena;
use crate::{Cell, Error};

pub(crate) const UNREACHED: u32 = u32::MAX;

/// Refuses a search that does not fit in memory.
pub(crate) fn require(arena: &Arena, budget: &Budget) -> Result<(), Error> {
    let bytes_per_cell = if arena.from.is_some() { 6 } else { 20 };
    budget.require(arena.size().cells() as u64 * bytes_per_cell, "searching this board")
}

/// The fewest moves from any start to each cell, in reading order. The search stops after `horizon`
/// moves, or at the depth where it reaches `until`. O(cells × leaps) for a leaper.
pub(crate) fn depths(
    arena: &Arena,
    horizon: Option<u64>,
    until: Option<Cell>,
    budget: &Budget,
) -> Result<Vec<u32>, Halt> {
    let size = arena.size();
    require(arena, budget)?;
    let mut depths = vec![UNREACHED; size.cells()];
    let (mut level, mut next): (Vec<Cell>, _) = (arena.starts().collect(), Vec::new());
    level.iter().for_each(|&cell| depths[size.index(cell)] = 0);
    let mut checkpoint = Checkpoint::new(budget, "searching", Some(size.cells() as u64));
    let (mut depth, mut done) = (0, 0);
    while !level.is_empty()
        && horizon.is_none_or(|horizon| u64::from(depth) < horizon)
        && until.is_none_or(|cell| depths[size.index(cell)] == UNREACHED)
    {
        for &cell in &level {
            let mut work = arena.leaps.len();
            for leap in &arena.leaps {
                let mut at = cell;
                while let Some(to) = arena.leap(at, leap) {
                    let known = &mut depths[size.index(to)];
                    if *known == UNREACHED {
                        *known = depth + 1;
                        next.push(to);
                    }
                    // A ride can stop at a cell whose depth is at most `depth`: that cell's own
                    // ride covers the rest of the line.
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
            checkpoint.spend(work, done)?;
        }
        level.clear();
        std::mem::swap(&mut level, &mut next);
        depth += 1;
    }
    Ok(depths)
}

/// The reached target with the least depth. A tie goes to the first in reading order.
pub(crate) fn nearest_target(arena: &Arena, depths: &[u32]) -> Option<Cell> {
    let depth = |cell: &Cell| depths[arena.size().index(*cell)];
    arena.targets().filter(|cell| depth(cell) != UNREACHED).min_by_key(depth)
}

/// A shortest walk to `target`, which the search has reached.
pub(crate) fn walk_to(arena: &Arena, depths: &[u32], target: Cell) -> Vec<Cell> {
    let (backwards, mut before) = (arena.reversed(), Vec::new());
    let depth = |cell: Cell| depths[arena.size().index(cell)];
    let mut walk: Vec<Cell> = std::iter::successors(Some(target), |&cell| {
        let wanted = depth(cell).checked_sub(1)?;
        backwards.moves(cell, &mut before);
        before.iter().copied().find(|&earlier| depth(earlier) == wanted)
    })
    .collect();
    walk.reverse();
    walk
}
