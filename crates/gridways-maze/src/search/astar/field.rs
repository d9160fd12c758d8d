//! Dijkstra's algorithm with no goal: the distance to every cell, or to those within a limit.

use gridways_core::internal::{Halt, SizeExt};

use super::order::Order;
use super::{Extent, Labels, Scratch, Search, explore, with_labels};
use crate::Cell;
use crate::model::length::Length;
use crate::search::CHECK_INTERVAL;
use crate::search::terrain::LengthType;

/// Where a field begins, and where it ends.
#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    /// Open cells that start at 0.
    pub(crate) cells: &'a [Cell],
    /// Each cell's starting cost, or none at all. With these, the terrain's units are floats.
    pub(crate) initial: &'a [f64],
    pub(crate) max_cost: Option<f64>,
    /// The terrain's units in a cost of 1.
    pub(crate) units_in_one: f64,
}

/// Two tables in reading order.
pub(crate) struct Field {
    /// Infinity for a cell out of reach.
    pub(crate) costs: Vec<f64>,
    /// The direction of the step into each cell that was reached.
    pub(crate) arrivals: Vec<u8>,
}

impl Search<'_> {
    /// The search has no goals and no guide.
    pub(crate) fn field(&self, sources: Sources) -> Result<Field, Halt> {
        match self.type_for(sources) {
            LengthType::U64 => self.whole_field::<u64>(sources),
            LengthType::U128 => self.whole_field::<u128>(sources),
            LengthType::F64 => self.whole_field::<f64>(sources),
        }
    }

    /// Shows `each` how many cells are within reach, and then one of those, its cost and the
    /// direction of the step into it.
    pub(crate) fn sparse_field(
        &self,
        sources: Sources,
        scratch: &mut Scratch,
        mut each: impl FnMut(usize, Cell, f64, u8),
    ) -> Result<(), Halt> {
        let size = self.terrain.size;
        with_labels!(self.type_for(sources), scratch, |labels| {
            labels.reset(size, true, self.budget)?;
            self.spread(sources, labels)?;
            self.budget.fits(labels.bytes() + 64 * labels.reached_count)?;
            let cost = self.cost_of(sources);
            for index in labels.reached.iter().map(|&index| index as usize) {
                let (cost, arrival) = (cost(labels.flipped[index]), labels.arrivals[index]);
                each(labels.reached.len(), size.cell(index), cost, arrival);
            }
            Ok(())
        })
    }

    fn type_for(&self, sources: Sources) -> LengthType {
        if sources.initial.is_empty() { self.terrain.length_type() } else { LengthType::F64 }
    }

    fn whole_field<L: Length>(&self, sources: Sources) -> Result<Field, Halt> {
        let mut labels = Labels::<L>::whole(self.terrain.size, self.budget)?;
        self.spread(sources, &mut labels)?;
        let costs = labels.flipped.into_iter().map(self.cost_of(sources)).collect();
        Ok(Field { costs, arrivals: labels.arrivals })
    }

    /// The cost that a flipped length stands for.
    #[inline]
    fn cost_of<L: Length>(&self, sources: Sources) -> impl Fn(L) -> f64 {
        let (unit, in_one) = (self.terrain.weights::<L>().metric.straight, sources.units_in_one);
        move |flipped| match flipped == L::default() {
            true => f64::INFINITY,
            false => flipped.flipped().ratio(unit) / in_one,
        }
    }

    fn spread<L: Length>(&self, sources: Sources, labels: &mut Labels<L>) -> Result<(), Halt> {
        let (size, open) = (self.terrain.size, self.terrain.open);
        let one = self.terrain.weights::<L>().metric.straight.to_f64() * sources.units_in_one;
        // A limit of 0.3 admits 0.1 + 0.2.
        let slack = if L::IS_EXACT { 1e-15 } else { 1e-12 };
        let ceiling = sources.max_cost.map(|cost| L::from_f64((cost + cost.abs() * slack) * one));
        let given = sources.initial.iter().enumerate().filter(|(_, cost)| cost.is_finite());
        let starts = given
            .map(|(index, cost)| (size.cell(index), cost * one))
            .filter(|&(cell, _)| open.is_open(cell))
            .chain(sources.cells.iter().map(|&cell| (cell, 0.0)));
        let first = starts
            .clone()
            .fold([0.0f64; 2], |[least, most], (_, length)| [least.min(length), most.max(length)]);
        let order = Order::<L>::new(self, first, false);
        labels.queue.restart(order.last_bucket(L::from_f64(first[0])));
        for ((cell, length), count) in starts.zip(1u64..) {
            let length = L::from_f64(length);
            if ceiling.is_none_or(|ceiling| length <= ceiling) {
                labels.start_at(cell, length, size, order.bucket(length, cell));
            }
            if count.is_multiple_of(CHECK_INTERVAL) {
                self.budget.fits(labels.bytes())?;
                self.budget.check()?;
            }
        }
        explore(self, Extent { ceiling, first, ..Extent::ONE_PATH }, labels, None).map(drop)
    }
}
