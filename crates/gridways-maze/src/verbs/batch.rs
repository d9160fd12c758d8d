//! Runs a batch of queries on one maze, on all threads.

use std::ops::ControlFlow;

use gridways_core::internal::{Batch, BatchAnswer, LimitsExt};
use gridways_core::{Cell, Error, Limits};

use super::maze::Maze;
use crate::cache::{Context, Scratch};

/// Calls `answer` for each index below `count`, and passes the results to `each` in order. The
/// first error ends the batch.
pub(super) fn run<T: BatchAnswer>(
    maze: &Maze,
    count: usize,
    limits: &Limits,
    answer: impl Fn(Context, &mut Scratch, usize) -> Result<T, Error> + Sync,
    each: impl FnMut(T) -> ControlFlow<()>,
) -> Result<(), Error> {
    let threads = limits.max_threads();
    // A chunk is long enough to amortise the hand-over between threads, and short enough for steady
    // output.
    let chunk = (count / (16 * threads)).min((1 << 25) / maze.size().cells()).clamp(1, 256) as u64;
    let borrow_scratch = |threads| {
        maze.cache().keep_scratch_for(threads);
        maze.scratch()
    };
    Batch { stage: "answering queries", count: count as u64, chunk, threads, limits }.run(
        borrow_scratch,
        |scratch, place, limits| {
            answer(maze.context(&limits.start()), scratch.get(), place as usize)
        },
        each,
    )
}

pub(super) fn bytes_of(path: &Vec<Cell>) -> u64 {
    (size_of::<Vec<Cell>>() + size_of::<Cell>() * path.capacity()) as u64
}
