//! Partial goals: those that hold `*`, or repeat tiles.

use gridways_core::internal::ErrorExt;

use super::board::wrong_tile;
use crate::{Board, Error};

/// Whether `tile` may end on a cell where the goal has `wanted`.
#[inline]
pub(crate) fn accepts(wanted: u32, tile: u32) -> bool {
    wanted == tile || wanted == Board::ANY
}

impl Board {
    /// Whether this position is `goal`, apart from the cells where `goal` has a `*`. O(cells).
    pub fn matches(&self, goal: &Self) -> bool {
        let mut pairs = goal.tiles().iter().zip(self.tiles());
        self.size() == goal.size() && pairs.all(|(&wanted, &tile)| accepts(wanted, tile))
    }
}

/// For each number, how many more tiles have it on `board` than in `goal`.
pub(crate) fn spare_tiles(board: &Board, goal: &Board) -> Vec<i32> {
    let mut spare = vec![0; board.size().cells()];
    for (tiles, sign) in [(board.tiles(), 1), (goal.tiles(), -1)] {
        let numbered = tiles.iter().filter(|&&tile| tile != Board::ANY);
        numbered.for_each(|&tile| spare[tile as usize] += sign);
    }
    spare
}

/// Checks that `board` can be asked to reach `goal`, which has its size: the board has a blank and
/// all the goal's tiles, and repeats tiles only for a partial goal. O(1) for two permutations.
#[inline]
pub(crate) fn check_tiles(board: &Board, goal: &Board) -> Result<(), Error> {
    match (board.is_permutation(), goal.is_permutation()) {
        (true, true) => Ok(()),
        (false, true) => Err(wrong_tile(board.size(), board.tiles()).0),
        (_, false) => check_partial(board, goal),
    }
}

fn check_partial(board: &Board, goal: &Board) -> Result<(), Error> {
    if board.fixed_blank().is_none() {
        return Err(Error::invalid("the board has no blank; write 0 for it"));
    }
    let Some(tile) = spare_tiles(board, goal).iter().position(|&spare| spare < 0) else {
        return Ok(());
    };
    let count = |of: &Board| of.tiles().iter().filter(|&&it| it as usize == tile).count();
    let fault = match (count(goal), count(board)) {
        (_, 0) => format!("the goal has tile {tile}, and the board does not"),
        (wanted, held) => {
            format!(
                "tile {tile} is repeated in the goal, which has {wanted} of it, and the board has only {held}"
            )
        }
    };
    Err(Error::invalid(format!("{fault}; give both the same tiles, or write * for any tile")))
}

/// The same puzzle with its tiles numbered by *class*. Tiles of one class are interchangeable.
///
/// The goal's numbers become 1, 2, … in the order in which they first appear in it. All the tiles
/// that the goal does not name form one more class, so the board that is returned has no `*`.
pub(crate) fn by_class(board: &Board, goal: &Board) -> [Board; 2] {
    let mut classes = vec![None; goal.size().cells()];
    classes[0] = Some(0);
    let mut count = 0;
    let mut class_of_wanted = |&tile: &u32| match classes.get_mut(tile as usize) {
        None => Board::ANY,
        Some(class) => *class.get_or_insert_with(|| {
            count += 1;
            count
        }),
    };
    let wanted = goal.tiles().iter().map(&mut class_of_wanted).collect();
    let class_of = |&tile: &u32| classes.get(tile as usize).copied().flatten().unwrap_or(count + 1);
    [board.tiles().iter().map(class_of).collect(), wanted]
        .map(|tiles| Board::with_repeats(goal.size(), tiles).expect("renaming keeps it valid"))
}
