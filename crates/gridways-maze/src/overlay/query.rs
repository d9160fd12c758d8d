//! A* that expands a block at a time (Yap and others, 2011).
//!
//! A cell's *estimate* is its distance from the start plus a lower bound on the rest of the path.
//! Neighbouring blocks each store a distance for the cells that they share, and a neighbour's lower
//! distance is an *offer*. A block is queued by the least estimate among its offers. Expanding it takes
//! each offer within [`WINDOW`] of that estimate, and relaxes the whole ring from it with one row of the
//! block's matrix. A cell's distance may fall again later, so the search ends only when no estimate is
//! below the best path found.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use gridways_core::internal::Budget;
use gridways_core::{Cell, Stop};
use multiversion::multiversion;

use super::blocks::Blocks;
use super::heuristic::{self, Bound, RingLengths};
use super::landmarks::Landmark;
use super::layout::{LANES, Ring, offset_of};
use super::ring::{each_lane, lanes_where, least_offers, lower_ring};
use super::steps::LocalField;
use super::weight::Weight;
use crate::graph::Terrain;
use crate::model::{Metric, route};

/// An expansion takes the offers whose estimates are within this many typical steps of the least.
/// Fewer would expand each block more often, and more would read rows that are not needed.
const WINDOW: u128 = 8;
/// Expanding a block takes about as long as A* takes to expand this many cells.
const NODES_PER_EXPANSION: u64 = 8;
const UNVISITED: u32 = u32::MAX;

/// One call of a search.
pub(crate) struct Query<'a> {
    pub(crate) terrain: &'a Terrain<'a>,
    pub(crate) start: Cell,
    /// A few open cells.
    pub(crate) goals: &'a [Cell],
    /// Whether to go on with the search that has paused in the scratch memory.
    pub(crate) resumes: bool,
    /// No path that pays more than this many units of cost is followed.
    pub(crate) max_units: Option<f64>,
    /// The search pauses after about this much work.
    pub(crate) nodes: u64,
    pub(crate) budget: &'a Budget<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The route is a cheapest path.
    Found,
    /// The route leads to the cell that seems nearest a goal so far.
    Paused,
    /// Every path costs more than the query's maximum.
    TooFar,
    /// There is no path, or it is too long for the overlay's numbers.
    GaveUp,
}

/// What a query reads.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a, W> {
    pub(super) blocks: &'a Blocks<W>,
    /// A landmark that is not there is still being measured or repaired.
    pub(super) landmarks: &'a [OnceLock<Landmark<W>>],
}

#[derive(Default)]
pub(super) struct Scratch<W: Weight> {
    /// For each block, its place in `visits`, or `UNVISITED`.
    places: Vec<u32>,
    visits: Vec<Visit<W>>,
    queue: BinaryHeap<Reverse<(W, u32)>>,
    /// The field from the start, and then the one towards each goal.
    fields: Vec<LocalField<W>>,
    /// For each goal, the lengths from the ring of its block.
    exits: Vec<RingLengths<W>>,
    bounds: Vec<Bound<W>>,
    best: Finish<W>,
}

/// What the search knows about the ring of one block.
struct Visit<W> {
    block: u32,
    /// The lanes whose offers have been passed across the block.
    entered: u64,
    distances: Ring<W>,
    bounds: Ring<W>,
}

/// A path to a goal: its length, the goal's number, and the last lane of a ring that it passes.
#[derive(Clone, Copy, Default)]
struct Finish<W> {
    length: W,
    goal: usize,
    lane: Option<usize>,
}

struct Search<'a, W: Weight> {
    query: &'a Query<'a>,
    tables: Tables<'a, W>,
    scratch: &'a mut Scratch<W>,
    cheapest: Metric<W>,
    window: W,
}

