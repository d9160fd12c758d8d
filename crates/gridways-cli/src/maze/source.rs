//! The file and the rules that every maze verb takes.

use std::path::{Path, PathBuf};

use clap::Args;
use gridways::format::{MazeOptions, QueryFile, RosMap, Unknown, read_maze};
use gridways::maze::{CutCorners, Maze, StepCost};

use crate::console::Console;
use crate::failure::Failure;
use crate::input::Input;
use crate::options::named;
use crate::reading::GridArgs;

#[derive(Args)]
pub(crate) struct Source {
    /// The maze: numbers, a drawn grid, .map, .npy, a picture or a ROS .yaml [default: standard input]
    pub(crate) file: Option<PathBuf>,
    /// 8 allows diagonal steps [default: 4]
    #[arg(long, value_name = "4|8")]
    pub(crate) moves: Option<u64>,
    /// How many walls a diagonal step may brush past [default: never]
    #[arg(long, value_name = "RULE", value_parser = named::<CutCorners>(CutCorners::NAMES))]
    cut_corners: Option<CutCorners>,
    /// The length of a diagonal step, from 1 to 2 [default: √2]
    #[arg(long, value_name = "D")]
    diagonal: Option<f64>,
    /// With costs, a step pays for the cell entered, or the mean of both cells [default: entered]
    #[arg(long, value_name = "RULE", value_parser = named::<StepCost>(StepCost::NAMES))]
    step_cost: Option<StepCost>,
    /// The agent is a disc: no wall's centre may be this near, in cells or as 0.22m in metres
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    radius: Option<String>,
    /// The agent covers so many cells, and is addressed by its top left one
    #[arg(long, value_name = "ROWSxCOLS")]
    footprint: Option<String>,
    /// What a ROS map's unknown space is [default: wall]
    #[arg(long, value_name = "MEANING", value_parser = named::<Unknown>(Unknown::NAMES))]
    unknown: Option<Unknown>,
    #[command(flatten)]
    reading: GridArgs,
}

impl Source {
    /// The file with the cells, and its maze under the rules that the flags give.
    pub(crate) fn load(
        &self,
        declare_ends: impl FnOnce(MazeOptions) -> MazeOptions,
        console: &Console,
    ) -> Result<(Input, Maze), Failure> {
        let options = declare_ends(self.options(None)?);
        self.read(Input::read(self.file.as_deref(), &console.limits)?, &options, console)
    }

    pub(crate) fn options(&self, queries: Option<&QueryFile>) -> Result<MazeOptions, Failure> {
        let options = self.reading.options()?.cut_corners(self.cut_corners.unwrap_or_default());
        let options = self.moves.into_iter().fold(options, MazeOptions::moves);
        let options = self.diagonal.into_iter().fold(options, MazeOptions::diagonal);
        let options = self.step_cost.into_iter().fold(options, MazeOptions::step_cost);
        let options = self.unknown.into_iter().fold(options, MazeOptions::unknown);
        let options = self.radius.iter().try_fold(options, |all, text| all.set("radius", text))?;
        let options =
            self.footprint.iter().try_fold(options, |all, text| all.set("footprint", text))?;
        Ok(queries.into_iter().fold(options, MazeOptions::for_queries))
    }

    /// The one maze of `input`, and the file with its cells: for a ROS map, its image.
    pub(crate) fn read(
        &self,
        mut input: Input,
        options: &MazeOptions,
        console: &Console,
    ) -> Result<(Input, Maze), Failure> {
        let maze = match input.parse(|bytes| RosMap::detect(bytes, options))? {
            Some(map) => {
                let folder = self.file.as_deref().and_then(Path::parent).filter(|it| *it != "");
                let image = folder.unwrap_or(Path::new(".")).join(map.image());
                input = Input::read(Some(&image), &console.limits)?;
                input.parse(|bytes| map.read(bytes, options, &console.limits))?
            }
            None => input.parse(|bytes| read_maze(bytes, options, &console.limits))?,
        };
        console.advise(maze.notes());
        Ok((input, maze))
    }
}
