//! For each block, the shortest paths within it between the cells of its ring.

use gridways_core::internal::parallel;
use gridways_core::{Cell, Stop};
use multiversion::multiversion;

use super::layout::{CELLS, LANES, Layout, Ring, WIDTH, offset_of};
use super::steps::{MARGIN, Steps, TABLE, behind};
use super::weight::{Scale, Weight};
use crate::graph::Terrain;
use crate::huge_pages::ask_for_huge_pages;
use crate::model::direction::{self, EAST, NORTH, SOUTH, WEST};
use crate::slice::{Slice, WorkList};

/// The paths from half a ring are found together, with vector instructions.
const HALF: usize = LANES / 2;
/// A block's share of `Blocks::arrivals`.
const ARRIVALS: usize = HALF * CELLS;
/// This many cells of a sweep take about as long as A* takes to expand a node.
const CELLS_PER_NODE: usize = 4;

pub(super) struct Blocks<W> {
    pub(super) layout: Layout,
    pub(super) scale: Scale<W>,
    /// For each block and each two lanes, the length from the first to the second. A block with no
    /// open cell is never written or read, so the system gives it no memory.
    lengths: Vec<W>,
    /// For each block, each lane of half a ring and each cell, the direction of the last step on the
    /// path from that lane to that cell. The high four bits are those for the opposite lane.
    arrivals: Vec<u8>,
}

impl<W: Weight> Blocks<W> {
    pub(super) const BYTES_PER_BLOCK: usize = LANES * size_of::<Ring<W>>() + ARRIVALS;

    /// Blocks that have yet to be [built](Self::build).
    pub(super) fn new(layout: Layout, scale: Scale<W>) -> Self {
        let lengths = vec![W::default(); layout.blocks() * LANES * LANES];
        let arrivals = vec![0; layout.blocks() * ARRIVALS];
        Self { layout, scale, lengths, arrivals }
    }

    /// A row for each lane: its lengths to every lane.
    #[inline(always)]
    pub(super) fn matrix(&self, block: usize) -> &[Ring<W>; LANES] {
        &self.lengths.as_chunks().0.as_chunks().0[block]
    }

    /// Builds the `outdated` blocks, and takes each off that list.
    pub(super) fn build(
        &mut self,
        terrain: &Terrain,
        outdated: &mut WorkList,
        slice: &Slice,
    ) -> Result<(), Stop> {
        let (layout, scale) = (self.layout, self.scale);
        let at_once = if slice.threads() == 1 { 1 } else { 64 * slice.threads() };
        // The first write to a huge page can take milliseconds, which is too long for a slice.
        if slice.is_unlimited() && outdated.len() == layout.blocks() {
            ask_for_huge_pages(&mut self.lengths);
            ask_for_huge_pages(&mut self.arrivals);
        }
        while outdated.len() > 0 {
            let done = (layout.blocks() - outdated.len()) as u64;
            slice.report("linking blocks", done, Some(layout.blocks() as u64))?;
            let mut next = Vec::from_iter(std::iter::from_fn(|| outdated.pop()).take(at_once));
            next.sort_unstable();
            let lengths = self.lengths.as_chunks_mut().0.as_chunks_mut().0;
            let (mut tables, mut passed) =
                (lengths.iter_mut().zip(self.arrivals.as_chunks_mut().0), 0);
            let jobs = next.into_iter().map_while(|block| {
                let skipped = block - std::mem::replace(&mut passed, block + 1);
                Some((layout.cell(block, 0), tables.nth(skipped)?))
            });
            let work = parallel::map(slice.threads(), jobs, |(corner, (lengths, arrivals))| {
                build_block(terrain, scale, corner, lengths, arrivals)
            });
            slice.spend(work.into_iter().sum());
        }
        Ok(())
    }

    /// Adds to `route` the path within `block` from the lane `to` back to the lane `from`, without
    /// its last cell.
    pub(super) fn walk_back(&self, block: usize, [from, to]: [usize; 2], route: &mut Vec<Cell>) {
        let arrivals = &self.arrivals[block * ARRIVALS + from % HALF * CELLS..][..CELLS];
        let mut offset = offset_of(to);
        let mut cell = self.layout.cell(block, offset);
        while offset != offset_of(from) {
            route.push(cell);
            let dir = usize::from(arrivals[offset] >> (from / HALF * 4)) % 8;
            offset = behind(offset, dir) - MARGIN;
            cell = direction::advance(cell, direction::opposite(dir), 1);
        }
    }
}

