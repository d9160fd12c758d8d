//! The outer wall of a pictured maze: its gaps are the ends, and the margin beyond it is closed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use gridways_core::internal::{Budget, ErrorExt, GridExt, LimitsExt, conclude, message};
use gridways_maze::internal::{MazeExt, RegionMap};

use super::outline::Outline;
use crate::maze::{CutCorners, Maze, Moves};
use crate::{Cell, Error, Grid, Limits, Size};

/// A border with more gaps belongs to a map or a mask, which is read as it is.
const MAX_DOORS: usize = 8;
/// How many pixels deep the edge of a wall may be ragged.
const ROUGHNESS: usize = 3;
const FINDING: &str = "finding this picture's margin";

/// The gaps in an outer wall.
struct Doors {
    middles: Vec<Cell>,
    /// Their total width, and the length of the whole wall.
    width: usize,
    wall: usize,
}

impl Doors {
    fn new<'a>(gaps: impl Iterator<Item = &'a [Cell]>, wall: usize) -> Self {
        let mut doors = Self { middles: Vec::new(), width: 0, wall };
        let mut passed = HashSet::<Cell>::new();
        for gap in gaps {
            // Where an outline is one cell thick, its ring passes a gap on the way out and back.
            let middle = gap[gap.len() / 2];
            if !passed.contains(&middle) {
                doors.middles.push(middle);
            }
            passed.extend(gap);
            doors.width += gap.len();
        }
        doors
    }

    fn are_a_mazes(&self) -> bool {
        3 * self.width <= self.wall && self.middles.len() <= MAX_DOORS
    }

    /// A single door is the start. Of two, the start is the upper, or the left one where they face each other sideways.
    fn mark(mut self, grid: Grid) -> Result<Maze, Error> {
        let (size, maze) = (grid.size(), Maze::new(grid));
        self.middles.sort_unstable();
        let [upper, lower] = match self.middles[..] {
            [only] => return maze.with_start(only),
            [upper, lower] => [upper, lower],
            _ => return Ok(maze),
        };
        let down = u64::from(lower.row - upper.row) * u64::from(size.cols - 1);
        let left = u64::from(upper.col.saturating_sub(lower.col)) * u64::from(size.rows - 1);
        let (start, goal) = if left > down { (lower, upper) } else { (upper, lower) };
        maze.with_start(start)?.with_goals(vec![goal])
    }
}

/// The maze in a picture whose light pixels are the open cells of `grid`.
pub(super) fn close(grid: Grid, budget: &Budget) -> Result<Maze, Error> {
    let Size { rows, cols } = grid.size();
    if rows.min(cols) < 3 {
        return Ok(Maze::new(grid));
    }
    budget.require(4 * Grid::bytes_for(grid.size()) + 64 * u64::from(rows + cols), FINDING)?;
    let ring = ring_from_a_wall(&Outline::rectangle(0..rows, 0..cols), &grid);
    let touches = |side: fn(&Cell) -> u32, at: u32| {
        ring.iter().any(|cell| side(cell) == at && !grid.is_open(*cell))
    };
    let fills_the_picture = [0, rows - 1].iter().all(|&row| touches(|cell| cell.row, row))
        && [0, cols - 1].iter().all(|&col| touches(|cell| cell.col, col));
    let doors = Doors::new(gaps(&ring, &grid), ring.len());
    if fills_the_picture && doors.are_a_mazes() {
        return doors.mark(grid);
    }
    if doors.middles.len() > 4 * MAX_DOORS {
        return Ok(Maze::new(grid));
    }
    // Reading is never stopped halfway, so only the limit on memory is passed on.
    let limits = Limits::new().memory_limit(budget.limits().max_memory()).threads(budget.threads());
    match outer_wall(&grid, &limits.start())? {
        Some((doors, inside)) if doors.middles.len() > 1 => {
            let note = "the margin outside the maze's outer wall was closed; to keep it, pass <<format=pixels>>";
            Ok(doors.mark(inside)?.with_notes([message(note)]))
        }
        // With one door or none, the margin leads around nothing.
        Some((doors, _)) => doors.mark(grid),
        None => Ok(Maze::new(grid)),
    }
}

fn ring_from_a_wall(outline: &Outline, grid: &Grid) -> Vec<Cell> {
    let mut ring = outline.ring();
    let wall = ring.iter().position(|&cell| !grid.is_open(cell));
    ring.rotate_left(wall.unwrap_or(0));
    ring
}

fn gaps<'a>(ring: &'a [Cell], grid: &'a Grid) -> impl Iterator<Item = &'a [Cell]> {
    ring.split(|&cell| !grid.is_open(cell)).filter(|gap| !gap.is_empty())
}

