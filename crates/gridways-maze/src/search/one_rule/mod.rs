//! A* for a walker with one built-in rule, on a flat map of four moves and whole costs.
//!
//! The generic search takes one step at a time and asks every rule about it. Here each rule lists its
//! moves itself, in the form that needs the fewest states, and a node's label is one word.

mod labels;
mod moves;

use gridways_core::internal::{Budget, Halt, SizeExt};
use gridways_core::{Cell, Size};

use self::labels::{Labels, MAX_VALUE};
use self::moves::{Breaking, Doors, Ground, Moves, Node, Runs, Slides, Turns};
use super::CHECK_INTERVAL;
use super::queue::Queue;
use crate::graph::{BATCH, Goals, Terrain};
use crate::model::{self, CostsExt, Map, Metric, StepCost, direction};

/// With a longer limit on straight runs, each node would have too many moves.
const MAX_RUN: u64 = 64;

/// Stands for the start as a node's parent. The start has no label, since a path may have to pass its
/// cell again.
const START: u32 = MAX_VALUE;

#[derive(Default)]
pub(crate) struct Scratch {
    labels: Labels,
    queue: Option<Queue<(u32, Node)>>,
    /// The nodes whose lengths the current batch has improved.
    improved: Vec<(u32, Node)>,
}

/// Whether the search is valid on this map.
pub(crate) fn applies(map: &Map) -> bool {
    let (rules, walker) = (map.rules(), &map.rules().walker);
    let kinds = [
        walker.straight.is_some() || walker.turn_cost.is_some(),
        walker.slides,
        rules.breaks_walls(),
        !rules.keys.is_empty(),
    ];
    kinds.into_iter().filter(|&is_used| is_used).count() == 1
        && walker.own_rules.is_empty()
        && walker.straight.is_none_or(|steps| steps.most <= MAX_RUN)
        && !rules.has_shape()
        && map.moves == model::Moves::Four
        && !map.has_uneven_steps()
        && map.pricing.step_cost == StepCost::Entered
        && map.costs.as_ref().is_none_or(|costs| costs.is_exact() && !costs.has_free_cells())
        && rules.extra_costs().parts_per_unit(map.units_in_one()) == Some(1)
}

/// One query on a map to which the search [`applies`].
pub(crate) struct Search<'a> {
    pub(crate) terrain: Terrain<'a>,
    pub(crate) start: Cell,
    pub(crate) goals: Goals<'a>,
    /// No path that pays more units of cost is followed.
    pub(crate) max_units: Option<f64>,
    pub(crate) budget: &'a Budget<'a>,
}

