//! Every way of saving a maze. Which one a file uses is told from its content.

use gridways_core::internal::{ErrorExt, LimitsExt};
mod array;
mod brackets;
mod cells;
mod drawn;
mod dtype;
mod fields;
mod headings;
mod json;
mod lines;
#[cfg(feature = "pictures")]
mod margin;
mod moving_ai;
mod npy;
mod numbers;
mod options;
#[cfg(feature = "pictures")]
mod outline;
#[cfg(feature = "pictures")]
mod picture;
mod spaces;
#[cfg(test)]
mod tests;
mod thin_walls;
mod titles;
mod value;
mod write;

use std::borrow::Cow;

pub use array::read_array;
use gridways_core::internal::Budget;
pub use options::{MazeFormat, MazeHeader, MazeOptions};
pub use write::write_maze;

use crate::maze::Maze;
use crate::{Error, Limits};

/// Reads a maze from numbers, a pasted array, a drawn grid, thin walls, a Moving AI map, a NumPy
/// file or a picture. O(bytes). Of the limits, only the one on memory applies.
///
/// A file that can be read in two ways is an error, which names the option that settles it.
///
/// ```
/// use gridways::format::{MazeOptions, read_maze};
/// use gridways::{Cell, Limits};
///
/// let maze = read_maze(b"1 1 0\n0 1 9\n", &MazeOptions::new(), &Limits::new())?;
/// assert_eq!(maze.goals(), [Cell::new(1, 2)]);
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_maze(bytes: &[u8], options: &MazeOptions, limits: &Limits) -> Result<Maze, Error> {
    options.check()?;
    let budget = limits.start();
    match options.format {
        MazeFormat::Npy => npy::read(bytes, options, limits),
        MazeFormat::Auto if bytes.starts_with(npy::MAGIC) => npy::read(bytes, options, limits),
        MazeFormat::Picture | MazeFormat::Pixels => read_picture(bytes, options, &budget),
        MazeFormat::Auto if is_picture(bytes) => read_picture(bytes, options, &budget),
        _ => read_text(&decode(bytes, &budget)?, options, &budget),
    }
}

fn read_text(text: &str, options: &MazeOptions, budget: &Budget) -> Result<Maze, Error> {
    if let Some(object) = json::object_in(text) {
        let maze = json::read(object, options, budget);
        return maze.map_err(|error| error.lower_by(json::lines_above(object, text)));
    }
    let pasted = brackets::rows(text, budget)?;
    let is_pasted = pasted.is_some();
    let mut lines = pasted.map_or_else(|| lines::split(text, budget), Ok)?;
    if options.header != MazeHeader::None {
        drawn::drop_index(&mut lines);
    }
    if lines.iter().all(|line| line.is_blank()) {
        return Err(Error::unreadable(
            "the input is empty; give a grid, such as the rows 1 1 and 0 9",
        ));
    }
    let format = match options.format {
        MazeFormat::Auto if moving_ai::is_map(&lines) => MazeFormat::Map,
        MazeFormat::Auto if thin_walls::are_drawn(&lines) => MazeFormat::ThinWalls,
        MazeFormat::Auto if lines::are_drawn(&lines) => MazeFormat::Drawn,
        given => given,
    };
    match format {
        MazeFormat::Map => moving_ai::read(&lines, budget),
        MazeFormat::ThinWalls => thin_walls::read(&lines, budget),
        MazeFormat::Drawn | MazeFormat::Spaced => drawn::read(&lines, is_pasted, options, budget),
        _ => numbers::read(&lines, is_pasted, options, budget),
    }
}

/// As [`super::text::decode`], but ASCII with Windows line ends is not copied either.
fn decode<'a>(bytes: &'a [u8], budget: &Budget) -> Result<Cow<'a, str>, Error> {
    let bare = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let odd = |any, (&byte, &next): (&u8, &u8)| {
        any | (byte == b'\r') & (next != b'\n') | (byte > 127) | (byte == 0) | (byte == 0x1A)
    };
    if let [.., b'\n' | b' '..=b'~'] = bare
        && !bare.iter().zip(&bare[1..]).fold(false, odd)
        && let Ok(text) = str::from_utf8(bare)
    {
        return Ok(Cow::Borrowed(text));
    }
    budget.require(3 * bytes.len() as u64, "decoding this text")?;
    super::text::decode(bytes)
}

/// Whether `bytes` begin as PNG, JPEG, GIF, BMP, Netpbm, WebP or TIFF do.
fn is_picture(bytes: &[u8]) -> bool {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => true,
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => true,
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => true,
        [b'P', b'1'..=b'7', space, ..] => space.is_ascii_whitespace(),
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => true,
        _ => bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP"),
    }
}

#[cfg(feature = "pictures")]
use picture::read as read_picture;

#[cfg(not(feature = "pictures"))]
fn read_picture(_: &[u8], _: &MazeOptions, _: &Budget) -> Result<Maze, Error> {
    Err(Error::unreadable(
        "this is a picture; build gridways with its `pictures` feature to read it",
    ))
}
