//! Building the [`JumpGraph`] in slices, and repairing it after edits.
//!
//! The map is cut into *tiles* of 16 rows and 64 columns, and each scan remembers the rectangle of
//! tiles that it crossed. An edit only marks its tile. A repair then finds the jump points of the
//! marked tiles again, and repeats the scans that crossed one. Building is a repair with every tile
//! marked.

use gridways_core::{Cell, Size, Stop};

use super::jump_graph::{Arrival, JumpGraph, JumpPoint, number};
use super::jump_map::JumpMap;
use super::scan::{Findings, Jump, scan};
use crate::model::direction::{self, START};
use crate::slice::{Slice, WorkList};

const TILE_ROWS: u32 = 16;
/// One word of the grid.
const TILE_COLS: u32 = 64;

/// The tiles from one row and column up to, but without, another. The default has no tile.
#[derive(Clone, Copy, Default)]
struct Area {
    first: [u32; 2],
    end: [u32; 2],
}

/// What a repair needs to know about the graph, and what it has left to do.
pub(crate) struct GraphBuilder {
    /// The rows and columns of tiles.
    tiles: Size,
    /// For each 3x3 pattern of open cells, the directions of arrival that force a turn at its centre.
    forcing: Box<[u8; 512]>,
    /// The tiles whose jump points have to be found again.
    edited: WorkList,
    /// The tiles that the scans have to be checked against.
    changed: Vec<bool>,
    /// How many arrivals have been checked, and a summed-area table of `changed`.
    check: Option<(usize, Vec<u32>)>,
    /// The arrivals whose scans have to be made.
    outdated: Vec<u32>,
    /// For each arrival, its cell and direction. `None` if the cell is no longer that jump point.
    origins: Vec<Option<(Cell, u8)>>,
    /// For each arrival, the tiles that its scan crossed, or none while it is outdated.
    areas: Vec<Area>,
    /// How many arrivals and jumps of the graph are no longer used.
    unused: usize,
    /// Set until a repair begins, which may then choose to start afresh.
    was_finished: bool,
}

impl GraphBuilder {
    /// A builder, and the empty graph for it to fill.
    pub(crate) fn new(map: &JumpMap) -> (Self, JumpGraph) {
        let tiles = Size::new(map.size.rows.div_ceil(TILE_ROWS), map.size.cols.div_ceil(TILE_COLS));
        let forcing = Box::new(std::array::from_fn(|around| {
            let legal = map.successors.after(START, around);
            let forces = |&dir: &usize| {
                legal >> direction::opposite(dir) & 1 == 1 && map.successors.is_forced(dir, around)
            };
            (0..8).filter(forces).fold(0, |set, dir| set | 1 << dir)
        }));
        let builder = Self {
            tiles,
            forcing,
            edited: WorkList::full(tiles.cells()),
            changed: vec![false; tiles.cells()],
            check: None,
            outdated: Vec::new(),
            origins: Vec::new(),
            areas: Vec::new(),
            unused: 0,
            was_finished: false,
        };
        (builder, JumpGraph { words: vec![(0, 0); map.rows().words.len()], ..JumpGraph::default() })
    }

    /// Records that `cell`, in the coordinates of the search, has opened or closed. O(1).
    #[inline]
    pub(crate) fn follow_edit(&mut self, cell: Cell) {
        // A scan reads the cells beside those that it crosses.
        let near = |at: u32, side: u32, count: u32| {
            [at.saturating_sub(1) / side, ((at + 1) / side).min(count - 1)]
        };
        for row in near(cell.row, TILE_ROWS, self.tiles.rows) {
            for col in near(cell.col, TILE_COLS, self.tiles.cols) {
                self.edited.add(row as usize * self.tiles.cols as usize + col as usize);
            }
        }
    }

