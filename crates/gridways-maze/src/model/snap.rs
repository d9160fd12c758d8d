//! Moving an end to the nearest cell where the agent can stand.

use std::str::FromStr;

use gridways_core::internal::text::number;
use gridways_core::internal::{ErrorExt, excerpt};
use gridways_core::{Cell, Error};

use super::frame::Frame;
use super::lattice::Lattice;
use super::map::Map;

/// How far a start or goal may move, in a straight line, if the agent cannot stand there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snap {
    /// The bits of a float, so that `Snap` can derive `Eq`.
    length: u64,
    is_in_metres: bool,
}

impl Snap {
    /// At most this many cells.
    pub fn cells(cells: f64) -> Self {
        Self { length: cells.to_bits(), is_in_metres: false }
    }

    /// At most this many metres, on a map that has a [`Frame`].
    pub fn metres(metres: f64) -> Self {
        Self { length: metres.to_bits(), is_in_metres: true }
    }

    /// The greatest squared distance, in cells of `map`, that an end may move.
    pub(crate) fn squared_on(self, map: &Map) -> Result<f64, Error> {
        let unit = if self.is_in_metres {
            Frame::cell_metres(map.frame, "<<snap>> in metres")?
        } else {
            1.0
        };
        let cells = f64::from_bits(self.length) / unit;
        if cells.is_nan() || cells < 0.0 {
            return Err(Error::invalid("<<snap>> is a length of 0 or more, such as 2"));
        }
        // The tolerance makes 0.15 m count as 3 cells of 0.05 m.
        Ok(cells * cells * (1.0 + 1e-12))
    }
}

/// From cells, as `2.5`, or metres, as `0.3m`.
impl FromStr for Snap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let snap = match text.trim().strip_suffix('m') {
            Some(metres) => number(metres.trim()).map(Self::metres),
            None => number(text.trim()).map(Self::cells),
        };
        snap.ok_or_else(|| {
            Error::invalid(format!(
                "'{}' is not a length; give cells or metres, such as <<snap=2>> or <<snap=0.3m>>",
                excerpt(text)
            ))
        })
    }
}

/// The open cell nearest to `cell` within a squared distance of `most`, and of equally near ones
/// the first in reading order. It is `cell` itself if there is none. O(the cells within that distance).
pub(crate) fn nearest_open(map: &Map, cell: Cell, most: f64) -> Cell {
    let (lattice, mut best) = (Lattice { size: map.size(), ..map.lattice() }, None::<(u64, Cell)>);
    // No cell on the rim of a square is nearer than its radius times this.
    let spacing = if lattice.hex.is_some() { 0.5 } else { lattice.aspect.min(1.0) };
    let [rows, cols] = [lattice.size.rows, lattice.size.cols].map(|count| (count - 1) as i32);
    // Growing squares are searched, until the rim of one is farther than the best cell so far.
    for radius in 0..=rows.max(cols) {
        if (f64::from(radius) * spacing).powi(2)
            > best.map_or(most, |(away, _)| f64::from_bits(away))
        {
            break;
        }
        let within = |last: i32| -radius.min(last)..=radius.min(last);
        let sides = |last: i32| [-radius, radius].into_iter().filter(move |_| radius <= last);
        let across = sides(rows).flat_map(|down| within(cols).map(move |right| (down, right)));
        let upright = sides(cols).flat_map(|right| within(rows).map(move |down| (down, right)));
        let open = across
            .chain(upright)
            .filter_map(|by| lattice.shifted(cell, by))
            .filter(|&other| map.is_open(other));
        let near = open
            .map(|other| (lattice.squared_distance(cell, other), other))
            .filter(|&(away, _)| away <= most);
        // The bits of floats that are not negative sort as the floats do.
        best = near.map(|(away, other)| (away.to_bits(), other)).chain(best).min();
    }
    best.map_or(cell, |(_, nearest)| nearest)
}
