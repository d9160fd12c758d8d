//! A walk with the fewest moves.

use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, conclude};

use crate::graph::bfs;
use crate::graph::infinite;
use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::{Error, Limits, Question, Solution, Status, self_avoiding};

/// Finds a shortest walk to the target. If the question gives a number of steps, it looks no
/// further than that.
///
/// O(moves on the board). On the empty infinite board the knight's distance takes O(1); any other
/// search there gives up, as [`Stop::Effort`](crate::Stop::Effort), after three million cells.
///
/// With [`Question::tour`] it finds a tour, or proves that there is none. A knight's tour of a
/// rectangle without obstacles takes O(cells). Any other tour takes a search, which gives up after
/// a few seconds, or at the time limit if there is one.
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
    let solution = solution.unwrap_or_else(Solution::stopped).in_form(setup);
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
