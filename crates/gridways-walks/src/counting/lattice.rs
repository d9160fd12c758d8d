//! Counts by binomial coefficients, for a piece with one or two linearly independent leaps.
//!
//! The target fixes how often each leap is made, and every order of those leaps is a walk. Walks
//! that meet a blocked cell are subtracted by inclusion and exclusion: each is counted at the first
//! blocked cell that it meets.

use gridways_core::internal::{Budget, Checkpoint, GridExt, Halt};

use crate::algebra::binomial::{BinomialTable, binomial};
use crate::algebra::{Integers, Ring};
use crate::feasibility::check_time;
use crate::model::setup::Setup;
use crate::{Count, IBig, Method, Point, Steps, Stop, UBig};

/// A cell, as the number of times that a walk from the start to it makes each of the two leaps.
type Leaps = [u64; 2];

/// The walks of a question, as paths that go right and down through a rectangle.
pub(crate) struct Lattice {
    /// `None` if the leaps cannot add up to a walk that the question allows.
    target: Option<Leaps>,
    /// The blocked cells that a walk can meet, sorted.
    blocks: Vec<Leaps>,
}

/// The number of walks between two cells. `None` if the formula does not apply, or if a pass over
/// the board is quicker.
pub(crate) fn count(setup: &Setup, budget: &Budget) -> Result<Option<Count>, Halt> {
    let Some(lattice) = Lattice::new(setup).filter(|_| setup.method == Method::Auto) else {
        return Ok(None);
    };
    let Some(target) = lattice.target else {
        return Ok(Some(Count { count: Some(UBig::ZERO), ..Count::default() }));
    };
    let (moves, blocks) = (target[0] + target[1], lattice.blocks.len() as f64);
    let count = match setup.modulus {
        _ if lattice.blocks.is_empty() => binomial(moves, target[0], setup.modulus, budget)?,
        // A table costs about as much as ten coefficients that are computed one by one.
        Some(modulus)
            if moves as f64 <= blocks * blocks * target[0].min(target[1]) as f64 / 8.0
                && budget.fits(BinomialTable::bytes(moves, modulus)).is_ok() =>
        {
            let table = BinomialTable::new(moves, modulus, budget)?;
            lattice.avoiding_blocks(target, &modulus, budget, |n, k| Ok(table.get(n, k)))?.into()
        }
        Some(modulus) => {
            let one = |n, k| Ok(binomial(n, k, Some(modulus), budget)? % modulus.value());
            let factors = target[0].min(target[1]).min(modulus.value()) as f64;
            check_time(blocks * blocks * factors, "this count", "block fewer cells")?;
            lattice.avoiding_blocks(target, &modulus, budget, one)?.into()
        }
        // One exact coefficient takes about as long as a pass over four rows of the rectangle.
        None if blocks * blocks > target[0].min(target[1]) as f64 && fits_a_grid(target) => {
            return Ok(None);
        }
        None => {
            let one = |n, k| Ok(IBig::from(binomial(n, k, None, budget)?));
            Integers::to_count(lattice.avoiding_blocks(target, &Integers, budget, one)?)
        }
    };
    let is_shortest =
        setup.steps == Steps::Fewest && (!count.is_zero() || lattice.has_walk(budget)?);
    Ok(Some(Count { count: Some(count), steps: is_shortest.then_some(moves), ..Count::default() }))
}

fn fits_a_grid([rows, cols]: Leaps) -> bool {
    rows.saturating_mul(cols) < 1 << 24
}

