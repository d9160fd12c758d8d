//! Estimating what each way of counting would cost, and choosing one or refusing them all.
//!
//! Costs are rough nanoseconds on one core. They depend on the question alone, never on a clock.

use super::algebra::{Modulus, factors};
use super::components::Components;
use super::effort::{check_digits, check_method, check_time};
use super::field::Field;
use super::graph::{Graph, Period};
use super::setup::Setup;
use super::{Method, jump, stencil};
use crate::Error;
use gridways_core::internal::{Budget, GridExt, Halt};

/// A way to get the counts after some number of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Road {
    /// Move by move on the grid. An exact count takes one run for each of several primes.
    Stencil,
    /// Move by move on the graph.
    Graph,
    /// Along a recurrence.
    Jump,
}

pub(super) const USE_A_MODULUS: &str = "pass --mod M for its remainder, such as --mod 1e9+7";

pub(super) fn mend(modulus: Option<Modulus>) -> &'static str {
    match modulus {
        Some(_) => "use a smaller board or fewer --steps",
        None => "pass --mod M, or use a smaller board or fewer --steps",
    }
}

/// A bound on the bits of any count of up to `steps` moves.
pub(super) fn most_bits(field: &Field, steps: u64) -> f64 {
    let starts = if field.from.is_some() { 1.0 } else { field.size().cells() as f64 };
    let steps = steps as f64;
    1.0 + (starts * (steps + 1.0)).log2() + steps * (field.most_moves().max(1) as f64).log2()
}

fn stencil_cost(field: &Field, modulus: Option<Modulus>, steps: u64) -> f64 {
    let runs = if modulus.is_some() { 1.0 } else { most_bits(field, steps) / 29.0 + 1.0 };
    let step = stencil::nanoseconds_a_step(field, modulus.map_or(0, Modulus::value));
    runs * (step * (steps as f64 + 10.0) + 10_000.0)
}

/// Whether to run the stencil without a closer look, which would cost as much as it could save.
pub(super) fn is_short(setup: &Setup, field: &Field, steps: u64) -> Result<bool, Error> {
    let size = field.size();
    let short = setup.method != Method::Recurrence
        && stencil::suits(field)
        && (setup.modulus.is_some() || size.cells() >= 1 << 12)
        && (steps <= 500.max(4 * (u64::from(size.rows) + u64::from(size.cols)))
            // Far fewer moves than would prove a recurrence, and over in seconds.
            || setup.modulus.is_some()
                && steps <= size.cells() as u64 / 32
                && stencil_cost(field, setup.modulus, steps) < 1e10);
    if short {
        check_time(stencil_cost(field, setup.modulus, steps), "counting", mend(setup.modulus))?;
    }
    Ok(short)
}

/// Refuses at once a huge empty board, on which even listing the moves would take long. Two
/// reversible leaps span a lattice, and symmetry and colour fold it to no less than a sixteenth.
pub(super) fn check_board(field: &Field, steps: u64) -> Result<(), Error> {
    let (size, offsets) = (field.size(), || field.leaps.iter().map(|leap| leap.offset));
    let short = |length: i64| 8 * length.abs() < size.rows.min(size.cols).into();
    let usable =
        |at: &super::Point| short(at.row) && short(at.col) && offsets().any(|it| it == -*at);
    if size.cells() < 1 << 22
        || field.thin_walls.is_some()
        || field.grid.count_open() + 2 < size.cells()
    {
        return Ok(());
    }
    let usable: Vec<_> = offsets().filter(usable).collect();
    let areas = usable.iter().flat_map(|a| usable.iter().map(|b| a.row * b.col - a.col * b.row));
    let Some(area) = areas.filter(|&area| area > 0).min() else { return Ok(()) };
    let terms = size.cells() as f64 / area as f64 / 4.0;
    let cost = stencil::nanoseconds_a_step(field, 0) * terms.min(steps as f64);
    check_time(cost, "counting on this board", "use a smaller board or fewer --steps")
}

