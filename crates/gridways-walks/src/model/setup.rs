//! A question that has been checked, with its defaults filled in.

use std::sync::LazyLock;

use gridways_core::internal::{Doubt, ErrorExt, GridExt, SizeExt};

use super::leap::Leap;
use super::path_form::letter;
use super::place::file_name;
use super::verb::Verb;
use super::visits::Visits;
use super::wrapping::Wrapping;
use crate::algebra::Modulus;
use crate::internal::{PlaceExt, PointExt};
use crate::{Board, Error, Method, PathForm, Place, Point, Question, Size, Steps};

/// The largest coordinate. The sum or the difference of two such coordinates fits in 64 bits.
const MAX_COORDINATE: u64 = 1 << 61;

static DEFAULT_BOARD: LazyLock<Board> = LazyLock::new(Board::default);

/// A question that has passed validation, with its defaults applied.
#[derive(Clone)]
pub struct Setup<'a> {
    /// The board as it was given.
    pub board: &'a Board,
    /// Sorted.
    pub(crate) blocks: Vec<Point>,
    pub(crate) wrapping: Wrapping,
    pub(crate) leaps: Vec<Leap>,
    /// `None` is any cell.
    pub from: Option<Point>,
    /// `None` is any of the `goals` if there are some, and else any cell, or each.
    pub to: Option<Point>,
    /// The board's marked goals, sorted, if there are several and they are the target.
    pub goals: Vec<Point>,
    pub(crate) each: bool,
    pub(crate) steps: Steps,
    pub(crate) at_most: bool,
    pub(crate) visits: Visits,
    pub(crate) undirected: bool,
    pub(crate) path: PathForm,
    pub(crate) modulus: Option<Modulus>,
    pub(crate) method: Method,
}

impl<'a> Setup<'a> {
    /// Validates `question`, and that `verb` can use all its options.
    pub(crate) fn for_verb(question: &'a Question, verb: Verb) -> Result<Self, Error> {
        verb.check(question).and_then(|()| Self::new(question))
    }

    /// Validates `question`.
    pub fn new(question: &'a Question) -> Result<Self, Error> {
        let Question { steps, at_most, method, .. } = question;
        let board = board_of(question)?;
        let from = start_of(question, board)?;
        let to = question.to.unwrap_or(Place::Any);
        if from == Place::Each {
            return Err(Error::invalid(
                "only the target can be 'each'; use <<from>> with a cell or any",
            ));
        }
        let piece = if question.ride { question.piece.riding() } else { question.piece.clone() };
        let visits = Visits::of(question)?;
        let is_closed = visits.is_closed();
        let mut setup = Self {
            board,
            blocks: blocks(question, board)?,
            wrapping: wrapping(question, board)?,
            leaps: piece.into_leaps(),
            from: locate(board, from, "the start")?,
            to: locate(board, to, "the target")?,
            goals: Vec::new(),
            each: to == Place::Each,
            steps: *steps,
            at_most: *at_most,
            visits,
            undirected: question.undirected,
            path: question.path.unwrap_or_default(),
            modulus: question.modulus.map(Modulus::checked).transpose()?,
            method: *method,
        };
        if question.to.is_none() && !is_closed && !question.undirected {
            match board.goals[..] {
                [goal] => setup.to = Some(goal.into()),
                _ => setup.goals = board.goals.iter().map(|&goal| goal.into()).collect(),
            }
        }
        setup.check_combination()?;
        setup.check_visits()?;
        // A closed tour ends where it starts.
        setup.to = setup.to.filter(|_| !is_closed);
        Ok(setup)
    }

    /// One copy of this question for each of `goals`, with that goal as its target. If there are no
    /// `goals`, just this question.
    pub(crate) fn split_by_goal(&self) -> impl Iterator<Item = Self> {
        let plain = Self { goals: Vec::new(), ..self.clone() };
        let goals = self.goals.iter().copied().map(Some);
        let targets = goals.chain(self.goals.is_empty().then_some(self.to));
        targets.map(move |to| Self { to, ..plain.clone() })
    }

    /// Whether walks must end on certain cells.
    pub(crate) fn has_target(&self) -> bool {
        self.to.is_some() || !self.goals.is_empty()
    }

    pub(crate) fn is_target(&self, point: Point) -> bool {
        self.to.is_none_or(|to| to == point)
            && (self.goals.is_empty() || self.goals.binary_search(&point).is_ok())
    }

