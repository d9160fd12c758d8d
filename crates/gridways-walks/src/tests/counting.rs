//! Counts, series, recurrences and chances on small boards.

use std::collections::BTreeSet;

use dashu_int::ops::Gcd;
use gridways_core::internal::Random;
use gridways_core::internal::testing::seeded;
use proptest::prelude::*;

use super::model::{MODULI, Model, pick, reduced, with_some_modulus};
use super::{counted, numbers};
use crate::{self as walks, IBig, Limits, Method, Place, Question, Steps, UBig};

/// The rank of a matrix modulo a large prime, by Gaussian elimination.
fn rank(mut rows: Vec<Vec<u128>>) -> usize {
    const PRIME: u128 = (1 << 61) - 1;
    let mut rank = 0;
    while let Some(pivot) = rows.pop() {
        let Some(col) = pivot.iter().position(|&value| value != 0) else { continue };
        for row in &mut rows {
            let factor = PRIME - row[col];
            row.iter_mut()
                .zip(&pivot)
                .for_each(|(a, b)| *a = (*a * pivot[col] + factor * b) % PRIME);
        }
        rank += 1;
    }
    rank
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn recursion_dp_and_recurrence_agree(seed: u64, steps in 0..90usize, at_most: bool, each: bool) {
        let random = &mut Random::new(seed);
        let model = Model::random(random, 6);
        let steps = pick(random, &[steps, steps % 7]);
        let layer = model.layers(steps, at_most).remove(steps);
        let walks_to_try: UBig = model.layers(steps, true)[steps].iter().sum();
        let question = model.question.clone().steps(steps as u64).at_most(at_most);
        let (question, wanted) =
            if each { (question.to(Place::Each), layer) } else { (question, vec![model.total(&layer)]) };
        let (question, modulus) = with_some_modulus(question, random);
        for method in [Method::Auto, Method::Dp, Method::Recurrence, Method::Recursion] {
            if method != Method::Recursion || walks_to_try < 50_000u32.into() {
                let got = numbers(counted(&question.clone().method(method)));
                prop_assert_eq!(got, reduced(&wanted, modulus), "{:?} {:?}", method, question);
            }
        }
    }

    #[test]
    fn far_counts_equal_a_matrix_power(seed: u64, steps in 1..1u64 << 63, each: bool) {
        let random = &mut Random::new(seed);
        let (model, modulus) = (Model::random(random, 4), pick(random, &MODULI));
        let steps = pick(random, &[steps, i64::MAX as u64, 700 + steps % 9]);
        let layer = model.by_matrix(steps, |value| value % u128::from(modulus));
        let layer: Vec<UBig> = layer.into_iter().map(Into::into).collect();
        let question = model.question.clone().steps(steps).modulus(modulus);
        let (question, wanted) =
            if each { (question.to(Place::Each), layer) } else { (question, vec![model.total(&layer)]) };
        prop_assert_eq!(numbers(counted(&question)), reduced(&wanted, Some(modulus)), "{:?}", question);
    }

    #[test]
    fn a_series_lists_the_counts(seed: u64, steps in 0..40usize, at_most: bool) {
        let random = &mut Random::new(seed);
        let model = Model::random(random, 7);
        let steps = if seed.is_multiple_of(16) { steps + 500 } else { steps };
        let question = model.question.clone().steps(steps as u64).at_most(at_most);
        let (question, modulus) = with_some_modulus(question, random);
        let question = question.method(if steps < 4 { Method::Recursion } else { Method::Auto });
        let terms = walks::series(&question, &Limits::new()).unwrap().answer().unwrap().terms;
        prop_assert_eq!(terms, reduced(&model.terms(steps, at_most), modulus), "{:?}", question);
    }

    #[test]
    fn a_recurrence_holds_and_is_shortest(seed: u64, at_most: bool) {
        let random = &mut Random::new(seed);
        let model = Model::random(random, 5);
        let (question, modulus) = with_some_modulus(model.question.clone().at_most(at_most), random);
        let found = walks::recurrence(&question, &Limits::new()).unwrap().answer().unwrap();
        let terms = reduced(&model.terms(80, at_most), modulus);
        let signed: Vec<IBig> = terms.iter().cloned().map(Into::into).collect();
        let is_zero = |value: IBig| modulus.map_or(value.clone(), |it| value % IBig::from(it)).is_zero();
        prop_assert_eq!(&found.initial, &signed[..found.order]);
        for (k, term) in signed.iter().enumerate() {
            let earlier = signed[..k].iter().rev();
            let predicted: IBig = earlier.zip(&found.coefficients).map(|(a, c)| a * c).sum();
            prop_assert!(k < found.order || is_zero(predicted - term));
            let product: IBig = signed[..=k].iter().rev().zip(&found.denominator).map(|(a, d)| a * d).sum();
            prop_assert!(is_zero(product - found.numerator.get(k).unwrap_or(&IBig::ZERO)));
        }
        if modulus.is_none() {
            let residues: Vec<u128> = terms.iter().map(|term| term % ((1u128 << 61) - 1)).collect();
            prop_assert_eq!(found.order, rank(residues.windows(40).map(<[_]>::to_vec).collect()));
        }
    }

    #[test]
    fn shortest_walks_are_the_first_to_arrive(seed: u64) {
        let random = &mut Random::new(seed);
        let model = Model::random(random, 6);
        let layers = model.layers(36, false);
        let first = |cell: usize| layers.iter().position(|layer| !layer[cell].is_zero());
        let counts: Vec<UBig> = (0..model.moves.len())
            .map(|cell| layers[first(cell).unwrap_or(0)][cell].clone())
            .collect();
        let (question, modulus) = with_some_modulus(model.question.clone(), random);
        prop_assert_eq!(numbers(counted(&question.clone().to(Place::Each))), reduced(&counts, modulus));
        if let ([target], Some(Place::Cell(_))) = (&model.targets[..], question.to) {
            let answer = counted(&question);
            prop_assert_eq!(answer.steps, first(*target).map(|steps| steps as u64));
            prop_assert_eq!(numbers(answer), reduced(&counts[*target..][..1], modulus));
        }
    }

    #[test]
    fn walks_of_any_length_are_counted_unless_endless(seed: u64, each: bool) {
        let random = &mut Random::new(seed);
        let model = Model::random(random, 5);
        let layers = model.layers(50, true);
        let question = model.question.clone().steps(Steps::Any);
        let question = if each { question.to(Place::Each) } else { question };
        let asked = |layer: &Vec<UBig>| if each { layer.clone() } else { vec![model.total(layer)] };
        let (question, modulus) = with_some_modulus(question, random);
        match walks::count(&question, &Limits::new()) {
            Ok(answer) => {
                prop_assert_eq!(asked(&layers[25]), asked(&layers[50]));
                prop_assert_eq!(numbers(answer.answer().unwrap()), reduced(&asked(&layers[50]), modulus));
            }
            Err(error) => {
                prop_assert_ne!(asked(&layers[25]), asked(&layers[50]));
                prop_assert!(error.to_string().contains("infinitely many"));
            }
        }
    }

    #[test]
    fn a_chance_is_a_count_over_all_choices(seed: u64, steps in 0..25usize) {
        let model = Model::random(&mut Random::new(seed), 6);
        let leaps = model.question.piece.clone().into_leaps();
        let answer = walks::chance(&model.question.clone().steps(steps as u64), &Limits::new());
        prop_assert_eq!(answer.is_err(), leaps.iter().any(|leap| leap.rides));
        let Ok(answer) = answer.map(|answer| answer.answer().unwrap()) else { return Ok(()) };
        let above = model.terms(steps, false).remove(steps);
        // On a wrapped board, the moves are the different cells that the leaps lead to.
        let (wrap, size) = (model.question.wrap, model.size);
        let (rows, cols) = (wrap.is_some_and(|it| it.joins_rows()), wrap.is_some_and(|it| it.joins_cols()));
        let along = |step: i64, side: u32, wraps| if wraps { step.rem_euclid(side.into()) } else { step };
        let ends = leaps.iter().map(|it| (along(it.offset.row, size.rows, rows), along(it.offset.col, size.cols, cols)));
        let moves: BTreeSet<_> = ends.filter(|&end| wrap.is_none() || end != (0, 0)).collect();
        let below = UBig::from(moves.len().max(1)).pow(steps) * model.starts.len().max(1);
        let common = (&above).gcd(&below);
        let chance = answer.chance.unwrap();
        prop_assert_eq!(chance.numerator, &above / &common);
        prop_assert_eq!(chance.denominator, &below / &common);
        let rounded = above.to_f64().value() / below.to_f64().value();
        prop_assert!((answer.decimal - rounded).abs() <= 1e-15 * rounded);
    }
}

#[test]
fn long_exact_counts_equal_the_dp() {
    for (piece, steps) in [("knight", 6000), ("horse", 4001), ("queen", 1500)] {
        let question = Question::new().piece(piece.parse().unwrap()).block((4, 4));
        let question = question.to(Place::Any).steps(steps);
        let by = |method| counted(&question.clone().method(method));
        assert!(by(Method::Recurrence) == by(Method::Dp), "{piece}");
    }
}
