//! How the beam ranks boards.
//!
//! The score is not a lower bound. It predicts which of two boards at one depth is nearer the goal,
//! using three things that Manhattan distance misses. Distant tiles cost more than in proportion to
//! their distance. Neighbours that are also neighbours in the goal can travel together. Tiles in
//! their home line in the wrong order must pass each other.
//!
//! The weights were tuned by stochastic descent on the solution lengths of random boards.

use gridways_core::internal::SizeExt;

use crate::internal::BoardExt;
use crate::{Board, Cell, Move, Size};

// The cost of a single tile. `EUCLIDEAN` and `MANHATTAN` are the weights of those two distances
// from its home.
const EUCLIDEAN: i32 = 27;
const MANHATTAN: i32 = 8;
/// The weight of the squared Euclidean distance, which is first multiplied by (short side) / (12 ×
/// long side).
const SQUARED: i32 = 56;
/// Added to `MANHATTAN` and `SQUARED` in proportion to how far the tile's home is from the blank's
/// home. The beam therefore finishes the cells farthest from the blank's home first.
const REMOTE_MANHATTAN: i32 = 9;
const REMOTE_SQUARED: i32 = 100;
/// Added once for a tile that is not at home. It is negative because the costs of pairs, below,
/// already charge for that.
const MISPLACED: i32 = -54;
/// Added to `MISPLACED` for each edge of the board that the tile's home lies on.
const MISPLACED_PER_EDGE: i32 = 13;

// The cost of two adjacent tiles. `NOT_ADJACENT` applies unless they are adjacent in the same way in
// the goal. `GAP` weighs how far the distance between their homes, in that direction, is from 1.
// `REVERSED` applies if their homes are in the opposite order.
const NOT_ADJACENT: i32 = 12;
const GAP: i32 = 10;
const REVERSED: i32 = 13;

/// For a goal with `*`, this is subtracted from the cost of each pair of adjacent tiles, and the result
/// is capped at 0. A well-placed pair thus lowers the score.
const MAX_PAIR_BONUS: i16 = 24;

/// Two tiles in their home row or column, in the wrong order.
const CONFLICT: i32 = 62;

// The cost of the blank. `BLANK_DISTANCE` weighs its distance from home. `BLANK_PAIR` is added for
// each neighbour, since a tile has no pair cost with the blank.
const BLANK_DISTANCE: i32 = -6;
const BLANK_PAIR: i32 = 7;

/// A tile is stored as the place of its home, in one byte.
pub(super) const MAX_CELLS: usize = 256;

/// The score and the Manhattan distance, or what a move adds to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rating {
    pub(super) score: i32,
    pub(super) distance: i32,
}

/// The terms of the score for one goal.
pub(super) struct Scorer {
    cells: usize,
    /// The length of a row and of a column, and the stride along each.
    lines: [(usize, usize); 2],
    /// For each place, the place after each [`Move`], or the place itself at an edge.
    neighbours: [[u8; 4]; MAX_CELLS],
    /// For each place, its row and its column.
    coordinates: [[u8; 2]; MAX_CELLS],
    /// For each tile, the row and the column of its home. The blank has `u8::MAX`, which matches no
    /// line.
    home_lines: [[u8; 2]; MAX_CELLS],
    /// For each place, the cost of the blank there.
    blank: [i32; MAX_CELLS],
    /// The cost of each tile at each place.
    tile_cost: Vec<Rating>,
    /// For each ordered pair of tiles, the cost of the second being above, below, left or right of
    /// the first. It is 0 for the blank. It is also 0 for a tile with itself, which is what
    /// `neighbours` gives at an edge, so edges need no test.
    pairs: Vec<[i16; 4]>,
}

impl Scorer {
    /// For a goal of at least two rows and two columns, and up to [`MAX_CELLS`]. O(cells²).
    pub(super) fn new(goal: &Board) -> Self {
        let (size, blank_home) = (goal.size(), goal.size().cell(goal.blank()));
        let (rows, cols) = (size.rows as usize, size.cols as usize);
        let mut scorer = Self {
            cells: size.cells(),
            lines: [(cols, 1), (rows, cols)],
            neighbours: [[0; 4]; MAX_CELLS],
            coordinates: [[0; 2]; MAX_CELLS],
            home_lines: [[u8::MAX; 2]; MAX_CELLS],
            blank: [0; MAX_CELLS],
            tile_cost: Vec::new(),
            pairs: Vec::new(),
        };
        let farthest = size.iter().map(|cell| manhattan(cell, blank_home)).fold(1, i32::max);
        for (place, cell) in size.iter().enumerate() {
            let around = Move::ALL.map(|step| step.neighbour(size, place));
            scorer.neighbours[place] = around.map(|next| next.unwrap_or(place) as u8);
            scorer.coordinates[place] = [cell.row as u8, cell.col as u8];
            scorer.blank[place] = BLANK_DISTANCE * manhattan(cell, blank_home)
                + BLANK_PAIR * around.iter().flatten().count() as i32;
            if cell != blank_home {
                scorer.home_lines[place] = scorer.coordinates[place];
            }
            let remoteness = (manhattan(cell, blank_home), farthest);
            for other in size.iter() {
                let is_pair = other != cell && other != blank_home && cell != blank_home;
                scorer.pairs.push(if is_pair { pair_cost(cell, other) } else { [0; 4] });
                scorer.tile_cost.push(tile_cost(size, cell, other, remoteness));
            }
        }
        scorer
    }

