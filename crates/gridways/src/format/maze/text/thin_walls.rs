//! Mazes whose walls are drawn between the cells: `+--+`, and micromouse's `o---o`.

use gridways_core::internal::text::{number, words};
use gridways_core::internal::{ErrorExt, GridExt, excerpt};
use gridways_maze::internal::MazeExt;

use super::Reader;
use super::line::Line;
use crate::format::maze::cells::{mark_start, new_grid, put_marks};
use crate::format::maze::legend::{Legend, Meaning, Symbol};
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
    // A table of numbers may be ruled in the same way.
    grid().filter(|line| is_fence(line)).nth(1).is_some()
        && !grid()
            .take(2)
            .any(|line| words(line.text).filter(|word| number(word).is_some()).count() > 1)
}

/// Where the posts stand in each line.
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
    start: Option<Cell>,
    goals: Vec<Cell>,
    /// The cells that have a gap in the outer wall.
    doors: Vec<Cell>,
    legend: &'a Legend,
}

pub(super) fn read(lines: &[Line], reader: &Reader) -> Result<Maze, Error> {
    let legend = &reader.legend;
    if legend.has_costs() {
        return Err(Error::conflict(
            "a thin-wall maze has no costs; leave out <<cost>> and <<costs>>",
        ));
    }
    let fences: Vec<usize> = (0..lines.len()).filter(|&at| is_fence(&lines[at])).collect();
    let [first, .., last] = fences[..] else {
        return Err(Error::unreadable(
            "there is no thin-wall maze here; draw its walls as +--+ and |",
        ));
    };
    for line in lines[..first].iter().chain(&lines[last + 1..]) {
        if line.text.trim_start().starts_with(['|', '+']) {
            return Err(
                line.error("this row is outside the outer wall; see whether the file is cut off")
            );
        }
        if !line.is_blank() {
            reader.drop_title(line)?;
        }
    }
    let (posts, rows) = (Posts::of(&lines[first])?, fences.len() - 1);
    lines[first..=last].iter().try_for_each(|line| posts.check_extent(line))?;
    let grid = new_grid(2 * rows - 1, 2 * posts.cols - 1, reader.budget)?;
    let mut walls =
        Walls { posts, rows, grid, start: None, goals: Vec::new(), doors: Vec::new(), legend };
    for (row, &at) in fences.iter().enumerate() {
        walls.read_fence(row, &lines[at]).map_err(|error| error.at_line(lines[at].number))?;
        if let Some(&next) = fences.get(row + 1) {
            walls.read_cells(row, &lines[at + 1..next])?;
        }
    }
    let Walls { grid, start, mut goals, doors, .. } = walls;
    if let ([entrance, exit], None, []) = (&doors[..], start, &goals[..])
        && *entrance == Cell::default()
    {
        goals.push(*exit);
    }
    put_marks(Maze::from_thin_walls(grid), start, goals, legend)
}

impl Walls<'_> {
    /// The walls above the cells of `row`.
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
            self.read_marks(span, cell)?;
        }
        Ok(())
    }

    /// The cells of `row`, which may be drawn several lines high, and the walls beside them.
    fn read_cells(&mut self, row: usize, lines: &[Line]) -> Result<(), Error> {
        let cols = self.posts.cols;
        for col in 0..=cols {
            let cell = Cell::new(row as u32, col.min(cols - 1) as u32);
            let mut is_open = true;
            for line in lines {
                let (side, span) = self.posts.at(line, col);
                is_open &= side != b'|';
                let side = if side == b'|' { b' ' } else { side };
                let marked =
                    self.read_marks(&[side], cell).and_then(|()| self.read_marks(span, cell));
                marked.map_err(|error| error.at_line(line.number))?;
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

    fn read_marks(&mut self, span: &[u8], cell: Cell) -> Result<(), Error> {
        span.iter().try_for_each(|&byte| match self.legend.meaning(Symbol::of(byte.into())) {
            _ if byte == b' ' => Ok(()),
            Some(Meaning::Start) => mark_start(&mut self.start, cell),
            Some(Meaning::Goal) => {
                self.goals.extend((self.goals.last() != Some(&cell)).then_some(cell));
                Ok(())
            }
            Some(Meaning::Open) if byte != b'|' => Ok(()),
            _ if byte == b'*' => Ok(()),
            _ if byte == b'|' => {
                Err(Error::unreadable("a wall stands between two posts; move it under one"))
            }
            _ => Err(Error::unreadable(format!(
                "'{}' in cell {cell} has no meaning; name it with <<start-mark>>, <<goal-mark>> or <<open>>",
                excerpt(&char::from(byte).to_string())
            )).with_symbols(vec![char::from(byte).into()])),
        })
    }
}
