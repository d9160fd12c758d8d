//! All the walks, one by one.

use std::ops::ControlFlow;

use gridways_core::internal::{ErrorExt, LimitsExt, conclude};

use crate::counting::listing;
use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::model::visits::Visits;
use crate::{Error, Limits, PathForm, Question, Solution, self_avoiding};

/// Passes `sink` each of the walks that [`count`](crate::count) counts, until it returns `Break`.
///
/// They come in dictionary order of their cells, or of their letters with [`PathForm::Letters`].
/// If there is no walk, or a limit stops the work, the last answer says so.
///
/// Each ordinary walk takes time proportional to its length. Each self-avoiding walk takes a
/// search, which backtracks once the target cannot be reached.
///
/// ```
/// use gridways_walks::{self as walks, Limits, PathForm, Size};
///
/// let board = walks::Question::new().board(Size::new(2, 3)).piece("wazir".parse()?);
/// let question = board.to((1, 2)).self_avoiding(true).path(PathForm::Letters);
/// let mut paths = Vec::new();
/// walks::list(&question, &Limits::new(), |walk| {
///     paths.extend(walk.moves);
///     std::ops::ControlFlow::Continue(())
/// })?;
/// assert_eq!(paths, ["DRR", "DRURD", "RDR", "RRD"]);
/// # Ok::<(), gridways_walks::Error>(())
/// ```
#[doc(alias("enumerate", "all paths", "rat in a maze"))]
pub fn list(
    question: &Question,
    limits: &Limits,
    mut sink: impl FnMut(Solution) -> ControlFlow<()>,
) -> Result<(), Error> {
    let setup = &Setup::for_verb(question, Verb::List)?.simplified();
    let is_letters = setup.path == PathForm::Letters;
    if is_letters && setup.from.is_none() {
        return Err(Error::conflict(
            "letters do not say where a walk starts; give <<from>> a cell, or use <<path=cells>>",
        ));
    }
    let key = |from, to| (is_letters.then(|| setup.letter(from, to)), to);
    let (budget, mut any) = (&limits.start(), false);
    let take = &mut |path| {
        any = true;
        sink(Solution::found(path).in_form(setup))
    };
    let listed = match setup.visits {
        Visits::Repeated => listing::list(setup, key, budget, take),
        _ => self_avoiding::list(setup, key, budget, take),
    };
    let last = match conclude(listed)?.answer() {
        Ok(()) if any => return Ok(()),
        Ok(()) => Solution { note: setup.note(), ..Solution::unreachable() },
        Err(stop) => Solution::stopped(stop),
    };
    let _ = sink(last);
    Ok(())
}
