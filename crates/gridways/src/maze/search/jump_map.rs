//! Finding the jump points that a cell sees, a word of cells at a time.

use std::ops::Range;

use multiversion::multiversion;

use super::Plane;
use super::rays::{self, EAST, NORTH, Rays, SOUTH, STEPS, WEST};
use crate::maze::{CutCorners, Moves};
use crate::{Cell, Grid, Size};

/// The rows of a grid, or its columns, with the cells at which a straight run has to stop: walls,
/// and cells where a wall forces a turn.
#[derive(Debug)]
struct Lines {
    open: Plane,
    stops_forward: Plane,
    stops_back: Plane,
}

impl Lines {
    fn new(open: Plane, moves: Moves) -> Self {
        let walls = || Plane { words: vec![[0xFF; 8]; open.words.len()], ..open };
        let mut lines = Self { stops_forward: walls(), stops_back: walls(), open };
        mark_stops(&mut lines, moves, 0..usize::MAX);
        lines
    }

    fn set(&mut self, cell: Cell, open: bool, moves: Moves) {
        self.open.set(cell, open);
        let (word, width) = (self.open.place(cell) / 64, self.open.words_per_row);
        for word in [word - width, word, word + width] {
            mark_stops(self, moves, word - 1..word + 2);
        }
    }

    /// The steps from `place` to the next stop, and whether that is a jump point and no wall.
    #[inline(always)]
    fn run(&self, place: usize, forward: bool) -> (u32, bool) {
        let stops = if forward { &self.stops_forward } else { &self.stops_back };
        let steps = stops.steps_to::<true>(place, forward);
        (steps as u32, self.open.get(if forward { place + steps } else { place - steps }))
    }
}

/// 64 cells of a line, each beside the cell before it and the cell after it.
#[derive(Clone, Copy)]
struct Strip {
    before: u64,
    here: u64,
    after: u64,
}

impl Strip {
    /// `words` begins with the word before the strip's own.
    #[inline(always)]
    fn at(words: &[[u8; 8]], at: usize) -> Self {
        let (before, after) = (u64::from_le_bytes(words[at]), u64::from_le_bytes(words[at + 2]));
        let here = u64::from_le_bytes(words[at + 1]);
        Self { before: here << 1 | before >> 63, here, after: here >> 1 | after << 63 }
    }
}

/// Works out the stops in these words: [`Rays::is_forced`] for 64 cells at once.
#[multiversion(targets("x86_64+avx2"))]
fn mark_stops(lines: &mut Lines, moves: Moves, words: Range<usize>) {
    match moves {
        Moves::Four | Moves::Eight(CutCorners::Never) => {
            mark_where(lines, words, |side, _| (side.here & !side.before, side.here & !side.after));
        }
        Moves::Eight(CutCorners::One) => mark_where(lines, words, |side, own| {
            (!side.here & side.after & own.after, !side.here & side.before & own.before)
        }),
        Moves::Eight(CutCorners::Always) => {
            mark_where(lines, words, |side, _| (!side.here & side.after, !side.here & side.before));
        }
    }
}

/// `forced` gives the cells of its own line that one side forces to turn, forward and back.
#[inline(always)]
fn mark_where(lines: &mut Lines, words: Range<usize>, forced: impl Fn(Strip, Strip) -> (u64, u64)) {
    let (open, width) = (&lines.open.words, lines.open.words_per_row);
    let (first, end) = (words.start.max(width + 1), words.end.min(open.len() - width - 1));
    let Some(count @ 1..) = end.checked_sub(first) else { return };
    let above = &open[first - width - 1..][..count + 2];
    let own = &open[first - 1..][..count + 2];
    let below = &open[first + width - 1..][..count + 2];
    let forward = &mut lines.stops_forward.words[first..][..count];
    let back = &mut lines.stops_back.words[first..][..count];
    for at in 0..count {
        let own = Strip::at(own, at);
        let (above, below) = (forced(Strip::at(above, at), own), forced(Strip::at(below, at), own));
        forward[at] = (!own.here | above.0 | below.0).to_le_bytes();
        back[at] = (!own.here | above.1 | below.1).to_le_bytes();
    }
}

/// A grid in the form that jump point search reads: six bits a cell, or three with four moves.
#[derive(Debug)]
pub(in crate::maze) struct JumpMap {
    pub(super) moves: Moves,
    pub(super) rays: &'static Rays,
    pub(super) size: Size,
    rows: Lines,
    /// With four moves no run is vertical, and this is a single wall.
    columns: Lines,
}

fn turned(cell: Cell) -> Cell {
    Cell::new(cell.col, cell.row)
}

impl JumpMap {
    pub(in crate::maze) fn new(grid: &Grid, moves: Moves) -> Self {
        let columns = match moves {
            Moves::Four => Plane { words: vec![[0; 8]; 5], words_per_row: 1 },
            Moves::Eight(_) => Plane::of_columns(grid),
        };
        let (rows, columns) = (Lines::new(Plane::of(grid), moves), Lines::new(columns, moves));
        Self { moves, rays: Rays::of(moves), size: grid.size(), rows, columns }
    }

