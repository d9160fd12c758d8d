//! A distance field over a large map, a tile at a time and on all threads.
//!
//! A tile and its rim fit the cache, and are solved by sweeps in vector instructions. If that would
//! lower a cell of the rim, the neighbouring tile is queued with that distance as its key. As in
//! Δ-stepping (Meyer and Sanders, 2003), each round takes the tiles whose keys are near the least.
//! It takes none that has a queued neighbour with a lower key, so the tiles of one round share no cell.
//! The rounds do not depend on the threads, and so neither does the result.

mod plateaus;
mod sweeps;
mod tile;
mod weights;

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64, AtomicUsize};

use gridways_core::internal::{Budget, Halt, SizeExt, parallel};
use gridways_core::{Cell, Size, Stop};

use self::tile::{COLS, ROWS, Shared, Tile, Visit};
use super::arrivals::Arrivals;
use super::astar::Field;
use crate::huge_pages::ask_for_huge_pages;
use crate::model::Map;
use crate::model::direction::{self, START};

/// A round takes the tiles whose keys exceed the least key by at most this many times the average
/// distance across a tile.
const WINDOW: f64 = 2.0;

/// It gives up once it has relaxed each row of the tiles reached this many times on average.
/// Dijkstra's algorithm is then faster.
const MAX_RELAXATIONS: u64 = 48;

/// The map has no links, joined edges or states. `None` if its paths wind too much for sweeps.
pub(crate) fn field(
    map: &Map,
    starts: &[Cell],
    is_reversed: bool,
    budget: &Budget,
) -> Result<Option<Field>, Halt> {
    let size = map.grid.size();
    budget.require(9 * size.cells() as u64, "a table of this maze's distances")?;
    let (mut costs, mut directions) = (vec![0u64; size.cells()], vec![0u8; size.cells()]);
    ask_for_huge_pages(&mut costs);
    ask_for_huge_pages(&mut directions);
    // These conversions reuse the memory, and leave it untouched.
    let costs: Vec<_> = costs.into_iter().map(AtomicU64::new).collect();
    let directions: Vec<_> = directions.into_iter().map(AtomicU8::new).collect();
    let shared = Shared { map, is_reversed, lengths: &costs, directions: &directions };
    let mut queue = Queue::new(size);
    for &start in starts {
        shared.set(size.index(start), 0.0);
        directions[size.index(start)].store(START as u8, Relaxed);
        queue.offer(
            queue.tiles.index(Cell::new(start.row / ROWS as u32, start.col / COLS as u32)),
            0.0,
        );
    }
    if !queue.run(shared, budget)? {
        return Ok(None);
    }
    let one = shared.one();
    let mut costs: Vec<f64> =
        costs.into_iter().map(|stored| tile::decode(stored.into_inner())).collect();
    let mut directions: Vec<u8> = directions.into_iter().map(AtomicU8::into_inner).collect();
    starts.iter().for_each(|&start| directions[size.index(start)] = START as u8);
    if queue.has_plateau {
        plateaus::resolve(map, is_reversed, &costs, &mut directions, budget)?;
    }
    if one != 1.0 {
        costs.iter_mut().for_each(|length| *length /= one);
    }
    Ok(Some(Field { costs, arrivals: Arrivals::of_directions(directions) }))
}

/// The tiles that have to be visited.
struct Queue {
    /// The rows and columns of tiles.
    tiles: Size,
    /// For each tile, the least distance that has been offered to it since its last visit, or infinity.
    keys: Vec<f64>,
    waiting: Vec<usize>,
    was_visited: Vec<bool>,
    /// Whether some cell has no neighbour that is nearer to a source.
    has_plateau: bool,
}

impl Queue {
    fn new(size: Size) -> Self {
        let tiles = Size::new(size.rows.div_ceil(ROWS as u32), size.cols.div_ceil(COLS as u32));
        let (keys, was_visited) = (vec![f64::INFINITY; tiles.cells()], vec![false; tiles.cells()]);
        Self { tiles, keys, waiting: Vec::new(), was_visited, has_plateau: false }
    }

    fn offer(&mut self, tile: usize, key: f64) {
        if self.keys[tile] == f64::INFINITY {
            self.waiting.push(tile);
        }
        self.keys[tile] = self.keys[tile].min(key);
    }

    fn neighbour(&self, tile: usize, dir: usize) -> Option<usize> {
        Some(direction::leap(self.tiles.cell(tile), dir))
            .filter(|&other| self.tiles.contains(other))
            .map(|other| self.tiles.index(other))
    }

    /// Takes the tiles of the next round off the queue.
    fn next_round(&mut self, window: f64) -> Vec<usize> {
        let last =
            self.waiting.iter().map(|&tile| self.keys[tile]).fold(f64::INFINITY, f64::min) + window;
        let rank = |tile: usize| (self.keys[tile], tile);
        let is_due = |&tile: &usize| {
            self.keys[tile] <= last
                && (0..8)
                    .filter_map(|dir| self.neighbour(tile, dir))
                    .all(|other| rank(tile) < rank(other))
        };
        let (round, waiting): (Vec<_>, _) = self.waiting.iter().copied().partition(is_due);
        round.iter().for_each(|&tile| self.keys[tile] = f64::INFINITY);
        self.waiting = waiting;
        round
    }

    /// Visits tiles until no distance falls. False if it gives up.
    fn run(&mut self, shared: Shared, budget: &Budget) -> Result<bool, Stop> {
        let spare: Mutex<Vec<Tile>> = Mutex::default();
        let (mut reached, mut relaxations, mut crossings) = (0, 0, 0.0);
        while !self.waiting.is_empty() {
            budget.report("measuring distances", reached, Some(self.tiles.cells() as u64))?;
            let round = self.next_round(WINDOW * crossings / reached.max(1) as f64);
            let next = AtomicUsize::new(0);
            // Starting a thread takes about as long as a visit does.
            let work = parallel::workers(budget.threads().min(round.len().div_ceil(3)), || {
                let mut own = parallel::lock(&spare).pop().unwrap_or_default();
                let places = std::iter::from_fn(|| {
                    Some(next.fetch_add(1, Relaxed)).filter(|&place| place < round.len())
                });
                let visits = places.map(|place| {
                    budget
                        .check()
                        .map(|()| (place, own.visit(shared, self.tiles.cell(round[place]))))
                });
                let visits: Result<Vec<(usize, Visit)>, Stop> = visits.collect();
                parallel::lock(&spare).push(own);
                visits
            });
            let mut visits: Vec<_> =
                work.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
            visits.sort_unstable_by_key(|visit| visit.0);
            for (&tile, (_, visit)) in round.iter().zip(visits) {
                for (dir, key) in
                    visit.offers.into_iter().enumerate().filter(|(_, key)| key.is_finite())
                {
                    self.neighbour(tile, dir).into_iter().for_each(|other| self.offer(other, key));
                }
                if !std::mem::replace(&mut self.was_visited[tile], true) {
                    (reached, crossings) = (reached + 1, crossings + visit.spread);
                }
                relaxations += visit.relaxations;
                self.has_plateau |= visit.has_plateau;
            }
            if relaxations > MAX_RELAXATIONS * ROWS as u64 * (reached + 16) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
