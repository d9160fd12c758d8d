//! The state of one any-angle search: a label for each corner, and the open list.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The parent of a corner that is directly visible from the start.
pub(super) const START: u32 = u32::MAX;
/// Rounding can make equal lengths differ, so a path counts as shorter only if it saves this
/// fraction.
const NEGLIGIBLE: f64 = 1e-13;

#[derive(Clone, Copy)]
pub(super) struct Label {
    pub(super) length: f64,
    /// The distance to the nearest goal that is visible from this corner. `goal` is that goal's
    /// index.
    exit: f64,
    pub(super) parent: u32,
    goal: u32,
}

const BLANK: Label = Label { length: f64::INFINITY, exit: f64::INFINITY, parent: START, goal: 0 };

/// The best path so far.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub(super) length: f64,
    /// Its last corner, or [`START`].
    pub(super) corner: u32,
    pub(super) goal: u32,
}

impl Default for Finish {
    fn default() -> Self {
        Self { length: f64::INFINITY, corner: START, goal: 0 }
    }
}

#[derive(Default)]
pub(super) struct Frontier {
    pub(super) labels: Vec<Label>,
    touched: Vec<u32>,
    /// Each entry packs the bits of an estimate, a corner, and that corner's parent when it was
    /// queued. As one integer, entries are compared without a branch.
    heap: BinaryHeap<Reverse<u128>>,
    pub(super) best: Finish,
}

impl Frontier {
    /// Clears the last search, in time proportional to the corners that it reached.
    pub(super) fn reset(&mut self) {
        self.touched.drain(..).for_each(|corner| self.labels[corner as usize] = BLANK);
        self.heap.clear();
        self.best = Finish::default();
    }

    #[inline]
    pub(super) fn make_room(&mut self, corners: usize) {
        if self.labels.len() < corners {
            self.labels.resize(corners.next_multiple_of(256), BLANK);
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        2 * (size_of_val(&self.labels[..]) + 4 * self.touched.len() + 16 * self.heap.len()) as u64
    }

    /// Records `length` for a corner if it is the best so far, and returns whether it was.
    #[inline(always)]
    pub(super) fn relax(&mut self, corner: u32, length: f64, parent: u32) -> bool {
        let label = &mut self.labels[corner as usize];
        if length >= label.length * (1.0 - NEGLIGIBLE) {
            return false;
        }
        (label.length, label.parent) = (length, parent);
        let Label { exit, goal, .. } = *label;
        self.touched.push(corner);
        self.finish(Finish { length: length + exit, corner, goal });
        true
    }

    /// Records that a corner sees a goal at the distance `exit`.
    pub(super) fn add_exit(&mut self, corner: u32, exit: f64, goal: u32) {
        let label = &mut self.labels[corner as usize];
        if exit < label.exit {
            (label.exit, label.goal) = (exit, goal);
            let length = label.length + exit;
            self.touched.push(corner);
            self.finish(Finish { length, corner, goal });
        }
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, finish: Finish) {
        if finish.length < self.best.length {
            self.best = finish;
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, estimate: f64, corner: u32, parent: u32) {
        if estimate < self.best.length {
            let low = u64::from(corner) << 32 | u64::from(parent);
            self.heap.push(Reverse(u128::from(estimate.to_bits()) << 64 | u128::from(low)));
        }
    }

    /// A lower bound on every path that has not been found yet.
    pub(super) fn least_estimate(&self) -> f64 {
        self.heap.peek().map_or(f64::INFINITY, |Reverse(next)| f64::from_bits((next >> 64) as u64))
    }

    /// Pops the next corner. `None` if the entry is stale, because a shorter path to it has been
    /// found.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<u32> {
        let Reverse(next) = self.heap.pop()?;
        let (corner, parent) = ((next >> 32) as u32, next as u32);
        (self.labels[corner as usize].parent == parent).then_some(corner)
    }
}
