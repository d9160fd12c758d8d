//! The tuned algorithms, on boards large enough for them to be chosen.

use gridways_core::internal::testing::{random_grid, seeded};
use gridways_core::internal::{Random, SizeExt};
use proptest::prelude::*;

use super::model::{MODULI, Model, pick, random_leaper, reduced, with_some_modulus};
use super::{counted, numbers};
use crate::{self as walks, Cell, Grid, Limits, Method, Piece, Place, Question, Size, Steps, UBig};

/// Holds the count, the series and the table of `steps` moves to the model's.
fn check(model: &Model, steps: usize, random: &mut Random, limits: &Limits) {
    let at_most = random.below(4) == 0;
    let question = model.question.clone().steps(steps as u64).at_most(at_most);
    let (question, modulus) = with_some_modulus(question, random);
    let layers = model.layers(steps, at_most);
    let terms: Vec<UBig> = layers.iter().map(|layer| model.total(layer)).collect();
    let terms = reduced(&terms, modulus);
    let count = |question| numbers(walks::count(&question, limits).unwrap().answer().unwrap());
    let (size, piece) = (model.size, &question.piece);
    let case =
        format!("{size} {piece:?} {:?} {:?} {steps} {modulus:?}", question.from, question.to);
    assert_eq!(walks::series(&question, limits).unwrap().answer().unwrap().terms, terms, "{case}");
    assert_eq!(count(question.clone()), terms[steps..], "{case}");
    let exact = Question { modulus: None, ..question.clone() };
    let reachable = walks::reach(&exact, limits).unwrap().answer().unwrap().reachable;
    assert_eq!(reachable, !model.total(&layers[steps]).is_zero(), "{case}");
    assert!(count(question.to(Place::Each)) == reduced(&layers[steps], modulus), "{case}");
}

/// The target lies at the end of a random walk, so that the count is seldom 0.
fn aimed_model(grid: Grid, piece: Piece, steps: usize, random: &mut Random) -> Model {
    let size = grid.size();
    let from = size.cell(random.below(size.cells() as u64) as usize);
    let moves = Model::new(grid.clone(), piece.clone(), None, None).moves;
    let to = (0..steps).fold(size.index(from), |at, _| {
        *moves[at].iter().nth(random.below(moves[at].len().max(1) as u64) as usize).unwrap_or(&at)
    });
    let [from, to] = [from, size.cell(to)].map(|end| Some(end).filter(|_| random.below(5) > 0));
    Model::new(grid, piece, from, to)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_stencil_holds_at_widths_around_the_vector_sizes(seed: u64, rows in 1..12u32, steps in 1..24usize) {
        let random = &mut Random::new(seed);
        let cols = pick(random, &[16, 32, 64, 128, 256]) + random.below(3) as u32 - 1;
        let named = pick(random, &["knight", "king", "ferz", "camel", "nN", "nAW", "nNW", "KN", "KNAD"]).parse().unwrap();
        let piece = if random.below(2) == 0 { named } else { random_leaper(random) };
        let grid = random_grid(rows, cols, pick(random, &[100, 90]), seed);
        check(&aimed_model(grid, piece, steps, random), steps, random, &Limits::new());
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn long_rides_are_summed_along_their_lines(seed: u64, steps in 0..7usize) {
        let random = &mut Random::new(seed);
        let pieces = ["R", "Q", "RN", "BnN", "RD"].map(|notation| notation.parse().unwrap());
        let onward = Piece::from_offsets([(0, -1), (1, 0), (0, 1)]).unwrap().riding();
        let piece = pieces.get(random.below(6) as usize).cloned().unwrap_or(onward);
        let grid = random_grid(pick(random, &[1, 3, 40]), 70, pick(random, &[100, 99]), seed);
        check(&aimed_model(grid, piece, steps, random), steps, random, &Limits::new());
    }
}

#[test]
fn a_rook_on_an_empty_board_has_a_closed_form() {
    let question = Question::new().piece("rook".parse().unwrap());
    let wide = question.clone().board(Size::new(300, 200)).steps(5);
    assert_eq!(counted(&wide).count, Some(UBig::from(498u32).pow(5)));
    let far = question.board(Size::new(2, 100)).steps(10u64.pow(18));
    assert_eq!(counted(&far.clone().modulus(101)).count, Some(UBig::ONE));
    assert!(walks::reach(&far.to((1, 99)), &Limits::new()).unwrap().answer().unwrap().reachable);
}

#[test]
fn one_way_rides_of_any_length_equal_the_sum_over_lengths() {
    let piece = Piece::from_offsets([(0, -1), (-1, 0), (-1, -1), (-2, 1)]).unwrap().riding();
    let question = Question::new().board(random_grid(20, 30, 95, 1)).piece(piece);
    let question = question.from((19, 29)).to(Place::Each);
    let all = counted(&question.clone().steps(Steps::Any));
    assert!(all == counted(&question.steps(100).at_most(true)));
    assert!(numbers(all).iter().any(|count| *count > u64::MAX.into()));
}

/// Bands, halos, skewed blocks and both cones, against the DP on the graph.
#[test]
fn the_stencil_gives_the_same_on_any_number_of_threads() {
    let random = &mut Random::new(6);
    let offsets = ["0,1 1,0", "0,1 1,-1 -1,0", "1,2 2,1 -1,-1"];
    let pieces = offsets.map(|text| Piece::parse_offsets(text).unwrap());
    for piece in pieces.into_iter().chain(["N", "K", "nN"].map(|it| it.parse().unwrap())) {
        let question = Question::new().board(random_grid(300, 1100, 97, 2)).piece(piece);
        let question = question.from(Cell::new(110, 500)).modulus(pick(random, &MODULI[5..]));
        let question = question.steps(90).to(Place::Each);
        let table = counted(&question.clone().at_most(true)).counts.unwrap();
        let reached: Vec<_> =
            table.size().iter().filter(|&at| !table.get(at).unwrap().is_zero()).collect();
        assert!(reached.len() > 1000);
        for threads in [1, 2, 3, 8] {
            let target = pick(random, &reached);
            let question = question.clone().to(target).at_most(true).method(Method::Dp);
            let answer = walks::count(&question, &Limits::new().threads(threads)).unwrap();
            assert_eq!(answer.answer().unwrap().count.as_ref(), table.get(target));
        }
    }
}
