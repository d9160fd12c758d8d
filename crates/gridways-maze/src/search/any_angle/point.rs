//! Points of the plane, and the corners of walls.

use gridways_core::Cell;
use gridways_core::internal::named;

/// Where in its cell an end of an any-angle path lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Anchor {
    /// The middle.
    #[default]
    Centre,
    /// The top left corner, as in the Grid-based Path Planning Competition.
    Corner,
}

named!(Anchor, "anchor", { Centre => "centre", Corner => "corner" });

/// In half cells from the map's top left corner: a cell's corners are even, and its centre is odd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) y: i64,
    pub(crate) x: i64,
}

impl Point {
    pub(crate) fn of(cell: Cell, anchor: Anchor) -> Self {
        let inset = i64::from(anchor == Anchor::Centre);
        Self { y: 2 * i64::from(cell.row) + inset, x: 2 * i64::from(cell.col) + inset }
    }

    /// The coordinates that users see, in which a cell's centre is at its row and column.
    pub(crate) fn position(self) -> [f64; 2] {
        [self.y, self.x].map(|halves| (halves - 1) as f64 / 2.0)
    }

    /// The length of a polyline, in cells.
    pub(crate) fn polyline_length(points: &[Self]) -> f64 {
        points.windows(2).fold(0.0, |sum, leg| sum + leg[0].distance(leg[1])) / 2.0
    }

    /// In half cells.
    #[inline]
    pub(crate) fn distance(self, other: Self) -> f64 {
        let (down, right) = ((self.y - other.y) as f64, (self.x - other.x) as f64);
        (down * down + right * right).sqrt()
    }

    #[inline]
    pub(super) fn to(self, other: Self) -> Self {
        Self { y: other.y - self.y, x: other.x - self.x }
    }

    /// Zero if the two are parallel.
    #[inline]
    pub(super) fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    /// Mirrored in the main diagonal if `transpose` is set, and otherwise unchanged.
    #[inline]
    pub(super) fn transposed(self, transpose: bool) -> Self {
        if transpose { Self { y: self.x, x: self.y } } else { self }
    }
}

/// A convex corner: a grid point at which exactly one of the four cells is a wall.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Corner {
    pub(super) at: Point,
    /// The direction of the wall cell: 1 or −1 on each axis.
    pub(super) wall: Point,
}

impl Corner {
    /// Whether a path that passes the corner with this `heading` can turn only towards the wall's
    /// horizontal face. Otherwise it can turn only towards the vertical face.
    #[inline]
    pub(super) fn wraps_horizontal(self, heading: Point) -> bool {
        heading.x * self.wall.x > 0 || heading.y * self.wall.y < 0
    }

    /// The heading that allows the widest turn towards the horizontal face, or else the vertical
    /// one. It is the heading along the other face.
    pub(super) fn widest_heading(self, is_horizontal: bool) -> Point {
        if is_horizontal {
            Point { y: -self.wall.y, x: 0 }
        } else {
            Point { y: 0, x: -self.wall.x }
        }
    }

    /// Of two headings that wrap the given face, whether the first makes the larger angle with it.
    #[inline]
    pub(super) fn is_wider(self, is_horizontal: bool, one: Point, other: Point) -> bool {
        let sense = self.wall.x * self.wall.y;
        one.cross(other) * if is_horizontal { sense } else { -sense } > 0
    }
}
