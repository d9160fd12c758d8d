//! Random mazes through random ways of saving: chance must not make a row look like a header.

use gridways_core::internal::GridExt;
use gridways_core::internal::testing::{random_grid, seeded};
use proptest::prelude::*;

use super::*;
use crate::maze::Costs;
use crate::{Cell, Size};

fn random_maze(rows: u32, cols: u32, seed: u64) -> Maze {
    let (mut grid, goal) = (random_grid(rows, cols, 55, seed), Cell::new(rows - 1, cols - 1));
    grid.set(goal, true);
    Maze::new(grid).with_goals(vec![goal]).unwrap()
}

/// The text of each cell, from those of a wall, an open cell and a goal.
fn table(maze: &Maze, symbols: [&str; 3]) -> Vec<Vec<String>> {
    let symbol =
        |cell| symbols[usize::from(maze.is_open(cell)) + usize::from(maze.goals() == [cell])];
    let row = |row| (0..maze.size().cols).map(|col| symbol(Cell::new(row, col)).into()).collect();
    (0..maze.size().rows).map(row).collect()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_saved_maze_is_read_back(
        rows in 1..6u32,
        cols in prop_oneof![8 => 1..6u32, 1 => 63..66u32],
        symbols in prop::sample::select(&[["0", "1", "9"], ["0.0", "1.0", "9.0"], ["#", ".", "E"], ["%", "-", "B"], ["17", "-1", "3"], ["W", "o", "E"]][..]),
        separator in prop::sample::select(&["", " ", ",", ", ", ";", "\t"][..]),
        line_end in prop::sample::select(&["\n", "\r\n", "\r", "\n\n", " \n"][..]),
        extra in 0..6,
        seed: u64,
    ) {
        let maze = random_maze(rows, cols, seed);
        let separator = if separator.is_empty() && symbols[0].len() > 1 { " " } else { separator };
        let mut table = table(&maze, symbols);
        let is_csv = [",", ";", "\t"].contains(&separator);
        if extra == 1 && is_csv {
            table.insert(0, (0..cols).map(|col| col.to_string()).collect());
            for (row, cells) in table.iter_mut().enumerate() {
                cells.insert(0, row.checked_sub(1).map_or(String::new(), |row| row.to_string()));
            }
        }
        let mut lines: Vec<String> = table.iter().map(|row| row.join(separator)).collect();
        match extra {
            2 => lines.insert(0, "My maze".into()),
            3 if cols > 2 => lines.insert(0, format!("{rows} {cols}")),
            4 if symbols[0].starts_with(char::is_numeric) && separator != ";" => {
                lines.iter_mut().for_each(|line| *line = format!("[{line}]"))
            }
            _ => {}
        }
        let file = lines.join(line_end) + line_end;
        let options = match symbols[0] {
            "0" | "0.0" | "#" => MazeOptions::new(),
            _ => MazeOptions::new().wall(symbols[0]).open(symbols[1]).goal_mark(symbols[2]),
        };
        // With no dot to show otherwise, its spaces and empty lines would be open cells.
        prop_assume!(symbols[0].starts_with(char::is_numeric) || file.contains(symbols[1]));
        // A gap in a random border may become the start.
        let from_origin = |maze: Maze| maze.with_start(Cell::default());
        let (got, wanted) = (shown(read(&file, &options).and_then(from_origin)), shown(Ok(maze)));
        let is_doubtful =
            got.contains("--format") || rows.min(cols) == 1 && got.starts_with("error");
        prop_assert!(got == wanted || is_doubtful, "{:?} gave {}", file, got);
    }

    #[test]
    fn written_costs_are_read_back(
        rows in 1..4u32,
        cols in 1..4u32,
        decimals in 0..5u32,
        units in prop::collection::vec(prop_oneof![0..4u64, 0..3000u64], 9),
    ) {
        let size = Size::new(rows, cols);
        let maze =
            Maze::from_costs(Costs::new(size, units[..size.cells()].to_vec(), decimals).unwrap());
        let text = shown(maze);
        prop_assert_eq!(shown(read(&text, &MazeOptions::new().costs(true))), text);
    }
}

#[test]
fn a_memory_limit_refuses_every_kind_of_text() {
    for row in ["1 1 0 1\n", "#..#\n", "[1,0],", "１ ０\n"] {
        let limits = Limits::new().memory_limit(20_000);
        let refusal = read_maze(row.repeat(5000).as_bytes(), &MazeOptions::new(), &limits);
        assert!(refusal.unwrap_err().code().is_limit(), "{row}");
    }
}
