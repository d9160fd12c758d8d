//! One move of the blank, and a packed sequence of moves.

use std::fmt;
use std::hash::{Hash, Hasher};

use gridways_core::internal::named;

use crate::Size;

/// The low bit of each packed move.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

/// Whether the letters `UDLR` describe the movement of the blank or of the tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Letters {
    /// Where the blank goes.
    #[default]
    Blank,
    /// Where the tile goes, which is the opposite way.
    Tile,
}

named!(Letters, "convention for letters", { Blank => "blank", Tile => "tile" });

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// The single-tile metric: each tile that slides is one move.
    #[default]
    Stm,
    /// The multi-tile metric: sliding several tiles of one row or column together is one move.
    Mtm,
}

named!(Metric, "metric", { Stm => "stm", Mtm => "mtm" });

/// Where the blank goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// `U`
    Up,
    /// `D`
    Down,
    /// `L`
    Left,
    /// `R`
    Right,
}

impl Move {
    /// In the order of `move as usize`.
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one, which is also where the tile goes.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        b"UDLR"[self as usize].into()
    }

    /// Whether it is `Up` or `Down`.
    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The place that this move leads to from `place`, both in reading order.
    #[inline]
    pub(crate) fn neighbour(self, size: Size, place: usize) -> Option<usize> {
        let cols = size.cols as usize;
        match self {
            Self::Up => place.checked_sub(cols),
            Self::Down => Some(place + cols).filter(|&below| below < size.cells()),
            Self::Left => (!place.is_multiple_of(cols)).then(|| place - 1),
            Self::Right => Some(place + 1).filter(|right| !right.is_multiple_of(cols)),
        }
    }
}

/// Whether a shortest solution can make `step` after `last`. It never undoes a move, and in
/// multi-tile moves it never stays on the same axis.
pub(crate) fn may_follow(last: Option<Move>, step: Move, metric: Metric) -> bool {
    last.is_none_or(|last| match metric {
        Metric::Stm => last != step.opposite(),
        Metric::Mtm => last.is_vertical() != step.is_vertical(),
    })
}

/// A sequence of moves, packed four to a byte.
///
/// Its text is one letter for each tile that slides or, [in the multi-tile metric](Self::in_metric),
/// a letter and a count for each move, as in `R2D3`. Parsing also takes either case, separators,
/// whole words and arrows. Two sequences are equal if they slide the same tiles, whatever their
/// metrics.
///
/// ```
/// let moves: gridways_tiles::Moves = "r2 D3, left".parse()?;
/// assert_eq!(moves.to_string(), "RRDDDL");
/// # Ok::<(), gridways_tiles::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Moves {
    /// The bits past the last move are 0.
    words: Vec<u64>,
    len: usize,
    metric: Metric,
}

impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.words == other.words
    }
}

impl Eq for Moves {}

impl Hash for Moves {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.len, &self.words).hash(state);
    }
}

impl Moves {
    /// How many single-tile moves.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The same slides, counted and written in `metric`.
    ///
    /// ```
    /// use gridways_tiles::{Metric, Moves};
    ///
    /// let moves = "RRDDDL".parse::<Moves>()?.in_metric(Metric::Mtm);
    /// assert_eq!((moves.to_string().as_str(), moves.length()), ("R2D3L", 3));
    /// # Ok::<(), gridways_tiles::Error>(())
    /// ```
    #[must_use]
    pub fn in_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// How many moves in its metric. O(1) for single-tile moves, and else O(moves).
    pub fn length(&self) -> usize {
        self.length_in(self.metric)
    }

