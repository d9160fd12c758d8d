//! Puzzle boards, inline and in files: each is a permutation unless it has a partial goal, and
//! prints as text that reads back.

#![no_main]

use gridways::format::{TextOptions, read_board, read_boards};
use gridways::tiles::{Board, Goal};
use gridways_fuzz::limits;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(Goal::Board(goal)) = text.parse() {
        assert_eq!(goal.to_string().parse(), Ok(Goal::Board(goal)));
    }
    let mut boards = read_boards(bytes, &TextOptions::new(), &limits()).unwrap_or_default();
    boards.extend(read_board(bytes, &limits()));
    boards.extend(text.parse::<Board>());
    for board in boards {
        if board.own_goal().is_some_and(|goal| !goal.is_permutation()) {
            continue;
        }
        let mut tiles = board.tiles().to_vec();
        tiles.sort_unstable();
        assert!(tiles.into_iter().eq(0..board.size().cells() as u32));
        assert_eq!(board.to_string().parse(), Ok(board));
    }
});
