//! The graph of a map with any rules for its steps: hexagons, joined edges, links, one-way cells,
//! heights and knight's steps.

use std::num::NonZeroU128;

use gridways_core::internal::SizeExt;
use gridways_core::{Cell, Size};

use super::goals::Goals;
use super::interface::{BATCH, Graph, LengthRange, Node, Step};
use super::potentials::{CellPotentials, POTENTIALS};
use super::squares::neighbours;
use super::successors::Successors;
use super::terrain::Terrain;
use crate::model::direction::{self, KNIGHTS, LINK};
use crate::model::{Lattice, Length, Metric, Moves, Prices, Rules};

/// The bits of the four diagonal neighbours in [`PaddedGrid::around`](super::PaddedGrid::around).
const CORNERS: usize = 0b101_000_101;

/// A result of `select_steps` that means: skip the fast path, and try every move from `successors`.
const ALL_MOVES: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Shaped<'a, L> {
    pub(super) terrain: Terrain<'a>,
    rules: &'a Rules,
    lattice: Lattice,
    pub(crate) prices: Prices<'a, L>,
    table: &'static Successors,
    /// How far a step can go. A cell nearer than this to the edge takes the plain rules of the map.
    margin: u32,
    /// Whether a step from an ordinary cell goes to one of its eight neighbours, and pays only for its two cells.
    has_simple_steps: bool,
    /// See [`Terrain::masks`].
    masks: [u64; 2],
    /// A straight and a diagonal step on the cheapest terrain and the best slope.
    cheapest: Metric<L>,
    /// A lower bound on any path to a goal that uses a link: the least, over all links, of the link's
    /// cost plus the estimate from its exit. `None` without links, or before `aimed_at`.
    through_links: Option<L>,
    goal_potentials: CellPotentials,
}

impl<'a, L: Length> Shaped<'a, L> {
    pub(crate) fn new(terrain: Terrain<'a>) -> Self {
        let (map, lattice) = (terrain.map, terrain.map.lattice());
        let (rules, prices) = (map.rules(), Prices::<L>::new(map, terrain.units_for_prices()));
        let mut least = prices.amount(terrain.least_for_estimates());
        if rules.breaks_walls() && L::from_f64(terrain.units_in_one) < least {
            least = L::from_f64(terrain.units_in_one);
        }
        let mut cheapest = prices.metric.times(least).times(terrain.pricing.cells_paid().into());
        if let Some(slope) = rules.slope {
            let friction = if map.costs.is_some() {
                cheapest.straight.to_f64() / prices.one
            } else {
                slope.without_friction()
            };
            cheapest.straight =
                L::from_f64(slope.least_pace(friction) * prices.metres * prices.one);
        }
        if terrain.moves == Moves::Four {
            cheapest.diagonal = cheapest.straight + cheapest.straight;
        }
        Self {
            terrain,
            rules,
            lattice,
            prices,
            table: Successors::of(terrain.moves),
            margin: if matches!(lattice.moves, Moves::Sixteen(_)) { 2 } else { 1 },
            has_simple_steps: !matches!(lattice.moves, Moves::Sixteen(_))
                && rules.slope.is_none()
                && !rules.breaks_walls(),
            masks: terrain.masks(),
            cheapest,
            through_links: None,
            goal_potentials: CellPotentials([0.0; POTENTIALS]),
        }
    }

    /// Whether each step from `cell`, and each step to it, stays on the map and is the only move
    /// between its two cells.
    #[inline(always)]
    fn is_ordinary(&self, cell: Cell) -> bool {
        let is_inside = |at: u32, count: u32| at >= self.margin && at + self.margin < count;
        is_inside(cell.row, self.lattice.size.rows)
            && is_inside(cell.col, self.lattice.size.cols)
            && !self.lattice.has_short_axis()
            && !self.rules.is_link_end(cell)
    }

    /// The directions in which an ordinary cell has a step if no barrier is in the way.
    #[inline(always)]
    fn unwalled(&self, cell: Cell) -> u32 {
        let (open, breaks_walls) = (self.terrain.open, self.rules.breaks_walls());
        let around = open.around(open.place(cell));
        let steps = if breaks_walls {
            self.table.legal(around | CORNERS) | 0b1111
        } else {
            self.table.legal(around)
        };
        let steps = self.lattice.hex.map_or(steps, |hex| steps & hex.steps(cell)).into();
        if self.margin == 1 {
            return steps;
        }
        let is_open = |&(down, right): &(i32, i32)| around >> (3 * down + right + 4) & 1 == 1;
        let is_legal = |dir| {
            direction::passed(dir).iter().all(is_open)
                && (breaks_walls || open.is_open(direction::leap(cell, dir)))
        };
        steps | direction::those(KNIGHTS, is_legal)
    }