    /// Each move in its metric: the direction, and how many tiles slide.
    pub fn runs(&self) -> impl Iterator<Item = (Move, usize)> + '_ {
        self.runs_in(self.metric)
    }

    /// As [`length`](Self::length), in any metric.
    pub(crate) fn length_in(&self, metric: Metric) -> usize {
        if metric == Metric::Stm { self.len } else { self.runs_in(metric).count() }
    }

    /// As [`runs`](Self::runs), in any metric.
    pub(crate) fn runs_in(&self, metric: Metric) -> impl Iterator<Item = (Move, usize)> + '_ {
        let mut steps = self.iter().peekable();
        std::iter::from_fn(move || {
            let (step, mut count) = (steps.next()?, 1);
            while metric == Metric::Mtm && steps.next_if_eq(&step).is_some() {
                count += 1;
            }
            Some((step, count))
        })
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The moves in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + '_ {
        (0..self.len).map(|at| self.get(at))
    }

    /// Turns moves of the blank into `letters`, or moves in `letters` into moves of the blank.
    /// O(moves).
    #[must_use]
    pub fn convert(mut self, letters: Letters) -> Self {
        if letters == Letters::Tile {
            self.words.iter_mut().for_each(|word| *word ^= LOW_BITS);
            if !self.len.is_multiple_of(32) {
                self.words[self.len / 32] &= (1 << (self.len % 32 * 2)) - 1;
            }
        }
        self
    }

    #[inline]
    fn get(&self, at: usize) -> Move {
        Move::ALL[(self.words[at / 32] >> (at % 32 * 2)) as usize & 3]
    }

    #[inline]
    pub(crate) fn push(&mut self, next: Move) {
        if self.len.is_multiple_of(32) {
            self.words.push(0);
        }
        self.words[self.len / 32] |= (next as u64) << (self.len % 32 * 2);
        self.len += 1;
    }

    /// Appends `count` moves in one direction, up to 32 at a time.
    pub(crate) fn push_run(&mut self, next: Move, mut count: usize) {
        while count > 0 {
            let used = self.len % 32;
            if used == 0 {
                self.words.push(0);
            }
            let taken = count.min(32 - used);
            self.words[self.len / 32] |= (LOW_BITS * next as u64) >> (64 - 2 * taken) << (2 * used);
            (self.len, count) = (self.len + taken, count - taken);
        }
    }

    /// Appends `more`. Wherever a move undoes the one before it, both are dropped.
    pub(crate) fn join(&mut self, more: impl IntoIterator<Item = Move>) {
        more.into_iter().for_each(|next| self.push_or_cancel(next));
    }

    /// As `push`, but a move that undoes the last one removes it.
    #[inline]
    pub(crate) fn push_or_cancel(&mut self, next: Move) {
        if self.is_empty() || self.get(self.len - 1) != next.opposite() {
            return self.push(next);
        }
        self.len -= 1;
        self.words[self.len / 32] &= !(3 << (self.len % 32 * 2));
        self.words.truncate(self.len.div_ceil(32));
    }
}

impl fmt::Display for Moves {
    /// Writes a block at a time, so that the whole text is never in memory.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const BLOCK: usize = 1 << 16;
        if self.metric == Metric::Mtm {
            return self.runs().try_for_each(|(step, count)| match count {
                1 => write!(f, "{}", step.letter()),
                _ => write!(f, "{}{count}", step.letter()),
            });
        }
        let mut text = Vec::with_capacity(BLOCK.min(32 * self.words.len()));
        for (number, block) in self.words.chunks(BLOCK / 32).enumerate() {
            text.clear();
            for byte in block.iter().flat_map(|word| word.to_le_bytes()) {
                text.extend([0, 2, 4, 6].map(|shift| b"UDLR"[usize::from(byte >> shift & 3)]));
            }
            text.truncate(self.len - number * BLOCK);
            f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves({self})")
    }
}

/// A string, as `Display` writes it.
#[cfg(feature = "serde")]
impl serde::Serialize for Moves {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut packed = Self::default();
        moves.into_iter().for_each(|next| packed.push(next));
        packed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_pack_as_single_moves_do() {
        let (mut runs, mut singles) = (Moves::default(), Moves::default());
        for count in 0..100 {
            runs.push_run(Move::ALL[count % 4], count);
            (0..count).for_each(|_| singles.push(Move::ALL[count % 4]));
        }
        assert_eq!(runs, singles);
    }

    #[test]
    fn packing_keeps_every_move_across_words_and_blocks() {
        for len in [0, 1, 31, 32, 33, 65_536, 65_537] {
            let plain = || (0..len).map(|at: usize| Move::ALL[at * at / 3 % 4]);
            let moves: Moves = plain().collect();
            assert_eq!(moves.to_string(), plain().map(Move::letter).collect::<String>());
            assert_eq!(moves.convert(Letters::Tile), plain().map(Move::opposite).collect());
        }
    }
}