impl Lattice {
    /// `None` if the leaps are not independent, or if something other than a few blocked cells may
    /// be in the way.
    pub(crate) fn new(setup: &Setup) -> Option<Self> {
        let (from, to) = setup.from.zip(setup.to)?;
        let (one, other) = match &setup.leaps[..] {
            // With one leap, add a second at right angles. A walk must then use it 0 times.
            [one] => (one.offset, Point::new(one.offset.col, -one.offset.row)),
            [one, other] => (one.offset, other.offset),
            _ => return None,
        };
        let cross = |a: Point, b: Point| {
            i128::from(a.row) * i128::from(b.col) - i128::from(a.col) * i128::from(b.row)
        };
        let determinant = cross(one, other);
        let board = setup.board;
        let has_walls = board.thin_walls.is_some()
            || board.obstacles().is_some_and(|grid| grid.count_open() < grid.size().cells());
        if determinant == 0 || has_walls || setup.rides() || !setup.is_flat() {
            return None;
        }
        // Cramer's rule.
        let leaps_to = |point: Point| {
            let products = [cross(point - from, other), cross(one, point - from)];
            let times = products.map(|product| product / determinant);
            let is_whole = products.iter().all(|product| product % determinant == 0);
            (is_whole && times.iter().all(|&it| it >= 0)).then_some(times)
        };
        let no_walk = Some(Self { target: None, blocks: Vec::new() });
        let Some([first, second]) = leaps_to(to) else { return no_walk };
        let moves = i64::try_from(first + second).ok()? as u64;
        let is_in_time = |steps| moves == steps || setup.at_most && moves < steps;
        if setup.leaps.len() == 1 && second > 0 || !setup.given_steps().is_none_or(is_in_time) {
            return no_walk;
        }
        // All walks stay within a parallelogram, of which the ends are two corners.
        let is_on_board = |leap: Point, times: i128| {
            let is_within = |from: i64, step: i64, side: u32| {
                (0..side.into()).contains(&(i128::from(from) + i128::from(step) * times))
            };
            board.size().is_none_or(|it| {
                is_within(from.row, leap.row, it.rows) && is_within(from.col, leap.col, it.cols)
            })
        };
        if !is_on_board(one, first) || !is_on_board(other, second) {
            return None;
        } else if setup.blocked_end().is_some() {
            return no_walk;
        }
        let blocks = setup.blocks.iter().filter_map(|&block| leaps_to(block));
        let blocks = blocks.filter(|it| it[0] <= first && it[1] <= second);
        let mut blocks: Vec<Leaps> = blocks.map(|it| it.map(|times| times as u64)).collect();
        blocks.sort_unstable();
        blocks.dedup();
        let target = [first as u64, second as u64];
        // With more pairs of blocked cells than cells, a pass over the board is quicker.
        let cells = (target[0] + 1).saturating_mul(target[1] + 1);
        ((blocks.len() as u64).pow(2) <= 4 * cells.min(1 << 60))
            .then_some(Self { target: Some(target), blocks })
    }

    /// The walks to `target` that meet no blocked cell. O(blocks²) calls of `binomial`.
    fn avoiding_blocks<R: Ring>(
        &self,
        target: Leaps,
        ring: &R,
        budget: &Budget,
        binomial: impl Fn(u64, u64) -> Result<R::Value, Halt>,
    ) -> Result<R::Value, Halt> {
        let between =
            |from: Leaps, to: Leaps| binomial(to[0] - from[0] + to[1] - from[1], to[0] - from[0]);
        // For each blocked cell, and then the target: the walks to it that meet no earlier one.
        let mut first_meetings: Vec<R::Value> = Vec::new();
        for &cell in self.blocks.iter().chain([&target]) {
            let mut blocked = R::Value::default();
            for (&block, walks) in self.blocks.iter().zip(&first_meetings) {
                if block[1] <= cell[1] {
                    ring.add_product(&mut blocked, walks, &between(block, cell)?);
                }
            }
            let mut walks = between([0, 0], cell)?;
            ring.add(&mut walks, &ring.negate(&blocked));
            first_meetings.push(walks);
            budget.report(
                "counting",
                first_meetings.len() as u64,
                Some(self.blocks.len() as u64 + 1),
            )?;
        }
        Ok(first_meetings.pop().unwrap_or_default())
    }

    /// Whether there is a walk. A run of rows or columns without a blocked cell is as passable as a
    /// single one, so it searches a rectangle of O(blocks²) cells.
    pub(crate) fn has_walk(&self, budget: &Budget) -> Result<bool, Stop> {
        let Some(target) = self.target else { return Ok(false) };
        let [rows, cols] = [0, 1].map(|axis| {
            let lines = self.blocks.iter().flat_map(|block| [block[axis], block[axis] + 1]);
            let mut lines: Vec<u64> = lines.chain([0]).filter(|&it| it <= target[axis]).collect();
            lines.sort_unstable();
            lines.dedup();
            lines
        });
        let mut checkpoint = Checkpoint::new(budget, "searching", Some(rows.len() as u64));
        let (mut reached, mut blocks) = (vec![false; cols.len()], self.blocks.iter().peekable());
        for (done, &row) in (0..).zip(&rows) {
            let mut from_left = row == 0;
            for (is_reached, &col) in reached.iter_mut().zip(&cols) {
                let is_open = blocks.next_if_eq(&&[row, col]).is_none();
                *is_reached = is_open && (*is_reached || from_left);
                from_left = *is_reached;
            }
            checkpoint.spend(cols.len(), done)?;
        }
        Ok(reached[cols.len() - 1])
    }
}
