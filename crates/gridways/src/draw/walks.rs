//! A piece's board with a walk, its counts or its distances.

use dashu_int::ops::EstimatedLog2;
use gridways_core::internal::{ErrorExt, GridExt, LimitsExt, SizeExt};
use gridways_walks::internal::{BoardExt, PointExt, Setup};

use super::drawing::GAP;
use super::{Drawing, Medium};
use crate::walks::{Count, Distances, Point, Question};
use crate::{Cell, Error, Grid, Limits, Size, Table, UBig};

/// An answer of [`walks`](crate::walks) on its board. On the infinite board, only the part that
/// the answer touches is drawn.
///
/// ```
/// use gridways::draw::{Medium, WalksDrawing};
/// use gridways::{Limits, Size, walks};
///
/// let (question, limits) = (walks::Question::new().board(Size::new(2, 3)).to((1, 2)), Limits::new());
/// let path = walks::solve(&question, &limits)?.path.unwrap_or_default();
/// let drawing = WalksDrawing::of_walk(&question, &path)?.render(Medium::Text, &limits)?;
/// assert_eq!(drawing, b" 0 . .\n . . 1\n");
/// # Ok::<(), gridways::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct WalksDrawing<'a> {
    question: &'a Question,
    subject: Subject<'a>,
    /// The cell at the top left.
    origin: Point,
    size: Size,
}

