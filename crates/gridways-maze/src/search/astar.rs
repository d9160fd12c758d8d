//! A* over single cells (Hart, Nilsson and Raphael, 1968), and Dijkstra's algorithm, which is the
//! same with no estimate. These are the searches that know about costs.

use std::collections::BinaryHeap;

use gridways_core::internal::{Budget, Halt, SizeExt};

use super::queue::{BATCH, Queue};
use super::successors::Successors;
use super::{CHECK_INTERVAL, CostRange, Goals, PaddedGrid, PathDag};
use crate::model::direction;
use crate::model::length::{Length, Metric};
use crate::{Cell, Moves, Size};

/// The lengths that one search has found.
#[derive(Default)]
pub(super) struct Lengths<L> {
    /// Each cell's length with every bit flipped, so that zeroed memory, which costs nothing until
    /// it is touched, is a map that was not reached.
    flipped: Vec<L>,
    reached: Vec<u32>,
    queue: Queue<(L, Cell)>,
    /// The nearest goals.
    pub(super) finishes: Vec<Cell>,
    /// For walking back from them along every tie.
    pub(super) waiting: BinaryHeap<(L, Cell)>,
}

#[derive(Default)]
pub(crate) struct Scratch {
    narrow: Option<Lengths<u64>>,
    wide: Option<Lengths<u128>>,
}

/// One question.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub(crate) open: &'a PaddedGrid,
    pub(crate) size: Size,
    pub(crate) moves: Moves,
    pub(crate) costs: Option<(&'a [u64], CostRange)>,
    pub(crate) goals: Goals<'a>,
    /// Whether to steer by an estimate. Without it this is Dijkstra's algorithm.
    pub(crate) use_heuristic: bool,
    pub(crate) budget: &'a Budget<'a>,
}

/// Runs `$body` with `$lengths` as narrow as the costs allow.
macro_rules! with_lengths {
    ($search:expr, $scratch:expr, |$lengths:ident| $body:expr) => {
        if $search.range().is_wide($search.moves)? {
            let $lengths = $scratch.wide.get_or_insert_default();
            $body
        } else {
            let $lengths = $scratch.narrow.get_or_insert_default();
            $body
        }
    };
}

