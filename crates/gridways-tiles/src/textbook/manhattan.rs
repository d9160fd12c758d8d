//! Lower bounds that need no tables.

use gridways_core::internal::SizeExt;

use crate::model::partial::spare_tiles;
use crate::{Board, Cell, Size};

/// How far each tile is from its home in a goal.
pub(crate) struct Manhattan {
    size: Size,
    /// For each tile, two corners of the smallest rectangle that holds every cell where it may end.
    homes: Vec<[Cell; 2]>,
}

impl Manhattan {
    /// For a goal that is a permutation.
    pub(crate) fn new(goal: &Board) -> Self {
        let size = goal.size();
        let homes = goal.places().iter().map(|&place| [size.cell(place as usize); 2]).collect();
        Self { size, homes }
    }

    /// For any goal, and the positions that `board` leads to. The board must have no `*`.
    pub(crate) fn between(board: &Board, goal: &Board) -> Self {
        let size = goal.size();
        let anywhere = [Cell::new(0, 0), Cell::new(size.rows - 1, size.cols - 1)];
        let (spare, mut homes) = (spare_tiles(board, goal), vec![None; size.cells()]);
        for (cell, &tile) in size.iter().zip(goal.tiles()) {
            if spare.get(tile as usize) == Some(&0) {
                let [first, last] = homes[tile as usize].get_or_insert([cell; 2]);
                first.col = first.col.min(cell.col);
                *last = Cell::new(cell.row, last.col.max(cell.col));
            }
        }
        Self { size, homes: homes.into_iter().map(|home| home.unwrap_or(anywhere)).collect() }
    }

    /// How many rows and how many columns `tile` is from home, when it is on `cell`.
    #[inline]
    pub(crate) fn offsets(&self, tile: u32, cell: Cell) -> [u32; 2] {
        let [first, last] = self.homes[tile as usize];
        [
            first.row.saturating_sub(cell.row) + cell.row.saturating_sub(last.row),
            first.col.saturating_sub(cell.col) + cell.col.saturating_sub(last.col),
        ]
    }

    #[inline]
    pub(crate) fn of_tile(&self, tile: u32, place: usize) -> u32 {
        self.offsets(tile, self.size.cell(place)).iter().sum()
    }

    /// The Manhattan distance of `board`: the sum over its tiles. A move changes it by at most
    /// one. O(cells).
    pub(crate) fn of(&self, board: &Board) -> u32 {
        let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles.map(|(place, &tile)| self.of_tile(tile, place)).sum()
    }

    /// Manhattan distance plus linear conflicts: two more moves for each tile that must leave its
    /// home row or column to let others pass. Those are the tiles outside a longest increasing
    /// subsequence of the line. O(cells log cells).
    pub(crate) fn with_conflicts(&self, board: &Board) -> u32 {
        let rows = (0..self.size.rows).map(|row| self.row_conflicts(board, row));
        let cols = (0..self.size.cols).map(|col| self.col_conflicts(board, col));
        self.of(board) + 2 * rows.chain(cols).sum::<u32>()
    }

    /// The moves that conflicts add in the home row and the home column of `tile`.
    pub(crate) fn conflicts_at_home(&self, board: &Board, tile: u32) -> u32 {
        let [home, _] = self.homes[tile as usize];
        2 * (self.row_conflicts(board, home.row) + self.col_conflicts(board, home.col))
    }

    fn row_conflicts(&self, board: &Board, row: u32) -> u32 {
        let homes = (0..self.size.cols).filter_map(|col| self.home(board, Cell::new(row, col)));
        out_of_order(homes.filter(|home| home.row == row))
    }

    fn col_conflicts(&self, board: &Board, col: u32) -> u32 {
        let homes = (0..self.size.rows).filter_map(|row| self.home(board, Cell::new(row, col)));
        out_of_order(homes.filter(|home| home.col == col))
    }

    /// Where the tile on `cell` belongs, if there is only one such cell.
    fn home(&self, board: &Board, cell: Cell) -> Option<Cell> {
        let tile = board.tiles()[self.size.index(cell)];
        let [first, last] = self.homes[tile as usize];
        (tile != 0 && first == last).then_some(first)
    }
}

/// How many of `homes` are outside a longest increasing subsequence.
fn out_of_order(homes: impl Iterator<Item = Cell>) -> u32 {
    // For each length, the least home that ends an increasing subsequence of that length.
    let mut ends: Vec<Cell> = Vec::new();
    let mut left_out = 0;
    for home in homes {
        let length = ends.partition_point(|&end| end < home);
        if length == ends.len() {
            ends.push(home);
        } else {
            ends[length] = home;
            left_out += 1;
        }
    }
    left_out
}
