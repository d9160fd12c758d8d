//! Finding the jump points that a cell sees, a word of cells at a time (Harabor and Grastien, 2014).

use gridways_core::Cell;
use multiversion::multiversion;

use super::jump_map::{JumpMap, Lines, in_lines};
use crate::model::direction::{self, EAST, NORTH, NORTH_EAST, SOUTH, SOUTH_WEST, STEPS, WEST};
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
// For WebAssembly, `multiversion` inlines `scan_with`, which would copy every scanner into each search.
#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline)]
pub(crate) fn scan<F: Findings>(map: &JumpMap, from: Cell, directions: u8, found: &mut F) {
    match map.link_ends {
        None => scan_with::<F, false>(map, from, directions, found),
        Some(_) => scan_with::<F, true>(map, from, directions, found),
    }
}

#[multiversion(targets("x86_64+bmi1+bmi2+lzcnt"))]
fn scan_with<F: Findings, const LINKS: bool>(
    map: &JumpMap,
    from: Cell,
    directions: u8,
    found: &mut F,
) {
    match map.moves {
        Moves::Four => Scanner::<F, SQUARES, LINKS>::new(map, found).along_four(from, directions),
        Moves::Eight(CutCorners::Never) => {
            Scanner::<F, SQUARES, LINKS>::new(map, found).along_eight(from, directions)
        }
        _ if map.axial.is_some() => {
            Scanner::<F, HEXAGONS, LINKS>::new(map, found).along_six(from, directions)
        }
        _ => Scanner::<F, CUT_CORNERS, LINKS>::new(map, found).along_eight(from, directions),
    }
}

/// The kinds of map, which differ in where a wall forces a turn.
const SQUARES: u8 = 0;
const CUT_CORNERS: u8 = 1;
const HEXAGONS: u8 = 2;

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

    /// The steps to the first wall, forced turn or end of a link, if that is within [`REACH`]. It is
    /// `Successors::is_forced` for a word of cells at once.
    #[inline(always)]
    fn steps_to_stop<const KIND: u8>(
        self,
        ray: usize,
        link_ends: u64,
        cuts_between_walls: bool,
    ) -> u32 {
        let [one, own, other] = self.0;
        let forced = if KIND == HEXAGONS {
            // The sweep into one side line (`ahead`) also advances a cell along the run. The sweep into
            // the other (`level`) does not.
            let (ahead, level) = if ray == EAST { (one, other) } else { (other, one) };
            !ahead & Self::after(ahead) | level & !Self::before(level)
        } else if KIND == CUT_CORNERS {
            let opens = !one & Self::after(one) | !other & Self::after(other);
            if cuts_between_walls { opens } else { opens & Self::after(own) }
        } else {
            one & !Self::before(one) | other & !Self::before(other)
        };
        let stops = (!own | forced | link_ends) & !Self::bit(0);
        if FORWARD { stops.trailing_zeros() } else { stops.leading_zeros() }
    }
}

