//! A knight's tour of any rectangle, put together from small blocks in O(cells).
//!
//! A search finds a tour of the block that holds the start. Each further block is added as a
//! detour: a move a → b of the tour so far becomes a → x … y → b, where x … y is a tour of the
//! block. Blocks of one size are alike, so a few searches serve the whole board.

use std::collections::HashMap;
use std::ops::Range;

use gridways_core::internal::{Budget, Halt, SizeExt};

use super::rotations::{by_rotations, with_other_end};
use super::theorems::{knight_rectangle, on_flat_board};
use crate::internal::PointExt;
use crate::model::setup::Setup;
use crate::model::visits::Visits;
use crate::self_avoiding::instance::Instance;
use crate::self_avoiding::pruning::Pruning;
use crate::self_avoiding::search::any_walk;
use crate::{Cell, Grid, Point, Question, Size};

/// The first block's minimum side, where the board is that long. With a shorter side, a block of
/// three rows might have no closed tour.
const FIRST_SIDE: u32 = 12;
/// The effort for one detour. If it is not enough, another pair of ends is tried.
const DETOUR_EFFORT: f64 = 2e4;
const NOWHERE: u32 = u32::MAX;

/// `None` if the board is not a whole rectangle, is a single block, or the construction fails.
pub(crate) fn knight_tour(setup: &Setup, budget: &Budget) -> Result<Option<Vec<Point>>, Halt> {
    let Some(size) = knight_rectangle(setup) else { return Ok(None) };
    let start = setup.from.or(setup.to).unwrap_or_default();
    let side = if size.rows.min(size.cols) <= 4 { 4 } else { 6 };
    let rows = bands(size.rows, start.row as u32, side);
    let cols = bands(size.cols, start.col as u32, side);
    if rows.len() * cols.len() == 1 {
        return Ok(None);
    } else if on_flat_board(setup) == Some(false) {
        return across_an_edge(setup, size, budget);
    }
    budget.require(24 * size.cells() as u64, "a tour of this board")?;
    let closed = setup.visits == Visits::ClosedTour;
    let mut tour =
        Tour { size, next: vec![NOWHERE; size.cells()], detours: HashMap::new(), budget };
    let blocks = rows.iter().flat_map(|rows| cols.iter().map(|cols| Block::new(rows, cols)));
    for (done, block) in (0..).zip(blocks) {
        let is_added = if done == 0 { tour.begin(block, start, closed)? } else { tour.add(block)? };
        if !is_added {
            return Ok(None);
        }
        budget.report("touring", done, Some((rows.len() * cols.len()) as u64))?;
    }
    let cells =
        std::iter::successors(Some(tour.index(start)), |&it| tour.next.get(it as usize).copied());
    let cells = cells.take(size.cells() + usize::from(closed));
    let points = |cells: &mut dyn Iterator<Item = u32>| {
        cells.map(|it| size.cell(it as usize).into()).collect::<Vec<Point>>()
    };
    if closed || setup.to.is_none() || setup.from.is_none() {
        let mut path = points(&mut { cells });
        if setup.from.is_none() && setup.to.is_some() {
            path.reverse();
        }
        return Ok(Some(path));
    }
    let walk = with_other_end(&Instance::new(setup, budget)?, cells.collect(), budget)?;
    Ok(walk.map(|walk| points(&mut walk.into_iter())))
}

/// A tour of a wrapped board with an odd number of cells, where colours rule out a flat one. It is a
/// flat open tour from the corner, closed by one move across a joined edge.
fn across_an_edge(setup: &Setup, size: Size, budget: &Budget) -> Result<Option<Vec<Point>>, Halt> {
    if setup.is_flat()
        || size.cells().is_multiple_of(2)
        || setup.from.and(setup.to).is_some()
        || size.rows.min(size.cols) < 3
    {
        return Ok(None);
    }
    let (rows, cols) = (i64::from(size.rows), i64::from(size.cols));
    let end = if setup.wrapping.cols.is_some() { (1, cols - 2) } else { (rows - 2, 1) };
    let flat = Question::new().board(size).tour(true).to(end);
    let Some(mut path) = knight_tour(&Setup::new(&flat)?, budget)? else { return Ok(None) };
    let first = path.iter().position(|&point| Some(point) == setup.from.or(setup.to));
    path.rotate_left(first.unwrap_or(0));
    if setup.visits == Visits::ClosedTour {
        path.push(path[0]);
    } else if setup.to.is_some() {
        path.reverse();
    }
    Ok(Some(path))
}

