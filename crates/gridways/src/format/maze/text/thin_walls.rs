//! Mazes whose walls are drawn between the cells: `+--+`, and micromouse's `o---o`.

use gridways_core::internal::text::{number, words};
use gridways_core::internal::{Budget, Doubt, ErrorExt, GridExt};
use gridways_maze::internal::{MazeExt, MissingEnds};

use super::line::Line;
use crate::format::maze::cells::{Parsed, new_grid};
use crate::format::maze::census::{Census, Place};
use crate::format::maze::legend::{Legend, Meaning, Numbers, Symbol};
use crate::format::maze::options::{MazeFormat, MazeOptions};
use crate::maze::Maze;
use crate::{Cell, Error, Grid};

fn is_post(byte: u8) -> bool {
    matches!(byte, b'+' | b'o')
}

/// Whether `line` is posts with walls or gaps between them.
fn is_fence(line: &Line) -> bool {
    let text = line.text.trim();
    text.len() > 2
        && text.bytes().next().is_some_and(is_post)
        && text.bytes().all(|byte| is_post(byte) || b"-= SEG".contains(&byte))
}

pub(super) fn are_drawn(lines: &[Line]) -> bool {
    let grid = || lines.iter().skip_while(|line| !is_fence(line));
    // A table of numbers may have borders of `+--+` too, and is not a thin-wall maze.
    grid().filter(|line| is_fence(line)).nth(1).is_some()
        && !grid()
            .take(2)
            .any(|line| words(line.text).filter(|word| number(word).is_some()).count() > 1)
}

/// The positions of the posts: `cols + 1` of them, `pitch` bytes apart from byte `first`.
struct Posts {
    first: usize,
    pitch: usize,
    cols: usize,
}

impl Posts {
    fn of(top: &Line) -> Result<Self, Error> {
        let places: Vec<usize> =
            (0..top.text.len()).filter(|&at| is_post(top.text.as_bytes()[at])).collect();
        match places[..] {
            [first, second, ..]
                if second - first > 1
                    && places.windows(2).all(|pair| pair[1] - pair[0] == second - first) =>
            {
                Ok(Self { first, pitch: second - first, cols: places.len() - 1 })
            }
            _ => {
                Err(top
                    .error("these posts are not evenly spaced; draw each cell as wide as the next"))
            }
        }
    }

    /// The character at post `col`, and those between it and the next.
    fn at<'a>(&self, line: &Line<'a>, col: usize) -> (u8, &'a [u8]) {
        let rest = line.text.as_bytes().get(self.first + col * self.pitch..).unwrap_or_default();
        rest[..rest.len().min(self.pitch)]
            .split_first()
            .map_or((b' ', &[]), |(post, span)| (*post, span))
    }

    fn check_extent(&self, line: &Line) -> Result<(), Error> {
        let (text, last) = (line.text.trim_end(), self.first + self.cols * self.pitch);
        let begins = text.len() - text.trim_start().len();
        if !text.is_ascii()
            || text.len() > last + 1
            || !text.is_empty() && begins < self.first
            || is_fence(line) && text.len() <= last
        {
            return Err(misaligned(line));
        }
        Ok(())
    }
}

fn misaligned(line: &Line) -> Error {
    line.error("this line does not line up with the posts of the top wall; fix its spacing")
}

struct Walls<'a> {
    posts: Posts,
    rows: usize,
    grid: Grid,
    census: Census,
    goals: Vec<Cell>,
    /// The cells that have a gap in the outer wall.
    doors: Vec<Cell>,
    legend: &'a Legend,
}

/// The lines from the top wall to the bottom wall. The others are added to `titles`.
pub(super) fn find<'a>(
    lines: &[Line<'a>],
    options: &MazeOptions,
    titles: &mut Vec<Line<'a>>,
) -> Result<Vec<Line<'a>>, Error> {
    let [first, .., last] = fences(lines)[..] else {
        return Err(Error::unreadable(
            "there is no thin-wall maze here; draw its walls as +--+ and |",
        ));
    };
    titles.extend(lines[..first].iter().chain(&lines[last + 1..]).filter(|line| !line.is_blank()));
    let mut outside = lines[..first].iter().chain(&lines[last + 1..]);
    if let Some(row) = outside.find(|line| line.text.trim_start().starts_with(['|', '+'])) {
        return Err(
            row.error("this row is outside the outer wall; see whether the file is cut off")
        );
    }
    let maze = &lines[first..=last];
    let is_break =
        |pair: &&[usize]| maze[pair[0] + 1..pair[1]].iter().all(|line| line.text.is_empty());
    if let Some(pair) = fences(maze).windows(2).find(is_break)
        && options.format == MazeFormat::Auto
    {
        let doubt = Doubt::new("there are no cells between this wall and the next")
            .reading("a row of open cells lies there", "pass <<format=thin-walls>>")
            .reading("a second maze begins", "give each maze in a file of its own");
        return Err(doubt.at_line(maze[pair[0]].number).into());
    }
    Ok(maze.to_vec())
}

