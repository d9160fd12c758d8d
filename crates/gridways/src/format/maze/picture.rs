//! Pictures of mazes: from pixels to walls.

use gridways_core::internal::{Budget, ErrorExt};

use super::cells::Cells;
use super::{MazeFormat, MazeOptions, margin};
use crate::Error;
use crate::maze::Maze;
use crate::picture::{MIN_CONTRAST, Picture, Rgba, luma, on_paper};

pub(super) fn read(bytes: &[u8], options: &MazeOptions, budget: &Budget) -> Result<Maze, Error> {
    if options.costs {
        return Err(Error::unreadable(
            "a picture holds walls, not costs; leave out --costs, or save its levels as .npy",
        ));
    }
    let picture = Picture::decode(bytes, 1, budget)?;
    let mut cells = Cells::new(picture.size, options, budget)?;
    if picture.is_light_on_clear() {
        // What is drawn is the wall.
        fill(&mut cells, &picture, |colour| 255 - colour[3]);
    } else if has_marks(&picture) {
        fill(&mut cells, &picture, |colour| if is_vivid(colour) { 255 } else { level(colour) });
    } else {
        fill(&mut cells, &picture, level);
    }
    drop(picture);
    match options.format {
        MazeFormat::Pixels => Ok(Maze::new(cells.grid)),
        _ => margin::close(cells.grid, budget),
    }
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

fn fill(cells: &mut Cells, picture: &Picture, level: impl Fn(Rgba) -> u8) {
    let mut counts = [0; 256];
    picture.tally(|colour, count| counts[usize::from(level(colour))] += count);
    let (darkest_floor, mut row) = (threshold(&counts), 0);
    picture.map_rows(
        |colour| u8::from(level(colour) >= darkest_floor),
        |codes| {
            let taken = cells.set_row(row, codes);
            debug_assert!(taken.is_ok());
            row += 1;
        },
    );
}

/// The darkest level that is floor: midway between the mean of the dark and the mean of the light
/// (Ridler and Calvard's iteration).
fn threshold(counts: &[u64; 256]) -> u8 {
    let darkest = counts.iter().position(|&count| count > 0).unwrap_or(0);
    let lightest = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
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
