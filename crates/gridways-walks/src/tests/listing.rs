//! Lists of ordinary walks, the tables of a series, and counts by formula.

use gridways_core::internal::Random;

use super::model::{Model, pick, reduced, with_some_modulus};
use super::{counted, listed, numbers};
use crate::{Board, Limits, Method, Piece, Place, Question, Size, Steps, UBig};

#[test]
fn a_list_has_each_counted_walk_once_and_in_order() {
    let (mut random, mut with_walks) = (Random::new(20), 0);
    for _ in 0..1500 {
        let (model, steps) = (Model::random(&mut random, 5), random.below(6));
        let (steps, at_most) = pick(
            &mut random,
            &[
                (steps.into(), false),
                (steps.into(), true),
                (Steps::Fewest, false),
                (Steps::Any, false),
            ],
        );
        let question = model.question.clone().steps(steps).at_most(at_most);
        let Ok(answer) = crate::count(&question, &Limits::new()) else {
            assert!(crate::list(&question, &Limits::new(), |_| panic!("{question:?}")).is_err());
            continue;
        };
        let answer = answer.answer().unwrap();
        if answer.count < Some(5000u32.into()) {
            let walks = listed(&question);
            let length = if let Steps::Exactly(steps) = steps { Some(steps) } else { answer.steps };
            let fits = |moves: u64| length.is_none_or(|it| moves == it || at_most && moves < it);
            assert_eq!(Some(walks.len().into()), answer.count, "{question:?}");
            assert!(walks.is_sorted_by(|one, other| one < other), "{question:?}");
            assert!(
                walks.iter().all(|it| model.allows(it) && fits(it.len() as u64 - 1)),
                "{question:?}"
            );
            with_walks += usize::from(walks.len() > 1);
        }
    }
    assert!(with_walks > 200, "{with_walks}");
}

#[test]
fn a_series_has_the_table_after_each_move() {
    let mut random = Random::new(21);
    for _ in 0..300 {
        let (model, steps, at_most) =
            (Model::random(&mut random, 6), random.below(8), random.below(2) == 0);
        let question = model.question.clone().to(Place::Each).steps(steps).at_most(at_most);
        let (question, modulus) = with_some_modulus(question, &mut random);
        let series = crate::series(&question, &Limits::new()).unwrap().answer().unwrap();
        let layers = model.layers(steps as usize, at_most);
        let tables: Vec<_> =
            series.tables.unwrap().into_iter().map(|it| it.into_values()).collect();
        assert_eq!(
            tables,
            layers.iter().map(|it| reduced(it, modulus)).collect::<Vec<_>>(),
            "{question:?}"
        );
        let sums: Vec<UBig> = layers.iter().map(|layer| layer.iter().sum()).collect();
        assert_eq!(series.terms, reduced(&sums, modulus), "{question:?}");
    }
}

#[test]
fn the_formula_for_two_leaps_is_the_dynamic_programme() {
    let (mut random, mut with_walks) = (Random::new(22), 0);
    for _ in 0..3000 {
        let mut offset = || (random.below(5) as i64 - 2, random.below(5) as i64 - 2);
        let (one, other, miss) = (offset(), offset(), offset());
        let [a, b, c] = [6, 6, 12].map(|bound| random.below(bound) as i64);
        let miss = if c == 0 { miss } else { (0, 0) };
        let to = (20 + a * one.0 + b * other.0 + miss.0, 20 + a * one.1 + b * other.1 + miss.1);
        let side = to.0.max(to.1).max(20) as u32 + 1;
        let board = [Board::infinite(), Size::new(side, side).into()]
            [usize::from(c % 2 == 0 && to.0.min(to.1) >= 0)]
        .clone();
        let steps = pick(
            &mut random,
            &[Steps::Fewest, Steps::Any, Steps::Exactly((a + b) as u64), Steps::Exactly(6)],
        );
        let question =
            Question::new().board(board).piece(Piece::from_offsets([one, other]).unwrap());
        let question =
            question.from((20, 20)).to(to).steps(steps).at_most(steps == Steps::Exactly(6));
        let (mut question, _) = with_some_modulus(question, &mut random);
        for _ in 0..pick(&mut random, &[0, 0, 1, 2, 4, 7]) {
            let [a, b] = [a, b].map(|most| random.below(most as u64 + 2) as i64);
            let block = (20 + a * one.0 + b * other.0, 20 + a * one.1 + b * other.1);
            if block.0.min(block.1) >= 0 && block.0.max(block.1) < side.into() {
                question = question.block(block);
            }
        }
        if one.0 * other.1 != one.1 * other.0 || one == other && one != (0, 0) {
            let plain = counted(&question.clone().method(Method::Dp));
            assert_eq!(counted(&question), plain, "{question:?}");
            if question.modulus.is_none() {
                let reach = crate::reach(&question, &Limits::new()).unwrap().answer().unwrap();
                assert_eq!(reach.reachable, plain.count != Some(UBig::ZERO), "{question:?}");
            }
            with_walks += usize::from(numbers(plain)[0] > UBig::ONE);
        }
    }
    assert!(with_walks > 400, "{with_walks}");
}
