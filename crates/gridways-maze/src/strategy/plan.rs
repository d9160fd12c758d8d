//! The only place that picks an algorithm.
//!
//! Breadth-first search, A* and fields are generic, and right for any rule. Every other row states
//! the rules that its method is valid for.

use super::options::{Preparing, SearchOptions, SolveMethod};
use crate::cache::{Cache, Context, Part};
use crate::graph::Goals;
use crate::model::{Map, Moves};
use crate::search::astar::{Bounds, Heuristic};

/// An algorithm for a shortest path. If it gives up, the next strategy of the plan is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// A* that follows every tie, and then the path with the fewest turns.
    FewestTurns,
    /// The subgoal index, which is built if it is not there.
    Index,
    /// The index for terrain. Gives up if it cannot hold the costs.
    TerrainIndex,
    /// Climbing the forest of dead ends. Gives up unless both ends are in the same tree.
    DeadEnds,
    /// Jump point search.
    Jps,
    /// Jump point search that gives up in a large maze of narrow passages. Nearly every cell there
    /// is a jump point, so going cell by cell is faster and takes far less memory.
    BoundedJps,
    Bfs,
    /// A*, or Dijkstra's algorithm: see [`with_heuristic`].
    Astar,
}

/// The strategies for a path to one of the `goals`, in the order in which to try them. The options
/// have been [checked](SearchOptions::check).
#[inline]
pub(crate) fn plan(
    map: &Map,
    cache: &Cache,
    options: SearchOptions,
    goals: &Goals,
) -> impl Iterator<Item = Strategy> + use<> {
    let (method, few_goals, one_goal) = (options.method, goals.are_few(), goals.cells().len() == 1);
    let (auto, uniform) = (method == SolveMethod::Auto, !map.is_weighted());
    let table = [
        (Strategy::FewestTurns, options.fewest_turns),
        (Strategy::Index, options.index && few_goals && uniform),
        (Strategy::TerrainIndex, options.index && few_goals && !uniform),
        (Strategy::DeadEnds, auto && one_goal && cache.dead_ends().is_some()),
        (Strategy::Jps, method == SolveMethod::Jps),
        (Strategy::BoundedJps, auto && few_goals && uniform),
        (Strategy::Bfs, method == SolveMethod::Bfs || auto && uniform && map.moves == Moves::Four),
        (Strategy::Astar, true),
    ];
    table.into_iter().filter_map(|(strategy, applies)| applies.then_some(strategy))
}

/// Calls `search` with the heuristic that A* takes under these options.
#[inline]
pub(crate) fn with_heuristic<T>(
    Context { map, cache, .. }: Context,
    options: SearchOptions,
    goals: &Goals,
    search: impl FnOnce(Heuristic) -> T,
) -> T {
    let may_prepare = options.preparing != Preparing::Ignored;
    let bounds: Bounds;
    search(match (options.method, cache.landmarks()) {
        (SolveMethod::Dijkstra, _) => Heuristic::None,
        (SolveMethod::Auto, Some(landmarks)) if may_prepare => {
            bounds = landmarks.bounds(goals.cells(), map.grid.size(), map.units_in_one());
            Heuristic::Landmarks(&bounds)
        }
        _ => Heuristic::Distance,
    })
}

/// The part of the cache that speeds up searches with these options.
pub(crate) fn part_for(map: &Map, options: SearchOptions) -> Part {
    match (options.any_angle, map.is_weighted()) {
        (true, _) => Part::Visibility,
        (false, true) => Part::Landmarks,
        (false, false) => Part::JumpGraph,
    }
}

/// An algorithm for a distance field.
pub(crate) enum FieldStrategy {
    /// The tuned search for steps of 1 and √2, over the whole map.
    Uniform,
    Dijkstra,
}

/// `is_whole` means that the field has neither a maximum cost nor initial values.
pub(crate) fn plan_field(map: &Map, is_whole: bool) -> FieldStrategy {
    if is_whole && !map.is_weighted() { FieldStrategy::Uniform } else { FieldStrategy::Dijkstra }
}
