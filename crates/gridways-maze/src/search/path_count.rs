//! Counts the shortest paths, and picks one by its rank. The graph of paths must have no cycle.

use dashu_int::ops::BitTest;
use gridways_core::internal::Budget;
use gridways_core::{Cell, Stop, UBig};

use super::path_dag::PathDag;

/// The budget is checked after this many nodes.
const CHECK_INTERVAL: usize = 1 << 12;

/// The number of paths, modulo `modulus`.
pub(crate) fn remainder(paths: &PathDag, modulus: u64, budget: &Budget) -> Result<u64, Stop> {
    budget.fits(paths.bytes() + 8 * paths.len() as u64)?;
    let add = |sum: u64, more: u64| (sum + more).min((sum + more).wrapping_sub(modulus));
    let mut counts = vec![0; paths.len()];
    for (done, number) in paths.in_order().enumerate() {
        if done % (16 * CHECK_INTERVAL) == 0 {
            report(paths, done, budget)?;
        }
        counts[number] = paths
            .before(number)
            .map(|before| counts[before])
            .fold(u64::from(paths.is_start(number)) % modulus, add);
    }
    Ok(counts[paths.goals()].iter().copied().fold(0, add))
}

/// The number of paths from a start to each node. Unless `keep_all`, each number is freed after
/// its last use, and only those of the goals are left.
pub(crate) fn counts(paths: &PathDag, keep_all: bool, budget: &Budget) -> Result<Vec<UBig>, Stop> {
    let mut bytes = paths.bytes() + (paths.len() * (size_of::<UBig>() + 4)) as u64;
    budget.fits(bytes)?;
    let mut uses_left = vec![u32::from(keep_all); paths.len()];
    for before in (0..paths.len()).flat_map(|number| paths.before(number)) {
        uses_left[before] += 1;
    }
    let bytes_of = |counts: &UBig| counts.bit_len() as u64 / 7;
    let mut counts = vec![UBig::ZERO; paths.len()];
    for (done, number) in paths.in_order().enumerate() {
        if done % CHECK_INTERVAL == 0 {
            budget.fits(bytes)?;
            report(paths, done, budget)?;
        }
        let mut sum = UBig::from(u8::from(paths.is_start(number)));
        for before in paths.before(number) {
            uses_left[before] -= 1;
            if uses_left[before] == 0 {
                bytes -= bytes_of(&counts[before]);
                sum += std::mem::take(&mut counts[before]);
            } else {
                sum += &counts[before];
            }
        }
        bytes += bytes_of(&sum);
        counts[number] = sum;
    }
    Ok(counts)
}

fn report(paths: &PathDag, done: usize, budget: &Budget) -> Result<(), Stop> {
    budget.report("counting", done as u64, Some(paths.len() as u64))
}

/// The route of one path. Each `rank` below the number of paths gives a different one.
pub(crate) fn route_numbered(paths: &PathDag, counts: &[UBig], mut rank: UBig) -> Vec<Cell> {
    let mut holds_rank = |number: usize| {
        let holds = rank < counts[number];
        if !holds {
            rank -= &counts[number];
        }
        holds
    };
    let goal = paths.goals().find(|&goal| holds_rank(goal)).unwrap_or_default();
    walk_back(paths, goal, holds_rank)
}

/// The route of some path.
pub(crate) fn any_route(paths: &PathDag) -> Vec<Cell> {
    walk_back(paths, 0, |_| true)
}

/// The route to `goal` that enters each node from its first predecessor for which `is_chosen` is
/// true. It begins at the node that has none.
fn walk_back(paths: &PathDag, goal: usize, mut is_chosen: impl FnMut(usize) -> bool) -> Vec<Cell> {
    let before = |&number: &usize| paths.before(number).find(|&from| is_chosen(from));
    let mut route: Vec<Cell> =
        std::iter::successors(Some(goal), before).map(|number| paths.cell(number)).collect();
    route.reverse();
    route
}
