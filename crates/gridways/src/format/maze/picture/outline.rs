//! A convex shape on a grid, such as the one that a pictured maze's outer wall follows.

use std::ops::Range;

use gridways_core::internal::GridExt;

use crate::{Cell, Grid};

/// The columns that the shape covers in each row. There is at least one row, and none is empty.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Outline {
    top: u32,
    spans: Vec<Range<u32>>,
}

impl Outline {
    pub(super) fn rectangle(rows: Range<u32>, cols: Range<u32>) -> Self {
        Self { top: rows.start, spans: vec![cols; rows.len()] }
    }

    /// The convex hull of `spans`, which are rows and their columns, sorted by row.
    pub(super) fn hull(spans: &[(u32, Range<u32>)]) -> Option<Self> {
        let lefts = envelope(spans.iter().map(|(row, span)| [*row, span.start].map(i64::from)));
        let rights =
            envelope(spans.iter().map(|(row, span)| [(*row).into(), -i64::from(span.end)]));
        let cols = lefts.iter().zip(rights).map(|(&left, right)| left as u32..-right as u32);
        Self::trimmed(spans.first()?.0, cols)
    }

    pub(super) fn rows(&self) -> Range<u32> {
        self.top..self.top + self.spans.len() as u32
    }

    /// The number of cells that it covers.
    pub(super) fn area(&self) -> usize {
        self.spans.iter().map(ExactSizeIterator::len).sum()
    }

    /// One cell smaller on every side.
    pub(super) fn inset(&self) -> Option<Self> {
        let inner = self.spans.array_windows().map(|[above, span, below]| {
            above.start.max(span.start).max(below.start) + 1
                ..above.end.min(span.end).min(below.end) - 1
        });
        Self::trimmed(self.top + 1, inner)
    }

    fn trimmed(top: u32, spans: impl Iterator<Item = Range<u32>>) -> Option<Self> {
        let mut rows = spans.zip(top..).skip_while(|(span, _)| span.is_empty()).peekable();
        let top = rows.peek()?.1;
        let spans = rows.map(|(span, _)| span).take_while(|span| !span.is_empty()).collect();
        Some(Self { top, spans })
    }

    /// Its outermost cells in order, each a step from the last.
    pub(super) fn ring(&self) -> Vec<Cell> {
        let rows = || self.rows().zip(&self.spans);
        let lefts = rows().map(|(row, span)| Cell::new(row, span.start));
        let rights = rows().rev().map(|(row, span)| Cell::new(row, span.end - 1));
        let first = Cell::new(self.top, self.spans[0].start);
        let (mut ring, mut at) = (Vec::new(), first);
        for corner in lefts.chain(rights).chain([first]) {
            while at != corner {
                ring.push(at);
                let span = &self.spans[(corner.row - self.top) as usize];
                if at.row != corner.row && span.contains(&at.col) {
                    at.row = corner.row;
                } else {
                    at.col = if at.col < corner.col { at.col + 1 } else { at.col - 1 };
                }
            }
        }
        ring
    }

    /// `grid` with every cell outside the outline a wall.
    pub(super) fn cut_out(&self, grid: &Grid) -> Grid {
        let mut grid = grid.clone();
        for row in 0..grid.size().rows {
            let span = self.spans.get(row.wrapping_sub(self.top) as usize).unwrap_or(&(0..0));
            for (word, first) in grid.row_mut(row).iter_mut().zip((0..).step_by(64)) {
                let from = |col: u32| u64::MAX.unbounded_shl(col.saturating_sub(first));
                *word &= from(span.start) & !from(span.end);
            }
        }
        grid
    }
}

/// The lower convex hull of `points` (Andrew's monotone chain), as its y, rounded up, at each whole
/// x from the first point to the last.
fn envelope(points: impl Iterator<Item = [i64; 2]>) -> Vec<i64> {
    let mut chain: Vec<[i64; 2]> = Vec::new();
    for [x, y] in points {
        while let [.., [x0, y0], [x1, y1]] = chain[..]
            && (y1 - y0) * (x - x0) >= (y - y0) * (x1 - x0)
        {
            chain.pop();
        }
        chain.push([x, y]);
    }
    let edges = chain.array_windows().flat_map(|&[[x0, y0], [x1, y1]]| {
        (0..x1 - x0).map(move |step| y0 - ((y0 - y1) * step).div_euclid(x1 - x0))
    });
    edges.chain(chain.last().map(|point| point[1])).collect()
}
