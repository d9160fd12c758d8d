//! The verdict on one attempt.

use std::borrow::Cow;

use gridways_core::VerdictCode::{FalseClaim, Unreadable, WrongEnd};
use gridways_core::internal::{ErrorExt, Halt};
use gridways_core::{Cell, Error, Status};

use super::attempt::{Attempt, Claim};
use super::legality::Legality;
use super::verdict::Verdict;
use super::{polyline, shaped};
use crate::cache::{Context, Scratch};
use crate::model::route;
use crate::search::any_angle::Point;
use crate::strategy::{SearchOptions, Solver};
use crate::verbs::starts;

/// A claimed cost is right if it is this near, as a fraction, which allows for printing six digits.
const CLAIM_TOLERANCE: f64 = 5e-6;

/// The question that an attempt answers.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub(super) solver: Solver<'a>,
    /// A path may begin at any of these.
    pub(super) starts: &'a [Cell],
    pub(super) goals: &'a [Cell],
    /// Set if the goal is to hold every key, wherever the path ends.
    pub(super) ends_anywhere: bool,
}

impl Question<'_> {
    pub(super) fn judge(self, scratch: &mut Scratch, attempt: &Attempt) -> Result<Verdict, Halt> {
        if let Some(reason) = &attempt.unreadable {
            return Ok(Verdict::wrong(Unreadable, 0, reason.clone()));
        }
        let best = match self.starts {
            &[only] => only,
            several => starts::best(&self.solver, scratch, several, self.goals)?,
        };
        if let Some(claim) = attempt.claim {
            return self.judge_claim(scratch, claim, best);
        }
        // Moves do not say where they begin, so they are tried from each start until they are valid.
        let is_its_own = |start: &&Cell| {
            attempt.runs.is_some()
                || attempt.path.first() == Some(start)
                || polyline::begins_at(&self.solver, attempt, **start)
        };
        let mut verdict = self.judge_from(scratch, attempt, best, best)?;
        for &start in self.starts.iter().filter(is_its_own).filter(|&&start| start != best) {
            if verdict.valid {
                break;
            }
            let other = self.judge_from(scratch, attempt, start, best)?;
            if other.valid || attempt.runs.is_none() || other.legal_steps > verdict.legal_steps {
                verdict = other;
            }
        }
        Ok(verdict)
    }

    fn judge_claim(
        self,
        scratch: &mut Scratch,
        claim: Claim,
        start: Cell,
    ) -> Result<Verdict, Halt> {
        let Self { solver, goals, .. } = self;
        let least = if solver.options.any_angle {
            solver.find_polyline(scratch, start, goals)?.map(Point::polyline_length)
        } else {
            let (status, path) = solver.find(scratch, start, goals)?;
            (status == Status::Found).then(|| route::measure(solver.context.map, path).cost)
        };
        let Some(least) = least else {
            return Ok(Verdict::wrong(
                FalseClaim,
                0,
                "it says that there is a path, but none exists".into(),
            ));
        };
        Ok(match claim {
            Claim::Reachable => Verdict::RIGHT,
            Claim::Cost(bits) => {
                let claimed = f64::from_bits(bits);
                let allowed = if least.fract() == 0.0 {
                    1e-6
                } else {
                    (least * CLAIM_TOLERANCE).min(0.01).max(least * 1e-12)
                };
                match (claimed - least).abs() <= allowed {
                    true => {
                        Verdict { cost: Some(least), optimal_cost: Some(least), ..Verdict::RIGHT }
                    }
                    false => Verdict::wrong(
                        FalseClaim,
                        0,
                        format!("it says {claimed}, but a shortest path costs {least}"),
                    ),
                }
            }
        })
    }

    /// The attempt begins at `start`, and a shortest path begins at `best`.
    fn judge_from(
        self,
        scratch: &mut Scratch,
        attempt: &Attempt,
        start: Cell,
        best: Cell,
    ) -> Result<Verdict, Halt> {
        let Solver { context: Context { map, budget, .. }, options } = self.solver;
        let legality = Legality { map, allows_waypoints: attempt.has_waypoints(map.is_flat()) };
        let path = match &attempt.runs {
            Some(runs) => legality.follow(start, runs, budget)?.map(Cow::Owned),
            None if options.any_angle => Ok(Cow::from(&attempt.path)),
            None if attempt.points.is_empty() => {
                legality.first_fault(start, &attempt.path).map_or(Ok(Cow::from(&attempt.path)), Err)
            }
            None => {
                return Err(Error::conflict(
                    "this solution is a polyline; check it with <<any-angle>>",
                )
                .into());
            }
        };
        match path {
            Err(fault) => Ok(fault.into()),
            Ok(path) if options.any_angle => {
                polyline::judge(&self.solver, scratch, attempt, &path, [start, best], self.goals)
            }
            Ok(path) => self.judge_legal(scratch, &path, attempt.unreachable, best),
        }
    }

    /// The verdict on a path whose every step is legal.
    fn judge_legal(
        self,
        scratch: &mut Scratch,
        path: &[Cell],
        claims_unreachable: bool,
        start: Cell,
    ) -> Result<Verdict, Halt> {
        let (context @ Context { map, .. }, goals) = (self.solver.context, self.goals);
        let own = route::measure(map, path);
        let shortfall = match path.last() {
            _ if claims_unreachable => None,
            None => return Ok(Verdict::wrong(Unreadable, 0, "there is no path to check".into())),
            Some(end) if self.ends_anywhere || goals.contains(end) => {
                shaped::why_unfinished(map, path)
            }
            Some(end) if goals.len() == 1 => {
                Some(format!("the path ends at {end}, and the goal is {}", goals[0]))
            }
            Some(end) => Some(format!("the path ends at {end}, which is not a goal")),
        };
        if let Some(reason) = shortfall {
            return Ok(Verdict::wrong(WrongEnd, own.steps, reason));
        }
        let options = SearchOptions {
            nearest: !path.is_empty() && !map.has_states(),
            ..SearchOptions::default()
        };
        let (status, best) = Solver { context, options }.find(scratch, start, goals)?;
        let least = route::measure(map, best);
        if claims_unreachable && status == Status::Found {
            return Ok(Verdict::wrongly_unreachable(least.cost));
        }
        let (Some(&end), Some(&best_end)) = (path.last(), best.last()) else {
            return Ok(Verdict::RIGHT);
        };
        if own.cost.is_infinite() {
            return Err(Error::invalid(
                "this path repeats cells so often that its cost overflows; use inf for a wall, or \
                 divide every cost by the same number",
            )
            .into());
        }
        let is_as_near =
            !claims_unreachable || map.squared_gap(end, goals) <= map.squared_gap(best_end, goals);
        let optimal = !own.exceeds(least, map) && is_as_near;
        Ok(Verdict {
            optimal,
            cost: Some(own.cost),
            optimal_cost: Some(least.cost),
            ..Verdict::RIGHT
        })
    }
}
