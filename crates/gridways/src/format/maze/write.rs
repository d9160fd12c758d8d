//! A maze as text that reads back the same.

use std::collections::BTreeMap;
use std::io::{self, Write};

use gridways_maze::internal::{CostsExt, MazeExt};

use crate::Cell;
use crate::maze::{Costs, Generated, Maze};

/// Writes `maze` as text that [`read_maze`](super::read_maze) reads back: a drawn grid, thin walls,
/// or numbers if it has costs. O(cells).
///
/// Text has one character a cell, so a mark is lost on a wall or on a cost, and a start that is
/// also a goal is written as the goal. The rules of moving are no part of a file.
///
/// ```
/// use gridways::Limits;
/// use gridways::format::{MazeOptions, read_maze, write_maze};
///
/// let maze = read_maze(b"1 1 0\n0 1 9\n", &MazeOptions::new(), &Limits::new())?;
/// let mut text = Vec::new();
/// write_maze(&maze, &mut text)?;
/// assert_eq!(text, b"S.#\n#.E\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_maze(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    if maze.thin_walls_as_rule().is_some() {
        return write_maze(&maze.without_rules(), out);
    } else if let Some(costs) = maze.costs() {
        return write_costs(maze, costs, out);
    }
    let starts = maze.starts().iter().copied().chain([maze.start()]).map(|start| (start, b'S'));
    let marks = BTreeMap::from_iter(starts.chain(maze.goals().iter().map(|&goal| (goal, b'E'))));
    let size = maze.size();
    let mut line = Vec::new();
    for row in 0..size.rows {
        line.clear();
        line.extend(
            (0..size.cols).map(|col| if maze.is_open(Cell::new(row, col)) { b'.' } else { b'#' }),
        );
        for (cell, &mark) in marks.range(Cell::new(row, 0)..=Cell::new(row, u32::MAX)) {
            if maze.is_open(*cell) {
                line[cell.col as usize] = mark;
            }
        }
        if maze.scale() > 1 {
            write_fence(maze, row, out)?;
            line = with_sides(maze, row, &line);
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    if maze.scale() > 1 { write_fence(maze, size.rows, out) } else { Ok(()) }
}

/// Writes the [numbers](Generated::numbers) of a generated maze, a row a line. O(cells).
pub fn write_numbers(made: &Generated, out: &mut dyn Write) -> io::Result<()> {
    made.numbers().try_for_each(|row| {
        let mut line: Vec<u8> = row.flat_map(|number| [b'0' + number, b' ']).collect();
        line.pop();
        line.push(b'\n');
        out.write_all(&line)
    })
}

/// The thin walls above the cells of `row`.
fn write_fence(maze: &Maze, row: u32, out: &mut dyn Write) -> io::Result<()> {
    for col in 0..maze.size().cols {
        let is_open = maze.grid().is_open(Cell::new((2 * row).wrapping_sub(1), 2 * col));
        out.write_all(if is_open { b"+   " } else { b"+---" })?;
    }
    out.write_all(b"+\n")
}

/// The cells of `row` with the thin walls beside them.
fn with_sides(maze: &Maze, row: u32, symbols: &[u8]) -> Vec<u8> {
    let cells = symbols.iter().zip(0u32..).flat_map(|(&symbol, col)| {
        let is_open = maze.grid().is_open(Cell::new(2 * row, (2 * col).wrapping_sub(1)));
        [if is_open { b' ' } else { b'|' }, b' ', if symbol == b'.' { b' ' } else { symbol }, b' ']
    });
    cells.chain([b'|']).collect()
}

/// Writes the costs in brackets, so that the first row cannot be read as a header or a size line.
fn write_costs(maze: &Maze, costs: &Costs, out: &mut dyn Write) -> io::Result<()> {
    let cols = costs.size().cols as usize;
    for (index, row) in costs.units().chunks_exact(cols).enumerate() {
        out.write_all(if index == 0 { b"[[" } else { b",\n [" })?;
        for (col, &units) in row.iter().enumerate() {
            // A cell that was closed by an edit still has its old cost in `costs`.
            let is_open = maze.is_open(Cell::new(index as u32, col as u32));
            let units = if is_open { units } else { 0 };
            out.write_all(if col == 0 { b"" } else { b", " })?;
            if !is_open && costs.has_free_cells() {
                out.write_all(b"inf")?;
                continue;
            }
            let Some(decimals) = costs.decimals() else {
                write!(out, "{:?}", costs.value(units))?;
                continue;
            };
            let (places, one) = (decimals as usize, 10u64.pow(decimals));
            write!(out, "{}", units / one)?;
            if units % one != 0 || cols == 1 {
                let fraction = format!("{:0places$}", units % one);
                write!(out, ".{:0<1}", fraction.trim_end_matches('0'))?;
            }
        }
        out.write_all(b"]")?;
    }
    out.write_all(b"]\n")
}