    /// The directions of the map's legal steps out of `cell`. If `is_backwards`, those in which lie
    /// the neighbours that have a step to it.
    #[inline(always)]
    pub(super) fn steps(&self, cell: Cell, is_backwards: bool) -> u32 {
        if !self.is_ordinary(cell) {
            return if is_backwards {
                self.terrain.map.steps_to(cell)
            } else {
                self.terrain.map.steps_from(cell)
            };
        }
        self.unbarred(cell, self.unwalled(cell), is_backwards)
    }

    /// Those of the `steps` of an ordinary cell that meet no barrier.
    #[inline(always)]
    fn unbarred(&self, cell: Cell, steps: u32, is_backwards: bool) -> u32 {
        let size = self.lattice.size;
        if !self.rules.has_barriers() {
            return steps;
        }
        direction::those(steps, |dir| match (direction::leap(cell, dir), is_backwards) {
            (to, false) => self.rules.barrier(size, cell, to, dir).is_none(),
            (from, true) => {
                self.rules.barrier(size, from, cell, direction::opposite(dir)).is_none()
            }
        })
    }

    /// The moves along these `steps` and along the links of `cell`. Each has the direction away from it.
    #[inline(always)]
    pub(super) fn moves(
        &self,
        cell: Cell,
        steps: u32,
        is_backwards: bool,
    ) -> impl Iterator<Item = Step> {
        let mut steps = direction::each_of(steps);
        let mut links = self.terrain.map.legal_links(cell, is_backwards);
        std::iter::from_fn(
            #[inline(always)]
            move || match steps.next() {
                Some(dir) => Some(Step { node: self.lattice.neighbour(cell, dir)?, dir }),
                None => links.next().map(|(node, _)| Step { node, dir: LINK }),
            },
        )
    }

    /// A lower bound on the length between two cells by steps alone.
    #[inline(always)]
    fn between(&self, one: Cell, other: Cell) -> L {
        let straight = self.cheapest.straight;
        match self.lattice.hex {
            Some(hex) => straight * (self.lattice.hex_steps(hex, one, other) as u32).into(),
            None if self.terrain.map.has_rounded_steps() => L::from_f64(
                straight.to_f64() * self.lattice.squared_distance(one, other).sqrt() * (1.0 - 1e-9),
            ),
            None => self.cheapest.across(self.lattice.gaps(one, other)),
        }
    }

    #[inline(always)]
    fn by_steps(&self, cell: Cell, goals: &Goals) -> L {
        let is_square = self.lattice.hex.is_none() && self.lattice.wrap.is_none();
        goals.least_of(is_square, cell, |goal| self.between(cell, goal))
    }

    #[inline(always)]
    pub(super) fn add(&self, length: L, step: L) -> L {
        if self.has_free_steps() { length + step } else { (length + step).strictly_above(length) }
    }

    /// The length of a simple step between cells that cost so many units.
    #[inline(always)]
    fn simple_step(&self, left: u64, dir: usize, entered: u64) -> L {
        self.prices.for_units(dir, left & self.masks[0], entered & self.masks[1])
    }

    /// The directions in which a simple step improves on `known`.
    #[inline(always)]
    fn improving(&self, length: L, own: u64, units: [u64; 8], known: [L; 8]) -> u8 {
        (0..8).rev().fold(0, |set, dir| {
            let further = length + self.simple_step(own, dir, units[dir]);
            set << 1 | u8::from(further.is_below(known[dir].flipped()))
        })
    }

    pub(crate) fn links_from(&self, cell: Cell) -> impl Iterator<Item = Step> {
        self.moves(cell, 0, false)
    }

    /// The least length from taking a link to reaching a goal, once the graph is aimed.
    pub(crate) fn through_links(&self) -> Option<L> {
        self.through_links
    }
}

/// The direction of a move when it is taken the other way.
#[inline(always)]
pub(super) fn turned(dir: usize) -> usize {
    if dir == LINK { LINK } else { direction::opposite(dir) }
}

