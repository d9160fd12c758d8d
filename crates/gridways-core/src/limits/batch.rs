//! Runs many queries on several threads under one memory limit, and delivers their answers in
//! order.
//!
//! Each thread gets a share of the memory. If a query needs more than its share, the batch resumes
//! from that query with fewer threads, so the answers are the same as on one thread.

use std::ops::ControlFlow;

use super::{LimitsExt, parallel};
use crate::{Error, ErrorCode, Limits, Outcome, Stop};

/// The most memory that finished answers may hold while they wait for earlier ones.
const MAX_WAITING_BYTES: u64 = 64 << 20;

/// What a batch needs to know about an answer.
pub trait BatchAnswer: Send {
    /// Roughly how many bytes the answer takes.
    fn bytes(&self) -> u64 {
        0
    }

    /// Whether the memory limit stopped its question.
    fn lacked_memory(&self) -> bool {
        false
    }
}

impl<T: BatchAnswer> BatchAnswer for Outcome<T> {
    fn bytes(&self) -> u64 {
        if let Self::Answered(answer) = self { answer.bytes() } else { 0 }
    }

    fn lacked_memory(&self) -> bool {
        matches!(self, Self::Stopped(Stop::Memory))
    }
}

/// A batch of queries, numbered from 0 up to `count`.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// Names the work in reports of progress.
    pub stage: &'static str,
    /// The number of questions.
    pub count: u64,
    /// The most questions that a thread takes at once. Larger chunks need less locking.
    pub chunk: u64,
    /// The most threads.
    pub threads: usize,
    /// The limits. The time limit applies to each query separately.
    pub limits: &'a Limits,
}

/// Why the threads were stopped: the batch is over, or it must restart with other settings.
enum Break {
    Ended(Result<(), Error>),
    FewerThreads,
    SmallerChunks,
}

impl Batch<'_> {
    /// Calls `answer(scratch, number, limits)` for each query and passes the results to `each` in
    /// order, until that breaks or there is an error. `new_scratch` is called once on each thread,
    /// with the number of threads.
    pub fn run<S, T: BatchAnswer>(
        mut self,
        new_scratch: impl Fn(usize) -> S + Sync,
        answer: impl Fn(&mut S, u64, &Limits) -> Result<T, Error> + Sync,
        mut each: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (untimed, mut done) = (self.limits.untimed(), 0);
        loop {
            let (Self { stage, count, chunk, limits, .. }, first) = (self, done);
            let chunks = (count - first).div_ceil(chunk);
            let threads = chunks.clamp(1, self.threads.max(1) as u64) as usize;
            let waiting_bytes = (limits.max_memory() / 8).min(MAX_WAITING_BYTES);
            let reserved = if threads > 1 { waiting_bytes } else { 0 };
            let share =
                (limits.clone().memory_limit(limits.max_memory() - reserved)).for_worker(threads);
            let work = |scratch: &mut S, index: u64| {
                let numbers = (first + index * chunk..count).take(chunk as usize);
                let (mut answers, mut bytes) = (Vec::new(), 0);
                for number in numbers {
                    if bytes > waiting_bytes / threads as u64 {
                        return (answers, bytes, ControlFlow::Break(Break::SmallerChunks));
                    }
                    match answer(scratch, number, &share) {
                        result if threads > 1 && lacked_memory(&result) => {
                            return (answers, bytes, ControlFlow::Break(Break::FewerThreads));
                        }
                        Err(error) => {
                            return (answers, bytes, ControlFlow::Break(Break::Ended(Err(error))));
                        }
                        Ok(answer) => {
                            bytes += answer.bytes();
                            answers.push(answer);
                        }
                    }
                }
                (answers, bytes, ControlFlow::Continue(()))
            };
            let flow = parallel::stream_within(
                (threads, chunks),
                (waiting_bytes, |chunk: &(_, u64, _)| chunk.1),
                || new_scratch(threads),
                work,
                |(answers, _, flow)| {
                    done += answers.len() as u64;
                    answers
                        .into_iter()
                        .try_for_each(&mut each)
                        .map_break(|()| Break::Ended(Ok(())))?;
                    // A cancellation is ignored here, since each remaining question reports it.
                    let _ = untimed.start().report(stage, done, Some(count));
                    flow
                },
            );
            match flow.break_value() {
                None => return Ok(()),
                Some(Break::Ended(result)) => return result,
                Some(Break::FewerThreads) => self.threads = threads / 2,
                Some(Break::SmallerChunks) => self.chunk = chunk.div_ceil(4),
            }
        }
    }
}

fn lacked_memory(result: &Result<impl BatchAnswer, Error>) -> bool {
    result
        .as_ref()
        .map_or_else(|error| error.code() == ErrorCode::MemoryLimit, |it| it.lacked_memory())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    /// An answer of a kilobyte.
    struct Number(u64);

    impl BatchAnswer for Number {
        fn bytes(&self) -> u64 {
            1000
        }
    }

    fn batch(limits: &Limits) -> Batch<'_> {
        Batch { stage: "", count: 500, chunk: 64, threads: 4, limits }
    }

    #[test]
    fn a_question_that_needs_all_the_memory_gets_it() {
        let (limits, mut seen) = (Limits::new().memory_limit(1 << 30), Vec::new());
        let answer = |(): &mut (), number, limits: &Limits| {
            limits.start().require(if number == 200 { 1 << 30 } else { 1 }, "")?;
            Ok(Number(number))
        };
        let each = |Number(number)| {
            seen.push(number);
            ControlFlow::Continue(())
        };
        batch(&limits).run(|_| (), answer, each).unwrap();
        assert_eq!(seen, Vec::from_iter(0..500));
    }

    #[test]
    fn few_large_answers_wait_for_a_slow_reader() {
        let (limits, latest, mut next) = (Limits::new().memory_limit(32_000), AtomicU64::new(0), 0);
        let answer = |(): &mut (), number, _: &Limits| {
            latest.store(number, Relaxed);
            Ok(Number(number))
        };
        let each = |Number(number)| {
            std::thread::sleep(std::time::Duration::from_micros(50));
            assert_eq!(number, next);
            assert!(number < 100 || latest.load(Relaxed) < number + 16);
            next += 1;
            ControlFlow::Continue(())
        };
        batch(&limits).run(|_| (), answer, each).unwrap();
        assert_eq!(next, 500);
    }
}
