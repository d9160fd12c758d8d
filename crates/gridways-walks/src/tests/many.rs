//! Batches of queries.

use std::ops::ControlFlow;

use gridways_core::internal::SizeExt;

use crate::{Limits, Place, Question, Size};

#[test]
fn a_batch_gives_the_single_answers_in_order() {
    let (size, limits) = (Size::new(5, 4), Limits::new().threads(3));
    let question = Question::new().board(size).block((2, 2));
    let pairs = size.iter().flat_map(|from| size.iter().map(move |to| (from.into(), to.into())));
    let (queries, mut answers) = (pairs.collect::<Vec<(Place, Place)>>(), Vec::new());
    let keep = |answer| {
        answers.push(answer);
        ControlFlow::Continue(())
    };
    crate::count_many(&question, &queries, &limits, keep).unwrap();
    let single = |&(from, to)| crate::count(&question.clone().from(from).to(to), &limits).unwrap();
    assert_eq!(answers, queries.iter().map(single).collect::<Vec<_>>());
}

#[test]
fn a_bad_query_is_named_before_any_answer() {
    let queries = [((0, 0).into(), Place::Last), ((0, 0).into(), (99, 0).into())];
    let run = |question| crate::solve_many(&question, &queries, &Limits::new(), |_| panic!());
    assert!(run(Question::new()).unwrap_err().to_string().contains("query 2"));
    assert!(run(Question::new().to((1, 1))).unwrap_err().to_string().contains("its own start"));
}
