//! `/api/maze/...`: the request's body is the maze's file.

use gridways::draw::Drawing;
use gridways::format::{MazeOptions, read_maze, write_maze};
use gridways::maze::{
    self, CountOptions, Distances, DistancesOptions, GenerateOptions, Maze, Regions,
    RegionsOptions, SolveOptions, TraceOptions,
};
use gridways::{Error, Limits, Message, Size, Status, Table};
use serde::Serialize;
use serde_json::json;

use crate::flags::Flags;
use crate::reply::{Answer, Refusal, Reply, describe};
use crate::verb::Verb;
use crate::wording::as_flag;

/// The page holds a maze as a bitmap, which browsers limit in area and in length.
const MAX_CELLS: usize = 4097 * 4097;
const MAX_SIDE: u32 = 8192;

pub(crate) const VERBS: &[(&str, Verb)] = &[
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

/// Any file, rewritten as text that the page can edit.
fn read(flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    let maze = load(flags, file, limits)?;
    let mut text = Vec::new();
    write_maze(&maze, &mut text).expect("writing to memory cannot fail");
    let text = String::from_utf8_lossy(&text);
    let notes: Vec<String> = maze.notes().iter().map(|note| note.worded(as_flag)).collect();
    let mut answer = json!({ "text": text, "from": maze.start(), "to": maze.goals() });
    if !notes.is_empty() {
        answer["hints"] = maze.notes().iter().flat_map(Message::hints).map(describe).collect();
    }
    Ok(Reply::json(&answer).note((!notes.is_empty()).then(|| notes.join("; "))))
}

fn solve(mut flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    let picture = flags.picture()?;
    let any_angle = flags.switch("any-angle")?;
    if any_angle && flags.text("moves")?.is_some() {
        return Err(Refusal::input("any-angle goes in every direction; leave out moves"));
    }
    let options = SolveOptions::new().any_angle(any_angle);
    let options = flags.one("anchor")?.into_iter().fold(options, SolveOptions::anchor);
    let maze = load(flags, file, limits)?;
    let solution = maze::solve(&maze, &options, limits)?;
    if let Some(medium) = picture.filter(|_| !matches!(solution.status, Status::Stopped(_))) {
        let drawing = Drawing::of_solution(&maze, solution.path.as_deref().unwrap_or_default());
        let drawing = solution.points.as_deref().into_iter().fold(drawing, Drawing::polyline);
        return Ok(Reply::picture(medium, drawing.render(medium, limits)?));
    }
    Ok(Reply::json(&solution).note(solution.note).status(solution.status))
}

fn count(flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    let count = maze::count(&load(flags, file, limits)?, &CountOptions::new(), limits)?;
    Ok(Reply::json(&count).note(count.note).status(count.status))
}

fn regions(mut flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    let picture = flags.picture()?;
    let options = RegionsOptions::new().labels(flags.switch("labels")? || picture.is_some());
    let maze = load(flags, file, limits)?;
    let found = maze::regions(&maze, &options, limits)?.answer()?;
    if let Some((medium, labels)) = picture.zip(found.labels.as_ref()) {
        let drawing = Drawing::of_maze(&maze).regions(labels);
        return Ok(Reply::picture(medium, drawing.render(medium, limits)?));
    }
    Ok(Reply::json(&Labelled::new(&found)))
}

fn distances(mut flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    #[derive(Serialize)]
    struct Field<'a> {
        #[serde(flatten)]
        field: &'a Distances,
        #[serde(skip_serializing_if = "Option::is_none")]
        flow: Option<Table<&'static str>>,
    }

    let (picture, flow, mut sources) =
        (flags.picture()?, flags.switch("flow")?, flags.all("from")?);
    let options = DistancesOptions::new().reverse(flags.switch("reverse")?);
    if flags.text("to")?.is_some() {
        return Err(Refusal::input("distances go to every cell; leave out to"));
    }
    let maze = load(flags, file, limits)?;
    if sources.is_empty() {
        sources.push(maze.start());
    }
    let options = sources.iter().copied().fold(options, DistancesOptions::from);
    let field = maze::distances(&maze, &options, limits)?.answer()?;
    if let Some(medium) = picture {
        let drawing = Drawing::of_maze(&maze).starts(&sources);
        let drawing = drawing.heat(|cell| field.distances.get(cell).copied());
        return Ok(Reply::picture(medium, drawing.render(medium, limits)?));
    }
    let flow = flow.then(|| field.flow_letters());
    Ok(Reply::json(&Field { field: &field, flow }).note(field.note.as_ref()))
}

/// `solve`, `count` and `regions` at once. On a small maze a request costs the browser more than
/// these cost the library.
fn survey(mut flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    #[derive(Serialize)]
    struct Survey<'a> {
        solve: &'a maze::Solution,
        count: &'a maze::Count,
        regions: Labelled<'a>,
    }

    let options = RegionsOptions::new().labels(flags.switch("labels")?);
    let maze = load(flags, file, limits)?;
    let found = maze::regions(&maze, &options, limits)?.answer()?;
    let solve = maze::solve(&maze, &SolveOptions::new(), limits)?;
    let count = maze::count(&maze, &CountOptions::new(), limits)?;
    let survey = Survey { solve: &solve, count: &count, regions: Labelled::new(&found) };
    Ok(Reply::json(&survey).note(solve.note).status(solve.status).status(count.status))
}

fn trace(mut flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    let method = flags.one("method")?.unwrap_or_default();
    let options = TraceOptions::new().method(method).cells(flags.switch("cells")?);
    Ok(Reply::json(&maze::trace(&load(flags, file, limits)?, &options, limits)?.answer()?))
}

fn generate(mut flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let options = GenerateOptions::new()
        .kind(flags.one("kind")?.unwrap_or_default())
        .seed(flags.number("seed")?.unwrap_or(0));
    let size = flags.one("size")?.map(showable).transpose()?;
    flags.finish()?;
    let options = size.into_iter().fold(options, GenerateOptions::size);
    Ok(Reply::json(&maze::generate(&options, limits)?.answer()?))
}

/// The maze under the remaining flags: how to read it, its rules and its ends.
fn load(mut flags: Flags, file: &[u8], limits: &Limits) -> Result<Maze, Refusal> {
    let pairs =
        flags.pairs(MazeOptions::NAMES, &["wall", "open", "start-mark", "goal-mark", "cost"])?;
    let options = pairs
        .iter()
        .try_fold(MazeOptions::new(), |options, (name, text)| options.set(name, text))?;
    let (start, goals, name) = (flags.one("from")?, flags.all("to")?, flags.text("name")?);
    flags.finish()?;
    let maze = read_maze(file, &options, limits)
        .map_err(|error| name.into_iter().fold(error, Error::in_file))?;
    showable(maze.size())?;
    let maze = start.into_iter().try_fold(maze, Maze::with_start)?;
    Ok(if goals.is_empty() { maze } else { maze.with_goals(goals)? })
}

fn showable(size: Size) -> Result<Size, Refusal> {
    if size.cells() <= MAX_CELLS && size.rows.max(size.cols) <= MAX_SIDE {
        return Ok(size);
    }
    Err(Refusal::input(format!(
        "a maze of {size} is too big to show: the explorer takes the area of 4097x4097, and \
         {MAX_SIDE} on a side; use the command line"
    )))
}
