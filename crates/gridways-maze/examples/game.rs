//! A game's use of the library: no files and no optional features, only paths.

use gridways_maze::{self as maze, Error, Grid, Limits, Maze, Size, SolveOptions};

const LEVEL: [&[u8]; 5] = [b".....", b"####.", b".....", b".####", b"....."];

fn main() -> Result<(), Error> {
    let is_floor = |cell: gridways_maze::Cell| LEVEL[cell.row as usize][cell.col as usize] == b'.';
    let mut level = Maze::new(Grid::from_fn(Size::new(5, 5), is_floor)?);
    level.set_open((3, 2), true)?; // A door opens.

    let to_the_exit = SolveOptions::new().from((0, 0)).to((4, 4));
    match maze::solve(&level, &to_the_exit, &Limits::new())?.steps {
        Some(steps) => println!("{steps} steps"),
        None => println!("no way through"),
    }
    Ok(())
}
