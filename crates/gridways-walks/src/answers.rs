//! The answer types that the algorithms fill in directly. The others are in `verbs/`.

use crate::model::setup::Setup;
use crate::{PathForm, Point, Status, Stop, Table, UBig};

/// The answer of [`count`](crate::count).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Count {
    /// The number of walks. `None` if the target is [`Place::Each`](crate::Place::Each).
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::some_count"))]
    pub count: Option<UBig>,
    /// The number of walks to each cell, if the target is [`Place::Each`](crate::Place::Each).
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::some_table"))]
    pub counts: Option<Table<UBig>>,
    /// On the infinite board, the cell at the top left of `counts`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub origin: Option<Point>,
    /// When the shortest walks to a target are counted, their number of moves.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub steps: Option<u64>,
    /// A remark for the user.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// One walk: the answer of [`solve`](crate::solve), [`sample`](crate::sample) and [`list`](crate::list).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Solution {
    /// Whether there is a walk.
    pub status: Status,
    /// Its number of moves.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub steps: Option<u64>,
    /// Its cells, both ends included. `None` for a knight's walk of over a million moves on the
    /// infinite board.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub path: Option<Vec<Point>>,
    /// Its moves as `U`, `D`, `L` and `R`, with [`PathForm::Letters`].
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub moves: Option<String>,
    /// A remark for the user.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

impl Solution {
    pub(crate) fn found(path: Vec<Point>) -> Self {
        Self {
            status: Status::Found,
            steps: Some(path.len() as u64 - 1),
            path: Some(path),
            moves: None,
            note: None,
        }
    }

    pub(crate) fn unreachable() -> Self {
        Self { status: Status::Unreachable, steps: None, path: None, moves: None, note: None }
    }

    /// Adds the letters of the moves, if `setup` asks for them.
    pub(crate) fn in_form(self, setup: &Setup) -> Self {
        let letters =
            |path: &[Point]| path.windows(2).map(|it| setup.letter(it[0], it[1])).collect();
        let path = self.path.as_deref().filter(|_| setup.path == PathForm::Letters);
        Self { moves: path.and_then(letters), ..self }
    }

    pub(crate) fn stopped(stop: Stop) -> Self {
        Self { status: Status::Stopped(stop), ..Self::unreachable() }
    }
}
