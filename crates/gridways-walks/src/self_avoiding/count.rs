//! Counting by the engine that is estimated to be quickest.

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, ErrorExt, Halt, SizeExt, TableExt};

use super::backtracking::{Backtracking, MOVE_COST};
use super::frontier::Frontier;
use super::instance::Instance;
use super::motzkin::Motzkin;
use super::pruning::Pruning;
use crate::algebra::Modulus;
use crate::counting::per_cell::require_table;
use crate::counting::terms::reduce;
use crate::feasibility::{check_method, check_time};
use crate::internal::PointExt;
use crate::model::setup::Setup;
use crate::{Count, Error, Method, Stop, Table, UBig};

pub(crate) fn count(setup: &Setup, budget: &Budget) -> Result<UBig, Halt> {
    let mut total = UBig::ZERO;
    for one in setup.split_by_goal() {
        total += count_walks(&Instance::new(&one, budget)?, setup.method, setup.modulus, budget)?;
    }
    Ok(reduce(total, setup.modulus))
}

fn count_walks(
    instance: &Instance,
    method: Method,
    modulus: Option<Modulus>,
    budget: &Budget,
) -> Result<UBig, Halt> {
    let motzkin = Motzkin::new(instance).map(|it| (it.cost(modulus), Engine::Motzkin(it)));
    let mut tried = 0u64;
    let count = match choose(instance, method, motzkin, budget, |_| tried += 1)? {
        Engine::Backtracking => tried.into(),
        Engine::Frontier(frontier) => all_walks(instance, frontier.count(modulus, budget)?),
        Engine::Motzkin(motzkin) => all_walks(instance, motzkin.count(modulus, budget)?),
    };
    Ok(reduce(count, modulus))
}

/// The dynamic programmes count a cycle once for all its starts, and a reversible walk once for
/// both its directions. Returns how many starts and how many directions each such walk stands for.
pub(super) fn multiplicity(instance: &Instance) -> (usize, usize) {
    let starts = if instance.is_closed() { instance.starts().len() } else { 1 };
    (starts, 1 + usize::from(instance.is_reversible() && !instance.undirected))
}

/// Converts the count of a dynamic programme into the count that the question asks for.
pub(super) fn all_walks(instance: &Instance, count: UBig) -> UBig {
    let (starts, directions) = multiplicity(instance);
    count * starts * directions + instance.trivial_walks().len()
}

pub(super) enum Engine<'a> {
    /// Backtracking has already run, and has passed every walk to `visit`.
    Backtracking,
    Frontier(Frontier<'a>),
    Motzkin(Motzkin<'a>),
}

/// Picks an engine. `motzkin` is the Motzkin-word engine with its cost in nanoseconds, if it
/// applies.
///
/// The estimate for backtracking can be far too low, as in a maze that is mostly dead ends. So
/// backtracking runs here, passing its walks to `visit`, and is abandoned once it has taken as long
/// as the other engine would.
pub(super) fn choose<'a>(
    instance: &'a Instance,
    method: Method,
    motzkin: Option<(f64, Engine<'a>)>,
    budget: &Budget,
    mut visit: impl FnMut(&[u32]),
) -> Result<Engine<'a>, Halt> {
    if Pruning::new(instance).rules_out_all() {
        return Ok(Engine::Backtracking);
    }
    let has_moves = instance.max_moves > 0;
    let mut other = None;
    if method != Method::Recursion && has_moves {
        let frontier = Frontier::new(instance, budget)?.map(|it| (it.cost(), Engine::Frontier(it)));
        other = frontier.into_iter().chain(motzkin).min_by(|one, other| one.0.total_cmp(&other.0));
    }
    let backtracking = Backtracking::new(instance);
    let cost = MOVE_COST * backtracking.moves_to_try();
    let (allowed, other) = match other {
        Some((allowed, other)) if method == Method::Dp || allowed < cost => return Ok(other),
        Some((allowed, other)) => (allowed, Some(other)),
        None if method == Method::Dp && has_moves => {
            return Err(Error::too_large(
                "this board is too wide for <<method=dp>> to count these walks; use <<method=auto>>",
            )
            .into());
        }
        None => (f64::INFINITY, None),
    };
    if method == Method::Recursion {
        check_method(cost, method)?;
    }
    check_time(cost, "counting these walks", super::TOO_SLOW_ADVICE)?;
    let tried = backtracking.each_walk(allowed / MOVE_COST, budget, |walk| {
        visit(walk);
        ControlFlow::Continue(())
    });
    match (tried, other) {
        (Err(Stop::Effort), Some(other)) => Ok(other),
        (tried, _) => Ok(tried.map(|()| Engine::Backtracking)?),
    }
}

/// The number of walks to each cell. Backtracking finds all these counts in one run. The other
/// engines need one run for each cell.
pub(crate) fn count_to_each_cell(setup: &Setup, budget: &Budget) -> Result<Count, Halt> {
    let instance = &Instance::new(setup, budget)?;
    let arena = setup.arena(setup.given_steps(), budget)?;
    require_table(&arena, budget)?;
    let mut tried = vec![0u64; instance.len()];
    let engine = choose(instance, setup.method, None, budget, |walk| {
        tried[walk[walk.len() - 1] as usize] += 1
    })?;
    let mut counts = vec![UBig::ZERO; arena.size().cells()];
    for (node, point) in (0..).zip(&instance.points) {
        let Some(cell) = point.cell_from(arena.origin) else { continue };
        counts[arena.size().index(cell)] = if matches!(engine, Engine::Backtracking) {
            reduce(tried[node as usize], setup.modulus)
        } else {
            count_walks(&instance.ending_at(node), setup.method, setup.modulus, budget)?
        };
    }
    let origin = setup.is_infinite().then_some(arena.origin);
    Ok(Count { counts: Some(Table::new(arena.size(), counts)), origin, ..Count::default() })
}
