//! Lower bounds on the path from the cells of a ring to the goals of one query.

use std::cmp::Reverse;
use std::sync::OnceLock;

use gridways_core::Cell;

use super::landmarks::{Landmark, Sense};
use super::layout::{COLS, LANES, ROWS, Ring};
use super::weight::Weight;
use crate::model::Metric;

/// A query uses this many landmarks. More would cost more in reading than they save in searching.
const ACTIVE_LANDMARKS: usize = 8;

/// One landmark's bound for one query.
#[derive(Clone, Copy)]
pub(super) struct Bound<W> {
    pub(super) landmark: usize,
    sense: Sense,
    /// The distance between the landmark and a goal: of several goals, the one with the weakest bound.
    at_goal: W,
    /// The bound on the whole path.
    at_start: W,
}

/// A block, and the lengths between the cells of its ring and a start or goal within it.
pub(super) type RingLengths<W> = (usize, Ring<W>);

impl<W: Weight> Bound<W> {
    /// `entries` are those of the landmark with this number, read in this `sense`.
    #[inline(always)]
    fn new(
        landmark: usize,
        entries: &[Ring<W>],
        sense: Sense,
        (block, entrances): &RingLengths<W>,
        goals: &[RingLengths<W>],
    ) -> Self {
        let mut at_goal = if sense == Sense::FromLandmark { W::INFINITE } else { W::default() };
        for (block, exits) in goals {
            let pairs = entries[*block].iter().zip(exits);
            at_goal = match sense {
                Sense::FromLandmark => {
                    pairs.fold(at_goal, |least, (&entry, &exit)| least.min(entry + exit))
                }
                Sense::ToLandmark => {
                    pairs.fold(at_goal, |most, (&entry, &exit)| most.max(entry.excess_over(exit)))
                }
            };
        }
        let (bound, mut rest) =
            (Self { landmark, sense, at_goal, at_start: W::INFINITE }, [W::default(); LANES]);
        bound.raise(&mut rest, &entries[*block]);
        let at_start =
            (0..LANES).fold(W::INFINITE, |least, lane| least.min(entrances[lane] + rest[lane]));
        Self { at_start, ..bound }
    }

    /// Raises each of `bounds` to what the landmark's `entries` for that ring give.
    #[inline(always)]
    pub(super) fn raise(self, bounds: &mut Ring<W>, entries: &Ring<W>) {
        let pairs = bounds.iter_mut().zip(entries);
        match self.sense {
            Sense::FromLandmark => pairs
                .for_each(|(bound, &entry)| *bound = self.at_goal.excess_over(entry).max(*bound)),
            Sense::ToLandmark => pairs
                .for_each(|(bound, &entry)| *bound = entry.excess_over(self.at_goal).max(*bound)),
        }
    }
}

/// Fills `chosen` with the bounds that are highest at the `start`.
#[inline(always)]
pub(super) fn choose<W: Weight>(
    landmarks: &[OnceLock<Landmark<W>>],
    is_symmetric: bool,
    start: &RingLengths<W>,
    goals: &[RingLengths<W>],
    chosen: &mut Vec<Bound<W>>,
) {
    chosen.clear();
    for (number, landmark) in landmarks.iter().enumerate() {
        let Some(Landmark { sense, entries, .. }) = landmark.get() else { continue };
        let both = [Sense::FromLandmark, Sense::ToLandmark];
        for &sense in if is_symmetric { &both[..] } else { std::slice::from_ref(sense) } {
            chosen.push(Bound::new(number, entries, sense, start, goals));
        }
    }
    if chosen.len() > ACTIVE_LANDMARKS {
        // The key has no ties, so the choice does not depend on how the library sorts.
        let rank = |bound: &Bound<W>| (Reverse(bound.at_start), bound.landmark, bound.sense as u8);
        chosen.select_nth_unstable_by_key(ACTIVE_LANDMARKS, rank);
        chosen.truncate(ACTIVE_LANDMARKS);
    }
}

/// For each cell of the ring whose top left `corner` is given, the distance to the nearest goal with nothing in between.
#[inline(always)]
pub(super) fn direct<W: Weight>(corner: Cell, goals: &[Cell], metric: Metric<W>) -> Ring<W> {
    let mut nearest = [W::INFINITE; LANES];
    let slant = metric.diagonal - metric.straight;
    for goal in goals {
        let (down, right) = (goal.row.wrapping_sub(corner.row), goal.col.wrapping_sub(corner.col));
        for lane in 0..LANES {
            let gap = |to: u32, from: u32| (to.wrapping_sub(from) as i32).unsigned_abs();
            let (rows, cols) = (gap(down, ROWS[lane]), gap(right, COLS[lane]));
            let length = metric.straight * rows.max(cols).into() + slant * rows.min(cols).into();
            nearest[lane] = nearest[lane].min(length);
        }
    }
    nearest
}
