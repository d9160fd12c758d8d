//! The best mesh that we can make for the `polyanya` crate: a constrained Delaunay triangulation of
//! the walls' corners alone, merged into convex polygons.

use std::collections::HashMap;
use std::error::Error;

use glam::Vec2;
use gridways::Cell;
use gridways::maze::Maze;
use polyanya::{Mesh, Trimesh};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

/// A cell's top left corner is at its column and row.
pub fn of(maze: &Maze) -> Result<Mesh, Box<dyn Error>> {
    let is_open = |x: i32, y: i32| maze.is_open(Cell::new(y as u32, x as u32));
    let (cols, rows) = (maze.size().cols as i32, maze.size().rows as i32);
    let mut triangles = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    for (lines, length, is_turned) in [(rows, cols, false), (cols, rows, true)] {
        let at = |along: i32, line: i32| if is_turned { (line, along) } else { (along, line) };
        let point = |(x, y): (i32, i32)| Point2::new(x.into(), y.into());
        for line in 0..=lines {
            let sides =
                |along| [line - 1, line].map(|line| at(along, line)).map(|(x, y)| is_open(x, y));
            let mut first = 0;
            for along in 1..=length {
                if sides(along) != sides(first) {
                    if sides(first)[0] != sides(first)[1] {
                        triangles
                            .add_constraint_edge(point(at(first, line)), point(at(along, line)))?;
                    }
                    first = along;
                }
            }
        }
    }
    let (mut mesh, mut numbers) =
        (Trimesh { vertices: Vec::new(), triangles: Vec::new() }, HashMap::new());
    for face in triangles.inner_faces() {
        let centre = face.center();
        if !is_open(centre.x as i32, centre.y as i32) {
            continue;
        }
        mesh.triangles.push(face.positions().map(|corner| {
            let (x, y) = (corner.x as i32, corner.y as i32);
            let [own, across, above, left] =
                [(x, y), (x - 1, y - 1), (x, y - 1), (x - 1, y)].map(|(x, y)| is_open(x, y));
            // Where two walls touch at a corner, each side gets a vertex of its own.
            let is_pinch = own == across && above == left && own != above;
            *numbers.entry((x, y, is_pinch && centre.y < corner.y)).or_insert_with(|| {
                mesh.vertices.push(Vec2::new(x as f32, y as f32));
                mesh.vertices.len() - 1
            })
        }));
    }
    let mut mesh = Mesh::try_from(mesh)?;
    while mesh.merge_polygons() {}
    mesh.bake();
    Ok(mesh)
}
