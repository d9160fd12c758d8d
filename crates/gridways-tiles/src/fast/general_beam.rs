//! The beam search for multi-tile moves and partial goals. It has the same score as the one in
//! `beam.rs`, which is tuned to boards that have at most three children.

use super::beam::{Beam, BeamResult, STALL_FACTOR, SearchStats};
use super::level::{RecentBoards, ZobristKeys};
use super::reassign::nearest_homes;
use super::score::Scorer;
use crate::internal::BoardExt;
use crate::model::moves::may_follow;
use crate::{Board, Metric, Move, Stop};

/// The move that leads to a board, from the board at index `parent` of the previous depth.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    step: Move,
    /// How many tiles slide. It is 0 for the start.
    count: u8,
}

/// A board that has a score, but whose tiles may not have been moved yet.
#[derive(Clone, Copy)]
struct Child {
    score: i32,
    /// The Manhattan distance of the named tiles.
    distance: i32,
    hash: u64,
    link: Link,
    blank: u8,
}

impl Beam<'_> {
    pub(super) fn general_search<const N: usize>(
        &self,
        stats: &mut SearchStats,
    ) -> Result<BeamResult, Stop> {
        let size = self.board.size();
        let (is_multiple, most) = (self.metric == Metric::Mtm, size.rows.max(size.cols) as usize);
        let bytes_per_board = 2 * (N + size_of::<Child>())
            + 2 * size_of::<Child>() * if is_multiple { most } else { 3 }
            + RecentBoards::BYTES_PER_BOARD
            + size_of::<Link>() * self.max_moves;
        self.budget.fits(self.width as u64 * bytes_per_board as u64)?;
        let (completed, homes) = nearest_homes(self.board, self.goal);
        let scorer = if self.goal.tiles().contains(&Board::ANY) {
            Scorer::with_unnamed_tiles(&completed)
        } else {
            Scorer::new(&completed)
        };
        let (keys, mut seen) = (ZobristKeys::new(size.cells()), RecentBoards::new(self.width));
        let tiles: [u8; N] = std::array::from_fn(|at| homes.get(at).map_or(0, |&home| home as u8));
        let places = (0..size.cells()).filter(|&at| at != self.board.blank());
        let distance = places.map(|at| scorer.distance(tiles[at], at as u8)).sum();
        let link = Link { parent: 0, step: Move::Up, count: 0 };
        let start = Child { score: 0, distance, hash: 1, link, blank: self.board.blank() as u8 };

        let (mut level, mut next, mut children) = (vec![(start, tiles)], Vec::new(), Vec::new());
        let mut history: Vec<Vec<Link>> = Vec::new();
        // The lowest score so far, and how many levels of the history lead to it.
        let (mut best_score, mut best_depth) = (0, 0);
        for moves_left in (0..self.max_moves).rev() {
            children.clear();
            for (parent, (node, tiles)) in (0..).zip(&level) {
                if parent % 4096 == 0 {
                    self.budget.report("shortening", stats.expanded, None)?;
                }
                stats.expanded += 1;
                let last = (node.link.count > 0).then_some(node.link.step);
                for step in Move::ALL.into_iter().filter(|&it| may_follow(last, it, self.metric)) {
                    let mut child = Child { link: Link { parent, step, count: 0 }, ..*node };
                    let mut tiles = *tiles;
                    while (is_multiple || child.link.count == 0)
                        && child.slide(&mut tiles, &scorer, &keys)
                    {
                        let blank_is_home =
                            self.goal.fixed_blank().is_none_or(|home| home == child.blank.into());
                        if child.distance == 0 && blank_is_home {
                            return Ok(BeamResult::Solved(path_to(child.link, &history)));
                        } else if is_multiple || child.distance as usize <= moves_left {
                            children.push(child);
                        }
                    }
                }
            }
            stats.has_dropped_boards |= select(&mut children, self.width, &mut seen);
            let Some(best) = children.first() else { break };
            history.push(children.iter().map(|child| child.link).collect());
            if best.score < best_score {
                (best_score, best_depth) = (best.score, history.len());
            } else if history.len() > best_depth + STALL_FACTOR * (size.rows + size.cols) as usize {
                let path = history[..best_depth].split_last();
                let path = path.map(|(last, earlier)| path_to(last[0], earlier));
                return Ok(BeamResult::Stuck(path.unwrap_or_default()));
            }
            next.clear();
            next.extend(children.iter().map(|child| {
                let (Child { mut blank, .. }, mut tiles) = level[child.link.parent as usize];
                for _ in 0..child.link.count {
                    let from = scorer.neighbour(blank, child.link.step as usize);
                    tiles.swap(std::mem::replace(&mut blank, from).into(), from.into());
                }
                (*child, tiles)
            }));
            std::mem::swap(&mut level, &mut next);
        }
        Ok(BeamResult::NothingShorter)
    }
}

impl Child {
    /// Slides one more tile in the direction of its link. Returns whether there was one.
    #[inline]
    fn slide<const N: usize>(
        &mut self,
        tiles: &mut [u8; N],
        scorer: &Scorer,
        keys: &ZobristKeys,
    ) -> bool {
        let step = self.link.step as usize;
        let (from, to) = (scorer.neighbour(self.blank, step), self.blank);
        if from == to {
            return false;
        }
        let (change, tile) = (scorer.change(tiles, [from, to], step), tiles[usize::from(from)]);
        tiles.swap(from.into(), to.into());
        self.score += change.score;
        self.distance += change.distance;
        self.hash ^= keys.of(tile, from) ^ keys.of(tile, to);
        (self.blank, self.link.count) = (from, self.link.count + 1);
        true
    }
}

/// Keeps up to `width` children that were not `seen` before, the lowest score first. Returns whether
/// any was dropped for lack of room.
fn select(children: &mut Vec<Child>, width: usize, seen: &mut RecentBoards) -> bool {
    // The order is total, so the result does not depend on the sorting algorithm.
    let order = |it: &Child| (it.score, it.link.parent, it.link.step, it.link.count);
    let mut has_dropped = children.len() > 2 * width;
    if has_dropped {
        children.select_nth_unstable_by_key(2 * width, order);
        children.truncate(2 * width);
    }
    children.sort_unstable_by_key(order);
    let mut room = width;
    children.retain(|child| {
        has_dropped |= room == 0;
        let is_kept = room > 0 && seen.insert(child.hash);
        room -= usize::from(is_kept);
        is_kept
    });
    has_dropped
}

/// The slides that end with `last`, whose parent is in the last level of `history`.
fn path_to(last: Link, history: &[Vec<Link>]) -> Vec<Move> {
    let mut levels = history.iter().rev();
    let links =
        std::iter::successors(Some(last), |link| Some(levels.next()?[link.parent as usize]));
    let mut path: Vec<Move> =
        links.flat_map(|link| std::iter::repeat_n(link.step, link.count.into())).collect();
    path.reverse();
    path
}
