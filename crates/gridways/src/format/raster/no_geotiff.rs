//! The refusals of a build without the `rasters` feature.

use std::io::{self, Write};

use gridways_core::internal::{Budget, ErrorExt};

use super::Raster;
use crate::maze::Maze;
use crate::{Error, Table};

const ADVICE: &str = "TIFF is not built in; build gridways with its `rasters` feature";

pub(in crate::format) fn read(_: &[u8], _: &Budget) -> Result<Raster, Error> {
    Err(Error::unreadable(ADVICE))
}

pub(in crate::format) fn write<T>(
    _: &Table<T>,
    _: Option<&Maze>,
    _: &mut dyn Write,
) -> io::Result<()> {
    Err(io::Error::new(io::ErrorKind::Unsupported, ADVICE))
}
