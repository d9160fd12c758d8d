//! Of all the shortest paths, one with the fewest turns.
//!
//! Any heading can be had for one more turn. So each cell needs only its fewest turns and the
//! headings that attain them.

use gridways_core::internal::Budget;

use super::{CHECK_INTERVAL, PathDag};
use crate::{Cell, Stop};

#[derive(Clone, Copy)]
pub(crate) struct Fewest {
    turns: u32,
    headings: u8,
}

pub(crate) fn fewest(
    paths: &PathDag,
    table: &mut Vec<Fewest>,
    route: &mut Vec<Cell>,
    budget: &Budget,
) -> Result<(), Stop> {
    budget.fits(paths.bytes() + (paths.len() * size_of::<Fewest>()) as u64)?;
    let start = paths.len() - 1;
    table.clear();
    table.resize(paths.len(), Fewest { turns: 0, headings: u8::MAX });
    for number in (0..start).rev() {
        if (number as u64).is_multiple_of(CHECK_INTERVAL) {
            budget.check()?;
        }
        let mut best = Fewest { turns: u32::MAX, headings: 0 };
        for (way, before) in paths.steps_into(number) {
            let turns = table[before].turns + u32::from(table[before].headings >> way & 1 == 0);
            if turns < best.turns {
                best = Fewest { turns, headings: 0 };
            }
            best.headings |= u8::from(turns == best.turns) << way;
        }
        table[number] = best;
    }
    let mut number = paths.goals().min_by_key(|&goal| table[goal].turns).unwrap_or(start);
    let mut heading = 0;
    route.clear();
    route.push(paths.cell(number));
    loop {
        let headings = table[number].headings;
        if headings >> heading & 1 == 0 {
            heading = headings.trailing_zeros() as usize;
        }
        let Some((_, before)) = paths.steps_into(number).find(|&(way, _)| way == heading) else {
            route.reverse();
            return Ok(());
        };
        number = before;
        route.push(paths.cell(number));
    }
}
