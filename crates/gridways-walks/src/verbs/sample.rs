//! Walks drawn uniformly from those counted.
//!
//! Each walk is chosen by one random *rank* below the count. Going back from the target, the counts
//! of a node's predecessors split the range of ranks into parts. The part that the rank lies in
//! gives the previous cell.

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, Checkpoint, ErrorExt, Halt, LimitsExt, Random, conclude};

use crate::algebra::{Integers, Ring};
use crate::counting::acyclic::{self, Acyclic};
use crate::counting::cost_model::CostModel;
use crate::counting::dp::Layer;
use crate::feasibility::check_time;
use crate::graph::arena::Arena;
use crate::graph::exact_length;
use crate::graph::move_graph::Graph;
use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::model::visits::Visits;
use crate::{Error, IBig, Limits, Question, Solution, Stop, self_avoiding};

/// If the counts after all the steps take fewer bytes than this, they are all kept.
const MAX_BYTES_FOR_ALL_LAYERS: f64 = 64e6;
/// Walks are drawn in batches of about this many cells in all.
const BATCH: u64 = 1 << 20;

type Sink<'a> = &'a mut dyn FnMut(Solution) -> ControlFlow<()>;

/// Draws one of the walks that [`count`](crate::count) counts, each with the same chance.
///
/// It takes up to twice as long as an exact count by [`Method::Dp`](crate::Method::Dp), and stores
/// O(√steps) of that method's tables. For self-avoiding walks it stores them all.
///
/// ```
/// use gridways_walks::{self as walks, Limits};
///
/// let question = walks::Question::new().to((7, 7)).steps(10).seed(1);
/// let path = walks::sample(&question, &Limits::new())?.path.unwrap();
/// assert_eq!((path.len(), path[10]), (11, (7, 7).into()));
/// # Ok::<(), gridways_walks::Error>(())
/// ```
pub fn sample(question: &Question, limits: &Limits) -> Result<Solution, Error> {
    let mut first = Solution::unreachable();
    sample_many(question, 1, limits, |walk| {
        first = walk;
        ControlFlow::Break(())
    })?;
    Ok(first)
}

/// Draws `count` walks independently, and passes each to `sink` until it returns `Break`.
///
/// If there is no walk, or a limit stops the work, the last answer says so. The time limit is for
/// all of them together, since they share their tables.
pub fn sample_many(
    question: &Question,
    count: u64,
    limits: &Limits,
    mut sink: impl FnMut(Solution) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (setup, budget) = (&Setup::for_verb(question, Verb::Sample)?.simplified(), &limits.start());
    if setup.visits != Visits::Repeated && !setup.goals.is_empty() {
        return Err(Error::conflict(format!(
            "the board marks {} goals, and sample takes one for walks that never revisit a cell; \
             choose it with <<to>>",
            setup.goals.len()
        )));
    }
    let seed = question.seed.unwrap_or(0);
    let sampler = Sampler { seed, count, budget };
    let mut sink = |walk: Solution| sink(walk.in_form(setup));
    let any = match setup.given_steps() {
        _ if setup.visits != Visits::Repeated => {
            self_avoiding::sample(setup, (seed, count), budget, &mut |path| {
                sink(Solution::found(path))
            })
        }
        Some(steps) if setup.is_translation_invariant() && !setup.at_most => {
            sampler.on_empty_plane(setup, steps, &mut sink)
        }
        Some(steps) => sampler.of_length(setup, steps, &mut sink),
        None => sampler.of_all_lengths(setup, &mut sink),
    };
    let last = match conclude(any)?.answer() {
        Ok(true) => return Ok(()),
        Ok(false) => Solution { note: setup.note(), ..Solution::unreachable() },
        Err(stop) => Solution::stopped(stop),
    };
    let _ = sink(last);
    Ok(())
}

/// A walk that is being traced back from its target.
struct Trace {
    /// Its rank among the walks that end with `nodes`.
    rank: IBig,
    nodes: Vec<u32>,
    /// Set once the trace has reached the walk's start.
    is_complete: bool,
}

impl Trace {
    /// Each of `choices` owns a range of ranks as long as its count. Appends the node whose range
    /// holds the rank, and makes the rank relative to that range.
    fn choose(&mut self, choices: &[u32], counts: &[IBig]) {
        for &node in choices {
            if self.rank < counts[node as usize] {
                return self.nodes.push(node);
            }
            self.rank -= &counts[node as usize];
        }
    }

    /// Goes back one move. If the rank is in no predecessor's range, the walk starts at this node.
    fn step_back(&mut self, graph: &Graph, counts: &[IBig]) {
        let length = self.nodes.len();
        if !self.is_complete {
            self.choose(graph.predecessors(self.nodes[length - 1] as usize), counts);
            self.is_complete = self.nodes.len() == length;
        }
    }

    fn walk(self, arena: &Arena, graph: &Graph) -> Solution {
        let cells = self.nodes.iter().rev().map(|&node| arena.point(graph.cells[node as usize]));
        Solution::found(cells.collect())
    }
}

/// Draws walks. Each method that takes a `sink` returns whether any walk exists.
struct Sampler<'a> {
    seed: u64,
    count: u64,
    budget: &'a Budget<'a>,
}

