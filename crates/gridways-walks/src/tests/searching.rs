//! Reach, solve, distances and sample on small boards.

use std::collections::HashMap;
use std::ops::ControlFlow;

use gridways_core::internal::Random;
use gridways_core::internal::testing::seeded;
use proptest::prelude::*;

use super::model::{Model, pick};
use crate::{
    self as walks, Board, Limits, Piece, Place, Point, Question, Size, Solution, Status, Steps,
    UBig,
};

fn samples(question: &Question, count: u64, limits: &Limits) -> Vec<Solution> {
    let mut walks = Vec::new();
    let keep = |walk| {
        walks.push(walk);
        ControlFlow::Continue(())
    };
    walks::sample_many(question, count, limits, keep).unwrap();
    walks
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn reach_in_exactly_k_equals_a_boolean_matrix_power(seed: u64, far in 0..1u64 << 63) {
        let random = &mut Random::new(seed);
        let model = Model::random(random, 5);
        let steps = pick(random, &[far, far % 8, far % 60]);
        let reached = model.by_matrix(steps, |value| value.min(1));
        let wanted = model.targets.iter().any(|&target| reached[target] > 0);
        let question = model.question.steps(steps);
        let answer = walks::reach(&question, &Limits::new()).unwrap().answer().unwrap();
        prop_assert_eq!(answer.reachable, wanted, "{:?}", question);
    }

    #[test]
    fn searches_find_the_first_walk_to_arrive(seed: u64, horizon in prop::option::of(0..6u64)) {
        let (model, limits) = (Model::random(&mut Random::new(seed), 7), &Limits::new());
        let layers = model.layers(horizon.unwrap_or(49) as usize, false);
        let first = |cell: usize| (0..).zip(&layers).find(|it| !it.1[cell].is_zero()).map(|it| it.0);
        let question = horizon.into_iter().fold(model.question.clone(), Question::steps);
        let table = walks::distances(&question.clone().to(Place::Each), limits).unwrap().answer().unwrap().distances;
        prop_assert_eq!(table.into_values(), (0..model.moves.len()).map(first).collect::<Vec<_>>());
        let fewest = model.targets.iter().filter_map(|&target| first(target)).min().map(u64::from);
        let reach = walks::reach(&question.clone().at_most(horizon.is_some()), limits).unwrap().answer().unwrap();
        prop_assert_eq!(reach.reachable, fewest.is_some());
        if question.to != Some(Place::Any) {
            let solution = walks::solve(&question, limits).unwrap();
            prop_assert_eq!(solution.steps, fewest);
            prop_assert_eq!(solution.path.as_ref().map(|path| path.len() as u64 - 1), fewest);
            prop_assert!(solution.path.is_none_or(|path| model.allows(&path)));
        }
    }

    #[test]
    fn samples_are_among_the_walks_counted(seed: u64, steps in 0..30usize, at_most: bool) {
        let model = Model::random(&mut Random::new(seed), 6);
        let question = model.question.clone().steps(steps as u64).at_most(at_most).seed(seed);
        let walks = samples(&question, 3, &Limits::new());
        if model.terms(steps, at_most)[steps].is_zero() {
            prop_assert!(matches!(&walks[..], [walk] if walk.status == Status::Unreachable));
            return Ok(());
        }
        prop_assert_eq!(walks.len(), 3);
        for path in walks.into_iter().map(|walk| walk.path.unwrap()) {
            prop_assert!(model.allows(&path));
            prop_assert!(path.len() == steps + 1 || at_most && path.len() <= steps);
        }
    }
}

#[test]
fn every_walk_is_as_likely_as_another() {
    let small = Question::new().board(Size::new(4, 4));
    let onward = Piece::from_offsets([(0, 1), (1, 0), (1, 1)]).unwrap();
    for question in [
        small.clone().steps(3),
        small.clone().steps(2).at_most(true).from(Place::Any).to((1, 1)),
        small.clone().piece("wazir".parse().unwrap()).to((3, 3)),
        small.clone().piece(onward).steps(Steps::Any).to((2, 3)),
        Question::new().board(Board::infinite()).steps(2),
    ] {
        let total: UBig = super::counted(&question).count.unwrap();
        let total = u64::try_from(total).unwrap();
        let mut tally: HashMap<Vec<Point>, f64> = HashMap::new();
        for walk in samples(&question, 200 * total, &Limits::new()) {
            *tally.entry(walk.path.unwrap()).or_default() += 1.0;
        }
        // Pearson's statistic has mean and half-variance `total` − 1.
        let pearson: f64 = tally.values().map(|seen| (seen - 200.0).powi(2) / 200.0).sum();
        assert_eq!(tally.len() as u64, total, "{question:?}");
        assert!(pearson < total as f64 + 4.0 * (2.0 * total as f64).sqrt(), "{question:?}");
    }
}

#[test]
fn samples_do_not_depend_on_the_limits() {
    let question = Question::new().to((7, 7)).steps(300).seed(5);
    let tight = Limits::new().memory_limit(1 << 20).threads(1);
    assert_eq!(samples(&question, 4, &tight), samples(&question, 4, &Limits::new()));
}
