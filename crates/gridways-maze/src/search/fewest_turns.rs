//! Of all the shortest paths, one with the fewest turns.
//!
//! A path can leave a cell in any direction for one more turn. So each cell needs only the fewest
//! turns with which it is reached, and the directions in which such paths arrive.

use gridways_core::internal::Budget;
use gridways_core::{Cell, Stop};

use super::CHECK_INTERVAL;
use super::path_dag::PathDag;
use crate::model::direction::LINK;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Fewest {
    turns: u32,
    /// A bit for each course.
    headings: u32,
    /// Among those paths that end with a link, the fewest consecutive links at the end, minus 1. The walk
    /// back prefers a lower count, so that it cannot loop in a cycle of zero-cost links.
    links: u32,
}

impl Fewest {
    /// The turns after one more step on this course.
    fn after(self, course: usize) -> u32 {
        self.turns + u32::from(self.headings >> course & 1 == 0)
    }
}

const UNREACHED: Fewest = Fewest { turns: u32::MAX - 1, headings: 0, links: u32::MAX - 1 };

/// `course` gives the course of the step between two cells, which is below 32.
pub(crate) fn fewest(
    paths: &PathDag,
    course: impl Fn(Cell, Cell) -> usize,
    table: &mut Vec<Fewest>,
    route: &mut Vec<Cell>,
    budget: &Budget,
) -> Result<(), Stop> {
    budget.fits(paths.bytes() + (paths.len() * size_of::<Fewest>()) as u64)?;
    let course = |from, to| course(paths.cell(from), paths.cell(to));
    table.clear();
    table.resize(paths.len(), UNREACHED);
    // One sweep is enough, unless free steps form cycles. Then sweeps alternate in direction until
    // a forward one changes nothing.
    while sweep(paths, course, paths.in_order(), table, budget)? && paths.has_cycle() {
        sweep(paths, course, paths.in_order().rev(), table, budget)?;
    }
    let mut number = paths.goals().min_by_key(|&goal| table[goal].turns).unwrap_or_default();
    let mut heading = 0;
    route.clear();
    route.push(paths.cell(number));
    while !paths.is_start(number) {
        let headings = table[number].headings;
        if headings >> heading & 1 == 0 {
            heading = headings.trailing_zeros() as usize;
        }
        // Links all have one course, and several may lead here.
        let steps = paths.before(number).filter(|&before| course(before, number) == heading);
        let step = steps.min_by_key(|&before| {
            (
                table[before].after(heading),
                table[before].headings >> heading & 1,
                table[before].links,
            )
        });
        number = step.expect("every heading in the table is that of a step");
        route.push(paths.cell(number));
    }
    route.reverse();
    Ok(())
}

/// Recomputes the entry of each of these nodes from its predecessors. Returns true if any changed.
fn sweep(
    paths: &PathDag,
    course: impl Fn(usize, usize) -> usize,
    numbers: impl Iterator<Item = usize>,
    table: &mut [Fewest],
    budget: &Budget,
) -> Result<bool, Stop> {
    let mut has_changed = false;
    for (number, done) in numbers.zip(0u64..) {
        if done.is_multiple_of(CHECK_INTERVAL) {
            budget.check()?;
        }
        let is_start = paths.is_start(number);
        let mut best =
            if is_start { Fewest { turns: 0, headings: u32::MAX, links: 0 } } else { UNREACHED };
        for before in paths.before(number).filter(|_| !is_start) {
            let dir = course(before, number);
            let turns = table[before].after(dir);
            if turns < best.turns {
                best = Fewest { turns, ..UNREACHED };
            }
            if turns == best.turns && dir == LINK {
                best.links = best.links.min(if table[before].turns == turns {
                    table[before].links + 1
                } else {
                    0
                });
            }
            best.headings |= u32::from(turns == best.turns) << dir;
        }
        has_changed |= std::mem::replace(&mut table[number], best) != best;
    }
    Ok(has_changed)
}
