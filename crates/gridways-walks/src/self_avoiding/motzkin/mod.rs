//! Counting the wazir's paths across a board, its closed tours and its cycles, without a hash table
//! (Iwashita, Nakazawa, Kawahara, Uno and Minato, 2013).
//!
//! The segments of a wazir's walk cannot cross, so their ends along a row pair up like brackets,
//! and a state is a Motzkin word. The counts are stored in an array indexed by the word's rank, and
//! are updated in place. An exact count is rebuilt from its residues modulo several primes, which
//! are shared among threads and vector lanes.

mod runs;
mod sweep;
mod words;

use std::sync::atomic::{AtomicU64, Ordering};

use gridways_core::internal::{Budget, Halt, parallel};

use self::runs::{Runs, prefix_length};
use self::sweep::{CellMoves, Sweep};
use self::words::{GROUND, MAX_WIDTH, Words};
use super::instance::Instance;
use crate::algebra::{Integers, Modulus, Remainders, Ring, primes_below};
use crate::feasibility::check_time;
use crate::{Point, Stop, UBig};

/// Nanoseconds that a word takes at one cell, for each modulus.
const WORD_COST: f64 = 3.0;
/// The same if one modulus's arrays have at most [`CACHED_BYTES`], so that they stay in the cache.
const CACHED_WORD_COST: f64 = 0.7;
const CACHED_BYTES: u64 = 4 << 20;

/// Whether all moves are single steps along rows and columns.
pub(crate) fn has_unit_moves(instance: &Instance) -> bool {
    instance.nodes().all(|node| {
        let step = |&to: &u32| instance.points[to as usize] - instance.points[node as usize];
        instance.successors[node].iter().map(step).all(|it| it.row.abs() + it.col.abs() == 1)
    })
}

/// The dynamic programme over Motzkin words. It gives the same count as
/// [`Frontier`](super::frontier::Frontier).
pub(crate) struct Motzkin<'a> {
    instance: &'a Instance,
    /// The row and column of each node, on a board that may be transposed.
    places: Vec<(usize, usize)>,
    rows: usize,
    cols: usize,
    /// The columns where a path enters the first row and leaves the last; `None` for a cycle.
    ends: Option<[usize; 2]>,
    words: Words,
}

impl<'a> Motzkin<'a> {
    /// `None` unless the walks are closed tours, are all the cycles, or join two opposite sides.
    pub(crate) fn new(instance: &'a Instance) -> Option<Self> {
        let has_required_cell = instance.is_cycle() && instance.from.is_some();
        if has_required_cell
            || !instance.is_two_way()
            || instance.limits_length()
            || !has_unit_moves(instance)
        {
            return None;
        }
        let both = [false, true].into_iter().filter_map(|it| Self::oriented(instance, it));
        both.min_by_key(|it| it.cols)
    }

    fn oriented(instance: &'a Instance, transposed: bool) -> Option<Self> {
        let left = instance.points.iter().map(|point| point.col).min()?;
        let corner = Point::new(instance.points[0].row, left);
        let places = instance.points.iter().map(|&point| {
            let Point { row, col } = point - corner;
            if transposed { (col as usize, row as usize) } else { (row as usize, col as usize) }
        });
        let places: Vec<_> = places.collect();
        let rows = places.iter().map(|place| place.0).max()? + 1;
        let cols = places.iter().map(|place| place.1).max()? + 1;
        let ends = if instance.is_closed() {
            None
        } else {
            let mut ends = [instance.from?, instance.to?].map(|end| places[end as usize]);
            ends.sort_unstable();
            (ends[0].0 == 0 && ends[1].0 == rows - 1).then_some(())?;
            Some(ends.map(|end| end.1))
        };
        let words = (2..=MAX_WIDTH).contains(&cols).then(|| Words::new(cols, ends.is_some()))?;
        Some(Self { instance, places, rows, cols, ends, words })
    }

    /// A bound on the bits of the count. A path or a cycle is determined by the set of faces on one
    /// side of it, so there are at most 2^faces.
    fn max_bits(&self) -> usize {
        // By Euler's formula, each cell adds a face for each earlier neighbour after its first.
        let earlier = |node| self.instance.successors[node].iter().filter(|&&it| it < node).count();
        self.instance.nodes().map(|node| earlier(node).saturating_sub(1)).sum()
    }

    fn passes(&self, modulus: Option<Modulus>) -> usize {
        // Each prime gives almost 63 bits. A few more bits are needed, since the combined remainder
        // is signed.
        modulus.map_or((self.max_bits() + 3).div_ceil(63), |_| 1)
    }

