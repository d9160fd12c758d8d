//! The input of every verb, and its defaults.

use gridways_core::internal::named;

use super::strip::Strip;
use crate::{Board, PathForm, Piece, Place, Wrap};

/// How many moves a walk has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Steps {
    /// The fewest that reach the target.
    #[default]
    Fewest,
    /// This many, up to 2^63 − 1.
    Exactly(u64),
    /// Any number. Walks can then be counted only where the moves allow no cycle.
    Any,
}

impl From<u64> for Steps {
    fn from(steps: u64) -> Self {
        Self::Exactly(steps)
    }
}

/// How walks of a given length are counted. All methods give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Whichever is estimated to be quicker.
    #[default]
    Auto,
    /// Tries every walk. Exponential in the steps.
    Recursion,
    /// Dynamic programming. It updates a count for each cell at each step. For self-avoiding walks,
    /// it updates a count for each state of the frontier at each cell.
    Dp,
    /// Proves a linear recurrence from the first terms, then jumps ahead in log(steps) squarings.
    Recurrence,
}

named!(Method, "method", {
    Auto => "auto",
    Recursion => "recursion",
    Dp => "dp",
    Recurrence => "recurrence",
});

/// A piece, a board, and the walks in question. A verb refuses an option that it cannot use.
///
/// By default a knight goes from 0,0 of the 10x9 board to any cell. If any cell is given in chess
/// notation, the default start is `a1`. If all such cells fit on 8x8, the board must be given,
/// since a chessboard may be meant. On a board made from a maze, the default start is the marked
/// one, and the default target is any of the marked goals.
///
/// ```
/// use gridways_walks::{Board, Place, Question};
///
/// let question = Question::new()
///     .board("8x8".parse::<Board>()?)
///     .piece("king".parse()?)
///     .block((3, 3))
///     .to("h8".parse::<Place>()?)
///     .steps(12);
/// # Ok::<(), gridways_walks::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Question {
    pub(crate) board: Option<Board>,
    pub(crate) blocks: Vec<Place>,
    pub(crate) wrap: Option<Wrap>,
    pub(crate) piece: Piece,
    pub(crate) ride: bool,
    pub(crate) from: Option<Place>,
    pub(crate) to: Option<Place>,
    pub(crate) steps: Steps,
    pub(crate) at_most: bool,
    pub(crate) self_avoiding: bool,
    pub(crate) tour: bool,
    pub(crate) closed: bool,
    pub(crate) undirected: bool,
    pub(crate) cycles: bool,
    pub(crate) legal: bool,
    pub(crate) path: Option<PathForm>,
    pub(crate) modulus: Option<u64>,
    pub(crate) method: Method,
    pub(crate) seed: Option<u64>,
}

impl Question {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The board: a [`Board`], a [`Size`](crate::Size) or a [`Grid`](crate::Grid).
    pub fn board(mut self, board: impl Into<Board>) -> Self {
        self.board = Some(board.into());
        self
    }

    /// Blocks one more cell.
    pub fn block(mut self, cell: impl Into<Place>) -> Self {
        self.blocks.push(cell.into());
        self
    }

    /// Joins opposite edges of the board. Two leaps that then lead to the same cell are one move,
    /// and a leap onto the piece's own cell is no move. A rider stops before it returns to its cell.
    #[doc(alias("torus", "cylinder"))]
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = Some(wrap);
        self
    }

    /// The piece.
    pub fn piece(mut self, piece: Piece) -> Self {
        self.piece = piece;
        self
    }

    /// Lets one move repeat a leap, until an edge or a blocked cell stops it.
    pub fn ride(mut self, ride: bool) -> Self {
        self.ride = ride;
        self
    }

    /// The start: a cell or [`Place::Any`].
    pub fn from(mut self, start: impl Into<Place>) -> Self {
        self.from = Some(start.into());
        self
    }

    /// The target: a cell, [`Place::Any`] or [`Place::Each`].
    pub fn to(mut self, target: impl Into<Place>) -> Self {
        self.to = Some(target.into());
        self
    }

    /// The number of moves: a number or a [`Steps`].
    pub fn steps(mut self, steps: impl Into<Steps>) -> Self {
        self.steps = steps.into();
        self
    }

    /// Includes shorter walks too, down to the walk of no moves.
    pub fn at_most(mut self, at_most: bool) -> Self {
        self.at_most = at_most;
        self
    }

    /// Only walks that visit no cell twice. Without steps, those of every length.
    ///
    /// `distances`, `chance` and `expect` refuse it.
    #[doc(alias("simple paths", "SAW"))]
    pub fn self_avoiding(mut self, self_avoiding: bool) -> Self {
        self.self_avoiding = self_avoiding;
        self
    }

    /// Only walks that visit every open cell exactly once. The same verbs take it as take
    /// [`self_avoiding`](Self::self_avoiding). It cannot be combined with a number of steps.
    #[doc(alias("Hamiltonian path", "knights tour"))]
    pub fn tour(mut self, tour: bool) -> Self {
        self.tour = tour;
        self
    }

    /// A [tour](Self::tour) ends with a move back to its start, and has at least three cells.
    #[doc(alias = "Hamiltonian cycle")]
    pub fn closed(mut self, closed: bool) -> Self {
        self.closed = closed;
        self
    }

    /// A self-avoiding walk and its reverse count once. Every move must be reversible, and the
    /// walks must be closed or go from any cell to any cell.
    pub fn undirected(mut self, undirected: bool) -> Self {
        self.undirected = undirected;
        self
    }

    /// Simple cycles of at least three cells, in place of walks. Without steps, those of every
    /// length. Each counts once, whatever its start and direction. If a start is given, only the
    /// cycles through that cell count.
    #[doc(alias = "self-avoiding polygons")]
    pub fn cycles(mut self, cycles: bool) -> Self {
        self.cycles = cycles;
        self
    }

    /// For [`chance`](crate::chance): the piece picks among its legal moves only, so it is never
    /// lost. With no legal move, it stays where it is.
    pub fn legal(mut self, legal: bool) -> Self {
        self.legal = legal;
        self
    }

    /// The form in which `solve`, `sample` and `list` return a walk.
    pub fn path(mut self, form: PathForm) -> Self {
        self.path = Some(form);
        self
    }

    /// Counts modulo this number, from 1 to 2^63, prime or not.
    pub fn modulus(mut self, modulus: u64) -> Self {
        self.modulus = Some(modulus);
        self
    }

    /// The method of counting.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// The seed of [`sample`](crate::sample); 0 by default.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// The boards, if their length varies.
    pub(crate) fn strip(&self) -> Option<Strip> {
        self.board.as_ref()?.strip
    }

    /// The blocked cells, and the start and the target if they are given.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> {
        self.blocks.iter().chain(&self.from).chain(&self.to).copied()
    }

    /// The start, if neither the question nor its board gives one.
    pub(crate) fn default_start(&self) -> Place {
        if self.cycles {
            Place::Any
        } else if self.places().any(|place| matches!(place, Place::Square { .. })) {
            Place::Square { file: 0, rank: 0 }
        } else {
            (0, 0).into()
        }
    }
}