#[derive(Clone, Copy, Debug)]
enum Subject<'a> {
    Walk(&'a [Point]),
    Counts(&'a Table<UBig>),
    Distances(&'a Table<Option<u32>>),
}

impl<'a> WalksDrawing<'a> {
    /// A walk with its moves numbered, or the bare board if `path` is empty. A picture shows a tour
    /// as a plain line. O(steps).
    pub fn of_walk(question: &'a Question, path: &'a [Point]) -> Result<Self, Error> {
        let setup = Setup::new(question)?;
        let (origin, size) = match setup.board.size() {
            Some(size) => (Point::default(), size),
            None => bounding_box(path.iter().chain(&setup.from).chain(&setup.to))?,
        };
        Ok(Self { question, subject: Subject::Walk(path), origin, size })
    }

    /// A heat map of the counts to each cell, on a logarithmic scale.
    pub fn of_counts(question: &'a Question, answer: &'a Count) -> Result<Self, Error> {
        let counts = answer.counts.as_ref().ok_or_else(|| {
            Error::invalid("one count cannot be drawn; use <<to=each>> for a heat map")
        })?;
        let (origin, size) = (answer.origin.unwrap_or_default(), counts.size());
        Ok(Self { question, subject: Subject::Counts(counts), origin, size })
    }

    /// A heat map of the distances.
    pub fn of_distances(question: &'a Question, answer: &'a Distances) -> Self {
        let (origin, size) = (answer.origin.unwrap_or_default(), answer.distances.size());
        Self { question, subject: Subject::Distances(&answer.distances), origin, size }
    }

    /// The rows and columns that are drawn.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The bytes of the drawing. O(cells). One that would pass the memory limit is refused.
    pub fn render(&self, medium: Medium, limits: &Limits) -> Result<Vec<u8>, Error> {
        let setup = Setup::new(self.question)?;
        let heat = if matches!(self.subject, Subject::Walk(_)) { 0 } else { 4 * self.size.cells() };
        limits.start().require(5 * Grid::bytes_for(self.size) + heat as u64, "this drawing")?;
        let open = setup.window(self.origin, self.size)?;
        let fine = setup.board.thin_walls().map(|walls| {
            let is_open = |Cell { row, col }| open.is_open(Cell::new(row / 2, col / 2));
            let is_cell = |place: Cell| (place.row | place.col).is_multiple_of(2);
            Grid::from_fn(
                walls.size(),
                |at| if is_cell(at) { is_open(at) } else { walls.is_open(at) },
            )
        });
        let fine = fine.transpose()?;
        let board = match &fine {
            Some(fine) => Drawing { scale: 2, is_board: false, ..Drawing::of_board(fine) },
            None => Drawing::of_board(&open),
        };
        let cells = |points: &[Point]| -> Vec<Cell> {
            points.iter().filter_map(|point| point.cell_from(self.origin)).collect()
        };
        let drawing = match self.subject {
            Subject::Walk(path) => {
                // A numbered disc on every cell would hide a tour's line.
                let is_line =
                    setup.is_tour() && matches!(medium, Medium::Svg | Medium::Png | Medium::Gif);
                let is_board = board.is_board;
                let walk = (Drawing { is_board: is_board && !is_line, ..board })
                    .starts(&cells(setup.from.as_slice()))
                    .goals(&cells(&[setup.to.as_slice(), &setup.goals].concat()))
                    .path(&cells(path));
                let points = broken_line(&setup, path, self.size).unwrap_or(walk.points);
                Drawing { is_board, points, ..walk }
            }
            Subject::Counts(counts) => {
                let count = |cell| counts.get(cell).filter(|count| !count.is_zero());
                board
                    .heat(|cell| Some(count(cell)?.log2_est().into()))
                    .numbers(|cell| Some(count(cell)?.try_into().unwrap_or(u64::MAX)))
            }
            Subject::Distances(distances) => {
                let distance = |cell| *distances.get(cell)?;
                board
                    .heat(|cell| distance(cell).map(f64::from))
                    .numbers(|cell| distance(cell).map(u64::from))
            }
        };
        drawing.render(medium, limits)
    }
}

/// The line of a walk that crosses a joined edge, or `None` if it crosses none. Such a move is
/// drawn from its first cell to the edge, and from the opposite edge to its last cell.
fn broken_line(setup: &Setup, path: &[Point], size: Size) -> Option<Vec<[f64; 2]>> {
    let coordinates = |point: Point| [point.row as f64, point.col as f64];
    let to_edge = |from: Point, offset: Point| {
        let ([from, offset], sides) = ([from, offset].map(coordinates), [size.rows, size.cols]);
        let edge =
            |axis: usize| if offset[axis] < 0.0 { -0.5 } else { f64::from(sides[axis]) - 0.5 };
        let share = [0, 1].map(|axis| (edge(axis) - from[axis]) / offset[axis]);
        [0, 1].map(|axis| from[axis] + share[0].min(share[1]) * offset[axis])
    };
    let mut points = vec![coordinates(*path.first()?)];
    for (&from, &to) in path.iter().zip(&path[1..]) {
        if let Some(offset) = setup.offset_across_edge(from, to) {
            points.extend([to_edge(from, offset), GAP, to_edge(to, -offset)]);
        }
        points.push(coordinates(to));
    }
    (points.len() > path.len()).then_some(points)
}

/// The top left and the size of a rectangle around `points`, with a margin of one cell.
fn bounding_box<'a>(
    points: impl Iterator<Item = &'a Point> + Clone,
) -> Result<(Point, Size), Error> {
    let span = |axis: fn(&Point) -> i64| {
        let least = points.clone().map(axis).min().unwrap_or(0);
        let most = points.clone().map(axis).max().unwrap_or(0);
        (least.saturating_sub(1), most.abs_diff(least).saturating_add(3))
    };
    let ((top, rows), (left, cols)) = (span(|point| point.row), span(|point| point.col));
    let size = Size::checked(rows, cols)
        .map_err(|_| Error::too_large("this walk is too wide to draw; leave out <<draw>>"))?;
    Ok((Point::new(top, left), size))
}

#[cfg(test)]
#[test]
fn a_move_across_a_joined_edge_is_drawn_in_two_parts() {
    let ring = Question::new().board(Size::new(2, 4)).wrap(crate::walks::Wrap::Cols);
    let (question, path) =
        (ring.piece("wazir".parse().unwrap()), [(1, 0), (0, 0), (0, 3)].map(Point::from));
    let line = broken_line(&Setup::new(&question).unwrap(), &path, Size::new(2, 4));
    assert_eq!(line.unwrap(), [[1.0, 0.0], [0.0, 0.0], [0.0, -0.5], GAP, [0.0, 3.5], [0.0, 3.0]]);
}
