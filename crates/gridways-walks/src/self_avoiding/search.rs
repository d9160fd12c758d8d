//! One self-avoiding walk, or all of them.

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, Halt};

use super::backtracking::Backtracking;
use super::frontier::Frontier;
use super::instance::Instance;
use super::pruning::Pruning;
use super::tour;
use crate::model::setup::Setup;
use crate::{Point, Stop, UBig};

/// How many moves the first search may try, in addition to 64 for each cell.
const QUICK_EFFORT: f64 = 3e5;
/// How many moves the last search may try if there is no time limit. They take a few seconds.
const EFFORT: f64 = 1e8;
/// The dynamic programme is used only if its estimate, which is usually too high, is under this
/// many nanoseconds.
const DECISION_COST: f64 = 1e11;

/// Passes each walk to `sink`, until it returns `Break`. Of two moves, the one with the smaller
/// `key` is tried first. With several goals, all the walks to one goal come before those to the
/// next.
pub(crate) fn list<K: Ord>(
    setup: &Setup,
    key: impl Fn(Point, Point) -> K,
    budget: &Budget,
    sink: &mut dyn FnMut(Vec<Point>) -> ControlFlow<()>,
) -> Result<(), Halt> {
    let mut flow = ControlFlow::Continue(());
    for one in setup.split_by_goal() {
        let mut instance = Instance::new(&one, budget)?;
        if tour::by_theorem(&one) == Some(false) || Pruning::new(&instance).rules_out_all() {
            continue;
        }
        let points = &instance.points;
        let successors = &mut instance.successors;
        successors.sort_by_key(|from, to| key(points[from as usize], points[to as usize]));
        Backtracking::new(&instance).each_walk(f64::INFINITY, budget, |walk| {
            flow = sink(instance.path(walk));
            flow
        })?;
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}

/// Whether there is a self-avoiding walk of the given steps.
pub(crate) fn exists(setup: &Setup, budget: &Budget) -> Result<bool, Halt> {
    Ok(any_walk(&Instance::new(setup, budget)?, budget)?.is_some())
}

pub(crate) fn has_tour(setup: &Setup, budget: &Budget) -> Result<bool, Halt> {
    tour::by_theorem(setup).map_or_else(|| Ok(find_tour(setup, budget)?.is_some()), Ok)
}

pub(crate) fn find_tour(setup: &Setup, budget: &Budget) -> Result<Option<Vec<Point>>, Halt> {
    if tour::by_theorem(setup) == Some(false) {
        return Ok(None);
    }
    if let Some(tour) = tour::knight_tour(setup, budget)? {
        return Ok(Some(tour));
    }
    let instance = Instance::new(setup, budget)?;
    Ok(any_walk(&instance, budget)?.map(|walk| instance.path(&walk)))
}

/// Returns a walk, or `None` if it is proved that there is none. If neither is found, it ends with
/// [`Stop::Effort`].
///
/// It first tries quick searches that may find a walk, and then the dynamic programme if that is
/// cheap enough.
pub(super) fn any_walk(instance: &Instance, budget: &Budget) -> Result<Option<Vec<u32>>, Halt> {
    if Pruning::new(instance).rules_out_all() {
        return Ok(None);
    }
    let attempt = |effort: f64| {
        if let Some(tour) = tour::by_rotations(instance, effort, budget)? {
            return Ok(Some(tour));
        }
        let mut found = None;
        Backtracking::new(instance).each_walk(effort / 4.0, budget, |walk| {
            found = Some(walk.to_vec());
            ControlFlow::Break(())
        })?;
        Ok(found)
    };
    match attempt(QUICK_EFFORT + 64.0 * instance.len() as f64) {
        Err(Stop::Effort) => {}
        decided => return Ok(decided?),
    }
    let frontier = Frontier::new(instance, budget)?.filter(|it| it.cost() < DECISION_COST);
    if frontier.as_ref().is_none_or(|it| it.cost() > DECISION_COST / 100.0) {
        match attempt(EFFORT) {
            Err(Stop::Effort) => {}
            decided => return Ok(decided?),
        }
    }
    if let Some(frontier) = frontier {
        return frontier.with_ranks(budget, |count, unrank| {
            let mut walk = unrank(Vec::from_iter((!count.is_zero()).then_some(UBig::ZERO)))?.pop();
            if let Some(walk) = &mut walk {
                instance.turn_to_start(walk);
            }
            Ok(walk)
        });
    }
    let mut effort = EFFORT;
    loop {
        effort *= 2.0;
        budget.time_left().ok_or(Stop::Effort)?;
        match attempt(effort) {
            Err(Stop::Effort) => {}
            decided => return Ok(decided?),
        }
    }
}
