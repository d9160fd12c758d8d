//! Tables and paths as files that have the frame of their maze.

use std::path::PathBuf;

use gridways::format::{GeoJson, TableFormat, TableValue, write_raster};
use gridways::{Error, Table, maze, write_whole};
use gridways_core::internal::{ErrorExt, TableExt};
use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::fault::Result;

/// A solution's status, cost, metres and points.
type Line = (String, Option<f64>, Option<f64>, Option<Vec<[f64; 2]>>);

#[derive(FromPyObject)]
pub(super) enum Content<'py> {
    Floats(PyReadonlyArray2<'py, f64>),
    Labels(PyReadonlyArray2<'py, u32>),
    Sources(PyReadonlyArray2<'py, i32>),
    Paths(Vec<Line>),
}

pub(super) fn save(maze: &maze::Maze, file: PathBuf, content: Content) -> Result<()> {
    let lines = match content {
        Content::Floats(array) => return save_table(maze, file, &array),
        Content::Labels(array) => return save_table(maze, file, &array),
        Content::Sources(array) => return save_table(maze, file, &array),
        Content::Paths(lines) => lines,
    };
    if !file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("geojson")) {
        return Err(Error::invalid("a path is saved as GeoJSON; end the name in .geojson").into());
    }
    let mut paths = GeoJson::new(maze)?;
    for (status, cost, metres, points) in lines {
        paths.push_line(&status, cost, metres, points.as_deref());
    }
    Ok(write_whole(&file, |out| paths.write(out))?)
}

fn save_table<T: Element + TableValue>(
    maze: &maze::Maze,
    file: PathBuf,
    array: &PyReadonlyArray2<T>,
) -> Result<()> {
    let (format, size) = (TableFormat::from_path(&file)?, maze.size());
    format.check_for(maze)?;
    if array.shape() != [size.rows as usize, size.cols as usize] {
        return Err(Error::invalid(format!(
            "this table is not {size}, as the maze is; give a value for each cell"
        ))
        .into());
    }
    let table = Table::new(size, array.as_array().iter().copied().collect());
    Ok(write_whole(&file, |out| write_raster(&table, format, maze, out))?)
}
