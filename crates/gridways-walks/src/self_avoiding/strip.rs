//! The counts of self-avoiding walks, tours or cycles on a strip of every length.

use gridways_core::internal::{Budget, Halt};

use super::count::{has_cycles_counted_twice, multiplicity};
use super::frontier::{Layout, Transfer};
use super::instance::Instance;
use crate::algebra::Ring;
use crate::feasibility::check_time;
use crate::model::setup::Setup;
use crate::model::strip::Boards;
use crate::{Error, Point};

/// The counts on the boards from the length [`first`](Self::first) on.
pub(crate) struct StripCounts {
    layout: Layout,
    /// `None` if no walk has a move.
    walks: Option<Transfer>,
    /// The cycles that `walks` counts twice.
    counted_twice: Option<Transfer>,
    /// The walks that each one counted by `walks` stands for.
    multiplicity: Linear,
    /// The walks of no moves.
    trivial: Linear,
}

/// A number that grows by the same amount with each slice.
#[derive(Clone, Copy)]
struct Linear {
    first: u64,
    slope: u64,
}

/// Divides the strip into its head and its tail. `None` if the piece rides along the strip, since
/// the frontier then grows with the length.
pub(crate) fn layout(boards: &Boards) -> Result<Option<Layout>, Error> {
    let (strip, question) = (boards.strip, boards.representative()?);
    let setup = Setup::new(&question)?;
    let along = |offset: Point| strip.along_and_across(offset).0.abs();
    if setup.leaps.iter().any(|leap| leap.rides && along(leap.offset) > 0) {
        return Ok(None);
    }
    let reach = setup.leaps.iter().map(|leap| along(leap.offset)).max().unwrap_or(0);
    let (near, far) = boards.slices_with_places();
    let far = far.max(if boards.joins_ends() { reach } else { 0 });
    // The short board needs more cells than a walk, or its plan would not track the walk's length.
    let cells = setup.given_steps().unwrap_or(0).min(1 << 40) + 4 + setup.blocks.len() as u64;
    // One more slice lies between the frontier and the far end, so no tour ends before the tail.
    let tail = reach + 1 + far;
    let head = (near + reach).max(cells.div_ceil(strip.width.into()) as i64 - tail);
    Ok(Some(Layout { strip, reach, head, tail }))
}

impl StripCounts {
    pub(crate) fn new(boards: &Boards, layout: Layout, budget: &Budget) -> Result<Self, Halt> {
        let instance = |length: i64| {
            Instance::unpruned(&Setup::new(&boards.of_length(length as u64)?)?, budget)
        };
        let (short, long) = (instance(layout.short())?, instance(layout.long())?);
        let linear = |number: fn(&Instance) -> usize| Linear {
            first: number(&short) as u64,
            slope: (number(&long) - number(&short)) as u64
                / (layout.long() - layout.short()) as u64,
        };
        let has_moves = short.max_moves > 0 && (short.from.is_none() || short.from != short.to);
        let walks =
            has_moves.then(|| Transfer::new(layout, [&short, &long], budget)).transpose()?;
        let counted_twice = (has_moves && has_cycles_counted_twice(&short))
            .then(|| Transfer::new(layout, [&short.two_way_part(), &long.two_way_part()], budget));
        Ok(Self {
            layout,
            walks,
            counted_twice: counted_twice.transpose()?,
            multiplicity: linear(|it| multiplicity(it).0 * multiplicity(it).1),
            trivial: linear(|it| it.trivial_walks().len()),
        })
    }

    /// The length of the shortest board that it counts.
    pub(crate) fn first(&self) -> usize {
        self.layout.short() as usize
    }

    fn transfers(&self) -> impl Iterator<Item = &Transfer> {
        self.walks.iter().chain(&self.counted_twice)
    }

    /// A bound on the order of the recurrence of the counts. Multiplying a sequence by a linear
    /// function at most doubles its order, and adding one raises it by at most 2.
    pub(crate) fn order(&self) -> usize {
        let order: usize = self.transfers().map(Transfer::order).sum();
        order * if self.multiplicity.slope > 0 { 2 } else { 1 } + 2
    }

    /// Refuses `count` terms if they would take too long or too much memory. With `is_fitted`, that
    /// includes fitting a recurrence to them.
    pub(crate) fn check(
        &self,
        count: usize,
        (is_exact, is_fitted): (bool, bool),
        budget: &Budget,
    ) -> Result<(), Error> {
        let work = if is_fitted { "proving this recurrence" } else { "this series" };
        let advice = if is_exact {
            "pass <<mod>>, or use a smaller <<board>>"
        } else {
            "use a smaller <<board>>"
        };
        for (nanoseconds, bytes, bits) in self.transfers().map(|it| it.cost(count, is_exact)) {
            let fitting =
                if is_fitted { 0.1 * (count as f64).powi(2) * (1.0 + bits / 30.0) } else { 0.0 };
            check_time(nanoseconds + fitting, work, advice)?;
            budget.require(bytes as u64, work)?;
        }
        Ok(())
    }

    /// The counts on the first `count` boards.
    pub(crate) fn terms<R: Ring>(
        &self,
        ring: &R,
        count: usize,
        budget: &Budget,
    ) -> Result<Vec<R::Value>, Halt> {
        let at = |linear: Linear, slices: u64| ring.small(linear.first + linear.slope * slices);
        let mut terms: Vec<_> = (0..count as u64).map(|slices| at(self.trivial, slices)).collect();
        if let Some(transfer) = &self.walks {
            for ((slices, term), walks) in
                (0..).zip(&mut terms).zip(transfer.terms(ring, count, budget)?)
            {
                ring.add_product(term, &walks, &at(self.multiplicity, slices));
            }
        }
        if let Some(transfer) = &self.counted_twice {
            for (term, cycles) in terms.iter_mut().zip(transfer.terms(ring, count, budget)?) {
                ring.add(term, &ring.negate(&cycles));
            }
        }
        Ok(terms)
    }
}
