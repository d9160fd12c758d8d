//! Finding the jump points that a cell sees, a word of cells at a time (Harabor and Grastien, 2014).

use gridways_core::Cell;
use multiversion::multiversion;

use super::jump_map::JumpMap;
use crate::graph::PaddedGrid;
use crate::model::direction::{self, EAST, NORTH, SOUTH, STEPS, WEST};
use crate::model::{CutCorners, Moves};

/// How many steps along a line one read of a word covers.
const REACH: u32 = 55;

/// A jump point as it is reached from one direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    pub(crate) cell: Cell,
    /// The jump point's index in the search's tables, for any direction of arrival. A scan leaves
    /// it at 0.
    pub(crate) slot: u32,
    /// The direction of arrival after a scan. In a [`JumpGraph`](super::JumpGraph), the index into
    /// its `arrivals`.
    pub(crate) arrival: u32,
}

/// Takes what a scan finds.
pub(crate) trait Findings {
    fn add(&mut self, jump: Jump);

    /// Called with the wall or the jump point at which each run stops. It may be just off the map.
    #[inline(always)]
    fn stop_at(&mut self, _cell: Cell) {}
}

impl Findings for Vec<Jump> {
    #[inline(always)]
    fn add(&mut self, jump: Jump) {
        self.push(jump);
    }
}

/// Adds to `found` each jump point that the legal `directions` from a cell lead to. A cell where a path
/// merely bends from a diagonal into a straight run is passed over.
#[multiversion(targets("x86_64+bmi1+bmi2+lzcnt"))]
pub(crate) fn scan<F: Findings>(map: &JumpMap, from: Cell, directions: u8, found: &mut F) {
    match map.moves {
        Moves::Four => Scanner::<F, false>::new(map, found).along_four(from, directions),
        Moves::Eight(CutCorners::Never) => {
            Scanner::<F, false>::new(map, found).along_eight(from, directions)
        }
        Moves::Eight(_) => Scanner::<F, true>::new(map, found).along_eight(from, directions),
    }
}

/// A word of cells ahead of a position, in its own row or column and in the two beside it. The
/// first cell is the lowest bit if `FORWARD`, and otherwise the highest.
#[derive(Clone, Copy)]
struct LineBits<const FORWARD: bool>([u64; 3]);

impl<const FORWARD: bool> LineBits<FORWARD> {
    /// The bit of the cell that is `steps` ahead.
    #[inline(always)]
    fn bit(steps: u32) -> u64 {
        if FORWARD { 1 << steps } else { 1 << 63 >> steps }
    }

    /// Shifts a line so that each position holds the bit of the previous cell.
    #[inline(always)]
    fn before(line: u64) -> u64 {
        if FORWARD { line << 1 } else { line >> 1 }
    }

    #[inline(always)]
    fn after(line: u64) -> u64 {
        if FORWARD { line >> 1 } else { line << 1 }
    }

    /// The steps to the first wall or forced turn, if that is within [`REACH`]. It is
    /// `Successors::is_forced` for a word of cells at once.
    #[inline(always)]
    fn steps_to_stop<const CUTS: bool>(self, cuts_between_walls: bool) -> u32 {
        let [one, own, other] = self.0;
        let forced = if CUTS {
            let opens = !one & Self::after(one) | !other & Self::after(other);
            if cuts_between_walls { opens } else { opens & Self::after(own) }
        } else {
            one & !Self::before(one) | other & !Self::before(other)
        };
        let stops = (!own | forced) & !Self::bit(0);
        if FORWARD { stops.trailing_zeros() } else { stops.leading_zeros() }
    }
}

