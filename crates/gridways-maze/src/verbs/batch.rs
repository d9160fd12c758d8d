//! Many questions about one maze, each thread with a searcher of its own.

use std::ops::ControlFlow;

use gridways_core::internal::{Batch, BatchAnswer};

use super::solve::SearchOptions;
use crate::{Cell, Count, Error, Limits, Maze, Reach, Searcher, Solution, Status, Stop, Verdict};

/// Streams `answer(searcher, 0..count, limits)` to `each`. The first error ends the batch.
pub(crate) fn run<T: BatchAnswer>(
    maze: &Maze,
    search_options: SearchOptions,
    count: usize,
    limits: &Limits,
    answer: impl Fn(&mut Searcher, usize, &Limits) -> Result<T, Error> + Sync,
    each: impl FnMut(T) -> ControlFlow<()>,
) -> Result<(), Error> {
    let threads = limits.max_threads();
    // Long enough to hide the hand-over, and short enough that answers come steadily.
    let chunk = (count / (16 * threads)).min((1 << 25) / maze.size().cells()).clamp(1, 256) as u64;
    let new_searcher = |threads| {
        maze.prepared().keep_scratch_for(threads);
        Searcher::with_options(maze, search_options)
    };
    Batch { stage: "answering queries", count: count as u64, chunk, threads, limits }.run(
        new_searcher,
        |searcher, place, limits| answer(searcher, place as usize, limits),
        each,
    )
}

fn bytes_of(path: &Vec<Cell>) -> u64 {
    (size_of::<Vec<Cell>>() + size_of::<Cell>() * path.capacity()) as u64
}

impl BatchAnswer for Solution {
    fn bytes(&self) -> u64 {
        let points =
            self.points.iter().chain(&self.path_xy).map(|points| size_of_val(&points[..]) as u64);
        let letters = self.moves.as_ref().map_or(0, |moves| moves.len() as u64);
        self.path.as_ref().map_or(0, bytes_of) + letters + points.sum::<u64>()
    }

    fn lacked_memory(&self) -> bool {
        self.status == Status::Stopped(Stop::Memory)
    }
}

impl BatchAnswer for Count {
    fn bytes(&self) -> u64 {
        self.samples.iter().flatten().map(bytes_of).sum()
    }

    fn lacked_memory(&self) -> bool {
        self.status == Status::Stopped(Stop::Memory)
    }
}

impl BatchAnswer for Reach {}

impl BatchAnswer for Verdict {}
