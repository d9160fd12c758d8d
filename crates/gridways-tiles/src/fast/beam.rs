//! Beam search: breadth-first, keeping only the best boards of each depth.

use gridways_core::internal::Budget;

use super::level::{Child, Level, Node, RecentBoards, ZobristKeys};
use super::score::{MAX_CELLS, Scorer};
use crate::internal::BoardExt;
use crate::textbook::manhattan::Manhattan;
use crate::{Board, Metric, Move, Stop};

/// A beam is stuck if its best score falls by less than `MIN_PROGRESS` a move, on average, over
/// `STALL_FACTOR` × (rows + columns) moves.
const MIN_PROGRESS: i32 = 8;
pub(super) const STALL_FACTOR: usize = 14;

/// How a search ended.
pub(super) enum BeamResult {
    Solved(Vec<Move>),
    /// The best score almost stopped falling. These moves lead to the last board that made
    /// progress.
    Stuck(Vec<Move>),
    /// No board that the beam kept can be solved within `max_moves`.
    NothingShorter,
}

/// What the searches for one board have cost.
#[derive(Default)]
pub(super) struct SearchStats {
    pub(super) expanded: u64,
    /// Set when a depth has more boards than the beam keeps. If it stays unset, the search was
    /// exhaustive, and a wider beam cannot do better.
    pub(super) has_dropped_boards: bool,
}

/// One beam search. The board must be solvable, with at least two rows and two columns, and at most
/// [`MAX_CELLS`] cells.
pub(super) struct Beam<'a> {
    pub(super) board: &'a Board,
    pub(super) goal: &'a Board,
    pub(super) metric: Metric,
    /// The boards kept at each depth.
    pub(super) width: usize,
    pub(super) max_moves: usize,
    pub(super) budget: &'a Budget<'a>,
}

impl Beam<'_> {
    /// The greatest width. [`Child`] has 30 bits for the index of its parent.
    pub(super) const MAX_WIDTH: usize = 1 << 26;

    /// O(width · moves) time, and width · moves bytes.
    pub(super) fn search(&self, stats: &mut SearchStats) -> Result<BeamResult, Stop> {
        match self.board.size().cells() {
            ..=32 => self.search_in::<32>(stats),
            33..=64 => self.search_in::<64>(stats),
            65..=128 => self.search_in::<128>(stats),
            _ => self.search_in::<MAX_CELLS>(stats),
        }
    }

    fn search_in<const N: usize>(&self, stats: &mut SearchStats) -> Result<BeamResult, Stop> {
        if self.board.matches(self.goal) {
            return Ok(BeamResult::Solved(Vec::new()));
        } else if self.metric == Metric::Mtm || !self.goal.is_permutation() {
            return self.general_search::<N>(stats);
        }
        let bytes_per_board =
            2 * Level::<N>::BYTES_PER_BOARD + RecentBoards::BYTES_PER_BOARD + self.max_moves;
        self.budget.fits(self.width as u64 * bytes_per_board as u64)?;
        let size = self.board.size();
        let max_stall = STALL_FACTOR * (size.rows + size.cols) as usize;
        let (scorer, keys) = (Scorer::new(self.goal), ZobristKeys::new(size.cells()));
        let [mut parents, mut level] =
            [(); 2].map(|()| Level::<N>::new(&scorer, &keys, self.width));
        let (mut seen, mut history) = (RecentBoards::new(self.width), History::default());
        level.start(self.root(), self.max_moves);
        let (mut best_score, mut best_depth, mut best_child) = (i32::MAX, 0, Child::default());
        for depth in 0.. {
            if let Some(last) = level.solved {
                return Ok(BeamResult::Solved(history.path_to(last, depth)));
            }
            stats.has_dropped_boards |= level.children().len() > self.width;
            let lowest = level.select(self.width, &mut seen);
            if level.children().is_empty() {
                break;
            }
            let adjusted_score = lowest + MIN_PROGRESS * depth as i32;
            if adjusted_score < best_score
                && let Some(&best) = level.children().iter().find(|child| child.score == lowest)
            {
                (best_score, best_depth, best_child) = (adjusted_score, depth, best);
            } else if depth > best_depth + max_stall {
                return Ok(BeamResult::Stuck(history.path_to(best_child, best_depth)));
            }
            history.record(level.len(), level.children());
            std::mem::swap(&mut parents, &mut level);
            level.clear();
            for batch in parents.children().chunks(1 << 13) {
                self.budget.report("shortening", stats.expanded, None)?;
                level.expand(&parents, batch, self.max_moves - depth - 1);
                stats.expanded += batch.len() as u64;
            }
        }
        Ok(BeamResult::NothingShorter)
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

/// The data from which a path is rebuilt. For each depth and each board, it has four bits: one for
/// each move, set if that move's child was kept. Children are stored in the order of their parents,
/// so the parent of child n is the board that holds the n-th set bit.
#[derive(Default)]
struct History(Vec<Vec<u8>>);

impl History {
    fn record(&mut self, parents: usize, children: &[Child]) {
        let kept = self.0.push_mut(vec![0; parents]);
        children.iter().for_each(|child| kept[child.parent()] |= 1 << child.step());
    }

    /// The moves to `last`, whose parent is at `depth`.
    fn path_to(&self, last: Child, depth: usize) -> Vec<Move> {
        let (mut path, mut number) = (vec![Move::ALL[last.step()]], last.parent());
        for kept in self.0[..depth].iter().rev() {
            let mut parent = 0;
            while number >= kept[parent].count_ones() as usize {
                number -= kept[parent].count_ones() as usize;
                parent += 1;
            }
            path.extend(
                (0..4)
                    .filter(|step| kept[parent] >> step & 1 == 1)
                    .map(|step| Move::ALL[step])
                    .nth(number),
            );
            number = parent;
        }
        path.reverse();
        path
    }
}