/// Splits `0..length` into ranges: first one that holds `start`, and then ranges of `side` cells,
/// each adjacent to an earlier one.
fn bands(length: u32, start: u32, side: u32) -> Vec<Range<u32>> {
    let before = start.saturating_sub(FIRST_SIDE / 2).min(length.saturating_sub(FIRST_SIDE)) / side;
    let after = (length - before * side).saturating_sub(FIRST_SIDE).min(length - start - 1) / side;
    let first = before * side..length - after * side;
    let others =
        (0..before).rev().map(|it| it * side).chain((0..after).map(|it| first.end + it * side));
    std::iter::once(first.clone()).chain(others.map(|it| it..it + side)).collect()
}

#[derive(Clone, Copy)]
struct Block {
    corner: Point,
    size: Size,
}

impl Block {
    fn new(rows: &Range<u32>, cols: &Range<u32>) -> Self {
        let size = Size::new(rows.len() as u32, cols.len() as u32);
        Self { corner: Point::new(rows.start.into(), cols.start.into()), size }
    }

    /// Converts a point of the board to a cell of this block, if it lies in the block.
    fn cell(self, point: Point) -> Option<Cell> {
        point.cell_from(self.corner).filter(|&cell| self.size.contains(cell))
    }
}

struct Tour<'a> {
    size: Size,
    /// The cell after each cell, by their places in reading order.
    next: Vec<u32>,
    /// The cached searches. The key is a block's size and two of its cells, and the value is a tour
    /// between those cells, if one was found.
    detours: HashMap<(Size, Cell, Cell), Option<Vec<Point>>>,
    budget: &'a Budget<'a>,
}

impl Tour<'_> {
    fn index(&self, point: Point) -> u32 {
        (point.row * i64::from(self.size.cols) + point.col) as u32
    }

    fn after(&self, point: Point) -> Option<Point> {
        let cell = point.cell_from(Point::default()).filter(|&cell| self.size.contains(cell))?;
        let next = Some(self.next[self.size.index(cell)]).filter(|&next| next != NOWHERE)?;
        Some(self.size.cell(next as usize).into())
    }

    fn link(&mut self, path: &[Point]) {
        for pair in path.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|point| self.index(point));
            self.next[from as usize] = to;
        }
    }

    fn begin(&mut self, block: Block, start: Point, closed: bool) -> Result<bool, Halt> {
        let question = Question::new().board(block.size).from(start - block.corner).closed(closed);
        let instance = tours(question, self.budget)?;
        let walk = any_walk(&instance, self.budget)?;
        let path = walk.map(|walk| instance.path(&walk)).unwrap_or_default();
        self.link(&path.iter().map(|&point| block.corner + point).collect::<Vec<_>>());
        Ok(!path.is_empty())
    }

    /// Adds a block to the tour. On a board of four rows, every tour covers one half of the cells
    /// before the other half, so the block is added as two detours, one for each half.
    fn add(&mut self, block: Block) -> Result<bool, Halt> {
        let halves = if self.size.rows.min(self.size.cols) == 4 { 2 } else { 1 };
        let across_rows = self.size.rows == 4;
        let half_of = |Cell { row, col }: Cell| {
            let is_inner = matches!(if across_rows { row } else { col }, 1 | 2);
            (row + col + u32::from(is_inner)) % halves
        };
        for half in 0..halves {
            if !self.add_detour(block, &|cell| half_of(cell) == half)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds the `wanted` cells of `block` to the tour, as one detour. Returns whether it could.
    fn add_detour(&mut self, block: Block, wanted: &dyn Fn(Cell) -> bool) -> Result<bool, Halt> {
        let leaps = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
        let near = |point: Point| leaps.map(|(row, col)| point + Point::new(row, col));
        for first in block.size.iter().filter(|&cell| wanted(cell)) {
            for before in near(block.corner + first.into()) {
                let Some(after) = self.after(before) else { continue };
                let lasts = near(after).into_iter().filter_map(|point| block.cell(point));
                for last in lasts.filter(|&cell| wanted(cell)) {
                    let key = (block.size, first, last);
                    if !self.detours.contains_key(&key) {
                        let question = Question::new().board(Grid::from_fn(block.size, wanted)?);
                        let found = search(question.from(first).to(last), self.budget)?;
                        self.detours.insert(key, found);
                    }
                    let Some(detour) = &self.detours[&key] else { continue };
                    let detour = detour.iter().map(|&point| block.corner + point);
                    self.link(
                        &[before].into_iter().chain(detour).chain([after]).collect::<Vec<_>>(),
                    );
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

fn tours(question: Question, budget: &Budget) -> Result<Instance, Halt> {
    Instance::new(&Setup::new(&question.tour(true))?, budget)
}

/// A brief search for a detour.
fn search(question: Question, budget: &Budget) -> Result<Option<Vec<Point>>, Halt> {
    let instance = tours(question, budget)?;
    if Pruning::new(&instance).rules_out_all() {
        return Ok(None);
    }
    Ok(by_rotations(&instance, DETOUR_EFFORT, budget)?.map(|walk| instance.path(&walk)))
}