    /// Works until `graph` is right for `map`. Stops with [`Stop::Memory`] on a map whose graph
    /// would be too large to be worth having.
    pub(crate) fn advance(
        &mut self,
        graph: &mut JumpGraph,
        map: &JumpMap,
        slice: &Slice,
    ) -> Result<(), Stop> {
        let is_mostly_unused = 2 * self.unused > graph.arrivals.len() + graph.jumps.len();
        let is_mostly_edited = 2 * self.edited.len() > self.tiles.cells();
        if std::mem::take(&mut self.was_finished) && (is_mostly_unused || is_mostly_edited) {
            (*self, *graph) = Self::new(map);
        }
        let (tiles, max_entries) =
            (self.tiles.cells(), (16 * map.size.cells()).clamp(1 << 16, 1 << 28));
        let fits =
            |builder: &Self, graph: &JumpGraph| match graph.jumps.len().max(graph.arrivals.len())
                > max_entries
            {
                true => Err(Stop::Memory),
                false => slice.budget.fits(2 * (graph.bytes() + 32 * builder.areas.len() as u64)),
            };
        while self.edited.len() > 0 {
            slice.report(
                "finding jump points",
                (tiles - self.edited.len()) as u64,
                Some(tiles as u64),
            )?;
            let Some(tile) = self.edited.pop() else { break };
            (self.changed[tile], self.check) = (true, None);
            slice.spend(self.find_points(graph, map, tile));
            fits(self, graph)?;
        }
        self.list_outdated(slice)?;
        let mut found = Vec::new();
        while !self.outdated.is_empty() {
            let total = graph.arrivals.len();
            slice.report(
                "preparing the map",
                (total - self.outdated.len()) as u64,
                Some(total as u64),
            )?;
            let mut work = 0;
            while work < 256
                && let Some(arrival) = self.outdated.pop()
            {
                work += self.scan_from(graph, map, arrival as usize, &mut found)?;
            }
            slice.spend(work);
            fits(self, graph)?;
        }
        self.was_finished = true;
        Ok(())
    }

    /// Gives new slots to each word of `tile` whose jump points have changed. Returns the work done.
    fn find_points(&mut self, graph: &mut JumpGraph, map: &JumpMap, tile: usize) -> u64 {
        let (open, across) = (map.rows(), self.tiles.cols as usize);
        let (top, left) = ((tile / across) as u32 * TILE_ROWS, (tile % across) as u32 * TILE_COLS);
        let mut tested = 0;
        for row in top..map.size.rows.min(top + TILE_ROWS) {
            let place = open.place(Cell::new(row, left));
            let word = |place: usize| u64::from_le_bytes(open.words[place / 64]);
            // A cell with no wall beside it is no jump point.
            let clear = word(place - open.stride()) & word(place) & word(place + open.stride());
            let link_ends = map
                .link_ends
                .as_ref()
                .map_or(0, |ends| u64::from_le_bytes(ends[0].words[place / 64]));
            let candidates = word(place) & (link_ends | !(clear & clear << 1 & clear >> 1));
            let (mut bits, mut points, mut count) = (0u64, [(0, 0); 64], 0);
            for bit in set_bits(candidates) {
                let is_link_end = link_ends >> bit & 1 == 1;
                let directions = if is_link_end {
                    u8::MAX
                } else {
                    self.forcing[open.around(place + bit as usize)]
                };
                points[count] = (bit, directions);
                bits |= u64::from(directions != 0) << bit;
                count += usize::from(directions != 0);
            }
            tested += u64::from(candidates.count_ones()) + 8 * count as u64;
            let (old_bits, first) = graph.words[place / 64];
            let old = &graph.points[first as usize..][..old_bits.count_ones() as usize];
            if old_bits == bits && old.iter().zip(&points).all(|(old, new)| old.directions == new.1)
            {
                continue;
            }
            for point in old {
                for arrival in
                    (point.first_arrival as usize..).take(point.directions.count_ones() as usize)
                {
                    (self.origins[arrival], self.areas[arrival]) = (None, Area::default());
                    self.unused += 1 + usize::from(graph.arrivals[arrival].jump_count);
                }
            }
            graph.words[place / 64] = (bits, graph.points.len() as u32);
            for &(bit, directions) in &points[..count] {
                graph
                    .points
                    .push(JumpPoint { first_arrival: graph.arrivals.len() as u32, directions });
                for dir in direction::each(directions) {
                    self.outdated.push(graph.arrivals.len() as u32);
                    self.origins.push(Some((Cell::new(row, left + bit), dir as u8)));
                    self.areas.push(Area::default());
                    graph.arrivals.push(Arrival::default());
                }
            }
        }
        2 + tested / 16
    }

