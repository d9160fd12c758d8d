//! Pieces, by name, in Betza notation or as offsets: the methods count each one's walks alike.

#![no_main]

use gridways::walks::{self, Method, Piece, Question};
use gridways::{Outcome, Size};
use gridways_fuzz::limits;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for piece in [text.parse(), Piece::parse_offsets(text)].into_iter().flatten() {
        let question = Question::new().board(Size::new(4, 3)).block((1, 1)).piece(piece).steps(2);
        let count = |method| walks::count(&question.clone().method(method), &limits());
        if let [Ok(Outcome::Answered(plain)), Ok(Outcome::Answered(fast))] =
            [Method::Recursion, Method::Auto].map(count)
        {
            assert_eq!(plain.count, fast.count);
        }
    }
});
