//! Breadth-first search of a whole small puzzle, one distance at a time.

use gridways_core::internal::Budget;

use crate::{Board, Error, Move, Size, Stop};

/// The boards at one distance from a goal of at most 16 cells, packed four bits to a cell.
#[derive(Clone)]
pub(crate) struct Layer {
    size: Size,
    /// The previous layer, sorted.
    previous: Vec<u64>,
    /// Sorted.
    boards: Vec<u64>,
}

impl Layer {
    pub(crate) fn of_goal(goal: &Board) -> Self {
        let packed =
            goal.tiles().iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile));
        Self { size: goal.size(), previous: Vec::new(), boards: vec![packed] }
    }

    pub(crate) fn len(&self) -> usize {
        self.boards.len()
    }

    pub(crate) fn board(&self, number: usize) -> Result<Board, Error> {
        let tiles = (0..self.size.cells()).map(|place| tile(self.boards[number], place) as u32);
        Board::new(self.size, tiles.collect())
    }

    /// Moves on to the next distance. Every move flips the parity of the distance, so each
    /// neighbour is in the previous layer or in the next.
    pub(crate) fn advance(&mut self, budget: &Budget) -> Result<(), Stop> {
        budget.fits(8 * (self.previous.len() + 5 * self.boards.len()) as u64)?;
        budget.check()?;
        let mut next = Vec::with_capacity(4 * self.boards.len());
        for &board in &self.boards {
            let blank = (0..16).take_while(|&place| tile(board, place) != 0).count();
            for place in Move::ALL.iter().filter_map(|step| step.neighbour(self.size, blank)) {
                let tile = tile(board, place);
                next.push(board ^ tile << (4 * place) ^ tile << (4 * blank));
            }
        }
        next.sort_unstable();
        next.dedup();
        next.retain(|board| self.previous.binary_search(board).is_err());
        self.previous = std::mem::replace(&mut self.boards, next);
        Ok(())
    }
}

fn tile(board: u64, place: usize) -> u64 {
    board >> (4 * place) & 15
}
