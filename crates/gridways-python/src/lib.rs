//! `gridways._native`: it converts Python's values, calls the library, and converts the answers.
//!
//! Options are converted by their `Kind` and answers by their `Field`, so no code here knows any
//! one option or field. `_native.pyi` gives the signatures.

mod arguments;
mod board;
mod call;
mod drawing;
mod fault;
mod fields;
mod maze;
mod spelling;
mod stack;
mod tiles;
mod verb;
mod walks;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arguments::{cell_on, whole_number},
        board::{Board, BoardReader},
        maze::{
            Maze, Mazes, Planner, Queries, Undo, follow_flow, load_maze, maze_rules, read_maze,
            save_maze,
        },
        tiles::{draw_board, judge, judge_input, lengths, with_goal},
        verb::Verb,
        walks::{draw_walk, draw_walks_table},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
