//! Estimating what each way of counting would cost, and choosing one or refusing them all.
//!
//! Costs are rough nanoseconds on one core. They are computed from the question, never measured, so
//! the choice is repeatable.

use gridways_core::internal::{Budget, GridExt, Halt};

use super::{nth_term, stencil};
use crate::algebra::{Modulus, factors};
use crate::feasibility::{check_digits, check_method, check_time};
use crate::graph::arena::Arena;
use crate::graph::components::Components;
use crate::graph::move_graph::{Graph, Period};
use crate::model::setup::Setup;
use crate::{Error, Method};

/// A way to get the counts after some number of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    /// Move by move on the grid. An exact count takes one run for each of several primes.
    Stencil,
    /// Move by move on the graph.
    Graph,
    /// By fitting a recurrence to the first terms, and computing its n-th term.
    NthTerm,
}

pub(crate) const USE_A_MODULUS: &str = "pass <<mod>> for its remainder, such as <<mod=1000000007>>";

/// The advice in the error for a count that would take too long.
pub(crate) fn advice(modulus: Option<Modulus>) -> &'static str {
    match modulus {
        Some(_) => "use a smaller board or fewer <<steps>>",
        None => "pass <<mod>>, or use a smaller board or fewer <<steps>>",
    }
}

/// An upper bound on the number of bits in any count of walks of up to `steps` moves.
pub(crate) fn max_bits(arena: &Arena, steps: u64) -> f64 {
    let starts = if arena.from.is_some() { 1.0 } else { arena.size().cells() as f64 };
    let steps = steps as f64;
    1.0 + (starts * (steps + 1.0)).log2() + steps * (arena.max_moves().max(1) as f64).log2()
}

fn stencil_cost(arena: &Arena, modulus: Option<Modulus>, steps: u64) -> f64 {
    let runs = if modulus.is_some() { 1.0 } else { max_bits(arena, steps) / 29.0 + 1.0 };
    let step = stencil::nanoseconds_per_step(arena, modulus.map_or(0, Modulus::value));
    runs * (step * (steps as f64 + 10.0) + 10_000.0)
}

/// Whether to run the stencil without comparing it with the other algorithms. In these cases,
/// building the graph for that comparison would cost as much as it could save.
pub(crate) fn is_stencil_cheap(setup: &Setup, arena: &Arena, steps: u64) -> Result<bool, Error> {
    let size = arena.size();
    let short = setup.method != Method::Recurrence
        && stencil::suits(arena)
        && (setup.modulus.is_some() || size.cells() >= 1 << 12)
        && (steps <= 500.max(4 * (u64::from(size.rows) + u64::from(size.cols)))
            // Or: `steps` is far below the number of terms that a recurrence needs, and the stencil
            // takes under ten seconds.
            || setup.modulus.is_some()
                && steps <= size.cells() as u64 / 32
                && stencil_cost(arena, setup.modulus, steps) < 1e10);
    if short {
        check_time(stencil_cost(arena, setup.modulus, steps), "counting", advice(setup.modulus))?;
    }
    Ok(short)
}

/// Refuses a huge empty board before its graph is built, since building it would itself take long.
/// The estimated time is a lower bound: two reversible leaps span a lattice of reachable cells, and
/// symmetry and colour shrink that by a factor of at most 16.
pub(crate) fn check_board(arena: &Arena, steps: u64) -> Result<(), Error> {
    let (size, offsets) = (arena.size(), || arena.leaps.iter().map(|leap| leap.offset));
    let short = |length: i64| 8 * length.abs() < size.rows.min(size.cols).into();
    let usable =
        |at: &crate::Point| short(at.row) && short(at.col) && offsets().any(|it| it == -*at);
    if size.cells() < 1 << 22
        || arena.thin_walls.is_some()
        || arena.grid.count_open() + 2 < size.cells()
    {
        return Ok(());
    }
    let usable: Vec<_> = offsets().filter(usable).collect();
    let areas = usable.iter().flat_map(|a| usable.iter().map(|b| a.row * b.col - a.col * b.row));
    let Some(area) = areas.filter(|&area| area > 0).min() else { return Ok(()) };
    let terms = size.cells() as f64 / area as f64 / 4.0;
    let cost = stencil::nanoseconds_per_step(arena, 0) * terms.min(steps as f64);
    check_time(cost, "counting on this board", "use a smaller board or fewer <<steps>>")
}

/// A graph, with the properties that the estimates of cost need.
pub(crate) struct CostModel<'a> {
    pub(crate) arena: &'a Arena,
    pub(crate) modulus: Option<Modulus>,
    pub(crate) graph: Graph,
    pub(crate) period: Period,
    /// The moves that were asked for, capped at the number of nodes if the graph has no cycle.
    pub(crate) steps: u64,
    /// About how many bits each move adds to an exact count.
    growth: f64,
}

