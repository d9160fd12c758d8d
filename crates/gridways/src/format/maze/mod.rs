//! The readers and writers of mazes. A file's format is detected from its content.

mod array;
mod cells;
mod census;
mod editor;
mod ends;
mod extras;
mod given_ends;
mod legend;
#[cfg(feature = "levels")]
mod level;
mod many;
mod options;
mod packer;
mod patch;
#[cfg(feature = "pictures")]
mod picture;
mod raster;
#[cfg(feature = "pictures")]
mod ros;
mod rules;
mod tables;
#[cfg(test)]
pub(super) mod tests;
mod text;
mod write;

pub use array::read_array;
use editor::Editor;
pub use editor::linked_files;
use gridways_core::internal::{ErrorExt, LimitsExt};
pub use many::MazeFile;
pub use options::{MazeFormat, MazeHeader, MazeOptions, Unknown};
pub use patch::read_patch;
#[cfg(feature = "pictures")]
pub use ros::RosMap;
pub use tables::{BODY, GRID, HEIGHTS, RULES, SHAPES, WALKER};
pub use write::{write_maze, write_numbers};

use super::numpy::Npy;
use super::raster::{is_esri, is_tiff, read_esri, read_tiff};
use crate::maze::Maze;
use crate::{Error, Limits};

/// Reads a maze from numbers, a pasted array, a drawn grid, thin walls, a Moving AI map, a NumPy
/// file, a raster, a level editor's file or a picture. O(bytes). Of the limits, only the one on memory applies.
///
/// A file that can be read in two ways is an error, which names the option that settles it. Titles
/// and headers that were skipped are in [`Maze::notes`].
///
/// ```
/// use gridways::format::{MazeOptions, read_maze};
/// use gridways::{Cell, Limits};
///
/// let legend = MazeOptions::new().wall("%").goal_mark("B");
/// let maze = read_maze(b"S.%\n%.B\n", &legend, &Limits::new())?;
/// assert_eq!(maze.goals(), [Cell::new(1, 2)]);
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_maze(bytes: &[u8], options: &MazeOptions, limits: &Limits) -> Result<Maze, Error> {
    let (budget, format) = (limits.start(), options.format_of(bytes));
    if format == MazeFormat::Npy {
        let Npy { data, dtype, shape, strides } = Npy::parse(bytes)?;
        return read_array(data, dtype, &shape, &strides, options, limits);
    }
    if options.format == MazeFormat::Auto && is_tiff(bytes) {
        options.check_kind(false, false)?;
        return raster::read(read_tiff(bytes, &budget)?, options, &budget);
    }
    let is_picture = matches!(format, MazeFormat::Picture | MazeFormat::Pixels);
    #[cfg(feature = "pictures")]
    if let Some(map) = RosMap::detect(bytes, options)? {
        return Err(Error::unreadable(format!(
            "this is a ROS map, whose cells are in '{}'; that file cannot be opened from here, so give it alone",
            gridways_core::internal::excerpt(map.image())
        )));
    }
    options.check_kind(!is_picture, is_picture)?;
    if is_picture {
        #[cfg(feature = "pictures")]
        return picture::read(bytes, options, &budget);
        #[cfg(not(feature = "pictures"))]
        return Err(Error::unreadable(
            "this is a picture; build gridways with its `pictures` feature to read it",
        ));
    }
    if !bytes.is_ascii() {
        budget.require(3 * bytes.len() as u64, "decoding this text")?;
    }
    options.text.read(bytes, |text| match Editor::of(text) {
        _ if options.format != MazeFormat::Auto => text::read(text, options, &budget),
        Some(_) if options.header != MazeHeader::Auto => {
            Err(Error::conflict("<<header>> is only for tables and drawn grids; leave it out"))
        }
        Some(editor) => editor.read(&options.text.decode(bytes)?, options, &budget),
        None if is_esri(text) => raster::read(read_esri(text, &budget)?, options, &budget),
        None => text::read(text, options, &budget),
    })
}
