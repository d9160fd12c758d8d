//! The best length and the parent of each node, in one word that never has to be cleared.

use std::hint::select_unpredictable;

/// Lengths and nodes are below this number.
pub(super) const MAX_VALUE: u32 = (1 << BITS) - 1;
const BITS: u32 = 28;

/// From its highest bits down, a word holds the number of the search that wrote it, the length with
/// its bits flipped, and the parent. So a greater word is a newer label or a shorter length.
#[derive(Default)]
pub(super) struct Labels {
    words: Vec<u64>,
    search: u8,
}

/// The labels of one search.
pub(super) struct Current<'a> {
    words: &'a mut [u64],
    /// The key of a length of 0.
    zero: u64,
}

impl Labels {
    /// Begins a search of so many nodes, none of which has a label.
    pub(super) fn clear(&mut self, nodes: usize) -> Current<'_> {
        if self.words.len() < nodes || self.search == u8::MAX {
            *self = Self { words: vec![0; nodes], search: 0 };
        }
        self.search += 1;
        Current {
            words: &mut self.words,
            zero: u64::from(self.search) << BITS | u64::from(MAX_VALUE),
        }
    }
}

impl Current<'_> {
    /// A word without its parent.
    #[inline(always)]
    fn key(&self, length: u32) -> u64 {
        self.zero - u64::from(length & MAX_VALUE)
    }

    #[inline(always)]
    pub(super) fn is_best(&self, node: usize, length: u32) -> bool {
        self.words[node] >> BITS == self.key(length)
    }

    /// Whether a path of at most this `length` to `node` is known.
    #[inline(always)]
    pub(super) fn is_within(&self, node: usize, length: u32) -> bool {
        self.words[node] >> BITS >= self.key(length)
    }

    /// Records the path if it `is_wanted` and the shortest so far, and returns whether it did. It has no branch.
    #[inline(always)]
    pub(super) fn relax(&mut self, node: usize, length: u32, parent: u32, is_wanted: bool) -> bool {
        let is_shorter = is_wanted & !self.is_within(node, length);
        let (new, word) = (self.key(length) << BITS | u64::from(parent), &mut self.words[node]);
        *word = select_unpredictable(is_shorter, new, *word);
        is_shorter
    }

    pub(super) fn parent(&self, node: usize) -> u32 {
        self.words[node] as u32 & MAX_VALUE
    }
}
