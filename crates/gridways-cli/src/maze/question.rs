//! Reading the files of a question about a maze: the maze or mazes, and the queries.

use gridways::api::maze::{ADJUSTMENTS, Adjustments, ENDS, Ends, reading};
use gridways::api::{Args, Request, Subject};
use gridways::draw::Drawing;
use gridways::format::{MazeFile, MazeOptions, QueryFile, RosMap, read_queries};
use gridways::maze::{Maze, Mazes};
use gridways::{Cell, Error, Limits};

use crate::command::Call;
use crate::console::Console;
use crate::drawing::DrawFlag;
use crate::failure::Failure;
use crate::files::is_stdio;
use crate::input::Input;

/// One maze, with `--from`, `--to`, `--avoid` and `--snap` applied, so that drawings show them.
pub(super) struct OneMaze {
    pub(super) maze: Maze,
    /// The file with its cells: for a ROS map, the image.
    pub(super) input: Input,
}

impl OneMaze {
    /// For a verb that takes no batch.
    pub(super) fn load(call: &mut Call, console: &Console) -> Result<Self, Failure> {
        let options = reading(Some(call.spec), &mut call.args, None)?;
        Self::read(Input::read(call.path("file"), &console.limits)?, &options, call, console)
    }

    fn read(
        mut input: Input,
        options: &MazeOptions,
        call: &Call,
        console: &Console,
    ) -> Result<Self, Failure> {
        let maze = match input.parse(|bytes| RosMap::detect(bytes, options))? {
            Some(map) => {
                input = Input::beside(call.path("file"), map.image(), &console.limits)?;
                input.parse(|bytes| map.read(bytes, options, &console.limits))?
            }
            None => input.maze(call.path("file"), options, &console.limits)?,
        };
        // The input is kept only as a background for drawings. A map of costs or heights is never used
        // as one, and may be large, so free it.
        if maze.has_costs() || maze.heights().is_some() {
            input.bytes = Vec::new();
        }
        console.print_notes(maze.notes());
        let maze = ENDS.peek(Ends::default(), &call.args)?.mark(maze)?;
        Ok(Self { maze: ADJUSTMENTS.peek(Adjustments::default(), &call.args)?.mark(maze)?, input })
    }

    pub(super) fn request(&self, args: Args) -> Request<'_> {
        Request::new(Subject::Maze(&self.maze), args)
    }

    /// The maze with no marks or path, drawn over its picture if it was read from one.
    pub(super) fn drawing(&self) -> Drawing<'_> {
        Drawing::of_maze(&self.maze).over(&self.input.bytes)
    }

    pub(super) fn draw_path(
        &self,
        flag: DrawFlag,
        path: &[Cell],
        points: &[[f64; 2]],
        console: &mut Console,
    ) -> Result<(), Failure> {
        console.draw(flag, self.maze.size(), |medium, limits| {
            let drawing = Drawing::of_solution(&self.maze, path).over(&self.input.bytes);
            if points.is_empty() { drawing } else { drawing.polyline(points) }
                .render(medium, limits)
        })
    }
}

/// What `reach`, `solve`, `count` and `check` are asked about.
pub(super) enum Question {
    One(Box<OneMaze>),
    Queries(Box<Maze>, QueryFile),
    Each(Box<NamedMazes>),
}

pub(super) struct NamedMazes {
    name: String,
    file: MazeFile,
}

impl Mazes for NamedMazes {
    fn count(&self) -> usize {
        self.file.count()
    }

    fn maze(&self, number: usize, limits: &Limits) -> Result<Maze, Error> {
        self.file.maze(number, limits).map_err(|error| error.in_file(&self.name))
    }
}

impl Question {
    pub(super) fn load(call: &mut Call, console: &Console) -> Result<Self, Failure> {
        let (limits, is_drawn) = (&console.limits, DrawFlag::of(call).is_asked());
        let named = ["queries", "solution"]
            .into_iter()
            .filter(|flag| call.path(flag).is_some_and(is_stdio));
        if named.count() + usize::from(call.path("file").is_none_or(is_stdio)) > 1 {
            return Err(Failure::usage(
                "two inputs cannot both be standard input; name a file for one",
            ));
        } else if is_drawn && call.path("queries").is_some() {
            return Err(Failure::usage("--draw shows one question; leave out --queries"));
        }
        // Read the queries before the maze, since a `.scen` file implies 8 moves.
        let queries = call.path("queries").map(|path| {
            let input = Input::read(Some(path), limits)?;
            input.parse(|bytes| read_queries(bytes, limits)).map(|file| file.named(&input.name))
        });
        let queries = queries.transpose()?;
        let options = reading(Some(call.spec), &mut call.args, queries.as_ref())?;
        let input = Input::read(call.path("file"), limits)?;
        let Some(file) = input.parse(|bytes| MazeFile::detect(bytes, &options, limits))? else {
            let one = OneMaze::read(input, &options, call, console)?;
            return Ok(match queries {
                Some(queries) => Self::Queries(one.maze.into(), queries),
                None => Self::One(one.into()),
            });
        };
        if is_drawn || queries.is_some() {
            let (flag, name, count) =
                (if is_drawn { "--draw" } else { "--queries" }, input.name, file.count());
            return Err(Failure::usage(format!(
                "{name}: {flag} takes one maze, not {count}; give one line of the file"
            )));
        }
        // The reader's notes are about the layout, which the mazes of a file share.
        file.maze(0, limits).iter().for_each(|first| console.print_notes(first.notes()));
        Ok(Self::Each(NamedMazes { name: input.name, file }.into()))
    }

    pub(super) fn request(&self, args: Args) -> Request<'_> {
        match self {
            Self::One(one) => one.request(args),
            Self::Queries(maze, queries) => {
                Request::new(Subject::Queries(maze, queries.clone()), args)
            }
            Self::Each(mazes) => Request::new(Subject::Mazes(&**mazes), args),
        }
    }

    /// The maze, unless this is a batch.
    pub(super) fn one(&self) -> Option<&OneMaze> {
        if let Self::One(one) = self { Some(one) } else { None }
    }

    /// The number of answers, if this is a batch.
    pub(super) fn count(&self) -> Option<usize> {
        match self {
            Self::One(_) => None,
            Self::Queries(_, queries) => Some(queries.count()),
            Self::Each(mazes) => Some(mazes.count()),
        }
    }

    /// Passes on a note about the answer with this number, counted from 1.
    pub(super) fn note(&self, number: usize, note: Option<&str>, console: &Console) {
        match (note, self) {
            (None, _) => {}
            (Some(note), Self::One(_)) => console.note(note),
            (Some(note), Self::Queries(..)) => console.note(format_args!("query {number}: {note}")),
            (Some(note), Self::Each(_)) => console.note(format_args!("maze {number}: {note}")),
        }
    }
}
