//! Pictures of mazes: from pixels to walls.

mod margin;
mod outline;
mod paint;

use gridways_core::internal::{Budget, ErrorExt, GridExt, message};
use gridways_maze::internal::MazeExt;

use self::paint::Paint;
use super::cells::new_grid;
use super::legend::Meaning;
use super::packer::Packer;
use super::{MazeFormat, MazeOptions};
use crate::maze::Maze;
use crate::picture::{MIN_CONTRAST, Picture, Rgba, luma, on_paper};
use crate::{Cell, Error, Grid};

pub(super) fn read(bytes: &[u8], options: &MazeOptions, budget: &Budget) -> Result<Maze, Error> {
    let (mut swap, mut paints) = (false, Vec::new());
    let refusal = "a picture holds dark and light, not costs or symbols; use <<threshold>> and <<wall=1>>, or save its levels as .npy";
    for (name, meaning) in &options.legend {
        match (meaning, name.as_str()) {
            (Meaning::Wall, "0" | "1") => swap = name == "1",
            (Meaning::Start | Meaning::Goal, _) => paints.push((Paint::parse(name)?, *meaning)),
            _ => return Err(Error::conflict(refusal)),
        }
    }
    if options.costs {
        return Err(Error::conflict(refusal));
    }
    let picture = Picture::decode(bytes, 1, budget)?;
    let cut = Cut { picture: &picture, threshold: options.threshold, swap, budget };
    let (mut grid, note) = if picture.is_light_on_clear() {
        // What is drawn is the wall.
        cut.by(|colour| 255 - colour[3])
    } else if has_marks(&picture) {
        cut.by(|colour| if is_vivid(colour) { 255 } else { level(colour) })
    } else {
        cut.by(level)
    }?;
    let (mut starts, mut goals) = (Vec::new(), Vec::new());
    for (paint, meaning) in paints {
        let ends = if meaning == Meaning::Start { &mut starts } else { &mut goals };
        ends.extend(paint.open_patches(&picture, &mut grid, budget)?);
    }
    drop(picture);
    let maze = match options.format {
        MazeFormat::Pixels => Maze::new(grid),
        _ => margin::close(grid, budget)?,
    };
    with_painted_ends(maze.with_notes(note.as_deref().map(message)), &starts, goals)
}

/// Painted ends take the place of the gaps in the outer wall. One that is painted in the margin
/// stands for the gap nearest to it.
fn with_painted_ends(maze: Maze, starts: &[Cell], goals: Vec<Cell>) -> Result<Maze, Error> {
    let gaps: Vec<Cell> = maze.goals().iter().flat_map(|&goal| [maze.start(), goal]).collect();
    let apart = |one: Cell, other: Cell| one.row.abs_diff(other.row) + one.col.abs_diff(other.col);
    let inside = |end: Cell| match maze.is_open(end) {
        true => end,
        false => gaps.iter().copied().min_by_key(|&gap| apart(gap, end)).unwrap_or(end),
    };
    let farthest_gap = |end: Cell| gaps.iter().copied().max_by_key(|&gap| apart(gap, end));
    let goals: Vec<Cell> = goals.into_iter().map(inside).collect();
    let (start, goals) = match (starts, &goals[..]) {
        ([], []) => return Ok(maze),
        ([], &[goal, ..]) => (farthest_gap(goal).unwrap_or(maze.start()), goals),
        (&[start], []) => (inside(start), farthest_gap(start).into_iter().collect()),
        (&[start], _) => (inside(start), goals),
        ([first, second, ..], _) => {
            return Err(Error::unreadable(format!(
                "the start's colour is at both {first} and {second}; paint one over, or use <<from>>"
            )));
        }
    };
    maze.with_start(start)?.with_goals(goals)
}

/// How light a pixel is, on white paper.
#[inline]
fn level(colour: Rgba) -> u8 {
    luma(on_paper(colour, 255))
}

