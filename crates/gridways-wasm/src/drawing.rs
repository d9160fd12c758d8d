//! The `draw` of each board. Its input has the medium under `as`, and the fields of an answer.

use gridways::api::tiles::{GOAL, LETTERS, METRIC};
use gridways::api::{self, BODY, Subject, VerbSpec};
use gridways::draw::{Drawing, Medium, TilesDrawing, WalksDrawing};
use gridways::tiles::Moves;
use gridways::walks::{self, Point};
use gridways::{Cell, Error, Limits, Table};
use gridways_core::internal::{ErrorExt, SizeExt, TableExt};
use js_sys::{Float64Array, Uint8Array, Uint32Array};
use wasm_bindgen::JsValue;

use crate::call::{Call, HostVerb, Question};
use crate::errors::{Thrown, about};
use crate::solutions::path_cells;
use crate::values::{self, Record};

/// Draws whichever of `path`, `points`, `cells`, `spots`, `distances` and `labels` the answer has.
pub(crate) static MAZE: HostVerb = HostVerb {
    spec: VerbSpec { groups: &[&BODY.group], reading: &[], ..api::maze::SOLVE.spec },
    run: |Question { call, mut request, input: answer, file }| {
        let Subject::Maze(maze) = request.subject else {
            return Err(Error::missing("give a maze").into());
        };
        let sized = BODY.take(None, &mut request.args)?.map(|it| maze.for_body(it)).transpose()?;
        let maze = sized.as_ref().unwrap_or(maze);
        let (size, field) = (maze.size(), |name| answer.field(name).unwrap_or_default());
        let heat = answer.field::<Float64Array>("distances").map(|it| it.to_vec());
        let labels = answer.field::<Uint32Array>("labels").map(|it| it.to_vec());
        for length in heat.iter().map(Vec::len).chain(labels.iter().map(Vec::len)) {
            if values::size(&field("shape"))? != size || length != size.cells() {
                let message = format!("this answer is not about a maze of {size}");
                return Err(Error::invalid(message).into());
            }
        }
        let cells_in = |name| answer.pairs(name).map(path_cells).transpose();
        let (path, trace, points) = (cells_in("path")?, cells_in("cells")?, answer.pairs("points"));
        for &cell in path.iter().chain(&trace).flatten() {
            size.check(cell, "the path's cell")?;
        }
        let spots = cells_in("spots")?;
        let is_overlay = spots.is_some()
            || heat.is_some()
            || labels.is_some()
            || points.is_some()
            || trace.is_some();
        let drawing = match &path {
            None if is_overlay || maze.goals().is_empty() => Drawing::of_maze(maze),
            path => Drawing::of_solution(maze, path.as_deref().unwrap_or_default()),
        };
        let mut drawing = file.into_iter().fold(drawing, Drawing::over);
        drawing = drawing.spots(&spots.unwrap_or_default());
        if let Some(points) = points {
            let cell = |&[row, col]: &[f64; 2]| Cell::new(row.ceil() as u32, col.ceil() as u32);
            let [start, goal] =
                [points.first(), points.last()].map(|it| Vec::from_iter(it.map(cell)));
            drawing =
                drawing.starts(&start).goals(&[maze.goals(), &goal].concat()).polyline(&points);
        }
        if let Some(trace) = trace {
            let (start, goals) = (values::cell(&field("from"))?, values::cells(&field("to"))?);
            drawing = drawing.starts(&[start]).goals(&goals);
            drawing = match cells_in("joins")? {
                Some(joins) => drawing.sets(&trace, joins.as_chunks().0),
                None => drawing.trace(&trace),
            };
        }
        if let Some(heat) = heat {
            drawing = drawing.heat(|cell| Some(heat[size.index(cell)]));
        }
        let labels = labels.map(|labels| Table::new(size, labels));
        let drawing = labels.iter().fold(drawing, Drawing::regions);
        render(call, answer, |medium, limits| drawing.render(medium, limits))
    },
};

pub(crate) static TILES: HostVerb = HostVerb {
    spec: VerbSpec {
        groups: &[&GOAL.group, &METRIC.group, &LETTERS.group],
        ..api::tiles::SOLVE.spec
    },
    run: |Question { call, mut request, input, .. }| {
        let Subject::Puzzles([board]) = request.subject else {
            return Err(Error::missing("give a puzzle").into());
        };
        let goal = GOAL.take(None, &mut request.args)?;
        let letters = LETTERS.take(None, &mut request.args)?.unwrap_or_default();
        let moves =
            input.field("moves").map(|it| values::text(&it)?.parse::<Moves>()).transpose()?;
        let metric = METRIC.take(Default::default(), &mut request.args)?;
        let moves = moves.map(|moves| moves.in_metric(metric));
        let drawing =
            TilesDrawing::new(board).goal(goal.as_ref()).moves(moves.as_ref()).letters(letters);
        render(call, input, |medium, limits| drawing.render(medium, limits))
    },
};

/// A table of counts or distances is computed again, since `WalksDrawing` needs the Rust answer.
pub(crate) static WALKS: HostVerb = HostVerb {
    spec: VerbSpec { ..api::walks::COUNT.spec },
    run: |Question { call, request, input: answer, .. }| {
        let question = &api::walks::question(request)?;
        let paint = |drawing: WalksDrawing| {
            render(call, answer, |medium, limits| drawing.render(medium, limits))
        };
        if answer.field::<JsValue>("counts").is_some() {
            let counts = call.run(|limits| walks::count(question, limits))?.answer()?;
            return paint(WalksDrawing::of_counts(question, &counts)?);
        }
        if answer.field::<JsValue>("distances").is_some() {
            let distances = call.run(|limits| walks::distances(question, limits))?.answer()?;
            return paint(WalksDrawing::of_distances(question, &distances));
        }
        let point = |[row, col]: [f64; 2]| Point::new(row as i64, col as i64);
        let walk = Vec::from_iter(answer.pairs("path").into_iter().flatten().map(point));
        paint(WalksDrawing::of_walk(question, &walk)?)
    },
};

/// Bytes for a PNG or a GIF, and otherwise a string.
fn render(
    call: &Call,
    input: &Record,
    draw: impl FnOnce(Medium, &Limits) -> Result<Vec<u8>, Error>,
) -> Result<JsValue, Thrown> {
    let medium = input.field("as").map_or(Ok(Medium::Svg), |name| values::text(&name)?.parse());
    let medium = medium.map_err(|error| about("as", error))?;
    let bytes = call.run(|limits| draw(medium, limits))?;
    Ok(match medium {
        Medium::Png | Medium::Gif => Uint8Array::from(&bytes[..]).into(),
        _ => (&*String::from_utf8_lossy(&bytes)).into(),
    })
}
