//! How a walk is written.

use gridways_core::internal::named;

use crate::Point;

/// How a [`Solution`](crate::Solution) gives its walk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PathForm {
    /// As its cells.
    #[default]
    Cells,
    /// Also as `U`, `D`, `L` and `R`, for a piece that takes single steps along rows and columns.
    Letters,
}

named!(PathForm, "path form", {
    Cells => "cells",
    Letters => "letters",
});

/// The letter of a move, if it has one.
pub(crate) fn letter(offset: Point) -> Option<char> {
    match (offset.row, offset.col) {
        (-1, 0) => Some('U'),
        (1, 0) => Some('D'),
        (0, -1) => Some('L'),
        (0, 1) => Some('R'),
        _ => None,
    }
}
