//! Depth-first search of every position of a puzzle. It answers `reach` without the parity
//! argument, and tests compare the two.

use gridways_core::internal::{Budget, ErrorExt, Halt};

use crate::internal::BoardExt;
use crate::model::partial::accepts;
use crate::{Board, Error, Move};

const MAX_CELLS: usize = 10;

/// Every arrangement that can be reached from one board.
pub(crate) struct Reachable(Vec<bool>);

impl Reachable {
    /// O(cells! · cells²).
    pub(crate) fn explore(start: &Board, budget: &Budget) -> Result<Self, Halt> {
        Self::visit_all(start, budget, |_| ())
    }

    fn visit_all(
        start: &Board,
        budget: &Budget,
        mut visit: impl FnMut(&[u8]),
    ) -> Result<Self, Halt> {
        let (size, cells) = (start.size(), start.size().cells());
        if cells > MAX_CELLS {
            return Err(Halt::Refused(Error::too_large(format!(
                "<<method=search>> takes boards of up to {MAX_CELLS} cells, and this one has \
                 {cells}; use <<method=parity>>"
            ))));
        }
        let arrangements: usize = (1..=cells).product();
        budget.require(arrangements as u64 * (1 + MAX_CELLS as u64 / 2), "searching")?;
        let mut seen = vec![false; arrangements];
        let mut first = [0; MAX_CELLS];
        first.iter_mut().zip(start.tiles()).for_each(|(cell, &tile)| *cell = tile as u8);
        seen[rank(&first[..cells])] = true;
        let mut stack = vec![first];
        let mut visited = 0u64;
        while let Some(tiles) = stack.pop() {
            visit(&tiles[..cells]);
            visited += 1;
            if visited.is_multiple_of(4096) {
                budget.report("searching", visited, Some(arrangements as u64 / 2))?;
            }
            let blank = tiles.iter().take_while(|&&tile| tile != 0).count();
            for neighbour in Move::ALL.iter().filter_map(|step| step.neighbour(size, blank)) {
                let mut next = tiles;
                next.swap(blank, neighbour);
                if !std::mem::replace(&mut seen[rank(&next[..cells])], true) {
                    stack.push(next);
                }
            }
        }
        Ok(Self(seen))
    }

    pub(crate) fn contains(&self, board: &Board) -> bool {
        self.0[rank(board.tiles())]
    }

    /// Whether any of the arrangements matches a partial `goal`. `start` may repeat tiles.
    pub(crate) fn any_matches(start: &Board, goal: &Board, budget: &Budget) -> Result<bool, Halt> {
        // Each tile is named by its place at the start, with the blank's name exchanged for 0.
        let mut names: Vec<u32> = (0..start.size().cells() as u32).collect();
        let mut labels = start.tiles().to_vec();
        names.swap(0, start.blank());
        labels.swap(0, start.blank());
        let mut is_found = false;
        let visit = |names: &[u8]| {
            let mut pairs = names.iter().zip(goal.tiles());
            is_found |= pairs.all(|(&name, &wanted)| accepts(wanted, labels[usize::from(name)]));
        };
        Self::visit_all(&Board::new(start.size(), names)?, budget, visit)?;
        Ok(is_found)
    }
}

/// The rank of a permutation in lexicographic order.
fn rank<T: Ord>(tiles: &[T]) -> usize {
    tiles.iter().enumerate().fold(0, |rank, (place, tile)| {
        rank * (tiles.len() - place) + tiles[place..].iter().filter(|&later| later < tile).count()
    })
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::LimitsExt;

    use super::*;
    use crate::Limits;
    use crate::model::parity::Parity;
    use crate::testing::shuffled;

    fn arrangement(cells: u32, mut number: u32) -> Vec<u32> {
        let mut unused: Vec<u32> = (0..cells).collect();
        let pick = |left| {
            let choice = number % left;
            number /= left;
            unused.remove(choice as usize)
        };
        (1..=cells).rev().map(pick).collect()
    }

    #[test]
    fn parity_agrees_on_every_board_of_small_puzzles() {
        for (rows, cols) in [(1, 1), (1, 5), (5, 1), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3)] {
            let goal = shuffled(rows, cols, 7);
            let reachable = Reachable::explore(&goal, &Limits::new().start()).unwrap();
            for number in 0..(1..=rows * cols).product() {
                let board = Board::new(goal.size(), arrangement(rows * cols, number)).unwrap();
                assert_eq!(
                    Parity::of(&board, &goal).reachable,
                    reachable.contains(&board),
                    "{board}"
                );
            }
        }
    }
}
