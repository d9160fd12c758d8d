//! `--out` and `--flow`: a table of labels, distances or steps.

use std::io::{self, Write};
use std::path::Path;

use clap::Arg;
use gridways::Table;
use gridways::format::{TableFormat, TableValue, write_raster, write_table};
use gridways::maze::Maze;

use crate::command::file_flag;
use crate::console::Console;
use crate::failure::Failure;
use crate::files::is_stdio;

pub(crate) fn distances_flag() -> Arg {
    let help = "Save the table as FILE.npy, .csv, .tif or .asc, in place of printing it; an unreachable cell is inf, or no data";
    file_flag("out", "FILE", help)
}

/// Where a table goes, if anywhere.
pub(crate) struct TableOut<'a>(Option<(&'a Path, TableFormat)>);

impl<'a> TableOut<'a> {
    /// Checks the file's extension. Call this before the search, so that a wrong name fails early.
    pub(crate) fn new(path: Option<&'a Path>, console: &Console) -> Result<Self, Failure> {
        if console.json && path.is_some_and(is_stdio) {
            return Err(Failure::usage(
                "a table saved to - prints CSV, not JSON; name a file, or leave out --json",
            ));
        }
        Ok(Self(path.zip(path.map(TableFormat::from_path).transpose()?)))
    }

    pub(crate) fn is_asked(&self) -> bool {
        self.0.is_some()
    }

    /// Whether the table goes to standard output.
    pub(crate) fn is_printed(&self) -> bool {
        self.0.is_some_and(|(path, _)| is_stdio(path))
    }

    pub(crate) fn save(
        &self,
        table: &Table<impl TableValue>,
        console: &mut Console,
    ) -> Result<(), Failure> {
        self.save_with(console, |format, out| write_table(table, format, out))
    }

    /// Refuses a format that cannot hold the frame of `maze`.
    pub(crate) fn check_for(&self, maze: &Maze) -> Result<(), Failure> {
        Ok(self.0.map_or(Ok(()), |(_, format)| format.check_for(maze))?)
    }

    pub(crate) fn is_raster(&self) -> bool {
        self.0.is_some_and(|(_, format)| matches!(format, TableFormat::Tif | TableFormat::Asc))
    }

    /// As [`save`](Self::save), and a raster gets the frame of `maze`.
    pub(crate) fn save_on(
        &self,
        maze: &Maze,
        table: &Table<impl TableValue>,
        console: &mut Console,
    ) -> Result<(), Failure> {
        self.check_for(maze)?;
        self.save_with(console, |format, out| write_raster(table, format, maze, out))
    }

    pub(crate) fn save_with(
        &self,
        console: &mut Console,
        write: impl FnOnce(TableFormat, &mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let Some((path, format)) = self.0 else { return Ok(()) };
        console.save(path, |out| write(format, out))
    }
}
