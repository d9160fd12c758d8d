//! The flags that every walks verb takes.

use std::path::{Path, PathBuf};

use clap::Args;
use gridways::ErrorKind;
use gridways::format::{read_maze, read_question};
use gridways::walks::{Board, Method, PathForm, Piece, Question};

use crate::console::Console;
use crate::failure::Failure;
use crate::input::{Input, is_standard};
use crate::options::named;
use crate::reading::GridArgs;

#[derive(Args)]
pub(crate) struct QuestionArgs {
    /// ROWSxCOLS, infinite, or a maze file (- is standard input) [default: 10x9]
    #[arg(long, value_name = "SIZE|FILE|infinite")]
    board: Option<PathBuf>,
    /// Block a cell; may be repeated
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    block: Vec<String>,
    #[arg(long, value_name = "NAME|BETZA", help = piece_help())]
    piece: Option<String>,
    /// The piece's moves as ROWS,COLS pairs, such as '0,1 1,0'
    #[arg(long, value_name = "PAIRS")]
    #[arg(allow_hyphen_values = true, conflicts_with = "piece")]
    offsets: Option<String>,
    /// Let one move repeat a leap, until an edge or a blocked cell stops it
    #[arg(long)]
    ride: bool,
    /// The start: ROW,COL, a square such as b3, or any [default: 0,0, or a1 beside squares]
    #[arg(long, value_name = "CELL|any", allow_hyphen_values = true)]
    from: Option<String>,
    /// The target; each gives count and series tables [default: the board's marked goals, else any]
    #[arg(long, value_name = "CELL|any|each", allow_hyphen_values = true)]
    pub(crate) to: Option<String>,
    /// The number of moves, such as 10 or 1e18 [default: the fewest]
    #[arg(long, value_name = "K|any", allow_negative_numbers = true)]
    steps: Option<String>,
    /// Take in shorter walks too, down to the walk of no moves
    #[arg(long)]
    at_most: bool,
    /// Visit no cell twice; without --steps, walks of every length
    #[arg(long)]
    self_avoiding: bool,
    /// Visit every open cell once
    #[arg(long)]
    pub(crate) tour: bool,
    /// End a tour with a move back to its start
    #[arg(long)]
    closed: bool,
    /// Count a self-avoiding walk and its reverse once
    #[arg(long)]
    undirected: bool,
    /// Count modulo M, from 1 to 2^63, such as 1e9+7
    #[arg(long = "mod", value_name = "M")]
    #[arg(allow_negative_numbers = true)]
    modulus: Option<String>,
    /// How to count; all methods agree
    #[arg(long, default_value_t, value_parser = named::<Method>(Method::NAMES))]
    method: Method,
    #[command(flatten)]
    reading: GridArgs,
}

// For the verbs that print walks. clap would take a doc comment here for each verb's summary.
#[derive(Args)]
pub(crate) struct PathArgs {
    /// Print a walk as its cells, or as the letters U, D, L and R of single steps
    #[arg(long, value_name = "FORM", default_value_t, value_parser = named::<PathForm>(PathForm::NAMES))]
    pub(crate) path: PathForm,
}

/// Takes the flags for self-avoiding walks out of the help of a verb that refuses them.
pub(crate) fn hide_self_avoiding(flag: clap::Arg) -> clap::Arg {
    let is_refused =
        ["self_avoiding", "tour", "closed", "undirected"].contains(&flag.get_id().as_str());
    if is_refused { flag.hide(true) } else { flag }
}

impl QuestionArgs {
    pub(crate) fn load(self, console: &Console) -> Result<Question, Failure> {
        let switch = |is_on: bool| is_on.then(String::new);
        let options = [
            ("piece", &self.piece),
            ("offsets", &self.offsets),
            ("ride", &switch(self.ride)),
            ("from", &self.from),
            ("to", &self.to),
            ("steps", &self.steps),
            ("at-most", &switch(self.at_most)),
            ("mod", &self.modulus),
        ];
        let given = options.into_iter().filter_map(|(name, text)| Some((name, text.as_ref()?)));
        let question = read_question(given.chain(self.block.iter().map(|cell| ("block", cell))))?;
        let question = question
            .self_avoiding(self.self_avoiding)
            .tour(self.tour)
            .closed(self.closed)
            .undirected(self.undirected)
            .method(self.method);
        match &self.board {
            Some(name) => Ok(question.board(self.read_board(name, console)?)),
            None => self.refuse_reading().map(|()| question),
        }
    }

    fn refuse_reading(&self) -> Result<(), Failure> {
        if self.reading.need_a_file() {
            return Err(Failure::usage("the flags for reading a file need one; give --board FILE"));
        }
        Ok(())
    }

    /// A name that reads as a size is one; `./8x8` is the file.
    fn read_board(&self, name: &Path, console: &Console) -> Result<Board, Failure> {
        let text = name.to_string_lossy();
        match text.parse() {
            Ok(board) => return self.refuse_reading().map(|()| board),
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
        let (options, input) = (self.reading.options()?, Input::read(Some(name), &console.limits)?);
        let maze = input.parse(|bytes| read_maze(bytes, &options, &console.limits))?;
        console.advise(maze.notes());
        Ok(Board::from(&maze))
    }
}

fn piece_help() -> String {
    format!("{}, or Betza notation such as WN or nA [default: knight]", Piece::NAMES.join(", "))
}
