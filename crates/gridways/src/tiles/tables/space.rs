//! Numbers the ways in which a group of tiles and the blank can stand on a board.
//!
//! Other tiles move for free, so all that matters of the blank is which region of the cells left
//! over it is in. A set of cells with one such region is a *cohort* (Clausecker and Reinefeld,
//! 2019). A table has a row for each cohort, and in the row a bit for each order of the tiles.

use std::iter::successors;

use crate::Size;
use crate::tiles::Move;

const LABEL_BITS: u32 = 3;
const HALF_ORDER_BITS: u32 = 4 * LABEL_BITS;
const HALF_ORDERS: usize = 1 << HALF_ORDER_BITS;

/// The places in a set of cells, ascending.
pub(super) fn members(cells: u32) -> impl Iterator<Item = usize> {
    successors(Some(cells), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// Where the tiles of one group are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    pub(crate) cells: u32,
    /// The tiles in reading order, three bits each. The top byte is the user's, and is kept.
    pub(crate) order: u32,
}

impl Placement {
    /// Packs tiles given in reading order.
    pub(super) fn order_of(labels: impl DoubleEndedIterator<Item = u32>) -> u32 {
        labels.rfold(0, |order, label| order << LABEL_BITS | label)
    }

    /// How many of the tiles come before `place`.
    #[inline(always)]
    pub(super) fn slot(self, place: usize) -> u32 {
        (self.cells & !(u32::MAX << place)).count_ones()
    }

    /// After the tile at `from` has moved to the free cell `to`.
    #[inline(always)]
    pub(crate) fn slide(self, from: usize, to: usize) -> Self {
        let moved = Self { cells: self.cells ^ (1 << from | 1 << to), ..self };
        Self { order: reorder(self.order, self.slot(from), moved.slot(to)), ..moved }
    }
}

/// Takes the tile in slot `from` out of `order` and puts it back in slot `to`.
#[inline(always)]
pub(super) fn reorder(order: u32, from: u32, to: u32) -> u32 {
    let (from, to) = (from * LABEL_BITS, to * LABEL_BITS);
    let (from_up, to_up) = (u32::MAX << from, u32::MAX << to);
    let rest = order & !from_up | order >> LABEL_BITS & from_up;
    rest & !to_up | (order >> from & 7) << to | (rest & to_up) << LABEL_BITS
}

/// The rows and columns of every table for `tiles` tiles on one board.
pub(super) struct Space {
    size: Size,
    pub(super) tiles: u32,
    /// A set's number is a sum over its two halves, and so is an order's.
    low_bits: u32,
    set_low: Vec<u32>,
    set_high: Vec<u32>,
    order_low: [u16; HALF_ORDERS],
    order_high: [u16; HALF_ORDERS],
    /// For each set, its first cohort; and for each of its cells, the region.
    first_cohort: Vec<u32>,
    regions: Vec<u8>,
    /// Cohorts of colour 0 come first.
    pub(super) cohorts_by_colour: [usize; 2],
    pub(super) row_words: usize,
    dark_cells: u32,
    /// For each move, the cells from which it stays on the board.
    room: [u32; 4],
}

impl Space {
    /// About the memory that [`new`](Self::new) takes.
    pub(super) fn bytes(size: Size, tiles: u32) -> u64 {
        let cells = size.cells() as u64;
        (0..u64::from(tiles)).fold(1, |sets, at| sets * (cells - at) / (at + 1)) * (cells + 4)
    }

    pub(super) fn new(size: Size, tiles: u32) -> Self {
        let cells_where = |test: &dyn Fn(usize) -> bool| {
            (0..size.cells()).filter(|&place| test(place)).fold(0, |set, place| set | 1 << place)
        };
        let low_bits = size.cells() as u32 / 2;
        let mut space = Self {
            size,
            tiles,
            low_bits,
            set_low: vec![0; 1 << low_bits],
            set_high: vec![0; 1 << (size.cells() as u32 - low_bits)],
            order_low: [0; HALF_ORDERS],
            order_high: [0; HALF_ORDERS],
            first_cohort: Vec::new(),
            regions: Vec::new(),
            cohorts_by_colour: [0; 2],
            row_words: (1..=tiles as usize).product::<usize>().div_ceil(64),
            dark_cells: cells_where(&|at| (size.cell(at).row + size.cell(at).col) % 2 == 1),
            room: Move::ALL.map(|step| cells_where(&|at| step.neighbour(size, at).is_some())),
        };
        space.number_orders();
        space.number_cohorts();
        space
    }

    /// Orders that share their first four tiles are neighbours, ranked by their last four.
    fn number_orders(&mut self) {
        let run: usize = (1..=self.tiles.saturating_sub(4) as usize).product();
        for (rank, order) in self.orders().into_iter().enumerate() {
            self.order_low[order as usize % HALF_ORDERS] = (rank - rank % run) as u16;
            self.order_high[order as usize / HALF_ORDERS] = (rank % run) as u16;
        }
    }

    fn number_cohorts(&mut self) {
        let cells = self.size.cells();
        let count = self.sets().count();
        let (mut first_cohort, mut regions) = (vec![0; count], vec![0; count * cells]);
        let mut last_high = None;
        for (rank, set) in self.sets().enumerate() {
            let (low, high) = self.halves(set);
            if last_high.replace(high) != Some(high) {
                self.set_high[high] = rank as u32;
            }
            self.set_low[low] = rank as u32 - self.set_high[high];

            let mut found = 0;
            for region in self.regions_of(set) {
                if found > 0 {
                    members(region).for_each(|place| regions[rank * cells + place] = found);
                }
                found += 1;
            }
            let cohorts = &mut self.cohorts_by_colour[self.colour(set)];
            first_cohort[rank] = *cohorts as u32;
            *cohorts += usize::from(found);
        }
        for (set, first) in self.sets().zip(&mut first_cohort) {
            *first += (self.colour(set) * self.cohorts_by_colour[0]) as u32;
        }
        (self.first_cohort, self.regions) = (first_cohort, regions);
    }

    /// Every set of `tiles` cells, ascending (Gosper's hack).
    pub(super) fn sets(&self) -> impl Iterator<Item = u32> + use<> {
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
    pub(super) fn orders(&self) -> Vec<u32> {
        let mut orders = vec![Placement::order_of(0..self.tiles)];
        for slot in 0..self.tiles {
            let choices = |&order| (slot..self.tiles).map(move |from| reorder(order, from, slot));
            orders = orders.iter().flat_map(choices).collect();
        }
        orders
    }

    /// The connected parts of the board outside `set`.
    pub(super) fn regions_of(&self, set: u32) -> impl Iterator<Item = u32> {
        let mut free = !set & u32::MAX >> (32 - self.size.cells());
        let [up, down, left, right] = self.room;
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
    pub(super) fn slides(&self, set: u32, region: u32) -> impl Iterator<Item = (usize, usize)> {
        let cols = self.size.cols as isize;
        [-cols, cols, -1, 1].into_iter().zip(self.room).flat_map(move |(step, room)| {
            let opposite = if step < 0 { region << -step } else { region >> step };
            members(set & room & opposite).map(move |from| (from, from.wrapping_add_signed(step)))
        })
    }

    /// The parity of the tiles on dark squares, which every slide flips.
    pub(super) fn colour(&self, set: u32) -> usize {
        (set & self.dark_cells).count_ones() as usize % 2
    }

    pub(super) fn cohorts(&self) -> usize {
        self.cohorts_by_colour.iter().sum()
    }

    pub(super) fn table_bytes(&self) -> usize {
        self.cohorts() * self.row_words * 8
    }

    #[inline(always)]
    fn halves(&self, set: u32) -> (usize, usize) {
        ((set & !(u32::MAX << self.low_bits)) as usize, (set >> self.low_bits) as usize)
    }

    #[inline(always)]
    pub(super) fn cohort(&self, set: u32, blank: usize) -> usize {
        let (low, high) = self.halves(set);
        let rank = (self.set_low[low] + self.set_high[high]) as usize;
        self.first_cohort[rank] as usize + self.regions[rank * self.size.cells() + blank] as usize
    }

    #[inline(always)]
    pub(super) fn rank(&self, order: u32) -> usize {
        let (low, high) = (order as usize, (order >> HALF_ORDER_BITS) as usize);
        self.order_low[low % HALF_ORDERS] as usize + self.order_high[high % HALF_ORDERS] as usize
    }

    /// The place of a bit in a table.
    #[inline(always)]
    pub(super) fn entry(&self, placement: Placement, blank: usize) -> usize {
        self.cohort(placement.cells, blank) * self.row_words * 64 + self.rank(placement.order)
    }
}