/// Fills one block's tables, and gives the work that it took, in nodes.
#[multiversion(targets("x86_64+avx2"))]
fn build_block<W: Weight>(
    terrain: &Terrain,
    scale: Scale<W>,
    corner: Cell,
    lengths: &mut [Ring<W>; LANES],
    arrivals: &mut [u8; ARRIVALS],
) -> u64 {
    let mut steps = Steps::default();
    if !steps.load(terrain, scale, corner) {
        return 16;
    }
    let (mut swept, mut by_cell) = (0, [[0u8; HALF]; CELLS]);
    for half in 0..2 {
        let mut sweeps = Sweeps::new(&steps, half * HALF);
        sweeps.run();
        swept += sweeps.swept + 4 * CELLS;
        for to in 0..LANES {
            let distances = &sweeps.distances[MARGIN + offset_of(to)];
            for (row, &distance) in lengths[half * HALF..].iter_mut().zip(distances) {
                row[to] = distance;
            }
        }
        for (offset, packed) in by_cell.iter_mut().enumerate() {
            for (packed, dir) in packed.iter_mut().zip(sweeps.arrivals(offset)) {
                *packed |= (dir as u8) << (4 * half);
            }
        }
    }
    for (lane, row) in arrivals.as_chunks_mut::<CELLS>().0.iter_mut().enumerate() {
        row.iter_mut().zip(&by_cell).for_each(|(arrival, all)| *arrival = all[lane]);
    }
    (swept * size_of::<W>() / size_of::<u32>() / CELLS_PER_NODE) as u64
}

/// The fast sweeping method (Zhao, 2005), from half a ring at once: the block is swept in each of
/// four directions in turn, until no distance falls.
struct Sweeps<'a, W> {
    steps: &'a Steps<W>,
    distances: [[W; HALF]; TABLE],
    /// The number of the last sweep that lowered a distance of each cell, or 0.
    lowered_in: [u16; TABLE],
    /// The number of the current sweep. A cell is skipped unless a neighbour was lowered in this sweep or
    /// the three before. Numbering starts at 5, so that 0 in `lowered_in` is never that recent.
    number: u16,
    /// How many cells the sweeps have worked on.
    swept: usize,
}

impl<'a, W: Weight> Sweeps<'a, W> {
    #[inline(always)]
    fn new(steps: &'a Steps<W>, first_lane: usize) -> Self {
        let (mut distances, mut lowered_in) = ([[W::INFINITE; HALF]; TABLE], [0; TABLE]);
        for (lane, offset) in (first_lane..first_lane + HALF).map(offset_of).enumerate() {
            let place = MARGIN + offset;
            (distances[place][lane], lowered_in[place]) = (W::default(), 5);
        }
        Self { steps, distances, lowered_in, number: 4, swept: 0 }
    }

    /// Two opposite sweeps try all eight directions between them, so if both find nothing, it is done.
    #[inline(always)]
    fn run(&mut self) {
        while self.sweep::<SOUTH, EAST>() | self.sweep::<NORTH, WEST>()
            && self.sweep::<EAST, NORTH>() | self.sweep::<WEST, SOUTH>()
        {}
    }

    /// Goes `FORWARD` line by line, and `ALONG` each line. It tries the three steps from the line
    /// before and the one along the line. True if any distance fell.
    #[inline(always)]
    fn sweep<const FORWARD: usize, const ALONG: usize>(&mut self) -> bool {
        let [ahead, left, right] = direction::AHEAD[FORWARD];
        let dirs = [ahead, left, right, ALONG];
        let share = |dir: usize, count: usize| match dir {
            EAST => count,
            SOUTH => count * WIDTH,
            WEST => WIDTH - 1 - count,
            _ => (WIDTH - 1 - count) * WIDTH,
        };
        self.number += 1;
        let mut has_lowered = false;
        for line in 0..WIDTH {
            for along in 0..WIDTH {
                let offset = share(FORWARD, line) + share(ALONG, along);
                let latest = dirs
                    .iter()
                    .fold(0, |last, &dir| last.max(self.lowered_in[behind(offset, dir)]));
                if latest + 4 <= self.number {
                    continue;
                }
                let known = self.distances[MARGIN + offset];
                let mut least = known;
                for dir in dirs {
                    let (before, weight) =
                        (&self.distances[behind(offset, dir)], self.steps.0[dir][offset]);
                    for lane in 0..HALF {
                        least[lane] = least[lane].min(before[lane] + weight);
                    }
                }
                let is_lower =
                    (0..HALF).fold(false, |any, lane| any | (least[lane] != known[lane]));
                self.distances[MARGIN + offset] = least;
                let stamp = &mut self.lowered_in[MARGIN + offset];
                *stamp = if is_lower { self.number } else { *stamp };
                has_lowered |= is_lower;
                self.swept += 1;
            }
        }
        has_lowered
    }

    /// For each source, the direction of a last step on a shortest path to the cell at `offset`.
    #[inline(always)]
    fn arrivals(&self, offset: usize) -> [u32; HALF] {
        let (here, mut dirs) = (&self.distances[MARGIN + offset], [0; HALF]);
        for dir in 1..8 {
            let (before, weight) =
                (&self.distances[behind(offset, dir)], self.steps.0[dir][offset]);
            for lane in 0..HALF {
                let is_shortest = before[lane] + weight == here[lane];
                dirs[lane] = dirs[lane].max(if is_shortest { dir as u32 } else { 0 });
            }
        }
        dirs
    }
}
