//! A query on a maze that has answered it before allocates its path and nothing else.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use gridways_maze::{
    self as maze, CutCorners, Grid, Limits, Maze, Moves, PathForm, Size, SolveMethod, SolveOptions,
};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from `System.alloc` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_query_allocates_only_its_path() {
    let is_open = |cell: gridways_maze::Cell| {
        cell.col % 8 != 4 || (cell.row + 3 * cell.col).is_multiple_of(23)
    };
    let grid = Grid::from_fn(Size::new(60, 60), is_open).unwrap();
    let across = || SolveOptions::new().to((59, 59));
    let eight = Moves::Eight(CutCorners::Never);
    for (moves, options) in [
        (Moves::Four, across()),
        (Moves::Four, across().method(SolveMethod::Bfs)),
        (eight, across()),
        (eight, across().method(SolveMethod::Astar)),
        (eight, across().fewest_turns(true)),
        (eight, across().index(true)),
    ] {
        let maze = Maze::new(grid.clone()).with_moves(moves).unwrap();
        maze.prepare(&Limits::new()).unwrap().answer().unwrap();
        let allocations = |form| {
            let before = ALLOCATIONS.get();
            let solution = maze::solve(&maze, &options.clone().path(form), &Limits::new());
            assert!(solution.unwrap().steps.is_some());
            ALLOCATIONS.get() - before
        };
        allocations(PathForm::Cells);
        let forms = [PathForm::Cells, PathForm::Waypoints, PathForm::None];
        assert_eq!(forms.map(allocations), [1, 1, 0], "{options:?}");
    }
}
