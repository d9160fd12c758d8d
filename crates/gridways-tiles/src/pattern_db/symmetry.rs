//! The turns and mirror images of a board, which let many goals share one set of tables.

use gridways_core::internal::SizeExt;

use crate::{Board, Cell, Move, Size};

/// A symmetry of the rectangle. The flips are applied before the transposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    size: Size,
    flip_rows: bool,
    flip_cols: bool,
    transpose: bool,
}

impl Symmetry {
    /// All eight symmetries, for a board of `size`. The identity is first.
    pub(crate) fn all(size: Size) -> impl Iterator<Item = Self> {
        (0..8).map(move |bits| Self {
            size,
            transpose: bits & 1 != 0,
            flip_cols: bits & 2 != 0,
            flip_rows: bits & 4 != 0,
        })
    }

    /// The symmetry into the canonical orientation: no more columns than rows, and then `blank` as
    /// early as possible in reading order.
    pub(crate) fn upright(size: Size, blank: usize) -> Self {
        Self::all(size)
            .min_by_key(|symmetry| (symmetry.size().cols, symmetry.place(blank)))
            .expect("there are eight")
    }

    /// The size of the image.
    pub(crate) fn size(self) -> Size {
        if self.transpose { Size::new(self.size.cols, self.size.rows) } else { self.size }
    }

    /// The image of `place`.
    pub(crate) fn place(self, place: usize) -> usize {
        let Cell { row, col } = self.size.cell(place);
        let row = if self.flip_rows { self.size.rows - 1 - row } else { row };
        let col = if self.flip_cols { self.size.cols - 1 - col } else { col };
        self.size().index(if self.transpose { Cell::new(col, row) } else { Cell::new(row, col) })
    }

    /// The move whose image is `image`.
    pub(crate) fn original(self, image: Move) -> Move {
        let step = Move::ALL[image as usize ^ if self.transpose { 2 } else { 0 }];
        let vertical = matches!(step, Move::Up | Move::Down);
        let flipped = if vertical { self.flip_rows } else { self.flip_cols };
        if flipped { step.opposite() } else { step }
    }

    /// The image of a move.
    pub(crate) fn image(self, step: Move) -> Move {
        Move::ALL.into_iter().find(|&image| self.original(image) == step).expect("it is one-to-one")
    }

    /// The image of a board. Its tiles keep their numbers.
    pub(crate) fn board(self, board: &Board) -> Board {
        let mut tiles = vec![0; self.size.cells()];
        board.tiles().iter().enumerate().for_each(|(place, &tile)| tiles[self.place(place)] = tile);
        Board::with_repeats(self.size(), tiles).expect("it has the same tiles")
    }

    /// The image of a position. `homes` gives, for each place, the home of the tile there.
    pub(crate) fn position(self, homes: &[u32]) -> Vec<u32> {
        let mut image = vec![0; homes.len()];
        for (place, &home) in homes.iter().enumerate() {
            image[self.place(place)] = self.place(home as usize) as u32;
        }
        image
    }
}
