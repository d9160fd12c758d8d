//! The counts for 0, 1, 2, … moves.

use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, conclude};

use crate::algebra::{Integers, Modulus, Ring};
use crate::counting::cost_model::{self, Algorithm, CostModel};
use crate::counting::feasibility::check_time;
use crate::counting::stencil::{self, Reading};
use crate::counting::{dp, per_cell, recursion, riders};
use crate::graph::arena::Arena;
use crate::graph::move_graph::Graph;
use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::{Error, Limits, Method, Outcome, Point, Question, Table, UBig};

/// The answer of [`series`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Series {
    /// The number of walks of 0, 1, 2, … moves, up to the steps given.
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::verbs::json::counts"))]
    pub terms: Vec<UBig>,
    /// If the target is each cell, the counts after 0, 1, 2, … moves. The terms are their sums.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::verbs::json::some_tables"))]
    pub tables: Option<Vec<Table<UBig>>>,
    /// On the infinite board, the cell at the top left of the `tables`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub origin: Option<Point>,
    /// A remark for the user.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// Counts the walks of each length up to the given steps. O(steps × moves on the board) additions.
///
/// ```
/// use gridways_walks::{self as walks, Limits, Size};
///
/// let question = walks::Question::new().board(Size::new(8, 8)).steps(3);
/// let answer = walks::series(&question, &Limits::new())?.answer()?;
/// assert_eq!(answer.terms, [1u8, 2, 12, 64].map(Into::into));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn series(question: &Question, limits: &Limits) -> Result<Outcome<Series>, Error> {
    let (setup, budget) = (&Setup::for_verb(question, Verb::Series)?, &limits.start());
    let steps = setup.need_steps("series")?;
    budget.require(steps.saturating_mul(48), "a series this long")?;
    if setup.each {
        return conclude(with_tables(setup, steps, budget));
    }
    let arena = &setup.counting_arena(Some(steps), budget)?;
    let terms = match setup.modulus {
        _ if setup.method == Method::Recursion => by_recursion(setup, arena, steps, budget),
        Some(modulus) if cost_model::is_short(setup, arena, steps)? => {
            by_stencil(arena, modulus, steps, budget)
                .map(|terms| finish(setup, &modulus, terms, steps))
        }
        Some(modulus) if riders::is_best(setup, arena, steps, budget) => {
            riders::terms(arena, &modulus, steps, budget)
                .map(|terms| finish(setup, &modulus, terms, steps))
        }
        None if riders::is_best(setup, arena, steps, budget) => {
            riders::terms(arena, &Integers, steps, budget)
                .map(|terms| finish(setup, &Integers, terms, steps))
        }
        _ => by_plan(setup, arena, steps, budget),
    };
    conclude(terms.map(|terms| Series { terms, tables: None, origin: None, note: setup.note() }))
}

fn with_tables(setup: &Setup, steps: u64, budget: &Budget) -> Result<Series, Halt> {
    if !matches!(setup.method, Method::Auto | Method::Dp) {
        return Err(Error::conflict(
            "the tables of <<to=each>> are those of <<method=dp>>; leave out <<method>>",
        )
        .into());
    }
    let arena = &setup.arena(Some(steps), budget)?;
    let (terms, tables) = match setup.modulus {
        Some(modulus) => per_cell::after_each_move(setup, arena, &modulus, steps, budget),
        None => per_cell::after_each_move(setup, arena, &Integers, steps, budget),
    }?;
    let origin = setup.is_infinite().then_some(arena.origin);
    Ok(Series { terms, tables: Some(tables), origin, note: setup.note() })
}

pub(crate) fn reduce(count: u64, modulus: Option<Modulus>) -> UBig {
    modulus.map_or(count, |modulus| modulus.reduce(count)).into()
}

fn by_recursion(
    setup: &Setup,
    arena: &Arena,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<UBig>, Halt> {
    let mut terms = vec![0; steps as usize + 1];
    recursion::each_walk(arena, steps, budget, |length, _| terms[length as usize] += 1)?;
    let mut sum = 0;
    let terms = terms.into_iter().map(|term| {
        sum += term;
        reduce(if setup.at_most { sum } else { term }, setup.modulus)
    });
    Ok(terms.collect())
}

fn by_plan(setup: &Setup, arena: &Arena, steps: u64, budget: &Budget) -> Result<Vec<UBig>, Halt> {
    cost_model::check_board(arena, steps)?;
    let costs = CostModel::new(arena, Graph::folded(arena, budget)?, setup.modulus, steps, budget)?;
    costs.check_digits()?;
    costs.require(2.0 * costs.graph.len() as f64 + steps as f64 / 2.0, costs.steps, budget)?;
    let cost = costs.stepwise(costs.steps, setup.modulus.is_some()).1;
    check_time(cost, "this series", cost_model::fix(setup.modulus))?;
    Ok(match setup.modulus {
        Some(modulus) => finish(
            setup,
            &modulus,
            modular_terms(arena, &costs, modulus, costs.steps, budget)?,
            steps,
        ),
        None => finish(
            setup,
            &Integers,
            dp::terms(&costs.graph, &Integers, costs.steps, budget)?,
            steps,
        ),
    })
}

/// Adds the zeros past the longest walk, and the running sums if they were asked for.
fn finish<R: Ring>(setup: &Setup, ring: &R, mut terms: Vec<R::Value>, steps: u64) -> Vec<UBig> {
    terms.resize(steps as usize + 1, R::Value::default());
    if setup.at_most {
        ring.accumulate(&mut terms);
    }
    terms.into_iter().map(R::to_count).collect()
}

/// The walks of exactly 0, 1, …, `steps` moves, by the cheaper algorithm.
pub(crate) fn modular_terms(
    arena: &Arena,
    costs: &CostModel,
    modulus: Modulus,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<u64>, Halt> {
    match costs.stepwise(steps, true).0 {
        Algorithm::Stencil => by_stencil(arena, modulus, steps, budget),
        _ => Ok(dp::terms(&costs.graph, &modulus, steps, budget)?),
    }
}

fn by_stencil(
    arena: &Arena,
    modulus: Modulus,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<u64>, Halt> {
    let mut terms = Vec::with_capacity(steps as usize + 1);
    stencil::run(arena, modulus, steps, Reading::EveryStep(&mut |term| terms.push(term)), budget)?;
    Ok(terms)
}
