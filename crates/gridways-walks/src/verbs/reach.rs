//! Can the piece get there?

use gridways_core::internal::{Budget, Halt, LimitsExt, conclude};

use crate::counting::existence;
use crate::counting::lattice::Lattice;
use crate::graph::{bfs, infinite};
use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::model::visits::Visits;
use crate::{Error, Limits, Outcome, Question, self_avoiding};

/// The answer of [`reach`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reach {
    /// Whether there is such a walk.
    pub reachable: bool,
    /// A remark for the user.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// Whether there is a walk to the target. If the question gives a number of steps, the walk must
/// have that many; the number may be huge.
///
/// It takes a few searches of O(moves on the board) each, and may take more if the piece cannot
/// undo its moves. A tour, a cycle, or a self-avoiding walk of an exact length, takes a search as
/// in [`solve`](crate::solve).
///
/// ```
/// use gridways_walks::{self as walks, Limits};
///
/// let question = walks::Question::new().to((7, 7)).steps(10u64.pow(18));
/// assert!(walks::reach(&question, &Limits::new())?.answer()?.reachable);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn reach(question: &Question, limits: &Limits) -> Result<Outcome<Reach>, Error> {
    let (setup, budget) = (&Setup::for_verb(question, Verb::Reach)?.simplified(), &limits.start());
    let by_formula = Lattice::new(setup).filter(|_| setup.visits == Visits::Repeated);
    let reachable = match setup.given_steps() {
        _ if setup.is_tour() => for_some_goal(setup, |one| self_avoiding::has_tour(one, budget)),
        _ if setup.visits == Visits::Cycle => self_avoiding::exists(setup, budget),
        _ if let Some(lattice) = by_formula => lattice.has_walk(budget).map_err(Halt::from),
        // A shortest walk avoids itself, so only an exact length makes a difference.
        steps
            if setup.visits == Visits::SelfAvoiding
                && (setup.undirected || steps.is_some() && !setup.at_most) =>
        {
            for_some_goal(setup, |one| self_avoiding::exists(one, budget))
        }
        Some(steps) if !setup.at_most => existence::has_walk_of_length(setup, steps, budget),
        horizon => within(setup, horizon, budget),
    };
    conclude(reachable.map(|reachable| Reach { reachable, note: setup.note() }))
}

fn for_some_goal(
    setup: &Setup,
    holds: impl Fn(&Setup) -> Result<bool, Halt>,
) -> Result<bool, Halt> {
    for one in setup.split_by_goal() {
        if holds(&one)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn within(setup: &Setup, horizon: Option<u64>, budget: &Budget) -> Result<bool, Halt> {
    if setup.is_infinite() {
        return Ok(infinite::reaches(setup, horizon, budget)?);
    }
    let arena = &setup.arena(horizon, budget)?;
    if arena.from.is_none() || !setup.has_target() {
        // The walk of no moves is a solution.
        return Ok(arena.starts().next().and(arena.targets().next()).is_some());
    }
    Ok(bfs::nearest_target(arena, &bfs::depths(arena, horizon, arena.to, budget)?).is_some())
}
