//! The file and the rules that every maze verb takes.

use std::path::PathBuf;

use clap::Args;
use gridways::Limits;
use gridways::format::{MazeFormat, MazeHeader, MazeOptions, read_maze};
use gridways::maze::{CutCorners, Maze, Moves};

use crate::failure::Failure;
use crate::input::Input;
use crate::options::named;

#[derive(Args)]
pub(crate) struct Source {
    /// The maze: numbers, a drawn grid, .map, .npy or a picture [default: standard input]
    pub(crate) file: Option<PathBuf>,
    /// The number that is a wall
    #[arg(long, value_name = "0|1", default_value_t = 0)]
    wall: u64,
    /// 8 allows diagonal steps, each √2 long [default: 4]
    #[arg(long, value_name = "4|8")]
    pub(crate) moves: Option<u64>,
    /// How many walls a diagonal step may brush past [default: never]
    #[arg(long, value_name = "RULE", value_parser = named::<CutCorners>(CutCorners::NAMES))]
    pub(crate) cut_corners: Option<CutCorners>,
    /// How the maze is saved
    #[arg(long, default_value_t, value_parser = named::<MazeFormat>(MazeFormat::NAMES))]
    format: MazeFormat,
    /// Which first line or column is not cells
    #[arg(long, default_value_t, value_parser = named::<MazeHeader>(MazeHeader::NAMES))]
    header: MazeHeader,
}

impl Source {
    /// The file, and its maze under the rules given. With `costs`, numbers are terrain costs.
    pub(crate) fn load(&self, costs: bool, limits: &Limits) -> Result<(Input, Maze), Failure> {
        self.load_with_default_moves(4, costs, limits)
    }

    /// As [`load`](Self::load), where something else implies the moves, as a `.scen` file does.
    pub(crate) fn load_with_default_moves(
        &self,
        moves: u64,
        costs: bool,
        limits: &Limits,
    ) -> Result<(Input, Maze), Failure> {
        let moves = Moves::new(self.moves.unwrap_or(moves), self.cut_corners.unwrap_or_default())?;
        let options =
            MazeOptions::new().wall(self.wall).costs(costs).format(self.format).header(self.header);
        let input = Input::read(self.file.as_deref(), limits)?;
        let maze = input.parse(|bytes| read_maze(bytes, &options, limits)?.with_moves(moves))?;
        Ok((input, maze))
    }
}
