//! The counts of all Motzkin words, and their update at one cell.

use super::runs::{Run, Runs, prefix_length};
use super::words::{GROUND, LETTERS, Letter, MAX_WIDTH, Prefix, Words};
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
    /// The runs for each column, and each height of a block's prefix.
    runs: &'a [Vec<Runs>],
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
    pub(super) fn new(
        (words, runs): (&'a Words, &'a [Vec<Runs>]),
        modulus: [Modulus; L],
        start: Option<usize>,
    ) -> Self {
        let (mut free, full) = (vec![[0; L]; words.len()], vec![[0; L]; words.shorter_len()]);
        free[start.map_or(0, |col| words.rank(col, &[Letter::Close]))] =
            modulus.map(|it| it.reduce(1));
        let letters = [(Letter::Zero, words.empty_prefix(0)); _];
        Self {
            words,
            runs,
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

    /// `cycles`, plus those that the move from the next cell, at `col`, to its right would close.
    pub(super) fn add_closed(&self, cycles: [u64; L], col: usize) -> [u64; L] {
        sum(cycles, self.free[self.words.rank(col, &[Letter::Open, Letter::Close])], self.modulus)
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
        let words = self.words;
        if length == prefix_length(words, col) {
            return self.update(length, &self.runs[col][free.height], site, free, full);
        }
        for &letter in &LETTERS[..if self.no_move_down[length] { 1 } else { 3 }] {
            let (next_free, next_full) = (words.extend(free, letter), words.extend(full, letter));
            if !words.ranks(next_free).is_empty() {
                self.letters[length] = (letter, full);
                self.each_prefix(length + 1, col, site, next_free, next_full);
            }
        }
    }

    /// Updates the block of the words that have one prefix, of `length` letters.
    fn update(&mut self, length: usize, runs: &Runs, site: CellMoves, free: Prefix, full: Prefix) {
        let (words, modulus, height) = (self.words, self.modulus, free.height);
        let free = &mut self.free[words.ranks(free)];
        let (earlier, full) = self.full.split_at_mut(full.rank);
        let (unvisited, down) = (mask(site.optional), mask(site.down));
        if site.right {
            Run::each(&runs.begin, |filled, [empty, begun]| {
                let ways = free[empty];
                free[begun] = sum(free[begun], ways, modulus);
                free[empty] = sum(unvisited(ways), full[filled], modulus);
                full[filled] = [0; L];
            });
            // An end moves right from x0 to 0x. It moves left from 0x, which fills the next cell.
            Run::each(&runs.shift, |filled, [right, left]| {
                let ways = free[right];
                free[right] = sum(sum(unvisited(ways), full[filled], modulus), free[left], modulus);
                full[filled] = down(ways);
            });
            Run::each(&runs.join, |to, [from]| full[to] = sum(full[to], free[from], modulus));
            // These results are in earlier blocks, which have had their own updates.
            for height in (GROUND + 1..height).filter(|&it| !runs.join_across[it].is_empty()) {
                if let Some(block) = words.with_last_closed(&self.letters[..length], height) {
                    let full = &mut earlier[block.rank..];
                    Run::each(&runs.join_across[height], |to, [from]| {
                        full[to] = sum(full[to], free[from], modulus);
                    });
                }
            }
        } else {
            Run::each(&runs.zero, |filled, [empty]| {
                free[empty] = sum(unvisited(free[empty]), full[filled], modulus);
                full[filled] = [0; L];
            });
        }
        if !site.down {
            runs.bracket.iter().for_each(|words| free[words.clone()].fill([0; L]));
        }
    }
}

/// A function that keeps counts if `is_allowed`, and else makes them zero, without a branch.
#[inline(always)]
fn mask<const L: usize>(is_allowed: bool) -> impl Fn([u64; L]) -> [u64; L] {
    let bits = if is_allowed { u64::MAX } else { 0 };
    move |counts| counts.map(|count| count & bits)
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
