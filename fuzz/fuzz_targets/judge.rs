//! The judge's stream: the cases do not depend on the pieces in which the bytes arrive.

#![no_main]

use std::io::Read;

use gridways::format::{TextOptions, read_cases};
use gridways::tiles;
use gridways_fuzz::limits;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (head, tail) = bytes.split_at(bytes.first().map_or(0, |&at| usize::from(at) % bytes.len()));
    let whole: Vec<_> = read_cases(bytes, &TextOptions::new(), &limits()).map(Result::ok).collect();
    let in_pieces: Vec<_> =
        read_cases(head.chain(tail), &TextOptions::new(), &limits()).map(Result::ok).collect();
    // Only text is compared: how much of a binary file is read depends on where a block ends.
    if str::from_utf8(bytes).is_ok() && !bytes.iter().take(8).any(|&byte| byte == 0) {
        assert_eq!(whole, in_pieces);
    }
    for (board, goal) in whole.into_iter().flatten() {
        tiles::judge(&board, &goal).unwrap();
    }
});