    /// Adds to `outdated` each arrival whose scan crossed a changed tile.
    fn list_outdated(&mut self, slice: &Slice) -> Result<(), Stop> {
        if self.check.is_none() && !self.changed.contains(&true) {
            return Ok(());
        }
        let width = self.tiles.cols as usize + 1;
        let (checked, sums) = self.check.get_or_insert_with(|| {
            let mut sums = vec![0; width];
            for row in self.changed.chunks(width - 1) {
                let mut in_row = 0;
                for &is_changed in [&false].into_iter().chain(row) {
                    in_row += u32::from(is_changed);
                    sums.push(sums[sums.len() - width] + in_row);
                }
            }
            (0, sums)
        });
        while *checked < self.areas.len() {
            slice.check()?;
            let end = self.areas.len().min(*checked + 4096);
            for (arrival, area) in (*checked as u32..).zip(&mut self.areas[*checked..end]) {
                let sum = |row: u32, col: u32| sums[row as usize * width + col as usize];
                let Area { first: [top, left], end: [bottom, right] } = *area;
                if sum(bottom, right) + sum(top, left) != sum(top, right) + sum(bottom, left) {
                    *area = Area::default();
                    self.outdated.push(arrival);
                }
            }
            slice.spend(1 + (end - *checked) as u64 / 32);
            *checked = end;
        }
        self.changed.fill(false);
        self.check = None;
        Ok(())
    }

    /// Makes the scan of one arrival. Returns the work done.
    fn scan_from(
        &mut self,
        graph: &mut JumpGraph,
        map: &JumpMap,
        arrival: usize,
        jumps: &mut Vec<Jump>,
    ) -> Result<u64, Stop> {
        let Some((cell, dir)) = self.origins[arrival] else { return Ok(0) };
        let (directions, at) =
            (map.successors_after(dir.into(), cell), [cell.row, cell.col].map(i64::from));
        jumps.clear();
        let mut found = Traced { jumps, least: at, greatest: at, runs: 0 };
        scan(map, cell, directions, &mut found);
        let Traced { least, greatest, runs, .. } = found;
        let tile = |[row, col]: [i64; 2]| {
            let within = |at: i64, side: u32, count: u32| (at.max(0) as u32 / side).min(count - 1);
            [within(row, TILE_ROWS, self.tiles.rows), within(col, TILE_COLS, self.tiles.cols)]
        };
        self.areas[arrival] = Area { first: tile(least), end: tile(greatest).map(|last| last + 1) };
        number(graph, map, jumps);
        let jump_count = u16::try_from(jumps.len()).map_err(|_| Stop::Memory)?;
        let old = graph.arrivals[arrival];
        let first_jump = if jump_count <= old.jump_count {
            graph.jumps[old.first_jump as usize..][..jumps.len()].copy_from_slice(jumps);
            self.unused += usize::from(old.jump_count - jump_count);
            old.first_jump
        } else {
            self.unused += usize::from(old.jump_count);
            graph.jumps.extend_from_slice(jumps);
            (graph.jumps.len() - jumps.len()) as u32
        };
        graph.arrivals[arrival] = Arrival { first_jump, jump_count, directions };
        Ok(1 + (runs + u64::from(jump_count)) / 8)
    }
}

/// The jumps that a scan finds, and the least and greatest row and column that it comes to.
struct Traced<'a> {
    jumps: &'a mut Vec<Jump>,
    least: [i64; 2],
    greatest: [i64; 2],
    runs: u64,
}

impl Findings for Traced<'_> {
    #[inline(always)]
    fn add(&mut self, jump: Jump) {
        self.jumps.push(jump);
    }

    #[inline(always)]
    fn stop_at(&mut self, cell: Cell) {
        // A run that leaves the map at the top or the left stops at row or column -1.
        let at = [cell.row, cell.col].map(|at| i64::from(at.wrapping_add(1)) - 1);
        self.least = [0, 1].map(|axis| self.least[axis].min(at[axis]));
        self.greatest = [0, 1].map(|axis| self.greatest[axis].max(at[axis]));
        self.runs += 1;
    }
}

fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let first = word.trailing_zeros();
        (word != 0).then(|| {
            word &= word - 1;
            first
        })
    })
}
