//! Square matrices of lengths, and the min-plus loop that takes most of the build's time.

use multiversion::multiversion;

use crate::model::WholeLength;

/// The length of an arc.
pub(crate) trait Weight: WholeLength {
    /// Longer than any path, yet the sum of two does not overflow.
    const INFINITE: Self;
}

impl Weight for u64 {
    const INFINITE: Self = Self::MAX / 2;
}

impl Weight for u128 {
    const INFINITE: Self = Self::MAX / 2;
}

pub(super) struct Matrix<W> {
    side: usize,
    lengths: Vec<W>,
}

impl<W: Weight> Matrix<W> {
    pub(super) fn new(side: usize) -> Self {
        Self { side, lengths: vec![W::INFINITE; side * side] }
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> &[W] {
        &self.lengths[row * self.side..][..self.side]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [W] {
        &mut self.lengths[row * self.side..][..self.side]
    }

    /// Lowers entry `(places[i], places[j])` to entry `(i, j)` of `part`, where that is less.
    pub(super) fn merge(&mut self, part: &Self, places: &[usize]) {
        for (from, &place) in places.iter().enumerate() {
            let row = self.row_mut(place);
            for (&length, &to) in part.row(from).iter().zip(places) {
                row[to] = row[to].min(length);
            }
        }
    }

    /// A new `side` by `side` matrix whose top left block is the rows and columns at `places`.
    pub(super) fn select(&self, places: &[usize], side: usize) -> Self {
        let mut part = Self::new(side);
        for (from, &place) in places.iter().enumerate() {
            let row = self.row(place);
            part.row_mut(from).iter_mut().zip(places).for_each(|(length, &to)| *length = row[to]);
        }
        part
    }
}

/// Sets `lengths[i]` to `min(lengths[i], first + rest[i])` for each `i`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(super) fn lower<W: Weight>(lengths: &mut [W], first: W, rest: &[W]) {
    for (length, &rest) in lengths.iter_mut().zip(rest) {
        *length = (*length).min(first + rest);
    }
}
