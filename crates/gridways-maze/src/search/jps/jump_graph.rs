//! The precomputed result of every scan that jump point search could make from a jump point.
//!
//! A search over the graph meets the same jump points in the same order as one that scans, so
//! the graph changes no answer. `graph_builder` builds it, and repairs it after edits.

use gridways_core::Cell;
use multiversion::multiversion;

use super::jump_map::JumpMap;
use super::scan::Jump;

/// This many jumps take 1 MiB, about the size of an L2 cache. A larger graph is prefetched.
const JUMPS_IN_L2: usize = 1 << 16;

/// A jump point with one direction of arrival: the directions to follow, and its jumps.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arrival {
    pub(super) first_jump: u32,
    pub(super) jump_count: u16,
    pub(super) directions: u8,
}

/// The directions of arrival that force a turn at a cell, and the first of their entries in `arrivals`.
#[derive(Clone, Copy, Debug)]
pub(super) struct JumpPoint {
    pub(super) first_arrival: u32,
    pub(super) directions: u8,
}

/// A repair adds entries at the ends of these lists, and leaves the outdated ones unused.
#[derive(Debug, Default)]
pub(crate) struct JumpGraph {
    /// For each word of the map's padded grid: a bit for each jump point, and the slot of the first.
    pub(super) words: Vec<(u64, u32)>,
    pub(super) points: Vec<JumpPoint>,
    pub(super) arrivals: Vec<Arrival>,
    pub(super) jumps: Vec<Jump>,
}

impl JumpGraph {
    pub(crate) fn bytes(&self) -> u64 {
        let parts = size_of_val(&self.words[..]) + size_of_val(&self.points[..]);
        (parts + size_of_val(&self.arrivals[..]) + size_of_val(&self.jumps[..])) as u64
    }

    pub(super) fn slots(&self) -> usize {
        self.points.len()
    }

    /// The slot of `cell`, if it is a jump point.
    #[inline]
    pub(super) fn slot(&self, map: &JumpMap, cell: Cell) -> Option<u32> {
        let place = map.rows().place(cell);
        let (bits, first) = self.words[place / 64];
        let earlier = (bits & !(u64::MAX << (place % 64))).count_ones();
        (bits >> (place % 64) & 1 == 1).then_some(first + earlier)
    }

    /// Reads the first and the last jump after an arrival, so that they are in the cache when they
    /// are needed. The cache misses of a whole batch then overlap.
    #[inline]
    pub(super) fn prefetch(&self, arrival: u32) {
        if self.jumps.len() > JUMPS_IN_L2
            && let Some(&Arrival { first_jump, jump_count, .. }) =
                self.arrivals.get(arrival as usize)
        {
            let slot = |at: u32| self.jumps.get(at as usize).map_or(0, |jump| jump.slot);
            let last_jump = (first_jump + u32::from(jump_count)).wrapping_sub(1);
            std::hint::black_box(slot(first_jump) ^ slot(last_jump));
        }
    }

    /// The directions to follow after an arrival, and the jump points that they lead to.
    #[inline]
    pub(super) fn after(&self, arrival: u32) -> (u8, &[Jump]) {
        let Arrival { first_jump, jump_count, directions } = self.arrivals[arrival as usize];
        (directions, &self.jumps[first_jump as usize..][..jump_count.into()])
    }
}

/// Gives each jump that a scan has found its slot and its arrival in the graph.
#[multiversion(targets("x86_64+popcnt+bmi1+bmi2"))]
pub(super) fn number(graph: &JumpGraph, map: &JumpMap, jumps: &mut [Jump]) {
    for jump in jumps {
        jump.slot = graph.slot(map, jump.cell).expect("a scan stops only at jump points");
        let JumpPoint { first_arrival, directions } = graph.points[jump.slot as usize];
        jump.arrival = first_arrival + (directions & !(u8::MAX << jump.arrival)).count_ones();
    }
}
