//! Finding a pictured maze's margin and gaps: it opens no wall, and the ends are open.

#![no_main]

use gridways::format::{MazeFormat, MazeOptions, read_maze};
use gridways_fuzz::{limits, open_cells};

// Text stands for the picture, with `#` for black, since a fuzzer cannot keep a checksum right.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let rows: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').take(100).collect();
    let cols = rows.iter().map(|row| row.len()).max().unwrap_or(0).clamp(1, 150);
    let mut file = format!("P5 {cols} {} 255\n", rows.len()).into_bytes();
    for row in rows {
        file.extend((0..cols).map(|col| if row.get(col) == Some(&b'#') { 0 } else { 255 }));
    }
    // With no wall named, a picture may be refused as ambiguous.
    drop(read_maze(&file, &MazeOptions::new(), &limits()));
    let dark_walls = MazeOptions::new().set("wall", "0").unwrap();
    let read = |format| read_maze(&file, &dark_walls.clone().format(format), &limits()).unwrap();
    let (maze, pixels) = (read(MazeFormat::Picture), read(MazeFormat::Pixels));
    let (kept, light) = (open_cells(&maze).concat(), open_cells(&pixels).concat());
    assert!(kept.iter().zip(&light).all(|(kept, light)| kept <= light));
    for &goal in maze.goals() {
        assert!(maze.is_open(goal) && maze.is_open(maze.start()) && goal != maze.start());
    }
});
