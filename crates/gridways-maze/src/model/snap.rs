//! Moving an end to the nearest cell where the agent can stand.

use std::str::FromStr;

use gridways_core::internal::text::number;
use gridways_core::internal::{ErrorExt, excerpt};
use gridways_core::{Cell, Error};

use super::frame::Frame;
use super::map::Map;
use super::route::squared_distance;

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
    pub(crate) fn squared_on(self, map: &Map) -> Result<u64, Error> {
        let unit = if self.is_in_metres { Frame::needed(map.frame)?.resolution() } else { 1.0 };
        let cells = f64::from_bits(self.length) / unit;
        if cells.is_nan() || cells < 0.0 {
            return Err(Error::invalid("<<snap>> is a length of 0 or more, such as 2"));
        }
        // The tolerance makes 0.15 m count as 3 cells of 0.05 m.
        Ok((cells * cells * (1.0 + 1e-12)) as u64)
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
pub(crate) fn nearest_open(map: &Map, cell: Cell, most: u64) -> Cell {
    let (size, mut best) = (map.size(), None::<(u64, Cell)>);
    // Growing squares are searched, until the rim of one is farther than the best cell so far.
    for radius in 0..size.rows.max(size.cols) {
        if u64::from(radius).pow(2) > best.map_or(most, |(away, _)| away) {
            break;
        }
        let within = |at: u32, count: u32| {
            at.saturating_sub(radius)..count.min(at.saturating_add(radius) + 1)
        };
        let sides = |at: u32, count: u32| {
            [at.checked_sub(radius), at.checked_add(radius)]
                .into_iter()
                .flatten()
                .filter(move |&at| at < count)
        };
        let rows = sides(cell.row, size.rows)
            .flat_map(|row| within(cell.col, size.cols).map(move |col| Cell::new(row, col)));
        let cols = sides(cell.col, size.cols)
            .flat_map(|col| within(cell.row, size.rows).map(move |row| Cell::new(row, col)));
        let open = rows.chain(cols).filter(|&other| map.is_open(other));
        let near = open
            .map(|other| (squared_distance(cell, other), other))
            .filter(|&(away, _)| away <= most);
        best = near.chain(best).min();
    }
    best.map_or(cell, |(_, nearest)| nearest)
}
