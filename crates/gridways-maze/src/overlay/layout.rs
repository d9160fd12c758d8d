//! How a map is cut into blocks, and how a block's cells are numbered.
//!
//! Every 16th row and column is a *line*. The first lies just before the map, and the last beyond
//! it. A block is the 17x17 cells on and between two pairs of lines, so neighbouring blocks share a
//! side. Its *ring* is the 64 cells on those lines. No step crosses a line without stopping on it.

use gridways_core::{Cell, Size};

pub(super) const SIDE: usize = 16;
pub(super) const WIDTH: usize = SIDE + 1;
/// The cells of a block. An *offset* numbers them in reading order.
pub(super) const CELLS: usize = WIDTH * WIDTH;
/// The cells of a ring. A *lane* numbers them clockwise from the top left corner.
pub(super) const LANES: usize = 4 * SIDE;

/// A value for each cell of a ring.
pub(super) type Ring<T> = [T; LANES];

/// The row of each lane within its block.
pub(super) const ROWS: Ring<u32> = coordinates(0);
/// The column of each lane within its block.
pub(super) const COLS: Ring<u32> = coordinates(SIDE);

/// A lane's column is the row of the lane that is one side further round.
const fn coordinates(shift: usize) -> Ring<u32> {
    let (mut all, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        let (side, along) = ((lane + shift) / SIDE % 4, lane % SIDE);
        all[lane] = [0, along, SIDE, SIDE - along][side] as u32;
        lane += 1;
    }
    all
}

#[inline(always)]
pub(super) fn offset_of(lane: usize) -> usize {
    ROWS[lane] as usize * WIDTH + COLS[lane] as usize
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The rows and columns of blocks, which are numbered in reading order.
    down: usize,
    across: usize,
}

impl Layout {
    pub(super) fn new(size: Size) -> Self {
        Self { down: size.rows as usize / SIDE + 1, across: size.cols as usize / SIDE + 1 }
    }

    pub(super) fn blocks(self) -> usize {
        self.down * self.across
    }

    /// A block that holds `cell`, and the cell's offset there.
    #[inline]
    pub(super) fn locate(self, cell: Cell) -> (usize, usize) {
        let (row, col) = (cell.row as usize + 1, cell.col as usize + 1);
        (row / SIDE * self.across + col / SIDE, row % SIDE * WIDTH + col % SIDE)
    }

    /// Every block that holds `cell`. Some are listed more than once.
    pub(super) fn blocks_at(self, cell: Cell) -> [usize; 4] {
        let block = |down: usize, right: usize| {
            (cell.row as usize + down) / SIDE * self.across + (cell.col as usize + right) / SIDE
        };
        [block(0, 0), block(0, 1), block(1, 0), block(1, 1)]
    }

    /// The cell at an `offset` of `block`. It may be off the map, and its row or column may be -1.
    #[inline(always)]
    pub(super) fn cell(self, block: usize, offset: usize) -> Cell {
        let at = |block: usize, within: usize| ((block * SIDE + within) as u32).wrapping_sub(1);
        Cell::new(at(block / self.across, offset / WIDTH), at(block % self.across, offset % WIDTH))
    }

    /// The block beyond the top, right, bottom or left `side`. Past the map's edge the result is
    /// out of range or in another row, which does no harm since that side has no open cell.
    #[inline(always)]
    pub(super) fn beyond(self, block: usize, side: usize) -> usize {
        let across = self.across as isize;
        block.wrapping_add_signed([-across, 1, across, -1][side])
    }

    /// The neighbouring block from which `block` reads the value of `lane`, and the same cell's lane
    /// there.
    ///
    /// Of a side's 17 cells in clockwise order, the neighbour reads the first 16 from this block, and
    /// this block reads the last 16 from the neighbour. So each lane has one supplier, and a corner's
    /// value is passed round the four blocks that share it.
    #[inline(always)]
    pub(super) fn supplier(self, block: usize, lane: usize) -> (usize, usize) {
        let before = (lane + LANES - 1) % LANES;
        let (side, along) = (before / SIDE, before % SIDE);
        (self.beyond(block, side), (side + 2) % 4 * SIDE + SIDE - 1 - along)
    }

    /// For each lane of `block`, the value in its [supplier](Self::supplier)'s ring, or `missing`.
    #[inline(always)]
    pub(super) fn gather<'a, T: Copy + 'a>(
        self,
        block: usize,
        ring_of: impl Fn(usize) -> Option<&'a Ring<T>>,
        missing: T,
    ) -> Ring<T> {
        let mut shifted = [missing; LANES + 1];
        for side in 0..4 {
            if let Some(ring) = ring_of(self.beyond(block, side)) {
                let theirs = &ring[(side + 2) % 4 * SIDE..][..SIDE];
                for (own, &value) in shifted[side * SIDE + 1..].iter_mut().zip(theirs.iter().rev())
                {
                    *own = value;
                }
            }
        }
        shifted[0] = shifted[LANES];
        std::array::from_fn(|lane| shifted[lane])
    }
}
