//! Types for a batch: the search nodes that are expanded together.

use std::ops::Range;

use crate::Move;

/// The most nodes in a batch.
pub(super) const MAX_BATCH: usize = 64;
pub(super) const MAX_CHILDREN: usize = 4 * MAX_BATCH;

/// The part of a search node that is the same in every view.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The state of the move-pruning automaton.
    pub(super) state: u32,
    pub(super) depth: u16,
    /// The greatest estimate that its children may have.
    pub(super) max_estimate: i16,
    pub(super) blank: u8,
}

/// The index of a parent in the batch, and a move from it. It fits one byte, so indexing an array
/// of 256 needs no bounds check.
#[derive(Clone, Copy, Default)]
pub(super) struct Child(u8);

impl Child {
    #[inline(always)]
    pub(super) fn new(parent: usize, step: Move) -> Self {
        Self((4 * parent + step as usize) as u8)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn parent(self) -> usize {
        self.index() / 4
    }

    /// The move, as an index into [`Move::ALL`].
    #[inline(always)]
    pub(super) fn step(self) -> usize {
        self.index() % 4
    }
}

/// Returns `column[places]` for the caller to overwrite, after growing the vector if it is too
/// short. The vector must not be empty.
#[inline(always)]
pub(super) fn slots_mut<T: Copy>(column: &mut Vec<T>, places: Range<usize>) -> &mut [T] {
    if column.len() < places.end {
        column.resize(2 * places.end, column[0]);
    }
    &mut column[places]
}
