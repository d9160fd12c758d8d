//! The arguments that name boards and their goal.

use std::path::{Path, PathBuf};

use clap::Args;
use gridways::Limits;
use gridways::format::{read_board, read_boards};
use gridways::tiles::{Board, Goal};

use crate::failure::Failure;
use crate::input::{Input, is_standard};

#[derive(Args)]
pub(crate) struct PuzzleArgs {
    /// A file of one board or many [default: standard input]
    file: Option<PathBuf>,
    /// A board, in place of FILE: '/' ends a row, and 0 or _ is the blank
    #[arg(long, conflicts_with = "file")]
    board: Option<String>,
    #[command(flatten)]
    pub(super) goal: GoalArg,
}

impl PuzzleArgs {
    pub(super) fn boards(&self, limits: &Limits) -> Result<Vec<Board>, Failure> {
        if let Some(text) = &self.board {
            let board = read_board(text.as_bytes(), limits);
            return Ok(vec![board.map_err(|error| error.in_file("--board"))?]);
        }
        if let Some(path) = &self.file
            && !path.exists()
            && path.to_str().is_some_and(|text| text.parse::<Board>().is_ok())
        {
            let text = path.display();
            return Err(Failure::usage(format!("there is no such file; write --board '{text}'")));
        }
        Input::read(self.file.as_deref(), limits)?.parse(|bytes| read_boards(bytes, limits))
    }

    pub(super) fn reads_standard_input(&self) -> bool {
        self.board.is_none() && self.file.as_deref().is_none_or(is_standard)
    }
}

#[derive(Args)]
pub(crate) struct GoalArg {
    /// The position to reach: last (1, 2, ..., blank), first, snail, a board, or a file with one
    #[arg(long, default_value = "last")]
    goal: String,
}

impl GoalArg {
    pub(super) fn read(&self, limits: &Limits) -> Result<Goal, Failure> {
        let path = Path::new(&self.goal);
        self.goal.parse().or_else(|error: gridways::Error| {
            if path.exists() {
                return Input::read(Some(path), limits)?
                    .parse(|bytes| read_board(bytes, limits).map(Goal::from));
            }
            let typed = read_board(self.goal.as_bytes(), limits);
            typed.map(Goal::from).map_err(|_| error.in_file("--goal").into())
        })
    }
}
