//! The flags that say how to read a file.

use clap::Args;
use gridways::format::{MazeFormat, MazeHeader, MazeOptions, TextOptions};

use crate::options::named;

const HEADING: &str = "Reading the file";

#[derive(Args)]
pub(crate) struct TextArgs {
    /// Pass over the first N lines of the file
    #[arg(long, help_heading = HEADING, value_name = "N")]
    skip_lines: Option<usize>,
    /// The file's encoding, such as shift_jis [default: UTF-8, or what a byte-order mark says]
    #[arg(long, help_heading = HEADING, value_name = "LABEL")]
    encoding: Option<String>,
}

impl TextArgs {
    pub(crate) fn options(&self) -> TextOptions {
        let options = TextOptions::new().skip_lines(self.skip_lines.unwrap_or(0));
        self.encoding.iter().fold(options, TextOptions::encoding)
    }
}

#[derive(Args)]
pub(crate) struct GridArgs {
    /// A character or number that is a wall, or other for all that no flag names; may be repeated
    #[arg(long, help_heading = HEADING, value_name = "X", allow_hyphen_values = true)]
    wall: Vec<String>,
    /// The same for open cells
    #[arg(long, help_heading = HEADING, value_name = "X", allow_hyphen_values = true)]
    open: Vec<String>,
    /// The symbol of the start; in a picture, its colour, such as green or #00FF00
    #[arg(long, help_heading = HEADING, value_name = "X", allow_hyphen_values = true)]
    start_mark: Vec<String>,
    /// The same for goals
    #[arg(long, help_heading = HEADING, value_name = "X", allow_hyphen_values = true)]
    goal_mark: Vec<String>,
    /// Read each number as the cost of entering its cell; 0, inf and nan are walls
    #[arg(long, help_heading = HEADING)]
    costs: bool,
    /// The symbol X is open and costs C to enter; may be repeated
    #[arg(long, help_heading = HEADING, value_name = "X=C", allow_hyphen_values = true)]
    cost: Vec<String>,
    /// In a picture, what is darker than this, from 0 to 255, is wall
    #[arg(long, help_heading = HEADING, value_name = "LEVEL")]
    threshold: Option<u8>,
    /// How the grid is saved
    #[arg(long, help_heading = HEADING, default_value_t, value_parser = named::<MazeFormat>(MazeFormat::NAMES))]
    format: MazeFormat,
    /// Which first line or column is not cells
    #[arg(long, help_heading = HEADING, default_value_t, value_parser = named::<MazeHeader>(MazeHeader::NAMES))]
    header: MazeHeader,
    #[command(flatten)]
    text: TextArgs,
}

impl GridArgs {
    pub(crate) fn options(&self) -> Result<MazeOptions, gridways::Error> {
        let options = MazeOptions::new().costs(self.costs).format(self.format).header(self.header);
        let mut options = self
            .threshold
            .into_iter()
            .fold(options.text(self.text.options()), MazeOptions::threshold);
        let legend = [
            ("wall", &self.wall),
            ("open", &self.open),
            ("start-mark", &self.start_mark),
            ("goal-mark", &self.goal_mark),
            ("cost", &self.cost),
        ];
        for (name, symbols) in legend {
            options =
                symbols.iter().try_fold(options, |options, symbol| options.set(name, symbol))?;
        }
        Ok(options)
    }

    /// Whether any of these flags is given. None means anything without a file.
    pub(crate) fn need_a_file(&self) -> bool {
        self.options() != Ok(MazeOptions::new())
    }
}