    /// The same question, with each cell as a separate target.
    pub(crate) fn for_each_cell(self) -> Self {
        Self { to: None, goals: Vec::new(), each: true, ..self }
    }

    fn check_combination(&self) -> Result<(), Error> {
        let is_long = |leap: &Leap| leap.offset.row.abs() + leap.offset.col.abs() > 1;
        if matches!(self.steps, Steps::Exactly(steps) if steps > i64::MAX as u64) {
            Err(Error::too_large("the steps are past the limit of 2^63 - 1; ask for fewer"))
        } else if self.is_infinite() && self.rides() {
            Err(Error::conflict(
                "a rider has infinitely many moves on the infinite board; give <<board>> a size",
            ))
        } else if self.is_infinite() && self.from.is_none() && self.visits == Visits::Cycle {
            Err(Error::conflict(
                "the infinite board has infinitely many cycles; count those through one cell with \
                 <<from=0,0>>, or give <<board>> a size",
            ))
        } else if self.is_infinite() && self.from.is_none() {
            Err(Error::conflict(
                "the infinite board has infinitely many starts; give <<from>> a cell, \
                 or <<board>> a size",
            ))
        } else if self.board.thin_walls.is_some() && self.leaps.iter().any(is_long) {
            Err(Error::conflict(
                "this board's walls stand between its cells, so a piece can only go along rows \
                 and columns; use <<piece=wazir>> or rook, or <<offsets>> such as '0,1 1,0'",
            ))
        } else if self.path == PathForm::Letters
            && self.leaps.iter().any(|it| it.rides || letter(it.offset).is_none())
        {
            Err(Error::conflict(
                "<<path=letters>> only has letters for single steps along rows and columns; \
                 use <<piece=wazir>>, or <<path=cells>>",
            ))
        } else {
            Ok(())
        }
    }

    fn check_visits(&self) -> Result<(), Error> {
        let (is_tour, is_closed) = (self.visits.is_tour(), self.visits == Visits::ClosedTour);
        let fault = if self.visits == Visits::Repeated {
            return Ok(());
        } else if self.method == Method::Recurrence {
            "<<method=recurrence>> cannot count walks that never revisit a cell; use <<method=auto>>"
        } else if is_tour && self.is_infinite() {
            "a <<tour>> of the infinite board has no end; give <<board>> a size"
        } else if is_tour && (self.given_steps().is_some() || self.at_most) {
            "the open cells fix the length of a <<tour>>; leave out <<steps>> and <<at-most>>, or use <<self-avoiding>>"
        } else if self.visits == Visits::Cycle && (self.each || self.to.is_some()) {
            "<<cycles>> have no target; leave out <<to>>, and give <<from>> for the cycles through one cell"
        } else if is_closed && (self.each || self.to.is_some() && self.to != self.from) {
            "a <<closed>> tour ends at its start; leave out <<to>>"
        } else if self.undirected && !is_closed && (self.each || self.from != self.to) {
            "<<undirected>> needs the reverse of each walk to be one too; use <<from=any>> with <<to=any>>, or <<tour>> with <<closed>>"
        } else {
            return Ok(());
        };
        Err(Error::conflict(fault))
    }

    /// Drops the self-avoiding condition where it has no effect. A piece whose leaps all point into
    /// one half-plane never returns to a cell, and ordinary walks are far quicker to count.
    pub(crate) fn simplified(mut self) -> Self {
        let offsets = || self.leaps.iter().map(|leap| leap.offset);
        let is_ahead = |edge: Point, it: Point| {
            (edge.row * it.col - edge.col * it.row, edge.row * it.row + edge.col * it.col) > (0, 0)
        };
        if self.visits == Visits::SelfAvoiding
            && !self.undirected
            && self.is_flat()
            && offsets().any(|edge| offsets().all(|it| is_ahead(edge, it)))
        {
            self.visits = Visits::Repeated;
            self.steps = self.given_steps().map_or(Steps::Any, Steps::Exactly);
        }
        self
    }

    /// Whether a walk visits every open cell once.
    pub fn is_tour(&self) -> bool {
        self.visits.is_tour()
    }

    pub(crate) fn is_infinite(&self) -> bool {
        self.board.size().is_none()
    }

