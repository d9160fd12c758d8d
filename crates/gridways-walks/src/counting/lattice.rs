//! Counts by one binomial coefficient, for one or two linearly independent leaps and no obstacles.
//!
//! The target fixes how often each leap is made, and every order of those leaps is a walk.

use gridways_core::internal::{Budget, Halt};

use crate::algebra::binomial::binomial;
use crate::model::setup::Setup;
use crate::{Count, Method, Point, Steps, UBig};

/// The number of walks between two cells. `None` if the formula does not apply.
pub(crate) fn count(setup: &Setup, budget: &Budget) -> Result<Option<Count>, Halt> {
    let Some(times) = leaps_made(setup).filter(|_| setup.method == Method::Auto) else {
        return Ok(None);
    };
    let moves = times.map(|[one, other]| one + other);
    let count = match times {
        Some([one, other]) => binomial(one + other, one, setup.modulus, budget)?,
        None => UBig::ZERO,
    };
    Ok(Some(Count {
        count: Some(count),
        steps: moves.filter(|_| setup.steps == Steps::Fewest),
        ..Count::default()
    }))
}

/// How often a walk makes each of the two leaps, or `Some(None)` if there is no walk. `None` if the
/// leaps are not independent, or something may be in the way.
pub(crate) fn leaps_made(setup: &Setup) -> Option<Option<[u64; 2]>> {
    let (from, to) = setup.from.zip(setup.to)?;
    let (one, other) = match &setup.leaps[..] {
        // With one leap, add a second at right angles. A walk must then use it 0 times.
        [one] => (one.offset, Point::new(one.offset.col, -one.offset.row)),
        [one, other] => (one.offset, other.offset),
        _ => return None,
    };
    let cross = |a: Point, b: Point| {
        i128::from(a.row) * i128::from(b.col) - i128::from(a.col) * i128::from(b.row)
    };
    let determinant = cross(one, other);
    if determinant == 0 || !setup.is_clear() || setup.rides() {
        return None;
    }
    // Cramer's rule.
    let times =
        |product: i128| (product % determinant == 0).then(|| u64::try_from(product / determinant));
    let (first, second) = (times(cross(to - from, other)), times(cross(one, to - from)));
    let quotients = [cross(to - from, other), cross(one, to - from)].map(|it| it / determinant);
    if quotients.iter().all(|&it| it >= 0) && quotients.iter().sum::<i128>() > i64::MAX.into() {
        return None;
    }
    let (Some(Ok(first)), Some(Ok(second))) = (first, second) else { return Some(None) };
    let is_in_time = |steps| first + second == steps || setup.at_most && first + second < steps;
    if setup.leaps.len() == 1 && second > 0 || !setup.given_steps().is_none_or(is_in_time) {
        return Some(None);
    }
    // All walks stay within a parallelogram, of which the ends are two corners.
    let is_on_board = |leap: Point, times: u64| {
        let is_within = |from: i64, step: i64, side: u32| {
            (0..side.into()).contains(&(i128::from(from) + i128::from(step) * i128::from(times)))
        };
        setup.board.size().is_none_or(|it| {
            is_within(from.row, leap.row, it.rows) && is_within(from.col, leap.col, it.cols)
        })
    };
    (is_on_board(one, first) && is_on_board(other, second)).then_some(Some([first, second]))
}
