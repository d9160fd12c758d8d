//! `/api/maze/...`: the request's body is the maze's file.

use gridways::api::maze::{self as api, ENDS, Ends, SOURCES};
use gridways::api::{
    Args, BODY, GRID, HEIGHTS, RULES, Request, SHAPES, Subject, TEXT_OPTIONS, Verb, VerbSpec,
};
use gridways::draw::Drawing;
use gridways::format::{read_maze, write_maze};
use gridways::maze::{self, CountOptions, Distances, Maze, Regions, RegionsOptions, SolveOptions};
use gridways::{Error, Limits, Message, Size, Status, Table};
use gridways_maze::internal::MazeExt;
use serde::Serialize;
use serde_json::json;

use crate::flags::{Flags, Handler};
use crate::reply::{Answer, Refusal, Reply, describe};
use crate::wording::as_flag;

/// The page holds a maze as a bitmap, which browsers limit in area and in length.
const MAX_CELLS: usize = 4097 * 4097;
const MAX_SIDE: u32 = 8192;

pub(crate) const VERBS: &[(&str, Handler)] = &[
    ("read", read),
    ("solve", solve),
    ("count", count),
    ("regions", regions),
    ("distances", distances),
    ("survey", survey),
    ("trace", trace),
    ("generate", generate),
];

/// The command line's answer, and the labels that it would write to a file.
#[derive(Serialize)]
struct Labelled<'a> {
    #[serde(flatten)]
    found: &'a Regions,
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<&'a Table<u32>>,
}

impl<'a> Labelled<'a> {
    fn new(found: &'a Regions) -> Self {
        Self { found, labels: found.labels.as_ref() }
    }
}

/// A maze marked with the ends that the flags give, and the options that are left for its verb.
struct Loaded {
    maze: Maze,
    args: Args,
}

impl Loaded {
    fn new(
        verb: &VerbSpec,
        mut flags: Flags,
        file: &[u8],
        limits: &Limits,
    ) -> Result<Self, Refusal> {
        let name = flags.text("name")?;
        let mut args = flags.into_args(verb)?;
        // Ends on walls make a file ambiguous only if flags give them. The page writes its ends
        // into the file, and lets them lie on walls.
        let has_ends = args.has("from") || args.has("to");
        let options = api::reading(has_ends.then_some(verb), &mut args, None)?;
        let maze = read_maze(file, &options, limits)
            .map_err(|error| name.into_iter().fold(error, Error::in_file))?;
        check_size(maze.size())?;
        Ok(Self { maze: ENDS.take(Ends::default(), &mut args)?.mark(maze)?, args })
    }

    fn ask<A>(&self, verb: &Verb<A>, limits: &Limits) -> Result<A, Refusal> {
        Ok(verb
            .ask(Request::new(Subject::Maze(&self.maze), self.args.clone()), limits)?
            .answer()?)
    }

    /// Replies with `answer`, and with the reader's notes unless it has a note of its own.
    fn reply(&self, answer: &impl Serialize) -> Reply {
        let notes: Vec<String> =
            self.maze.notes().iter().map(|note| note.worded(as_flag)).collect();
        Reply::json(answer).note((!notes.is_empty()).then(|| notes.join("; ")))
    }
}

/// For the routes that take only the options for reading a maze, its ends and the agent's size.
const ANY_QUESTION: VerbSpec = VerbSpec {
    name: "read",
    summary: "",
    groups: &[&ENDS.group, &BODY.group],
    except: &[],
    reading: &[&RULES.group, &SHAPES.group, &HEIGHTS.group, &GRID.group, &TEXT_OPTIONS.group],
    positional: &[],
};

/// Any file, rewritten as text that the page can edit.
fn read(flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    let loaded = Loaded::new(&ANY_QUESTION, flags, file, limits)?;
    let (maze, mut text) = (&loaded.maze, Vec::new());
    write_maze(maze, &mut text).expect("writing to memory cannot fail");
    let text = String::from_utf8_lossy(&text);
    let mut answer = json!({ "text": text, "from": maze.default_start().ok(), "to": maze.goals() });
    if !maze.notes().is_empty() {
        answer["hints"] = maze.notes().iter().flat_map(Message::hints).map(describe).collect();
    }
    Ok(loaded.reply(&answer))
}