fn fences(lines: &[Line]) -> Vec<usize> {
    (0..lines.len()).filter(|&at| is_fence(&lines[at])).collect()
}

pub(super) fn parse(lines: &[Line], legend: Legend, budget: &Budget) -> Result<Parsed, Error> {
    if legend.has_costs() {
        return Err(Error::conflict("a thin-wall maze has no costs; leave out <<cost>>"));
    }
    if legend.numbers == Numbers::Heights {
        return Err(Error::conflict(
            "a thin-wall maze holds no heights; give <<heights>> a second table",
        ));
    }
    let fences = fences(lines);
    let (posts, rows) = (Posts::of(&lines[0])?, fences.len() - 1);
    lines.iter().try_for_each(|line| posts.check_extent(line))?;
    let grid = new_grid(2 * rows - 1, 2 * posts.cols - 1, budget)?;
    let (census, goals, doors) = (Census::default(), Vec::new(), Vec::new());
    let mut walls = Walls { posts, rows, grid, census, goals, doors, legend: &legend };
    for (row, &at) in fences.iter().enumerate() {
        walls.read_fence(row, &lines[at])?;
        if let Some(&next) = fences.get(row + 1) {
            walls.read_cells(row, &lines[at + 1..next])?;
        }
    }
    let Walls { grid, mut census, goals, doors, .. } = walls;
    census.check(&legend)?;
    census.add(Symbol::of(' '));
    // A micromouse starts at the bottom left, so 0,0 is no default for those files.
    let is_micromouse = lines[0].text.contains('o');
    Ok(Parsed {
        maze: census.mark(Maze::from_thin_walls(grid), goals)?,
        legend,
        symbols: census.symbols,
        tagged: census.tagged,
        doors: (is_micromouse || !doors.is_empty()).then_some(doors),
        missing: MissingEnds::default(),
    })
}

impl Walls<'_> {
    /// Reads the walls above the cells of `row`.
    fn read_fence(&mut self, row: usize, line: &Line) -> Result<(), Error> {
        for col in 0..self.posts.cols {
            let (post, span) = self.posts.at(line, col);
            if !(is_post(post) || b"- ".contains(&post)) || span.iter().any(|&byte| is_post(byte)) {
                return Err(misaligned(line));
            }
            if span.iter().any(|byte| b"-=".contains(byte)) {
                continue;
            }
            let cell = Cell::new(row.min(self.rows - 1) as u32, col as u32);
            if row == 0 || row == self.rows {
                self.doors.push(cell);
            } else {
                self.grid.set(Cell::new(2 * cell.row - 1, 2 * cell.col), true);
            }
            self.read_marks(span, cell, line)?;
        }
        Ok(())
    }

    /// Reads the cells of `row`, which may be drawn several lines high, and the walls beside them.
    fn read_cells(&mut self, row: usize, lines: &[Line]) -> Result<(), Error> {
        let cols = self.posts.cols;
        for col in 0..=cols {
            let cell = Cell::new(row as u32, col.min(cols - 1) as u32);
            let mut is_open = true;
            for line in lines {
                let (side, span) = self.posts.at(line, col);
                is_open &= side != b'|';
                let side = if side == b'|' { b' ' } else { side };
                self.read_marks(&[side], cell, line)?;
                self.read_marks(span, cell, line)?;
            }
            self.grid.set(Cell::new(2 * cell.row, 2 * cell.col), true);
            if col > 0 && col < cols {
                self.grid.set(Cell::new(2 * cell.row, 2 * cell.col - 1), is_open);
            } else if is_open {
                self.doors.push(cell);
            }
        }
        Ok(())
    }

    fn read_marks(&mut self, span: &[u8], cell: Cell, line: &Line) -> Result<(), Error> {
        for &byte in span.iter().filter(|&&byte| byte != b' ') {
            let symbol = Symbol::of(byte.into());
            let meaning = match self.legend.meaning(symbol) {
                _ if byte == b'|' => {
                    return Err(line.error("a wall stands between two posts; move it under one"));
                }
                // Solvers draw their path with stars.
                None if byte == b'*' => continue,
                meaning => meaning.filter(|&meaning| meaning != Meaning::Wall),
            };
            self.census.record(
                symbol,
                meaning,
                Place { cell, line: Some(line.number) },
                self.legend,
            );
            if meaning == Some(Meaning::Goal) && self.goals.last() != Some(&cell) {
                self.goals.push(cell);
            }
        }
        Ok(())
    }
}