impl Search<'_> {
    /// Whether a goal can be reached. If so, `route` has every cell of a shortest path. `None` if the
    /// nodes or the lengths do not fit a label, or if the slides are too long.
    pub(crate) fn run(
        &self,
        scratch: &mut Scratch,
        route: &mut Vec<Cell>,
    ) -> Result<Option<bool>, Halt> {
        let (rules, one) = (self.terrain.map.rules(), self.terrain.units_in_one);
        let (walker, ground) = (&rules.walker, Ground::new(&self.terrain));
        let quarter = (walker.turn_cost.unwrap_or(0.0) * one).round().min(MAX_VALUE.into()) as u64;
        let facing = walker.facing.map(|facing| facing.direction());
        if let Some(steps) = walker.straight {
            let (least, most) = (steps.least.max(1) as u32, steps.most as u32);
            self.explore(Runs { ground, least, most, quarter, facing }, scratch, route)
        } else if walker.turn_cost.is_some() {
            self.explore(Turns { ground, quarter, facing, start: self.start }, scratch, route)
        } else if let Some(keys) =
            rules.machine.as_ref().and_then(|machine| machine.keys.as_deref())
        {
            self.explore(Doors { ground, keys }, scratch, route)
        } else if walker.slides {
            self.explore(Slides { ground }, scratch, route)
        } else {
            self.explore(
                Breaking { ground, most: walker.walls_to_break as u32, wall: one as u64 },
                scratch,
                route,
            )
        }
    }

    /// Each bucket holds one value of a consistent estimate, so a node's length is final when it is taken.
    /// Whether a move improves a label cannot be predicted, so a batch collects those that do without a branch.
    fn explore<M: Moves>(
        &self,
        moves: M,
        scratch: &mut Scratch,
        route: &mut Vec<Cell>,
    ) -> Result<Option<bool>, Halt> {
        let Self { ref terrain, start, goals, budget, .. } = *self;
        let (size, states) = (terrain.size, moves.states());
        // An odd number of cache lines in a row keeps the cells of a column from competing for one set of the cache.
        let padded = Size::new(size.rows, size.cols.next_multiple_of(8) | 8);
        let nodes = padded.cells() as u64 * u64::from(states);
        if nodes >= MAX_VALUE.into() || terrain.range.least >= MAX_VALUE.into() {
            return Ok(None);
        }
        budget.require(8 * nodes, "searching every state of the walker at every cell")?;
        let index = |Node { cell, state }: Node| match M::HAS_LAYERS {
            true => state as usize * padded.cells() + padded.index(cell),
            false => padded.index(cell) * states as usize + state as usize,
        };
        let metric = Metric { straight: moves.least_step(), diagonal: 2 * moves.least_step() };
        let estimate = |length: u64, node: Node| length + goals.quick_heuristic(metric, node.cell);
        let last_bucket = self.max_units.map_or(u64::MAX, |units| units as u64);
        let (mut labels, queue) =
            (scratch.labels.clear(nodes as usize), scratch.queue.get_or_insert_default());
        let first = Node { cell: start, state: moves.first_state(start) };
        let improved = &mut scratch.improved;
        improved.resize(improved.len().max(BATCH * moves.most_moves() + 1), (0, first));
        queue.restart(estimate(0, first));
        queue.push(estimate(0, first), (0, first));

        let (mut batch, mut work, mut checked, mut overflows) = ([(0, first); BATCH], 0, 0, false);
        let end = 'search: loop {
            let mut count = 0;
            let bucket = queue.take::<true>(|_, item @ (length, node)| {
                batch[count % BATCH] = item;
                count += usize::from(labels.is_best(index(node), length) || length == 0);
            });
            if bucket.is_none_or(|bucket| bucket > last_bucket) {
                return Ok(Some(false));
            }
            let mut found = 0;
            for &(length, node) in &batch[..count] {
                let own = if length == 0 { START } else { index(node) as u32 };
                if goals.contains(node.cell) && moves.can_stop(node.state) {
                    break 'search own;
                }
                work += moves.expand(
                    node,
                    length == 0,
                    #[inline(always)]
                    |next, cost, is_legal| {
                        let (length, at) = (u64::from(length) + cost, index(next));
                        let fits = length < MAX_VALUE.into();
                        let is_beaten = |back: u32| {
                            (back <= next.state)
                                & labels.is_within(at.saturating_sub(back as usize), length as u32)
                        };
                        let is_wanted = is_legal
                            & fits
                            & !(1..=M::BETTER_STATES)
                                .fold(false, |any, back| any | is_beaten(back));
                        improved[found] = (length as u32, next);
                        found += usize::from(labels.relax(at, length as u32, own, is_wanted));
                        overflows |= is_legal & !fits;
                    },
                );
            }
            for &(length, node) in &improved[..found] {
                queue.push(estimate(length.into(), node), (length, node));
            }
            if overflows || work > 16 * nodes + CHECK_INTERVAL {
                return Ok(None);
            } else if work - checked >= CHECK_INTERVAL {
                checked = work;
                budget.fits(8 * nodes + queue.bytes())?;
                budget.report("searching", work, None)?;
            }
        };
        let cell_of = |at: u32| {
            padded.cell(if M::HAS_LAYERS {
                at as usize % padded.cells()
            } else {
                (at / states) as usize
            })
        };
        let stops = std::iter::successors(Some(end), |&at| {
            (at != START).then(|| labels.parent(at as usize))
        });
        fill_in(stops.map(|at| if at == START { start } else { cell_of(at) }), route);
        Ok(Some(true))
    }
}

/// Writes the route through these `stops`, which are in reverse order and joined by straight lines.
fn fill_in(stops: impl Iterator<Item = Cell>, route: &mut Vec<Cell>) {
    route.clear();
    for stop in stops {
        while let Some(&last) = route.last().filter(|&&last| last != stop) {
            route.push(direction::leap(last, direction::towards(last, stop)));
        }
        if route.is_empty() {
            route.push(stop);
        }
    }
    route.reverse();
}
