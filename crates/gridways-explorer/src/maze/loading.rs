//! Reading the maze in a request's body, which may be followed by the files that it names.

use gridways::api::maze::{self as api, ENDS, Ends};
use gridways::api::{
    Args, BODY, GRID, HEIGHTS, RULES, Request, SHAPES, Subject, TEXT_OPTIONS, Verb, VerbSpec,
};
use gridways::format::{MazeOptions, RosMap, linked_files, read_maze};
use gridways::maze::Maze;
use gridways::{Error, Limits, Size};
use serde::Serialize;

use crate::flags::Flags;
use crate::reply::{Refusal, Reply};
use crate::wording::as_flag;

/// The page holds a maze as a bitmap, which browsers limit in area and in length.
const MAX_CELLS: usize = 4097 * 4097;
const MAX_SIDE: u32 = 8192;

/// A maze marked with the ends that the flags give, and the options that are left for its verb.
pub(super) struct Loaded {
    pub(super) maze: Maze,
    pub(super) args: Args,
}

impl Loaded {
    pub(super) fn new(
        verb: &VerbSpec,
        mut flags: Flags,
        file: &[u8],
        limits: &Limits,
    ) -> Result<Self, Refusal> {
        let name = flags.text("name")?;
        let upload = Upload::split(file, flags.take_all("linked"))?;
        let mut args = flags.into_args(verb)?;
        // Ends on walls make a file ambiguous only if flags give them. The page writes its ends
        // into the file, and lets them lie on walls.
        let has_ends = args.has("from") || args.has("to");
        let options = api::reading(has_ends.then_some(verb), &mut args, None)?;
        let maze = upload.read(options, limits).map_err(|refusal| match refusal {
            Refusal::Library(error) => {
                Refusal::Library(name.into_iter().fold(error, Error::in_file))
            }
            other => other,
        })?;
        check_size(maze.size())?;
        Ok(Self { maze: ENDS.take(Ends::default(), &mut args)?.mark(maze)?, args })
    }

    pub(super) fn ask<A>(&self, verb: &Verb<A>, limits: &Limits) -> Result<A, Refusal> {
        Ok(verb
            .ask(Request::new(Subject::Maze(&self.maze), self.args.clone()), limits)?
            .answer()?)
    }

    /// Replies with `answer`, and with the reader's notes unless it has a note of its own.
    pub(super) fn reply(&self, answer: &impl Serialize) -> Reply {
        let notes: Vec<String> =
            self.maze.notes().iter().map(|note| note.worded(as_flag)).collect();
        Reply::json(answer).note((!notes.is_empty()).then(|| notes.join("; ")))
    }
}

/// For the routes that take only the options for reading a maze, its ends and the agent's size.
pub(super) const ANY_QUESTION: VerbSpec = VerbSpec {
    name: "read",
    summary: "",
    groups: &[&ENDS.group, &BODY.group],
    except: &[],
    reading: &[&RULES.group, &SHAPES.group, &HEIGHTS.group, &GRID.group, &TEXT_OPTIONS.group],
    positional: &[],
};

struct Upload<'a> {
    own: &'a [u8],
    /// The name and the content of each other file.
    linked: Vec<(String, &'a [u8])>,
}

impl<'a> Upload<'a> {
    /// Each of the `linked` files is given as `BYTES:NAME`. They come last in `body`, in that order.
    fn split(mut body: &'a [u8], linked: Vec<String>) -> Result<Self, Refusal> {
        let mut take = |entry: &String| {
            let (length, name) = entry.split_once(':')?;
            let (before, own) = body.split_at(body.len().checked_sub(length.parse().ok()?)?);
            body = before;
            Some((name.into(), own))
        };
        let linked = linked.iter().rev().map(&mut take).collect::<Option<_>>();
        let fault = || Refusal::input("linked is BYTES:NAME, for a file at the end of the body");
        Ok(Self { own: body, linked: linked.ok_or_else(fault)? })
    }

    /// A browser does not know a file's folder, so only the last part of the `path` is compared.
    fn linked(&self, path: &str) -> Result<&'a [u8], Refusal> {
        let wanted = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let found = self.linked.iter().find(|(name, _)| name == wanted);
        found.map(|&(_, bytes)| bytes).ok_or_else(|| Refusal::Needs(wanted.into()))
    }

    fn read(&self, mut options: MazeOptions, limits: &Limits) -> Result<Maze, Refusal> {
        if let Some(map) = RosMap::detect(self.own, &options)? {
            return Ok(map.read(self.linked(map.image())?, &options, limits)?);
        }
        for path in linked_files(self.own, &options)? {
            options = options.linked_file(&path, self.linked(&path)?);
        }
        Ok(read_maze(self.own, &options, limits)?)
    }
}

pub(super) fn check_size(size: Size) -> Result<Size, Refusal> {
    if size.cells() <= MAX_CELLS && size.rows.max(size.cols) <= MAX_SIDE {
        return Ok(size);
    }
    Err(Refusal::input(format!(
        "a maze of {size} is too big to show: the explorer takes the area of 4097x4097, and \
         {MAX_SIDE} on a side; use the command line"
    )))
}
