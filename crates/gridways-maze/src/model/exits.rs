//! Sets of steps, for one-way cells.

use std::fmt;
use std::str::FromStr;

use gridways_core::Error;
use gridways_core::internal::text::bare_words;
use gridways_core::internal::{ErrorExt, excerpt};

use super::direction::{self, LINK, NAMES};

/// The direction that each bit of [`Exits`] stands for.
const DIRECTIONS: [usize; 16] = [3, 1, 2, 0, 6, 7, 5, 4, 15, 19, 17, 13, 14, 18, 16, 12];

const BITS: [u16; LINK] = {
    let (mut bits, mut bit) = ([0; LINK], 0);
    while bit < DIRECTIONS.len() {
        bits[DIRECTIONS[bit]] = 1 << bit;
        bit += 1;
    }
    bits
};

/// The steps by which a cell may be left. A step is named by what it adds to the row and the column.
///
/// From the lowest, the bits are `U`, `D`, `L`, `R`, `UL`, `UR`, `DL` and `DR`, and then the
/// knight's steps `UUL`, `UUR`, `DDL`, `DDR`, `ULL`, `URR`, `DLL` and `DRR`.
///
/// ```
/// assert_eq!("U,R".parse(), Ok(gridways_maze::Exits(1 + 8)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exits(pub u16);

impl Exits {
    /// Every step, as for an ordinary cell.
    pub const ALL: Self = Self(u16::MAX);

    /// The rows down and the columns right of each step.
    pub fn offsets(self) -> impl Iterator<Item = [i32; 2]> {
        self.directions().map(|dir| direction::OFFSETS[dir].into())
    }

    fn directions(self) -> impl Iterator<Item = usize> {
        DIRECTIONS.into_iter().filter(move |&dir| self.has(dir))
    }

    #[inline]
    pub(crate) fn has(self, dir: usize) -> bool {
        self.0 & BITS[dir] != 0
    }

    /// From a bit for each direction.
    pub(crate) fn of_directions(set: u32) -> Self {
        Self(direction::each_of(set).fold(0, |bits, dir| bits | BITS[dir]))
    }
}

/// From names with commas between them, in either case. The empty text gives no exit.
impl FromStr for Exits {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        bare_words(text).try_fold(Self(0), |exits, name| {
            let dir = DIRECTIONS.into_iter().find(|&dir| NAMES[dir].eq_ignore_ascii_case(name));
            dir.map(|dir| Self(exits.0 | BITS[dir])).ok_or_else(|| {
                Error::invalid(format!(
                    "'{}' is not a step; write U, D, L, R, UL, UR, DL or DR, with commas between them",
                    excerpt(name)
                ))
            })
        })
    }
}

impl fmt::Display for Exits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.directions().map(|dir| NAMES[dir])).join(","))
    }
}
