//! Reading the boards of a question about puzzles.

use gridways::Limits;
use gridways::api::{Args, Request, Subject, TEXT_OPTIONS, tiles::board_options};
use gridways::format::{TextOptions, read_puzzle, read_puzzles};
use gridways::tiles::{Board, Tables};

use crate::command::Call;
use crate::failure::Failure;
use crate::input::Input;

/// The boards, and the user's cache of pattern databases.
pub(super) struct Puzzles {
    pub(super) boards: Vec<Board>,
    pub(super) cache: Tables,
}

impl Puzzles {
    /// For a verb that takes no board.
    pub(super) fn none() -> Self {
        Self { boards: Vec::new(), cache: Tables::user_cache() }
    }

    pub(super) fn load(call: &mut Call, limits: &Limits) -> Result<Self, Failure> {
        let reading = board_options(&call.args)?;
        if let Some(text) = call.typed("board") {
            let board = read_puzzle(text.as_encoded_bytes(), &reading, limits);
            return Ok(Self {
                boards: vec![board.map_err(|error| error.in_file("--board"))?],
                ..Self::none()
            });
        }
        if let Some(path) = call.path("file")
            && !path.exists()
            && path.to_str().is_some_and(|text| text.parse::<Board>().is_ok())
        {
            let text = path.display();
            return Err(Failure::usage(format!("there is no such file; write --board '{text}'")));
        }
        let options = TEXT_OPTIONS.take(TextOptions::new(), &mut call.args)?;
        let input = Input::read(call.path("file"), limits)?;
        Ok(Self {
            boards: input.parse(|bytes| read_puzzles(bytes, &options, &reading, limits))?,
            ..Self::none()
        })
    }

    pub(super) fn request(&self, args: Args) -> Request<'_> {
        Request { cache: Some(&self.cache), ..Request::new(Subject::Puzzles(&self.boards), args) }
    }
}
