//! The precomputed result of every scan that jump point search could make from a jump point.
//!
//! A search over the graph meets the same jump points in the same order as one that scans, so
//! preparing a map changes no answer.

use gridways_core::internal::Budget;
use gridways_core::{Cell, Stop};
use multiversion::multiversion;

use super::jump_map::JumpMap;
use super::scan::{Jump, scan};
use crate::graph::PaddedGrid;
use crate::model::direction::{self, START};

/// This many jumps take 1 MiB, about the size of an L2 cache. A larger graph is prefetched.
const JUMPS_IN_L2: usize = 1 << 16;

/// A jump point with one direction of arrival: the directions to follow, and where its jumps start.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    first_jump: u32,
    directions: u8,
}

/// The directions of arrival that force a turn at a cell, and the first of their entries in `arrivals`.
#[derive(Clone, Copy, Debug)]
struct JumpPoint {
    first_arrival: u32,
    directions: u8,
}

#[derive(Debug)]
pub(crate) struct JumpGraph {
    /// For each word of the map's [`PaddedGrid`]: a bit for each jump point, and the number of jump
    /// points in earlier words.
    ranks: Vec<(u64, u32)>,
    points: Vec<JumpPoint>,
    /// One for each jump point and direction of arrival, and one more that marks the end of
    /// `jumps`.
    arrivals: Vec<Arrival>,
    jumps: Vec<Jump>,
}

impl JumpGraph {
    /// Stops with [`Stop::Memory`] on a map whose graph would be too large to be worth having.
    pub(crate) fn build(map: &JumpMap, budget: &Budget) -> Result<Self, Stop> {
        let ranks_bytes = 2 * PaddedGrid::bytes_for(map.size);
        budget.fits(ranks_bytes + 64 * map.estimate_arrivals())?;
        let ranks = vec![(0, 0); map.rows.words.len()];
        let mut graph = Self { ranks, points: vec![], arrivals: vec![], jumps: vec![] };
        let cells = graph.find_points(map, budget)?;
        let max_jumps = (16 * map.size.cells()).clamp(1 << 16, 1 << 28);
        let mut jumps = Vec::new();
        // The scans from one point can cross the whole map, so larger maps check the budget more
        // often.
        let chunk = ((1 << 30) / map.size.cells()).clamp(1, 256);
        for (cells_now, done) in cells.chunks(chunk).zip((0..).step_by(chunk)) {
            budget.report("preparing the map", done as u64, Some(cells.len() as u64))?;
            let first = jumps.len();
            for (&cell, point) in cells_now.iter().zip(&graph.points[done..]) {
                for direction in direction::each(point.directions) {
                    let directions = map.successors_after(direction, cell);
                    graph.arrivals.push(Arrival { first_jump: jumps.len() as u32, directions });
                    scan(map, cell, directions, &mut jumps);
                }
            }
            number(&graph, map, &mut jumps[first..]);
            budget.fits(graph.bytes() + 2 * size_of_val(&jumps[..]) as u64)?;
            if jumps.len() > max_jumps {
                return Err(Stop::Memory);
            }
        }
        graph.arrivals.push(Arrival { first_jump: jumps.len() as u32, directions: 0 });
        jumps.shrink_to_fit();
        Ok(Self { jumps, ..graph })
    }

    /// Numbers the jump points in reading order, and lists them.
    fn find_points(&mut self, map: &JumpMap, budget: &Budget) -> Result<Vec<Cell>, Stop> {
        let forcing: [u8; 512] = std::array::from_fn(|around| {
            let legal = map.successors.after(START, around);
            let forces = |dir: &usize| {
                legal >> direction::opposite(*dir) & 1 == 1
                    && map.successors.is_forced(*dir, around)
            };
            (0..8).filter(forces).fold(0, |set, dir| set | 1 << dir)
        });
        let (open, mut cells, mut first_arrival) = (&map.rows, Vec::new(), 0u32);
        for row in 0..map.size.rows {
            budget.check()?;
            for cell in (0..map.size.cols).map(|col| Cell::new(row, col)) {
                let place = open.place(cell);
                let directions = if open.get(place) { forcing[open.around(place)] } else { 0 };
                if directions != 0 {
                    let (bits, before) = &mut self.ranks[place / 64];
                    *before = cells.len() as u32 - bits.count_ones();
                    *bits |= 1 << (place % 64);
                    self.points.push(JumpPoint { first_arrival, directions });
                    first_arrival =
                        first_arrival.checked_add(directions.count_ones()).ok_or(Stop::Memory)?;
                    cells.push(cell);
                }
            }
        }
        Ok(cells)
    }

    pub(crate) fn bytes(&self) -> u64 {
        let parts = size_of_val(&self.ranks[..]) + size_of_val(&self.points[..]);
        (parts + size_of_val(&self.arrivals[..]) + size_of_val(&self.jumps[..])) as u64
    }

    pub(crate) fn slots(&self) -> usize {
        self.points.len()
    }

    /// The slot of `cell`, if it is a jump point.
    #[inline]
    pub(crate) fn slot(&self, map: &JumpMap, cell: Cell) -> Option<u32> {
        let place = map.rows.place(cell);
        let (bits, before) = self.ranks[place / 64];
        let earlier = (bits & !(u64::MAX << (place % 64))).count_ones();
        (bits >> (place % 64) & 1 == 1).then_some(before + earlier)
    }

    /// Reads the first and the last jump after an arrival, so that they are in the cache when they
    /// are needed. The cache misses of a whole batch then overlap.
    #[inline]
    pub(crate) fn prefetch(&self, arrival: u32) {
        if self.jumps.len() > JUMPS_IN_L2
            && let Some([this, next, ..]) = self.arrivals.get(arrival as usize..)
        {
            let slot = |at: u32| self.jumps.get(at as usize).map_or(0, |jump| jump.slot);
            std::hint::black_box(slot(this.first_jump) ^ slot(next.first_jump.wrapping_sub(1)));
        }
    }

    /// The directions to follow after an arrival, and the jump points that they lead to.
    #[inline]
    pub(crate) fn after(&self, arrival: u32) -> (u8, &[Jump]) {
        let (this, next) = (self.arrivals[arrival as usize], self.arrivals[arrival as usize + 1]);
        (this.directions, &self.jumps[this.first_jump as usize..next.first_jump as usize])
    }
}

/// Fills in the `slot` and the `arrival` index of jumps that come from a scan.
#[multiversion(targets("x86_64+popcnt+bmi1+bmi2"))]
pub(crate) fn number(graph: &JumpGraph, map: &JumpMap, jumps: &mut [Jump]) {
    for jump in jumps {
        jump.slot = graph.slot(map, jump.cell).expect("a scan stops only at jump points");
        let JumpPoint { first_arrival, directions } = graph.points[jump.slot as usize];
        jump.arrival = first_arrival + (directions & !(u8::MAX << jump.arrival)).count_ones();
    }
}
