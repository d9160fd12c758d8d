//! Landmarks (ALT), whose lower bounds let a query skip most ancestors.
//!
//! An index is never edited, so 16-bit entries are enough. They are computed by an upward search
//! and then one sweep down the hierarchy (PHAST: Delling and others, 2011).

use gridways_core::internal::{Budget, SizeExt};
use gridways_core::{Cell, Size, Stop};

use super::hierarchy::{DOWN, Hierarchy, UP};
use super::matrix::Weight;
use super::upward::Upward;
use crate::search::landmark_table::{self, COLUMNS, HALF, Row};

#[derive(Default)]
pub(super) struct Landmarks {
    /// A node's distances from half of the landmarks, and then its distances to the others with
    /// every bit flipped. So in every column, an entry grows along a path by at most its length.
    rows: Vec<Row<u16>>,
    /// The length that an entry of 1 stands for.
    unit: f64,
}

impl Landmarks {
    pub(super) const BYTES_PER_NODE: usize = size_of::<Row<u16>>();

    /// `places` are [`COLUMNS`] open cells.
    pub(super) fn build<W: Weight>(
        hierarchy: &Hierarchy<W>,
        size: Size,
        places: &[Cell],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let climb = |(column, &place): (usize, &Cell)| {
            let mut search = Upward::default();
            search.begin(hierarchy, hierarchy.numbers[size.index(place)]);
            for depth in (0..search.ancestors.len()).rev() {
                search.relax(hierarchy, depth, [UP, DOWN][column % 2]);
            }
            search
        };
        let searches: Vec<Upward<W>> = places.iter().enumerate().map(climb).collect();
        let distances = searches.iter().flat_map(|search| &search.distances);
        let mut known: Vec<W> = distances.copied().filter(|&known| known < W::INFINITE).collect();
        known.sort_unstable();
        // Entries are capped at eight times the median distance. Capping keeps the bounds
        // admissible.
        let unit =
            known.get(known.len() / 2).map_or(0.0, |median| median.to_f64() / 8192.0).max(1.0);
        let mut rows = landmark_table::rows(hierarchy.nodes.len(), 0);
        for (half, list) in [DOWN, UP].into_iter().enumerate() {
            let mut above: Vec<[W; HALF]> = Vec::new();
            for (node, Row(row)) in (0..).zip(&mut rows) {
                if node % 256 == 0 {
                    budget.report("measuring from landmarks", half as u64, Some(2))?;
                }
                let depth = hierarchy.nodes[node as usize].depth as usize;
                above.truncate(depth);
                let mut own = std::array::from_fn(|lane| searches[2 * lane + half].to(node, depth));
                for (head, length) in hierarchy.heads(node, list) {
                    for (own, &above) in std::iter::zip(&mut own, &above[head]) {
                        *own = W::min(*own, above + length);
                    }
                }
                for (entry, distance) in row[half * HALF..].iter_mut().zip(own) {
                    *entry = (distance.to_f64() / unit) as u16 ^ [0, u16::MAX][half];
                }
                above.push(own);
            }
        }
        Ok(Self { rows, unit })
    }

    /// A lower bound on the distance from one node to the other.
    #[inline(always)]
    pub(super) fn bound<W: Weight>(&self, from: u32, to: u32) -> W {
        let (Row(from), Row(to)) = (&self.rows[from as usize], &self.rows[to as usize]);
        let gap = (0..COLUMNS).map(|lane| to[lane].saturating_sub(from[lane])).fold(0, u16::max);
        // Rounding may have widened the gap by a little over 1.
        W::from_f64(f64::from(gap.saturating_sub(2)) * self.unit)
    }
}
