//! Work that cannot finish is refused, and work that runs can be stopped.

use std::time::Duration;

use super::counted;
use crate::{
    self as walks, Board, Cancel, Error, Limits, Method, Piece, Place, Question, Size, Status,
    Stop, UBig,
};

const QUINTILLION: u64 = 10u64.pow(18);

fn square(side: u32) -> Question {
    Question::new().board(Size::new(side, side)).to((7, 7))
}

#[test]
fn hopeless_work_is_refused_with_its_mend() {
    let (far, limits) = (Question::new().steps(QUINTILLION), Limits::new().memory_limit(1 << 30));
    for (question, fix) in [
        (far.clone(), "`modulus`"),
        (far.clone().to(Place::Each), "`modulus`"),
        (far.clone().steps(10u64.pow(12)).modulus(7).method(Method::Dp), "`method(Auto)`"),
        (far.clone().steps(60).method(Method::Recursion), "`method(Auto)`"),
        (far.clone().modulus(7).board(Size::new(40_000, 40_000)), "smaller board"),
        (far.clone().modulus(7).board(Board::infinite()).to((0, 0)), "fewer `steps`"),
        (far.clone().steps(1 << 63), "2^63"),
        (far.modulus((1 << 63) + 1), "2^63"),
        (square(100).steps(1_000_000).to(Place::Each), "`modulus`"),
        (square(3000).piece("queen".parse().unwrap()).steps(QUINTILLION).modulus(7), "smaller"),
    ] {
        let error = walks::count(&question, &limits).unwrap_err();
        assert!(error.code().is_limit() && error.to_string().contains(fix), "{error}");
    }
}

#[test]
fn a_count_that_is_zero_or_grows_slowly_is_not_refused() {
    let exact = |question: Question| counted(&question).count.unwrap();
    assert_eq!(exact(square(8).steps(QUINTILLION + 1)), UBig::ZERO);
    assert_eq!(exact(square(8).steps(QUINTILLION).block((1, 2)).block((2, 1))), UBig::ZERO);
    let shuttle = Question::new().board(Size::new(2, 3)).steps(QUINTILLION);
    assert_eq!(exact(shuttle.at_most(true)), (QUINTILLION + 1).into());
    let dawdler = Piece::from_offsets([(0, 0), (0, 1)]).unwrap();
    let pairs = UBig::from(QUINTILLION) * (QUINTILLION - 1) / 2u8;
    assert_eq!(exact(Question::new().piece(dawdler).to((0, 2)).steps(QUINTILLION)), pairs);
}

type Verb = fn(&Question, &Limits) -> Result<Option<Stop>, Error>;

fn stop_of(status: Status) -> Option<Stop> {
    if let Status::Stopped(stop) = status { Some(stop) } else { None }
}

fn long_work() -> Vec<(Verb, Question)> {
    let count: Verb = |question, limits| Ok(walks::count(question, limits)?.answer().err());
    let rook = square(500).piece("rook".parse().unwrap());
    vec![
        (count, square(1000).steps(1000).modulus(7)),
        (count, square(300).steps(QUINTILLION).modulus(7)),
        (count, square(10).steps(10_000_000)),
        (count, square(700).to((699, 699))),
        (count, rook.steps(50)),
        (|it, limits| Ok(walks::series(it, limits)?.answer().err()), square(50).steps(9000)),
        (|it, limits| Ok(walks::recurrence(it, limits)?.answer().err()), square(60)),
        (|it, limits| Ok(walks::chance(it, limits)?.answer().err()), square(10).steps(10_000_000)),
        (
            |it, limits| Ok(walks::chance(it, limits)?.answer().err()),
            square(200).steps(2000).legal(true),
        ),
        (|it, limits| Ok(walks::expect(it, limits)?.answer().err()), square(50)),
        (|it, limits| Ok(walks::expect(it, limits)?.answer().err()), square(300)),
        (
            |it, limits| Ok(walks::recurrence(it, limits)?.answer().err()),
            Question::new().board("5xN".parse::<Board>().unwrap()).cycles(true),
        ),
        (|it, limits| Ok(walks::reach(it, limits)?.answer().err()), square(700).steps(QUINTILLION)),
        (
            |it, limits| Ok(walks::distances(it, limits)?.answer().err()),
            square(700).to(Place::Each),
        ),
        (|it, limits| Ok(stop_of(walks::solve(it, limits)?.status)), square(700).to((699, 699))),
        (|it, limits| Ok(stop_of(walks::sample(it, limits)?.status)), square(10).steps(20_000)),
        (
            |_, limits| Ok(walks::decimal(&(UBig::ONE << 30_000_000), limits).answer().err()),
            square(8),
        ),
    ]
}

#[test]
fn long_work_ends_at_each_limit() {
    for (verb, question) in long_work() {
        let (cancel, limits) = (Cancel::new(), Limits::new());
        let on_progress = limits.clone().cancel(cancel.clone()).progress(move |_| cancel.cancel());
        assert_eq!(verb(&question, &on_progress), Ok(Some(Stop::Cancelled)), "{question:?}");
        let no_time = limits.clone().time_limit(Duration::ZERO);
        assert_eq!(verb(&question, &no_time), Ok(Some(Stop::Time)), "{question:?}");
        match verb(&question, &limits.memory_limit(100_000)) {
            Ok(stop) => assert_eq!(stop, Some(Stop::Memory), "{question:?}"),
            Err(error) => assert_eq!(error.code(), crate::ErrorCode::MemoryLimit, "{error}"),
        }
    }
}
