//! Motzkin words and their ranks.
//!
//! A word has a letter for each column: `0`, or `(` or `)` for the left or right end of a segment.
//! The segment that comes from the path's start has only one end in the word. It is a `)`, whose
//! `(` is imagined before the word. Words are ranked in dictionary order with `0 < ) < (`. A
//! prefix's *height* is its number of unmatched `(`.

use std::ops::Range;

/// Up to this width, every rank fits 32 bits.
pub(super) const MAX_WIDTH: usize = 23;
/// Heights are stored plus this offset, so that the heights −1 and −2 are valid indices. No word
/// has those heights.
pub(super) const GROUND: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Letter {
    Zero,
    Close,
    Open,
}

pub(super) const LETTERS: [Letter; 3] = [Letter::Zero, Letter::Close, Letter::Open];

/// The ranks of Motzkin words.
pub(super) struct Words {
    pub(super) width: usize,
    first_height: usize,
    /// `endings[length][height]` is the number of words of that length that lead from that height
    /// to zero.
    endings: Vec<[usize; MAX_WIDTH + 2 * GROUND + 2]>,
}

impl Words {
    pub(super) fn new(width: usize, has_start: bool) -> Self {
        let mut endings = vec![[0usize; _]; width + 1];
        endings[0][GROUND] = 1;
        for length in 1..=width {
            for height in GROUND..=GROUND + length {
                let [down, level, up] =
                    [height - 1, height, height + 1].map(|it| endings[length - 1][it]);
                endings[length][height] = down + level + up;
            }
        }
        Self { width, first_height: GROUND + usize::from(has_start), endings }
    }

    pub(super) fn len(&self) -> usize {
        self.endings[self.width][self.first_height]
    }

    pub(super) fn shorter_len(&self) -> usize {
        self.endings[self.width - 1][self.first_height]
    }

    pub(super) fn bytes(&self) -> u64 {
        8 * (self.len() as u64 + self.shorter_len() as u64)
    }

    pub(super) fn empty_prefix(&self, letters: usize) -> Prefix {
        Prefix { rank: 0, height: self.first_height, letters_left: letters }
    }

    #[inline(always)]
    pub(super) fn extend(&self, prefix: Prefix, letter: Letter) -> Prefix {
        let (Prefix { rank, height, .. }, letters_left) = (prefix, prefix.letters_left - 1);
        let endings = &self.endings[letters_left];
        let (rank, height) = match letter {
            Letter::Zero => (rank, height),
            Letter::Close => (rank + endings[height], height - 1),
            Letter::Open => (rank + endings[height] + endings[height - 1], height + 1),
        };
        Prefix { rank, height, letters_left }
    }

    /// The prefix that ends with `letters`, after the last `(` among them that rises from `height`
    /// has become a `)`. Each letter comes with the prefix before it. `None` if there is no such `(`.
    pub(super) fn with_last_closed(
        &self,
        letters: &[(Letter, Prefix)],
        height: usize,
    ) -> Option<Prefix> {
        let place = letters.iter().rposition(|(_, before)| before.height == height)?;
        let closed = self.extend(letters[place].1, Letter::Close);
        Some(letters[place + 1..].iter().fold(closed, |prefix, it| self.extend(prefix, it.0)))
    }

    /// The ranks of the words that begin with `prefix`.
    #[inline(always)]
    pub(super) fn ranks(&self, prefix: Prefix) -> Range<usize> {
        prefix.rank..prefix.rank + self.endings[prefix.letters_left][prefix.height]
    }

    /// The rank of the word that has `letters` from column `first` on, and else zeros.
    pub(super) fn rank(&self, first: usize, letters: &[Letter]) -> usize {
        let word = std::iter::repeat_n(&Letter::Zero, first).chain(letters);
        word.fold(self.empty_prefix(self.width), |prefix, &letter| self.extend(prefix, letter)).rank
    }
}

#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// The rank of the first word with this prefix.
    pub(super) rank: usize,
    pub(super) height: usize,
    pub(super) letters_left: usize,
}
