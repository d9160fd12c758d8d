//! A ROS map's YAML: any that is accepted reads an image, and takes each cell to metres and back.

#![no_main]

use gridways::format::{MazeOptions, RosMap};
use gridways::maze::{SolveOptions, solve};
use gridways_fuzz::limits;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = MazeOptions::new();
    let Ok(Some(map)) = RosMap::detect(bytes, &options) else { return };
    let maze = map.read(b"P2 3 2 255 0 254 255 205 100 50", &options, &limits()).unwrap();
    let frame = maze.frame().unwrap();
    let is_precise =
        (1e-4..1e4).contains(&frame.resolution()) && frame.origin().iter().all(|it| it.abs() < 1e6);
    for cell in [(0, 0), (0, 2), (1, 1)] {
        let stay = solve(&maze, &SolveOptions::new().from(cell).to(cell), &limits()).unwrap();
        for xy in stay.path_xy.into_iter().flatten().filter(|_| is_precise) {
            assert_eq!(maze.cell_at(xy), Ok(cell.into()));
        }
    }
});
