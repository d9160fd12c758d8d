//! The flags that every walks verb takes.

use std::path::{Path, PathBuf};

use clap::Args;
use gridways::format::{MazeFormat, MazeHeader, MazeOptions, parse_number, read_maze};
use gridways::walks::{Board, Method, Piece, Place, Question, Steps};
use gridways::{Error, ErrorKind, Limits};

use crate::failure::Failure;
use crate::input::{Input, is_standard};
use crate::options::named;

#[derive(Args)]
pub(crate) struct QuestionArgs {
    /// ROWSxCOLS, infinite, or a maze file (- is standard input) [default: 10x9]
    #[arg(long, value_name = "SIZE|FILE|infinite")]
    board: Option<PathBuf>,
    /// Block a cell; may be repeated
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    block: Vec<Place>,
    #[arg(long, value_name = "NAME|BETZA", help = piece_help())]
    piece: Option<Piece>,
    /// The piece's moves as ROWS,COLS pairs, such as '0,1 1,0'
    #[arg(long, value_name = "PAIRS", value_parser = Piece::parse_offsets)]
    #[arg(allow_hyphen_values = true, conflicts_with = "piece")]
    offsets: Option<Piece>,
    /// Let one move repeat a leap, until an edge or a blocked cell stops it
    #[arg(long)]
    ride: bool,
    /// The start: ROW,COL, a square such as b3, or any [default: 0,0, or a1 beside squares]
    #[arg(long, value_name = "CELL|any", allow_hyphen_values = true)]
    from: Option<Place>,
    /// The target; each gives count a table [default: any]
    #[arg(long, value_name = "CELL|any|each", allow_hyphen_values = true)]
    pub(crate) to: Option<Place>,
    /// The number of moves, such as 10 or 1e18 [default: the fewest]
    #[arg(long, value_name = "K|any", value_parser = steps, allow_negative_numbers = true)]
    steps: Option<Steps>,
    /// Take in shorter walks too, down to the walk of no moves
    #[arg(long)]
    at_most: bool,
    /// Count modulo M, from 1 to 2^63, such as 1e9+7
    #[arg(long = "mod", value_name = "M", value_parser = parse_number)]
    #[arg(allow_negative_numbers = true)]
    modulus: Option<u64>,
    /// How to count; all methods agree
    #[arg(long, default_value_t, value_parser = named::<Method>(Method::NAMES))]
    method: Method,
    /// In a board file, the number that is a wall
    #[arg(long, value_name = "0|1", default_value_t = 0)]
    wall: u64,
    /// Read a board file's numbers as terrain costs, so that all but 0 are open
    #[arg(long)]
    costs: bool,
    /// How a board file is saved
    #[arg(long, default_value_t, value_parser = named::<MazeFormat>(MazeFormat::NAMES))]
    format: MazeFormat,
    /// Which first line or column of a board file is not cells
    #[arg(long, default_value_t, value_parser = named::<MazeHeader>(MazeHeader::NAMES))]
    header: MazeHeader,
}

impl QuestionArgs {
    pub(crate) fn load(self, limits: &Limits) -> Result<Question, Failure> {
        let board = self.board.as_deref().map(|name| self.read_board(name, limits)).transpose()?;
        let question = Question::new()
            .board(board.unwrap_or_default())
            .piece(self.piece.or(self.offsets).unwrap_or_default())
            .ride(self.ride)
            .steps(self.steps.unwrap_or_default())
            .at_most(self.at_most)
            .method(self.method);
        let question = self.block.into_iter().fold(question, Question::block);
        let question = self.from.into_iter().fold(question, Question::from);
        let question = self.to.into_iter().fold(question, Question::to);
        Ok(self.modulus.into_iter().fold(question, Question::modulus))
    }

    /// A name that reads as a size is one; `./8x8` is the file.
    fn read_board(&self, name: &Path, limits: &Limits) -> Result<Board, Failure> {
        let text = name.to_string_lossy();
        match text.parse() {
            Ok(board) => return Ok(board),
            Err(_) if is_standard(name) || name.exists() => {}
            Err(error) if error.kind() == ErrorKind::TooLarge || text.starts_with('0') => {
                return Err(error.into());
            }
            Err(_) => {
                return Err(Failure::usage(format!(
                    "{text}: there is no such file; --board takes a size such as 10x9, \
                     infinite, or the path of a maze"
                )));
            }
        }
        let options = MazeOptions::new().wall(self.wall).costs(self.costs);
        let options = options.format(self.format).header(self.header);
        let input = Input::read(Some(name), limits)?;
        Ok(Board::from(&input.parse(|bytes| read_maze(bytes, &options, limits))?))
    }
}

fn piece_help() -> String {
    format!("{}, or Betza notation such as WN or nA [default: knight]", Piece::NAMES.join(", "))
}

fn steps(text: &str) -> Result<Steps, Error> {
    if text.trim().eq_ignore_ascii_case("any") {
        return Ok(Steps::Any);
    }
    parse_number(text).map(Steps::Exactly)
}
