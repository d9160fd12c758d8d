//! The readers and writers of mazes. A file's format is detected from its content.

mod array;
mod cells;
mod census;
mod ends;
mod given_ends;
mod legend;
mod many;
mod options;
mod packer;
mod patch;
#[cfg(feature = "pictures")]
mod picture;
#[cfg(feature = "pictures")]
mod ros;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub use array::read_array;
use gridways_core::internal::LimitsExt;
pub use many::MazeFile;
pub use options::{MazeFormat, MazeHeader, MazeOptions, Unknown};
pub use patch::read_patch;
#[cfg(feature = "pictures")]
pub use ros::RosMap;
pub use tables::{BODY, GRID, RULES};
pub use write::{write_maze, write_numbers};

use super::numpy::Npy;
use crate::maze::Maze;
use crate::{Error, Limits};

/// Reads a maze from numbers, a pasted array, a drawn grid, thin walls, a Moving AI map, a NumPy
/// file or a picture. O(bytes). Of the limits, only the one on memory applies.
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
    let is_picture = matches!(format, MazeFormat::Picture | MazeFormat::Pixels);
    #[cfg(feature = "pictures")]
    if let Some(map) = RosMap::detect(bytes, options)? {
        return Err(gridways_core::internal::ErrorExt::unreadable(format!(
            "this is a ROS map, whose cells are in '{}'; that file cannot be opened from here, so give it alone",
            gridways_core::internal::excerpt(map.image())
        )));
    }
    options.check_kind(!is_picture, is_picture)?;
    if is_picture {
        #[cfg(feature = "pictures")]
        return picture::read(bytes, options, &budget);
        #[cfg(not(feature = "pictures"))]
        return Err(gridways_core::internal::ErrorExt::unreadable(
            "this is a picture; build gridways with its `pictures` feature to read it",
        ));
    }
    if !bytes.is_ascii() {
        budget.require(3 * bytes.len() as u64, "decoding this text")?;
    }
    options.text.read(bytes, |text| text::read(text, options, &budget))
}