impl<L: Length> Graph for Shaped<'_, L> {
    type Length = L;

    #[inline(always)]
    fn size(&self) -> Size {
        self.lattice.size
    }

    #[inline(always)]
    fn successors(&self, node: Node) -> impl Iterator<Item = Step> {
        self.moves(node, self.steps(node, self.terrain.is_reversed), self.terrain.is_reversed)
    }

    fn predecessors(&self, node: Node) -> impl Iterator<Item = Step> {
        let is_backwards = !self.terrain.is_reversed;
        self.moves(node, self.steps(node, is_backwards), is_backwards)
            .map(|step| Step { dir: turned(step.dir), ..step })
    }

    #[inline(always)]
    fn extend(&self, length: L, from: Node, Step { node, dir }: Step) -> L {
        let (from, to, dir) =
            if self.terrain.is_reversed { (node, from, turned(dir)) } else { (from, node, dir) };
        self.add(length, self.prices.of_move(from, to, dir))
    }

    fn aimed_at(mut self, goals: &Goals) -> Self {
        if let Some(links) = self.rules.links.as_ref().filter(|_| !goals.cells().is_empty()) {
            let each = links
                .exits()
                .map(|(exit, cost)| self.prices.extra(cost) + self.by_steps(exit, goals));
            self.through_links = each.reduce(L::lesser);
        }
        if let Some(potentials) = self.terrain.potentials {
            self.goal_potentials =
                potentials.at_goals(goals.cells().iter().map(|&goal| self.size().index(goal)));
        }
        self
    }

    /// A path either uses no link, and is bounded by `by_steps`, or uses one, and is bounded by
    /// `through_links`. The potentials may raise the lesser of those two bounds.
    #[inline(always)]
    fn heuristic(&self, node: Node, goals: &Goals) -> L {
        let by_steps = self.by_steps(node, goals);
        let direct = self.through_links.unwrap_or(by_steps).lesser(by_steps);
        let Some(potentials) = self.terrain.potentials else { return direct };
        let bound =
            potentials.bound(self.size().index(node), &self.goal_potentials) * self.prices.one;
        let bound = L::from_f64(if L::IS_EXACT { bound.ceil() } else { bound });
        if bound > direct { bound } else { direct }
    }

    fn unit(&self) -> L {
        self.prices.metric.straight
    }

    fn range(&self) -> LengthRange {
        let (Terrain { range, units_in_one, .. }, one) = (self.terrain, self.prices.one);
        let step = |units: f64| match self.rules.slope {
            Some(slope) => slope.least_pace(units / units_in_one) * self.prices.metres * one,
            None => units / units_in_one * one,
        };
        let least = range.amount(range.least).min(if self.rules.breaks_walls() {
            units_in_one
        } else {
            f64::MAX
        });
        let least_step = if self.rules.slope.is_some() {
            step(least).min(self.cheapest.straight.to_f64().max(step(least) / 1e3))
        } else {
            step(least)
        };
        LengthRange {
            least_step: (least_step * self.lattice.aspect.min(1.0))
                .min(self.rules.link_costs().least * one),
            typical_step: step(range.typical),
            most: self.terrain.most_with_estimate() * 2.0 * self.unit().to_f64(),
        }
    }

    #[inline(always)]
    fn has_free_steps(&self) -> bool {
        self.terrain.range.has_free_cells
            || self.rules.links.as_ref().is_some_and(|links| links.costs.has_zero)
    }

    fn has_links(&self) -> bool {
        self.rules.links.is_some()
    }

    fn reversed(mut self) -> Self {
        self.terrain.is_reversed ^= true;
        self.masks = self.terrain.masks();
        self
    }

    fn is_surrounded(&self, node: Node) -> bool {
        let wanted = self.lattice.hex.map_or(0b1111, |hex| hex.steps(node).into());
        self.steps(node, false) & wanted == wanted
    }

    fn affected_by(&self, cell: Cell) -> impl Iterator<Item = Node> {
        let offsets = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        let linked = self.rules.links_at(cell, true).iter().map(|link| link.0);
        offsets.filter_map(move |by| self.lattice.shifted(cell, by)).chain(linked)
    }

    /// As for [`Squares`](super::Squares), on the cells whose steps are simple. Barriers are looked up only
    /// for the steps that would improve a length.
    #[inline(always)]
    fn select_steps(&self, length: L, node: Node, known: &[L]) -> u8 {
        let (here, cols) = (self.size().index(node), self.size().cols as usize);
        let known = neighbours(known, here, cols)
            .filter(|_| self.has_simple_steps && self.is_ordinary(node));
        let Some(known) = known else { return ALL_MOVES };
        let own = self.prices.units_of(node);
        let improving = match neighbours(self.terrain.units, here, cols) {
            Some(units) => self.improving(length, own, units, known),
            None => self.improving(length, own, [own; 8], known),
        };
        self.unbarred(node, self.unwalled(node) & u32::from(improving), self.terrain.is_reversed)
            as u8
    }

    #[inline(always)]
    fn expand(
        &self,
        batch: &[(L, Node); BATCH],
        mut selected: [u8; BATCH],
        mut each: impl FnMut(L, Node, Step),
    ) {
        if selected.contains(&ALL_MOVES) {
            for (&(length, node), steps) in
                batch.iter().zip(&mut selected).filter(|it| *it.1 == ALL_MOVES)
            {
                self.successors(node)
                    .for_each(|step| each(self.extend(length, node, step), node, step));
                *steps = 0;
            }
        }
        let mut left = u128::from_le_bytes(selected);
        while let Some(bits) = NonZeroU128::new(left) {
            let bit = bits.trailing_zeros() as usize;
            left &= left - 1;
            let ((length, cell), dir) = (batch[bit / 8], bit % 8);
            let node = direction::advance(cell, dir, 1);
            let step =
                self.simple_step(self.prices.units_of(cell), dir, self.prices.units_of(node));
            each(self.add(length, step), cell, Step { node, dir });
        }
    }
}
