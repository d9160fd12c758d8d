//! Series and recurrences in the board's length, held to the count on each board.

use gridways_core::internal::Random;

use super::counted;
use super::model::{pick, random_piece, random_wrap, with_some_modulus};
use crate::model::strip::Boards;
use crate::{Board, ErrorCode, IBig, Limits, Place, Question, UBig, Wrap};

fn on(question: &Question, board: &str) -> Question {
    question.clone().board(board.parse::<Board>().unwrap())
}

fn series(question: &Question, board: &str) -> Vec<UBig> {
    crate::series(&on(question, board), &Limits::new()).unwrap().answer().unwrap().terms
}

/// A question without a board, and the text of its board with `N` for the length.
fn random_case(random: &mut Random) -> (Question, String) {
    let piece = match random.below(3) {
        0 => random_piece(random),
        _ => pick(random, &["W", "W", "K", "N", "nN", "WD"]).parse().unwrap(),
    };
    let leaps = piece.clone().into_leaps();
    let wrap = random_wrap(random);
    let is_large = leaps.len() > 4
        || leaps.iter().any(|it| it.rides || it.offset.row.abs().max(it.offset.col.abs()) > 1);
    let width = 1 + random.below(if is_large { 2 } else { 4 } - u64::from(wrap.is_some())) as i64;
    let width = if piece == "N".parse().unwrap() && wrap.is_none() { 3 } else { width };
    let grows_down = random.below(2) == 0;
    let place = |random: &mut Random| {
        let (along, across) = (random.below(4) as i64, random.below(width as u64) as i64);
        let (row, col) = if grows_down { (along, across) } else { (across, along) };
        let square = Place::Square { file: col as u32, rank: row as u32 };
        pick(random, &[(row, col).into(), (0, 0).into(), square, Place::Last])
    };
    let mut question = Question { wrap, ..Question::new().piece(piece) };
    for _ in 0..pick(random, &[0, 0, 1, 2]) {
        question = question.block(place(random));
    }
    let [from, to] =
        [(); 2].map(|()| if random.below(3) == 0 { Place::Any } else { place(random) });
    let (question, steps) = (question.from(from), random.below(7));
    let question = match random.below(7) {
        0 => question.tour(true).closed(true),
        1 => question.tour(true).to(to),
        2 => question.cycles(true),
        3 => question.cycles(true).steps(steps).at_most(random.below(2) == 0),
        4 => question.self_avoiding(true).to(to).steps(steps).at_most(random.below(2) == 0),
        _ => question.self_avoiding(true).to(to),
    };
    (question, if grows_down { format!("Nx{width}") } else { format!("{width}xN") })
}

/// The count on the board of one length.
fn term(question: &Question, board: &str, length: u64) -> UBig {
    let question = on(question, board);
    let boards = Boards::of(&question).unwrap();
    match boards.has_ends(length).unwrap() {
        true => counted(&boards.of_length(length).unwrap()).count.unwrap(),
        false => UBig::ZERO,
    }
}

fn rides(question: &Question) -> bool {
    question.piece.clone().into_leaps().iter().any(|leap| leap.rides)
}

#[test]
fn a_series_has_the_count_of_each_board() {
    let (mut random, mut with_walks) = (Random::new(25), 0);
    for _ in 0..500 {
        let (question, board) = random_case(&mut random);
        let (question, _) = with_some_modulus(question, &mut random);
        let (first, last) =
            if rides(&question) { (1, 4) } else { (pick(&mut random, &[1, 1, 11]), 18) };
        let wanted: Vec<UBig> =
            (first..=last).map(|length| term(&question, &board, length)).collect();
        let terms = series(&question, &board.replace('N', &format!("{first}..{last}")));
        assert_eq!(terms, wanted, "{board} {question:?}");
        with_walks += usize::from(terms.last() > Some(&UBig::ONE));
    }
    assert!(with_walks > 100, "{with_walks}");
}

#[test]
fn a_recurrence_predicts_the_count_of_a_far_board() {
    let (mut random, mut long_ones) = (Random::new(26), 0);
    for _ in 0..250 {
        let (question, board) = random_case(&mut random);
        if rides(&question) || question.wrap.is_some() && question.piece != "W".parse().unwrap() {
            continue;
        }
        let question = question.modulus(1_000_000_007);
        let found =
            crate::recurrence(&on(&question, &board), &Limits::new()).unwrap().answer().unwrap();
        let mut terms = found.initial.clone();
        while terms.len() < 2 * found.order.min(50) + 40 {
            let sum: IBig = terms.iter().rev().zip(&found.coefficients).map(|(a, c)| a * c).sum();
            terms.push(sum % IBig::from(1_000_000_007));
        }
        let wanted = term(&question, &board, terms.len() as u64);
        assert_eq!(terms.pop(), Some(wanted.into()), "{board} {question:?}");
        long_ones += usize::from(found.order > 3);
    }
    assert!(long_ones > 40, "{long_ones}");
}

#[test]
fn published_sequences() {
    let tours = Question::new().tour(true).closed(true).undirected(true);
    let wazir = tours.clone().piece("wazir".parse().unwrap());
    let recurrence = |question: &Question, board| {
        crate::recurrence(&on(question, board), &Limits::new()).unwrap().answer().unwrap()
    };
    // OEIS A006864 and A070030.
    assert_eq!(series(&wazir, "4x1..7"), [0u8, 1, 2, 6, 14, 37, 92].map(UBig::from));
    assert_eq!(recurrence(&wazir, "4xN").to_string(), "(x^2) / (1 - 2*x - 2*x^2 + 2*x^3 - x^4)");
    assert_eq!(series(&tours, "3x1..44")[43], 1_042_616_896_632_882_688u64.into());
    assert_eq!(recurrence(&tours, "Nx3").denominator.len(), 43);
    assert_eq!(series(&wazir.wrap(Wrap::Both), "4x1..12")[3], 1344u32.into());
}

#[test]
fn ordinary_walks_have_a_series_too() {
    let question = Question::new().piece("wazir".parse().unwrap()).to(Place::Last);
    assert_eq!(series(&question, "3x2..5"), [3u8, 6, 10, 15].map(UBig::from));
}

#[test]
fn a_question_without_a_recurrence_is_refused() {
    let tours = Question::new().tour(true);
    for (question, code) in [
        (on(&tours, "4x1..7"), ErrorCode::ConflictingOptions),
        (on(&tours, "4x7"), ErrorCode::ConflictingOptions),
        (on(&Question::new(), "4xN"), ErrorCode::ConflictingOptions),
        (on(&tours, "4xN").piece("rook".parse().unwrap()), ErrorCode::ConflictingOptions),
        (on(&tours, "4xN").from((4, 0)), ErrorCode::OffBoard),
        (on(&tours, "12xN"), ErrorCode::MemoryLimit),
        (on(&tours, "1000xN"), ErrorCode::MemoryLimit),
    ] {
        assert_eq!(
            crate::recurrence(&question, &Limits::new().memory_limit(1 << 30)).unwrap_err().code(),
            code
        );
    }
}
