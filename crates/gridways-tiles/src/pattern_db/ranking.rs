//! Ranking: maps each placement of a group of tiles and the blank to an index in a table.
//!
//! Moves of other tiles are free, so the blank's exact cell does not matter. Only its *region*
//! does: the connected part of the cells outside the group that it is in. A set of occupied cells
//! together with one region is a *cohort* (Clausecker and Reinefeld, 2019). A table has a row for
//! each cohort, and each row has a bit for each order of the tiles on those cells.

use std::iter::successors;

use gridways_core::internal::SizeExt;

use super::MAX_CELLS;
use super::bytes::{Bytes, prefetch, zeroed};
use crate::{Move, Size, Stop};

const LABEL_BITS: u32 = 3;
const HALF_ORDER_BITS: u32 = 4 * LABEL_BITS;
const HALF_ORDERS: usize = 1 << HALF_ORDER_BITS;
const HALF_SETS: usize = 1 << (MAX_CELLS / 2);
/// The bytes at the start of a record, which hold the index of its first cohort.
const COHORT_BYTES: usize = size_of::<u32>();
const MAX_RECORD_LENGTH: usize = COHORT_BYTES + MAX_CELLS;

/// The places in a set of cells, ascending.
pub(crate) fn members(cells: u32) -> impl Iterator<Item = usize> {
    successors(Some(cells), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// Where the tiles of one group are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    /// The occupied cells, as a bit mask.
    pub(crate) cells: u32,
    /// The group's tiles in reading order, at three bits each. A position in this order is a
    /// *slot*. The top byte is free for the caller, and slides leave it unchanged.
    pub(crate) order: u32,
}

impl Placement {
    /// Packs tiles given in reading order.
    pub(crate) fn order_of(labels: impl DoubleEndedIterator<Item = u32>) -> u32 {
        labels.rfold(0, |order, label| order << LABEL_BITS | label)
    }

    /// The slot of a tile at `place`: how many of the tiles come before it.
    #[inline(always)]
    pub(crate) fn slot(self, place: usize) -> u32 {
        (self.cells & !(u32::MAX << place)).count_ones()
    }

    /// The placement after the tile at `from` has moved to the free cell `to`.
    #[inline(always)]
    pub(crate) fn slide(self, from: usize, to: usize) -> Self {
        let moved = Self { cells: self.cells ^ (1 << from | 1 << to), ..self };
        Self { order: reorder(self.order, self.slot(from), moved.slot(to)), ..moved }
    }
}

/// For each pair of slots in [`reorder`], three masks: the bits that stay, those that come from the
/// slot below, and those that come from the slot above.
static SHIFTS: [[[u32; 3]; 8]; 8] = {
    let mut shifts = [[[0; 3]; 8]; 8];
    let mut pair = 0;
    while pair < 64 {
        let (from, to) = (pair / 8, pair % 8);
        let from_up = u32::MAX << (from as u32 * LABEL_BITS);
        let to_up = u32::MAX << (to as u32 * LABEL_BITS);
        let (rises, sinks) = ((to_up & !from_up) << LABEL_BITS, from_up & !to_up);
        shifts[from][to] = [!(rises | sinks | to_up ^ to_up << LABEL_BITS), rises, sinks];
        pair += 1;
    }
    shifts
};

/// Takes the tile in slot `from` out of `order` and puts it back in slot `to`.
#[inline(always)]
pub(crate) fn reorder(order: u32, from: u32, to: u32) -> u32 {
    let [stays, rises, sinks] = SHIFTS[from as usize % 8][to as usize % 8];
    let tile = order >> (from * LABEL_BITS) & 7;
    order & stays
        | order << LABEL_BITS & rises
        | order >> LABEL_BITS & sinks
        | tile << (to * LABEL_BITS)
}

/// The ranking of the placements of `tiles` tiles on one board. All groups of that size share it.
pub(crate) struct Ranking {
    size: Size,
    pub(crate) tiles: u32,
    /// A set's bit mask is split at this bit. The offset of its record is `set_low[low half] +
    /// set_high[high half]`. The rank of an order is a sum over its two halves in the same way.
    low_bits: u32,
    set_low: Box<[u32; HALF_SETS]>,
    set_high: Box<[u32; HALF_SETS]>,
    order_low: [u16; HALF_ORDERS],
    order_high: [u16; HALF_ORDERS],
    /// One record for each set of cells: the index of its first cohort, and then for each cell the
    /// number of its region.
    records: Bytes,
    /// How many cohorts have each [`colour`](Self::colour). Those of colour 0 are numbered first.
    pub(crate) cohorts_by_colour: [usize; 2],
    pub(crate) row_words: usize,
    dark_cells: u32,
    /// For each move, the cells from which it stays on the board.
    can_move: [u32; 4],
}

impl Ranking {
    /// The memory that the records take.
    pub(crate) fn bytes(size: Size, tiles: u32) -> u64 {
        let cells = size.cells() as u64;
        (0..u64::from(tiles)).fold(1, |sets, at| sets * (cells - at) / (at + 1))
            * (cells + COHORT_BYTES as u64)
    }

    pub(crate) fn new(size: Size, tiles: u32) -> Result<Self, Stop> {
        let cells_where = |test: &dyn Fn(usize) -> bool| {
            (0..size.cells()).filter(|&place| test(place)).fold(0, |set, place| set | 1 << place)
        };
        let halves = || vec![0; HALF_SETS].try_into().expect("it has that length");
        let mut ranking = Self {
            size,
            tiles,
            low_bits: size.cells() as u32 / 2,
            set_low: halves(),
            set_high: halves(),
            order_low: [0; HALF_ORDERS],
            order_high: [0; HALF_ORDERS],
            records: zeroed(Self::bytes(size, tiles) as usize + MAX_RECORD_LENGTH)?,
            cohorts_by_colour: [0; 2],
            row_words: (1..=tiles as usize).product::<usize>().div_ceil(64),
            dark_cells: cells_where(&|at| (size.cell(at).row + size.cell(at).col) % 2 == 1),
            can_move: Move::ALL.map(|step| cells_where(&|at| step.neighbour(size, at).is_some())),
        };
        ranking.number_orders();
        ranking.number_cohorts();
        Ok(ranking)
    }

    /// Fills the tables that rank orders. Orders that share their first four tiles have consecutive
    /// ranks, sorted by their other tiles.
    fn number_orders(&mut self) {
        let run: usize = (1..=self.tiles.saturating_sub(4) as usize).product();
        for (rank, order) in self.orders().into_iter().enumerate() {
            self.order_low[order as usize % HALF_ORDERS] = (rank - rank % run) as u16;
            self.order_high[order as usize / HALF_ORDERS] = (rank % run) as u16;
        }
    }

    fn number_cohorts(&mut self) {
        let starts = (0..).step_by(COHORT_BYTES + self.size.cells());
        let (mut firsts, mut last_high) = (Vec::new(), None);
        for (start, set) in starts.clone().zip(self.sets()) {
            let (low, high) = self.halves(set);
            if last_high.replace(high) != Some(high) {
                self.set_high[high] = start as u32;
            }
            self.set_low[low] = start as u32 - self.set_high[high];

            let colour = self.colour(set);
            firsts.push(self.cohorts_by_colour[colour] as u32);
            for (number, region) in (0..).zip(self.regions_of(set)) {
                let regions = &mut self.records[start + COHORT_BYTES..];
                if number > 0 {
                    members(region).for_each(|place| regions[place] = number);
                }
                self.cohorts_by_colour[colour] += 1;
            }
        }
        for ((start, set), first) in starts.zip(self.sets()).zip(firsts) {
            let first = first + (self.colour(set) * self.cohorts_by_colour[0]) as u32;
            self.records[start..][..COHORT_BYTES].copy_from_slice(&first.to_le_bytes());
        }
    }

    /// Every set of `tiles` cells, ascending (Gosper's hack).
    pub(crate) fn sets(&self) -> impl Iterator<Item = u32> + use<> {
        let end = 1u64 << self.size.cells();
        let next = |&set: &u64| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
        };
        successors(Some((1 << self.tiles) - 1), next)
            .take_while(move |&set| set < end)
            .map(|set| set as u32)
    }

    /// Every order of the tiles, by rank.
    pub(crate) fn orders(&self) -> Vec<u32> {
        let mut orders = vec![Placement::order_of(0..self.tiles)];
        for slot in 0..self.tiles {
            let choices = |&order| (slot..self.tiles).map(move |from| reorder(order, from, slot));
            orders = orders.iter().flat_map(choices).collect();
        }
        orders
    }

    /// The connected parts of the board outside `set`.
    pub(crate) fn regions_of(&self, set: u32) -> impl Iterator<Item = u32> + use<> {
        let mut free = !set & u32::MAX >> (32 - self.size.cells());
        let [up, down, left, right] = self.can_move;
        let cols = self.size.cols;
        std::iter::from_fn(move || {
            let (mut region, mut before) = (free & free.wrapping_neg(), 0);
            while region != before {
                before = region;
                let vertical = (region & up) >> cols | (region & down) << cols;
                region |= (vertical | (region & left) >> 1 | (region & right) << 1) & free;
            }
            free ^= region;
            (region != 0).then_some(region)
        })
    }

    /// Each way `(from, to)` in which a tile of `set` can slide into `region`.
    pub(crate) fn slides(&self, set: u32, region: u32) -> impl Iterator<Item = (usize, usize)> {
        let cols = self.size.cols as isize;
        [-cols, cols, -1, 1].into_iter().zip(self.can_move).flat_map(move |(step, can_move)| {
            let opposite = if step < 0 { region << -step } else { region >> step };
            members(set & can_move & opposite)
                .map(move |from| (from, from.wrapping_add_signed(step)))
        })
    }

    /// The parity of the number of tiles on the dark squares of a chessboard. Every slide flips it.
    pub(crate) fn colour(&self, set: u32) -> usize {
        (set & self.dark_cells).count_ones() as usize % 2
    }

    pub(crate) fn cohorts(&self) -> usize {
        self.cohorts_by_colour.iter().sum()
    }

    pub(crate) fn table_bytes(&self) -> usize {
        self.cohorts() * self.row_words * 8
    }

    #[inline(always)]
    fn halves(&self, set: u32) -> (usize, usize) {
        let (low, high) = (set & !(u32::MAX << self.low_bits), set >> self.low_bits);
        (low as usize % HALF_SETS, high as usize % HALF_SETS)
    }

    /// Finds the record of `set`, and prefetches the bytes that [`Record::cohort`] will read.
    #[inline(always)]
    pub(crate) fn record(&self, set: u32, blank: usize) -> Record<'_> {
        let (low, high) = self.halves(set);
        let start = (self.set_low[low] + self.set_high[high]) as usize;
        let record = &self.records[start..start + MAX_RECORD_LENGTH];
        let first = record.first_chunk().expect("a record is longer");
        let region = &record[COHORT_BYTES + blank % MAX_CELLS];
        prefetch(first);
        prefetch(region);
        Record { first, region }
    }

    pub(crate) fn cohort(&self, set: u32, blank: usize) -> usize {
        self.record(set, blank).cohort()
    }

    #[inline(always)]
    pub(crate) fn rank(&self, order: u32) -> usize {
        let (low, high) = (order as usize, (order >> HALF_ORDER_BITS) as usize);
        self.order_low[low % HALF_ORDERS] as usize + self.order_high[high % HALF_ORDERS] as usize
    }

    /// The index of a placement's bit in a table.
    #[inline(always)]
    pub(crate) fn entry(&self, record: Record, order: u32) -> usize {
        record.cohort() * self.row_words * 64 + self.rank(order)
    }
}

/// References to the two numbers whose sum is a cohort's index. They are read later, after the
/// prefetch.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    first: &'a [u8; COHORT_BYTES],
    region: &'a u8,
}

impl Record<'_> {
    pub(crate) const UNUSED: Self = Self { first: &[0; COHORT_BYTES], region: &0 };

    #[inline(always)]
    fn cohort(self) -> usize {
        u32::from_le_bytes(*self.first) as usize + usize::from(*self.region)
    }
}
