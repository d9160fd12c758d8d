//! Tours of boards too large to list.

use std::collections::HashSet;
use std::ops::ControlFlow;

use gridways_core::internal::{GridExt, Random, SizeExt};

use super::counted;
use super::model::Model;
use crate::{Cell, Grid, Limits, Method, Place, Size, Status};

/// Whether there is a tour. `reach` and `solve` must agree, and the tour must be one.
fn has_tour(
    grid: &Grid,
    piece: &str,
    (from, to): (Option<Cell>, Option<Cell>),
    closed: bool,
) -> bool {
    let model = Model::new(grid.clone(), piece.parse().unwrap(), from, to);
    let question = model.question.clone().tour(true).closed(closed);
    let case = format!("{} {piece} {from:?} {to:?} {closed}", grid.size());
    let tour = crate::solve(&question, &Limits::new()).unwrap();
    let reach = crate::reach(&question, &Limits::new()).unwrap().answer().expect(&case);
    assert_eq!(
        tour.status,
        if reach.reachable { Status::Found } else { Status::Unreachable },
        "{case}"
    );
    if let Some(path) = tour.path {
        let open = grid.size().iter().filter(|&cell| grid.is_open(cell)).count();
        assert!(model.allows(&path), "{case}");
        assert_eq!(path.iter().collect::<HashSet<_>>().len(), open, "{case}");
        assert_eq!(
            (path.len(), path[0] == path[path.len() - 1]),
            (open + usize::from(closed), closed || open == 1),
            "{case}"
        );
    }
    reach.reachable
}

fn whole(rows: u32, cols: u32) -> Grid {
    Grid::open(Size::new(rows, cols)).unwrap()
}

#[test]
fn the_theorems_agree_with_the_counts() {
    let narrow = (1..=15).flat_map(|cols| [(1, cols), (2, cols), (3, cols)]);
    for (rows, cols) in narrow.chain((4..=10).map(|rows| (rows, 4))).chain([(5, 5), (5, 6)]) {
        let grid = whole(rows, cols);
        let question = crate::Question::new().board(grid.size()).tour(true).method(Method::Dp);
        let closed = counted(&question.clone().closed(true)).count.unwrap();
        assert_eq!(has_tour(&grid, "N", (None, None), true), !closed.is_zero(), "{rows}x{cols}");
        for start in grid.size().iter().filter(|it| 2 * it.row < rows && 2 * it.col < cols) {
            let open = counted(&question.clone().from(start).to(Place::Any)).count.unwrap();
            assert_eq!(
                has_tour(&grid, "N", (Some(start), None), false),
                !open.is_zero(),
                "{rows}x{cols} {start}"
            );
        }
    }
}

#[test]
fn every_rectangle_has_the_tours_that_the_theorems_promise() {
    let mut random = Random::new(23);
    for (rows, cols) in (3..=26).flat_map(|rows| (3..=26).chain([61, 62]).map(move |it| (rows, it)))
    {
        let (rows, cols) = if random.below(2) == 0 { (rows, cols) } else { (cols, rows) };
        let grid = whole(rows, cols);
        let mut cell = || Some(grid.size().cell(random.below(grid.size().cells() as u64) as usize));
        has_tour(&grid, "N", (cell(), None), true);
        has_tour(&grid, "N", (cell(), None), false);
        has_tour(&grid, "N", (None, cell()), false);
        if rows.min(cols) > 5 {
            has_tour(&grid, "N", (cell(), cell()), false);
        }
    }
}

#[test]
fn a_long_strip_is_toured_by_blocks() {
    // A search of the whole board would not fit this limit.
    let limits = Limits::new().memory_limit(6 << 20);
    for (width, length) in (3..=5).flat_map(|width| (20_000..20_004).map(move |it| (width, it))) {
        for size in [Size::new(width, length), Size::new(length, width)] {
            let (top, bottom) =
                ((0..5).map(|it| size.cell(it)), (1..4).map(|it| size.cell(size.cells() - it)));
            for start in top.chain(bottom) {
                let question = crate::Question::new().board(size).from(start).tour(true);
                let exists = crate::reach(&question, &limits).unwrap().answer().unwrap().reachable;
                let steps = crate::solve(&question, &limits).unwrap().steps;
                assert_eq!(steps, exists.then_some(size.cells() as u64 - 1), "{size} {start}");
            }
        }
    }
}

#[test]
fn a_wrapped_board_has_tours_that_the_flat_one_lacks() {
    for (rows, cols) in [(4, 4), (2, 5), (5, 5), (4, 30), (21, 21), (40, 40), (151, 151)] {
        let model = Model::wrapped(
            whole(rows, cols),
            Some(crate::Wrap::Both),
            "N".parse().unwrap(),
            [None; 2],
        );
        let question = model.question.clone().tour(true).closed(true);
        let tour = crate::solve(&question, &Limits::new()).unwrap().path.unwrap();
        assert!(model.allows(&tour) && tour.first() == tour.last(), "{rows}x{cols}");
        assert_eq!(tour.iter().collect::<HashSet<_>>().len(), model.size.cells());
    }
}

#[test]
fn a_wrapped_board_of_odd_size_has_tours_that_end_on_either_colour() {
    let dark = Some(Cell::new(3, 4));
    for ends in [[dark, None], [None, dark]] {
        let model =
            Model::wrapped(whole(31, 41), Some(crate::Wrap::Cols), "N".parse().unwrap(), ends);
        let tour =
            crate::solve(&model.question.clone().tour(true), &Limits::new()).unwrap().path.unwrap();
        assert!(model.allows(&tour) && tour.iter().collect::<HashSet<_>>().len() == 31 * 41);
    }
}

#[test]
fn the_first_tours_in_dictionary_order_come_without_a_long_search() {
    for (rows, cols, closed) in [(10, 9, false), (10, 9, true), (8, 8, false), (8, 8, true)] {
        let model =
            Model::new(whole(rows, cols), "N".parse().unwrap(), Some(Cell::default()), None);
        let mut tours = Vec::new();
        let take = |tour: crate::Solution| {
            tours.push(tour.path.unwrap());
            if tours.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        crate::list(&model.question.clone().tour(true).closed(closed), &Limits::new(), take)
            .unwrap();
        assert!(tours.len() == 3 && tours.is_sorted() && tours.iter().all(|it| model.allows(it)));
    }
}

#[test]
fn a_list_that_skips_dead_ends_misses_no_tour() {
    for (rows, cols, closed) in [(4, 7, false), (6, 6, true), (3, 12, false), (3, 14, true)] {
        let question =
            crate::Question::new().board(Size::new(rows, cols)).tour(true).closed(closed);
        let count = counted(&question.clone().method(Method::Dp)).count;
        assert_eq!(Some(super::listed(&question).len().into()), count, "{rows}x{cols}");
    }
}

#[test]
fn a_search_finds_the_tours_of_other_pieces_and_boards() {
    let corner = Some(Cell::default());
    let mut holed = whole(40, 40);
    [(10, 10), (20, 21), (30, 8), (7, 30)].into_iter().for_each(|it| holed.set(it.into(), false));
    for piece in ["N", "nN", "W", "K", "R", "WD"] {
        assert!(has_tour(&holed, piece, (corner, None), true), "{piece}");
        assert!(has_tour(&holed, piece, (corner, Some(Cell::new(39, 0))), false), "{piece}");
    }
    holed.set(Cell::new(3, 3), false);
    assert!(!has_tour(&holed, "N", (corner, None), true));
    assert!(has_tour(&holed, "N", (None, None), false));
    assert!(!has_tour(&whole(50, 50), "camel", (None, None), false));
}
