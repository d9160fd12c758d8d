//! The interface of a rule that depends on what the walker has done so far.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use gridways_core::Cell;

/// A rule under which the walker carries a small state, such as its heading or its fuel.
///
/// Searches then run on a graph with one node for each cell and state. Rules combine: a step must
/// be allowed by the maze and by every rule, and it pays every rule's fee on top of its own cost.
/// Give yours to [`Walker::rule`](crate::Walker::rule).
///
/// ```
/// use gridways_maze::{self as maze, Cell, Grid, Limits, Maze, Move, Next, Rule, Size, SolveOptions, Walker};
///
/// /// A diver may take two steps in a row under water, which is the top row.
/// #[derive(Debug)]
/// struct Breath;
///
/// impl Rule for Breath {
///     fn states(&self) -> u32 {
///         3
///     }
///
///     fn step(&self, held: u32, step: &Move) -> Option<Next> {
///         let held = if step.to.row == 0 { held + 1 } else { 0 };
///         (held <= 2).then_some(Next::state(held))
///     }
/// }
///
/// let lake = Maze::new(Grid::open(Size::new(2, 5))?).with_walker(Walker::new().rule(Breath))?;
/// assert_eq!(maze::solve(&lake, &SolveOptions::new().to((0, 4)), &Limits::new())?.steps, Some(6));
/// # Ok::<(), gridways_maze::Error>(())
/// ```
pub trait Rule: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// How many states there are. They are numbered from 0, and a search panics if the rule gives
    /// one that is not below this number.
    fn states(&self) -> u32;

    /// What follows if the walker takes this `step` in this `state`. `None` forbids the step.
    fn step(&self, state: u32, step: &Move) -> Option<Next>;

    /// The state of a walker that starts at this cell.
    fn start(&self, _cell: Cell) -> u32 {
        0
    }

    /// Whether a path may end here. If not, the walker passes a goal without reaching it.
    fn can_stop(&self, _state: u32, _at: &Position) -> bool {
        true
    }

    /// Every extra cost that the rule may charge, each 0 or more. Listing them in advance lets
    /// searches keep their sums exact.
    fn fees(&self) -> Vec<f64> {
        Vec::new()
    }

    /// Whether [`closes`](Self::closes) is ever true.
    fn has_doors(&self) -> bool {
        false
    }

    /// Whether `cell` is like a wall for a walker in this `state`. Unlike a forbidden step, such a
    /// cell also stops a slide, and blocks a diagonal step past its corner.
    fn closes(&self, _state: u32, _cell: Cell) -> bool {
        false
    }

    /// A superset of the states from which a step into the cell `to` leads to `state`. A rule with
    /// very many states should narrow it, since searches try each one when they trace a path back.
    fn states_before(&self, _state: u32, _to: Cell) -> Vec<u32> {
        (0..self.states()).collect()
    }

    /// What the rule demands, for the verdict on a path that breaks it.
    fn demand(&self) -> String {
        format!("the path must follow the rule {self:?}")
    }
}

/// Where the walker stands, and which ways are open to it.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    /// Its cell.
    pub cell: Cell,
    /// A bit for the direction of each step that is legal and enters no wall.
    pub(crate) open: u32,
    /// The direction of each heading from this cell.
    pub(crate) directions: &'a [u8],
}

impl Position<'_> {
    /// Whether a wall, a closed door, the edge or the maze's own rules bar a step on this heading.
    #[inline]
    pub fn is_blocked(&self, heading: u32) -> bool {
        self.directions.get(heading as usize).is_none_or(|dir| self.open >> dir & 1 == 0)
    }
}

/// A step that the maze allows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Move<'a> {
    /// Where it begins.
    pub from: Position<'a>,
    /// The cell that it enters.
    pub to: Cell,
    /// Its place in [`Maze::headings`](crate::Maze::headings), or `None` for a link. With four
    /// moves, 0 is right, 1 is up, 2 is left and 3 is down.
    pub heading: Option<u32>,
    /// Whether that cell is a wall, which only [`Walker::break_walls`](crate::Walker::break_walls) allows.
    pub enters_wall: bool,
}

/// The result of a step under one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Next {
    pub(crate) state: u32,
    pub(crate) fee: Option<u32>,
}

impl Next {
    /// The walker is now in this state, and pays nothing extra.
    #[inline]
    pub fn state(state: u32) -> Self {
        Self { state, fee: None }
    }

    /// It also pays the fee with this index in [`Rule::fees`].
    #[inline]
    pub fn paying(self, fee: u32) -> Self {
        Self { fee: Some(fee), ..self }
    }
}
