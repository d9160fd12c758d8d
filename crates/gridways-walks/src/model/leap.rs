//! One way in which a piece can move.

use crate::Point;

/// One way to move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Leap {
    pub(crate) offset: Point,
    /// The cells on the way that must be free, as offsets from the cell that the leap leaves.
    pub(crate) legs: Vec<Point>,
    /// Whether one move may repeat the leap.
    pub(crate) rides: bool,
}

impl Leap {
    pub(crate) fn plain(offset: Point) -> Self {
        Self { offset, legs: Vec::new(), rides: false }
    }

    /// The leap that undoes this one, over the same cells.
    pub(crate) fn reversed(&self) -> Self {
        let legs = self.legs.iter().rev().map(|&leg| leg - self.offset).collect();
        Self { offset: -self.offset, legs, rides: self.rides }
    }

    /// Whether this leap can make every move that `other` can.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let has_no_extra_legs = self.legs.is_empty() || self.legs == other.legs;
        self.offset == other.offset && has_no_extra_legs && self.rides >= other.rides
    }
}
