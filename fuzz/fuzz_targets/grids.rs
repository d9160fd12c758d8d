//! Mazes in every format: what is read can be written and read again, and line ends do not matter.

#![no_main]

use gridways::Limits;
use gridways::format::{
    MazeFormat, MazeHeader, MazeOptions, TextOptions, read_maze, read_table, write_maze,
};
use gridways_fuzz::{limits, open_cells, with_crlf};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the options, so that a seed is a plain file.
    let pick = |names: &[&'static str], step: usize| names[bytes.len() / step % names.len()];
    let told = MazeOptions::new()
        .format(pick(MazeFormat::NAMES, 1).parse().unwrap())
        .header(pick(MazeHeader::NAMES, 5).parse().unwrap());
    let costs = bytes.len().is_multiple_of(3);
    check(bytes, &MazeOptions::new().wall(bytes.len() as u64 % 2), false);
    check(bytes, &MazeOptions::new().costs(true), true);
    check(bytes, &told.costs(costs), costs);
    let legend = MazeOptions::new().wall(pick(&["%", "2", "other"], 2)).start_mark("A");
    check(bytes, &legend.clone().text(TextOptions::new().skip_lines(bytes.len() % 2)), false);
    check(bytes, &legend.cost("~", 2.5), true);
    let _ = read_table(bytes, &limits());
});

fn check(bytes: &[u8], options: &MazeOptions, costs: bool) {
    let Ok(maze) = read_maze(bytes, options, &limits()) else { return };
    if maze.size().cells() > 1 << 12 {
        return;
    }
    let mut text = Vec::new();
    write_maze(&maze, &mut text).unwrap();
    let again = read_maze(&text, &MazeOptions::new().costs(costs), &Limits::new()).unwrap();
    assert_eq!(open_cells(&again), open_cells(&maze));

    let is_netpbm = bytes.starts_with(b"P");
    if let Some(windows) = with_crlf(bytes).filter(|_| !is_netpbm) {
        let again = read_maze(windows.as_bytes(), options, &Limits::new()).unwrap();
        assert_eq!(open_cells(&again), open_cells(&maze));
        assert_eq!((again.start(), again.goals()), (maze.start(), maze.goals()));
    }
}
