//! Theorems that say which rectangles without obstacles have a knight's tour.

use crate::model::setup::Setup;
use crate::model::visits::Visits;
use crate::{Piece, Point, Size};

/// The board's size, if the question is about a knight's tour of a rectangle without obstacles.
pub(super) fn knight_rectangle(setup: &Setup) -> Option<Size> {
    let (size, knight) = (setup.board.size()?, Piece::default().into_leaps());
    // Without obstacles a lame horse is a knight.
    let is_knight = setup.leaps.iter().map(|it| it.offset).eq(knight.iter().map(|it| it.offset));
    (setup.is_tour() && is_knight && !setup.rides() && setup.is_clear()).then_some(size)
}

/// Whether there is a tour, if a theorem decides it. Some boards of under 40 cells are left to a
/// search. Joining edges only adds moves, so a tour of the flat board is one of the wrapped board.
pub(crate) fn by_theorem(setup: &Setup) -> Option<bool> {
    on_flat_board(setup).filter(|&has_tour| has_tour || setup.is_flat())
}

/// Whether there is a tour that crosses no edge of the board, if a theorem decides it.
pub(super) fn on_flat_board(setup: &Setup) -> Option<bool> {
    let size = knight_rectangle(setup)?;
    let (short, long) = (size.rows.min(size.cols), size.rows.max(size.cols));
    let is_odd = short % 2 == 1 && long % 2 == 1;
    // Schwenk, 1991.
    let has_closed = !is_odd && !matches!((short, long), (1 | 2 | 4, _) | (3, ..10));
    if setup.visits == Visits::ClosedTour {
        return Some(has_closed);
    }
    let is_dark = |end: Point| (end.row + end.col) % 2 == 1;
    // On four rows, no move joins two cells of the outer rows. So a tour with an end in an inner
    // row would have to alternate between outer and inner cells, as well as between colours, and
    // would miss half the board (Pósa).
    let is_inner = |end: Point| {
        let inner_of_four = |side: u32, place: i64| side == 4 && matches!(place, 1 | 2);
        inner_of_four(size.rows, end.row) || inner_of_four(size.cols, end.col)
    };
    let mut ends = setup.from.into_iter().chain(setup.to);
    match setup.from.zip(setup.to) {
        _ if short < 3 => Some(long == 1),
        _ if ends.any(|end| is_inner(end) || is_odd && is_dark(end)) => Some(false),
        Some((from, to)) if from == to || !is_odd && is_dark(from) == is_dark(to) => Some(false),
        // Conrad, Hindrichs, Morsy and Wegener, 1994.
        Some(_) => (short == long && short >= 6).then_some(true),
        // The construction by blocks finds a tour from every start that was not ruled out above.
        None => (has_closed || size.cells() >= 40).then_some(true),
    }
}