/// A graph, and what is known of it before counting.
pub(super) struct Plan<'a> {
    field: &'a Field,
    modulus: Option<Modulus>,
    pub(super) graph: Graph,
    pub(super) period: Period,
    /// As asked, or fewer if that is past the longest walk.
    pub(super) steps: u64,
    /// The bits that a move adds to an exact count.
    growth: f64,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        field: &'a Field,
        graph: Graph,
        modulus: Option<Modulus>,
        steps: u64,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let components = Components::new(&graph, &[], budget)?;
        let endless = components.cyclic(&graph).next().is_some();
        let steps = if endless { steps } else { steps.min(graph.len() as u64) };
        let growth = if modulus.is_some() { 0.0 } else { components.growth(&graph, budget)? };
        Ok(Self { field, modulus, period: graph.period(), graph, steps, growth })
    }

    /// An estimate of the bits in a count of `steps` moves.
    pub(super) fn bits(&self, steps: u64) -> f64 {
        // Before any cycle, a walk may branch at each depth.
        let deepest = self.graph.depths.iter().max().map_or(0, |&depth| u64::from(depth));
        let early = most_bits(self.field, steps.min(deepest));
        if self.modulus.is_some() { 64.0 } else { early.max(64.0 + self.growth * steps as f64) }
    }

    /// The cheaper way to make `steps` moves one by one, and its cost.
    pub(super) fn stepwise(&self, steps: u64, stencil_will_do: bool) -> (Road, f64) {
        let (nodes, edges) = (self.graph.len() as f64, self.graph.edges() as f64);
        let addition = match self.modulus {
            Some(_) => 1.0,
            None => 2.0 + (8.0 + self.bits(steps) / 256.0) / self.period.length as f64,
        };
        let on_graph = steps as f64 * (50.0 + 3.0 * nodes + addition * edges);
        let on_grid = stencil_cost(self.field, self.modulus, steps);
        if stencil_will_do && stencil::suits(self.field) && on_grid < on_graph {
            (Road::Stencil, on_grid)
        } else {
            (Road::Graph, on_graph)
        }
    }

    /// The cost of fitting a recurrence of this order to the terms up to `steps` moves.
    pub(super) fn fitting(&self, order: usize, steps: u64) -> f64 {
        let products = 2.0 * (order as f64).powi(2);
        match self.modulus {
            Some(modulus) => {
                let rounds: u32 = factors(modulus.value()).iter().map(|factor| factor.1).sum();
                products * f64::from(rounds) * if modulus.is_small() { 0.4 } else { 1.5 }
            }
            None => {
                self.bits(steps) / 25.0 * (0.4 * products + order as f64 * self.bits(steps) / 16.0)
            }
        }
    }

    /// The cost of a jump, with `period` the stride and the order of its recurrence.
    fn jumping(&self, period: Period, at_most: bool, each: bool) -> f64 {
        let (proof, order) = (jump::steps_to_prove(period, at_most), period.order as f64);
        let terms = self.stepwise(proof, !each && self.modulus.is_some()).1;
        let words = self.bits(self.steps) / 64.0;
        let power = match self.modulus {
            Some(_) => 60.0 * (500.0 + 100.0 * order),
            None => order * words * (300.0 + order * (1.0 + self.bits(proof) / 256.0)),
        };
        let table =
            if each { 2.0 * terms + order * order * words * self.bits(proof) / 128.0 } else { 0.0 };
        terms + self.fitting(period.order, proof) + power + table
    }

    pub(super) fn check_digits(&self) -> Result<(), Error> {
        check_digits(self.bits(self.steps), "the exact count", USE_A_MODULUS)
    }

    /// Refuses to hold `count` numbers like those after `steps` moves, if they do not fit.
    pub(super) fn require(&self, count: f64, steps: u64, budget: &Budget) -> Result<(), Error> {
        let (bytes, work) = match self.modulus {
            Some(_) => (16.0, "counting"),
            None => (32.0 + self.bits(steps) / 7.0, "counting exactly, without --mod,"),
        };
        budget.require(self.graph.bytes().saturating_add((count * bytes) as u64), work)
    }

    pub(super) fn choose(&self, setup: &Setup, budget: &Budget) -> Result<Road, Error> {
        let (nodes, each) = (self.graph.len(), setup.each);
        let period = if each { Period { length: 1, order: nodes } } else { self.period };
        let stepwise = self.stepwise(self.steps, !each || !setup.at_most && self.modulus.is_some());
        let jump = (Road::Jump, self.jumping(period, setup.at_most, each));
        let best = if jump.1 < stepwise.1 { jump } else { stepwise };
        let (road, cost) = match setup.method {
            Method::Dp => stepwise,
            Method::Recurrence => jump,
            _ => best,
        };
        check_time(best.1, "counting", mend(self.modulus))?;
        if cost > best.1 {
            check_method(cost, setup.method)?;
        }
        let proof = jump::steps_to_prove(period, setup.at_most);
        match road {
            Road::Stencil => {}
            Road::Graph => self.require(2.0 * nodes as f64, self.steps, budget)?,
            Road::Jump => {
                self.require(2.0 * nodes as f64 + proof as f64, proof, budget)?;
                self.require(
                    if each { 4 * nodes } else { 2 * period.order } as f64,
                    self.steps,
                    budget,
                )?;
            }
        }
        Ok(road)
    }
}
