//! Paths as GeoJSON, in the coordinates of their map.

use std::io::{self, Write};

use gridways_core::internal::ErrorExt;
use gridways_maze::internal::MazeExt;
use serde_json::{Value, json};

use super::raster::epsg_code;
use crate::Error;
use crate::maze::{Maze, Solution};

/// A collection of paths on one map, to be saved as GeoJSON.
///
/// ```
/// use gridways::format::{GeoJson, MazeOptions, read_maze};
/// use gridways::{Limits, maze};
///
/// let map = read_maze(b"SE", &MazeOptions::new().cell_size([10.0; 2]), &Limits::new())?;
/// let (mut paths, mut text) = (GeoJson::new(&map)?, Vec::new());
/// paths.push(&maze::solve(&map, &maze::SolveOptions::new(), &Limits::new())?);
/// paths.write(&mut text)?;
/// assert!(String::from_utf8(text)?.contains("[[5.0,5.0],[15.0,5.0]]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GeoJson {
    system: Option<u16>,
    features: Vec<Value>,
}

impl GeoJson {
    /// An empty collection. It is an error if `maze` has no frame.
    pub fn new(maze: &Maze) -> Result<Self, Error> {
        if maze.frame().is_none() {
            return Err(Error::conflict(
                "GeoJSON needs coordinates, and this map has none; give <<cell-size>>, or use a raster",
            ));
        }
        Ok(Self { system: maze.projection().and_then(epsg_code), features: Vec::new() })
    }

    /// Adds a line with the solution's status, cost and length. Without a path it has no geometry.
    pub fn push(&mut self, solution: &Solution) {
        self.push_line(
            solution.status.name(),
            solution.cost,
            solution.metres,
            solution.path_xy.as_deref(),
        );
    }

    /// As [`push`](Self::push), for a front end that keeps a solution as its fields.
    #[doc(hidden)]
    pub fn push_line(
        &mut self,
        status: &str,
        cost: Option<f64>,
        metres: Option<f64>,
        points: Option<&[[f64; 2]]>,
    ) {
        // A line needs two points, even if the start is the goal.
        let line = points.map(|points| points.repeat(if points.len() == 1 { 2 } else { 1 }));
        self.features.push(json!({
            "type": "Feature",
            "properties": { "status": status, "cost": cost, "metres": metres },
            "geometry": line.map(|line| json!({ "type": "LineString", "coordinates": line })),
        }));
    }

    /// Writes the collection. A system other than WGS 84 is named in the member `crs`, which GDAL reads.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        const WGS_84: u16 = 4326;
        let mut collection = json!({ "type": "FeatureCollection", "features": self.features });
        if let Some(code) = self.system.filter(|&code| code != WGS_84) {
            let name = format!("urn:ogc:def:crs:EPSG::{code}");
            collection["crs"] = json!({ "type": "name", "properties": { "name": name } });
        }
        writeln!(out, "{collection}")
    }
}
