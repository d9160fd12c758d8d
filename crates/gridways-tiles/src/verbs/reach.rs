//! Can this board be slid into that one?

use gridways_core::internal::{LimitsExt, conclude, named};

use crate::internal::BoardExt;
use crate::model::completion::{Completion, Freedom, ends_on_a_line};
use crate::model::goal::same_size;
use crate::model::parity::Parity;
use crate::model::partial::check_tiles;
use crate::textbook::dfs::Reachable;
use crate::{Board, Error, Goal, Limits, Outcome};

/// How [`reach`] decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReachMethod {
    /// By the parity of the permutation. O(cells).
    #[default]
    Parity,
    /// By visiting every position, on boards of up to 10 cells.
    Search,
}

named!(ReachMethod, "method", { Parity => "parity", Search => "search" });

/// The options of [`reach`].
#[derive(Clone, Debug, Default)]
pub struct ReachOptions {
    goal: Option<Goal>,
    method: ReachMethod,
}

impl ReachOptions {
    /// The defaults: [the board's goal](Board::goal), by parity.
    pub fn new() -> Self {
        Self::default()
    }

    /// The position to reach.
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Goal>) -> Self {
        self.goal = Some(goal.into());
        self
    }

    /// How to decide.
    #[must_use]
    pub fn method(mut self, method: ReachMethod) -> Self {
        self.method = method;
        self
    }
}

/// Whether the goal can be reached, and why.
///
/// With at least two rows and two columns, the goal is reachable exactly when `odd_swaps` is true
/// and `blank_distance` is odd, or `odd_swaps` is false and `blank_distance` is even. For a partial
/// goal, those two describe one way to complete it: a way that can be reached, if any can.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reach {
    /// The answer.
    pub reachable: bool,
    /// Whether turning the board into the goal takes an odd number of swaps, counting the blank as
    /// a tile.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub odd_swaps: bool,
    /// The Manhattan distance from the blank to its cell in the goal.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub blank_distance: u32,
    #[cfg_attr(feature = "serde", serde(skip))]
    is_line: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    freedom: Freedom,
}

impl Reach {
    /// The reason for the answer, in a sentence.
    pub fn reason(&self) -> String {
        if self.is_line {
            let order = if self.reachable { "are" } else { "are not" };
            return format!(
                "tiles in a single row or column cannot pass each other, and these {order} in \
                 the goal's order"
            );
        }
        let exchange = match self.freedom {
            Freedom::TwoTiles => Some("two tiles"),
            Freedom::BlankAndTile => Some("the blank and one tile"),
            Freedom::None => None,
        };
        if let Some(which) = exchange {
            return format!(
                "the goal lets {which} exchange their cells, and parity allows one of those two \
                 positions"
            );
        }
        let (parity, steps) = (["even", "odd"], self.blank_distance);
        format!(
            "the goal is an {} number of swaps away, and the blank is {steps} step{} ({}) from \
             home; each move flips both parities, so {}",
            parity[usize::from(self.odd_swaps)],
            if steps == 1 { "" } else { "s" },
            parity[steps as usize % 2],
            if self.reachable {
                "they can reach 0 together"
            } else {
                "they never reach 0 together"
            }
        )
    }
}

/// Whether `board` can be slid into the goal. O(cells) by parity.
///
/// ```
/// use gridways_tiles::{Limits, ReachOptions, reach};
///
/// let answer = reach(&"1 2 3/4 5 6/8 7 0".parse()?, &ReachOptions::new(), &Limits::new())?;
/// assert!(!answer.answer()?.reachable);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("solvable", "inversions", "parity"))]
pub fn reach(
    board: &Board,
    options: &ReachOptions,
    limits: &Limits,
) -> Result<Outcome<Reach>, Error> {
    let budget = limits.start();
    budget.require(9 * board.size().cells() as u64, "comparing the boards")?;
    let goal = board.goal(options.goal.as_ref())?;
    if !goal.is_permutation() {
        budget.require(48 * board.size().cells() as u64, "comparing the boards")?;
    }
    let by_parity = judge(board, &goal)?;
    conclude(match options.method {
        ReachMethod::Parity => Ok(by_parity),
        ReachMethod::Search if !goal.is_permutation() => {
            Reachable::any_matches(board, &goal, &budget)
                .map(|reachable| Reach { reachable, ..by_parity })
        }
        ReachMethod::Search => Reachable::explore(board, &budget)
            .map(|reachable| Reach { reachable: reachable.contains(&goal), ..by_parity }),
    })
}

/// Whether `board` can be slid into `goal`, by parity. They must have the same size. O(1), since
/// each board stores its parity; O(cells) on a single row or column, and O(cells log cells) for a
/// partial goal.
///
/// `format::read_cases` streams such pairs from a contest's input.
///
/// ```
/// assert!(gridways_tiles::judge(&"1 0/3 2".parse()?, &"1 2/3 0".parse()?)?.reachable);
/// # Ok::<(), gridways_tiles::Error>(())
/// ```
pub fn judge(board: &Board, goal: &Board) -> Result<Reach, Error> {
    same_size(board.size(), goal.size())?;
    check_tiles(board, goal)?;
    let is_line = board.is_line();
    let (Parity { odd_swaps, blank_distance, reachable }, freedom) = if goal.is_permutation() {
        (Parity::of(board, goal), Freedom::None)
    } else if is_line {
        let distances = ends_on_a_line(board, goal).map(|end| end.abs_diff(board.blank()) as u32);
        let (reachable, blank_distance) = distances.min().map_or((false, 0), |least| (true, least));
        let odd_swaps = blank_distance % 2 == 1;
        (Parity { odd_swaps, blank_distance, reachable }, Freedom::None)
    } else {
        let Completion { board, goal, freedom, .. } = Completion::new(board, goal);
        (Parity::of(&board, &goal), freedom)
    };
    Ok(Reach { reachable, odd_swaps, blank_distance, is_line, freedom })
}
