//! Printing and drawing the answers about a way from a start to a goal.

use std::fmt::{self, Display};
use std::path::Path;

use gridways::api::maze::{self as api, Checking, Traced};
use gridways::api::{Request, Solutions, Value};
use gridways::draw::Drawing;
use gridways::format::GeoJson;
use gridways::maze::{self, Count, RegionsOptions, Solution, SolveOptions, Verdict, Walker};
use gridways::{Error, Status};
use gridways_core::internal::ErrorExt;

use super::question::{OneMaze, Question};
use crate::command::Call;
use crate::console::{Console, show_path};
use crate::drawing::DrawFlag;
use crate::failure::Failure;
use crate::input::Input;

pub(super) fn reach(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let (question, draw) = (Question::load(&mut call, console)?, DrawFlag::of(&call));
    let Some(one) = question.one() else {
        return console.print_each(
            &api::REACH,
            question.request(call.args),
            |console, number, answer| {
                question.note(number, answer.note.as_deref(), console);
                console.answer(&answer, answer.reachable)
            },
        );
    };
    let (maze, answer) = (&one.maze, console.ask(&api::REACH, one.request(call.args))?);
    console.draw(draw, maze.size(), |medium, limits| {
        // A walker with a state has no regions.
        let has_regions = maze.walker() == &Walker::new() && maze.keys().is_empty();
        let found =
            has_regions.then(|| maze::regions(maze, &RegionsOptions::new().labels(true), limits));
        let found = found.transpose()?.map(|found| found.answer().map_err(Error::stopped));
        let labels = found.transpose()?.and_then(|found| found.labels);
        let drawing = Drawing::of_solution(maze, &[]).over(&one.input.bytes);
        labels.iter().fold(drawing, Drawing::regions).render(medium, limits)
    })?;
    question.note(1, answer.note.as_deref(), console);
    console.answer(&answer, answer.reachable)
}

pub(super) fn solve(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let (question, draw) = (Question::load(&mut call, console)?, DrawFlag::of(&call));
    let drawn = question.one().filter(|one| draw.is_wanted(console, one.maze.size()));
    // A drawing and a file need the path even where it is not to be printed.
    let mut saved = call.path("out").map(|path| geojson(path, &question)).transpose()?;
    let hides_path = (drawn.is_some() || saved.is_some())
        && call.typed("path").is_some_and(|form| form == "none");
    if hides_path {
        call.set("path", Value::Text("waypoints".into()))?;
    }
    console.print_each(
        &api::SOLVE,
        question.request(call.args),
        |console, number, mut solution| {
            console.record(solution.status)?;
            if let Some(one) = drawn.filter(|_| !matches!(solution.status, Status::Stopped(_))) {
                let (path, points) = (solution.path.as_deref(), solution.points.as_deref());
                one.draw_path(draw, path.unwrap_or_default(), points.unwrap_or_default(), console)?;
            }
            saved.iter_mut().for_each(|(_, paths)| paths.push(&solution));
            if hides_path {
                (solution.path, solution.points, solution.path_xy) = (None, None, None);
            }
            question.note(number, solution.note.as_deref(), console);
            console.answer(&solution, show_solution(&solution))?;
            if let Solution { cost: Some(cost), steps: Some(steps), turns: Some(turns), .. } =
                solution
                && question.one().is_some()
                && console.is_interactive()
            {
                console.note(format_args!("cost {cost}, steps {steps}, turns {turns}"));
            }
            Ok(())
        },
    )?;
    saved.map_or(Ok(()), |(path, paths)| console.save(path, |out| paths.write(out)))
}

/// An empty collection of paths for the file that `--out` names.
fn geojson<'a>(path: &'a Path, question: &Question) -> Result<(&'a Path, GeoJson), Failure> {
    let is_geojson = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("geojson"));
    match question {
        _ if !is_geojson => Err(Failure::usage(format!(
            "{}: a path is saved as GeoJSON; end the name in .geojson, or use --draw or --json",
            path.display()
        ))),
        Question::One(one) => Ok((path, GeoJson::new(&one.maze)?)),
        Question::Queries(maze, _) => Ok((path, GeoJson::new(maze)?)),
        Question::Each(_) => Err(Failure::usage("--out takes one map; give one line of the file")),
    }
}

