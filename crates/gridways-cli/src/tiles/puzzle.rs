//! What the verbs share: the arguments that name boards, goals and conventions, and batches.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use gridways::format::{read_board, read_boards_with, read_goal};
use gridways::tiles::{Board, Goal, Letters, TableSet};
use gridways::{Error, Limits};

use crate::failure::Failure;
use crate::input::{Input, is_standard};
use crate::options::named;
use crate::reading::TextArgs;

#[derive(Args)]
pub(crate) struct PuzzleArgs {
    /// A file of one board or many [default: standard input]
    file: Option<PathBuf>,
    /// A board, in place of FILE: '/' ends a row, and 0 or _ is the blank
    #[arg(long, conflicts_with_all = ["file", "skip_lines", "encoding"])]
    board: Option<String>,
    #[command(flatten)]
    pub(super) goal: GoalArg,
    #[command(flatten)]
    text: TextArgs,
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
        Input::read(self.file.as_deref(), limits)?
            .parse(|bytes| read_boards_with(bytes, &self.text.options(), limits))
    }

    pub(super) fn reads_standard_input(&self) -> bool {
        self.board.is_none() && self.file.as_deref().is_none_or(is_standard)
    }
}

#[derive(Args)]
pub(crate) struct GoalArg {
    /// The position to reach: last (1, 2, ..., blank), first, snail, a board, or a file with one
    /// [default: the goal that the input gives, else last]
    #[arg(long)]
    goal: Option<String>,
}

impl GoalArg {
    pub(super) fn read(&self, limits: &Limits) -> Result<Option<Goal>, Failure> {
        let Some(text) = &self.goal else { return Ok(None) };
        let path = Path::new(text);
        if text.parse::<Goal>().is_err() && path.exists() {
            return Input::read(Some(path), limits)?
                .parse(|bytes| read_board(bytes, limits).map(|board| Some(board.into())));
        }
        Ok(Some(read_goal(text, limits).map_err(|error| error.in_file("--goal"))?))
    }
}

#[derive(Args)]
pub(crate) struct LettersArg {
    /// Whether U, D, L and R say where the blank goes, or where the tile does [default: blank]
    #[arg(long, value_parser = named::<Letters>(Letters::NAMES))]
    pub(super) letters: Option<Letters>,
}

#[derive(Args)]
pub(crate) struct TablesArg {
    /// The pattern databases to use [default: large once they are built, else small]
    #[arg(long, value_parser = named::<TableSet>(TableSet::NAMES))]
    pub(super) tables: Option<TableSet>,
}

/// Asks each question in turn, as a batch for [`Console::stream`](crate::console::Console::stream).
pub(super) fn in_turn<T>(
    answers: impl IntoIterator<Item = Result<T, Error>>,
    each: &mut dyn FnMut(T) -> ControlFlow<()>,
) -> Result<(), Error> {
    for answer in answers {
        if each(answer?).is_break() {
            break;
        }
    }
    Ok(())
}