/// `CUTS` is whether a diagonal step may cut the corner of a wall.
struct Scanner<'a, F, const CUTS: bool> {
    map: &'a JumpMap,
    /// The rows and the columns, each as the three slices of [`PaddedGrid::side_by_side`].
    lines: [[&'a [u8]; 3]; 2],
    /// Whether a diagonal step may pass between two walls.
    cuts_between_walls: bool,
    found: &'a mut F,
}

impl<'a, F: Findings, const CUTS: bool> Scanner<'a, F, CUTS> {
    #[inline(always)]
    fn new(map: &'a JumpMap, found: &'a mut F) -> Self {
        let lines = [map.rows.side_by_side(), map.columns.side_by_side()];
        Self {
            map,
            lines,
            cuts_between_walls: map.moves == Moves::Eight(CutCorners::Always),
            found,
        }
    }

    /// The places of `cell` in the views of the rows and of the columns.
    #[inline(always)]
    fn places(&self, cell: Cell) -> [usize; 2] {
        let above = |padded: &PaddedGrid, cell| padded.place(cell) - padded.stride();
        [above(&self.map.rows, cell), above(&self.map.columns, Cell::new(cell.col, cell.row))]
    }

    #[inline(always)]
    fn along_four(&mut self, from: Cell, directions: u8) {
        let [place, _] = self.places(from);
        for ray in direction::each(directions) {
            match ray {
                EAST => _ = self.run::<true>(from, EAST, place),
                WEST => _ = self.run::<false>(from, WEST, place),
                _ => self.sweep_column(from, ray, place),
            }
        }
    }

    #[inline(always)]
    fn along_eight(&mut self, from: Cell, directions: u8) {
        let places = self.places(from);
        for ray in direction::each(directions) {
            match ray {
                EAST => _ = self.run::<true>(from, EAST, places[0]),
                SOUTH => _ = self.run::<true>(from, SOUTH, places[1]),
                WEST => _ = self.run::<false>(from, WEST, places[0]),
                NORTH => _ = self.run::<false>(from, NORTH, places[1]),
                4 => self.sweep_diagonal::<true, true>(from, places),
                5 => self.sweep_diagonal::<true, false>(from, places),
                6 => self.sweep_diagonal::<false, false>(from, places),
                _ => self.sweep_diagonal::<false, true>(from, places),
            }
        }
    }

    #[inline(always)]
    fn look<const FORWARD: bool>(&self, ray: usize, place: usize) -> LineBits<FORWARD> {
        let [one, own, other] = self.lines[ray % 2];
        let byte = if FORWARD { place / 8 } else { place / 8 - 7 };
        let read = |view: &[u8]| {
            let mut word = [0; 8];
            word.copy_from_slice(&view[byte..byte + 8]);
            let word = u64::from_le_bytes(word);
            if FORWARD { word >> (place % 8) } else { word << (7 - place % 8) }
        };
        LineBits([read(one), read(own), read(other)])
    }

    /// Scans straight on to a wall or a jump point, and returns the first word that it read.
    #[inline(always)]
    fn run<const FORWARD: bool>(
        &mut self,
        from: Cell,
        ray: usize,
        mut place: usize,
    ) -> LineBits<FORWARD> {
        let first = self.look::<FORWARD>(ray, place);
        let (mut look, mut passed) = (first, 0);
        let mut steps = look.steps_to_stop::<CUTS>(self.cuts_between_walls);
        while steps > REACH {
            place = if FORWARD { place + REACH as usize } else { place - REACH as usize };
            (look, passed) = (self.look(ray, place), passed + REACH);
            steps = look.steps_to_stop::<CUTS>(self.cuts_between_walls);
        }
        self.found.stop_at(direction::advance(from, ray, passed + steps));
        if look.0[1] & LineBits::<FORWARD>::bit(steps) != 0 {
            self.add(direction::advance(from, ray, passed + steps), ray);
        }
        first
    }

    /// With four moves: steps up or down, and scans left and right from each cell.
    #[inline(always)]
    fn sweep_column(&mut self, mut cell: Cell, ray: usize, mut place: usize) {
        let down = STEPS[ray].0 as isize;
        loop {
            cell = direction::advance(cell, ray, 1);
            place = place.wrapping_add_signed(down * self.map.rows.stride() as isize);
            let LineBits([above, _, below]) = self.run::<true>(cell, EAST, place);
            self.run::<false>(cell, WEST, place);
            if (if ray == SOUTH { below } else { above }) & 1 == 0 {
                return;
            }
        }
    }

    /// Steps along a diagonal, and scans the row and the column from each cell.
    #[inline(always)]
    fn sweep_diagonal<const DOWN: bool, const RIGHT: bool>(
        &mut self,
        mut cell: Cell,
        mut places: [usize; 2],
    ) {
        let JumpMap { rows, columns, successors: table, .. } = self.map;
        let (down, right) = (if DOWN { 1 } else { -1 }, if RIGHT { 1 } else { -1 });
        let ray = direction::of_step(down as i32, right as i32);
        loop {
            cell = direction::advance(cell, ray, 1);
            places[0] = places[0].wrapping_add_signed(down * rows.stride() as isize + right);
            places[1] = places[1].wrapping_add_signed(right * columns.stride() as isize + down);
            let around = if CUTS { rows.around(places[0] + rows.stride()) } else { 0 };
            if CUTS && table.is_forced(ray, around) {
                self.found.stop_at(cell);
                return self.add(cell, ray);
            }
            let LineBits(lines) =
                self.run::<RIGHT>(cell, if RIGHT { EAST } else { WEST }, places[0]);
            self.run::<DOWN>(cell, if DOWN { SOUTH } else { NORTH }, places[1]);
            let square = LineBits::<RIGHT>::bit(0) | LineBits::<RIGHT>::bit(1);
            let goes_on = match CUTS {
                true => table.legal(around) >> ray & 1 == 1,
                false => lines[1] & lines[if DOWN { 2 } else { 0 }] & square == square,
            };
            if !goes_on {
                return;
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, cell: Cell, ray: usize) {
        self.found.add(Jump { cell, slot: 0, arrival: ray as u32 });
    }
}
