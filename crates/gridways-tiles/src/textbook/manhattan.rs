//! Lower bounds that need no tables.

use gridways_core::internal::SizeExt;

use crate::{Board, Cell, Size};

/// How far each tile is from its home in a goal.
pub(crate) struct Manhattan {
    size: Size,
    homes: Vec<Cell>,
}

impl Manhattan {
    pub(crate) fn new(goal: &Board) -> Self {
        let size = goal.size();
        Self { size, homes: goal.places().iter().map(|&place| size.cell(place as usize)).collect() }
    }

    #[inline]
    pub(crate) fn of_tile(&self, tile: u32, place: usize) -> u32 {
        let (cell, home) = (self.size.cell(place), self.homes[tile as usize]);
        cell.row.abs_diff(home.row) + cell.col.abs_diff(home.col)
    }

    /// The sum over the tiles. A move changes it by one. O(cells).
    pub(crate) fn of(&self, board: &Board) -> u32 {
        let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles.map(|(place, &tile)| self.of_tile(tile, place)).sum()
    }

    /// The sum, and two moves for each tile that must leave its home row or column to let others
    /// pass: all but a longest run that is in order already. O(cells log cells).
    pub(crate) fn with_conflicts(&self, board: &Board) -> u32 {
        let Size { rows, cols } = self.size;
        let home = |row, col| {
            let tile = board.tiles()[self.size.index(Cell::new(row, col))];
            (tile != 0).then(|| self.homes[tile as usize])
        };
        let in_row =
            |row| (0..cols).filter_map(move |col| home(row, col).filter(|home| home.row == row));
        let in_col =
            |col| (0..rows).filter_map(move |row| home(row, col).filter(|home| home.col == col));
        let leavers =
            (0..rows).map(in_row).map(out_of_order).chain((0..cols).map(in_col).map(out_of_order));
        self.of(board) + 2 * leavers.sum::<u32>()
    }
}

fn out_of_order(homes: impl Iterator<Item = Cell>) -> u32 {
    // The least last home of a rising run of each length.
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