fn solve(mut flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    let picture = flags.picture()?;
    let loaded = Loaded::new(&api::SOLVE.spec, flags, file, limits)?;
    let solution = loaded.ask(&api::SOLVE, limits)?;
    if let Some(medium) = picture.filter(|_| !matches!(solution.status, Status::Stopped(_))) {
        let drawing =
            Drawing::of_solution(&loaded.maze, solution.path.as_deref().unwrap_or_default());
        let drawing = solution.points.as_deref().into_iter().fold(drawing, Drawing::polyline);
        return Ok(Reply::picture(medium, drawing.render(medium, limits)?));
    }
    Ok(loaded.reply(&solution).note(solution.note).status(solution.status))
}

fn count(flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    let loaded = Loaded::new(&api::COUNT.spec, flags, file, limits)?;
    let count = loaded.ask(&api::COUNT, limits)?;
    Ok(loaded.reply(&count).note(count.note).status(count.status))
}

fn regions(mut flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    // The route takes a maze's ends like the others, though regions do not depend on them.
    static SPEC: VerbSpec = VerbSpec {
        groups: &[&api::REGIONS_OPTIONS.group, &ENDS.group, &BODY.group],
        ..ANY_QUESTION
    };
    let picture = flags.picture()?;
    let mut loaded = Loaded::new(&SPEC, flags, file, limits)?;
    if picture.is_some() {
        loaded.args.remove("labels");
    }
    let found = loaded.ask(&api::REGIONS, limits)?;
    if let Some((medium, labels)) = picture.zip(found.labels.as_ref()) {
        let drawing = Drawing::of_maze(&loaded.maze).regions(labels);
        return Ok(Reply::picture(medium, drawing.render(medium, limits)?));
    }
    Ok(loaded.reply(&Labelled::new(&found)))
}

fn distances(mut flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    #[derive(Serialize)]
    struct Field<'a> {
        #[serde(flatten)]
        field: &'a Distances,
        #[serde(skip_serializing_if = "Option::is_none")]
        flow: Option<Table<&'static str>>,
    }

    let (picture, has_flow) = (flags.picture()?, flags.switch("flow")?);
    let loaded = Loaded::new(&api::DISTANCES.spec, flags, file, limits)?;
    let (maze, field) = (&loaded.maze, loaded.ask(&api::DISTANCES, limits)?);
    if let Some(medium) = picture {
        let (given, marked) = (SOURCES.peek(Ends::default(), &loaded.args)?, [maze.start()]);
        let sources = given.starts(maze)?;
        let drawing =
            Drawing::of_maze(maze).starts(if sources.is_empty() { &marked } else { &sources });
        let drawing = drawing.heat(|cell| field.distances.get(cell).copied());
        return Ok(Reply::picture(medium, drawing.render(medium, limits)?));
    }
    let flow = has_flow.then(|| field.flow_letters());
    Ok(loaded.reply(&Field { field: &field, flow }).note(field.note.as_ref()))
}

/// `solve`, `count` and `regions` at once. On a small maze, sending a request takes the browser
/// longer than all three take to compute.
fn survey(mut flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    #[derive(Serialize)]
    struct Survey<'a> {
        solve: &'a maze::Solution,
        count: &'a maze::Count,
        regions: Labelled<'a>,
    }

    let options = RegionsOptions::new().labels(flags.switch("labels")?);
    let loaded = Loaded::new(&ANY_QUESTION, flags, file, limits)?;
    let found = maze::regions(&loaded.maze, &options, limits)?.answer()?;
    let solve = maze::solve(&loaded.maze, &SolveOptions::new(), limits)?;
    let count = maze::count(&loaded.maze, &CountOptions::new(), limits)?;
    let survey = Survey { solve: &solve, count: &count, regions: Labelled::new(&found) };
    Ok(loaded.reply(&survey).note(solve.note).status(solve.status).status(count.status))
}

fn trace(flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    let loaded = Loaded::new(&api::TRACE.spec, flags, file, limits)?;
    Ok(loaded.reply(&loaded.ask(&api::TRACE, limits)?.trace))
}

fn generate(flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    flags.peek("size").map(|size| check_size(size.parse()?)).transpose()?;
    let request = Request::new(Subject::None, flags.into_args(&api::GENERATE.spec)?);
    Ok(Reply::json(&api::GENERATE.ask(request, limits)?.answer()?))
}

fn check_size(size: Size) -> Result<Size, Refusal> {
    if size.cells() <= MAX_CELLS && size.rows.max(size.cols) <= MAX_SIDE {
        return Ok(size);
    }
    Err(Refusal::input(format!(
        "a maze of {size} is too big to show: the explorer takes the area of 4097x4097, and \
         {MAX_SIDE} on a side; use the command line"
    )))
}