    pub(in crate::maze) fn bytes_for(size: Size, moves: Moves) -> u64 {
        let columns = Plane::bytes_for(Size::new(size.cols, size.rows));
        3 * (Plane::bytes_for(size) + if moves == Moves::Four { 0 } else { columns })
    }

    /// Opens or closes a cell. O(1).
    pub(in crate::maze) fn set(&mut self, cell: Cell, open: bool) {
        self.rows.set(cell, open, self.moves);
        if self.moves != Moves::Four {
            self.columns.set(turned(cell), open, self.moves);
        }
    }

    /// About how many pairs of a jump point and an arrival there are.
    pub(in crate::maze) fn estimate_arrivals(&self) -> u64 {
        let words = self.rows.open.words.iter().zip(&self.rows.stops_forward.words);
        let forced =
            words.map(|(&open, &stop)| u64::from_le_bytes(open) & u64::from_le_bytes(stop));
        4 * forced.map(|bits| u64::from(bits.count_ones())).sum::<u64>()
    }

    #[inline]
    pub(super) fn open(&self) -> &Plane {
        &self.rows.open
    }

    #[inline]
    pub(super) fn rays_after(&self, arrival: usize, cell: Cell) -> u8 {
        self.rays.after(arrival, self.open().around(self.open().place(cell)))
    }

    /// For each straight direction, the most steps that a line ending at `cell` can have.
    pub(super) fn approaches(&self, cell: Cell) -> [u32; 4] {
        let clear = |plane: &Plane, cell, forward| {
            plane.steps_to::<false>(plane.place(cell), forward) as u32 - 1
        };
        let in_column = |forward| match self.moves {
            Moves::Four => 0,
            Moves::Eight(_) => clear(&self.columns.open, turned(cell), forward),
        };
        let in_row = |forward| clear(self.open(), cell, forward);
        [in_row(false), in_column(false), in_row(true), in_column(true)]
    }

    /// Whether so many steps in one direction are all legal.
    #[inline]
    pub(super) fn is_clear(&self, from: Cell, direction: usize, steps: u32) -> bool {
        let (open, (down, right)) = (self.open(), STEPS[direction]);
        let offset = down as isize * open.stride() as isize + right as isize;
        let mut place = open.place(from);
        (0..steps).all(|_| {
            let legal = self.rays.legal(open.around(place));
            place = place.wrapping_add_signed(offset);
            legal >> direction & 1 == 1
        })
    }

    /// Calls `found` with each jump point that the legal `rays` from a cell lead to, and the
    /// direction of the last step there. A cell where a path merely bends from a diagonal into a
    /// straight run is passed over (Harabor and Grastien, 2014).
    #[inline(always)]
    pub(super) fn scan(&self, from: Cell, rays: u8, mut found: impl FnMut(Cell, usize)) {
        let places = (self.rows.open.place(from), self.columns.open.place(turned(from)));
        let four = self.moves == Moves::Four;
        let found = &mut found;
        for ray in rays::each(rays) {
            match ray {
                EAST => self.run::<EAST>(from, places, found),
                WEST => self.run::<WEST>(from, places, found),
                SOUTH if four => self.sweep::<SOUTH, EAST, WEST>(from, places, found),
                NORTH if four => self.sweep::<NORTH, EAST, WEST>(from, places, found),
                SOUTH => self.run::<SOUTH>(from, places, found),
                NORTH => self.run::<NORTH>(from, places, found),
                4 => self.sweep::<4, EAST, SOUTH>(from, places, found),
                5 => self.sweep::<5, WEST, SOUTH>(from, places, found),
                6 => self.sweep::<6, WEST, NORTH>(from, places, found),
                _ => self.sweep::<7, EAST, NORTH>(from, places, found),
            }
        }
    }

    #[inline(always)]
    fn run<const RAY: usize>(
        &self,
        from: Cell,
        (in_rows, in_columns): (usize, usize),
        found: &mut impl FnMut(Cell, usize),
    ) {
        let (steps, is_jump_point) = match RAY {
            EAST | WEST => self.rows.run(in_rows, RAY == EAST),
            _ => self.columns.run(in_columns, RAY == SOUTH),
        };
        if is_jump_point {
            found(rays::advance(from, RAY, steps), RAY);
        }
    }

    /// Steps along `RAY`, and from each cell runs along `ONE` and `OTHER`.
    #[inline(always)]
    fn sweep<const RAY: usize, const ONE: usize, const OTHER: usize>(
        &self,
        mut cell: Cell,
        mut places: (usize, usize),
        found: &mut impl FnMut(Cell, usize),
    ) {
        let (down, right) = (STEPS[RAY].0 as isize, STEPS[RAY].1 as isize);
        let in_rows = down * self.rows.open.stride() as isize + right;
        let in_columns = right * self.columns.open.stride() as isize + down;
        loop {
            cell = rays::advance(cell, RAY, 1);
            places.0 = places.0.wrapping_add_signed(in_rows);
            places.1 = places.1.wrapping_add_signed(in_columns);
            let around = self.rows.open.around(places.0);
            if self.rays.is_forced(RAY, around) {
                return found(cell, RAY);
            }
            self.run::<ONE>(cell, places, found);
            self.run::<OTHER>(cell, places, found);
            if self.rays.after(RAY, around) >> RAY & 1 == 0 {
                return;
            }
        }
    }
}