    /// Whether no edges of the board are joined.
    pub(crate) fn is_flat(&self) -> bool {
        self.wrapping.is_flat()
    }

    /// The letter of the move between two cells, if it has one. On a wrapped side of two cells, two
    /// letters lead to the same cell, and this is the first in the alphabet.
    #[inline]
    pub(crate) fn letter(&self, from: Point, to: Point) -> Option<char> {
        if self.is_flat() {
            return letter(to - from);
        }
        let offsets = self.leaps.iter().map(|leap| leap.offset);
        offsets.filter(|&it| self.wrapping.reduce(from + it) == to).filter_map(letter).min()
    }

    /// The offset of a move between two cells, if it crosses a joined edge. Of several, it is the
    /// shortest.
    pub fn offset_across_edge(&self, from: Point, to: Point) -> Option<Point> {
        let (size, mut offsets) = (self.board.size().filter(|_| !self.is_flat())?, Vec::new());
        for leap in &self.leaps {
            let longest = if leap.rides { size.cells() } else { 1 };
            let ride = std::iter::successors(Some(leap.offset), |&it| Some(it + leap.offset));
            let landings = ride.take(longest).map(|it| (it, self.wrapping.reduce(from + it)));
            // A ride that leaves the board over an edge that is not joined never comes back.
            let is_open = |at: Point| {
                Place::from(at).cell_on(size).is_some_and(|it| size.contains(it))
                    && !self.is_blocked(at)
            };
            let mut landings = landings.take_while(|&(_, at)| at != from && is_open(at));
            offsets.extend(landings.find(|&(_, at)| at == to).map(|(offset, _)| offset));
        }
        let shortest = offsets.iter().min_by_key(|it| it.row.abs() + it.col.abs());
        shortest.copied().filter(|_| !offsets.contains(&(to - from)))
    }

    pub(crate) fn rides(&self) -> bool {
        self.leaps.iter().any(|leap| leap.rides)
    }

    /// Whether no cell is blocked, and no wall stands between two.
    pub(crate) fn is_clear(&self) -> bool {
        self.blocks.is_empty()
            && self.board.thin_walls.is_none()
            && self.board.obstacles().is_none_or(|grid| grid.count_open() == grid.size().cells())
    }

    pub(crate) fn is_blocked(&self, point: Point) -> bool {
        self.blocks.binary_search(&point).is_ok()
            || point.cell_from(Point::default()).is_some_and(|cell| self.board.has_obstacle(cell))
    }

    /// The start or the target, if it is a blocked cell.
    pub(crate) fn blocked_end(&self) -> Option<(&'static str, Point)> {
        let mut ends = [("start", self.from), ("target", self.to)].into_iter();
        ends.find_map(|(role, end)| Some((role, end.filter(|&end| self.is_blocked(end))?)))
    }

    /// Why there is no walk, if an end is a blocked cell.
    pub(crate) fn note(&self) -> Option<String> {
        let (role, point) = self.blocked_end()?;
        Some(format!("the {role} {point} is a blocked cell, so there is no walk"))
    }

    /// The number of moves, where it is given.
    pub(crate) fn given_steps(&self) -> Option<u64> {
        if let Steps::Exactly(steps) = self.steps { Some(steps) } else { None }
    }

    pub(crate) fn need_steps(&self, verb: &str) -> Result<u64, Error> {
        let missing = || format!("{verb} needs a number of moves; give <<steps>>, such as 10");
        self.given_steps().ok_or_else(|| Error::missing(missing()))
    }
}

/// The rows and columns of the squares that `question` names in chess notation.
fn squares(question: &Question) -> impl Iterator<Item = (u32, u32)> {
    question.places().filter_map(|place| match place {
        Place::Square { file, rank } => Some((rank, file)),
        _ => None,
    })
}

