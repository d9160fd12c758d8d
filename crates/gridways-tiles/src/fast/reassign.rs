//! Chooses which tile goes to which home, where a partial goal leaves a choice.
//!
//! It starts from a completion that can be reached. Each exchange of two homes flips the parity, so
//! exchanges are made in pairs.

use std::collections::HashMap;

use gridways_core::internal::SizeExt;

use super::frame::{Coordinates, Frame, distance};
use crate::internal::BoardExt;
use crate::model::completion::Completion;
use crate::model::partial::accepts;
use crate::{Board, Cell, Error, Size};

/// How far from a home the constructive solver looks for a nearer tile.
const MAX_RADIUS: i16 = 32;

/// The choices of the constructive solver.
pub(super) struct Reassignment {
    size: Size,
    /// For each home: what the goal has there, and the number of the tile that is to go there.
    wanted: Vec<u32>,
    labels: Vec<u32>,
    /// How many cells that name a tile have not had [`choose_tile`](Self::choose_tile) yet.
    pub(super) unplaced: usize,
    /// Two open homes that accept the same tiles. Exchanging their tiles restores the parity.
    twins: Option<[Coordinates; 2]>,
}

impl Reassignment {
    pub(super) fn new(completion: &Completion, goal: &Board) -> Self {
        let labels = completion.goal.tiles().iter().map(|&it| completion.labels[it as usize]);
        let unplaced = goal.tiles().iter().filter(|&&it| it != 0 && it != Board::ANY).count();
        let (size, wanted) = (goal.size(), goal.tiles().to_vec());
        // `[0, 0]` is in the frame's wall, not on the board, so the first `choose_tile` calls
        // `find_twins`.
        let twins = Some([[0; 2]; 2]);
        Self { size, wanted, labels: labels.collect(), unplaced, twins }
    }

    fn place(&self, [row, col]: Coordinates) -> usize {
        self.size.index(Cell::new(row as u32 - 1, col as u32 - 1))
    }

    pub(super) fn is_named(&self, home: Coordinates) -> bool {
        self.wanted[self.place(home)] != Board::ANY
    }

    /// Makes the nearest suitable tile the one that belongs at `home`, which is finished next.
    pub(super) fn choose_tile(
        &mut self,
        frame: &mut Frame,
        home: Coordinates,
        blank_home: Coordinates,
    ) {
        self.unplaced -= usize::from(self.is_named(home));
        let is_spent = |twin: &Coordinates| *twin == home || frame.home(*twin).is_none();
        if self.twins.is_some_and(|twins| twins.iter().any(is_spent)) {
            self.twins = self.find_twins(frame, home, blank_home);
        }
        let Some([one, other]) = self.twins else { return };
        let radius = (distance(frame.find(home), home) as i16).min(MAX_RADIUS);
        let is_on_board = |&[row, col]: &Coordinates| {
            (1..=self.size.rows as i16).contains(&row) && (1..=self.size.cols as i16).contains(&col)
        };
        let ring = |radius: i16| {
            (-radius..=radius).flat_map(move |down| {
                [-1, 1].map(|side| [home[0] + down, home[1] + side * (radius - down.abs())])
            })
        };
        let places = (0..radius).flat_map(ring).filter(is_on_board);
        let mut homes = places.filter(|&at| at != frame.blank_at).filter_map(|at| frame.home(at));
        let here = self.place(home);
        let nearer = homes.find(|&rival| {
            let there = self.place(rival);
            accepts(self.wanted[here], self.labels[there])
                && accepts(self.wanted[there], self.labels[here])
        });
        for [one, other] in nearer.into_iter().flat_map(|rival| [[home, rival], [one, other]]) {
            frame.exchange_homes(one, other);
            let [one, other] = [one, other].map(|home| self.place(home));
            self.labels.swap(one, other);
        }
    }

