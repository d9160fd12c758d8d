//! Moves of the blank, alone and packed.

use crate::Size;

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

/// A sequence of moves, packed four to a byte.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves {
    words: Vec<u64>,
    len: usize,
}

impl Moves {
    /// How many moves.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The moves in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + '_ {
        (0..self.len).map(|at| Move::ALL[(self.words[at / 32] >> (at % 32 * 2)) as usize & 3])
    }

    #[inline]
    pub(crate) fn push(&mut self, next: Move) {
        if self.len.is_multiple_of(32) {
            self.words.push(0);
        }
        self.words[self.len / 32] |= (next as u64) << (self.len % 32 * 2);
        self.len += 1;
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut packed = Self::default();
        moves.into_iter().for_each(|next| packed.push(next));
        packed
    }
}
