//! A game's use of the library: no files and no optional features, only paths.

use gridways_maze::{self as maze, Cell, Error, Grid, Limits, Maze, Size, SolveOptions, Status};

const LEVEL: [&[u8]; 5] = [b".....", b"####.", b".....", b".####", b"....."];

fn main() -> Result<(), Error> {
    let is_floor = |cell: Cell| LEVEL[cell.row as usize][cell.col as usize] == b'.';
    let mut level = Maze::new(Grid::from_fn(Size::new(5, 5), is_floor)?);
    level.set_open((3, 2), true)?; // A door opens.

    let to_the_exit = SolveOptions::new().from((0, 0)).to((4, 4));
    let solution = maze::solve(&level, &to_the_exit, &Limits::new())?;
    match (solution.status, solution.steps) {
        (Status::Found, Some(steps)) => println!("{steps} steps"),
        (Status::Stopped(stop), _) => println!("no answer yet: {stop}"),
        _ => println!("no way through"),
    }
    Ok(())
}
