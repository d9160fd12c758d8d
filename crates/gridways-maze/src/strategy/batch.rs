//! Preparing for a batch before it begins.
//!
//! Landmarks and the visibility graph may change which of several equal paths a search finds. So a
//! batch uses them for all of its queries or for none, and gives the same paths on any number of
//! threads.

use gridways_core::internal::{Halt, LimitsExt, conclude};
use gridways_core::{Error, Limits};

use super::options::{Preparing, SearchOptions, SolveMethod};
use super::plan::part_for;
use super::solver::Solver;
use crate::cache::{Cache, Context, Part, Scratch};
use crate::model::{Map, Query, route};

/// Builds the part of the cache that is likely to pay off over these `queries`, and returns whether
/// their searches should use it. If a limit stops the build, they run without it.
pub(crate) fn prepare_for_batch(
    map: &Map,
    cache: &Cache,
    queries: &[Query],
    options: SearchOptions,
    limits: &Limits,
) -> Result<Preparing, Error> {
    let part = part_for(map, options);
    let is_built = || match part {
        Part::Visibility => cache.visibility().is_some(),
        _ => cache.landmarks().is_some(),
    };
    let context = Context { map, cache, budget: &limits.start() };
    let is_due = match part {
        Part::Regions | Part::JumpGraph => return Ok(options.preparing),
        _ if is_built() => false,
        Part::Landmarks => {
            // A search expands roughly the square of the distance between its ends.
            let area = |query: &Query| {
                route::squared_distance(query.from, query.to).min(map.size().cells() as u64)
            };
            let uses_astar =
                options.method == SolveMethod::Auto && !options.index && !options.fewest_turns;
            uses_astar && context.pays_for(part, queries.iter().map(area).sum())
        }
        Part::Visibility => {
            options.index
                || conclude(sampled_work(context, queries, options))?
                    .answer()
                    .is_ok_and(|work| context.pays_for(part, work))
        }
    };
    if is_due {
        let _ = conclude(Context { map, cache, budget: &limits.start() }.build(part))?;
    }
    Ok(if is_built() { Preparing::Never } else { Preparing::Ignored })
}

/// Estimates from a sample how many corners any-angle searches would expand for all the `queries`.
fn sampled_work(context: Context, queries: &[Query], options: SearchOptions) -> Result<u64, Halt> {
    let solver =
        Solver { context, options: SearchOptions { preparing: Preparing::Ignored, ..options } };
    let (stride, mut scratch, mut expanded) = ((queries.len() / 16).max(16), Scratch::default(), 0);
    for query in queries.iter().skip(stride / 2).step_by(stride) {
        solver.find_polyline(&mut scratch, query.from, &[query.to])?;
        expanded += std::mem::take(&mut scratch.searches.any_angle.expanded);
    }
    Ok(expanded * stride as u64)
}
