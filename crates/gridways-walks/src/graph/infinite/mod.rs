//! The infinite board, where a search might never end.

mod geometry;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use geometry::{MoveHull, in_lattice, knight_distance, vector};
use gridways_core::internal::{Budget, Checkpoint, ErrorExt, Halt};

use crate::model::leap::Leap;
use crate::model::setup::Setup;
use crate::{Error, Piece, Point, Solution, Steps, Stop};

/// How many cells a search may visit before it gives up.
const EFFORT: usize = 3_000_000;
/// A knight's walk of more moves than this is reported by its length alone.
const MAX_PATH_LENGTH: u64 = 1_000_000;

fn ends(setup: &Setup) -> (Point, Point) {
    let start = setup.from.unwrap_or_default();
    (start, setup.to.unwrap_or(start))
}

fn offsets(leaps: &[Leap]) -> impl Iterator<Item = Point> {
    leaps.iter().map(|leap| leap.offset)
}

/// Whether the board is empty and the piece can undo each of its moves.
fn is_reversible(setup: &Setup) -> bool {
    let undone = |offset: Point| offsets(&setup.leaps).any(|other| other == -offset);
    setup.blocks.is_empty() && offsets(&setup.leaps).all(undone)
}

fn on_lattice(setup: &Setup) -> bool {
    let (start, target) = ends(setup);
    in_lattice(offsets(&setup.leaps).map(vector), vector(target - start))
}

/// A shortest walk, if one has at most `horizon` moves.
pub(crate) fn solve(setup: &Setup, horizon: u64, budget: &Budget) -> Result<Solution, Stop> {
    let (start, target) = ends(setup);
    if setup.blocked_end().is_some() || !on_lattice(setup) {
        return Ok(Solution::unreachable());
    }
    let knight = Piece::default().into_leaps();
    if setup.blocks.is_empty() && offsets(&setup.leaps).eq(offsets(&knight)) {
        let within = knight_distance(target - start) <= horizon;
        return Ok(if within {
            knight_walk(&knight, start, target)
        } else {
            Solution::unreachable()
        });
    }
    // If the target is walled in, the forward search would never end. A short search backwards from
    // the target detects that.
    let backwards: Vec<Leap> = setup.leaps.iter().map(Leap::reversed).collect();
    let effort = setup.blocks.len().saturating_pow(2).min(EFFORT / 8);
    if search(setup, &backwards, (target, start), horizon, effort, budget) == Ok(None) {
        return Ok(Solution::unreachable());
    }
    let path = search(setup, &setup.leaps, (start, target), horizon, EFFORT, budget)?;
    Ok(path.map_or_else(Solution::unreachable, Solution::found))
}

fn knight_walk(leaps: &[Leap], start: Point, target: Point) -> Solution {
    let steps = knight_distance(target - start);
    if steps > MAX_PATH_LENGTH {
        let note = Some("a walk of over a million moves is not listed".into());
        return Solution { steps: Some(steps), path: None, note, ..Solution::found(vec![start]) };
    }
    let path = std::iter::successors(Some(start), |&at| {
        let left = knight_distance(target - at).checked_sub(1)?;
        offsets(leaps).map(|offset| at + offset).find(|&to| knight_distance(target - to) == left)
    });
    Solution::found(path.collect())
}

/// A*, with the convex hull of the piece's offsets as its heuristic. It gives up after seeing
/// `effort` cells.
fn search(
    setup: &Setup,
    leaps: &[Leap],
    (start, target): (Point, Point),
    horizon: u64,
    effort: usize,
    budget: &Budget,
) -> Result<Option<Vec<Point>>, Stop> {
    let hull = MoveHull::new(offsets(leaps));
    let mut seen = HashMap::from([(start, (0, 0))]);
    let mut open = BinaryHeap::from([(Reverse(0), 0u32, start)]);
    let mut checkpoint = Checkpoint::new(budget, "searching", Some(effort as u64));
    while let Some((_, moves, at)) = open.pop() {
        if at == target {
            let earlier =
                |at: &Point| (*at != start).then(|| *at - leaps[seen[at].1 as usize].offset);
            let mut path: Vec<Point> = std::iter::successors(Some(target), earlier).collect();
            path.reverse();
            return Ok(Some(path));
        }
        if seen.len() > effort {
            return Err(Stop::Effort);
        }
        budget.fits(150 * seen.len() as u64)?;
        checkpoint.spend(32 * leaps.len(), seen.len() as u64)?;
        for (which, leap) in (0u32..).zip(leaps) {
            let to = at + leap.offset;
            if !can_leap(setup, at, leap) || seen.get(&to).is_some_and(|known| known.0 <= moves + 1)
            {
                continue;
            }
            let bound = hull.fewest(vector(target - to)).map(|left| left + u64::from(moves) + 1);
            if let Some(bound) = bound.filter(|&bound| bound <= horizon) {
                seen.insert(to, (moves + 1, which));
                open.push((Reverse(bound), moves + 1, to));
            }
        }
    }
    Ok(None)
}

