//! Walks that never revisit a cell, and tours, which visit every one.
//!
//! | Engine | Takes | Time |
//! |---|---|---|
//! | [`backtracking`] | any board and piece | proportional to the number of walks |
//! | [`frontier`] | boards with an order of cells that keeps the frontier narrow | exponential in that width |
//! | [`motzkin`] | the wazir's paths between opposite sides, and its closed tours | 3^width for each cell |

mod adjacency;
mod backtracking;
mod count;
mod frontier;
mod instance;
mod motzkin;
mod pruning;
mod sample;
mod search;
mod tour;

pub(crate) use count::{count, count_to_each_cell};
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
    count::all_walks(instance, frontier.count(None, budget).ok().unwrap())
}
