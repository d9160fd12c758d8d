//! A raster as a maze.

use gridways_core::internal::{Budget, ErrorExt};
use gridways_maze::internal::MazeExt;

use super::cells::{Parsed, read_cells};
use super::ends;
use super::legend::{Alphabet, Legend, Symbol};
use super::options::{MazeHeader, MazeOptions};
use crate::Error;
use crate::format::Raster;
use crate::format::raster::Samples;
use crate::maze::Maze;

pub(super) fn read(raster: Raster, options: &MazeOptions, budget: &Budget) -> Result<Maze, Error> {
    if options.header != MazeHeader::Auto {
        return Err(Error::conflict("a raster has its own header; leave out <<header>>"));
    }
    let Raster { size, samples, frame, projection, .. } = raster;
    let legend = Legend::new(options, Alphabet::Numbers)?.for_raster();
    let mut parsed = if legend.takes_as_they_are(&samples) {
        Parsed::of_samples(size, samples, legend, budget)?
    } else {
        budget.require(12 * size.cells() as u64, "reading this raster")?;
        // A number that an option names is compared as the raster stores it.
        let is_narrow = matches!(samples, Samples::Narrow(_));
        let named = Vec::from_iter(legend.named_numbers().filter(|_| is_narrow));
        let as_named = |value: f64| named.iter().find(|&&it| it as f32 == value as f32).copied();
        let (values, symbol) =
            (samples.into_wide(), |&it: &f64| Symbol::Number(as_named(it).unwrap_or(it)));
        read_cells(size, legend, budget, |cells| {
            let mut rows = values.chunks(size.cols as usize).zip(0..);
            rows.try_for_each(|(values, row)| cells.push(row, values.iter().map(symbol), None))
        })?
    };
    parsed.maze =
        frame.into_iter().try_fold(parsed.maze, Maze::with_frame)?.with_projection(projection);
    ends::settle(parsed, options)
}
