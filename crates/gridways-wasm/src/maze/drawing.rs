//! Drawing a maze, alone or with an answer.

use gridways::draw::Drawing;
use gridways::{Cell, Table};
use gridways_core::internal::{SizeExt, TableExt};
use js_sys::{Float64Array, Uint32Array};
use wasm_bindgen::{JsCast, JsValue};

use super::Question;
use super::checking::{cells, pairs};
use crate::arguments::{cell, one_or_many, size};
use crate::call::Call;
use crate::drawing::Canvas;
use crate::fault::{Fault, Result};
use crate::values::Record;

/// It draws whichever of `path`, `points`, `cells`, `distances` and `labels` there is.
pub(super) fn draw(question: Question, answer: &Record) -> Result<JsValue> {
    let (canvas, call) = (Canvas::new(question.options)?, Call::new(question.options)?);
    let (maze, own_size) = (question.maze, question.maze.size());
    let heat = answer.field("distances").dyn_into::<Float64Array>().ok().map(|it| it.to_vec());
    let labels = answer.field("labels").dyn_into::<Uint32Array>().ok().map(|it| it.to_vec());
    let lengths = heat.iter().map(Vec::len).chain(labels.iter().map(Vec::len));
    for length in lengths {
        if size(&answer.field("shape"))? != own_size || length != own_size.cells() {
            return Err(Fault::input(format!("this answer is not about a maze of {own_size}")));
        }
    }
    let path = pairs(answer, "path").map(cells).transpose()?;
    let (trace, points) = (pairs(answer, "cells").map(cells).transpose()?, pairs(answer, "points"));
    for &cell in path.iter().chain(&trace).flatten() {
        own_size.check(cell, "the path's cell")?;
    }
    let is_bare = heat.is_some() || labels.is_some() || points.is_some() || trace.is_some();
    let drawing = match &path {
        None if is_bare || maze.goals().is_empty() => Drawing::of_maze(maze),
        path => Drawing::of_solution(maze, path.as_deref().unwrap_or_default()),
    };
    let mut drawing = question.owner.file.as_deref().into_iter().fold(drawing, Drawing::over);
    if let Some(points) = points {
        let own = |&[row, col]: &[f64; 2]| Cell::new(row.ceil() as u32, col.ceil() as u32);
        let ends = [points.first(), points.last()].map(|end| Vec::from_iter(end.map(own)));
        drawing =
            drawing.starts(&ends[0]).goals(&[maze.goals(), &ends[1]].concat()).polyline(&points);
    }
    if let Some(trace) = trace {
        let (start, goals) =
            (cell(&answer.field("from"))?, one_or_many(&answer.field("to"), cell)?);
        drawing = drawing.starts(&[start]).goals(&goals).trace(&trace);
    }
    if let Some(heat) = heat {
        drawing = drawing.heat(|cell| Some(heat[own_size.index(cell)]));
    }
    let labels = labels.map(|labels| Table::new(own_size, labels));
    let drawing = labels.iter().fold(drawing, Drawing::regions);
    canvas.paint(&call, |medium, limits| drawing.render(medium, limits))
}
