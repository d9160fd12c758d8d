//! What kind of map this is, which decides what is worth preparing for it.

use gridways_core::Grid;
use gridways_core::internal::GridExt;

/// With fewer obstacles, jump point search is over before a search of the overlay has begun.
const MIN_CLUTTERED_OBSTACLES: u64 = 1500;
/// A cluttered map has an obstacle for every so many cells.
const CELLS_PER_OBSTACLE: u64 = 128;
/// A map is like a tree if it has at most one loop for every so many open cells.
const CELLS_PER_LOOP: u64 = 1000;

/// Counts of a map's features, taken a word of cells at a time.
#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    cells: u64,
    open: u64,
    /// The pairs of open cells that are side by side or one above the other.
    links: u64,
    /// The squares of 2x2 open cells.
    squares: u64,
    /// About how many convex corners the walls have.
    pub(super) corners: u64,
}

impl Census {
    /// O(cells / 64).
    pub(super) fn of(grid: &Grid) -> Self {
        let mut census = Self { cells: grid.size().cells() as u64, ..Self::default() };
        let count = |word: u64| u64::from(word.count_ones());
        let mut above = &[][..];
        for words in (0..grid.size().rows).map(|row| grid.row(row)) {
            let (mut carry, mut pair_carry) = (0, 0);
            for (at, &word) in words.iter().enumerate() {
                let upper = above.get(at).copied().unwrap_or(0);
                census.open += count(word);
                census.links += count(word & upper) + count(word & (word << 1 | carry));
                // Two open cells, one above the other, with exactly one wall on their left. As many
                // corners again have the wall on the right.
                census.corners += 2 * count(word & upper & (word ^ upper) << 1);
                let pairs = word & upper;
                census.squares += count(pairs & (pairs << 1 | pair_carry));
                (carry, pair_carry) = (word >> 63, pairs >> 63);
            }
            above = words;
        }
        census
    }

    /// Whether nearly every path is the only one between its ends. A tree has fewer links than
    /// cells, and each loop adds a link.
    pub(super) fn is_like_a_tree(self) -> bool {
        self.links <= self.open + self.open / CELLS_PER_LOOP
    }

    /// Whether the map has so many separate obstacles that jump point search gains little. It counts
    /// obstacles and not corners, since a single slanted wall has a corner at every step.
    pub(super) fn is_cluttered(self) -> bool {
        // By Euler's formula, this is the number of free-standing obstacles less that of regions.
        let obstacles = self.links.saturating_sub(self.open + self.squares);
        obstacles >= MIN_CLUTTERED_OBSTACLES && obstacles * CELLS_PER_OBSTACLE >= self.cells
    }
}