#[inline]
fn is_vivid(colour: Rgba) -> bool {
    let [red, green, blue] = on_paper(colour, 255);
    let strongest = red.max(green).max(blue);
    strongest >= 96 && strongest - red.min(green).min(blue) >= 80
}

/// Between black walls and a white floor, a red dot or a blue line is a mark on the floor.
fn has_marks(picture: &Picture) -> bool {
    let (mut black, mut white, mut dark_marks) = (0, 0, 0);
    picture.tally(|colour, count| match (is_vivid(colour), level(colour)) {
        (true, ..160) => dark_marks += count,
        (false, ..96) => black += count,
        (_, 192..) => white += count,
        _ => {}
    });
    dark_marks > 0 && black > dark_marks && white > dark_marks
}

/// How a picture is cut into dark and light.
struct Cut<'a> {
    picture: &'a Picture,
    threshold: Option<u8>,
    swap: bool,
    budget: &'a Budget<'a>,
}

impl Cut<'_> {
    /// The light pixels, and a note if the threshold was a guess that matters.
    fn by(&self, level: impl Fn(Rgba) -> u8) -> Result<(Grid, Option<String>), Error> {
        let (size, mut counts) = (self.picture.size, [0; 256]);
        self.picture.tally(|colour, count| counts[usize::from(level(colour))] += count);
        let darkest_floor = self.threshold.unwrap_or_else(|| threshold(&counts));
        let is_light = |colour| level(colour) >= darkest_floor;
        let grid = open_pixels(self.picture, is_light, self.swap, self.budget)?;
        let (darkest, lightest) = extremes(&counts);
        let greys: u64 =
            counts.iter().take(lightest.saturating_sub(SHADE)).skip(darkest + SHADE).sum();
        let note = (self.threshold.is_none() && 100 * greys > size.cells() as u64).then(|| {
            format!("this picture is not two-toned, and what is darker than {darkest_floor} of 255 was read as wall; set that level with <<threshold>>")
        });
        Ok((grid, note))
    }
}

/// The grid of the pixels that are open, or with `swap` of the others.
pub(super) fn open_pixels(
    picture: &Picture,
    is_open: impl Fn(Rgba) -> bool,
    swap: bool,
    budget: &Budget,
) -> Result<Grid, Error> {
    let size = picture.size;
    let (mut grid, mut row) = (new_grid(size.rows as usize, size.cols as usize, budget)?, 0);
    picture.map_rows(
        |colour| u8::from(is_open(colour)),
        |bits| {
            Packer::default().pack(row, bits, swap, grid.row_mut(row));
            row += 1;
        },
    );
    Ok(grid)
}

/// Levels this near the darkest or the lightest are shades of it.
const SHADE: usize = 32;

fn extremes(counts: &[u64; 256]) -> (usize, usize) {
    let is_used = |&count: &u64| count > 0;
    (counts.iter().position(is_used).unwrap_or(0), counts.iter().rposition(is_used).unwrap_or(0))
}

/// The darkest level that is floor: midway between the mean of the dark and the mean of the light
/// (Ridler and Calvard's iteration).
fn threshold(counts: &[u64; 256]) -> u8 {
    let (darkest, lightest) = extremes(counts);
    // A mask saved as it is has the levels 0 and 1.
    if (darkest, lightest) == (0, 1) {
        return 1;
    }
    if lightest - darkest < MIN_CONTRAST.into() {
        return if darkest + lightest < 256 { 255 } else { 0 };
    }
    let mean = |levels: std::ops::Range<usize>| {
        let total: u64 = levels.clone().map(|level| level as u64 * counts[level]).sum();
        (total / counts[levels].iter().sum::<u64>().max(1)) as usize
    };
    let step = |cut: usize, _| (mean(0..cut) + mean(cut..256)) / 2 + 1;
    (0..16).fold((darkest + lightest) / 2 + 1, step) as u8
}
