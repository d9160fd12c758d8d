//! Sets of pixels, each kept as a [`Grid`] whose open cells are the members.

use std::ops::Range;

use gridways_core::internal::{Budget, ErrorExt, GridExt, conclude};
use gridways_maze::internal::RegionMap;

use crate::maze::{CutCorners, Moves};
use crate::picture::{Picture, Rgba};
use crate::{Cell, Error, Grid};

pub(super) const ANALYSING: &str = "analysing this picture";

/// Makes `N` masks in one pass. Mask `i` holds the pixels for which `bits_of` sets bit `i`.
pub(in crate::format::maze) fn masks<const N: usize>(
    picture: &Picture,
    bits_of: impl Fn(Rgba) -> u8,
) -> Result<[Grid; N], Error> {
    let empty = Grid::walled(picture.size)?;
    let (mut masks, mut row) = (std::array::repeat(empty), 0);
    picture.map_rows(bits_of, |pixels| {
        let (blocks, rest) = pixels.as_chunks::<64>();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        for (bit, mask) in masks.iter_mut().enumerate() {
            for (word, block) in mask.row_mut(row).iter_mut().zip(blocks.iter().chain([&last])) {
                *word = gather(block, bit);
            }
        }
        row += 1;
    });
    Ok(masks)
}

/// Bit `bit` of each byte. The multiplication moves the lowest bits of 8 bytes into the top byte.
#[inline]
fn gather(block: &[u8; 64], bit: usize) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|index| {
        let lowest = u64::from_le_bytes(block.as_chunks().0[index]) >> bit & 0x0101_0101_0101_0101;
        (lowest.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }))
}

/// Combines two masks word by word. `combine(0, 0)` must be 0.
pub(super) fn combined(mut first: Grid, second: &Grid, combine: fn(u64, u64) -> u64) -> Grid {
    for row in 0..first.size().rows {
        for (word, &other) in first.row_mut(row).iter_mut().zip(second.row(row)) {
            *word = combine(*word, other);
        }
    }
    first
}

pub(super) fn without(mask: Grid, removed: &Grid) -> Grid {
    combined(mask, removed, |mask, removed| mask & !removed)
}

pub(super) fn inverted(mask: &Grid) -> Result<Grid, Error> {
    Ok(without(Grid::open(mask.size())?, mask))
}

/// `mask` and the eight neighbours of each of its pixels.
pub(super) fn dilated(mask: &Grid) -> Result<Grid, Error> {
    let (mut grown, last_row) = (Grid::open(mask.size())?, mask.size().rows - 1);
    for row in 0..=last_row {
        let rows = [row.saturating_sub(1), row, last_row.min(row + 1)].map(|row| mask.row(row));
        let column =
            |index: usize| rows.iter().filter_map(|row| row.get(index)).fold(0, |a, b| a | b);
        let (mut left, mut middle) = (0, column(0));
        for (index, word) in grown.row_mut(row).iter_mut().enumerate() {
            let right = column(index + 1);
            *word &= middle | middle << 1 | middle >> 1 | left >> 63 | right << 63;
            (left, middle) = (middle, right);
        }
    }
    Ok(grown)
}

/// The number of pixel sides that lie between a member of `mask` and any other pixel, or the edge.
pub(super) fn perimeter(mask: &Grid) -> usize {
    let mut shared_sides = 0;
    for row in 0..mask.size().rows {
        let (above, mut left) = (row.checked_sub(1).map(|above| mask.row(above)), 0);
        for (index, &word) in mask.row(row).iter().enumerate() {
            let neighbours = [word << 1 | left >> 63, above.map_or(0, |above| above[index])];
            shared_sides +=
                neighbours.map(|it| (word & it).count_ones() as usize).iter().sum::<usize>();
            left = word;
        }
    }
    4 * mask.count_open() - 2 * shared_sides
}

pub(super) fn label(mask: &Grid, moves: Moves, budget: &Budget) -> Result<RegionMap, Error> {
    conclude(RegionMap::new(mask, moves, budget))?.answer().map_err(|_| {
        Error::too_large(format!("{ANALYSING} passes the memory limit; raise <<memory-limit>>"))
    })
}

