//! Which entries of the arrays one cell's update adds to which others.
//!
//! The words with a given prefix are one *block* of an array. The update does the same in all the
//! blocks whose prefixes have the same height. So its positions are listed once for each column and
//! height, as *runs* of consecutive entries, and are reused for each block and each row.
//!
//! In the comments, two letters such as `00` are those of the cell and of the next one, and `x` is
//! either bracket. The arrays `free` and `full` are those of [`Sweep`](super::sweep::Sweep).

use std::ops::Range;

use super::words::{GROUND, LETTERS, Letter, Prefix, Words};

/// Runs of the same length in the two arrays. The positions count from the start of a block.
#[derive(Clone, Copy)]
pub(super) struct Run<const N: usize> {
    len: u32,
    full: u32,
    free: [u32; N],
}

impl<const N: usize> Run<N> {
    fn new(len: usize, full: usize, free: [usize; N]) -> Option<Self> {
        let free = free.map(|it| it as u32);
        (len > 0).then_some(Self { len: len as u32, full: full as u32, free })
    }

    /// Calls `update` with each position in `full`, and the matching positions in `free`.
    #[inline(always)]
    pub(super) fn each(runs: &[Self], mut update: impl FnMut(usize, [usize; N])) {
        for run in runs {
            for at in 0..run.len as usize {
                update(run.full as usize + at, run.free.map(|it| it as usize + at));
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Runs {
    /// The words in which the cell has the letter `0`, with the same words without that letter.
    pub(super) zero: Vec<Run<1>>,
    /// The words in which the cell has a bracket.
    pub(super) bracket: Vec<Range<usize>>,
    /// `00` and `()`, with `0` in `full`.
    pub(super) begin: Vec<Run<2>>,
    /// `0x` and `x0`, with `x` in `full`.
    pub(super) shift: Vec<Run<2>>,
    /// `)(`, `((` and `))`, with the word of `full` that joining their two segments gives.
    pub(super) join: Vec<Run<1>>,
    /// The same for a `))` whose inner `(` is in the block's prefix. That `(` becomes a `)`, so
    /// the result is in another block. They are listed by the height before that `(`.
    pub(super) join_across: Vec<Vec<Run<1>>>,
}

/// The length of the blocks' prefixes for a cell in this column.
pub(super) fn prefix_length(words: &Words, col: usize) -> usize {
    col.min(words.width / 2)
}

impl Runs {
    pub(super) fn new(words: &Words, col: usize, height: usize) -> Self {
        let length = prefix_length(words, col);
        let free = Prefix { rank: 0, height, letters_left: words.width - length };
        let full = Prefix { letters_left: free.letters_left - 1, ..free };
        let runs = Self { join_across: vec![Vec::new(); height], ..Self::default() };
        let mut lister = Lister { words, block: full, letters: Vec::new(), runs };
        lister.each_middle(col - length, free, full);
        // With runs of equal length together, the processor predicts the end of each loop.
        let mut runs = lister.runs;
        for list in [&mut runs.begin, &mut runs.shift] {
            list.sort_by_key(|run| run.len);
        }
        for list in runs.join_across.iter_mut().chain([&mut runs.zero, &mut runs.join]) {
            list.sort_by_key(|run| run.len);
        }
        runs
    }
}

struct Lister<'a> {
    words: &'a Words,
    /// The block's prefix in `full`.
    block: Prefix,
    /// The letters between that prefix and the cell, each with the part of the word before it.
    letters: Vec<(Letter, Prefix)>,
    runs: Runs,
}

impl Lister<'_> {
    /// Lists the runs for each choice of the next `count` letters, which lead up to the cell.
    fn each_middle(&mut self, count: usize, free: Prefix, full: Prefix) {
        if self.words.ranks(free).is_empty() {
            return;
        } else if count == 0 {
            return self.list(free, full);
        }
        for letter in LETTERS {
            self.letters.push((letter, full));
            let [free, full] = [free, full].map(|it| self.words.extend(it, letter));
            self.each_middle(count - 1, free, full);
            self.letters.pop();
        }
    }

    /// Lists the runs of the words that have one prefix up to the cell.
    fn list(&mut self, free: Prefix, full: Prefix) {
        use Letter::{Close, Open, Zero};
        let (words, runs) = (self.words, &mut self.runs);
        let zero = words.ranks(words.extend(free, Zero));
        runs.zero.extend(Run::new(zero.len(), full.rank, [zero.start]));
        runs.bracket.push(zero.end..words.ranks(free).end);
        if full.letters_left == 0 {
            return;
        }
        let pair = |first, second| words.extend(words.extend(free, first), second);
        let len = |prefix| words.ranks(prefix).len();
        let joined = words.extend(full, Zero);
        let begun = [pair(Zero, Zero).rank, pair(Open, Close).rank];
        runs.begin.extend(Run::new(len(joined), joined.rank, begun));
        for bracket in [Close, Open] {
            let (to, moved) =
                (words.extend(full, bracket), [pair(Zero, bracket), pair(bracket, Zero)]);
            runs.shift.extend(Run::new(len(to), to.rank, moved.map(|it| it.rank)));
        }
        if free.height > GROUND {
            runs.join.extend(Run::new(len(joined), joined.rank, [pair(Close, Open).rank]));
        }
        if free.height > GROUND + 1 {
            self.join_closing(pair(Close, Close));
        }
        self.join_opening(pair(Open, Open), joined, free.height + 2);
    }

    /// Joins the two segments of `((`. The inner segment's `)`, the first that goes below `height`,
    /// becomes the joined segment's `(`.
    fn join_opening(&mut self, from: Prefix, to: Prefix, height: usize) {
        let words = self.words;
        if words.ranks(from).is_empty() {
            return;
        }
        for letter in LETTERS {
            let next = words.extend(from, letter);
            if next.height < height {
                let to = words.extend(to, Letter::Open);
                self.runs.join.extend(Run::new(words.ranks(next).len(), to.rank, [next.rank]));
            } else {
                self.join_opening(next, words.extend(to, letter), height);
            }
        }
    }

    /// Joins the two segments of `))`. The last unmatched `(` becomes the joined segment's `)`.
    fn join_closing(&mut self, from: Prefix) {
        let (words, height) = (self.words, from.height + 1);
        let (list, to) = match words.with_last_closed(&self.letters, height) {
            Some(to) => (&mut self.runs.join, to),
            None => {
                let lowered = Prefix { height: self.block.height - 2, ..self.block };
                let to = self.letters.iter().fold(lowered, |prefix, it| words.extend(prefix, it.0));
                (&mut self.runs.join_across[height], to)
            }
        };
        list.extend(Run::new(words.ranks(from).len(), to.rank, [from.rank]));
    }
}
