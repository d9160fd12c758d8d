//! The same question between many pairs of cells.

use std::ops::ControlFlow;

use gridways_core::internal::{Batch, BatchAnswer, ErrorExt, LimitsExt};

use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::{
    Chance, Count, Error, ErrorCode, Expectation, Limits, Outcome, Place, Question, Reach,
    Solution, Status, Stop,
};

/// Defines the batch form of a verb.
macro_rules! many {
    ($name:ident, $single:ident, $verb:ident, $answer:ty) => {
        #[doc = concat!("Runs [`", stringify!($single), "`](crate::", stringify!($single), ") for each start and target of `queries`.")]
        ///
        /// The answers go to `each` in order, until it returns `Break`. The question itself names no
        /// start or target. The queries share the threads, and each has the whole time limit.
        pub fn $name(
            question: &Question,
            queries: &[(Place, Place)],
            limits: &Limits,
            each: impl FnMut($answer) -> ControlFlow<()>,
        ) -> Result<(), Error> {
            run(question, queries, (Verb::$verb, crate::$single), limits, each)
        }
    };
}

many!(count_many, count, Count, Outcome<Count>);
many!(reach_many, reach, Reach, Outcome<Reach>);
many!(solve_many, solve, Solve, Solution);
many!(chance_many, chance, Chance, Outcome<Chance>);
many!(expect_many, expect, Expect, Outcome<Expectation>);

type Single<A> = fn(&Question, &Limits) -> Result<A, Error>;

fn run<A: BatchAnswer>(
    question: &Question,
    queries: &[(Place, Place)],
    (verb, single): (Verb, Single<A>),
    limits: &Limits,
    each: impl FnMut(A) -> ControlFlow<()>,
) -> Result<(), Error> {
    verb.check(question)?;
    if question.from.is_some() || question.to.is_some() {
        return Err(Error::conflict(
            "each of the <<queries>> has its own start and target; leave out <<from>> and <<to>>",
        ));
    }
    let between = |(from, to): (Place, Place)| question.clone().from(from).to(to);
    let numbered = |error: Error, number: u64| error.in_file(format!("query {}", number + 1));
    // Bad input is found before the first answer is given.
    for (number, &query) in (0..).zip(queries) {
        if query.1 == Place::Each {
            return Err(numbered(
                Error::invalid("the target cannot be 'each'; write a cell or any"),
                number,
            ));
        }
        Setup::new(&between(query)).map_err(|error| match error.code() {
            ErrorCode::OffBoard => numbered(error, number),
            _ => error,
        })?;
    }
    let (count, threads) = (queries.len() as u64, limits.start().threads());
    let chunk = (count / (64 * threads as u64)).clamp(1, 64);
    let answer = |(): &mut (), number: u64, limits: &Limits| {
        single(&between(queries[number as usize]), limits).map_err(|error| numbered(error, number))
    };
    Batch { stage: "answering queries", count, chunk, threads, limits }.run(|_| (), answer, each)
}

impl BatchAnswer for Count {
    fn bytes(&self) -> u64 {
        self.count.as_ref().map_or(0, |count| size_of_val(count.as_words()) as u64)
    }
}

impl BatchAnswer for Solution {
    fn bytes(&self) -> u64 {
        self.path.as_deref().map_or(0, size_of_val) as u64
    }

    fn lacked_memory(&self) -> bool {
        self.status == Status::Stopped(Stop::Memory)
    }
}

impl BatchAnswer for Chance {
    fn bytes(&self) -> u64 {
        self.chance.as_ref().map_or(0, |it| 2 * size_of_val(it.denominator.as_words()) as u64)
    }
}

impl BatchAnswer for Reach {}

impl BatchAnswer for Expectation {}
