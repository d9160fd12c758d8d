//! What the generators of data sets share: a range of lengths, a share of items that cannot be
//! solved, and distinct items.

use std::collections::HashSet;
use std::fmt;
use std::ops::{Bound, ControlFlow, Range, RangeBounds};

use crate::internal::{Budget, ErrorExt, Halt, Random, conclude};
use crate::{Error, Outcome};

/// The lengths from `least` to `most`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lengths {
    /// The shortest.
    pub least: u64,
    /// The longest; `u64::MAX` for no bound.
    pub most: u64,
}

impl Lengths {
    /// Every length.
    pub const ANY: Self = Self { least: 0, most: u64::MAX };

    /// The lengths in `range`, which may be none.
    pub fn new(range: impl RangeBounds<u64>) -> Self {
        let least = match range.start_bound() {
            Bound::Included(&least) => least,
            Bound::Excluded(&below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        match range.end_bound() {
            Bound::Included(&most) => Self { least, most },
            Bound::Excluded(0) => Self { least: least.max(1), most: 0 },
            Bound::Excluded(&above) => Self { least, most: above - 1 },
            Bound::Unbounded => Self { least, most: u64::MAX },
        }
    }

    /// Refuses a range that is empty.
    pub fn check(self) -> Result<Self, Error> {
        if self.least <= self.most {
            return Ok(self);
        }
        Err(Error::invalid(format!(
            "no length is from {self}; give <<length>> its lower end first"
        )))
    }

    /// Whether `length` is one of them.
    #[inline]
    pub fn contains(self, length: u64) -> bool {
        (self.least..=self.most).contains(&length)
    }
}

impl fmt::Display for Lengths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { least, most: u64::MAX } => write!(f, "{least} or more"),
            Self { least, most } if least == most => write!(f, "{least}"),
            Self { least, most } => write!(f, "{least} to {most}"),
        }
    }
}

/// Picks a given fraction of the items of a series. After each block of ten items, the number picked
/// so far is exact to the nearest item. Within a block, the choice is random.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    billionths: u128,
}

impl Share {
    const BLOCK: u64 = 10;
    const WHOLE: u128 = 1_000_000_000;

    /// From 0 to 1. `option` names it in the error.
    pub fn new(share: f64, option: &str) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&share) {
            return Err(Error::invalid(format!(
                "<<{option}>> is a share from 0 to 1, not {share}; for a quarter, give 0.25"
            )));
        }
        Ok(Self { billionths: (share * Self::WHOLE as f64).round() as u128 })
    }

    /// Whether the item with this `number` in the series of `seed` is picked.
    pub fn picks(self, seed: u64, number: u64) -> bool {
        let block = number / Self::BLOCK;
        let before = |block: u64| {
            (u128::from(block) * u128::from(Self::BLOCK) * self.billionths + Self::WHOLE / 2)
                / Self::WHOLE
        };
        let quota = before(block + 1) - before(block);
        quota > 0 && {
            let mut ranks: [u8; Self::BLOCK as usize] = std::array::from_fn(|rank| rank as u8);
            Random::for_draw(seed, block, u64::MAX).shuffle(&mut ranks);
            u128::from(ranks[(number % Self::BLOCK) as usize]) < quota
        }
    }
}

/// The items of a series so far, as hashes. A collision only causes a new item to be drawn again.
/// The hash function is fixed here, so that collisions are the same on every platform.
#[derive(Default)]
pub struct Seen(HashSet<u64>);

impl Seen {
    /// Adds the item that is encoded as `words`, and returns whether it is new.
    pub fn insert(
        &mut self,
        words: impl Iterator<Item = u64>,
        budget: &Budget,
    ) -> Result<bool, Error> {
        if self.0.len() == self.0.capacity() {
            // The table, and the one of twice the size that replaces it.
            budget.require(32 * self.0.len() as u64, "keeping so many items distinct")?;
        }
        let hash = words.fold(0, |hash: u64, word| {
            // The finaliser of SplitMix64.
            let hash = (hash ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
            let hash = (hash ^ hash >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let hash = (hash ^ hash >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            hash ^ hash >> 31
        });
        Ok(self.0.insert(hash))
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.0.len() as u64
    }

    /// The most attempts to make at one item that has this many `cells`. The first term is as many
    /// as take a few tenths of a second: about 59,000 for 21x21. The second adds 32 for each item
    /// seen, since finding the last of n equally likely items takes about n attempts.
    pub fn max_draws(&self, cells: usize) -> u64 {
        ((1 << 25) / (cells as u64 + 128)).max(32) + 32 * self.count()
    }
}

/// Delivers the items with the wanted numbers, in order. Items are drawn on any thread, but a
/// duplicate is redrawn here, so a distinct series is the same at any thread count.
pub struct Series {
    wanted: Range<u64>,
    next: u64,
    seen: Option<Seen>,
    failed: Option<Error>,
}

impl Series {
    /// A `distinct` series is generated from item 0, since each item depends on those before it.
    pub fn new(wanted: Range<u64>, distinct: bool) -> Self {
        let next = if distinct && !wanted.is_empty() { 0 } else { wanted.start };
        Self { wanted, next, seen: distinct.then(Seen::default), failed: None }
    }

    /// The number of the first item to draw, and how many to draw.
    pub fn to_make(&self) -> (u64, u64) {
        (self.next, self.wanted.end.saturating_sub(self.next))
    }

    /// Passes the next item to `each` if its number is wanted. In a distinct series,
    /// `make_new(item, number, seen)` first replaces it if it is a duplicate.
    pub fn hand_over<T>(
        &mut self,
        outcome: Outcome<T>,
        make_new: impl FnOnce(T, u64, &mut Seen) -> Result<T, Halt>,
        each: impl FnOnce(Outcome<T>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let number = self.next;
        self.next += 1;
        let outcome = match (outcome, &mut self.seen) {
            (Outcome::Answered(item), Some(seen)) => conclude(make_new(item, number, seen)),
            (other, _) => Ok(other),
        };
        match outcome {
            Ok(outcome) if number >= self.wanted.start => return each(outcome),
            Ok(Outcome::Answered(_)) => return ControlFlow::Continue(()),
            // An earlier item was stopped. The wanted items depend on it, so the series ends.
            Ok(stopped) => _ = each(stopped),
            Err(error) => self.failed = Some(error),
        }
        ControlFlow::Break(())
    }

    /// The error that ended the series, if one did.
    pub fn finish(self) -> Result<(), Error> {
        self.failed.map_or(Ok(()), Err)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_exact_after_every_ten_and_favours_no_place() {
        for (share, of_1000) in [(0.0, 0), (0.003, 3), (0.25, 250), (0.5, 500), (1.0, 1000)] {
            let share = Share::new(share, "share").unwrap();
            assert_eq!((0..1000).filter(|&number| share.picks(7, number)).count(), of_1000);
        }
        let half = Share::new(0.5, "share").unwrap();
        for place in 0..10 {
            let times = (0..1000).filter(|&block| half.picks(1, 10 * block + place)).count();
            assert!((430..570).contains(&times), "{place}: {times}");
        }
        assert!([-0.1, 25.0, f64::NAN].iter().all(|&share| Share::new(share, "share").is_err()));
    }

    #[test]
    fn ranges_keep_their_own_kind_of_ends() {
        assert_eq!([Lengths::new(2..5), Lengths::new(2..=4)], [Lengths { least: 2, most: 4 }; 2]);
        assert_eq!(Lengths::new(..), Lengths::ANY);
        assert!(Lengths::new(..0).check().is_err() && Lengths::new(3..3).check().is_err());
    }
}
