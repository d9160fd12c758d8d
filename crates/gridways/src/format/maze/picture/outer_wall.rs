//! Detection, part 3: the maze's outer wall, its gaps, and the margin outside it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use gridways_core::internal::{Budget, GridExt};

use super::mask::{ANALYSING, Patch, Patches, inverted, label, perimeter, union};
use super::outline::Outline;
use crate::maze::Moves;
use crate::{Cell, Error, Grid, Size};

/// An outline with more gaps is not an outer wall: the picture is a map or a mask.
const MAX_GAPS: usize = 8;
/// How many pixels deep the edge of a wall may be ragged.
const ROUGHNESS: usize = 3;
/// The most nested frames round a page that are skipped to find the maze.
const MAX_FRAMES: usize = 2;

pub(super) struct OuterWall {
    outline: Outline,
    /// The middle of each gap, in reading order.
    pub(super) gaps: Vec<Cell>,
    /// The total width of the gaps, and the length of the whole wall, in pixels.
    gap_width: usize,
    length: usize,
    /// False if the wall runs along the picture's border.
    has_margin: bool,
}

impl OuterWall {
    /// The outer wall of the maze whose floor is the open cells of `grid`, if it has one.
    pub(super) fn find(grid: &Grid, budget: &Budget) -> Result<Option<Self>, Error> {
        let Size { rows, cols } = grid.size();
        if rows.min(cols) < 3 {
            return Ok(None);
        }
        budget
            .require(5 * Grid::bytes_for(grid.size()) + 64 * u64::from(rows + cols), ANALYSING)?;
        let outline = Outline::rectangle(0..rows, 0..cols);
        let ring = ring_from_a_wall(&outline, grid);
        let touches = |side: fn(&Cell) -> u32, at: u32| {
            ring.iter().any(|cell| side(cell) == at && !grid.is_open(*cell))
        };
        let fills_the_picture = [0, rows - 1].iter().all(|&row| touches(|cell| cell.row, row))
            && [0, cols - 1].iter().all(|&col| touches(|cell| cell.col, col));
        let border =
            Self { has_margin: false, ..Self::new(outline, gaps(&ring, grid), ring.len()) };
        if fills_the_picture && border.has_few_gaps() {
            return Ok(Some(border));
        }
        if border.gaps.len() > 4 * MAX_GAPS {
            return Ok(None);
        }
        best_fit(&Patches::new(inverted(grid)?, budget)?, 0, grid, budget)
    }

