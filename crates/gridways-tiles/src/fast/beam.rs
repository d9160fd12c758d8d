//! Beam search: breadth-first, keeping only the best boards of each depth.

use gridways_core::internal::Budget;

use super::level::{Child, Keys, Level, Node, Seen};
use super::score::{MAX_CELLS, Scorer};
use crate::internal::BoardExt;
use crate::textbook::manhattan::Manhattan;
use crate::{Board, Move, Stop};

/// A beam is stuck once its score has fallen by less than `PACE` a move, for `PATIENCE` times the
/// rows plus the columns.
const PACE: i32 = 8;
const PATIENCE: usize = 14;

/// How a search ended.
pub(super) enum Ending {
    Solved(Vec<Move>),
    /// The score all but stopped falling. These moves lead to where it did.
    Stuck(Vec<Move>),
    /// No board that was kept can be solved in the moves allowed.
    Beaten,
}

/// What the searches for one board have cost.
#[derive(Default)]
pub(super) struct Toil {
    pub(super) expanded: u64,
    /// Whether some board was dropped for want of room, so that a wider beam may do better.
    pub(super) was_crowded: bool,
}

/// One search, of a solvable board of at least two rows and columns and up to [`MAX_CELLS`].
pub(super) struct Beam<'a> {
    pub(super) board: &'a Board,
    pub(super) goal: &'a Board,
    /// The boards kept at each depth.
    pub(super) width: usize,
    pub(super) max_moves: usize,
    pub(super) budget: &'a Budget<'a>,
}

impl Beam<'_> {
    /// Keeps the number of a parent within 30 bits.
    pub(super) const WIDEST: usize = 1 << 26;

    /// O(width · moves) time, and a byte for each of those.
    pub(super) fn search(&self, toil: &mut Toil) -> Result<Ending, Stop> {
        match self.board.size().cells() {
            ..=32 => self.search_in::<32>(toil),
            33..=64 => self.search_in::<64>(toil),
            65..=128 => self.search_in::<128>(toil),
            _ => self.search_in::<MAX_CELLS>(toil),
        }
    }

    fn search_in<const N: usize>(&self, toil: &mut Toil) -> Result<Ending, Stop> {
        if self.board == self.goal {
            return Ok(Ending::Solved(Vec::new()));
        }
        let bytes_a_board = 2 * Level::<N>::BYTES_A_BOARD + Seen::BYTES_A_BOARD + self.max_moves;
        self.budget.fits(self.width as u64 * bytes_a_board as u64)?;
        let size = self.board.size();
        let patience = PATIENCE * (size.rows + size.cols) as usize;
        let (scorer, keys) = (Scorer::new(self.goal), Keys::new(size.cells()));
        let [mut parents, mut level] =
            [(); 2].map(|()| Level::<N>::new(&scorer, &keys, self.width));
        let (mut seen, mut history) = (Seen::new(self.width), History::default());
        level.start(self.root(), self.max_moves);
        let (mut record, mut record_depth, mut record_holder) = (i32::MAX, 0, Child::default());
        for depth in 0.. {
            if let Some(last) = level.solved {
                return Ok(Ending::Solved(history.way_to(last, depth)));
            }
            toil.was_crowded |= level.children().len() > self.width;
            let lowest = level.select(self.width, &mut seen);
            if level.children().is_empty() {
                break;
            }
            let mark = lowest + PACE * depth as i32;
            if mark < record
                && let Some(&best) = level.children().iter().find(|child| child.score == lowest)
            {
                (record, record_depth, record_holder) = (mark, depth, best);
            } else if depth > record_depth + patience {
                return Ok(Ending::Stuck(history.way_to(record_holder, record_depth)));
            }
            history.record(level.len(), level.children());
            std::mem::swap(&mut parents, &mut level);
            level.clear();
            for batch in parents.children().chunks(1 << 13) {
                self.budget.report("shortening", toil.expanded, None)?;
                level.adopt(&parents, batch, self.max_moves - depth - 1);
                toil.expanded += batch.len() as u64;
            }
        }
        Ok(Ending::Beaten)
    }

    fn root<const N: usize>(&self) -> Node<N> {
        let (homes, mut tiles) = (self.goal.places(), [0; N]);
        for (cell, &tile) in tiles.iter_mut().zip(self.board.tiles()) {
            *cell = homes[tile as usize] as u8;
        }
        let distance = Manhattan::new(self.goal).of(self.board) as i32;
        Node { tiles, distance, blank: self.board.blank() as u8 }
    }
}

/// For each depth and board, a bit for each move whose child was kept. Children follow the order
/// of their parents, so counting bits finds a board's parent.
#[derive(Default)]
struct History(Vec<Vec<u8>>);

impl History {
    fn record(&mut self, parents: usize, children: &[Child]) {
        let kept = self.0.push_mut(vec![0; parents]);
        children.iter().for_each(|child| kept[child.parent()] |= 1 << child.step());
    }

    /// The moves to `last`, whose parent is at `depth`.
    fn way_to(&self, last: Child, depth: usize) -> Vec<Move> {
        let (mut way, mut number) = (vec![Move::ALL[last.step()]], last.parent());
        for kept in self.0[..depth].iter().rev() {
            let mut parent = 0;
            while number >= kept[parent].count_ones() as usize {
                number -= kept[parent].count_ones() as usize;
                parent += 1;
            }
            way.extend(
                (0..4)
                    .filter(|step| kept[parent] >> step & 1 == 1)
                    .map(|step| Move::ALL[step])
                    .nth(number),
            );
            number = parent;
        }
        way.reverse();
        way
    }
}
