//! One visit to a tile: copying it and its rim in, solving it, and copying it back.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use gridways_core::Cell;
use multiversion::multiversion;

use super::sweeps::{self, NO_ARRIVAL};
use super::weights::{Area, HEIGHT, RIM, Table, WIDTH, Weights, place};
use crate::model::{Map, direction};

/// The cells of a tile, without its rim.
pub(super) const ROWS: usize = HEIGHT - 2 * RIM;
pub(super) const COLS: usize = WIDTH - 2 * RIM;

/// Copying a tile and weighing its steps takes about as long as relaxing each row this many times.
const RELAXATIONS_PER_VISIT: u64 = 6;

/// The tables of the whole field. No two threads use the same cell in one round, so the atomics
/// need no ordering.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub(super) map: &'a Map,
    pub(super) is_reversed: bool,
    /// See [`decode`].
    pub(super) lengths: &'a [AtomicU64],
    pub(super) directions: &'a [AtomicU8],
}

/// A length is stored so that zeroed memory means infinity.
#[inline(always)]
pub(super) fn decode(stored: u64) -> f64 {
    f64::from_bits(stored ^ f64::INFINITY.to_bits())
}

impl Shared<'_> {
    #[inline(always)]
    pub(super) fn set(&self, index: usize, length: f64) {
        self.lengths[index].store(length.to_bits() ^ f64::INFINITY.to_bits(), Relaxed);
    }

    /// The length of a cost of 1.
    pub(super) fn one(&self) -> f64 {
        if self.map.rules().slope.is_some() { 1.0 } else { self.map.units_in_one() }
    }
}

/// What a visit has found.
pub(super) struct Visit {
    /// For the neighbouring tile in each direction, the least distance that would lower one of its
    /// cells, or infinity.
    pub(super) offers: [f64; 8],
    /// The difference between the greatest and the least distance in the tile.
    pub(super) spread: f64,
    /// Its work, in relaxations of a row.
    pub(super) relaxations: u64,
    pub(super) has_plateau: bool,
}

/// One thread's memory.
#[derive(Default)]
pub(super) struct Tile {
    weights: Weights,
    lengths: Table,
    before: Table,
}

impl Tile {
    /// Visits the tile in this row and column of tiles.
    pub(super) fn visit(&mut self, shared: Shared, tile: Cell) -> Visit {
        visit(self, shared, tile)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn visit(Tile { weights, lengths, before }: &mut Tile, shared: Shared, tile: Cell) -> Visit {
    let area =
        Area::new(shared.map.grid.size(), tile.row as usize * ROWS, tile.col as usize * COLS);
    weights.load(shared.map, &area, shared.is_reversed);
    lengths.fill(f64::INFINITY);
    for row in area.rows.clone() {
        let stored = &shared.lengths[area.index(row, area.cols.start)..][..area.cols.len()];
        for (own, stored) in lengths[place(row, area.cols.start)..].iter_mut().zip(stored) {
            *own = decode(stored.load(Relaxed));
        }
    }
    before.copy_from_slice(&lengths[..]);
    let relaxations = RELAXATIONS_PER_VISIT * ROWS as u64 + sweeps::solve(weights, lengths);
    let mut visit =
        Visit { offers: [f64::INFINITY; 8], spread: 0.0, relaxations, has_plateau: false };
    let (mut least, mut most) = (f64::INFINITY, 0f64);
    let own_cols = RIM..area.cols.end.min(RIM + COLS);
    for row in area.rows.clone() {
        let side = |at: usize, count: usize| i32::from(at >= RIM + count) - i32::from(at < RIM);
        let mut offer = |col: usize| {
            let (length, dir) =
                (lengths[place(row, col)], direction::of_step(side(row, ROWS), side(col, COLS)));
            if length < before[place(row, col)] {
                visit.offers[dir] = visit.offers[dir].min(length);
            }
        };
        if side(row, ROWS) != 0 {
            (0..WIDTH).for_each(offer);
            continue;
        }
        (0..RIM).chain(RIM + COLS..WIDTH).for_each(&mut offer);
        let own = &lengths[place(row, RIM)..][..own_cols.len()];
        // A row that has not changed keeps its arrivals.
        if own == &before[place(row, RIM)..][..own_cols.len()] {
            continue;
        }
        let (arrivals, first) = (sweeps::arrivals(weights, lengths, row), area.index(row, RIM));
        for (col, &length) in own.iter().enumerate() {
            if length < before[place(row, RIM + col)] {
                shared.set(first + col, length);
                shared.directions[first + col].store(arrivals[RIM + col] as u8, Relaxed);
                visit.has_plateau |= arrivals[RIM + col] == u64::from(NO_ARRIVAL);
            }
        }
        for length in [own[0], own[own.len() / 2], own[own.len() - 1]]
            .into_iter()
            .filter(|length| length.is_finite())
        {
            (least, most) = (least.min(length), most.max(length));
        }
    }
    Visit { spread: (most - least).max(0.0), ..visit }
}
