//! Counting by the engine that is estimated to be quickest.

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, ErrorExt, Halt, SizeExt, TableExt};

use super::backtracking::{Backtracking, MOVE_COST};
use super::finite_lattice;
use super::frontier::Frontier;
use super::instance::Instance;
use super::motzkin::Motzkin;
use super::pruning::Pruning;
use super::symmetric::SymmetricSearch;
use crate::algebra::Modulus;
use crate::counting::per_cell::require_table;
use crate::counting::terms::reduce;
use crate::feasibility::{check_method, check_time};
use crate::internal::PointExt;
use crate::model::setup::Setup;
use crate::model::visits::Visits;
use crate::{Count, Error, Method, Steps, Stop, Table, UBig};

pub(crate) fn count(setup: &Setup, budget: &Budget) -> Result<UBig, Halt> {
    let mut total = UBig::ZERO;
    if let Some(terms) = finite_lattice::series(setup, budget)? {
        total = terms.into_iter().rev().take(if setup.at_most { usize::MAX } else { 1 }).sum();
    } else {
        for one in setup.split_by_goal() {
            total += count_all(&Instance::new(&one, budget)?, setup, budget)?;
        }
    }
    Ok(reduce(total, setup.modulus))
}

/// The number of walks of each length from 0 to `steps`, from one run of an engine.
pub(crate) fn series(setup: &Setup, steps: u64, budget: &Budget) -> Result<Vec<UBig>, Halt> {
    let up_to = &Setup { steps: Steps::Exactly(steps), at_most: true, ..setup.clone() };
    let mut terms = vec![UBig::ZERO; steps as usize + 1];
    if let Some(counts) = finite_lattice::series(up_to, budget)? {
        terms = counts;
    } else {
        for one in up_to.split_by_goal() {
            let mut instance = Instance::new(&one, budget)?;
            instance.by_length = true;
            let counts = count_walks(&instance, setup, budget)?;
            terms.iter_mut().zip(counts).for_each(|(term, count)| *term += count);
        }
    }
    for length in (1..terms.len()).filter(|_| setup.at_most) {
        terms[length] = &terms[length] + &terms[length - 1];
    }
    Ok(terms.into_iter().map(|term| reduce(term, setup.modulus)).collect())
}

fn count_all(instance: &Instance, setup: &Setup, budget: &Budget) -> Result<UBig, Halt> {
    Ok(reduce(count_walks(instance, setup, budget)?.into_iter().sum::<UBig>(), setup.modulus))
}

/// Counts that add up to the number of walks, and need not be reduced by the modulus. If
/// `instance.by_length` is set, they are the counts of the lengths 0, 1, 2, …, without any final
/// zeros.
fn count_walks(instance: &Instance, setup: &Setup, budget: &Budget) -> Result<Vec<UBig>, Halt> {
    let modulus = setup.modulus;
    let motzkin = Motzkin::new(instance).map(|it| (it.cost(modulus), Engine::Motzkin(it)));
    let mut tried = vec![0u64; instance.lengths().end() + 1];
    let search = match SymmetricSearch::new(instance) {
        Some(search) => Search {
            move_cost: search.move_cost(),
            run: Box::new({
                let tried = &mut tried;
                move |_, effort| search.count(effort, budget).map(|counts| *tried = counts)
            }),
        },
        None => Search::visiting(budget, |walk| {
            tried[walk.len() - usize::from(!instance.is_closed())] += 1
        }),
    };
    let mut counts = match choose(instance, setup.method, motzkin, search, budget)? {
        Engine::Backtracking => return Ok(tried.into_iter().map(UBig::from).collect()),
        Engine::Frontier(frontier) => frontier.count(modulus, budget)?,
        Engine::Motzkin(motzkin) => vec![motzkin.count(modulus, budget)?],
    };
    let (starts, directions) = multiplicity(instance);
    counts.iter_mut().for_each(|count| *count *= starts * directions);
    counts[0] += instance.trivial_walks().len();
    if has_cycles_counted_twice(instance) {
        let twice = count_walks(&instance.two_way_part(), setup, budget)?;
        counts.resize(counts.len().max(twice.len()), UBig::ZERO);
        if !instance.by_length {
            return Ok(vec![subtract(counts.iter().sum(), twice.iter().sum(), modulus)]);
        }
        for (count, twice) in counts.iter_mut().zip(twice) {
            *count = subtract(std::mem::take(count), twice, modulus);
        }
    }
    Ok(counts)
}

