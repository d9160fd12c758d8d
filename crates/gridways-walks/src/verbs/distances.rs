//! The fewest moves to each cell.

use gridways_core::internal::{LimitsExt, TableExt, conclude};

use crate::graph::bfs::{self, UNREACHED};
use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::{Error, Limits, Outcome, Point, Question, Table};

/// The answer of [`distances`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Distances {
    /// The fewest moves to each cell; `None` for a cell out of reach.
    pub distances: Table<Option<u32>>,
    /// On the infinite board, the cell at the top left of the table.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub origin: Option<Point>,
    /// A remark for the user.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// Finds the fewest moves from the start to each cell. If the question gives a number of steps, the
/// search goes no further than that; the infinite board requires one. O(moves on the board).
///
/// ```
/// use gridways_walks::{self as walks, Limits, Size};
///
/// let question = walks::Question::new().board(Size::new(3, 3));
/// let table = walks::distances(&question, &Limits::new())?.answer()?.distances;
/// assert_eq!(table.rows().nth(1), Some(&[Some(3), None, Some(1)][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn distances(question: &Question, limits: &Limits) -> Result<Outcome<Distances>, Error> {
    let (setup, budget) =
        (Setup::for_verb(question, Verb::Distances)?.for_each_cell(), &limits.start());
    if setup.is_infinite() {
        setup.need_steps("a table of the infinite board")?;
    }
    let arena = &setup.arena(setup.given_steps(), budget)?;
    budget.require(12 * arena.size().cells() as u64, "a table of each cell")?;
    conclude(bfs::depths(arena, setup.given_steps(), None, budget).map(|depths| {
        let depths = depths.into_iter().map(|depth| (depth != UNREACHED).then_some(depth));
        Distances {
            distances: Table::new(arena.size(), depths.collect()),
            origin: setup.is_infinite().then_some(arena.origin),
            note: setup.note(),
        }
    }))
}
