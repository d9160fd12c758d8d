//! Pieces: sets of leaps that may be lame, and may repeat.

use std::str::FromStr;

use gridways_core::internal::{ErrorExt, excerpt};

use super::betza::{self, GIRAFFE, NAMED};
use super::leap::Leap;
use crate::{Error, Point};

const MAX_OFFSETS: usize = 1024;
const MAX_OFFSET: u64 = 1_000_000;

/// How a piece moves. The default is the knight.
///
/// Its text is one of [`Piece::NAMES`], or Betza notation: the atoms `W F D N A H C Z G`, the
/// shorthands `K R B Q`, a doubled atom for a rider, and `n` before an atom for a lame leaper.
///
/// ```
/// use gridways_walks::Piece;
///
/// assert_eq!("horse".parse::<Piece>()?, "nN".parse()?);
/// assert_eq!("wazir".parse::<Piece>()?, Piece::parse_offsets("0,1 1,0 0,-1 -1,0")?);
/// # Ok::<(), gridways_walks::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Sorted. No leap [covers](Leap::covers) another.
    leaps: Vec<Leap>,
}

impl Piece {
    /// The names that [`str::parse`] takes. `horse` and `elephant` are those of xiangqi.
    pub const NAMES: &'static [&'static str] = betza::NAMES;

    /// A leaper with exactly these moves. Each is a number of rows down and a number of columns
    /// right.
    pub fn from_offsets<P: Into<Point>>(
        offsets: impl IntoIterator<Item = P>,
    ) -> Result<Self, Error> {
        let offsets: Vec<Point> =
            offsets.into_iter().take(MAX_OFFSETS + 1).map(Into::into).collect();
        let length = |offset: &Point| offset.row.unsigned_abs().max(offset.col.unsigned_abs());
        if offsets.is_empty() {
            Err(Error::invalid("there are no offsets; list at least one, such as '0,1 1,0'"))
        } else if offsets.len() > MAX_OFFSETS {
            Err(Error::too_large(format!("a piece has at most {MAX_OFFSETS} offsets; list fewer")))
        } else if offsets.iter().any(|offset| length(offset) > MAX_OFFSET) {
            Err(Error::too_large("an offset is past the limit of a million cells; shorten it"))
        } else {
            Ok(Self::new(offsets.into_iter().map(Leap::plain).collect()))
        }
    }

    /// As [`from_offsets`](Self::from_offsets), from `0,1 1,0`, `0,1;1,0` or `[(0, 1), (1, 0)]`.
    pub fn parse_offsets(text: &str) -> Result<Self, Error> {
        let malformed = || {
            Error::invalid(format!(
                "'{}' is not a list of offsets; write ROWS,COLS pairs, such as '0,1 1,0 -1,2'",
                excerpt(text)
            ))
        };
        let mut offsets = Vec::new();
        for group in text.split(['(', ')', '[', ']', '{', '}', ';', '；', '/']) {
            // Spaces separate the pairs, except beside a comma.
            let sides: Vec<&str> = group.split([',', '，']).map(str::trim).collect();
            for pair in sides.join(",").trim_matches(',').split_whitespace() {
                offsets.push(Point::parse(pair).ok_or_else(malformed)?);
            }
        }
        Self::from_offsets(offsets)
    }

    pub(crate) fn new(mut leaps: Vec<Leap>) -> Self {
        leaps.sort_unstable();
        leaps.dedup();
        let group = leaps.chunk_by(|a, b| a.offset == b.offset);
        let needed = group.flat_map(|group| {
            group.iter().filter(|&leap| !group.iter().any(|by| by != leap && by.covers(leap)))
        });
        Self { leaps: needed.cloned().collect() }
    }

    pub(crate) fn riding(&self) -> Self {
        let ride = |leap: &Leap| Leap { rides: leap.offset != Point::default(), ..leap.clone() };
        Self::new(self.leaps.iter().map(ride).collect())
    }

    pub(crate) fn into_leaps(self) -> Vec<Leap> {
        self.leaps
    }
}

impl Default for Piece {
    fn default() -> Self {
        Self::new(betza::atom((1, 2), false, false).collect())
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_ascii_lowercase().replace(['_', ' '], "-");
        let name = name.strip_prefix("xiangqi-").unwrap_or(&name);
        match NAMED.iter().find(|(known, _)| *known == name) {
            Some(&(_, GIRAFFE)) => Self::parse_offsets(GIRAFFE),
            Some((_, notation)) => betza::parse(notation).map(Self::new),
            None => betza::parse(text.trim()).map(Self::new),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_are_read_as_people_write_them() {
        let wanted = Piece::from_offsets([(0, 1), (-1, 2)]);
        for text in ["0,1 -1,2", "0, 1  -1 ,2", "[(0, 1), (-1, 2)]", "0,1;-1,2;", "-1,2 0,1 0,1"] {
            assert_eq!(Piece::parse_offsets(text), wanted, "{text}");
        }
        for text in ["", "1", "0,1,1,0", "0 1", "a,b", "0,1e7"] {
            assert!(Piece::parse_offsets(text).is_err(), "{text}");
        }
    }

    #[test]
    fn every_name_has_its_moves() {
        let counts = Piece::NAMES.iter().map(|name| name.parse::<Piece>().unwrap().leaps.len());
        assert_eq!(counts.collect::<Vec<_>>(), [8, 8, 4, 4, 8, 4, 4, 8, 8, 8, 8, 4, 8]);
        assert_eq!("Xiangqi Horse".parse::<Piece>(), "nN".parse());
        assert_eq!("knight".parse(), Ok(Piece::default()));
    }
}