/// The status unless it is `found`, and then the path, or the cost if no path was asked for.
fn show_solution(solution: &Solution) -> impl Display {
    fmt::from_fn(move |f| {
        if solution.status != Status::Found {
            f.write_str(solution.status.name())?;
            f.write_str(if solution.cost.is_some() { ": " } else { "" })?;
        }
        if let Some(points) = &solution.points {
            let mut points = points.iter().zip(std::iter::once("").chain(std::iter::repeat(" ")));
            return points.try_for_each(|([row, col], space)| write!(f, "{space}{row},{col}"));
        }
        if let Some(moves) = &solution.moves {
            return f.write_str(moves);
        }
        match (&solution.path, solution.cost) {
            (Some(path), _) => show_path(path).fmt(f),
            (None, Some(cost)) => cost.fmt(f),
            (None, None) => Ok(()),
        }
    })
}

pub(super) fn count(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let (question, draw) = (Question::load(&mut call, console)?, DrawFlag::of(&call));
    let drawn = question.one().filter(|one| draw.is_wanted(console, one.maze.size()));
    console.print_each(&api::COUNT, question.request(call.args), |console, number, count| {
        console.record(count.status)?;
        if let Some(one) = drawn.filter(|_| !matches!(count.status, Status::Stopped(_))) {
            let path = match count.samples.iter().flatten().next() {
                Some(sample) => Some(sample.clone()),
                None => maze::solve(&one.maze, &SolveOptions::new(), &console.limits)?.path,
            };
            one.draw_path(draw, &path.unwrap_or_default(), &[], console)?;
        }
        question.note(number, count.note.as_deref(), console);
        console.answer(&count, show_count(&count))
    })
}

/// The count, then a line for each sample.
fn show_count(answer: &Count) -> impl Display {
    fmt::from_fn(move |f| {
        let Some(count) = &answer.count else { return f.write_str(answer.status.name()) };
        count.fmt(f)?;
        answer.samples.iter().flatten().try_for_each(|path| write!(f, "\n{}", show_path(path)))
    })
}

pub(super) fn trace(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let (one, draw) = (OneMaze::load(&mut call, console)?, DrawFlag::of(&call));
    let Traced { trace, .. } = console.ask(&api::TRACE, one.request(call.args))?;
    let cells = trace.cells.as_deref().unwrap_or_default();
    console.draw(draw, one.maze.size(), |medium, limits| {
        let drawing = Drawing::of_solution(&one.maze, &[]);
        match &trace.joins {
            Some(joins) => drawing.sets(cells, joins),
            None => drawing.trace(cells),
        }
        .render(medium, limits)
    })?;
    let status = match (trace.reachable, cells) {
        (true, _) => "",
        (false, []) => "unreachable",
        (false, _) => "unreachable: ",
    };
    console.answer(&trace, format_args!("{status}{}", show_path(cells)))?;
    if console.is_interactive() {
        console.note(format_args!("the search touched {} cells", trace.touched));
    }
    Ok(())
}

pub(super) fn chokepoints(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let (one, draw) = (OneMaze::load(&mut call, console)?, DrawFlag::of(&call));
    let found = console.ask(&api::CHOKEPOINTS, one.request(call.args))?;
    console.draw(draw, one.maze.size(), |medium, limits| {
        let drawing = Drawing::of_solution(&one.maze, &[]).over(&one.input.bytes);
        drawing.spots(&found.cells).render(medium, limits)
    })?;
    found.note.iter().for_each(|note| console.note(note));
    match (found.reachable, &found.cells[..]) {
        (false, _) => console.answer(&found, "unreachable"),
        (true, []) => console.answer(&found, "none"),
        (true, cells) => console.answer(&found, show_path(cells)),
    }
}

pub(super) fn check(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let (question, draw) = (Question::load(&mut call, console)?, DrawFlag::of(&call));
    let reading = api::CHECK_OPTIONS.peek(Checking::default(), &call.args)?.reading;
    let file = Input::solutions(call.path("solution"), &console.limits)?;
    let attempts = file.as_solutions().paths(&reading.count(question.count()), &console.limits)?;
    if let Some((one, first)) = question.one().zip(attempts.first())
        && (attempts.len() == 1 || draw.is_asked())
    {
        one.draw_path(draw, &first.cells_from(one.maze.start()), &first.points(), console)?;
    }
    let request = Request { solutions: Some(&attempts), ..question.request(call.args) };
    console.print_each(&api::CHECK, request, |console, number, verdict| {
        let which = if attempts.len() > 1 { format!("solution {number}: ") } else { "".into() };
        let word = match verdict {
            Verdict { optimal: true, .. } => "optimal",
            Verdict { cost: Some(cost), optimal_cost: Some(least), .. } => {
                console.note(format_args!("{which}it costs {cost}, and the best path {least}"));
                "valid"
            }
            _ => "invalid",
        };
        verdict.reason.iter().for_each(|reason| console.reject(format_args!("{which}{reason}")));
        console.answer(&verdict, word)
    })
}
