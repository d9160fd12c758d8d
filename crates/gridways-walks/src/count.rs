//! How many walks are there?

use dashu_int::ops::BitTest;
use gridways_core::internal::{LimitsExt, SizeExt, TableExt};

use super::acyclic::{self, Acyclic};
use super::algebra::{Integers, Modulus, Remainders, Ring, primes_below};
use super::field::Field;
use super::graph::Graph;
use super::onward::{self, Order};
use super::plan::{self, Plan, Road};
use super::series::{modular_terms, reduce};
use super::setup::Setup;
use super::stencil::{self, Reading};
use super::{Method, Point, Question, Steps, dp, exact_length, jump, plane, rays, recursion};
use crate::{Error, Limits, Outcome, Table, UBig};
use gridways_core::internal::{Budget, Halt, conclude};

/// The answer of [`count`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Count {
    /// The number of walks, unless the target is each cell.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "serde", serde(serialize_with = "super::json::some_count"))]
    pub count: Option<UBig>,
    /// The number of walks to each cell, if that is the target.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "serde", serde(serialize_with = "super::json::some_table"))]
    pub counts: Option<Table<UBig>>,
    /// On the infinite board, the cell at the top left of `counts`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub origin: Option<Point>,
    /// The length of the shortest walks to one cell, where those were counted.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub steps: Option<u64>,
    /// A remark for the user.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// Counts the walks of the given steps, or the shortest ones if no steps are given.
///
/// The DP takes O(steps × moves on the board) additions. The recurrence takes O(cells²) to prove
/// and then O(log steps) products of polynomials. A count of over 100 million digits is refused,
/// and so is work estimated to take over a day.
///
/// ```
/// use gridways_walks::{self as walks, Limits};
///
/// let question = walks::Question::new().to((7, 7)).steps(10);
/// let answer = walks::count(&question, &Limits::new())?.answer()?;
/// assert_eq!(answer.count, Some(515_813u32.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count(question: &Question, limits: &Limits) -> Result<Outcome<Count>, Error> {
    let (setup, budget) = (&Setup::new(question)?.aimed_if_shortest(), &limits.start());
    let answer = match (setup.given_steps(), setup.modulus) {
        (Some(steps), _) if setup.each => to_each_cell(setup, steps, budget),
        (Some(steps), _) => total(setup, steps, budget)
            .map(|count| Count { count: Some(count), ..Count::default() }),
        (None, Some(modulus)) => of_all_lengths(setup, &modulus, budget),
        (None, None) => of_all_lengths(setup, &Integers, budget),
    };
    conclude(answer.map(|answer| Count { note: setup.note(), ..answer }))
}

fn of_all_lengths<R: Ring>(setup: &Setup, ring: &R, budget: &Budget) -> Result<Count, Halt> {
    let field = acyclic::field(setup, budget)?;
    if let Some(order) = Order::of(&field).filter(|_| setup.steps == Steps::Any) {
        return in_one_pass(setup, &field, order, ring, budget);
    }
    let acyclic = Acyclic::new(setup, field, budget)?;
    let (graph, counts) = (&acyclic.graph, acyclic.counts(ring, setup.each, budget)?);
    if setup.each {
        require_table(&acyclic.field, budget)?;
        let table = graph.table(&acyclic.field, counts.into_iter().map(R::to_count));
        return Ok(Count { counts: Some(table), ..Count::default() });
    }
    let total = graph.total(ring, &counts);
    let end = graph.ends.first().filter(|_| setup.steps == Steps::Fewest);
    let steps = end.map(|&end| graph.depths[end as usize].into());
    Ok(Count { count: Some(R::to_count(total)), steps, ..Count::default() })
}

