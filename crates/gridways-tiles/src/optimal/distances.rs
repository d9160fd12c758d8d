//! The search for a partial goal, or in multi-tile moves, on a board that has no tables. Its
//! estimate comes from the tiles' distances from home.

use std::ops::ControlFlow;

use gridways_core::internal::SizeExt;

use super::subtree::{Traversal, Tree, Visitor};
use super::transpositions::{Transpositions, Visit, hash_of};
use crate::internal::BoardExt;
use crate::model::moves::may_follow;
use crate::model::partial::accepts;
use crate::textbook::manhattan::Manhattan;
use crate::{Board, Metric, Move, Moves, UBig};

pub(super) struct Distances {
    /// With its tiles numbered by class, as are the goal's.
    board: Board,
    goal: Board,
    metric: Metric,
    manhattan: Manhattan,
}

/// A position, and the totals that each slide updates.
struct Position<'a> {
    tree: &'a Distances,
    board: Board,
    /// The sum of the tiles' distances from home, in rows and in columns.
    offsets: [u32; 2],
    /// The number of cells that do not match the goal.
    mismatches: u32,
    hash: u128,
}

/// A position on the current path, and the move from it that is being tried.
struct Frame {
    hash: u128,
    /// An index into [`Move::ALL`], and how many tiles have slid that way.
    direction: usize,
    slid: usize,
}

impl Distances {
    pub(super) fn new([board, goal]: [Board; 2], metric: Metric) -> Self {
        Self { manhattan: Manhattan::between(&board, &goal), board, goal, metric }
    }

    fn root(&self) -> Position<'_> {
        let board = self.board.clone();
        let mut root = Position { tree: self, board, offsets: [0; 2], mismatches: 0, hash: 0 };
        (0..self.board.size().cells()).for_each(|place| root.tally(place, 1));
        root
    }
}

impl Position<'_> {
    /// Adds the cell at `place` to the totals if `sign` is 1, or takes it away if it is -1.
    #[inline]
    fn tally(&mut self, place: usize, sign: i32) {
        let (tile, Distances { goal, manhattan, .. }) = (self.board.tiles()[place], self.tree);
        let is_wrong = !accepts(goal.tiles()[place], tile);
        self.mismatches = self.mismatches.wrapping_add_signed(sign * i32::from(is_wrong));
        if tile != 0 {
            self.hash ^= hash_of(tile, place);
            let offsets = manhattan.offsets(tile, goal.size().cell(place));
            for (total, offset) in self.offsets.iter_mut().zip(offsets) {
                *total = total.wrapping_add_signed(sign * offset as i32);
            }
        }
    }

    fn slide(&mut self, step: Move) -> bool {
        let blank = self.board.blank();
        let Some(next) = step.neighbour(self.board.size(), blank) else { return false };
        [blank, next].into_iter().for_each(|place| self.tally(place, -1));
        self.board.slide(step);
        [blank, next].into_iter().for_each(|place| self.tally(place, 1));
        true
    }

    fn estimate(&self) -> u32 {
        let (size, [rows, cols]) = (self.board.size(), self.offsets);
        let blank = self.tree.manhattan.offsets(0, size.cell(self.board.blank()));
        let estimate = match self.tree.metric {
            Metric::Stm => rows.max(blank[0]) + cols.max(blank[1]),
            Metric::Mtm => {
                // A move takes at most a whole line of tiles one step, and vertical moves alternate
                // with horizontal ones.
                let moves = |total: u32, side: u32, blank: u32| {
                    total.div_ceil((side - 1).max(1)).max(blank.min(1))
                };
                let (down, across) =
                    (moves(rows, size.rows, blank[0]), moves(cols, size.cols, blank[1]));
                (down + across).max((2 * down.max(across)).saturating_sub(1))
            }
        };
        estimate.max(self.mismatches.min(1))
    }
}

impl Tree for Distances {
    fn estimate(&self) -> u32 {
        super::with_parity(self.root().estimate(), &self.board, &self.goal, self.metric)
    }

    fn stride(&self) -> u32 {
        super::stride(&self.goal, self.metric)
    }

    fn can_split(&self) -> bool {
        false
    }

    fn explore(&self, traversal: Traversal, visitor: &mut Visitor) -> ControlFlow<()> {
        let (mut position, mut path) = (self.root(), Vec::<Frame>::new());
        let mut seen = Transpositions::new(&traversal, visitor.keep());
        loop {
            let depth = path.len() as u32;
            let mut solutions = None;
            if position.mismatches == 0 {
                visitor.found_path(depth, || slides(&path))?;
                solutions = Some(UBig::ONE);
            } else if i64::from(position.estimate()) <= traversal.max_estimate(depth) {
                match seen.visit(position.hash, depth) {
                    Visit::Prune => {}
                    Visit::Count(count) => solutions = Some(visitor.found_again(count)),
                    Visit::Expand => {
                        visitor.expand(std::iter::once(depth))?;
                        path.push(Frame { hash: position.hash, direction: 0, slid: 0 });
                    }
                }
            }
            if let Some(count) = solutions {
                seen.add_solutions(&count, path.iter().map(|frame| frame.hash).zip(0..), visitor)?;
            }
            if !self.next_move(&mut position, &mut path) {
                return ControlFlow::Continue(());
            }
        }
    }
}

impl Distances {
    /// Makes the next untried move, backtracking as far as needed. Returns whether there was one.
    fn next_move(&self, position: &mut Position, path: &mut Vec<Frame>) -> bool {
        while let Some((frame, earlier)) = path.split_last_mut() {
            let Some(&step) = Move::ALL.get(frame.direction) else {
                path.pop();
                continue;
            };
            let last = earlier.last().map(|frame| Move::ALL[frame.direction]);
            let may_go_on = frame.slid == 0 || self.metric == Metric::Mtm;
            if may_go_on && may_follow(last, step, self.metric) && position.slide(step) {
                frame.slid += 1;
                return true;
            }
            (0..frame.slid).for_each(|_| _ = position.slide(step.opposite()));
            (frame.direction, frame.slid) = (frame.direction + 1, 0);
        }
        false
    }
}

fn slides(path: &[Frame]) -> Vec<Move> {
    let mut moves = Moves::default();
    path.iter().for_each(|frame| moves.push_run(Move::ALL[frame.direction], frame.slid));
    moves.iter().collect()
}
