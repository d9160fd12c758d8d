//! The board that the constructive solver works on. It has a wall round it, and each tile is
//! identified by its home.

use gridways_core::internal::SizeExt;

use crate::internal::BoardExt;
use crate::{Board, Cell, Move, Moves, Size};

/// The index of a cell of a [`Frame`] in reading order, counting the wall's cells too.
pub(super) type Spot = usize;

/// A row and a column. The wall is row 0 and column 0, so the board starts at 1.
pub(super) type Coordinates = [i16; 2];

/// A board inside a wall, so that no step needs a test for the edge. Finished cells join the wall.
pub(super) struct Frame {
    stride: usize,
    /// For each spot, the home of the tile on it, or [`Frame::WALL`].
    homes: Vec<Coordinates>,
    /// For each home, the spot that its tile is on.
    spots: Vec<u32>,
    pub(super) blank: Spot,
    pub(super) blank_at: Coordinates,
    pub(super) moves: Moves,
}

impl Frame {
    const WALL: Coordinates = [0, 0];

    pub(super) fn new(board: &Board, goal: &Board) -> Self {
        let Size { rows, cols } = board.size();
        let stride = cols as usize + 2;
        let area = (rows as usize + 2) * stride;
        let coordinates = |place: usize| {
            let Cell { row, col } = board.size().cell(place);
            [row as i16 + 1, col as i16 + 1]
        };
        let blank_at = coordinates(board.blank());
        let (homes, spots) = (vec![Self::WALL; area], vec![0; area]);
        let mut frame = Self { stride, homes, spots, blank: 0, blank_at, moves: Moves::default() };
        frame.blank = frame.spot(blank_at);
        let places = goal.places();
        for (place, &tile) in board.tiles().iter().enumerate() {
            frame.put(coordinates(places[tile as usize] as usize), frame.spot(coordinates(place)));
        }
        frame
    }

    #[inline]
    pub(super) fn spot(&self, [row, col]: Coordinates) -> Spot {
        row as usize * self.stride + col as usize
    }

    /// Where the tile is that belongs at `home`.
    pub(super) fn find(&self, home: Coordinates) -> Coordinates {
        let spot = self.spots[self.spot(home)] as usize;
        [(spot / self.stride) as i16, (spot % self.stride) as i16]
    }

    /// The home of the tile at `place`, or `None` if that cell is part of the wall.
    #[inline]
    pub(super) fn home(&self, place: Coordinates) -> Option<Coordinates> {
        Some(self.homes[self.spot(place)]).filter(|&home| home != Self::WALL)
    }

    /// Exchanges the homes of the two tiles that belong at `one` and `other`.
    pub(super) fn exchange_homes(&mut self, one: Coordinates, other: Coordinates) {
        let [first, second] = [one, other].map(|home| self.spots[self.spot(home)] as usize);
        self.put(one, second);
        self.put(other, first);
    }

    pub(super) fn lock(&mut self, home: Coordinates) {
        let spot = self.spot(home);
        self.homes[spot] = Self::WALL;
    }

    pub(super) fn unlock(&mut self, home: Coordinates) {
        self.put(home, self.spot(home));
    }

    /// Moves the blank. Its new cell keeps the home of the tile that left; that value is only ever
    /// compared with [`Frame::WALL`].
    #[inline]
    pub(super) fn slide(&mut self, step: Move) {
        self.blank_at = beside(self.blank_at, step);
        let next = self.spot(self.blank_at);
        self.put(self.homes[next], self.blank);
        self.blank = next;
        self.moves.push_or_cancel(step);
    }

    #[inline]
    fn put(&mut self, home: Coordinates, spot: Spot) {
        self.homes[spot] = home;
        let index = self.spot(home);
        self.spots[index] = spot as u32;
    }
}

#[inline]
pub(super) fn beside([row, col]: Coordinates, step: Move) -> Coordinates {
    [row + [-1, 1, 0, 0][step as usize], col + [0, 0, -1, 1][step as usize]]
}

#[inline]
pub(super) fn distance(a: Coordinates, b: Coordinates) -> i32 {
    i32::from((a[0] - b[0]).abs() + (a[1] - b[1]).abs())
}
