//! The position that a puzzle should reach.

use std::str::FromStr;
use std::sync::Arc;

use gridways_core::internal::{Doubt, ErrorExt, SizeExt, excerpt};

use super::board::{Board, BoardExt, StatedGoal};
use super::partial::check_tiles;
use crate::notation::parse_goal;
use crate::{Cell, Error, Size};

/// The position to reach. Its text is `last`, `first`, `snail`, `first-row`, `fringe`, `next`,
/// `random` or a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, …, blank.
    #[default]
    Last,
    /// Blank, 1, 2, ….
    First,
    /// 1, 2, … in a clockwise spiral from the top left, with the blank at its end.
    Snail,
    /// The first row of [`Last`](Self::Last). The other tiles and the blank may be anywhere.
    FirstRow,
    /// The first row and the first column of [`Last`](Self::Last).
    Fringe,
    /// The board that follows each board in its file. `gridways::format::read_puzzles` pairs them.
    Next,
    /// For [`generate`](crate::generate): each board gets a random goal of its own.
    Random,
    /// The given board, which may be a [partial goal](Board::with_repeats).
    Board(Board),
}

impl Goal {
    /// The goal for a puzzle of `size`. O(cells).
    pub fn board(&self, size: Size) -> Result<Board, Error> {
        let cells = Board::checked_size(size.rows.into(), size.cols.into())?.cells() as u32;
        match self {
            Self::Last => Board::new(size, (1..cells).chain([0]).collect()),
            Self::First => Board::new(size, (0..cells).collect()),
            Self::Snail => Board::new(size, snail(size)),
            Self::FirstRow => part_of_last(size, |cell| cell.row == 0),
            Self::Fringe => part_of_last(size, |cell| cell.row == 0 || cell.col == 0),
            Self::Next => Err(Error::conflict(
                "<<goal=next>> is for boards in pairs, each start followed by its goal; give such \
                 pairs, or another goal",
            )),
            Self::Random => Err(Error::conflict(
                "<<goal=random>> is for generating boards; leave it out, since each of those \
                 boards comes with its goal",
            )),
            Self::Board(board) => same_size(size, board.size()).map(|()| board.clone()),
        }
    }

    /// Whether a board for this goal may repeat tiles.
    pub(crate) fn allows_repeats(&self) -> bool {
        match self {
            Self::Last | Self::First | Self::Snail | Self::Random => false,
            Self::FirstRow | Self::Fringe | Self::Next => true,
            Self::Board(goal) => !goal.is_permutation(),
        }
    }
}

/// The goal `last`, with `*` on every cell that `is_kept` rejects.
fn part_of_last(size: Size, is_kept: impl Fn(Cell) -> bool) -> Result<Board, Error> {
    let tiles = size.iter().zip(Goal::Last.board(size)?.into_tiles());
    let tiles = tiles.map(|(cell, tile)| if is_kept(cell) { tile } else { Board::ANY });
    Board::with_repeats(size, tiles.collect())
}

impl Board {
    /// Attaches `goal` to this board, as if its input had stated it. O(cells).
    pub fn with_goal(mut self, goal: impl Into<Goal>) -> Result<Self, Error> {
        let mut goal = goal.into().board(self.size())?;
        check_tiles(&self, &goal)?;
        goal.stated_goal = None;
        self.stated_goal = Some(Arc::new(StatedGoal::Board(goal)));
        Ok(self)
    }

    /// The position that this board should reach: its own goal if it has one, else the `given`
    /// one, else [`Goal::Last`]. O(cells).
    ///
    /// It is an error if the board's own goal differs from `given`. It is also an error if `given`
    /// is `None` and the input hinted at a goal without stating it, or if the board lacks a tile
    /// that the goal needs.
    ///
    /// ```
    /// use gridways_tiles::{Board, Goal};
    ///
    /// let board: Board = "start: 1 2/3 0\ngoal: 1 2/0 3".parse()?;
    /// assert_eq!(board.goal(None)?.to_string(), "1 2/0 3");
    /// assert!(board.goal(Some(&Goal::Last)).is_err());
    /// # Ok::<(), gridways_tiles::Error>(())
    /// ```
    pub fn goal(&self, given: Option<&Goal>) -> Result<Board, Error> {
        let goal = self.unchecked_goal(given)?;
        check_tiles(self, &goal)?;
        Ok(goal)
    }

