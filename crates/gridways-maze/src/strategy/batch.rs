//! Preparing for a batch before it begins.
//!
//! The overlay, the potentials and the visibility graph may change which of several equal paths a search finds. So a
//! batch uses them for all of its queries or for none, and is the same on any number of threads.

use gridways_core::internal::{Halt, LimitsExt, conclude};
use gridways_core::{Error, Limits};

use super::options::{Preparing, SearchOptions, SolveMethod};
use super::solver::{NODES_PER_CORNER, Solver};
use crate::cache::{Cache, Context, Scratch, Speedup, Topic};
use crate::model::{Map, Query, route};
use crate::slice::Slice;

/// Prepares as much as these `queries` are likely to pay for, and says whether they are to use the
/// result. If a limit stops that, they go without.
pub(crate) fn prepare_for_batch(
    map: &Map,
    cache: &Cache,
    queries: &[Query],
    options: SearchOptions,
    limits: &Limits,
) -> Result<Preparing, Error> {
    let context = Context { map, cache, budget: &limits.start() };
    let is_finished = if options.any_angle && options.index {
        context.prepare(Topic::Polylines, &Slice::unlimited(context.budget)).map(|()| true)
    } else if options.any_angle {
        // The sample has a time limit of its own.
        sampled_work(context, queries, options).and_then(|work| {
            Context { map, cache, budget: &limits.start() }.prepare_for(Topic::Polylines, work)
        })
    } else if options.method != SolveMethod::Auto || options.fewest_turns || options.index {
        Ok(true)
    } else if context.speedup() != Speedup::JumpGraph {
        // A* expands on the order of d² cells for ends that are d apart. Jump point search expands far
        // fewer.
        let area = |query: &Query| {
            route::squared_distance(query.from, query.to).min(map.size().cells() as u64)
        };
        let area: u64 = queries.iter().map(area).sum();
        context.prepare_for(Topic::Paths, if context.can_jump() { area / 16 } else { area / 2 })
    } else {
        return Ok(options.preparing);
    };
    Ok(if conclude(is_finished)?.answer() == Ok(true) {
        Preparing::Never
    } else {
        Preparing::Ignored
    })
}

/// The work that any-angle searches would do for all the `queries`, judged by a sample.
fn sampled_work(context: Context, queries: &[Query], options: SearchOptions) -> Result<u64, Halt> {
    if context.cache.visibility().is_some() {
        return Ok(0);
    }
    let solver =
        Solver { context, options: SearchOptions { preparing: Preparing::Ignored, ..options } };
    let (stride, mut scratch, mut expanded) = ((queries.len() / 16).max(16), Scratch::default(), 0);
    for query in queries.iter().skip(stride / 2).step_by(stride) {
        solver.find_polyline(&mut scratch, query.from, &[query.to])?;
        expanded += std::mem::take(&mut scratch.searches.any_angle.expanded);
    }
    Ok(expanded * NODES_PER_CORNER * stride as u64)
}