    /// The scorer for a goal with `*`. A tile that may end anywhere is stored as a blank, and costs
    /// nothing. The other tiles often have only such neighbours, so a well-placed pair earns a bonus,
    /// instead of a badly placed pair having a cost.
    pub(super) fn with_unnamed_tiles(goal: &Board) -> Self {
        let mut scorer = Self::new(goal);
        scorer.blank = [0; MAX_CELLS];
        for pair in scorer.pairs.iter_mut().filter(|pair| **pair != [0; 4]) {
            *pair = pair.map(|cost| (cost - MAX_PAIR_BONUS).min(0));
        }
        for cost in &mut scorer.tile_cost {
            cost.score -= MISPLACED * cost.distance.min(1);
        }
        scorer.tile_cost[goal.blank() * scorer.cells..][..scorer.cells].fill(Rating::default());
        scorer
    }

    #[inline]
    pub(super) fn neighbour(&self, place: u8, step: usize) -> u8 {
        self.neighbours[usize::from(place)][step]
    }

    #[inline]
    pub(super) fn distance(&self, tile: u8, place: u8) -> i32 {
        self.tile_cost[usize::from(tile) * self.cells + usize::from(place)].distance
    }

    /// The change in the rating when the tile at `from` slides into the blank at `to`. O(side).
    #[inline(always)]
    pub(super) fn change<const N: usize>(
        &self,
        tiles: &[u8; N],
        [from, to]: [u8; 2],
        step: usize,
    ) -> Rating {
        let at = |place: u8| tiles[usize::from(place) % N];
        let tile = at(from);
        let row = usize::from(tile) * self.cells..(usize::from(tile) + 1) * self.cells;
        let (tile_cost, pairs) = (&self.tile_cost[row.clone()], &self.pairs[row]);
        let pair_costs = |place: u8| -> i32 {
            let side = |side| pairs[usize::from(at(self.neighbour(place, side)))][side];
            (side(0) + side(1) + side(2) + side(3)).into()
        };
        let (before, after) = (tile_cost[usize::from(from)], tile_cost[usize::from(to)]);
        let mut score = after.score - before.score + pair_costs(to) - pair_costs(from)
            + self.blank[usize::from(from)]
            - self.blank[usize::from(to)];
        // A vertical move changes only the tile's row, and a horizontal one its column.
        let axis = step / 2;
        let line_of = |place: u8| self.coordinates[usize::from(place)][axis];
        let home_line = self.home_lines[usize::from(tile)][axis];
        if (line_of(to) == home_line) | (line_of(from) == home_line) {
            let (place, sign) = if line_of(to) == home_line { (to, 1) } else { (from, -1) };
            score += sign * CONFLICT * self.conflicts(tiles, tile, place, axis);
        }
        Rating { score, distance: after.distance - before.distance }
    }

    /// The linear conflicts that `tile` would have at `place`, which is in its home line.
    #[inline(always)]
    fn conflicts<const N: usize>(&self, tiles: &[u8; N], tile: u8, place: u8, axis: usize) -> i32 {
        let (length, stride) = self.lines[axis];
        let coordinates = self.coordinates[usize::from(place)];
        let (line, along) = (coordinates[axis], usize::from(coordinates[1 - axis]));
        let first = usize::from(place) - along * stride;
        let mut crossed = 0;
        for at in 0..length {
            let other = tiles[(first + at * stride) % N];
            let shares_the_line = self.home_lines[usize::from(other)][axis] == line;
            crossed += i32::from(shares_the_line & ((other < tile) != (at < along)));
        }
        crossed
    }
}

fn offset(from: Cell, to: Cell) -> [i32; 2] {
    [to.row as i32 - from.row as i32, to.col as i32 - from.col as i32]
}

fn manhattan(from: Cell, to: Cell) -> i32 {
    offset(from, to).map(i32::abs).iter().sum()
}

/// The cost of having at `place` the tile whose home is `home`. `remote / farthest` is the distance
/// from `home` to the blank's home, scaled to 0..=1.
fn tile_cost(size: Size, home: Cell, place: Cell, (remote, farthest): (i32, i32)) -> Rating {
    let (distance, [down, right]) = (manhattan(home, place), offset(home, place));
    let square = down * down + right * right;
    let (short, long) = (size.rows.min(size.cols) as i32, size.rows.max(size.cols) as i32);
    let squared = |weight: i32| weight * square * short / (12 * long);
    let edges = i32::from(home.row == 0 || home.row == size.rows - 1)
        + i32::from(home.col == 0 || home.col == size.cols - 1);
    let score = (EUCLIDEAN * EUCLIDEAN * square).isqrt()
        + MANHATTAN * distance
        + squared(SQUARED)
        + (REMOTE_MANHATTAN * distance + squared(REMOTE_SQUARED)) * remote / farthest
        + (MISPLACED + MISPLACED_PER_EDGE * edges) * distance.min(1);
    Rating { score, distance }
}

/// The cost of the tile whose home is `other` being above, below, left or right of the tile whose
/// home is `home`.
fn pair_cost(home: Cell, other: Cell) -> [i16; 4] {
    let [down, right] = offset(home, other);
    [[-down, right], [down, right], [-right, down], [right, down]].map(|[ahead, aside]| {
        let not_adjacent = NOT_ADJACENT * i32::from([ahead, aside] != [1, 0]);
        (not_adjacent + GAP * (ahead - 1).abs() + REVERSED * i32::from(ahead < 0)) as i16
    })
}