pub(super) fn label(grid: &Grid, moves: Moves, budget: &Budget) -> Result<RegionMap, Error> {
    conclude(RegionMap::new(grid, moves, budget))?.answer().map_err(|_| {
        Error::too_large(format!("{FINDING} passes the memory limit; raise <<memory-limit>>"))
    })
}

/// The doors of the outline that fits the outer wall best, and the grid within that outline.
fn outer_wall(grid: &Grid, budget: &Budget) -> Result<Option<(Doors, Grid)>, Error> {
    let spans = long_walls(grid, budget)?;
    let (Some((top, _)), Some((bottom, _))) = (spans.first(), spans.last()) else {
        return Ok(None);
    };
    let cols = spans.iter().map(|(_, span)| span.clone()).fold(0..0, union);
    let rectangle = Outline::rectangle(*top..bottom + 1, cols);
    let mut best = fit(&rectangle, grid, budget)?;
    let hulls = std::iter::successors(Outline::hull(&spans), Outline::inset).take(1 + ROUGHNESS);
    for (depth, hull) in hulls.enumerate().filter(|(_, hull)| *hull != rectangle) {
        match (&best, fit(&hull, grid, budget)?) {
            (Some((old, _)), Some((new, _)))
                if new.middles.len() < 2 || 5 * new.width >= 4 * old.width => {}
            // This ring has passed through the wall.
            (Some(_), None) if depth > 0 => break,
            (_, Some(new)) => best = Some(new),
            (_, None) => {}
        }
    }
    Ok(best)
}

/// The doors along `outline`, if it follows a maze's outer wall. A shallow dent, as in a wall
/// that is round, ragged or made of hexagons, is no door.
fn fit(outline: &Outline, grid: &Grid, budget: &Budget) -> Result<Option<(Doors, Grid)>, Error> {
    let inside = outline.cut_out(grid);

    let (ring, map) = (ring_from_a_wall(outline, &inside), label(&inside, Moves::Four, budget)?);
    let mut mouths = HashMap::<u32, u64>::new();
    for gap in gaps(&ring, &inside) {
        *mouths.entry(map.region(gap[0])).or_insert(0) += gap.len() as u64;
    }
    let area = |region: u32| u64::from(map.sizes()[region as usize - 1]);
    let is_dent = |region: u32| area(region) <= mouths[&region] * (mouths[&region] + 2) / 2;
    // Where dents are much of the open ground, this is an obstacle in a field.
    let dents: u64 = mouths.keys().filter(|&&region| is_dent(region)).map(|&r| area(r)).sum();
    if 3 * dents > inside.count_open() as u64 {
        return Ok(None);
    }
    let is_door = |gap: &&[Cell]| !is_dent(map.region(gap[0]));
    let doors = Doors::new(gaps(&ring, &inside).filter(is_door), ring.len());
    Ok(doors.are_a_mazes().then_some((doors, inside)))
}

/// The columns that long walls span, in each row with any. Captions, arrows and specks are short.
fn long_walls(grid: &Grid, budget: &Budget) -> Result<Vec<(u32, Range<u32>)>, Error> {
    let rows = 0..grid.size().rows;
    let mut walls = Grid::open(grid.size())?;
    for row in rows.clone() {
        walls.row_mut(row).iter_mut().zip(grid.row(row)).for_each(|(wall, open)| *wall &= !open);
    }
    let map = label(&walls, Moves::Eight(CutCorners::Always), budget)?;
    let wall_at = |row, run: &Range<u32>| map.region(Cell::new(row, run.start)) as usize - 1;
    budget.require(24 * map.sizes().len() as u64, FINDING)?;
    let mut boxes = vec![[0..0, 0..0]; map.sizes().len()];
    for row in rows.clone() {
        for run in runs(walls.row(row)) {
            let [rows, cols] = &mut boxes[wall_at(row, &run)];
            (*rows, *cols) = (union(rows.clone(), row..row + 1), union(cols.clone(), run));
        }
    }
    let length = |[rows, cols]: &[Range<u32>; 2]| rows.len().max(cols.len());
    let longest = boxes.iter().map(length).max().unwrap_or(0);
    let span = |row| {
        let long =
            runs(walls.row(row)).filter(|run| 3 * length(&boxes[wall_at(row, run)]) >= longest);
        Some((row, long.reduce(union)?))
    };
    Ok(rows.filter_map(span).collect())
}

/// The runs of set bits in `row`, cut where a word ends.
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

/// The least range that holds both. The second is not empty.
fn union(first: Range<u32>, second: Range<u32>) -> Range<u32> {
    if first.is_empty() { second } else { first.start.min(second.start)..first.end.max(second.end) }
}