impl<'a> CostModel<'a> {
    /// The model for a total count, or a series. Its graph is reduced by symmetry.
    pub(crate) fn for_total(
        arena: &'a Arena,
        modulus: Option<Modulus>,
        steps: u64,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        check_board(arena, steps)?;
        Self::new(arena, Graph::reduced_by_symmetry(arena, budget)?, modulus, steps, budget)
    }

    pub(crate) fn new(
        arena: &'a Arena,
        graph: Graph,
        modulus: Option<Modulus>,
        steps: u64,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let components = Components::new(&graph, &[], budget)?;
        let has_cycle = components.cyclic(&graph).next().is_some();
        let steps = if has_cycle { steps } else { steps.min(graph.len() as u64) };
        let growth = if modulus.is_some() { 0.0 } else { components.growth(&graph, budget)? };
        Ok(Self { arena, modulus, period: graph.period(), graph, steps, growth })
    }

    /// An estimate of the bits in a count of `steps` moves.
    pub(crate) fn bits(&self, steps: u64) -> f64 {
        // Even without a cycle, walks can branch at each depth.
        let deepest = self.graph.depths.iter().max().map_or(0, |&depth| u64::from(depth));
        let early = max_bits(self.arena, steps.min(deepest));
        if self.modulus.is_some() { 64.0 } else { early.max(64.0 + self.growth * steps as f64) }
    }

    /// The cheaper of the stencil and the graph for making `steps` moves one by one, and its cost.
    pub(crate) fn stepping(&self, steps: u64, may_use_stencil: bool) -> (Algorithm, f64) {
        let (nodes, edges) = (self.graph.len() as f64, self.graph.edges() as f64);
        let addition = match self.modulus {
            Some(_) => 1.0,
            None => 2.0 + (8.0 + self.bits(steps) / 256.0) / self.period.length as f64,
        };
        let on_graph = steps as f64 * (50.0 + 3.0 * nodes + addition * edges);
        let on_grid = stencil_cost(self.arena, self.modulus, steps);
        if may_use_stencil && stencil::suits(self.arena) && on_grid < on_graph {
            (Algorithm::Stencil, on_grid)
        } else {
            (Algorithm::Graph, on_graph)
        }
    }

    /// The cost of fitting a recurrence of this order to the terms up to `steps` moves.
    pub(crate) fn fitting_cost(&self, order: usize, steps: u64) -> f64 {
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

    /// The cost of [`Algorithm::NthTerm`], for a recurrence with this `period`.
    fn nth_term_cost(&self, period: Period, at_most: bool, each: bool) -> f64 {
        let (proof, order) = (nth_term::steps_to_prove(period, at_most), period.order as f64);
        let terms = self.stepping(proof, !each && self.modulus.is_some()).1;
        let words = self.bits(self.steps) / 64.0;
        let power = match self.modulus {
            Some(_) => 60.0 * (500.0 + 100.0 * order),
            None => order * words * (300.0 + order * (1.0 + self.bits(proof) / 256.0)),
        };
        let table =
            if each { 2.0 * terms + order * order * words * self.bits(proof) / 128.0 } else { 0.0 };
        terms + self.fitting_cost(period.order, proof) + power + table
    }

    pub(crate) fn check_digits(&self) -> Result<(), Error> {
        check_digits(self.bits(self.steps), "the exact count", USE_A_MODULUS)
    }

    /// Refuses the work if `count` numbers, as large as the counts after `steps` moves, do not fit
    /// in memory.
    pub(crate) fn require(&self, count: f64, steps: u64, budget: &Budget) -> Result<(), Error> {
        let (bytes, work) = match self.modulus {
            Some(_) => (16.0, "counting"),
            None => (32.0 + self.bits(steps) / 7.0, "counting exactly, without <<mod>>,"),
        };
        budget.require(self.graph.bytes().saturating_add((count * bytes) as u64), work)
    }

    pub(crate) fn choose(&self, setup: &Setup, budget: &Budget) -> Result<Algorithm, Error> {
        let (nodes, each) = (self.graph.len(), setup.each);
        let period = if each { Period { length: 1, order: nodes } } else { self.period };
        let stepping = self.stepping(self.steps, !each || !setup.at_most && self.modulus.is_some());
        let jump = (Algorithm::NthTerm, self.nth_term_cost(period, setup.at_most, each));
        let best = if jump.1 < stepping.1 { jump } else { stepping };
        let (algorithm, cost) = match setup.method {
            Method::Dp => stepping,
            Method::Recurrence => jump,
            _ => best,
        };
        check_time(best.1, "counting", advice(self.modulus))?;
        if cost > best.1 {
            check_method(cost, setup.method)?;
        }
        let proof = nth_term::steps_to_prove(period, setup.at_most);
        match algorithm {
            Algorithm::Stencil => {}
            Algorithm::Graph => self.require(2.0 * nodes as f64, self.steps, budget)?,
            Algorithm::NthTerm => {
                self.require(2.0 * nodes as f64 + proof as f64, proof, budget)?;
                self.require(
                    if each { 4 * nodes } else { 2 * period.order } as f64,
                    self.steps,
                    budget,
                )?;
            }
        }
        Ok(algorithm)
    }
}