    fn new<'a>(outline: Outline, gaps: impl Iterator<Item = &'a [Cell]>, length: usize) -> Self {
        let mut wall = Self { outline, gaps: Vec::new(), gap_width: 0, length, has_margin: true };
        let mut passed = HashSet::<Cell>::new();
        for gap in gaps {
            // Where an outline is one cell thick, its ring passes the same gap twice.
            let middle = gap[gap.len() / 2];
            if !passed.contains(&middle) {
                wall.gaps.push(middle);
            }
            passed.extend(gap);
            wall.gap_width += gap.len();
        }
        wall.gaps.sort_unstable();
        wall
    }

    /// Whether the margin must be made wall, since a path could leave by one gap and enter by
    /// another.
    pub(super) fn closes_margin(&self) -> bool {
        self.has_margin && self.gaps.len() > 1
    }

    /// `grid` with every cell outside this wall closed.
    pub(super) fn cut_out(&self, grid: &Grid) -> Grid {
        self.outline.cut_out(grid)
    }

    /// If this wall has no gap, it may be a frame round the page. Returns the outer wall of a maze
    /// with two or more gaps that stands free inside it, and fills at least a sixth of it.
    pub(super) fn framed_maze(&self, grid: &Grid, budget: &Budget) -> Result<Option<Self>, Error> {
        if !self.gaps.is_empty() {
            return Ok(None);
        }
        let walls = Patches::new(inverted(grid)?, budget)?;
        let may_be_large =
            |patch: &&Patch| (3 * patch.length() as u64).pow(2) >= self.outline.area() as u64;
        let large_walls = walls.list.iter().filter(may_be_large).count();
        for frames in 1..large_walls.min(1 + MAX_FRAMES) {
            match best_fit(&walls, frames, grid, budget)? {
                Some(inner) if inner.gaps.is_empty() => {}
                Some(inner) if inner.gaps.len() > 1 && inner.has_narrow_gaps() => {
                    let is_large = 6 * inner.outline.area() >= self.outline.area();
                    return Ok(is_large.then_some(inner));
                }
                _ => break,
            }
        }
        Ok(None)
    }

    /// Whether the picture also looks like a maze when its walls and floor are swapped.
    /// `found` is the outer wall of `grid` as it is.
    pub(super) fn fits_swapped(
        found: Option<&Self>,
        grid: &Grid,
        budget: &Budget,
    ) -> Result<bool, Error> {
        if found.is_some_and(|wall| !wall.has_margin && wall.gaps.len() > 1) {
            return Ok(false);
        }
        let swapped = inverted(grid)?;
        let Some(other) = Self::find(&swapped, budget)?.filter(Self::has_narrow_gaps) else {
            return Ok(false);
        };
        // More than a third of a maze is floor. With less, the other tone is obstacles on open ground.
        let shape = other.shape(&swapped);
        Ok(match (other.has_margin, other.gaps.len()) {
            // The border is a closed outer wall, unless it is the margin of a maze.
            (false, 0) => {
                shape.floor_share >= 0.4
                    && !found.map_or(Ok(false), |wall| wall.is_maze_in_margin(grid, budget))?
            }
            (false, _) => shape.floor_share >= 0.33,
            (true, ..=2) => shape.floor_share >= 0.4,
            // The corridors of a small closed maze also look like a wall with several gaps. But
            // they are mostly connected, and the wall round them is no thicker than they are wide.
            (true, _) => {
                shape.floor_share >= 0.67
                    || shape.floor_share >= 0.4
                        && (shape.has_wide_margin || count_pieces(grid, budget)? > 2)
            }
        })
    }

    /// Whether this is the outer wall of a maze that stands in a margin. The alternative is that it
    /// is the outermost corridor of a closed maze, whose outer wall was taken for the margin. Such
    /// corridors are connected, while the way between two gaps cuts a maze's walls in two.
    fn is_maze_in_margin(&self, grid: &Grid, budget: &Budget) -> Result<bool, Error> {
        let Shape { floor_share, has_wide_margin } = self.shape(grid);
        let pieces = || count_pieces(&inverted(grid)?, budget);
        Ok(floor_share >= 0.33
            && match self.gaps.len() {
                ..=2 => has_wide_margin || pieces()? > 1,
                _ => pieces()? > 2,
            })
    }

    fn shape(&self, grid: &Grid) -> Shape {
        let inside = self.cut_out(grid);
        let [area, floor, inner_edge, outer_edge] =
            [self.outline.area(), inside.count_open(), perimeter(&inside), self.length]
                .map(|count| count as f64);
        let thickness = 2.0 * (area - floor) / (inner_edge + outer_edge);
        // Much of a small maze is its outer wall. So if the floor winds as corridors do, and has
        // room for two of them side by side, only half a wall's thickness counts along its edge.
        let rows = self.outline.rows().len() as f64;
        let is_winding =
            4.0 * inner_edge >= 3.0 * outer_edge && rows.min(area / rows) > 4.0 * thickness;
        let wall = if is_winding { inner_edge * thickness / 2.0 } else { area - floor };
        Shape {
            floor_share: floor / (floor + wall),
            has_wide_margin: f64::from(self.outline.rows().start) > 1.5 * thickness,
        }
    }

    fn has_few_gaps(&self) -> bool {
        3 * self.gap_width <= self.length && self.gaps.len() <= MAX_GAPS
    }

    fn has_narrow_gaps(&self) -> bool {
        // The two gaps of a maze of 2x2 cells are a quarter of its outer wall.
        (if self.gaps.len() <= 2 { 4 } else { 6 }) * self.gap_width <= self.length
    }
}

/// Measures of what an outer wall surrounds.
struct Shape {
    /// The share of the area that is floor. It is about a half for a maze of any size whose walls
    /// are as thick as its corridors are wide.
    floor_share: f64,
    /// Whether the margin is clearly wider than the walls are thick.
    has_wide_margin: bool,
}

/// The number of connected components of `mask`.
fn count_pieces(mask: &Grid, budget: &Budget) -> Result<usize, Error> {
    Ok(label(mask, Moves::Four, budget)?.sizes().len())
}