#[multiversion(targets("x86_64+avx2+bmi1"))]
pub(super) fn search<W: Weight>(
    query: &Query,
    tables: Tables<W>,
    scratch: &mut Scratch<W>,
    route: &mut Vec<Cell>,
) -> Result<Ending, Stop> {
    let scale = tables.blocks.scale;
    let window = W::capped((scale.typical_step.into().saturating_mul(WINDOW)).max(1));
    let mut search =
        Search { query, tables, scratch, cheapest: scale.cheapest(query.terrain), window };
    if !query.resumes {
        search.begin();
    }
    let mut expansions = 0;
    while let Some(&Reverse((estimate, block))) = search.scratch.queue.peek()
        && estimate < search.scratch.best.length
    {
        if expansions * NODES_PER_EXPANSION >= query.nodes {
            search.partial_route(route);
            return Ok(Ending::Paused);
        } else if expansions % 128 == 127 {
            query.budget.check()?;
        }
        search.scratch.queue.pop();
        search.expand(block as usize, estimate);
        expansions += 1;
    }
    let length = search.scratch.best.length;
    if length >= scale.limit {
        return Ok(Ending::GaveUp);
    } else if length == search.bound() {
        return Ok(Ending::TooFar);
    }
    search.best_route(route);
    Ok(if scale.can_hold(query.terrain, length, route.len()) {
        Ending::Found
    } else {
        Ending::GaveUp
    })
}

