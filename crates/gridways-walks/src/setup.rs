//! A question that has been checked, with its defaults filled in.

use super::algebra::Modulus;
use super::field::Field;
use super::piece::Leap;
use super::place::file_name;
use super::{Board, Method, Place, Point, Question, Steps};
use crate::internal::PointExt;
use crate::{Cell, Error, Grid, Size};
use gridways_core::internal::{Budget, ErrorExt, GridExt, SizeExt};

/// Sums and differences of two such coordinates fit in 64 bits.
const FARTHEST: u64 = 1 << 61;

/// A question that has passed validation, with its defaults applied.
#[derive(Clone)]
pub struct Setup<'a> {
    /// The board as it was given.
    pub board: &'a Board,
    /// Sorted.
    pub(super) blocks: Vec<Point>,
    pub(super) leaps: Vec<Leap>,
    /// `None` is any cell.
    pub from: Option<Point>,
    /// `None` is any cell, or each.
    pub to: Option<Point>,
    pub(super) each: bool,
    pub(super) steps: Steps,
    pub(super) at_most: bool,
    pub(super) modulus: Option<Modulus>,
    pub(super) method: Method,
    /// The board's marked goal, if the question names no target and it has not become one.
    spare_goal: Option<Cell>,
}

impl<'a> Setup<'a> {
    /// Validates `question`.
    pub fn new(question: &'a Question) -> Result<Self, Error> {
        let Question { board, steps, at_most, method, .. } = question;
        if let Some(size) = board.size() {
            Size::checked(size.rows.into(), size.cols.into())?;
        }
        let mut places = question.blocks.iter().chain(&question.from).chain(&question.to);
        let in_chess = places.any(|place| matches!(place, Place::Square { .. }));
        let corner = if in_chess { Place::Square { file: 0, rank: 0 } } else { (0, 0).into() };
        let from = question.from.or(board.start.map(Place::from)).unwrap_or(corner);
        let to = question.to.unwrap_or(Place::Any);
        if from == Place::Each {
            return Err(Error::invalid("only the target can be 'each'; use --from CELL or any"));
        }
        let piece = if question.ride { question.piece.riding() } else { question.piece.clone() };
        let setup = Self {
            board,
            blocks: blocks(question)?,
            leaps: piece.into_leaps(),
            from: locate(board, from, "the start")?,
            to: locate(board, to, "the target")?,
            each: to == Place::Each,
            steps: *steps,
            at_most: *at_most,
            modulus: question.modulus.map(Modulus::checked).transpose()?,
            method: *method,
            spare_goal: board.goal.filter(|_| question.to.is_none()),
        };
        setup.check_combination().map(|()| setup)
    }

    /// For a question that needs a target: without one, the board's marked goal serves.
    pub(super) fn aimed(mut self) -> Self {
        self.to = self.to.or(self.spare_goal.take().map(Point::from));
        self
    }

    /// As [`aimed`](Self::aimed), if the walks in question are the shortest ones.
    pub(super) fn aimed_if_shortest(self) -> Self {
        if self.steps == Steps::Fewest { self.aimed() } else { self }
    }

    /// The same question of each cell.
    pub(super) fn for_each_cell(self) -> Self {
        Self { to: None, each: true, spare_goal: None, ..self }
    }

    pub(super) fn exact(self) -> Self {
        Self { modulus: None, ..self }
    }

    fn check_combination(&self) -> Result<(), Error> {
        let is_long = |leap: &Leap| leap.offset.row.abs() + leap.offset.col.abs() > 1;
        if matches!(self.steps, Steps::Exactly(steps) if steps > i64::MAX as u64) {
            Err(Error::too_large("the steps are past the limit of 2^63 - 1; ask for fewer"))
        } else if self.is_infinite() && self.rides() {
            Err(Error::invalid(
                "a rider has infinitely many moves on the infinite board; give --board a size",
            ))
        } else if self.is_infinite() && self.from.is_none() {
            Err(Error::invalid(
                "the infinite board has infinitely many starts; give --from a cell, \
                 or --board a size",
            ))
        } else if self.board.thin_walls.is_some() && self.leaps.iter().any(is_long) {
            Err(Error::invalid(
                "this board's walls stand between its cells, so a piece can only go along rows \
                 and columns; use --piece wazir or rook, or --offsets such as '0,1 1,0'",
            ))
        } else {
            Ok(())
        }
    }

