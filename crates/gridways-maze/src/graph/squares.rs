//! The graph of a flat grid of squares, whose steps all go both ways.

use std::num::NonZeroU128;

use gridways_core::internal::SizeExt;
use gridways_core::{Cell, Size};

use super::goals::Goals;
use super::interface::{BATCH, Graph, LengthRange, Node, Step};
use super::successors::Successors;
use super::terrain::Terrain;
use crate::model::{Length, Metric, direction};

/// Float lengths are multiplied by this if a length plus its heuristic might overflow. It is a
/// power of two, so that changes no rounding.
const SHRINK: f64 = 1.0 / (1u64 << 40) as f64;

/// A terrain whose lengths have the type `L`, which is its [`length_type`](Terrain::length_type).
#[derive(Clone, Copy)]
pub(crate) struct Squares<'a, L> {
    terrain: Terrain<'a>,
    steps: &'static Successors,
    /// The lengths of a straight and a diagonal step for one unit of cost. `cheapest` has the same
    /// lengths on the cheapest terrain.
    metric: Metric<L>,
    cheapest: Metric<L>,
    /// The units of every cell, if the terrain has no costs.
    uniform: u64,
    /// See [`Terrain::masks`].
    masks: [u64; 2],
}

impl<'a, L: Length> Squares<'a, L> {
    #[inline]
    pub(crate) fn new(terrain: Terrain<'a>) -> Self {
        let Terrain { moves, pricing, range, .. } = terrain;
        let mut metric = L::metric(moves, pricing);
        if !L::IS_EXACT && range.most > f64::MAX * SHRINK {
            metric = metric.times(L::from_f64(SHRINK));
        }
        let least = L::from_units(terrain.least_for_estimates());
        let cheapest = metric.times(least).times(pricing.cells_paid().into());
        let uniform = if L::IS_EXACT { range.least } else { range.amount(range.least).to_bits() };
        let steps = Successors::of(moves);
        Self { terrain, steps, metric, cheapest, uniform, masks: terrain.masks() }
    }

    /// The directions of the legal steps out of `cell`.
    #[inline(always)]
    fn legal(&self, cell: Cell) -> u8 {
        self.steps.legal(self.terrain.open.around(self.terrain.open.place(cell)))
    }

    /// A mask of the directions in which a step from a cell that costs `own` improves on `known`.
    #[inline(always)]
    fn improving(&self, length: L, own: u64, units: [u64; 8], known: [L; 8]) -> u8 {
        (0..8).rev().fold(0, |set, dir| {
            let further = self.add(length, own, dir, units[dir]);
            set << 1 | u8::from(further.is_below(known[dir].flipped()))
        })
    }

    #[inline(always)]
    fn add(&self, length: L, left: u64, dir: usize, entered: u64) -> L {
        let (step, [leaving, entering]) = (self.metric.step(dir), self.masks);
        length + step * L::from_units(left & leaving) + step * L::from_units(entered & entering)
    }

    #[inline(always)]
    fn units(&self, cell: Cell) -> u64 {
        self.terrain.units.get(self.size().index(cell)).copied().unwrap_or(self.uniform)
    }
}

impl<L: Length> Graph for Squares<'_, L> {
    type Length = L;

    const IS_FLAT: bool = true;

    #[inline(always)]
    fn size(&self) -> Size {
        self.terrain.size
    }

    #[inline(always)]
    fn successors(&self, node: Node) -> impl Iterator<Item = Step> {
        direction::each(self.legal(node))
            .map(move |dir| Step { node: direction::advance(node, dir, 1), dir })
    }

    #[inline(always)]
    fn predecessors(&self, node: Node) -> impl Iterator<Item = Step> {
        // Swaps the bit of each direction with that of its opposite.
        let out = self.legal(node);
        direction::each((out & 0x33) << 2 | (out & 0xCC) >> 2).map(move |dir| Step {
            node: direction::advance(node, direction::opposite(dir), 1),
            dir,
        })
    }

    #[inline(always)]
    fn extend(&self, length: L, from: Node, step: Step) -> L {
        let sum = self.add(length, self.units(from), step.dir, self.units(step.node));
        if self.has_free_steps() { sum } else { sum.strictly_above(length) }
    }

    /// The distance with no walls, on the cheapest terrain.
    #[inline(always)]
    fn heuristic(&self, node: Node, goals: &Goals) -> L {
        goals.quick_heuristic(self.cheapest, node)
    }

    #[inline]
    fn unit(&self) -> L {
        self.metric.straight
    }

    #[inline]
    fn range(&self) -> LengthRange {
        let Terrain { range, pricing, .. } = self.terrain;
        let step = self.metric.straight.to_f64() * f64::from(pricing.cells_paid());
        LengthRange {
            least_step: range.amount(range.least) * step,
            typical_step: range.typical * step,
            most: self.terrain.most_with_estimate() * self.metric.diagonal.to_f64(),
        }
    }

    #[inline(always)]
    fn has_free_steps(&self) -> bool {
        self.terrain.range.has_free_cells
    }

    #[inline(always)]
    fn has_links(&self) -> bool {
        false
    }

    fn reversed(self) -> Self {
        Self::new(Terrain { is_reversed: !self.terrain.is_reversed, ..self.terrain })
    }

    #[inline(always)]
    fn is_surrounded(&self, node: Node) -> bool {
        self.legal(node) & 0b1111 == 0b1111
    }

    fn affected_by(&self, cell: Cell) -> impl Iterator<Item = Node> {
        direction::neighbourhood(cell).filter(|&cell| self.size().contains(cell))
    }

    /// A bit for each direction. All eight are tested without a branch, since the outcomes cannot be
    /// predicted.
    #[inline(always)]
    fn select_steps(&self, length: L, node: Node, known: &[L]) -> u8 {
        let (here, cols, legal) =
            (self.size().index(node), self.size().cols as usize, self.legal(node));
        let Some(known) = neighbours(known, here, cols) else { return legal };
        let own = self.units(node);
        // Two separate calls, so that the version for uniform costs compiles to only two additions.
        legal
            & match neighbours(self.terrain.units, here, cols) {
                Some(units) => self.improving(length, own, units, known),
                None => self.improving(length, own, [self.uniform; 8], known),
            }
    }

    /// One loop over the bits of the whole batch, so that only its end is mispredicted.
    #[inline(always)]
    fn expand(
        &self,
        batch: &[(L, Node); BATCH],
        selected: [u8; BATCH],
        mut each: impl FnMut(L, Node, Step),
    ) {
        let mut left = u128::from_le_bytes(selected);
        while let Some(bits) = NonZeroU128::new(left) {
            let bit = bits.trailing_zeros() as usize;
            left &= left - 1;
            let ((length, cell), dir) = (batch[bit / 8], bit % 8);
            let step = Step { node: direction::advance(cell, dir, 1), dir };
            each(self.extend(length, cell, step), cell, step);
        }
    }
}

/// The values of the eight neighbours of `index`, by direction. `None` if any is outside the table.
#[inline(always)]
pub(super) fn neighbours<T: Copy>(table: &[T], index: usize, cols: usize) -> Option<[T; 8]> {
    let block = table.get(index.wrapping_sub(cols + 1)..)?.get(..2 * cols + 3)?;
    let at = |row: usize, col: usize| block[row * cols + col];
    Some([at(1, 2), at(2, 1), at(1, 0), at(0, 1), at(2, 2), at(2, 0), at(0, 0), at(0, 2)])
}
