//! Self-avoiding walks drawn uniformly: each is the walk with a random rank below the count.

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, Halt, Random};

use super::backtracking::Backtracking;
use super::count::{Engine, Search, all_walks, choose, multiplicity};
use super::frontier::Unrank;
use super::instance::Instance;
use crate::model::setup::Setup;
use crate::{Point, Stop, UBig};

/// Walks are drawn in batches of about this many cells in all, with one pass of an engine for each
/// batch.
const BATCH: usize = 1 << 19;

/// Passes `count` walks to `sink`, until it returns `Break`. Returns whether any walk exists.
pub(crate) fn sample(
    setup: &Setup,
    (seed, count): (u64, u64),
    budget: &Budget,
    sink: &mut dyn FnMut(Vec<Point>) -> ControlFlow<()>,
) -> Result<bool, Halt> {
    let instance = &Instance::new(setup, budget)?;
    let mut draw = |total: UBig, unrank: Unrank| {
        let batch = BATCH.div_ceil(instance.max_moves + 1);
        for first in (0..count).step_by(batch).take_while(|_| !total.is_zero()) {
            let numbers = first..count.min(first.saturating_add(batch as u64));
            let randoms = numbers.map(|number| Random::for_item(seed, number)).collect();
            let walks = draw_each(instance, randoms, &total, unrank)?;
            budget.report("sampling", first, Some(count))?;
            if walks.iter().try_for_each(|walk| sink(instance.path(walk))).is_break() {
                break;
            }
        }
        Ok(!total.is_zero())
    };
    let mut tried = 0u64;
    let search = Search::visiting(budget, |_| tried += 1);
    match choose(instance, setup.method, None, search, budget)? {
        Engine::Frontier(frontier) => frontier.with_ranks(budget, |count, unrank| {
            draw(all_walks(instance, count), &|ranks| unrank_counted(instance, ranks, unrank))
        }),
        _ => draw(tried.into(), &|ranks| by_backtracking(instance, &ranks, budget)),
    }
}

/// One walk for each of `randoms`. If only some moves can be undone, the frontier search ranks a
/// reversible cycle once in each direction. One direction is then rejected, and drawn again.
fn draw_each(
    instance: &Instance,
    mut randoms: Vec<Random>,
    total: &UBig,
    unrank: Unrank,
) -> Result<Vec<Vec<u32>>, Stop> {
    let mut walks = vec![Vec::new(); randoms.len()];
    let mut missing: Vec<usize> = (0..walks.len()).collect();
    while !missing.is_empty() {
        let ranks = missing.iter().map(|&place| randoms[place].below_big(total)).collect();
        missing.iter().zip(unrank(ranks)?).for_each(|(&place, walk)| walks[place] = walk);
        missing.retain(|&place| instance.is_counted_as_reverse(&walks[place]));
    }
    Ok(walks)
}

fn by_backtracking(
    instance: &Instance,
    ranks: &[UBig],
    budget: &Budget,
) -> Result<Vec<Vec<u32>>, Stop> {
    let mut wanted: Vec<(u64, usize)> =
        ranks.iter().filter_map(|it| it.try_into().ok()).zip(0..).collect();
    wanted.sort_unstable_by(|one, other| other.cmp(one));
    let (mut walks, mut rank) = (vec![Vec::new(); ranks.len()], 0);
    Backtracking::new(instance).each_walk(f64::INFINITY, budget, |walk| {
        while let Some((_, place)) = wanted.pop_if(|next| next.0 == rank) {
            walks[place] = walk.to_vec();
        }
        rank += 1;
        if wanted.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(walks)
}

/// Unranks walks as the question counts them. The lowest ranks are the walks of no moves. Any other
/// rank selects a walk of `unrank`, and also a start and a direction, since `unrank` does not
/// distinguish those.
fn unrank_counted(
    instance: &Instance,
    ranks: Vec<UBig>,
    unrank: Unrank,
) -> Result<Vec<Vec<u32>>, Stop> {
    let (trivial, (starts, directions)) = (instance.trivial_walks(), multiplicity(instance));
    let trivial_walk = |rank: &UBig| trivial.clone().nth(rank.try_into().ok()?);
    let others = ranks.iter().filter(|rank| trivial_walk(rank).is_none());
    let mut others =
        unrank(others.map(|rank| (rank - trivial.len()) / (starts * directions)).collect())?;
    others.reverse();
    let walks = ranks.iter().filter_map(|rank| {
        if let Some(node) = trivial_walk(rank) {
            return Some(vec![node]);
        }
        let (mut walk, form) = (others.pop()?, rank % (starts * directions));
        if instance.is_cycle() {
            instance.turn_to_start(&mut walk);
        } else if instance.is_closed() {
            let start = instance.starts().nth(form / directions)?;
            let place = walk.iter().position(|&node| node == start)?;
            walk.rotate_left(place);
        }
        if instance.is_reversible() && instance.is_forwards(&walk) == (form % directions == 1) {
            walk[usize::from(instance.is_closed())..].reverse();
        }
        Some(walk)
    });
    Ok(walks.collect())
}
