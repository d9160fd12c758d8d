//! GeoTIFF and ESRI ASCII grids: whatever is read can be searched, as costs and as heights.

#![no_main]

use gridways::format::{MazeOptions, read_maze, read_raster};
use gridways::maze::{Slope, SolveOptions, solve};
use gridways_fuzz::limits;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = read_raster(bytes, &limits());
    let slopes = MazeOptions::new().heights(true).slope(Slope::Tobler).moves(16);
    for options in [MazeOptions::new().costs(true), slopes] {
        if let Ok(maze) = read_maze(bytes, &options, &limits()) {
            let _ = solve(&maze, &SolveOptions::new().to(maze.size().last()), &limits());
        }
    }
});
