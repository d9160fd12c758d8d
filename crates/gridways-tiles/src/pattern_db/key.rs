//! Which tables a goal needs.

use gridways_core::internal::{ErrorExt, named};

use super::Symmetry;
use crate::{Error, Size};

/// A set of cells is stored in a `u32`. On bigger boards, no table that fits in memory helps much.
pub(crate) const MAX_CELLS: usize = 32;

/// How much memory the optimal solver trades for speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum TableSet {
    /// Built on first use, in about a second at most: groups of 6-6-3 tiles on 4x4, 5-5-5-5-4 on 5x5.
    #[default]
    Small,
    /// Built on request, or once a search has cost a third as much as building them: groups
    /// of 7-8 tiles on 4x4, 6-6-6-6 on 5x5.
    Large,
    /// The largest tables for a partial goal or for multi-tile moves. For single-tile moves to a full
    /// goal, only 5x5 has a huge set: 20 partitions of 6-6-6-6, built only on request. On other sizes
    /// it then means `Large`.
    Huge,
}

impl TableSet {
    pub(crate) fn larger(self) -> Option<Self> {
        match self {
            Self::Small => Some(Self::Large),
            Self::Large => Some(Self::Huge),
            Self::Huge => None,
        }
    }
}

named!(TableSet, "table set", { Small => "small", Large => "large", Huge => "huge" });

/// Identifies a set of tables. Tiles are named by their homes, so two goals differ only in where
/// their blank is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// The size after [`Symmetry::upright`]. `blank` is in that orientation too.
    pub(crate) size: Size,
    pub(crate) blank: usize,
    pub(crate) set: TableSet,
}

impl Key {
    /// The key of the same puzzle's `set`. Only 5x5 has a huge set; elsewhere the large one serves.
    pub(crate) fn with_set(self, set: TableSet) -> Self {
        let largest = if self.size == Size::new(5, 5) { TableSet::Huge } else { TableSet::Large };
        Self { set: set.min(largest), ..self }
    }

    pub(crate) fn check_size(size: Size) -> Result<(), Error> {
        if size.rows.min(size.cols) < 2 || size.cells() > MAX_CELLS {
            return Err(Error::invalid(format!(
                "a {size} puzzle is solved without tables; they serve from 2x2 up to \
                 {MAX_CELLS} cells"
            )));
        }
        Ok(())
    }

    /// Every possible key, in the order in which tables are listed.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let side = MAX_CELLS as u32;
        let sizes = (2..=side.isqrt())
            .flat_map(move |cols| (cols..=side / cols).map(move |rows| Size::new(rows, cols)));
        sizes.flat_map(|size| {
            (0..size.cells())
                .filter(move |&blank| Symmetry::upright(size, blank).place(blank) == blank)
                .flat_map(move |blank| {
                    let sets = [TableSet::Small, TableSet::Large, TableSet::Huge];
                    sets.map(|set| Self { size, blank, set })
                        .into_iter()
                        .filter(|&key| key.with_set(key.set) == key)
                })
        })
    }
}