    pub(crate) fn is_infinite(&self) -> bool {
        self.board.size().is_none()
    }

    pub(super) fn rides(&self) -> bool {
        self.leaps.iter().any(|leap| leap.rides)
    }

    pub(super) fn is_blocked(&self, point: Point) -> bool {
        self.blocks.binary_search(&point).is_ok()
            || point.cell_from(Point::default()).is_some_and(|cell| self.board.has_obstacle(cell))
    }

    /// The start or the target, if it is a blocked cell.
    pub(super) fn blocked_end(&self) -> Option<(&'static str, Point)> {
        let mut ends = [("start", self.from), ("target", self.to)].into_iter();
        ends.find_map(|(role, end)| Some((role, end.filter(|&end| self.is_blocked(end))?)))
    }

    /// What may surprise the user, where that is plain from the question.
    pub(super) fn note(&self) -> Option<String> {
        if let Some((role, point)) = self.blocked_end() {
            return Some(format!("the {role} {point} is a blocked cell, so there is no walk"));
        }
        let goal = self.spare_goal?;
        Some(format!("the target is any cell; for the goal marked on the board, pass --to {goal}"))
    }

    /// The number of moves, where it is given.
    pub(super) fn given_steps(&self) -> Option<u64> {
        if let Steps::Exactly(steps) = self.steps { Some(steps) } else { None }
    }

    pub(super) fn need_steps(&self, verb: &str) -> Result<u64, Error> {
        let missing = || format!("{verb} needs a number of moves; give --steps, such as 10");
        self.given_steps().ok_or_else(|| Error::invalid(missing()))
    }

    pub(super) fn refuse_each(&self, verb: &str) -> Result<(), Error> {
        if self.each {
            return Err(Error::invalid(format!(
                "{verb} takes --to CELL or any; for a table of each cell use count or distances"
            )));
        }
        Ok(())
    }

    /// The part of the board that walks of up to `horizon` moves can touch.
    pub(super) fn field(&self, horizon: Option<u64>, budget: &Budget) -> Result<Field, Error> {
        let whole = self.rides() || (self.each && !self.is_infinite());
        let horizon = horizon.filter(|_| !whole);
        let size = self.board.size();
        let rows = self.span(|point| point.row, size.map(|size| size.rows), horizon);
        let cols = self.span(|point| point.col, size.map(|size| size.cols), horizon);
        let (Some((top, rows)), Some((left, cols))) = (rows, cols) else {
            return Field::nowhere();
        };
        let size = Size::checked(rows, cols).map_err(|_| {
            Error::too_large(
                "these walks range over more than 2^31 cells of the infinite board; \
                 ask for fewer --steps or a nearer target, or give --board a size",
            )
        })?;
        budget.require(Grid::bytes_for(size), "this board")?;
        let origin = Point::new(top as i64, left as i64);
        Ok(Field::new(self, self.window(origin, size)?, origin))
    }

    /// As [`field`](Self::field), where only the number of walks matters. All cells of the empty
    /// plane are alike, so with no target one cell with a loop for each move stands for them.
    pub(super) fn counting_field(
        &self,
        horizon: Option<u64>,
        budget: &Budget,
    ) -> Result<Field, Error> {
        if self.is_free_roaming() {
            Field::loops(self.leaps.len())
        } else {
            self.field(horizon, budget)
        }
    }

    pub(super) fn is_free_roaming(&self) -> bool {
        self.is_infinite() && self.blocks.is_empty() && self.to.is_none() && !self.each
    }