impl Search<'_> {
    /// Whether a goal can be reached. If so, `route` is a cheapest way.
    pub(crate) fn run(
        self,
        start: Cell,
        scratch: &mut Scratch,
        route: &mut Vec<Cell>,
        mut touch: impl FnMut(Cell),
    ) -> Result<bool, Halt> {
        with_lengths!(self, scratch, |lengths| {
            self.explore(&[start], false, lengths, &mut touch)?;
            let goal = lengths.finishes.first().copied();
            Ok(goal.inspect(|&goal| self.walk_back(goal, lengths, route)).is_some())
        })
    }

    /// Whether a goal can be reached. If so, `paths` is every cheapest way.
    pub(crate) fn all_paths(
        self,
        start: Cell,
        scratch: &mut Scratch,
        paths: &mut PathDag,
    ) -> Result<bool, Halt> {
        with_lengths!(self, scratch, |lengths| {
            self.explore(&[start], true, lengths, |_| ())?;
            paths.gather(self, lengths)?;
            Ok(!lengths.finishes.is_empty())
        })
    }

    /// The units of cost from the nearest of `starts` to each cell. There are no goals.
    pub(crate) fn field(self, starts: &[Cell]) -> Result<Vec<f64>, Halt> {
        let mut scratch = Scratch::default();
        with_lengths!(self, scratch, |lengths| {
            self.explore(starts, true, lengths, |_| ())?;
            Ok(lengths.take_units(self.moves))
        })
    }

    fn range(self) -> CostRange {
        self.costs.map_or(CostRange::UNIFORM, |(_, range)| range)
    }

    #[inline]
    fn units(self, index: usize) -> u64 {
        self.costs.map_or(1, |(units, _)| units[index])
    }

    /// With `every_tie`, goes on until each cell of each cheapest path has its length.
    ///
    /// Whether a step finds a shorter way cannot be predicted. So cells are taken a batch at a
    /// time, their steps are sifted without a branch, and one loop takes those that are left.
    fn explore<L: Length>(
        self,
        starts: &[Cell],
        every_tie: bool,
        lengths: &mut Lengths<L>,
        mut touch: impl FnMut(Cell),
    ) -> Result<(), Halt> {
        let Self { open, size, goals, budget, .. } = self;
        lengths.reset(size, budget)?;
        let metric = Metric::<L>::new(self.moves);
        let cheapest = metric.times(self.range().least);
        let bits = cheapest.bucket_bits(1);
        let estimate =
            |cell| if self.use_heuristic { goals.heuristic(cheapest, cell) } else { L::default() };
        let (successors, steps) =
            (Successors::of(self.moves), std::array::from_fn::<_, 8, _>(|way| step(metric, way)));
        let first = starts.iter().map(|&start| estimate(start).coarse(bits)).min();
        lengths.queue.restart(first.unwrap_or(0));
        for &start in starts {
            lengths.relax(size.index(start), start, L::default(), || estimate(start).coarse(bits));
        }
        let (mut best, mut last_bucket, mut taken, mut checked) = (None, u64::MAX, 0, 0);
        let mut batch = [(L::default(), Cell::default()); BATCH];
        loop {
            let mut count = 0;
            let bucket = lengths.queue.take::<true>(|_, (length, cell)| {
                batch[count % BATCH] = (length, cell);
                count += usize::from(!length == lengths.flipped[size.index(cell)]);
            });
            if bucket.is_none_or(|bucket| bucket > last_bucket) {
                return Ok(());
            }
            let mut ways = [0; BATCH];
            for (ways, &(length, cell)) in ways.iter_mut().zip(&batch[..count]) {
                let is_pruned = |best: L| match every_tie {
                    true => length + estimate(cell) > best,
                    false => length + estimate(cell) >= best,
                };
                if best.is_some_and(is_pruned) {
                    continue;
                }
                touch(cell);
                if goals.contains(cell) {
                    if best.replace(length) != Some(length) {
                        lengths.finishes.clear();
                    }
                    lengths.finishes.push(cell);
                    last_bucket = length.coarse(bits);
                } else {
                    let legal = successors.legal(open.around(open.place(cell)));
                    *ways = legal & self.promising(metric, length, cell, &lengths.flipped);
                }
            }
            let mut left = u128::from_le_bytes(ways);
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                left &= left - 1;
                let ((length, cell), way) = (batch[bit / 8], bit % 8);
                let next = direction::advance(cell, way, 1);
                let length = length + steps[way] * self.units(size.index(next)).into();
                lengths.relax(size.index(next), next, length, || {
                    (length + estimate(next)).coarse(bits)
                });
            }
            taken += count as u64;
            if taken - checked >= CHECK_INTERVAL {
                checked = taken;
                budget.fits(lengths.bytes())?;
                budget.report("searching", taken, None)?;
            }
        }
    }

    /// The directions from `cell` that may find a shorter way, legal or not.
    #[inline(always)]
    fn promising<L: Length>(self, metric: Metric<L>, length: L, cell: Cell, flipped: &[L]) -> u8 {
        let (here, cols) = (self.size.index(cell), self.size.cols as usize);
        let Some(known) = neighbours(flipped, here, cols) else { return u8::MAX };
        let units =
            self.costs.and_then(|(units, _)| neighbours(units, here, cols)).unwrap_or([1; 8]);
        let mut set = 0;
        for way in (0..8).rev() {
            set =
                set << 1 | u8::from(!(length + step(metric, way) * units[way].into()) > known[way]);
        }
        set
    }

    /// The directions of the last steps of the cheapest ways to `cell`.
    #[inline]
    pub(super) fn arrivals<L: Length>(self, cell: Cell, lengths: &Lengths<L>) -> u8 {
        let (metric, index) = (Metric::<L>::new(self.moves), self.size.index(cell));
        let (length, units) = (lengths.of(index), self.units(index).into());
        let legal = Successors::of(self.moves).legal(self.open.around(self.open.place(cell)));
        direction::each(legal).fold(0, |set, back| {
            let before = lengths.of(self.size.index(direction::advance(cell, back, 1)));
            let is_tight = before < length && length - before == step(metric, back) * units;
            set | u8::from(is_tight) << direction::opposite(back)
        })
    }

    /// Keeps straight on wherever that is as cheap.
    fn walk_back<L: Length>(self, mut cell: Cell, lengths: &Lengths<L>, route: &mut Vec<Cell>) {
        route.clear();
        route.push(cell);
        let mut heading = 0;
        while let arrivals @ 1.. = self.arrivals(cell, lengths) {
            if arrivals >> heading & 1 == 0 {
                heading = arrivals.trailing_zeros() as usize;
                route.push(cell);
            }
            cell = direction::advance(cell, direction::opposite(heading), 1);
        }
        route.push(cell);
        route.reverse();
    }
}

/// The values around `index` in each direction, unless it is too near either end of the table.
#[inline(always)]
fn neighbours<T: Copy>(table: &[T], index: usize, cols: usize) -> Option<[T; 8]> {
    let three = |middle: usize| table.get(middle.wrapping_sub(1)..)?.first_chunk::<3>();
    let (above, own, below) =
        (three(index.wrapping_sub(cols))?, three(index)?, three(index + cols)?);
    Some([own[2], below[1], own[0], above[1], below[2], below[0], above[0], above[2]])
}

#[inline]
fn step<L: Length>(metric: Metric<L>, direction: usize) -> L {
    if direction::is_diagonal(direction) { metric.diagonal } else { metric.straight }
}

impl<L: Length> Lengths<L> {
    /// The greatest length for a cell that was not reached.
    #[inline]
    pub(super) fn of(&self, index: usize) -> L {
        !self.flipped[index]
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.flipped[..]) + 8 * self.reached.len()) as u64 + self.queue.bytes()
    }

    fn reset(&mut self, size: Size, budget: &Budget) -> Result<(), Halt> {
        budget
            .require((size.cells() * size_of::<L>()) as u64, "searching every cell of this maze")?;
        if self.flipped.is_empty() {
            self.flipped = vec![L::default(); size.cells()];
        }
        for index in self.reached.drain(..) {
            self.flipped[index as usize] = L::default();
        }
        self.finishes.clear();
        Ok(())
    }

    #[inline(always)]
    fn relax(&mut self, index: usize, cell: Cell, length: L, bucket: impl FnOnce() -> u64) {
        let known = &mut self.flipped[index];
        if !length > *known {
            *known = !length;
            self.reached.push(index as u32);
            self.queue.push(bucket(), (length, cell));
        }
    }

    fn take_units(&mut self, moves: Moves) -> Vec<f64> {
        let metric = Metric::<L>::new(moves);
        let units = |flipped: L| match flipped == L::default() {
            true => f64::INFINITY,
            false => metric.to_units(!flipped),
        };
        std::mem::take(&mut self.flipped).into_iter().map(units).collect()
    }
}
