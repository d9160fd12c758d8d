//! Drawings of the answers about walks. Each takes the keywords of the question that was asked.

use gridways::api::{self, Request, Subject};
use gridways::draw::WalksDrawing;
use gridways::walks::{self, Point, Question};
use pyo3::prelude::*;

use crate::call::{Call, Keywords, Signature};
use crate::drawing::Canvas;
use crate::fault::Result;
use crate::maze::Maze;

#[pyfunction]
pub(crate) fn draw_walk(
    board: Option<&Maze>,
    keywords: &Keywords,
    walk: Vec<[i64; 2]>,
    canvas: Canvas,
) -> Result<Vec<u8>> {
    let (question, _) = question(board, keywords)?;
    let points: Vec<Point> = walk.into_iter().map(|[row, col]| Point::new(row, col)).collect();
    let drawing = WalksDrawing::of_walk(&question, &points)?;
    canvas.paint(keywords.py(), |medium, limits| drawing.render(medium, limits))
}

/// It asks the question again, so that an answer need not keep a second copy of its table.
#[pyfunction]
pub(crate) fn draw_walks_table(
    board: Option<&Maze>,
    keywords: &Keywords,
    of_counts: bool,
    canvas: Canvas,
) -> Result<Vec<u8>> {
    let (question, call) = question(board, keywords)?;
    let paint = |drawing: WalksDrawing| {
        canvas.paint(keywords.py(), |medium, limits| drawing.render(medium, limits))
    };
    if of_counts {
        let answer = call.run(|limits| walks::count(&question, limits))?.answer()?;
        return paint(WalksDrawing::of_counts(&question, &answer)?);
    }
    let answer = call.run(|limits| walks::distances(&question, limits))?.answer()?;
    paint(WalksDrawing::of_distances(&question, &answer))
}

fn question<'py>(board: Option<&Maze>, keywords: &Keywords<'py>) -> Result<(Question, Call<'py>)> {
    let specs = api::walks::VISITING.iter().flat_map(|group| group.specs);
    let (board, (args, call)) = (board.map(Maze::get), Signature::new(specs).read(keywords)?);
    let subject = board.as_deref().map_or(Subject::None, Subject::Maze);
    Ok((api::walks::question(Request::new(subject, args))?, call))
}
