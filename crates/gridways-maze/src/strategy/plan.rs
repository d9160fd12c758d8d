//! The only place that picks an algorithm.
//!
//! Breadth-first search, A* and fields are generic, and right for any rule. Every other row states
//! the rules that its method is valid for.

use gridways_core::Cell;

use super::options::{Preparing, SearchOptions, SolveMethod};
use crate::cache::Context;
use crate::graph::Goals;
use crate::model::{Map, Moves, Query, route};
use crate::search::astar::Heuristic;
use crate::search::one_rule;

/// A goal within this many steps is likely to be found before a search of the overlay has begun.
const NEAR: u32 = 8;

/// An algorithm for a shortest path. If it gives up, the next strategy of the plan is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// A* that follows every tie, and then the path with the fewest turns.
    FewestTurns,
    /// The subgoal index, which is built if it is not there.
    Index,
    /// Climbing the forest of dead ends. Gives up unless both ends are in the same tree.
    DeadEnds,
    /// A* that gives up after a few hundred nodes.
    BriefAstar,
    /// The overlay. Gives up if there is no path, or if the path is too long for its numbers.
    Overlay,
    /// Jump point search.
    Jps,
    /// Jump point search that gives up in a large maze of narrow passages. Nearly every cell there
    /// is a jump point, so going cell by cell is faster and takes far less memory.
    BoundedJps,
    /// A* on the moves of a walker's only rule. Gives up if its numbers do not fit.
    OneRule,
    Bfs,
    /// A*, or Dijkstra's algorithm: see [`heuristic`].
    Astar,
}

/// The strategies for a path to one of the `goals`, in the order in which to try them. The options
/// have been [checked](SearchOptions::check).
#[inline]
pub(crate) fn plan(
    context @ Context { map, cache, .. }: Context,
    options: SearchOptions,
    start: Cell,
    goals: &Goals,
) -> impl Iterator<Item = Strategy> + use<> {
    let (method, few_goals, one_goal) = (options.method, goals.are_few(), goals.cells().len() == 1);
    let (auto, uniform) = (method == SolveMethod::Auto, map.is_flat() && !map.is_weighted());
    let overlay =
        auto && few_goals && options.preparing != Preparing::Ignored && cache.overlay().is_some();
    let is_near = || goals.cells().iter().any(|&goal| route::steps_between(start, goal) <= NEAR);
    let counts_steps = uniform && map.moves == Moves::Four && options.max_cost.is_none();
    let table = [
        (Strategy::FewestTurns, options.fewest_turns),
        (Strategy::Index, options.index && uniform),
        (Strategy::DeadEnds, auto && one_goal && cache.dead_ends().is_some()),
        (Strategy::BriefAstar, overlay && is_near()),
        (Strategy::Overlay, overlay),
        (Strategy::Jps, method == SolveMethod::Jps),
        (Strategy::BoundedJps, auto && few_goals && context.can_jump()),
        (Strategy::OneRule, auto && map.has_states() && one_rule::applies(map)),
        (Strategy::Bfs, method == SolveMethod::Bfs || auto && counts_steps),
        (Strategy::Astar, true),
    ];
    table.into_iter().filter_map(|(strategy, applies)| applies.then_some(strategy))
}

/// The heuristic that A* takes under these options.
#[inline]
pub(crate) fn heuristic(options: SearchOptions) -> Heuristic {
    if options.method == SolveMethod::Dijkstra { Heuristic::None } else { Heuristic::Distance }
}

/// The goal of a batch, if all `queries` have the same one, and one field is faster than a search
/// for each. The choice does not depend on what has been prepared.
pub(crate) fn shared_goal(map: &Map, queries: &[Query], options: SearchOptions) -> Option<Cell> {
    // One distance field takes about as long as `cells / CELLS_PER_QUERY` searches on a prepared map.
    const CELLS_PER_QUERY: usize = 4096;
    let is_plain = options == SearchOptions { path: options.path, ..SearchOptions::default() };
    let is_long = queries.len() >= 4 + map.grid.size().cells() / CELLS_PER_QUERY;
    let goal = queries.first()?.to;
    (is_plain && is_long && !map.has_states() && queries.iter().all(|query| query.to == goal))
        .then_some(goal)
}

/// An algorithm that can pause, for a [`Planner`](crate::Planner).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PausingStrategy {
    Overlay,
    Jps {
        uses_graph: bool,
    },
    /// The only one that can go on after an edit.
    Astar,
}

/// The strategy with which a planner begins a search.
pub(crate) fn plan_pausing(
    context @ Context { cache, .. }: Context,
    options: SearchOptions,
) -> PausingStrategy {
    match options.method {
        SolveMethod::Auto if cache.overlay().is_some() => PausingStrategy::Overlay,
        SolveMethod::Auto if context.can_jump() => {
            PausingStrategy::Jps { uses_graph: cache.jump_graph().is_some() }
        }
        _ => PausingStrategy::Astar,
    }
}

/// An algorithm for a distance field.
pub(crate) enum FieldStrategy {
    /// The tuned search for steps of 1 and √2, over the whole map.
    Uniform,
    /// Sweeps over tiles, on all threads. Where paths wind too much, it gives way to Dijkstra's algorithm.
    Tiles,
    Dijkstra,
    /// Dijkstra's algorithm over the states of the walker, and then the least for each cell.
    States,
}

/// `is_whole` means that the field has neither a maximum cost nor initial values.
pub(crate) fn plan_field(map: &Map, is_whole: bool) -> FieldStrategy {
    // A smaller map has too few tiles to keep two threads busy, or to hide the work on their rims.
    let is_large = map.size().rows.min(map.size().cols) >= 128 && map.size().cells() >= 1 << 17;
    if map.has_states() {
        FieldStrategy::States
    } else if is_whole && map.is_flat() && !map.is_weighted() {
        FieldStrategy::Uniform
    } else if is_whole && is_large && map.stays_in_regions() {
        FieldStrategy::Tiles
    } else {
        FieldStrategy::Dijkstra
    }
}
