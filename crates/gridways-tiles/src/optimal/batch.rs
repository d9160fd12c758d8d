//! The nodes that are expanded together, and the names of their children.

use std::ops::Range;

use crate::Move;

/// The most nodes in a batch.
pub(super) const WIDEST: usize = 64;
pub(super) const MAX_CHILDREN: usize = 4 * WIDEST;

/// What all views know of a position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Of the automaton.
    pub(super) state: u32,
    pub(super) depth: u16,
    /// The greatest estimate that its children may have.
    pub(super) allowance: i16,
    pub(super) blank: u8,
}

/// A place in the batch and a move from there. In one byte, no index needs a check.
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

    /// A place in [`Move::ALL`].
    #[inline(always)]
    pub(super) fn step(self) -> usize {
        self.index() % 4
    }
}

/// `column[places]`, to be overwritten. The column, which is not empty, grows if it must.
#[inline(always)]
pub(super) fn room<T: Copy>(column: &mut Vec<T>, places: Range<usize>) -> &mut [T] {
    if column.len() < places.end {
        column.resize(2 * places.end, column[0]);
    }
    &mut column[places]
}
