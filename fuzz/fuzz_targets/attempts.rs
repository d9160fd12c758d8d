//! The paths that `maze check` reads: whatever is read gets a verdict or an error.

#![no_main]

use gridways::format::{PathOptions, read_paths};
use gridways::maze::{self, CheckOptions, Maze};
use gridways::{Cell, Grid, Size};
use gridways_fuzz::limits;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let maze = Maze::new(Grid::from_fn(Size::new(3, 4), |cell| cell != Cell::new(1, 1)).unwrap());
    for attempt in read_paths(bytes, &PathOptions::new(), &limits()).unwrap_or_default() {
        let _ = maze::check(&maze, &attempt, &CheckOptions::new().to((2, 3)), &limits());
    }
    let lenient = PathOptions::new().lenient(true).count([None, Some(1), Some(3)][bytes.len() % 3]);
    let lenient = lenient.extract(bytes.len().is_multiple_of(2));
    for attempt in read_paths(bytes, &lenient, &limits()).unwrap_or_default() {
        let _ = maze::check(&maze, &attempt, &CheckOptions::new(), &limits());
    }
    let any_angle = PathOptions::new().any_angle(true);
    for attempt in read_paths(bytes, &any_angle, &limits()).unwrap_or_default() {
        let _ = maze::check(&maze, &attempt, &CheckOptions::new().any_angle(true), &limits());
    }
});