impl Sampler<'_> {
    fn trace(&self, number: u64, graph: &Graph, counts: &[IBig], total: &IBig) -> Trace {
        let rank =
            Random::for_item(self.seed, number).below_big(&Integers::to_count(total.clone()));
        let mut trace = Trace { rank: rank.into(), nodes: Vec::new(), is_complete: false };
        trace.choose(&graph.targets, counts);
        trace
    }

    /// On the empty infinite board with no target, each move is chosen uniformly and independently.
    fn on_empty_plane(&self, setup: &Setup, steps: u64, sink: Sink) -> Result<bool, Halt> {
        self.budget.require(steps.saturating_mul(32), "a walk this long")?;
        for number in 0..self.count {
            let mut random = Random::for_item(self.seed, number);
            let mut leap = || setup.leaps[random.below(setup.leaps.len() as u64) as usize].offset;
            let path = std::iter::successors(setup.from, |&at| Some(at + leap()));
            self.budget.report("sampling", number, Some(self.count))?;
            if sink(Solution::found(path.take(steps as usize + 1).collect())).is_break() {
                break;
            }
        }
        Ok(true)
    }

    fn of_all_lengths(&self, setup: &Setup, sink: Sink) -> Result<bool, Halt> {
        let acyclic = Acyclic::new(setup, acyclic::arena(setup, self.budget)?, self.budget)?;
        let (graph, counts) = (&acyclic.graph, acyclic.counts(&Integers, true, self.budget)?);
        let total = graph.total(&Integers, &counts);
        for number in (0..self.count).take_while(|_| !total.is_zero()) {
            let mut trace = self.trace(number, graph, &counts, &total);
            while !trace.is_complete {
                trace.step_back(graph, &counts);
            }
            self.budget.report("sampling", number, Some(self.count))?;
            if sink(trace.walk(&acyclic.arena, graph)).is_break() {
                break;
            }
        }
        Ok(!total.is_zero())
    }

    fn of_length(&self, setup: &Setup, steps: u64, sink: Sink) -> Result<bool, Halt> {
        let (arena, budget) = (&setup.arena(Some(steps), self.budget)?, self.budget);
        let costs =
            CostModel::new(arena, Graph::new(arena, Some(steps), budget)?, None, steps, budget)?;
        let (graph, steps) = (&costs.graph, costs.steps);
        if graph.targets.is_empty()
            || !setup.at_most && !exact_length::exists(graph, steps, budget)?
        {
            return Ok(false);
        }
        check_time(2.0 * costs.stepping(steps, false).1, "sampling", "ask for fewer <<steps>>")?;
        let bytes = graph.len() as f64 * (32.0 + costs.bits(steps) / 7.0);
        let all = bytes * (steps as f64 + 3.0);
        let keep_all = all < MAX_BYTES_FOR_ALL_LAYERS && budget.fits(2 * all as u64).is_ok();
        let stride = if keep_all { 1 } else { steps.isqrt().max(1) };
        let held = bytes * (steps / stride + stride + 3) as f64 + 24.0 * steps as f64;
        budget.require(held as u64, "sampling walks this long")?;
        let mut layer = Layer::new(graph, &Integers, setup.at_most, steps, budget);
        let mut saved = Vec::new();
        for step in 0..steps {
            if step % stride == 0 {
                saved.push(layer.counts.clone());
            }
            layer.advance()?;
        }
        let (total, last) = (layer.total(), layer.counts.clone());
        let batch = (BATCH / (steps + 1)).clamp(1, 4096);
        for first in (0..self.count).step_by(batch as usize) {
            let numbers = first..self.count.min(first.saturating_add(batch));
            let mut traces: Vec<_> =
                numbers.map(|it| self.trace(it, graph, &last, &total)).collect();
            self.trace_back(&mut traces, graph, &mut layer, &saved, (steps, stride))?;
            budget.report("sampling", first, Some(self.count))?;
            if traces.into_iter().try_for_each(|trace| sink(trace.walk(arena, graph))).is_break() {
                break;
            }
        }
        Ok(true)
    }

    /// Only every `stride`-th layer was saved. Those between are counted again when needed.
    fn trace_back(
        &self,
        traces: &mut [Trace],
        graph: &Graph,
        layer: &mut Layer<Integers>,
        saved: &[Vec<IBig>],
        (steps, stride): (u64, u64),
    ) -> Result<(), Stop> {
        let mut checkpoint =
            Checkpoint::new(self.budget, "tracing walks", Some(saved.len() as u64));
        for (place, first) in saved.iter().enumerate().rev() {
            let mut between: Vec<Vec<IBig>> = Vec::new();
            for _ in 1..stride.min(steps - place as u64 * stride) {
                if between.is_empty() {
                    layer.counts.clone_from(first);
                }
                layer.advance()?;
                between.push(layer.counts.clone());
            }
            for counts in between.iter().rev().chain([first]) {
                traces.iter_mut().for_each(|trace| trace.step_back(graph, counts));
                checkpoint.spend(32 * traces.len(), (saved.len() - place) as u64)?;
            }
        }
        Ok(())
    }
}
