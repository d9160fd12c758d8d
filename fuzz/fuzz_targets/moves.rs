//! A puzzle's moves, inline and in files: they print as text that reads back, and can be checked.

#![no_main]

use gridways::format::{extract_moves, read_moves, read_moves_leniently};
use gridways::tiles::{self, Board, CheckOptions, Moves};
use gridways_fuzz::limits;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(moves) = String::from_utf8_lossy(bytes).parse::<Moves>()
        && moves.len() < 1 << 12
    {
        assert_eq!(moves.to_string().parse(), Ok(moves));
    }
    let board: Board = "1 2 3/4 0 6/7 5 8".parse().unwrap();
    let read = [read_moves, read_moves_leniently, extract_moves][bytes.len() % 3];
    for attempt in read(bytes, 1 + bytes.len() % 2, &limits()).unwrap_or_default() {
        let _ = tiles::check(&board, &attempt, &CheckOptions::new(), &limits());
    }
});