    /// The estimated time in nanoseconds, on one thread.
    pub(crate) fn cost(&self, modulus: Option<Modulus>) -> f64 {
        let steps = self.rows as f64 * self.cols as f64 * self.passes(modulus) as f64;
        let is_cached = self.words.bytes() <= CACHED_BYTES;
        let word_cost = if is_cached { CACHED_WORD_COST } else { WORD_COST };
        steps * (word_cost * self.words.len() as f64 + 20.0)
    }

    pub(crate) fn count(&self, modulus: Option<Modulus>, budget: &Budget) -> Result<UBig, Halt> {
        let bytes = self.words.bytes();
        // The lists of runs take up to a quarter as much as one array.
        let shared_bytes = (size_of::<CellMoves>() * self.rows * self.cols) as u64 + bytes / 4;
        check_time(self.cost(modulus), "counting these walks", super::TOO_SLOW_ADVICE)?;
        budget.require(bytes.saturating_add(shared_bytes), "counting these walks")?;
        let moduli: Vec<Modulus> = match modulus {
            Some(modulus) => vec![modulus],
            None => primes_below(1 << 63).take(self.passes(None)).collect(),
        };
        let fit = |&arrays: &usize| budget.fits(arrays as u64 * bytes + shared_bytes).is_ok();
        let arrays = (1..=moduli.len().min(2 * budget.threads())).take_while(fit).count();
        let threads = budget.threads().min(arrays);
        let passes = moduli.chunks(arrays / threads);
        let (sites, done) = (&self.sites(), AtomicU64::new(0));
        let runs = &self.runs(budget)?;
        let total = Some((sites.len() * passes.len()) as u64);
        let report = || budget.report("counting", done.fetch_add(1, Ordering::Relaxed), total);
        let residues = parallel::map(threads, passes, |moduli| match *moduli {
            [one, other] => self.residues(sites, runs, [one, other], &report).map(Vec::from),
            _ => self.residues(sites, runs, [moduli[0]], &report).map(Vec::from),
        });
        let residues = residues.into_iter().collect::<Result<Vec<_>, Stop>>()?.concat();
        if modulus.is_some() {
            return Ok(residues[0].into());
        }
        let mut known = Remainders::new(1);
        moduli.iter().zip(residues).for_each(|(&prime, residue)| known.add(prime, &[residue]));
        Ok(Integers::to_count(known.values.remove(0)))
    }

    /// The runs for each column, and each height that a block's prefix can have.
    fn runs(&self, budget: &Budget) -> Result<Vec<Vec<Runs>>, Stop> {
        let of_column = |col| {
            let heights =
                0..=GROUND + prefix_length(&self.words, col) + usize::from(self.ends.is_some());
            let runs = heights.map(|height| Runs::new(&self.words, col, height)).collect();
            budget.check().map(|()| runs)
        };
        (0..self.cols).map(of_column).collect()
    }

    /// The moves allowed at each cell of the bounding rectangle, in reading order. Blocked cells
    /// are included.
    fn sites(&self) -> Vec<CellMoves> {
        let blocked = CellMoves { right: false, down: false, optional: true };
        let mut sites = vec![blocked; self.rows * self.cols];
        for (node, &(row, col)) in (0..).zip(&self.places) {
            let leads_to = |place| {
                self.instance.successors[node].iter().any(|&it| self.places[it as usize] == place)
            };
            let is_exit = row + 1 == self.rows && self.ends.is_some_and(|ends| ends[1] == col);
            sites[row * self.cols + col] = CellMoves {
                right: leads_to((row, col + 1)),
                down: leads_to((row + 1, col)) || is_exit,
                optional: !self.instance.visits.is_tour(),
            };
        }
        sites
    }

    fn residues<const L: usize>(
        &self,
        sites: &[CellMoves],
        runs: &[Vec<Runs>],
        modulus: [Modulus; L],
        report: &dyn Fn() -> Result<(), Stop>,
    ) -> Result<[u64; L], Stop> {
        let mut sweep = Sweep::new((&self.words, runs), modulus, self.ends.map(|ends| ends[0]));
        // A cycle closes with a move along a row, and a tour with the last such move.
        let (last, mut cycles) = (sites.iter().rposition(|site| site.right), [0; L]);
        for (place, &site) in sites.iter().enumerate() {
            if self.ends.is_none()
                && site.right
                && (self.instance.is_cycle() || Some(place) == last)
            {
                cycles = sweep.add_closed(cycles, place % self.cols);
            }
            report()?;
            sweep.step(place % self.cols, site);
        }
        Ok(self.ends.map_or(cycles, |ends| sweep.leaving_at(ends[1])))
    }
}
