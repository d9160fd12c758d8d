//! The functions about puzzles that are not among the library's verbs.

use std::sync::Mutex;

use gridways::Size;
use gridways::api::tiles::{GOAL, LETTERS, METRIC, SOLVE, solve_options};
use gridways::api::{Request, TEXT_OPTIONS};
use gridways::draw::TilesDrawing;
use gridways::format::{TextOptions, read_cases, write_case};
use gridways::tiles::{self, Goal, Metric, Moves, SolveOptions, Tables};
use gridways_core::internal::parallel::lock;
use numpy::{Element, PyReadonlyArray3};
use pyo3::prelude::*;

use crate::arguments::{Any, File};
use crate::board::Board;
use crate::call::{Call, Keywords, Signature};
use crate::drawing::Canvas;
use crate::fault::{Result, in_file};
use crate::fields::array;

/// The pattern databases in the user's cache. Those that are loaded stay in memory until
/// `GRIDWAYS_CACHE` names another folder.
pub(crate) fn cache() -> Tables {
    static KEPT: Mutex<Option<Tables>> = Mutex::new(None);
    let (fresh, mut kept) = (Tables::user_cache(), lock(&KEPT));
    kept.take_if(|kept| kept.folder() != fresh.folder());
    kept.get_or_insert(fresh).clone()
}

fn text_options<'py>(keywords: &Keywords<'py>) -> Result<(TextOptions, Call<'py>)> {
    let (mut args, call) = Signature::new(TEXT_OPTIONS.group.specs).read(keywords)?;
    Ok((TEXT_OPTIONS.take(TextOptions::new(), &mut args)?, call))
}

fn goal_of(keywords: &Keywords) -> Result<Goal> {
    let (mut args, _) = Signature::new(GOAL.group.specs).read(keywords)?;
    Ok(GOAL.take(None, &mut args)?.unwrap_or_default())
}

#[pyfunction]
pub(crate) fn with_goal(board: &Board, keywords: &Keywords) -> Result<Board> {
    Ok(Board(board.0.clone().with_goal(goal_of(keywords)?)?))
}

#[pyfunction]
pub(crate) fn draw_board(
    board: &Board,
    keywords: &Keywords,
    moves: Option<&str>,
    canvas: Canvas,
) -> Result<Vec<u8>> {
    let specs = [&GOAL.group, &LETTERS.group, &METRIC.group].into_iter().flat_map(|it| it.specs);
    let (mut args, _) = Signature::new(specs).read(keywords)?;
    let (goal, letters) = (GOAL.take(None, &mut args)?, LETTERS.take(None, &mut args)?);
    let metric = METRIC.take(Metric::default(), &mut args)?;
    let moves = moves.map(str::parse::<Moves>).transpose()?.map(|moves| moves.in_metric(metric));
    let drawing = TilesDrawing::new(&board.0).goal(goal.as_ref()).moves(moves.as_ref());
    let drawing = drawing.letters(letters.unwrap_or_default());
    canvas.paint(keywords.py(), |medium, limits| drawing.render(medium, limits))
}

#[pyfunction]
pub(crate) fn judge(file: File, keywords: &Keywords) -> Result<Vec<bool>> {
    let ((bytes, name), (text, call)) = (file, text_options(keywords)?);
    call.run(|limits| {
        let (mut cases, mut answers) = (read_cases(&bytes[..], &text, limits), Vec::new());
        while let Some(case) = cases.next() {
            let (board, goal) = case.map_err(in_file(name.as_deref()))?;
            answers.push(tiles::judge(&board, &goal)?.reachable);
            cases.reuse((board, goal));
        }
        Ok(answers)
    })
}

/// The boards as the text that [`judge`] reads.
#[pyfunction]
pub(crate) fn judge_input(boards: PyReadonlyArray3<u32>, keywords: &Keywords) -> Result<String> {
    let (goal, mut text) = (goal_of(keywords)?, String::new());
    for tiles in boards.as_array().outer_iter() {
        let size = Size::new(tiles.nrows() as u32, tiles.ncols() as u32);
        write_case(&tiles::Board::new(size, tiles.iter().copied().collect())?, &goal, &mut text)?;
        keywords.py().check_signals()?;
    }
    Ok(text)
}

/// Boards whose tiles fit a byte, or any boards.
#[derive(FromPyObject)]
pub(crate) enum Boards<'py> {
    Narrow(PyReadonlyArray3<'py, u8>),
    Wide(PyReadonlyArray3<'py, u32>),
}

/// `boards` is a C-ordered copy that no other thread holds. An unsolvable board gets -1.
#[pyfunction]
pub(crate) fn lengths<'py>(boards: Boards, keywords: &Keywords<'py>) -> Result<Any<'py>> {
    fn measure<T: Element + Copy + Into<u32>>(
        boards: &PyReadonlyArray3<T>,
        options: &SolveOptions,
        call: Call,
    ) -> Result<Vec<i64>> {
        let (_, rows, cols) = boards.as_array().dim();
        let [rows, cols] = [rows, cols].map(|side| side.try_into().unwrap_or(u32::MAX));
        let (size, tiles) = (Size::new(rows, cols), boards.as_slice().map_err(PyErr::from)?);
        let found = call.run(|limits| tiles::lengths(size, tiles, options, limits))?.answer()?;
        Ok(found.into_iter().map(|length| length.map_or(-1, i64::from)).collect())
    }
    let specs = SOLVE.spec.options().chain(SOLVE.spec.reading_options());
    let ((args, call), cache) = (Signature::new(specs).read(keywords)?, cache());
    let (_, options) = solve_options(Request { args, cache: Some(&cache), ..Request::default() })?;
    let found = match &boards {
        Boards::Narrow(boards) => measure(boards, &options, call)?,
        Boards::Wide(boards) => measure(boards, &options, call)?,
    };
    Ok(array(keywords.py(), &[found.len()], found))
}