/// `LINKS` is whether the map has links.
struct Scanner<'a, F, const KIND: u8, const LINKS: bool> {
    map: &'a JumpMap,
    /// Each of the map's [`Lines`] as the three slices of `PaddedGrid::side_by_side`.
    lines: [[&'a [u8]; 3]; 3],
    /// The middle slice of each, for the ends of links.
    link_ends: [&'a [u8]; 3],
    /// Whether a diagonal step may pass between two walls.
    cuts_between_walls: bool,
    found: &'a mut F,
}

impl<'a, F: Findings, const KIND: u8, const LINKS: bool> Scanner<'a, F, KIND, LINKS> {
    #[inline(always)]
    fn new(map: &'a JumpMap, found: &'a mut F) -> Self {
        let slices = |all: &'a Lines| {
            [
                all[0].side_by_side(),
                all[1].side_by_side(),
                if KIND == HEXAGONS { all[2].side_by_side() } else { [&[][..]; 3] },
            ]
        };
        let link_ends = match &map.link_ends {
            Some(ends) if LINKS => slices(ends).map(|slices| slices[1]),
            _ => [&[][..]; 3],
        };
        Self {
            map,
            lines: slices(&map.open),
            link_ends,
            cuts_between_walls: map.moves == Moves::Eight(CutCorners::Always),
            found,
        }
    }

    /// The place of `cell` in the slices of one kind of line.
    #[inline(always)]
    fn place(&self, kind: usize, cell: Cell) -> usize {
        let lines = &self.map.open[kind];
        lines.place(in_lines(cell)[kind]) - lines.stride()
    }

    #[inline(always)]
    fn along_four(&mut self, from: Cell, directions: u8) {
        let place = self.place(0, from);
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
        let places = [self.place(0, from), self.place(1, from)];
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
    fn along_six(&mut self, from: Cell, directions: u8) {
        for ray in direction::each(directions) {
            match ray {
                NORTH_EAST => self.sweep_hexagons::<NORTH_EAST, EAST, NORTH>(from),
                WEST => self.sweep_hexagons::<WEST, NORTH, SOUTH_WEST>(from),
                SOUTH => self.sweep_hexagons::<SOUTH, SOUTH_WEST, EAST>(from),
                EAST => self.run_hexagons::<EAST>(from),
                NORTH => self.run_hexagons::<NORTH>(from),
                _ => self.run_hexagons::<SOUTH_WEST>(from),
            }
        }
    }

    #[inline(always)]
    fn run_hexagons<const RAY: usize>(&mut self, from: Cell) {
        let place = self.place(kind_of_line(RAY), from);
        match RAY {
            NORTH => _ = self.run::<false>(from, RAY, place),
            _ => _ = self.run::<true>(from, RAY, place),
        }
    }

    /// Steps along a sweep, and scans the two runs beside it from each cell.
    #[inline(always)]
    fn sweep_hexagons<const RAY: usize, const ONE: usize, const OTHER: usize>(
        &mut self,
        mut cell: Cell,
    ) {
        let (rows, (down, right)) = (self.map.rows(), STEPS[RAY]);
        let mut place = rows.place(cell);
        loop {
            cell = direction::advance(cell, RAY, 1);
            place =
                place.wrapping_add_signed(down as isize * rows.stride() as isize + right as isize);
            if !rows.get(place) {
                return self.found.stop_at(cell);
            } else if self.stops_at_link(cell, RAY) {
                return;
            }
            self.run_hexagons::<ONE>(cell);
            self.run_hexagons::<OTHER>(cell);
        }
    }

    /// Whether a sweep has come to the end of a link, which is then a jump point.
    #[inline(always)]
    fn stops_at_link(&mut self, cell: Cell, ray: usize) -> bool {
        let stops = LINKS && self.map.is_link_end(cell);
        if stops {
            self.found.stop_at(cell);
            self.add(cell, ray);
        }
        stops
    }

    /// The next word of cells, and the steps to the first stop in it.
    #[inline(always)]
    fn look<const FORWARD: bool>(&self, ray: usize, place: usize) -> (LineBits<FORWARD>, u32) {
        let kind = if KIND == HEXAGONS { kind_of_line(ray) } else { ray % 2 };
        let [one, own, other] = self.lines[kind];
        let byte = if FORWARD { place / 8 } else { place / 8 - 7 };
        let read = |view: &[u8]| {
            let mut word = [0; 8];
            word.copy_from_slice(&view[byte..byte + 8]);
            let word = u64::from_le_bytes(word);
            if FORWARD { word >> (place % 8) } else { word << (7 - place % 8) }
        };
        let (bits, link_ends) = (
            LineBits([read(one), read(own), read(other)]),
            if LINKS { read(self.link_ends[kind]) } else { 0 },
        );
        (bits, bits.steps_to_stop::<KIND>(ray, link_ends, self.cuts_between_walls))
    }

    /// Scans straight on to a wall or a jump point, and returns the first word that it read.
    #[inline(always)]
    fn run<const FORWARD: bool>(
        &mut self,
        from: Cell,
        ray: usize,
        mut place: usize,
    ) -> LineBits<FORWARD> {
        let (first, mut steps) = self.look::<FORWARD>(ray, place);
        let (mut look, mut passed) = (first, 0);
        while steps > REACH {
            place = if FORWARD { place + REACH as usize } else { place - REACH as usize };
            ((look, steps), passed) = (self.look(ray, place), passed + REACH);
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
            place = place.wrapping_add_signed(down * self.map.rows().stride() as isize);
            if self.stops_at_link(cell, ray) {
                return;
            }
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
        let (JumpMap { open: [rows, columns, _], successors: table, .. }, cuts) =
            (self.map, KIND == CUT_CORNERS);
        let (down, right) = (if DOWN { 1 } else { -1 }, if RIGHT { 1 } else { -1 });
        let ray = direction::of_step(down as i32, right as i32);
        loop {
            cell = direction::advance(cell, ray, 1);
            places[0] = places[0].wrapping_add_signed(down * rows.stride() as isize + right);
            places[1] = places[1].wrapping_add_signed(right * columns.stride() as isize + down);
            let around = if cuts { rows.around(places[0] + rows.stride()) } else { 0 };
            if self.stops_at_link(cell, ray) {
                return;
            } else if cuts && table.is_forced(ray, around) {
                self.found.stop_at(cell);
                return self.add(cell, ray);
            }
            let LineBits(lines) =
                self.run::<RIGHT>(cell, if RIGHT { EAST } else { WEST }, places[0]);
            self.run::<DOWN>(cell, if DOWN { SOUTH } else { NORTH }, places[1]);
            let square = LineBits::<RIGHT>::bit(0) | LineBits::<RIGHT>::bit(1);
            let goes_on = match cuts {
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

/// Which of the [`Lines`] a run on hexagons goes along.
const fn kind_of_line(ray: usize) -> usize {
    match ray {
        EAST => 0,
        NORTH => 1,
        _ => 2,
    }
}
