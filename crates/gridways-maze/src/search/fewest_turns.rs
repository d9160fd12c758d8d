//! Of all the shortest paths, one with the fewest turns.
//!
//! A path can leave a cell in any direction for one more turn. So each cell needs only the fewest
//! turns with which it is reached, and the directions in which such paths arrive.

use gridways_core::internal::Budget;
use gridways_core::{Cell, Stop};

use super::CHECK_INTERVAL;
use super::path_dag::PathDag;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Fewest {
    turns: u32,
    /// A bit for each direction.
    headings: u8,
}

const UNREACHED: Fewest = Fewest { turns: u32::MAX - 1, headings: 0 };

pub(crate) fn fewest(
    paths: &PathDag,
    table: &mut Vec<Fewest>,
    route: &mut Vec<Cell>,
    budget: &Budget,
) -> Result<(), Stop> {
    budget.fits(paths.bytes() + (paths.len() * size_of::<Fewest>()) as u64)?;
    table.clear();
    table.resize(paths.len(), UNREACHED);
    table[paths.start()] = Fewest { turns: 0, headings: u8::MAX };
    // One sweep is enough, unless free steps form cycles. Then sweeps alternate in direction until
    // a forward one changes nothing.
    while sweep(paths, paths.after_start(), table, budget)? && paths.has_cycle() {
        sweep(paths, paths.after_start().rev(), table, budget)?;
    }
    let mut number = paths.goals().min_by_key(|&goal| table[goal].turns).unwrap_or(paths.start());
    let mut heading = 0;
    route.clear();
    route.push(paths.cell(number));
    while number != paths.start() {
        let headings = table[number].headings;
        if headings >> heading & 1 == 0 {
            heading = headings.trailing_zeros() as usize;
        }
        let step = paths.steps_into(number).find(|&(dir, _)| dir == heading);
        number = step.expect("every heading in the table is that of a step").1;
        route.push(paths.cell(number));
    }
    route.reverse();
    Ok(())
}

/// Recomputes the entry of each of these nodes from its predecessors. Returns true if any changed.
fn sweep(
    paths: &PathDag,
    numbers: impl Iterator<Item = usize>,
    table: &mut [Fewest],
    budget: &Budget,
) -> Result<bool, Stop> {
    let mut has_changed = false;
    for (number, done) in numbers.zip(0u64..) {
        if done.is_multiple_of(CHECK_INTERVAL) {
            budget.check()?;
        }
        let mut best = UNREACHED;
        for (dir, before) in paths.steps_into(number) {
            let turns = table[before].turns + u32::from(table[before].headings >> dir & 1 == 0);
            if turns < best.turns {
                best = Fewest { turns, headings: 0 };
            }
            best.headings |= u8::from(turns == best.turns) << dir;
        }
        has_changed |= std::mem::replace(&mut table[number], best) != best;
    }
    Ok(has_changed)
}
