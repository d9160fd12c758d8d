//! Merging strips along their first and last rows, which are called *seams*.

use std::ops::Range;

use gridways_core::Grid;
use gridways_core::internal::GridExt;

use super::{forest, runs};

/// A labelled strip of rows. A *piece* is a connected component within it, and pieces are numbered
/// from 0.
pub(super) struct Strip {
    pub(super) rows: Range<u32>,
    /// The piece of each orphan run. Empty unless a second pass will follow.
    pub(super) orphans: Vec<u32>,
    pub(super) seams: Seams,
    /// The size of each piece. After the strips are merged, the label of its region.
    pub(super) pieces: Vec<u32>,
}

impl Strip {
    /// Its memory, plus what merging will need for it.
    pub(super) fn bytes(&self) -> u64 {
        (4 * (self.orphans.len() + 2 * self.pieces.len()) + self.seams.bytes()) as u64
    }
}

/// The pieces that touch a strip's first or last row. Only these take part in the union-find across
/// strips.
pub(super) struct Seams {
    /// In the order of their first cells.
    pieces: Vec<u32>,
    /// For each run of the first row, and of the last, its piece's place in that list.
    rows: [Vec<u32>; 2],
}

impl Seams {
    /// `rows` holds the piece of each run. `places` is scratch space with one entry for each piece.
    pub(super) fn new(mut rows: [Vec<u32>; 2], places: &mut [u32]) -> Self {
        places.fill(0);
        rows.iter().flatten().for_each(|&piece| places[piece as usize] = 1);
        let mut pieces = Vec::new();
        for (place, piece) in places.iter_mut().zip(0..).filter(|(place, _)| **place == 1) {
            *place = pieces.len() as u32;
            pieces.push(piece);
        }
        rows.iter_mut().flatten().for_each(|piece| *piece = places[*piece as usize]);
        Self { pieces, rows }
    }

    /// Their memory, plus what the union-find across strips will need for them.
    pub(super) fn bytes(&self) -> usize {
        4 * (2 * self.pieces.len() + self.rows[0].len() + self.rows[1].len())
    }
}

/// Joins the pieces that touch across a seam, and returns the size of each region. With
/// `keep_labels`, each piece is left holding its region's label.
pub(super) fn merge_strips(
    grid: &Grid,
    corners: bool,
    strips: &mut [Strip],
    keep_labels: bool,
) -> Vec<u32> {
    let mut parents = join(grid, corners, strips);
    let mut sizes = Vec::with_capacity(strips.iter().map(|strip| strip.pieces.len()).sum());
    let mut node = 0;
    for strip in strips {
        // The pieces from `done` on have yet to be given regions.
        let mut done = 0;
        for piece in strip.seams.pieces.iter().map(|&piece| piece as usize) {
            let parent = parents[node] as usize;
            // For earlier nodes, `parents` already holds the region and not the parent.
            if parent == node {
                parents[node] = (sizes.len() + piece - done) as u32;
            } else {
                parents[node] = parents[parent];
                add_regions(&mut strip.pieces[done..piece], &mut sizes);
                sizes[parents[node] as usize] += strip.pieces[piece];
                strip.pieces[piece] = parents[node] + 1;
                done = piece + 1;
            }
            node += 1;
        }
        add_regions(&mut strip.pieces[done..], &mut sizes);
        if !keep_labels {
            strip.pieces = Vec::new();
        }
    }
    sizes
}

/// Starts a new region for each of `pieces`, replacing the piece's size by the region's label.
fn add_regions(pieces: &mut [u32], sizes: &mut Vec<u32>) {
    let first = sizes.len() as u32 + 1;
    sizes.extend_from_slice(pieces);
    pieces.iter_mut().enumerate().for_each(|(at, piece)| *piece = first + at as u32);
}

/// The union-find forest of the pieces on all seams, numbered strip by strip.
fn join(grid: &Grid, corners: bool, strips: &[Strip]) -> Vec<u32> {
    let nodes: usize = strips.iter().map(|strip| strip.seams.pieces.len()).sum();
    let (mut parents, mut upper_first): (Vec<u32>, u32) = ((0..nodes as u32).collect(), 0);
    for [upper, lower] in strips.array_windows() {
        let (row, lower_first) = (lower.rows.start, upper_first + upper.seams.pieces.len() as u32);
        for word in runs::contacts(grid.row(row - 1), grid.row(row), corners) {
            let mut bits = word.all;
            while bits != 0 {
                let above = upper_first + upper.seams.rows[1][word.upper_run(bits) - 1];
                let below = lower_first + lower.seams.rows[0][word.run(bits) - 1];
                forest::join(&mut parents, above, below);
                bits &= bits - 1;
            }
        }
        upper_first = lower_first;
    }
    parents
}
