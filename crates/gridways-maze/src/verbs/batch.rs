//! Many questions about one maze, shared between threads and answered in order.

use std::ops::ControlFlow;

use gridways_core::internal::{LimitsExt, parallel};

use super::solve::SearchOptions;
use crate::{Error, Limits, Maze, PathForm, Searcher};

/// Streams `answer(searcher, 0..count, limits)` to `each`. The first error ends the batch.
pub(crate) fn run<T: Send>(
    maze: &Maze,
    search_options: SearchOptions,
    count: usize,
    limits: &Limits,
    answer: impl Fn(&mut Searcher, usize, &Limits) -> Result<T, Error> + Sync,
    mut each: impl FnMut(T) -> ControlFlow<()>,
) -> Result<(), Error> {
    let threads = limits.max_threads().min(count);
    // Long enough to hide the hand-over, and short enough that waiting paths take little memory.
    let longest = if search_options.path == PathForm::Cells { 1 << 22 } else { 1 << 25 };
    let chunk = (count / (16 * threads.max(1))).min(longest / maze.size().cells()).clamp(1, 256);
    let (alone, whole) = (limits.for_worker(threads), limits.untimed());
    let mut done = 0;
    let flow = parallel::stream(
        threads,
        count.div_ceil(chunk) as u64,
        || Searcher::with_options(maze, search_options),
        |searcher, number| {
            let places = (number as usize * chunk..count).take(chunk);
            places.map(|place| answer(searcher, place, &alone)).collect::<Vec<_>>()
        },
        |answers| {
            done += answers.len() as u64;
            answers.into_iter().try_for_each(|answer| match answer {
                Ok(answer) => each(answer).map_break(Ok),
                Err(error) => ControlFlow::Break(Err(error)),
            })?;
            // Once cancelled, each question that is left says so itself.
            let _ = whole.start().report("answering queries", done, Some(count as u64));
            ControlFlow::Continue(())
        },
    );
    flow.break_value().unwrap_or(Ok(()))
}
