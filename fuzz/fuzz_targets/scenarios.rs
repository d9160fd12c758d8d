//! Scenarios and rows of queries: those that are taken lie on the map.

#![no_main]

use gridways::format::{read_queries, read_walk_queries};
use gridways::maze::Maze;
use gridways::{Grid, Size};
use gridways_fuzz::{limits, with_crlf};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = read_queries(bytes, &limits());
    if let Some(windows) = with_crlf(bytes) {
        assert_eq!(read_queries(windows.as_bytes(), &limits()), read);
        let [one, other] = [bytes, windows.as_bytes()].map(|it| read_walk_queries(it, &limits()));
        assert_eq!(one, other);
    }
    let size = Size::new(5, 7);
    let queries = read.and_then(|file| file.on(&Maze::new(Grid::open(size)?)));
    for query in queries.unwrap_or_default() {
        assert!(size.contains(query.from) && size.contains(query.to));
    }
});