    /// The open cells of a rectangle that lies on the board.
    pub fn window(&self, origin: Point, size: Size) -> Result<Grid, Error> {
        let mut grid = match (self.board.obstacles(), origin.cell_from(Point::default())) {
            (Some(grid), _) if grid.size() == size => grid.clone(),
            (Some(grid), Some(corner)) => Grid::from_fn(size, |cell| {
                grid.is_open((corner.row + cell.row, corner.col + cell.col).into())
            })?,
            _ => Grid::open(size)?,
        };
        let blocks = self.blocks.iter().filter_map(|block| block.cell_from(origin));
        blocks.filter(|&cell| size.contains(cell)).for_each(|cell| grid.set(cell, false));
        Ok(grid)
    }

    /// The first row (or column) within reach and their number; `None` if the target is too far.
    fn span(
        &self,
        axis: fn(Point) -> i64,
        side: Option<u32>,
        horizon: Option<u64>,
    ) -> Option<(i128, u64)> {
        let (mut low, mut high) = side.map_or((-1 << 100, 1 << 100), |n| (0, i128::from(n) - 1));
        if let Some(steps) = horizon.map(i128::from) {
            let moves = || self.leaps.iter().map(|leap| i128::from(axis(leap.offset)));
            let (up, down) = (moves().fold(0, i128::max), -moves().fold(0, i128::min));
            let [from, to] = [self.from, self.to].map(|end| end.map(|at| i128::from(axis(at))));
            let mut narrow =
                |least: i128, most: i128| (low, high) = (low.max(least), high.min(most));
            from.inspect(|from| narrow(from - steps * down, from + steps * up));
            to.inspect(|to| narrow(to - steps * up, to + steps * down));
            if let (Some(from), Some(to)) = (from, to) {
                if to - from > steps * up || from - to > steps * down {
                    return None;
                }
                // The farthest that a walk can go and still come back in time.
                let (both, detour) = (up + down, steps * up * down);
                if both > 0 {
                    narrow(
                        (from * up + to * down - detour).div_euclid(both),
                        (from * down + to * up + detour).div_euclid(both),
                    );
                }
            }
        }
        Some((low, u64::try_from(high - low + 1).unwrap_or(u64::MAX)))
    }
}

fn blocks(question: &Question) -> Result<Vec<Point>, Error> {
    let one = |&place: &Place| {
        locate(&question.board, place, "the blocked cell")?
            .ok_or_else(|| Error::invalid(format!("--block takes one cell, not '{place}'")))
    };
    let mut blocks = question.blocks.iter().map(one).collect::<Result<Vec<_>, _>>()?;
    blocks.sort_unstable();
    Ok(blocks)
}

fn locate(board: &Board, place: Place, role: &str) -> Result<Option<Point>, Error> {
    let point = match (place, board.size()) {
        (Place::Any | Place::Each, _) => return Ok(None),
        (Place::Square { file, rank }, None) => Point::new(-i64::from(rank), file.into()),
        (Place::Square { file, rank }, Some(size)) if file < size.cols && rank < size.rows => {
            Point::new((size.rows - 1 - rank).into(), file.into())
        }
        (Place::Square { .. }, Some(size)) => {
            let last = format!("{}{}", file_name(size.cols - 1), size.rows);
            return Err(Error::invalid(format!(
                "{role} {place} is off the {size} board, whose squares are a1 to {last}"
            )));
        }
        (Place::Cell(point), _)
            if point.row.unsigned_abs().max(point.col.unsigned_abs()) > FARTHEST =>
        {
            return Err(Error::too_large(format!(
                "{role} is past the limit of 2^61 rows or columns from 0,0; choose a nearer cell"
            )));
        }
        (Place::Cell(point), None) => point,
        (Place::Cell(point), Some(size)) => match point.cell_from(Point::default()) {
            Some(cell) => size.check(cell, role)?.into(),
            None => {
                return Err(Error::invalid(format!(
                    "{role} {point} is off the {size} board; count ROW,COL from 0,0, \
                     or use --board infinite"
                )));
            }
        },
    };
    Ok(Some(point))
}