/// The bounding box and the number of pixels of one connected component.
#[derive(Clone, Default)]
pub(super) struct Patch {
    pub(super) rows: Range<u32>,
    pub(super) cols: Range<u32>,
    pub(super) area: usize,
}

impl Patch {
    pub(super) fn length(&self) -> usize {
        self.rows.len().max(self.cols.len())
    }

    pub(super) fn width(&self) -> usize {
        self.rows.len().min(self.cols.len())
    }

    pub(super) fn centre(&self) -> Cell {
        Cell::new(self.rows.start.midpoint(self.rows.end), self.cols.start.midpoint(self.cols.end))
    }
}

/// The connected components of a mask. Pixels that touch at a corner are connected.
pub(super) struct Patches {
    mask: Grid,
    labels: RegionMap,
    pub(super) list: Vec<Patch>,
}

impl Patches {
    pub(super) fn new(mask: Grid, budget: &Budget) -> Result<Self, Error> {
        let labels = label(&mask, Moves::Eight(CutCorners::Always), budget)?;
        budget.require((size_of::<Patch>() * labels.sizes().len()) as u64, ANALYSING)?;
        let mut list = vec![Patch::default(); labels.sizes().len()];
        let patches = Self { mask, labels, list: Vec::new() };
        for (index, row, run) in patches.runs() {
            let patch = &mut list[index];
            patch.area += run.len();
            patch.rows = union(patch.rows.clone(), row..row + 1);
            patch.cols = union(patch.cols.clone(), run);
        }
        Ok(Self { list, ..patches })
    }

    /// The runs of pixels in reading order, each as its patch's index, its row and its columns.
    pub(super) fn runs(&self) -> impl Iterator<Item = (usize, u32, Range<u32>)> {
        (0..self.mask.size().rows).flat_map(move |row| {
            runs(self.mask.row(row)).map(move |run| {
                (self.labels.region(Cell::new(row, run.start)) as usize - 1, row, run)
            })
        })
    }

    /// The pixels in reading order, each with its patch's index.
    pub(super) fn pixels(&self) -> impl Iterator<Item = (usize, Cell)> {
        self.runs().flat_map(|(index, row, run)| run.map(move |col| (index, Cell::new(row, col))))
    }
}

/// The runs of set bits in `row`. A run is split where it crosses from one word to the next.
fn runs(row: &[u64]) -> impl Iterator<Item = Range<u32>> {
    row.iter().zip((0..).step_by(64)).flat_map(|(&word, first)| {
        let mut rest = word;
        std::iter::from_fn(move || {
            let start = (rest != 0).then(|| rest.trailing_zeros())?;
            let end = start + (rest >> start).trailing_ones();
            rest &= u64::MAX.unbounded_shl(end);
            Some(first + start..first + end)
        })
    })
}

/// The smallest range that contains both. `second` must not be empty.
pub(super) fn union(first: Range<u32>, second: Range<u32>) -> Range<u32> {
    if first.is_empty() { second } else { first.start.min(second.start)..first.end.max(second.end) }
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::SizeExt;
    use gridways_core::internal::testing::random_grid;

    use super::*;

    #[test]
    fn the_perimeter_counts_each_free_side() {
        for cols in [1, 63, 64, 65, 129] {
            let mask = random_grid(9, cols, 50, cols.into());
            let free_sides = |Cell { row, col }| {
                let [up, left] = [row, col].map(|at: u32| at.wrapping_sub(1));
                let around = [(up, col), (row + 1, col), (row, left), (row, col + 1)];
                around.into_iter().filter(|&cell| !mask.is_open(cell.into())).count()
            };
            let members = mask.size().iter().filter(|&cell| mask.is_open(cell));
            assert_eq!(perimeter(&mask), members.map(free_sides).sum::<usize>());
        }
    }

    #[test]
    fn dilation_adds_exactly_the_neighbours() {
        for cols in [1, 63, 64, 65, 129] {
            let mask = random_grid(9, cols, 8, cols.into());
            let near = |at: u32| at.saturating_sub(1)..=at + 1;
            let plain = Grid::from_fn(mask.size(), |cell| {
                near(cell.row).any(|row| near(cell.col).any(|col| mask.is_open((row, col).into())))
            });
            assert_eq!(dilated(&mask), plain);
        }
    }
}
