//! Random mazes, each with the length of its solution.

mod backtracker;
mod braid;
mod cut;
mod edge_cases;
mod ends;
mod generated;
mod maker;
mod options;
mod rooms;
mod scatter;
mod shaped;
mod steps;
mod strip;
#[cfg(test)]
mod tests;
mod twins;
mod wilson;

use std::ops::{ControlFlow, Range};

use gridways_core::internal::{Batch, LimitsExt, Series, conclude};
use gridways_core::{Error, Limits, Outcome, Stop};

pub use self::generated::Generated;
use self::maker::Maker;
pub use self::options::{EndRule, GenerateOptions, Kind, Notation};

/// Makes one maze, the first of its seed's series. O(cells), except that Wilson's algorithm takes
/// O(cells log cells), or O(length²) on a narrow strip that wraps.
///
/// ```
/// use gridways_maze::{self as maze, Cell, GenerateOptions, Kind, Limits, Size};
///
/// let options = GenerateOptions::new().size(Size::new(9, 15)).kind(Kind::Wilson).seed(7);
/// let made = maze::generate(&options, &Limits::new())?.answer()?;
/// assert_eq!((made.from, made.to), (Cell::new(0, 1), Cell::new(8, 13)));
/// assert!(made.steps >= 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(options: &GenerateOptions, limits: &Limits) -> Result<Outcome<Generated>, Error> {
    let budget = limits.start();
    conclude(Maker::new(options, 0, &budget)?.make())
}

/// Calls `each` with the mazes that have these `numbers` in the seed's series, in order, until it
/// breaks. A maze depends only on the options and its number, so a series can be made in parts.
/// With [`distinct`](GenerateOptions::distinct), all earlier mazes of the series are generated too.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use gridways_maze::{self as maze, GenerateOptions, Limits};
///
/// let mut mazes = Vec::new();
/// maze::generate_many(&GenerateOptions::new(), 100..150, &Limits::new(), |outcome| {
///     mazes.extend(outcome.answer());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(mazes.len(), 50);
/// # Ok::<(), gridways_maze::Error>(())
/// ```
pub fn generate_many(
    options: &GenerateOptions,
    numbers: Range<u64>,
    limits: &Limits,
    mut each: impl FnMut(Outcome<Generated>) -> ControlFlow<()>,
) -> Result<(), Error> {
    const CHUNK_CELLS: usize = 1 << 16;
    options.check(&limits.start())?;
    let chunk = (CHUNK_CELLS / options.size.cells()).clamp(1, 256) as u64;
    let mut series = Series::new(numbers, options.distinct);
    let (first, count) = series.to_make();
    let answer = |(): &mut (), place: u64, limits: &Limits| {
        conclude(Maker::new(options, first + place, &limits.start())?.make())
    };
    let batch = Batch { stage: "generating", count, chunk, threads: limits.max_threads(), limits };
    let redraw = |made, number, seen: &mut _| {
        Maker::new(options, number, &limits.start())?.make_new(made, seen)
    };
    let hand_over = |outcome: Outcome<Generated>| {
        let is_cancelled = outcome == Outcome::Stopped(Stop::Cancelled);
        series.hand_over(outcome, redraw, &mut each)?;
        if is_cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    batch.run(|_| (), answer, hand_over)?;
    series.finish()
}
