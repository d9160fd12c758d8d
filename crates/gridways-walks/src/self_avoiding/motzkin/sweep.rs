//! The counts of all Motzkin words, and their update at one cell.
//!
//! The words with a given prefix are one slice of the array. So the update is a few additions of
//! slices for each prefix that ends before the cell.

use super::words::{GROUND, Letter, MAX_WIDTH, Prefix, Words};
use crate::algebra::Modulus;

/// What a walk may do at a cell.
#[derive(Clone, Copy)]
pub(super) struct CellMoves {
    pub(super) right: bool,
    pub(super) down: bool,
    /// Whether it may stay unvisited.
    pub(super) optional: bool,
}

/// The counts modulo `L` moduli at once, so that the work of locating the slices is shared.
pub(super) struct Sweep<'a, const L: usize> {
    words: &'a Words,
    modulus: [u64; L],
    /// The counts of the states in which the next cell has at most one move so far. That cell's
    /// letter is `0` if it has none.
    free: Vec<[u64; L]>,
    /// The counts of the states in which the next cell has both its moves. Their words have no
    /// letter for its column.
    full: Vec<[u64; L]>,
    /// The columns whose last decided cell has no move downwards. Their letter is always `0`.
    no_move_down: [bool; MAX_WIDTH],
    /// Each letter of the current prefix, with the part of the prefix before it, ranked as in
    /// `full`.
    letters: [(Letter, Prefix); MAX_WIDTH],
}

impl<'a, const L: usize> Sweep<'a, L> {
    /// The counts before the first row. A path enters that row at the column `start`.
    pub(super) fn new(words: &'a Words, modulus: [Modulus; L], start: Option<usize>) -> Self {
        let (mut free, full) = (vec![[0; L]; words.len()], vec![[0; L]; words.shorter_len()]);
        free[start.map_or(0, |col| words.rank(col, &[Letter::Close]))] =
            modulus.map(|it| it.reduce(1));
        let letters = [(Letter::Zero, words.empty_prefix(0)); _];
        Self {
            words,
            modulus: modulus.map(Modulus::value),
            free,
            full,
            no_move_down: [false; _],
            letters,
        }
    }

    /// After a whole row, the number of paths that leave that row at `col`.
    pub(super) fn leaving_at(&self, col: usize) -> [u64; L] {
        self.free[self.words.rank(col, &[Letter::Close])]
    }

    /// The cycles that the move from the next cell, at `col`, to its right would close.
    pub(super) fn closed_at(&self, col: usize) -> [u64; L] {
        self.free[self.words.rank(col, &[Letter::Open, Letter::Close])]
    }

    /// Decides the moves to the right of the next cell, which is at `col`, and down from it.
    pub(super) fn step(&mut self, col: usize, site: CellMoves) {
        let words = self.words;
        let (free, full) = (words.empty_prefix(words.width), words.empty_prefix(words.width - 1));
        self.each_prefix(0, col, site, free, full);
        self.no_move_down[col] = !site.down;
    }

    fn each_prefix(
        &mut self,
        length: usize,
        col: usize,
        site: CellMoves,
        free: Prefix,
        full: Prefix,
    ) {
        if length == col {
            return self.update(col, site, free, full);
        }
        let words = self.words;
        let go_on = |sweep: &mut Self, letter| {
            let (next_free, next_full) = (words.extend(free, letter), words.extend(full, letter));
            if !words.ranks(next_free).is_empty() {
                sweep.letters[length] = (letter, full);
                sweep.each_prefix(length + 1, col, site, next_free, next_full);
            }
        };
        go_on(self, Letter::Zero);
        if !self.no_move_down[length] {
            go_on(self, Letter::Close);
            go_on(self, Letter::Open);
        }
    }