fn in_one_pass<R: Ring>(
    setup: &Setup,
    field: &Field,
    order: Order,
    ring: &R,
    budget: &Budget,
) -> Result<Count, Halt> {
    if !setup.each {
        let mut total = R::Value::default();
        onward::each_count(field, order, ring, budget, |_, count| {
            ring.add(&mut total, &count);
            0
        })?;
        return Ok(Count { count: Some(R::to_count(total)), ..Count::default() });
    }
    require_table(field, budget)?;
    let mut counts = vec![UBig::ZERO; field.size().cells()];
    onward::each_count(field, order, ring, budget, |cell, count| {
        let bytes = size_of::<UBig>() + 9 * R::words(&count);
        counts[field.size().index(cell)] = R::to_count(count);
        bytes
    })?;
    Ok(Count { counts: Some(Table::new(field.size(), counts)), ..Count::default() })
}

/// The walks of `steps` moves to one cell or to any.
pub(super) fn total(setup: &Setup, steps: u64, budget: &Budget) -> Result<UBig, Halt> {
    let coloured = setup.from.is_some() && setup.to.is_some() && !setup.rides() && !setup.at_most;
    if setup.method == Method::Auto && coloured && !plane::may_end_after(setup, steps) {
        return Ok(UBig::ZERO);
    }
    let field = &setup.counting_field(Some(steps), budget)?;
    if setup.method == Method::Recursion {
        let mut total = 0u64;
        let counted = |length| setup.at_most || length == steps;
        recursion::each_walk(field, steps, budget, |length, _| {
            total += u64::from(counted(length))
        })?;
        return Ok(reduce(total, setup.modulus));
    }
    if plan::is_short(setup, field, steps)? {
        return by_stencil(setup, field, steps, budget);
    }
    let first_terms = rays::first_terms(setup, field, steps);
    if rays::suit(setup, field, first_terms, budget) {
        return match setup.modulus {
            Some(modulus) => rays::total(setup, field, &modulus, (steps, first_terms), budget),
            None => rays::total(setup, field, &Integers, (steps, first_terms), budget),
        };
    }
    plan::check_board(field, steps)?;
    let plan = Plan::new(field, Graph::folded(field, budget)?, setup.modulus, steps, budget)?;
    let (graph, steps) = (&plan.graph, plan.steps);
    if graph.ends.is_empty() || !setup.at_most && !graph.may_end_after(steps, plan.period) {
        return Ok(UBig::ZERO);
    }
    let road = match plan.check_digits().and_then(|()| plan.choose(setup, budget)) {
        Err(_) if !setup.at_most && !exact_length::exists(graph, steps, budget)? => {
            return Ok(UBig::ZERO);
        }
        road => road?,
    };
    let proof = jump::steps_to_prove(plan.period, setup.at_most);
    match (road, setup.modulus) {
        (Road::Stencil, _) => by_stencil(setup, field, steps, budget),
        (Road::Graph, Some(modulus)) => by_graph(setup, &plan, &modulus, budget),
        (Road::Graph, None) => by_graph(setup, &plan, &Integers, budget),
        (Road::Jump, Some(modulus)) => {
            let terms = modular_terms(field, &plan, modulus, proof, budget)?;
            by_jump(setup, &plan, &modulus, terms, budget)
        }
        (Road::Jump, None) => {
            by_jump(setup, &plan, &Integers, dp::terms(graph, &Integers, proof, budget)?, budget)
        }
    }
}

fn by_graph<R: Ring>(setup: &Setup, plan: &Plan, ring: &R, budget: &Budget) -> Result<UBig, Halt> {
    let counts = dp::counts(&plan.graph, ring, plan.steps, setup.at_most, budget)?;
    Ok(R::to_count(plan.graph.total(ring, &counts)))
}

fn by_jump<R: Ring>(
    setup: &Setup,
    plan: &Plan,
    ring: &R,
    mut terms: Vec<R::Value>,
    budget: &Budget,
) -> Result<UBig, Halt> {
    if setup.at_most {
        ring.accumulate(&mut terms);
    }
    jump::count(ring, terms, plan.period, plan.steps, budget).map(R::to_count)
}