    /// Two open homes other than `next` that accept the same tiles. They are as near the blank's home
    /// as can be, so that they stay open for long.
    fn find_twins(
        &self,
        frame: &Frame,
        next: Coordinates,
        blank_home: Coordinates,
    ) -> Option<[Coordinates; 2]> {
        let homes = self.size.iter().map(|cell| [cell.row as i16 + 1, cell.col as i16 + 1]);
        let is_open = |&home: &Coordinates| frame.home(home).is_some();
        let mut homes: Vec<_> =
            homes.filter(is_open).filter(|&home| home != next && home != blank_home).collect();
        homes.sort_by_key(|&home| distance(home, blank_home));
        let mut firsts = HashMap::new();
        homes
            .into_iter()
            .find_map(|home| Some([firsts.insert(self.wanted[self.place(home)], home)?, home]))
    }

    /// The open cells, which are `places`, as a board of `size` and its partial goal.
    pub(super) fn remainder(
        &self,
        frame: &Frame,
        size: Size,
        places: impl Iterator<Item = Coordinates>,
    ) -> Result<[Board; 2], Error> {
        // The numbers must be less than the new number of cells.
        let mut numbers = HashMap::from([(0, 0)]);
        let mut renumber = |label: u32| {
            let next = numbers.len() as u32;
            *numbers.entry(label).or_insert(next)
        };
        let (mut tiles, mut goal) = (Vec::new(), Vec::new());
        for place in places {
            let home = frame.home(place).filter(|_| place != frame.blank_at);
            tiles.push(home.map_or(0, |home| renumber(self.labels[self.place(home)])));
            let wanted = self.wanted[self.place(place)];
            goal.push(if wanted == Board::ANY { wanted } else { renumber(wanted) });
        }
        Ok([Board::with_repeats(size, tiles)?, Board::with_repeats(size, goal)?])
    }
}

/// For a beam search: a completion of `goal`, and for each place of `board` the home of the tile
/// there. The blank, and each tile that ends on a `*`, gets the blank's home. Tiles exchange their
/// homes for as long as that lowers the sum of their squared distances. O(cells²) for each round.
pub(super) fn nearest_homes(board: &Board, goal: &Board) -> (Board, Vec<usize>) {
    let Completion { board: numbered, goal: completed, .. } = Completion::new(board, goal);
    let (size, wanted, places) = (goal.size(), goal.tiles(), completed.places());
    let mut homes: Vec<usize> =
        numbered.tiles().iter().map(|&tile| places[tile as usize] as usize).collect();
    let cells: Vec<Cell> = size.iter().collect();
    let cost = |place: usize, home: usize| {
        let (from, to) = (cells[place], cells[home]);
        let squared = from.row.abs_diff(to.row).pow(2) + from.col.abs_diff(to.col).pow(2);
        if wanted[home] == Board::ANY { 0 } else { i64::from(squared) }
    };
    // What exchanging the homes of the tiles on two places would add to the sum, if they may.
    let change = |homes: &[usize], (one, other): (usize, usize)| {
        let (tiles, first, second) = (board.tiles(), homes[one], homes[other]);
        (accepts(wanted[first], tiles[other]) && accepts(wanted[second], tiles[one])).then(|| {
            cost(one, second) + cost(other, first) - cost(one, first) - cost(other, second)
        })
    };
    let pairs = (0..size.cells()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let pairs = pairs.filter(|&(one, other)| one != board.blank() && other != board.blank());
    let (mut exchanges, mut before) = (0u32, None);
    while before.replace(exchanges) != Some(exchanges) {
        for pair in pairs.clone() {
            if change(&homes, pair).is_some_and(|change| change < 0) {
                homes.swap(pair.0, pair.1);
                exchanges += 1;
            }
        }
    }
    let priced = pairs.filter_map(|pair| Some((change(&homes, pair)?, pair)));
    if let Some((_, (one, other))) = priced.min().filter(|_| exchanges % 2 == 1) {
        homes.swap(one, other);
    }
    let stored = |home: usize| if wanted[home] == Board::ANY { completed.blank() } else { home };
    let homes = homes.into_iter().map(stored).collect();
    (completed, homes)
}
