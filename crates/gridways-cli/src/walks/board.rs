//! The files of a question: `--board`, which may name a maze, and `--queries`.

use std::path::Path;

use gridways::ErrorCode;
use gridways::api::maze::reading;
use gridways::api::{Args, Request, Subject, walks as api};
use gridways::format::read_walk_queries;
use gridways::maze::Maze;
use gridways::walks::{Board, Question};

use crate::command::Call;
use crate::console::Console;
use crate::drawing::DrawFlag;
use crate::failure::Failure;
use crate::files::is_stdio;
use crate::input::Input;

/// The options of a question, and the maze if `--board` names one.
pub(super) struct Walk {
    maze: Option<Maze>,
    args: Args,
}

impl Walk {
    /// `--board 8x8` is a size even if a file has that name; `./8x8` names the file.
    pub(super) fn load(call: &Call, console: &Console) -> Result<Self, Failure> {
        let mut args = call.args.clone();
        let Some(path) = call.path("board") else { return Ok(Self { maze: None, args }) };
        let text = path.to_string_lossy();
        let is_range = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains("..");
        match text.parse::<Board>() {
            Ok(_) => return Ok(Self { maze: None, args }),
            Err(_) if is_stdio(path) || path.exists() => args.remove("board"),
            Err(error)
                if error.code() == ErrorCode::SizeLimit || text.starts_with('0') || is_range =>
            {
                return Err(error.into());
            }
            Err(_) => {
                return Err(Failure::usage(format!(
                    "{text}: there is no such file; --board takes a size such as 10x9, \
                     infinite, or the path of a maze"
                )));
            }
        }
        let (options, input) =
            (reading(Some(call.spec), &mut args, None)?, Input::read(Some(path), &console.limits)?);
        let maze = input.maze(Some(path), &options, &console.limits)?;
        console.print_notes(maze.notes());
        Ok(Self { maze: Some(maze), args })
    }

    pub(super) fn request(&self) -> Request<'_> {
        Request::new(self.maze.as_ref().map_or(Subject::None, Subject::Maze), self.args.clone())
    }

    /// The request for the queries in the file at `path`.
    pub(super) fn batch(
        &self,
        path: &Path,
        call: &Call,
        console: &Console,
    ) -> Result<Request<'_>, Failure> {
        if DrawFlag::of(call).is_asked() {
            return Err(Failure::usage("--draw shows one question; leave out --queries"));
        } else if is_stdio(path) && call.path("board").is_some_and(is_stdio) {
            return Err(Failure::usage(
                "two inputs cannot both be standard input; name a file for one",
            ));
        }
        let input = Input::read(Some(path), &console.limits)?;
        let queries = input.parse(|bytes| read_walk_queries(bytes, &console.limits))?;
        Ok(Request { walk_queries: Some(queries.named(&input.name)), ..self.request() })
    }

    /// The question, for a drawing.
    pub(super) fn question(&self) -> Result<Question, Failure> {
        Ok(api::question(self.request())?)
    }
}