/// The ring of `outline`, starting on a wall so that no gap is split between its two ends.
fn ring_from_a_wall(outline: &Outline, grid: &Grid) -> Vec<Cell> {
    let mut ring = outline.ring();
    let wall = ring.iter().position(|&cell| !grid.is_open(cell));
    ring.rotate_left(wall.unwrap_or(0));
    ring
}

fn gaps<'a>(ring: &'a [Cell], grid: &'a Grid) -> impl Iterator<Item = &'a [Cell]> {
    ring.split(|&cell| !grid.is_open(cell)).filter(|gap| !gap.is_empty())
}

/// Tries the bounding box of the long `walls`, then their convex hull, then that hull moved inwards
/// pixel by pixel. A later outline wins only if its gaps are a fifth narrower.
fn best_fit(
    walls: &Patches,
    frames: usize,
    grid: &Grid,
    budget: &Budget,
) -> Result<Option<OuterWall>, Error> {
    let spans = long_wall_spans(walls, frames);
    let (Some((top, _)), Some((bottom, _))) = (spans.first(), spans.last()) else {
        return Ok(None);
    };
    let cols = spans.iter().map(|(_, span)| span.clone()).fold(0..0, union);
    let rectangle = Outline::rectangle(*top..bottom + 1, cols);
    let mut best = fit(rectangle.clone(), grid, budget)?;
    let hulls = std::iter::successors(Outline::hull(&spans), Outline::inset).take(1 + ROUGHNESS);
    for (depth, hull) in hulls.enumerate().filter(|(_, hull)| *hull != rectangle) {
        match (&best, fit(hull, grid, budget)?) {
            (Some(old), Some(new))
                if new.gaps.len() < 2 || 5 * new.gap_width >= 4 * old.gap_width => {}
            // The outline has moved through the wall and into the maze.
            (Some(_), None) if depth > 0 => break,
            (_, Some(new)) => best = Some(new),
            (_, None) => {}
        }
    }
    Ok(best)
}

/// The outer wall along `outline`, if there is one. A shallow dent, as in a wall that is round,
/// ragged or made of hexagons, is not a gap.
fn fit(outline: Outline, grid: &Grid, budget: &Budget) -> Result<Option<OuterWall>, Error> {
    let inside = outline.cut_out(grid);
    let (ring, map) = (ring_from_a_wall(&outline, &inside), label(&inside, Moves::Four, budget)?);
    // For each region of floor, how many of the ring's pixels it has.
    let mut openings = HashMap::<u32, u64>::new();
    for gap in gaps(&ring, &inside) {
        *openings.entry(map.region(gap[0])).or_insert(0) += gap.len() as u64;
    }
    let area = |region: u32| u64::from(map.sizes()[region as usize - 1]);
    let is_dent = |region: u32| area(region) <= openings[&region] * (openings[&region] + 2) / 2;
    // If a third of the floor is dents, the outline surrounds an obstacle on open ground.
    let dents: u64 = openings.keys().filter(|&&region| is_dent(region)).map(|&r| area(r)).sum();
    if 3 * dents > inside.count_open() as u64 {
        return Ok(None);
    }
    let is_gap = |gap: &&[Cell]| !is_dent(map.region(gap[0]));
    let wall = OuterWall::new(outline, gaps(&ring, &inside).filter(is_gap), ring.len());
    Ok(wall.has_few_gaps().then_some(wall))
}

/// For each row, the columns that its long walls span. The `frames` longest walls are left out, and
/// so is any under a third as long as the longest that remains: a caption, an arrow or a speck.
fn long_wall_spans(walls: &Patches, frames: usize) -> Vec<(u32, Range<u32>)> {
    let lengths = || walls.list.iter().map(Patch::length);
    let next_longest = |&limit: &usize| lengths().filter(|&length| length < limit).max();
    let longest = std::iter::successors(lengths().max(), next_longest).nth(frames).unwrap_or(0);
    let is_long =
        |index: usize| (longest.div_ceil(3)..=longest).contains(&walls.list[index].length());
    let mut spans: Vec<(u32, Range<u32>)> = Vec::new();
    for (_, row, run) in walls.runs().filter(|&(index, ..)| is_long(index)) {
        match spans.last_mut() {
            Some((last_row, span)) if *last_row == row => span.end = run.end,
            _ => spans.push((row, run)),
        }
    }
    spans
}