    fn unchecked_goal(&self, given: Option<&Goal>) -> Result<Board, Error> {
        let given = given.filter(|goal| !matches!(goal, Goal::Next) || self.own_goal().is_none());
        let given = given.map(|goal| goal.board(self.size())).transpose()?;
        let doubt = match (self.stated_goal.as_deref(), given) {
            (Some(StatedGoal::Board(own)), Some(given)) if *own != given => {
                return Err(Error::conflict(format!(
                    "the input gives this board the goal '{}', and <<goal>> gives '{}'; \
                     leave out <<goal>>, or take the goal out of the input",
                    excerpt(&own.to_string()),
                    excerpt(&given.to_string())
                )));
            }
            (_, Some(given)) => return Ok(given),
            (Some(StatedGoal::Board(own)), None) => return Ok(own.clone()),
            (None, None) => return Goal::Last.board(self.size()),
            (Some(StatedGoal::MaybeSnail), None) => {
                Doubt::new("the input begins as the 42 school's puzzles do, whose goal is a spiral")
                    .reading("it is such a puzzle", "pass <<goal=snail>>")
            }
            (Some(StatedGoal::Mentioned(title)), None) => {
                Doubt::new(format!("the line '{}' mentions a goal", excerpt(title)))
                    .reading("the board under it is the goal", "change that line to 'Goal:'")
                    .reading("the goal has the blank first", "pass <<goal=first>>")
                    .reading("the goal is a spiral", "pass <<goal=snail>>")
            }
        };
        Err(doubt.reading("the goal has the blank last", "pass <<goal=last>>").into())
    }

    /// The goal that the input gave this board, if it gave one.
    pub fn own_goal(&self) -> Option<&Board> {
        match self.stated_goal.as_deref() {
            Some(StatedGoal::Board(goal)) => Some(goal),
            _ => None,
        }
    }
}

pub(crate) fn same_size(board: Size, goal: Size) -> Result<(), Error> {
    if board == goal {
        return Ok(());
    }
    Err(Error::invalid(format!("the board is {board} and the goal is {goal}; give a {board} goal")))
}

fn snail(size: Size) -> Vec<u32> {
    let mut tiles = vec![0; size.cells()];
    let cols = size.cols as isize;
    // The spiral goes right, down, left and up. Each run is one cell shorter than the previous run
    // along the same axis.
    let mut run_lengths = [size.cols, size.rows - 1];
    let (mut place, mut tile) = (-1, 0);
    for (turn, step) in [1, cols, -1, -cols].into_iter().cycle().enumerate() {
        if run_lengths[turn % 2] == 0 {
            break;
        }
        for _ in 0..run_lengths[turn % 2] {
            (place, tile) = (place + step, tile + 1);
            tiles[place as usize] = tile;
        }
        run_lengths[turn % 2] -= 1;
    }
    tiles[place as usize] = 0;
    tiles
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Self::Board(board)
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_ascii_lowercase().replace(['_', ' '], "-").as_str() {
            "last" => Ok(Self::Last),
            "first" => Ok(Self::First),
            "snail" => Ok(Self::Snail),
            "first-row" => Ok(Self::FirstRow),
            "fringe" => Ok(Self::Fringe),
            "next" => Ok(Self::Next),
            "random" => Ok(Self::Random),
            _ if text.contains(['0', '*', ' ', ',', '/']) => parse_goal(text).map(Self::Board),
            _ => Err(Error::invalid(format!(
                "unknown goal '{}'; use last, first, snail, first-row, fringe, next or a board \
                 such as '1 2/3 0'",
                excerpt(text)
            ))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn snails_wind_clockwise_on_any_shape() {
        for snail in [
            "0/",
            "1 2 0/",
            "1/2/0",
            "1 2/0 3",
            "1 2 3/8 0 4/7 6 5",
            "1 2/0 3/5 4",
            "1 2 3 4/10 11 0 5/9 8 7 6",
            "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7",
        ] {
            let size = snail.parse::<Board>().unwrap().size();
            assert_eq!(Goal::Snail.board(size).unwrap().to_string(), snail);
        }
    }
}