fn board_of(question: &Question) -> Result<&Board, Error> {
    let Some(board) = &question.board else {
        if squares(question).map(|(rank, file)| rank.max(file)).max().is_some_and(|far| far < 8) {
            let doubt = Doubt::new("no board is given, and these squares fit a chessboard")
                .reading("the board is a chessboard", "pass <<board=8x8>>")
                .reading("it is the xiangqi board", "pass <<board=10x9>>");
            return Err(doubt.into());
        }
        return Ok(&DEFAULT_BOARD);
    };
    if let Some(size) = board.size() {
        Size::checked(size.rows.into(), size.cols.into())?;
    } else if let Some(strip) = board.strip {
        return Err(Error::conflict(format!(
            "only series and recurrence take a board of several lengths; use one of those, or \
             give one size, such as <<board={}>>",
            strip.spelled(&strip.last.unwrap_or(8).to_string())
        )));
    }
    if board.has_costs {
        return Err(Error::conflict(
            "walks count moves and cannot use this board's costs; leave out <<costs>> and \
             <<cost>>, or use maze solve for the cheapest path",
        ));
    }
    Ok(board)
}

fn wrapping(question: &Question, board: &Board) -> Result<Wrapping, Error> {
    match (question.wrap, board.size()) {
        (None, _) => Ok(Wrapping::default()),
        (Some(_), None) => Err(Error::conflict(
            "the infinite board has no edges to join; leave out <<wrap>>, or give <<board>> a size",
        )),
        (Some(_), Some(_)) if board.thin_walls.is_some() => Err(Error::conflict(
            "this board's walls stand between its cells, and it does not say which of them stand \
             between the joined edges; leave out <<wrap>>, or use a board whose walls are cells",
        )),
        (Some(wrap), Some(size)) => Ok(Wrapping::new(wrap, size)),
    }
}

/// The given start, else the marked one, else a corner. Cycles ignore the marked start.
fn start_of(question: &Question, board: &Board) -> Result<Place, Error> {
    if question.cycles {
        return Ok(question.from.unwrap_or(Place::Any));
    } else if let Some(start) = question.from.or(board.start.map(Place::from)) {
        return Ok(start);
    } else if let Some(refusal) = &board.missing_start {
        return Err(refusal.clone());
    }
    let corner = question.default_start();
    let cell = locate(board, corner, "the start")?.and_then(|it| it.cell_from(Point::default()));
    if cell.is_some_and(|cell| board.has_obstacle(cell)) {
        return Err(Error::missing(format!(
            "no start is given, and the default one, {corner}, is a wall; give <<from>>, or say \
             which symbol is the wall with <<wall>>"
        )));
    }
    Ok(corner)
}

fn blocks(question: &Question, board: &Board) -> Result<Vec<Point>, Error> {
    let one = |&place: &Place| {
        locate(board, place, "the blocked cell")?
            .ok_or_else(|| Error::invalid(format!("<<block>> takes one cell, not '{place}'")))
    };
    let mut blocks = question.blocks.iter().map(one).collect::<Result<Vec<_>, _>>()?;
    blocks.sort_unstable();
    Ok(blocks)
}

fn locate(board: &Board, place: Place, role: &str) -> Result<Option<Point>, Error> {
    let point = match (place, board.size()) {
        (Place::Any | Place::Each, _) => return Ok(None),
        (Place::Square { file, rank }, None) => Point::new(-i64::from(rank), file.into()),
        (_, Some(size)) if let Some(cell) = place.cell_on(size).filter(|&it| size.contains(it)) => {
            cell.into()
        }
        (Place::Last, _) => {
            return Err(Error::conflict(format!(
                "{role} is the last cell, but the infinite board has none; write ROW,COL, or give \
                 <<board>> a size"
            )));
        }
        (Place::Square { .. }, Some(size)) => {
            let last = format!("{}{}", file_name(size.cols - 1), size.rows);
            return Err(Error::new(
                crate::ErrorCode::OffBoard,
                format!("{role} {place} is off the {size} board, whose squares are a1 to {last}"),
            ));
        }
        (Place::Cell(point), _)
            if point.row.unsigned_abs().max(point.col.unsigned_abs()) > MAX_COORDINATE =>
        {
            return Err(Error::too_large(format!(
                "{role} is past the limit of 2^61 rows or columns from 0,0; choose a nearer cell"
            )));
        }
        (Place::Cell(point), None) => point,
        (Place::Cell(point), Some(size)) => match place.cell_on(size) {
            Some(cell) => size.check(cell, role)?.into(),
            None => {
                return Err(Error::new(
                    crate::ErrorCode::OffBoard,
                    format!(
                        "{role} {point} is off the {size} board; count ROW,COL from 0,0, \
                     or use <<board=infinite>>"
                    ),
                ));
            }
        },
    };
    Ok(Some(point))
}
