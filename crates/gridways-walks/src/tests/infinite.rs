//! The infinite board, held to a finite one whose edges are out of reach.

use gridways_core::internal::testing::seeded;
use gridways_core::internal::{Random, SizeExt};
use proptest::prelude::*;

use super::counted;
use super::model::{pick, random_leaper, with_some_modulus};
use crate::internal::PointExt;
use crate::{self as walks, Board, Limits, Place, Point, Question, Size, Status, Steps, Stop};

const MIDDLE: Point = Point::new(30, 30);

/// The same question on the infinite board and in the middle of a finite one.
fn twins(random: &mut Random) -> [Question; 2] {
    let named = pick(random, &["knight", "horse", "king", "camel", "elephant", "wazir"]);
    let piece = if random.below(2) == 0 { named.parse().unwrap() } else { random_leaper(random) };
    let (blocks, with_marked_goal) = (pick(random, &[0, 0, 3, 20]), random.below(4) > 0);
    let mut near = || Point::new(random.below(7) as i64 - 3, random.below(7) as i64 - 3);
    let (from, to, blocks) = (near(), near(), (0..blocks).map(|_| near()).collect::<Vec<_>>());
    [(Board::infinite(), Point::default()), (Size::new(61, 61).into(), MIDDLE)].map(
        |(board, shift)| {
            let question = Question::new().board(board).piece(piece.clone()).from(from + shift);
            let question =
                question.to(if with_marked_goal { (to + shift).into() } else { Place::Any });
            blocks.iter().fold(question, |question, &block| question.block(block + shift))
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn short_walks_do_not_feel_the_edges(seed: u64, steps in 0..9u64, at_most: bool) {
        let (random, limits) = (&mut Random::new(seed), &Limits::new());
        let [plane, board] = twins(random).map(|it| it.steps(steps).at_most(at_most));
        let reach = |it| walks::reach(it, limits).unwrap().answer().unwrap().reachable;
        prop_assert_eq!(reach(&plane), reach(&board), "{:?}", plane);
        let solve = |it| walks::solve(it, limits).ok().map(|it| (it.status, it.steps));
        prop_assert_eq!(solve(&plane), solve(&board), "{:?}", plane);
        let chance = |it| walks::chance(it, limits).ok().map(|it| it.answer().unwrap().chance);
        prop_assert_eq!(chance(&plane), chance(&board));
        let (plane, modulus) = with_some_modulus(plane, random);
        let board = modulus.into_iter().fold(board, Question::modulus);
        prop_assert_eq!(counted(&plane).count, counted(&board).count, "{:?}", plane);
        let series = |it| walks::series(it, limits).unwrap().answer().unwrap().terms;
        prop_assert_eq!(series(&plane), series(&board));
        let [plane, board] = [plane, board].map(|it| counted(&it.to(Place::Each)));
        let (window, whole) = (plane.counts.unwrap(), board.counts.unwrap());
        for cell in whole.size().iter() {
            let inside = (Point::from(cell) - MIDDLE).cell_from(plane.origin.unwrap());
            let count = inside.and_then(|cell| window.get(cell)).cloned().unwrap_or_default();
            prop_assert_eq!(whole.get(cell), Some(&count));
        }
    }
}

#[test]
fn the_knights_formula_equals_a_search() {
    let (plane, limits) = (Question::new().board(Board::infinite()), &Limits::new());
    let found = walks::distances(&plane.clone().steps(12), limits).unwrap().answer().unwrap();
    for cell in found.distances.size().iter() {
        let target = found.origin.unwrap() + cell.into();
        let solution = walks::solve(&plane.clone().to(target), limits).unwrap();
        let near = solution.steps.filter(|&steps| steps <= 12);
        assert_eq!(near, found.distances.get(cell).unwrap().map(u64::from), "{target}");
        assert_eq!(solution.path.unwrap().last(), Some(&target));
    }
    let far = walks::solve(&plane.to((-3 * 10i64.pow(17), 3 * 10i64.pow(17))), limits).unwrap();
    assert_eq!((far.steps, far.path), (Some(2 * 10u64.pow(17)), None));
}

#[test]
fn a_search_that_cannot_arrive_is_told_so_or_stopped() {
    let plane =
        |piece: &str| Question::new().board(Board::infinite()).piece(piece.parse().unwrap());
    let status = |question| walks::solve(&question, &Limits::new()).unwrap().status;
    assert_eq!(status(plane("camel").to((10i64.pow(15), 1))), Status::Unreachable);
    assert_eq!(status(plane("elephant").to((2, 0))), Status::Unreachable);
    let walls = [(8, 9), (10, 9), (9, 8), (9, 10)].into_iter();
    assert_eq!(status(walls.fold(plane("wazir").to((9, 9)), Question::block)), Status::Unreachable);
    let tight = Limits::new().memory_limit(1 << 20);
    let far = walks::solve(&plane("zebra").to((10i64.pow(15), 1)), &tight).unwrap();
    assert_eq!(far.status, Status::Stopped(Stop::Memory));
}

#[test]
fn answers_that_may_be_infinite_are_refused() {
    let plane = Question::new().board(Board::infinite());
    for question in [
        plane.clone().piece("rook".parse().unwrap()).to((1, 1)).steps(2),
        plane.clone().from(Place::Any).to((1, 1)).steps(2),
        plane.clone().to(Place::Each),
        plane.to((1, 1)).steps(Steps::Any),
    ] {
        let error = walks::count(&question, &Limits::new()).unwrap_err();
        assert!(error.to_string().contains("infinite"), "{error}");
    }
}
