//! Walks that never revisit a cell, tours, which visit every cell, and cycles.
//!
//! | Engine | Takes | Time |
//! |---|---|---|
//! | [`backtracking`] | any board and piece | proportional to the number of walks |
//! | [`symmetric`] | walks that may end anywhere | the same, divided by the symmetries |
//! | [`frontier`] | boards with an order of cells that keeps the frontier narrow | exponential in that width |
//! | [`motzkin`] | the wazir's paths between opposite sides, its closed tours and its cycles | 3^width for each cell |
//! | [`finite_lattice`] | the wazir's walks on the empty infinite board | about 1.5^moves |
//! | [`strip`] | boards of one width and every length | that of [`frontier`] on the longest, or less |

mod backtracking;
mod count;
mod dead_ends;
mod finite_lattice;
mod frontier;
mod instance;
mod motzkin;
mod pruning;
mod sample;
mod search;
pub(crate) mod strip;
mod symmetric;
mod tour;

pub(crate) use count::{count, count_to_each_cell, series};
pub(crate) use sample::sample;
pub(crate) use search::{exists, find_tour, has_tour, list};

/// The advice in the error for a count that would take too long.
const TOO_SLOW_ADVICE: &str =
    "use a narrower <<board>>, or <<self-avoiding>> walks of fewer <<steps>>";

/// The count by [`frontier`], for tests that compare [`motzkin`] with it.
#[cfg(test)]
pub(crate) fn count_by_frontier(question: &crate::Question) -> crate::UBig {
    use gridways_core::internal::LimitsExt;
    let (setup, limits) =
        (crate::model::setup::Setup::new(question).unwrap(), crate::Limits::new());
    let budget = &limits.start();
    let instance = &instance::Instance::new(&setup, budget).ok().unwrap();
    let frontier = frontier::Frontier::new(instance, budget).unwrap().unwrap();
    count::all_walks(instance, frontier.count(None, budget).ok().unwrap().into_iter().sum())
}
