//! Counting simple paths by frontier-based search (Knuth's Simpath; Kawahara and others, 2017).
//!
//! The moves of each cell are decided in turn. The *frontier* is the undecided cells that have a
//! decided neighbour. Partial walks that are the same on the frontier are merged into one state
//! with a count, so the work is exponential in the board's width and not in its area.

mod circuit;
mod estimate;
mod layer;
mod order;
mod plan;
mod rows;
mod sample;
mod state;
mod transfer;

use gridways_core::internal::{Budget, Halt};

use self::layer::{Finished, Layer};
use self::plan::Plan;
pub(super) use self::sample::Unrank;
pub(crate) use self::transfer::{Layout, Transfer};
use super::instance::Instance;
use crate::algebra::Modulus;
use crate::feasibility::check_time;
use crate::{Error, Stop, UBig};

/// Nanoseconds that a state takes in one step.
const STATE_COST: f64 = 60.0;
/// When a layer first has this many states, and whenever that number has doubled, the
/// remaining steps are checked against the limits.
const STATES_BEFORE_CHECK: usize = 1 << 20;

/// Calls a method whose const parameter is the number of words in a state.
macro_rules! with_state_words {
    ($words:expr, $this:ident.$method:ident($($argument:expr),*)) => {
        match $words {
            2 => $this.$method::<2>($($argument),*),
            3 => $this.$method::<3>($($argument),*),
            4 => $this.$method::<4>($($argument),*),
            _ => $this.$method::<16>($($argument),*),
        }
    };
}
use with_state_words;

/// The dynamic programme for one order of the cells. It counts paths of at least one move, and
/// cycles. A cycle counts once for all its starts, and in a reversible instance a walk counts once
/// for both directions.
pub(crate) struct Frontier<'a> {
    instance: &'a Instance,
    order: Vec<u32>,
    /// The estimated states after each step.
    states: Vec<f64>,
}

impl<'a> Frontier<'a> {
    /// Picks the cheapest of several orders of the cells. `None` if they all make the frontier too
    /// wide.
    pub(crate) fn new(instance: &'a Instance, budget: &Budget) -> Result<Option<Self>, Stop> {
        let mut best = None::<Self>;
        for order in order::candidates(instance, budget)? {
            let states = estimate::states(instance, &order);
            let candidate = states.map(|states| Self { instance, order, states });
            best = best.into_iter().chain(candidate).min_by(|a, b| a.cost().total_cmp(&b.cost()));
            budget.check()?;
        }
        Ok(best)
    }

    /// The estimated time in nanoseconds. It is usually too high.
    pub(crate) fn cost(&self) -> f64 {
        self.states.iter().map(|states| STATE_COST * (states + 30.0)).sum()
    }

    fn plan(&self, budget: &Budget) -> Result<Plan, Halt> {
        budget.require(600 * self.order.len() as u64, "counting on this board")?;
        Ok(Plan::new(self.instance, &self.order).ok_or(Stop::Memory)?)
    }

    /// The number of walks of each length from 0, if the instance limits or separates lengths.
    /// Otherwise there is one count for all.
    pub(crate) fn count(
        &self,
        modulus: Option<Modulus>,
        budget: &Budget,
    ) -> Result<Vec<UBig>, Halt> {
        let plan = &self.plan(budget)?;
        let finished =
            with_state_words!(plan.state_words(), self.sweep(plan, modulus, None, budget))?;
        let mut counts = vec![UBig::ZERO; plan.lengths.as_ref().map_or(0, |it| *it.end()) + 1];
        finished.into_iter().flatten().for_each(|(length, walks)| counts[length] += walks);
        Ok(counts)
    }

    /// Runs all the steps, and returns the walks that each one finishes. If `kept` is
    /// given, the layer before each step is pushed onto it.
    fn sweep<const K: usize>(
        &self,
        plan: &Plan,
        modulus: Option<Modulus>,
        mut kept: Option<&mut Vec<Layer<K>>>,
        budget: &Budget,
    ) -> Result<Vec<Finished>, Halt> {
        let (mut layer, mut finished) = (Layer::<K>::first(plan), Vec::new());
        let (mut held, mut next_check) = (600 * plan.steps.len() as u64, STATES_BEFORE_CHECK);
        while finished.len() < plan.steps.len() && layer.states > 0 {
            let place = finished.len();
            if let Some(kept) = &mut kept {
                held += layer.bytes();
                kept.push(layer.clone());
            }
            let (next, walks) = layer.advance((plan, place), modulus, held, budget)?;
            layer = next;
            finished.push(walks);
            if layer.states >= next_check {
                next_check = 2 * layer.states;
                self.check_rest(&layer, (plan, place), kept.is_some(), budget)?;
            }
            budget.report("counting", place as u64, Some(plan.steps.len() as u64))?;
        }
        Ok(finished)
    }

    /// Refuses the steps after `place` if, judging by the size of `layer`, they would take too much
    /// time or memory.
    fn check_rest<const K: usize>(
        &self,
        layer: &Layer<K>,
        (plan, place): (&Plan, usize),
        keeps_all: bool,
        budget: &Budget,
    ) -> Result<(), Error> {
        // An early layer has a far smaller share of its estimate than the later ones will. It fills
        // up in about as many steps as the frontier has cells.
        let share = layer.states as f64 / self.states[place];
        let later_share = share.max(estimate::filled_share(self.instance));
        let shares = std::iter::repeat_n(share, plan.slots).chain(std::iter::repeat(later_share));
        let rest = self.states[place..].iter().zip(shares).map(|(states, share)| states * share);
        let (all, peak) = (rest.clone().sum::<f64>(), rest.fold(0.0, f64::max));
        check_time(all * STATE_COST, "counting these walks", super::TOO_SLOW_ADVICE)?;
        let bytes = if keeps_all { all } else { peak } * layer.bytes_per_state();
        budget.require(bytes as u64, "counting these walks")
    }
}
