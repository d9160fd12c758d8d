//! `/api/maze/...`: the request's body is the maze's file.

mod loading;
mod read;

use gridways::api::maze::{self as api, ENDS, Ends, SOURCES};
use gridways::api::{BODY, Request, Subject, VerbSpec};
use gridways::draw::Drawing;
use gridways::maze::{
    self, ChokepointsOptions, CountOptions, Distances, DistancesOptions, Regions, RegionsOptions,
    SolveOptions,
};
use gridways::{Limits, Status, Table};
use gridways_maze::internal::MazeExt;
use serde::Serialize;

use self::loading::{ANY_QUESTION, Loaded, check_size};
use crate::flags::{Flags, Handler};
use crate::reply::{Answer, Refusal, Reply};
use crate::wording::as_flag;

pub(crate) const VERBS: &[(&str, Handler)] = &[
    ("read", read::read),
    ("solve", solve),
    ("count", count),
    ("regions", regions),
    ("distances", distances),
    ("chokepoints", chokepoints),
    ("survey", survey),
    ("picture", picture),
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

fn chokepoints(flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    let loaded = Loaded::new(&api::CHOKEPOINTS.spec, flags, file, limits)?;
    Ok(loaded.reply(&loaded.ask(&api::CHOKEPOINTS, limits)?))
}

/// `solve`, `count` and `regions` at once. On a small maze, sending a request takes the browser
/// longer than all three take to compute. A count that is refused is left out, with a note.
fn survey(mut flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    #[derive(Serialize)]
    struct Survey<'a> {
        solve: &'a maze::Solution,
        #[serde(skip_serializing_if = "Option::is_none")]
        count: Option<&'a maze::Count>,
        #[serde(skip_serializing_if = "Option::is_none")]
        regions: Option<Labelled<'a>>,
    }

    let wants_labels = flags.switch("labels")?;
    let loaded = Loaded::new(&ANY_QUESTION, flags, file, limits)?;
    let found = regions_of(&loaded.maze, wants_labels, limits)?;
    let solve = maze::solve(&loaded.maze, &SolveOptions::new(), limits)?;
    let count = maze::count(&loaded.maze, &CountOptions::new(), limits);
    let survey = Survey {
        solve: &solve,
        count: count.as_ref().ok(),
        regions: found.as_ref().map(Labelled::new),
    };
    let reply = loaded.reply(&survey);
    let reply = match &count {
        Ok(count) => reply.status(count.status),
        Err(refusal) => reply.note(Some(refusal.worded(as_flag))),
    };
    Ok(reply.note(solve.note).status(solve.status))
}

/// `None` for a maze with keys, which has no regions.
fn regions_of(
    maze: &maze::Maze,
    wants_labels: bool,
    limits: &Limits,
) -> Result<Option<Regions>, Refusal> {
    let find =
        || Ok(maze::regions(maze, &RegionsOptions::new().labels(wants_labels), limits)?.answer()?);
    maze.keys().is_empty().then(find).transpose()
}

/// A picture of all that the page shows: the marks, the path, the shading and the chokepoints.
fn picture(mut flags: Flags, file: &[u8], limits: &Limits) -> Answer {
    let medium =
        flags.picture()?.ok_or_else(|| Refusal::input("draw is missing; use svg, png or gif"))?;
    let (shade, any_angle, has_spots) =
        (flags.text("shade")?, flags.switch("any-angle")?, flags.switch("chokepoints")?);
    let maze = &Loaded::new(&ANY_QUESTION, flags, file, limits)?.maze;
    let has_ends = maze.default_start().is_ok() && !maze.goals().is_empty();
    let solution = has_ends
        .then(|| maze::solve(maze, &SolveOptions::new().any_angle(any_angle), limits))
        .transpose()?;
    if let Some(Status::Stopped(stop)) = solution.as_ref().map(|solution| solution.status) {
        return Err(stop.into());
    }
    let (path, points) =
        solution.map(|solution| (solution.path, solution.points)).unwrap_or_default();
    let mut drawing = Drawing::of_solution(maze, &path.unwrap_or_default());
    drawing = points.as_deref().into_iter().fold(drawing, Drawing::polyline);
    if has_spots && has_ends {
        drawing = drawing
            .spots(&maze::chokepoints(maze, &ChokepointsOptions::new(), limits)?.answer()?.cells);
    }
    let regions;
    match shade.as_deref() {
        None | Some("none") => {}
        Some("regions") => {
            regions = regions_of(maze, true, limits)?
                .filter(|found| found.regions > 1)
                .and_then(|found| found.labels);
            drawing = regions.iter().fold(drawing, Drawing::regions);
        }
        Some("distances") => {
            let towards_goals = DistancesOptions::new().reverse(!maze.goals().is_empty());
            let options =
                maze.goals().iter().fold(towards_goals, |options, &goal| options.from(goal));
            let field = maze::distances(maze, &options, limits)?.answer()?;
            drawing = drawing.heat(|cell| field.distances.get(cell).copied());
        }
        Some(_) => return Err(Refusal::input("shade is regions, distances or none")),
    }
    Ok(Reply::picture(medium, drawing.render(medium, limits)?))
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
