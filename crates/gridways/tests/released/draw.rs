//! `gridways::draw`

use std::path::Path;

use gridways::draw::{Drawing, Medium, TilesDrawing, WalksDrawing};
use gridways::maze::Maze;
use gridways::tiles::{Board, Goal, Letters, Moves};
use gridways::walks::{Count, Distances, Point, Question};
use gridways::{Cell, Grid, Limits, Size, Table};

use crate::{Data, Result};

implement! {
    Drawing<'_>, TilesDrawing<'_>, WalksDrawing<'_>: Data;
}

names! {
    Medium { Text = "text", Ansi = "ansi", Svg = "svg", Png = "png", Gif = "gif" }
}

members! {
    impl for Medium {
        from_path: fn(&Path) -> Result<Self>;
    }
    impl['a] for Drawing<'a> where [H: FnMut(Cell) -> Option<f64>, N: FnMut(Cell) -> Option<u64>] {
        of_maze: fn(&'a Maze) -> Self;
        of_board: fn(&'a Grid) -> Self;
        path: fn(Self, &[Cell]) -> Self;
        starts: fn(Self, &[Cell]) -> Self;
        goals: fn(Self, &[Cell]) -> Self;
        regions: fn(Self, &'a Table<u32>) -> Self;
        heat: fn(Self, H) -> Self;
        numbers: fn(Self, N) -> Self;
        size: fn(&Self) -> Size;
        render: fn(&Self, Medium, &Limits) -> Result<Vec<u8>>;
    }
    impl['a] for TilesDrawing<'a> {
        new: fn(&'a Board) -> Self;
        goal: fn(Self, &'a Goal) -> Self;
        letters: fn(Self, Letters) -> Self;
        render: fn(&Self, Medium, &Limits) -> Result<Vec<u8>>;
    }
    impl['a] for WalksDrawing<'a> {
        of_walk: fn(&'a Question, &'a [Point]) -> Result<Self>;
        of_counts: fn(&'a Question, &'a Count) -> Result<Self>;
        of_distances: fn(&'a Question, &'a Distances) -> Self;
        size: fn(&Self) -> Size;
        render: fn(&Self, Medium, &Limits) -> Result<Vec<u8>>;
    }
}

#[cfg(feature = "pictures")]
members! {
    impl['a] for Drawing<'a> {
        over: fn(Self, &'a [u8]) -> Self;
    }
}

fn moves<'a>(drawing: TilesDrawing<'a>, moves: impl Into<Option<&'a Moves>>) -> TilesDrawing<'a> {
    drawing.moves(moves)
}

type Drawings<'a> = (Drawing<'a>, TilesDrawing<'a>, WalksDrawing<'a>);

fn covariant<'a>(drawings: Drawings<'static>) -> Drawings<'a> {
    drawings
}

#[test]
fn only_raster_pictures_need_a_feature() -> Result<()> {
    let (grid, limits) = (Grid::open(Size::new(2, 2))?, Limits::new());
    let drawing = Drawing::of_board(&grid);
    assert!(drawing.render(Medium::Svg, &limits)?.starts_with(b"<svg"));
    assert_eq!(drawing.render(Medium::Png, &limits).is_ok(), cfg!(feature = "pictures"));
    Ok(())
}