/// Without a modulus, puts the count together from its remainders modulo enough primes.
fn by_stencil(setup: &Setup, field: &Field, steps: u64, budget: &Budget) -> Result<UBig, Halt> {
    let remainder = |modulus: Modulus| {
        let mut total = 0;
        if setup.at_most {
            let mut add = |term| modulus.add(&mut total, &term);
            stencil::run(field, modulus, steps, Reading::EveryStep(&mut add), budget)?;
        } else {
            stencil::run(field, modulus, steps, Reading::Last(&mut total), budget)?;
        }
        Ok::<_, Halt>(total)
    };
    if let Some(modulus) = setup.modulus {
        return Ok(remainder(modulus)?.into());
    }
    let (mut known, bits) = (Remainders::new(1), plan::most_bits(field, steps).ceil() as usize);
    for prime in primes_below(stencil::NARROW_MODULUS) {
        known.add(prime, &[remainder(prime)?]);
        if known.hold(bits) {
            break;
        }
    }
    debug_assert!(known.values[0].bit_len() <= bits);
    Ok(Integers::to_count(known.values.remove(0)))
}

fn require_table(field: &Field, budget: &Budget) -> Result<(), Error> {
    budget.require((field.size().cells() * (size_of::<UBig>() + 8)) as u64, "a table of each cell")
}

fn to_each_cell(setup: &Setup, steps: u64, budget: &Budget) -> Result<Count, Halt> {
    let field = &setup.field(Some(steps), budget)?;
    require_table(field, budget)?;
    let counts = match setup.modulus {
        _ if setup.method == Method::Recursion => {
            let mut counts = vec![0; field.size().cells()];
            recursion::each_walk(field, steps, budget, |length, cell| {
                counts[field.size().index(cell)] += u64::from(setup.at_most || length == steps);
            })?;
            let counts = counts.into_iter().map(|count| reduce(count, setup.modulus));
            Table::new(field.size(), counts.collect())
        }
        Some(modulus) if !setup.at_most && plan::is_short(setup, field, steps)? => {
            table_by_stencil(field, modulus, steps, budget)?
        }
        Some(modulus) => table(setup, field, &modulus, steps, budget)?,
        None => table(setup, field, &Integers, steps, budget)?,
    };
    let origin = setup.is_infinite().then_some(field.origin);
    Ok(Count { counts: Some(counts), origin, ..Count::default() })
}

fn table<R: Ring>(
    setup: &Setup,
    field: &Field,
    ring: &R,
    steps: u64,
    budget: &Budget,
) -> Result<Table<UBig>, Halt> {
    if rays::suit(setup, field, steps, budget) {
        return rays::table(setup, field, ring, steps, budget);
    }
    plan::check_board(field, steps)?;
    let graph = Graph::new(field, Some(steps), budget)?;
    let plan = Plan::new(field, graph, setup.modulus, steps, budget)?;
    plan.check_digits()?;
    let counts = match (plan.choose(setup, budget)?, setup.modulus) {
        (Road::Stencil, Some(modulus)) => {
            return table_by_stencil(field, modulus, plan.steps, budget);
        }
        (Road::Jump, _) => jump::counts(&plan.graph, ring, plan.steps, setup.at_most, budget)?,
        _ => dp::counts(&plan.graph, ring, plan.steps, setup.at_most, budget)?,
    };
    Ok(plan.graph.table(field, counts.into_iter().map(R::to_count)))
}

fn table_by_stencil(
    field: &Field,
    modulus: Modulus,
    steps: u64,
    budget: &Budget,
) -> Result<Table<UBig>, Halt> {
    let mut counts = vec![UBig::ZERO; field.size().cells()];
    let mut set = |cell, count: u64| counts[field.size().index(cell)] = count.into();
    stencil::run(field, modulus, steps, Reading::EveryCell(&mut set), budget)?;
    Ok(Table::new(field.size(), counts))
}
