//! The single steps within one block, and the shortest paths that they give from one cell.

use gridways_core::Cell;

use super::layout::{CELLS, Layout, Ring, SIDE, WIDTH, offset_of};
use super::weight::{Scale, Weight};
use crate::graph::Terrain;
use crate::model::direction::{self, STEPS};

/// A table of a block's cells has this margin at each end, so that every cell has eight neighbours.
pub(super) const MARGIN: usize = WIDTH + 1;
/// The cells are padded to a whole number of vectors.
const PADDED: usize = CELLS.next_multiple_of(8);
pub(super) const TABLE: usize = PADDED + 2 * MARGIN;

/// The place in a table from which a step in the direction `dir` leads to the cell at `offset`.
#[inline(always)]
pub(super) const fn behind(offset: usize, dir: usize) -> usize {
    let (down, right) = STEPS[dir];
    (offset + MARGIN).wrapping_add_signed(-(down as isize * WIDTH as isize + right as isize))
}

/// For each cell of a block, the directions in which its neighbour is in the block too.
const INWARD: [u8; CELLS] = {
    let (mut all, mut count) = ([0; CELLS], 0);
    while count < 8 * CELLS {
        let (offset, dir) = (count / 8, count % 8);
        let row = (offset / WIDTH).wrapping_add_signed(STEPS[dir].0 as isize);
        let col = (offset % WIDTH).wrapping_add_signed(STEPS[dir].1 as isize);
        all[offset] |= ((row <= SIDE && col <= SIDE) as u8) << dir;
        count += 1;
    }
    all
};

/// For each direction and offset, the weight of the step that way into the cell. It is infinite if
/// the step is illegal or comes from outside the block.
pub(super) struct Steps<W>(pub(super) [[W; PADDED]; 8]);

impl<W: Weight> Default for Steps<W> {
    fn default() -> Self {
        Self([[W::INFINITE; PADDED]; 8])
    }
}

impl<W: Weight> Steps<W> {
    /// Reads a block of `terrain`. False if it has no open cell.
    #[inline(always)]
    pub(super) fn load(&mut self, terrain: &Terrain, scale: Scale<W>, corner: Cell) -> bool {
        let (size, zero) = (terrain.size, W::default());
        let (mut legal, mut paid, mut has_open) = ([0u8; PADDED], [[zero; TABLE]; 2], false);
        for down in 0..WIDTH {
            for right in 0..WIDTH {
                let row = corner.row.wrapping_add(down as u32);
                let (cell, offset) =
                    (Cell::new(row, corner.col.wrapping_add(right as u32)), down * WIDTH + right);
                if size.contains(cell) && terrain.open.is_open(cell) {
                    let units =
                        terrain.units(row as usize * size.cols as usize + cell.col as usize);
                    [paid[0][MARGIN + offset], paid[1][MARGIN + offset]] = scale.of_cell(units);
                    legal[offset] = terrain.entrances(cell) & INWARD[offset];
                    has_open = true;
                }
            }
        }
        let [leaving, entering] =
            terrain.masks().map(|mask| if mask == 0 { zero } else { W::INFINITE });
        for (dir, weights) in self.0.iter_mut().enumerate() {
            let paid = &paid[usize::from(direction::is_diagonal(dir))];
            let (left, entered) = (&paid[behind(0, dir)..][..PADDED], &paid[MARGIN..][..PADDED]);
            let back = 1 << direction::opposite(dir);
            for offset in 0..PADDED {
                let weight = (left[offset] & leaving) + (entered[offset] & entering);
                let least = if legal[offset] & back == 0 { W::INFINITE } else { 1.into() };
                weights[offset] = weight.max(least).min(W::INFINITE);
            }
        }
        has_open
    }
}

/// The distances from one cell to the others of its block, by paths that stay in the block.
pub(super) struct LocalField<W> {
    pub(super) block: usize,
    steps: Steps<W>,
    distances: [W; TABLE],
}

impl<W: Weight> Default for LocalField<W> {
    fn default() -> Self {
        Self { block: 0, steps: Steps::default(), distances: [W::INFINITE; TABLE] }
    }
}

impl<W: Weight> LocalField<W> {
    /// The Bellman-Ford algorithm. On so few cells, whole rounds in vectors beat any queue.
    #[inline(always)]
    pub(super) fn measure(&mut self, terrain: &Terrain, scale: Scale<W>, source: Cell) {
        let layout = Layout::new(terrain.size);
        let (block, offset) = layout.locate(source);
        self.block = block;
        self.steps.load(terrain, scale, layout.cell(block, 0));
        self.distances.fill(W::INFINITE);
        self.distances[MARGIN + offset] = W::default();
        let (mut next, Steps(steps)) = ([W::INFINITE; PADDED], &self.steps);
        loop {
            let mut has_changed = false;
            for offset in 0..PADDED {
                let known = self.distances[MARGIN + offset];
                let mut least = known;
                for (dir, weights) in steps.iter().enumerate() {
                    least = least.min(self.distances[behind(offset, dir)] + weights[offset]);
                }
                next[offset] = least;
                has_changed |= least != known;
            }
            if !has_changed {
                return;
            }
            self.distances[MARGIN..][..PADDED].copy_from_slice(&next);
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, offset: usize) -> W {
        self.distances[MARGIN + offset]
    }

    #[inline(always)]
    pub(super) fn ring(&self) -> Ring<W> {
        std::array::from_fn(|lane| self.at(offset_of(lane)))
    }

    /// Adds to `route` the path from the cell at `offset` back to the source, both included. It
    /// keeps straight on wherever that is as short.
    pub(super) fn walk_back(&self, layout: Layout, mut offset: usize, route: &mut Vec<Cell>) {
        let mut heading = 0;
        loop {
            route.push(layout.cell(self.block, offset));
            let leads_here = |&dir: &usize| {
                self.distances[behind(offset, dir)] + self.steps.0[dir][offset] == self.at(offset)
            };
            let Some(dir) = [heading].into_iter().chain(0..8).find(leads_here) else { return };
            (offset, heading) = (behind(offset, dir) - MARGIN, dir);
        }
    }
}
