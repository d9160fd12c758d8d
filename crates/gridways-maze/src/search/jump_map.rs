//! A grid in the form that jump point search reads.

use super::Plane;
use super::rays::{Rays, STEPS};
use crate::{Cell, Grid, Moves, Size};

/// Two bits a cell, or one with four moves.
#[derive(Debug)]
pub(crate) struct JumpMap {
    pub(super) moves: Moves,
    pub(super) rays: &'static Rays,
    pub(super) size: Size,
    pub(super) rows: Plane,
    /// With four moves no run is vertical, and this is a single wall.
    pub(super) columns: Plane,
}

fn turned(cell: Cell) -> Cell {
    Cell::new(cell.col, cell.row)
}

impl JumpMap {
    pub(crate) fn new(grid: &Grid, moves: Moves) -> Self {
        let columns = match moves {
            Moves::Four => Plane::blank(Size::new(1, 1)),
            Moves::Eight(_) => Plane::of_columns(grid),
        };
        Self { moves, rays: Rays::of(moves), size: grid.size(), rows: Plane::of(grid), columns }
    }

    pub(crate) fn bytes_for(size: Size, moves: Moves) -> u64 {
        let columns = Plane::bytes_for(Size::new(size.cols, size.rows));
        Plane::bytes_for(size) + if moves == Moves::Four { 0 } else { columns }
    }

    /// Opens or closes a cell. O(1).
    pub(crate) fn set(&mut self, cell: Cell, open: bool) {
        self.rows.set(cell, open);
        if self.moves != Moves::Four {
            self.columns.set(turned(cell), open);
        }
    }

    /// About how many pairs of a jump point and an arrival there are.
    pub(crate) fn estimate_arrivals(&self) -> u64 {
        let Plane { words, words_per_row } = &self.rows;
        let corners = words.iter().zip(&words[*words_per_row..]).map(|(&upper, &lower)| {
            let (upper, lower) = (u64::from_le_bytes(upper), u64::from_le_bytes(lower));
            // Both cells are open, and just one of the two before them.
            (upper & lower & (upper ^ lower) << 1).count_ones()
        });
        4 * corners.map(u64::from).sum::<u64>()
    }

    #[inline]
    pub(super) fn rays_after(&self, arrival: usize, cell: Cell) -> u8 {
        self.rays.after(arrival, self.rows.around(self.rows.place(cell)))
    }

    /// For each straight direction, the most steps that a line ending at `cell` can have.
    pub(super) fn approaches(&self, cell: Cell) -> [u32; 4] {
        let clear = |plane: &Plane, cell, forward| {
            plane.steps_to_wall(plane.place(cell), forward) as u32 - 1
        };
        let in_column = |forward| match self.moves {
            Moves::Four => 0,
            Moves::Eight(_) => clear(&self.columns, turned(cell), forward),
        };
        let in_row = |forward| clear(&self.rows, cell, forward);
        [in_row(false), in_column(false), in_row(true), in_column(true)]
    }

    /// Whether so many steps in one direction are all legal.
    #[inline]
    pub(super) fn is_clear(&self, from: Cell, direction: usize, steps: u32) -> bool {
        let (open, (down, right)) = (&self.rows, STEPS[direction]);
        let offset = down as isize * open.stride() as isize + right as isize;
        let mut place = open.place(from);
        (0..steps).all(|_| {
            let legal = self.rays.legal(open.around(place));
            place = place.wrapping_add_signed(offset);
            legal >> direction & 1 == 1
        })
    }
}
