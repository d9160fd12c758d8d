//! A walk with the fewest moves.

use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, conclude};

use crate::graph::bfs;
use crate::graph::infinite;
use crate::model::path_form::letter;
use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::{Error, Limits, PathForm, Point, Question, Status, Stop, self_avoiding};

/// One walk: the answer of [`solve`], [`sample`](crate::sample) and [`list`](crate::list).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Solution {
    /// Whether there is a walk.
    pub status: Status,
    /// Its number of moves.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub steps: Option<u64>,
    /// Its cells, both ends included. The knight's walks of over a million moves on the infinite
    /// board are not listed.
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

    pub(crate) fn in_form(self, form: PathForm) -> Self {
        let letters = |path: &[Point]| path.windows(2).map(|it| letter(it[1] - it[0])).collect();
        Self {
            moves: self.path.as_deref().filter(|_| form == PathForm::Letters).and_then(letters),
            ..self
        }
    }

    pub(crate) fn stopped(stop: Stop) -> Self {
        Self { status: Status::Stopped(stop), ..Self::unreachable() }
    }
}

/// Finds a shortest walk to the target, looking no further than the steps, if they are given.
///
/// O(moves on the board). On the empty infinite board the knight's distance takes O(1); any other
/// search there gives up, as [`Stop::Effort`], after three million cells.
///
/// With [`Question::tour`] it finds a tour, or proves that there is none. The knight's tour of a
/// whole rectangle takes O(cells). Any other is a search that gives up after some seconds, or at
/// the time limit if there is one.
///
/// ```
/// use gridways_walks::{self as walks, Limits};
///
/// let question = walks::Question::new().board(walks::Board::infinite()).to((-1, -1));
/// assert_eq!(walks::solve(&question, &Limits::new())?.steps, Some(2));
/// # Ok::<(), gridways_walks::Error>(())
/// ```
pub fn solve(question: &Question, limits: &Limits) -> Result<Solution, Error> {
    let setup = &Setup::for_verb(question, Verb::Solve)?;
    if !setup.is_tour() && !setup.has_target() {
        return Err(Error::missing("solve needs a target; give <<to>>, or use distances for all"));
    }
    let solution = conclude(search(setup, &limits.start()))?.answer();
    let solution = solution.unwrap_or_else(Solution::stopped).in_form(setup.path);
    let cut_off = setup.given_steps().filter(|_| solution.status == Status::Unreachable);
    let cut_off = cut_off.map(|steps| format!("no walk of over {steps} moves was tried"));
    Ok(Solution { note: setup.note().or(solution.note).or(cut_off), ..solution })
}

fn search(setup: &Setup, budget: &Budget) -> Result<Solution, Halt> {
    let horizon = setup.given_steps();
    if setup.is_tour() {
        let mut tours = setup.split_by_goal().map(|one| self_avoiding::find_tour(&one, budget));
        let tour = tours.find_map(Result::transpose).transpose()?;
        return Ok(tour.map_or_else(Solution::unreachable, Solution::found));
    } else if setup.is_infinite() {
        return Ok(infinite::solve(setup, horizon.unwrap_or(u64::MAX), budget)?);
    }
    let arena = &setup.arena(horizon, budget)?;
    let depths = bfs::depths(arena, horizon, arena.to, budget)?;
    let target = bfs::nearest_target(arena, &depths);
    Ok(target.map_or_else(Solution::unreachable, |target| {
        let cells = bfs::walk_to(arena, &depths, target);
        Solution::found(cells.into_iter().map(|cell| arena.point(cell)).collect())
    }))
}