    /// Updates the words that have one prefix. In the comments below, two letters such as `00` are
    /// those of this cell and of the next, and `x` is either bracket. In the names, `zero` stands
    /// for the letter `0`, and `end` for a bracket.
    #[inline(always)]
    fn update(&mut self, col: usize, site: CellMoves, free: Prefix, full: Prefix) {
        let (words, modulus) = (self.words, self.modulus);
        let [zero, close, open] =
            [Letter::Zero, Letter::Close, Letter::Open].map(|it| words.extend(free, it));
        let (at_zero, rest) = self.free[words.ranks(free)].split_at_mut(close.rank - zero.rank);
        let in_full = &mut self.full[words.ranks(full)];
        let kept = |counts: [u64; L]| counts.map(|count| if site.optional { count } else { 0 });
        if !site.right {
            for (at_zero, in_full) in at_zero.iter_mut().zip(in_full) {
                *at_zero = sum(kept(*at_zero), std::mem::replace(in_full, [0; L]), modulus);
            }
        } else {
            let endings = &words.endings[free.letters_left - 2];
            let [level, lower, higher] =
                [free.height, free.height - 1, free.height + 1].map(|it| endings[it]);
            let (closing, opening) = rest.split_at_mut(open.rank - close.rank);
            let (zero_zero, zero_end) = at_zero.split_at_mut(level);
            let (full_zero, full_end) = in_full.split_at_mut(level);
            // 00 begins a segment (), and )( joins two.
            let begun = opening[higher..].iter_mut();
            for ((at_zero, in_full), begun) in zero_zero.iter_mut().zip(&mut *full_zero).zip(begun)
            {
                *begun = sum(*begun, *at_zero, modulus);
                *at_zero = sum(kept(*at_zero), std::mem::replace(in_full, [0; L]), modulus);
            }
            let joined = &closing[closing.len().saturating_sub(level)..];
            full_zero.iter_mut().zip(joined).for_each(|(in_full, &joined)| *in_full = joined);
            // An end moves right from x0 to 0x, or left from 0x, which fills the next cell.
            let shift = |at_zero: &mut [[u64; L]], in_full: &mut [[u64; L]], moved: &[[u64; L]]| {
                for ((at_zero, in_full), &moved) in at_zero.iter_mut().zip(in_full).zip(moved) {
                    let stays = sum(kept(*at_zero), std::mem::replace(in_full, *at_zero), modulus);
                    *at_zero = sum(stays, moved, modulus);
                }
            };
            shift(&mut zero_end[..lower], full_end, closing);
            shift(&mut zero_end[lower..], &mut full_end[lower..], opening);
            let both_open = words.extend(open, Letter::Open);
            if !words.ranks(both_open).is_empty() {
                self.join_opening(both_open, words.extend(full, Letter::Zero), both_open.height);
            }
            if free.height >= GROUND + 2 {
                self.join_closing(col, words.extend(close, Letter::Close));
            }
            if !site.down {
                self.full[words.ranks(full)][level..].fill([0; L]);
            }
        }
        if !site.down {
            self.free[close.rank..words.ranks(free).end].fill([0; L]);
        }
    }

    /// Joins the two segments of `((`. The inner segment's `)`, the first that goes below `height`,
    /// becomes the joined segment's `(`.
    fn join_opening(&mut self, from: Prefix, to: Prefix, height: usize) {
        let words = self.words;
        let mut go_on = |letter| {
            let next = words.extend(from, letter);
            if words.ranks(next).is_empty() {
            } else if next.height < height {
                self.add_to_full(next, words.extend(to, Letter::Open));
            } else {
                self.join_opening(next, words.extend(to, letter), height);
            }
        };
        go_on(Letter::Zero);
        go_on(Letter::Close);
        go_on(Letter::Open);
    }

    /// Joins `))`. The prefix's last unmatched `(` becomes the joined segment's `)`. That prefix
    /// comes earlier in the order, so it has had its own update.
    #[inline(always)]
    fn join_closing(&mut self, col: usize, from: Prefix) {
        let (words, letters) = (self.words, &self.letters[..col]);
        let Some(mate) = letters.iter().rposition(|it| it.1.height == from.height + 1) else {
            return;
        };
        let flipped = words.extend(letters[mate].1, Letter::Close);
        let to = letters[mate + 1..].iter().fold(flipped, |prefix, it| words.extend(prefix, it.0));
        self.add_to_full(from, to);
    }

    #[inline(always)]
    fn add_to_full(&mut self, from: Prefix, to: Prefix) {
        for (total, &term) in
            self.full[to.rank..].iter_mut().zip(&self.free[self.words.ranks(from)])
        {
            *total = sum(*total, term, self.modulus);
        }
    }
}

/// Adds residues. It tests the sign of the excess, since older vector units cannot compare 64-bit
/// lanes.
#[inline(always)]
fn sum<const L: usize>(one: [u64; L], other: [u64; L], modulus: [u64; L]) -> [u64; L] {
    std::array::from_fn(|lane| {
        let excess = (one[lane] + other[lane]).wrapping_sub(modulus[lane]);
        excess.wrapping_add(modulus[lane] & (excess as i64 >> 63) as u64)
    })
}