fn subtract(count: UBig, part: UBig, modulus: Option<Modulus>) -> UBig {
    count + modulus.map_or(0, Modulus::value) - reduce(part, modulus)
}

/// If some moves cannot be undone, the dynamic programmes count directed cycles. A cycle of
/// [`Instance::two_way_part`] is then counted twice, once in each direction.
pub(super) fn has_cycles_counted_twice(instance: &Instance) -> bool {
    instance.is_cycle() && !instance.is_two_way()
}

/// The dynamic programmes count a closed tour once for all its starts, and a reversible walk once
/// for both its directions. Returns how many starts and how many directions each such walk stands
/// for.
pub(super) fn multiplicity(instance: &Instance) -> (usize, usize) {
    let starts = if instance.visits == Visits::ClosedTour { instance.starts().len() } else { 1 };
    let is_directed = !instance.undirected && !instance.is_cycle();
    (starts, 1 + usize::from(instance.is_reversible() && is_directed))
}

/// Converts the count of a dynamic programme into the count that the question asks for.
pub(super) fn all_walks(instance: &Instance, count: UBig) -> UBig {
    let (starts, directions) = multiplicity(instance);
    count * starts * directions + instance.trivial_walks().len()
}

pub(super) enum Engine<'a> {
    /// The [`Search`] has run to its end, or there is no walk.
    Backtracking,
    Frontier(Frontier<'a>),
    Motzkin(Motzkin<'a>),
}

/// A search that tries every walk.
pub(super) struct Search<'a> {
    /// Its nanoseconds for each move that plain backtracking would try.
    move_cost: f64,
    /// Runs it. It ends with [`Stop::Effort`] after about the given number of such moves.
    #[expect(clippy::type_complexity)]
    run: Box<dyn FnOnce(&Backtracking, f64) -> Result<(), Stop> + 'a>,
}

impl<'a> Search<'a> {
    /// Plain backtracking, which passes each walk to `visit`.
    pub(super) fn visiting(budget: &'a Budget, mut visit: impl FnMut(&[u32]) + 'a) -> Self {
        let run = move |backtracking: &Backtracking, effort| {
            backtracking.each_walk(effort, budget, |walk| {
                visit(walk);
                ControlFlow::Continue(())
            })
        };
        Self { move_cost: MOVE_COST, run: Box::new(run) }
    }
}

/// Picks an engine. `motzkin` is the Motzkin-word engine with its cost in nanoseconds, if it
/// applies.
///
/// The estimate for a search can be far too low, as in a maze that is mostly dead ends. So `search`
/// runs here, and is abandoned once it has taken as long as the other engine would.
pub(super) fn choose<'a>(
    instance: &'a Instance,
    method: Method,
    motzkin: Option<(f64, Engine<'a>)>,
    search: Search,
    budget: &Budget,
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
    let cost = search.move_cost * backtracking.moves_to_try();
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
    match ((search.run)(&backtracking, allowed / search.move_cost), other) {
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
    let search = Search::visiting(budget, |walk| tried[walk[walk.len() - 1] as usize] += 1);
    let engine = choose(instance, setup.method, None, search, budget)?;
    let mut counts = vec![UBig::ZERO; arena.size().cells()];
    for (node, point) in (0..).zip(&instance.points) {
        let Some(cell) = point.cell_from(arena.origin) else { continue };
        counts[arena.size().index(cell)] = if matches!(engine, Engine::Backtracking) {
            reduce(tried[node as usize], setup.modulus)
        } else {
            count_all(&instance.ending_at(node), setup, budget)?
        };
    }
    let origin = setup.is_infinite().then_some(arena.origin);
    Ok(Count { counts: Some(Table::new(arena.size(), counts)), origin, ..Count::default() })
}
