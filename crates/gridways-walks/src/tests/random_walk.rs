//! Expected times and chances with legal moves, held to plain arithmetic on the list of moves.

use gridways_core::internal::{LimitsExt, Random};

use super::model::Model;
use crate::model::setup::Setup;
use crate::{Board, Expectation, Expected, IBig, Limits, Piece, Place, Question, Size, UBig};

fn expected(question: &Question) -> Expectation {
    crate::expect(question, &Limits::new()).unwrap().answer().unwrap()
}

/// By Bareiss's elimination. The matrix's leading minors must not be zero, except for the last.
fn determinant(mut rows: Vec<Vec<IBig>>) -> IBig {
    let mut previous = IBig::ONE;
    for pivot in 0..rows.len() {
        let above = rows[pivot].clone();
        for row in &mut rows[pivot + 1..] {
            let factor = row[pivot].clone();
            for (entry, other) in row.iter_mut().zip(&above) {
                *entry = (&*entry * &above[pivot] - &factor * other) / &previous;
            }
        }
        previous = above[pivot].clone();
        if previous.is_zero() {
            break;
        }
    }
    previous
}

/// The numerator and the denominator, by Cramer's rule. The time is infinite if the latter is 0.
fn plain_time(model: &Model) -> (IBig, IBig) {
    let onward = |cell: usize| model.moves[cell].iter().filter(|it| !model.targets.contains(it));
    let (mut cells, mut next) = (model.starts.clone(), 0);
    while let Some(&cell) = cells.get(next) {
        cells.extend(onward(cell).filter(|it| !cells.contains(it)).collect::<Vec<_>>());
        next += 1;
    }
    let degree = |cell: usize| IBig::from(model.moves[cell].len());
    let entry =
        |from, to| degree(from) * u8::from(from == to) - u8::from(onward(from).any(|&it| it == to));
    let mut rows: Vec<Vec<IBig>> =
        cells.iter().map(|&from| cells.iter().map(|&to| entry(from, to)).collect()).collect();
    let below = determinant(rows.clone()) * model.starts.len();
    // Bordering the matrix with the degrees and the starts gives minus the sum of the numerators.
    rows.iter_mut().zip(&cells).for_each(|(row, &cell)| row.push(degree(cell)));
    rows.push((0..=cells.len()).map(|it| u8::from(it < model.starts.len()).into()).collect());
    (-determinant(rows), below)
}

#[test]
fn an_expected_time_solves_its_equations() {
    let (mut random, mut finite, mut converged) = (Random::new(27), 0, 0);
    for _ in 0..2500 {
        let model = Model::random(&mut random, 6);
        let question = &model.question;
        if question.to == Some(Place::Any) {
            continue;
        }
        let ((above, below), answer) = (plain_time(&model), expected(question));
        let Some(Expected::Finite(time)) = answer.expected else {
            assert!(below.is_zero() && answer.decimal == f64::INFINITY, "{question:?}");
            continue;
        };
        assert!(
            !below.is_zero() && above * time.denominator == below * time.numerator,
            "{question:?}"
        );
        let (setup, limits) = (Setup::new(question).unwrap(), Limits::new());
        let [eliminated, iterated] =
            crate::random_walk::in_floating_point(&setup, &limits.start()).unwrap();
        let is_close = |value: f64| (value / answer.decimal - 1.0).abs() < 2e-11;
        assert!(is_close(eliminated) && (is_close(iterated) || iterated.is_nan()), "{question:?}");
        finite += 1;
        converged += usize::from(is_close(iterated));
    }
    assert!(finite > 400 && converged > finite * 9 / 10, "{finite} {converged}");
}

#[test]
fn known_expected_times() {
    let exact = |question: Question| expected(&question).expected.unwrap().to_string();
    let wazir = Question::new().piece("wazir".parse().unwrap());
    assert_eq!(exact(Question::new().board(Size::new(8, 8)).to((0, 0))), "168");
    // From one end of a path of n edges to the other takes n² moves.
    assert_eq!(exact(wazir.clone().board(Size::new(1, 301)).to(Place::Last)), "90000");
    let long = expected(&wazir.clone().board(Size::new(1, 100_001)).to(Place::Last));
    assert_eq!((long.expected, long.decimal), (None, 1e10));
    // On a torus of n cells, reaching a given neighbour takes n − 1 moves.
    let torus =
        expected(&wazir.clone().board(Size::new(120, 120)).wrap(crate::Wrap::Both).to((0, 1)));
    assert_eq!((torus.expected, torus.decimal), (None, 14399.0));

    let plane = wazir.board(Board::infinite()).to((0, 1));
    assert_eq!(exact(plane.clone()), "inf");
    assert_eq!(exact(plane.clone().block((1, 0)).block((-1, 0))), "inf");
    assert_eq!(exact(plane.clone().block((1, 0)).block((-1, 0)).block((0, -1))), "1");
    let along = |offsets| plane.clone().piece(Piece::parse_offsets(offsets).unwrap()).to((0, 5));
    assert_eq!(exact(along("0,0 0,1")), "10");
    assert_eq!(exact(along("0,1 0,2")), "inf");
    assert!(crate::expect(&along("0,1 0,-2"), &Limits::new()).is_err());
}

#[test]
fn a_legal_chance_follows_the_moves() {
    let mut random = Random::new(28);
    for _ in 0..800 {
        let (model, steps) = (Model::random(&mut random, 4), random.below(12));
        // Every number of moves up to 16 divides this.
        const MULTIPLE: usize = 720_720;
        let mut weights = model.layers(0, false).remove(0);
        for _ in 0..steps {
            let mut next = vec![UBig::ZERO; weights.len()];
            for (cell, ends) in model.moves.iter().enumerate() {
                let share = &weights[cell] * (MULTIPLE / ends.len().max(1));
                ends.iter()
                    .chain(ends.is_empty().then_some(&cell))
                    .for_each(|&to| next[to] += &share);
            }
            weights = next;
        }
        let below = UBig::from(MULTIPLE).pow(steps as usize) * model.starts.len().max(1);
        let question = model.question.clone().steps(steps).legal(true);
        let chance = crate::chance(&question, &Limits::new()).unwrap().answer().unwrap().chance;
        assert_eq!(
            chance,
            Some(crate::Fraction::new(model.total(&weights), below)),
            "{question:?}"
        );
    }
}

#[test]
fn a_far_legal_chance_is_the_share_of_the_moves() {
    let chance = |question: Question| {
        crate::chance(&question.legal(true), &Limits::new()).unwrap().answer().unwrap()
    };
    // The corner has 2 of the 168 moves from its colour.
    let corner = Question::new().board(Size::new(8, 8)).to((0, 0));
    let even = chance(corner.clone().steps(10u64.pow(18)));
    assert_eq!((even.chance, even.decimal), (None, 0.011_904_761_90));
    assert_eq!(chance(corner.steps(10u64.pow(18) + 1)).chance.unwrap().to_string(), "0");
    // The corner has 3 of the king's 6,844 moves.
    let king = Question::new().board(Size::new(30, 30)).piece("king".parse().unwrap()).to((0, 0));
    assert_eq!(chance(king.steps(10_000)).decimal, 0.000_438_340_152);
}