/// Whether the target can be reached in at most `horizon` moves, or at all.
pub(crate) fn reaches(setup: &Setup, horizon: Option<u64>, budget: &Budget) -> Result<bool, Stop> {
    if horizon.is_none() && is_reversible(setup) {
        return Ok(on_lattice(setup));
    }
    Ok(solve(setup, horizon.unwrap_or(u64::MAX), budget)?.steps.is_some())
}

/// Whether some walk has exactly `steps` moves. If the lattice, the distance and parity do not
/// decide it, this calls `on_window`. That function answers the same question for a given number of
/// moves, by searching a finite part of the board.
pub(crate) fn reaches_exactly(
    setup: &Setup,
    steps: u64,
    budget: &Budget,
    on_window: impl Fn(u64) -> Result<bool, Halt>,
) -> Result<bool, Halt> {
    if setup.to.is_some() && !may_end_after(setup, steps) {
        return Ok(false);
    }
    let Some(fewest) = solve(setup, steps, budget)?.steps else { return Ok(false) };
    let start = ends(setup).0;
    let is_free = |leap: &Leap| can_leap(setup, start, leap);
    let there_and_back = setup.leaps.iter().filter(|leap| is_free(leap)).any(|leap| {
        setup.leaps.iter().any(|back| is_free(&back.reversed()) && back.offset == -leap.offset)
    });
    if fewest == steps || there_and_back && (steps - fewest).is_multiple_of(2) {
        return Ok(true);
    }
    // A move and its reverse lengthen a walk by two, so a short walk of the same parity is enough.
    // Try those first.
    let mut shorter = fewest + 1;
    while there_and_back && shorter < steps {
        if on_window(shorter)? {
            return Ok(true);
        }
        shorter += shorter - fewest + 1;
    }
    on_window(steps)
}

/// Whether the target lies on the lattice of cells that exactly `steps` moves can reach. For a
/// knight, that is whether it has the right colour.
pub(crate) fn may_end_after(setup: &Setup, steps: u64) -> bool {
    let ((start, target), first) = (ends(setup), setup.leaps[0].offset);
    let (gap, stride) = (vector(target - start), vector(first));
    let rest = [0, 1].map(|axis| gap[axis] - i128::from(steps) * stride[axis]);
    in_lattice(offsets(&setup.leaps).map(|offset| vector(offset - first)), rest)
}

/// For a question that gives no number of moves, the most moves that its walks can have. `None` if
/// there is no walk.
pub(crate) fn horizon(setup: &Setup, budget: &Budget) -> Result<Option<u64>, Halt> {
    let endless = |cause: &str| {
        let fix = "give <<steps>> a number, or <<board>> a size";
        Error::invalid(format!("{cause} on the infinite board; {fix}")).into()
    };
    let (start, target) = ends(setup);
    if setup.to.is_none() {
        Err(endless("there are infinitely many targets"))
    } else if setup.steps == Steps::Fewest {
        Ok(solve(setup, u64::MAX, budget)?.steps)
    } else if setup.blocked_end().is_some() || !on_lattice(setup) {
        Ok(None)
    } else {
        let most = MoveHull::new(offsets(&setup.leaps)).most(vector(target - start));
        most.map(Some).ok_or_else(|| endless("this piece's cycles give infinitely many walks"))
    }
}

fn can_leap(setup: &Setup, from: Point, leap: &Leap) -> bool {
    !setup.is_blocked(from + leap.offset)
        && !leap.legs.iter().any(|&leg| setup.is_blocked(from + leg))
}
