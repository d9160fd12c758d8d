//! A drawing as pixels.

use gridways_core::internal::{Budget, SizeExt};

use super::checkpoint::PixelCheckpoint;
use super::colour::Colour;
use super::drawing::{Drawing, Shading, line};
use super::layout::Layout;
use super::{font, hexagons};
use crate::maze::Hex;
use crate::picture::{Picture, on_paper};
use crate::{Cell, Error, Grid};

/// The memory for each pixel: its colour, its palette index, and its share of the encoded file.
const BYTES_PER_PIXEL: u64 = 6;

pub(super) struct Raster {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) rgb: Vec<u8>,
}

impl Raster {
    fn fill(&mut self, y: i64, xs: std::ops::Range<i64>, colour: Colour) {
        if (0..self.height as i64).contains(&y) {
            let [left, right] = [xs.start, xs.end].map(|x| x.clamp(0, self.width as i64) as usize);
            let row = &mut self.rgb.as_chunks_mut().0[y as usize * self.width..];
            row[left..right].fill(colour.0);
        }
    }

    /// `width` is the distance between two opposite sides.
    fn hexagon(&mut self, hex: Hex, [x, y]: [f64; 2], width: f64, colour: Colour) {
        for row in (y - width) as i64..=(y + width) as i64 {
            let half = width * hexagons::half_width(hex, (row as f64 + 0.5 - y) / width);
            if half > 0.0 {
                self.fill(row, (x - half).round() as i64..(x + half).round() as i64, colour);
            }
        }
    }

    fn disc(&mut self, [x, y]: [i64; 2], diameter: i64, colour: Colour) {
        for row in 0..diameter {
            // Measured in half pixels from the centre, so that even diameters are round too.
            let height = 2 * row + 1 - diameter;
            let inset = (diameter - (diameter * diameter - height * height).isqrt()) / 2;
            let left = x - diameter / 2;
            self.fill(y - diameter / 2 + row, left + inset..left + diameter - inset, colour);
        }
    }
}

pub(super) fn render(drawing: &Drawing<'_>, budget: &Budget<'_>) -> Result<Raster, Error> {
    let (mut raster, layout) = match backdrop(drawing, budget)? {
        Some(backdrop) => backdrop,
        None => ground(drawing, budget)?,
    };
    let pixel = |point: [f64; 2]| layout.locate(point).map(|pixel| pixel as i64);
    let mut draw_line = |points: &[[f64; 2]], thickness, colour| {
        let pixels = points.windows(2).flat_map(|leg| line(pixel(leg[0]), pixel(leg[1])));
        pixels.for_each(|pixel| raster.disc(pixel, thickness, colour));
    };
    drawing.strokes().for_each(|stroke| draw_line(stroke, layout.stroke, Colour::PATH));
    drawing
        .signs()
        .iter()
        .for_each(|sign| draw_line(&sign.points, layout.thin_stroke(), sign.colour));
    let centre = |place| pixel(drawing.centre_of_place(place));
    // In a corridor one pixel wide, a larger mark would hide the wall.
    let diameter = if layout.radius > 1 { 2 * layout.radius } else { 1 };
    for (place, colour) in drawing.discs() {
        raster.disc(centre(place), diameter, colour);
    }
    let dot = font::dot_size(drawing.longest_label(), layout.cell);
    for (place, label, ink) in drawing.inked_labels() {
        font::write(label, centre(place), dot, |x, y| raster.fill(y, x..x + 1, ink));
    }
    Ok(raster)
}

fn ground(drawing: &Drawing<'_>, budget: &Budget<'_>) -> Result<(Raster, Layout), Error> {
    let (layout, size) = (Layout::of(drawing), drawing.grid.size());
    let [width, height] = layout.extent().map(|pixels| pixels as usize);
    budget.require(width as u64 * height as u64 * BYTES_PER_PIXEL, "this drawing")?;
    let mut checkpoint = PixelCheckpoint::new(budget);
    if let Some(hex) = drawing.hex() {
        let mut raster = Raster { width, height, rgb: Colour::GROUT.0.repeat(width * height) };
        for cell in size.iter() {
            checkpoint.spend(16)?;
            let side = layout.cell as f64 * layout.hexagon_share();
            raster.hexagon(hex, layout.locate(hex.centre(cell)), side, drawing.ground(cell));
        }
        return Ok((raster, layout));
    }
    let mut rgb = Colour::WALL.0.repeat(width * height);
    for row in 0..size.rows {
        checkpoint.spend(size.cols as usize)?;
        let span = layout.span(row);
        let band =
            &mut rgb.as_chunks_mut().0[span.start as usize * width..span.end as usize * width];
        let (first, copies) = band.split_at_mut(width);
        for col in 0..size.cols {
            let span = layout.span(col);
            first[span.start as usize..span.end as usize]
                .fill(drawing.ground(Cell::new(row, col)).0);
        }
        copies.chunks_exact_mut(width).for_each(|copy| copy.copy_from_slice(first));
    }
    Ok((Raster { width, height, rgb }, layout))
}

/// The picture that the maze was read from, unless shading would hide it.
pub(super) fn backdrop(
    drawing: &Drawing<'_>,
    budget: &Budget<'_>,
) -> Result<Option<(Raster, Layout)>, Error> {
    let size = drawing.grid.size();
    let (Some(file), Shading::Plain) = (drawing.picture, &drawing.shading) else { return Ok(None) };
    let picture = match Picture::decode(file, BYTES_PER_PIXEL, budget) {
        Ok(picture) if picture.size == size => picture,
        Err(error) if error.code().is_limit() => return Err(error),
        _ => return Ok(None),
    };
    let paper = picture.paper();
    let mut rgb = Vec::with_capacity(3 * size.cells());
    picture.map_rows(|colour| on_paper(colour, paper), |row| rgb.extend(row.as_flattened()));
    if !std::ptr::eq(drawing.floor, drawing.grid) {
        let pixels = size.iter().zip(rgb.as_chunks_mut().0);
        let tight = pixels.filter(|&(cell, _)| drawing.ground(cell) == Colour::TOO_TIGHT);
        tight.for_each(|(_, pixel)| *pixel = Colour::TOO_TIGHT.0);
    }
    let raster = Raster { width: size.cols as usize, height: size.rows as usize, rgb };
    Ok(Some((raster, Layout::of_picture(size, corridor_width(drawing.grid)))))
}

/// Estimates a corridor's width, as the lower quartile of the runs of open cells in about 32 rows.
fn corridor_width(grid: &Grid) -> i64 {
    let size = grid.size();
    let mut widths = Vec::new();
    for row in (0..size.rows).step_by((size.rows as usize / 32) | 1) {
        let open: Vec<bool> = (0..size.cols).map(|col| grid.is_open(Cell::new(row, col))).collect();
        widths.extend(open.split(|&open| !open).map(<[bool]>::len).filter(|&width| width > 0));
    }
    widths.sort_unstable();
    widths.get(widths.len() / 4).map_or(1, |&width| width as i64)
}