impl<W: Weight> Search<'_, W> {
    /// The least length that is too long.
    fn bound(&self) -> W {
        self.query
            .max_units
            .map_or(W::INFINITE, |units| self.tables.blocks.scale.above(self.query.terrain, units))
    }

    /// Searches the blocks of the ends cell by cell, and chooses the landmarks.
    #[inline(always)]
    fn begin(&mut self) {
        let bound = self.bound();
        let Query { terrain, start, goals, .. } = *self.query;
        let Blocks { layout, scale, .. } = *self.tables.blocks;
        let Scratch { places, visits, queue, fields, exits, bounds, best } = &mut *self.scratch;
        visits.drain(..).for_each(|visit| places[visit.block as usize] = UNVISITED);
        places.resize(layout.blocks(), UNVISITED);
        queue.clear();
        fields.resize_with(fields.len().max(goals.len() + 1), LocalField::default);
        let backwards = Terrain { is_reversed: true, ..*terrain };
        let ends =
            [(terrain, start)].into_iter().chain(goals.iter().map(|&goal| (&backwards, goal)));
        for (field, (terrain, end)) in fields.iter_mut().zip(ends) {
            field.measure(terrain, scale, end);
        }
        exits.clear();
        exits.extend(fields[1..=goals.len()].iter().map(|field| (field.block, field.ring())));
        let (first_block, entrances) = (fields[0].block, fields[0].ring());
        let is_symmetric = terrain.is_symmetric();
        heuristic::choose(
            self.tables.landmarks,
            is_symmetric,
            &(first_block, entrances),
            exits,
            bounds,
        );

        *best = Finish { length: bound, goal: 0, lane: None };
        for (goal, &cell) in goals.iter().enumerate() {
            let (block, offset) = layout.locate(cell);
            if block == first_block && fields[0].at(offset) < best.length {
                *best = Finish { length: fields[0].at(offset), goal, lane: None };
            }
        }
        let (place, nothing) = (self.visit(first_block), &[W::INFINITE; LANES]);
        self.scratch.visits[place].distances = entrances;
        self.make_offers(place, nothing, nothing);
    }

    /// The place of `block` in the visits, where it is added if it is new.
    #[inline(always)]
    fn visit(&mut self, block: usize) -> usize {
        let Scratch { places, visits, bounds: chosen, .. } = &mut *self.scratch;
        if places[block] == UNVISITED {
            let corner = self.tables.blocks.layout.cell(block, 0);
            let mut bounds = heuristic::direct(corner, self.query.goals, self.cheapest);
            for bound in &*chosen {
                if let Some(landmark) = self.tables.landmarks[bound.landmark].get() {
                    bound.raise(&mut bounds, &landmark.entries[block]);
                }
            }
            places[block] = visits.len() as u32;
            visits.push(Visit {
                block: block as u32,
                entered: 0,
                distances: [W::INFINITE; LANES],
                bounds,
            });
        }
        places[block] as usize
    }

    #[inline(always)]
    fn expand(&mut self, block: usize, estimate: W) {
        let (place, blocks) = (self.visit(block), self.tables.blocks);
        let ring_of = |other| Some(&self.scratch.visit_of(other)?.distances);
        let offered = blocks.layout.gather(block, ring_of, W::INFINITE);
        let threshold = (estimate + self.window).min(self.scratch.best.length);
        let visit = &mut self.scratch.visits[place];
        let old = visit.distances;
        let estimates: Ring<W> = std::array::from_fn(|lane| {
            if offered[lane] < old[lane] { offered[lane] + visit.bounds[lane] } else { W::INFINITE }
        });
        let entered = lanes_where(|lane| estimates[lane] < threshold);
        let (matrix, mut new) = (blocks.matrix(block), old);
        for lane in each_lane(entered) {
            lower_ring(&mut new, offered[lane], &matrix[lane]);
        }
        (visit.distances, visit.entered) = (new, visit.entered | entered);
        let left_over =
            |lane: usize| if offered[lane] < new[lane] { estimates[lane] } else { W::INFINITE };
        self.scratch.push((0..LANES).map(left_over).fold(W::INFINITE, W::min), block);
        if entered == 0 {
            return;
        }
        let Scratch { exits, best, .. } = &mut *self.scratch;
        for (goal, (_, exits)) in exits.iter().enumerate().filter(|(_, exits)| exits.0 == block) {
            for lane in 0..LANES {
                if new[lane] + exits[lane] < best.length {
                    *best = Finish { length: new[lane] + exits[lane], goal, lane: Some(lane) };
                }
            }
        }
        self.make_offers(place, &old, &offered);
    }

    /// Queues each neighbour that shares a cell whose distance has fallen below `old`.
    #[inline(always)]
    fn make_offers(&mut self, place: usize, old: &Ring<W>, offered: &Ring<W>) {
        let Visit { block, ref distances, ref bounds, .. } = self.scratch.visits[place];
        let least = least_offers(old, distances, offered, |lane| distances[lane] + bounds[lane]);
        for (side, least) in least.into_iter().enumerate() {
            self.scratch.push(least, self.tables.blocks.layout.beyond(block as usize, side));
        }
    }

    fn best_route(&self, route: &mut Vec<Cell>) {
        let (layout, Scratch { fields, best, .. }) = (self.tables.blocks.layout, &*self.scratch);
        route.clear();
        match best.lane {
            None => {
                fields[0].walk_back(layout, layout.locate(self.query.goals[best.goal]).1, route)
            }
            Some(lane) => {
                let last = &fields[best.goal + 1];
                last.walk_back(layout, offset_of(lane), route);
                route.reverse();
                self.walk_back(last.block, lane, route);
            }
        }
        route.reverse();
    }

    /// The best known path to the reached cell of a ring that is nearest a goal in a straight line.
    fn partial_route(&self, route: &mut Vec<Cell>) {
        let (layout, goal) = (self.tables.blocks.layout, self.query.goals[0]);
        let reached = self.scratch.visits.iter().flat_map(|Visit { block, distances, .. }| {
            each_lane(lanes_where(|lane| distances[lane] < W::INFINITE))
                .map(|lane| (*block as usize, lane))
        });
        let away =
            |&(block, lane): &_| route::squared_distance(layout.cell(block, offset_of(lane)), goal);
        route.clear();
        match reached.min_by_key(away) {
            Some((block, lane)) => self.walk_back(block, lane, route),
            None => route.push(self.query.start),
        }
        route.reverse();
    }

    /// Adds to `route` the path from a `lane` of `block` back to the start, along falling distances.
    fn walk_back(&self, mut block: usize, mut lane: usize, route: &mut Vec<Cell>) {
        let (blocks, first) = (self.tables.blocks, &self.scratch.fields[0]);
        loop {
            let visit =
                self.scratch.visit_of(block).expect("a distance comes from a visited block");
            let (distances, matrix) = (&visit.distances, blocks.matrix(block));
            if block == first.block && first.at(offset_of(lane)) == distances[lane] {
                return first.walk_back(blocks.layout, offset_of(lane), route);
            }
            let leads_here =
                |&from: &usize| distances[from] + matrix[from][lane] <= distances[lane];
            match each_lane(visit.entered & !(1 << lane)).find(leads_here) {
                Some(from) => {
                    blocks.walk_back(block, [from, lane], route);
                    lane = from;
                }
                None => (block, lane) = blocks.layout.supplier(block, lane),
            }
        }
    }
}

impl<W: Weight> Scratch<W> {
    #[inline(always)]
    fn visit_of(&self, block: usize) -> Option<&Visit<W>> {
        self.visits.get(*self.places.get(block)? as usize)
    }

    #[inline(always)]
    fn push(&mut self, estimate: W, block: usize) {
        if estimate < self.best.length {
            self.queue.push(Reverse((estimate, block as u32)));
        }
    }
}
