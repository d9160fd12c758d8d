//! A drawing as SVG: one path element for each colour, made of runs of cells.

use std::collections::BTreeMap;
use std::fmt::Write;

use gridways_core::internal::{Budget, SizeExt};

use super::checkpoint::PixelCheckpoint;
use super::colour::Colour;
use super::layout::Layout;
use super::{Drawing, hexagons};
use crate::maze::Hex;
use crate::{Cell, Error};

pub(super) fn render(drawing: &Drawing<'_>, budget: &Budget<'_>) -> Result<String, Error> {
    #[cfg(feature = "pictures")]
    if let Some((picture, layout)) = super::raster::backdrop(drawing, budget)? {
        use base64::prelude::{BASE64_STANDARD, Engine};
        let data = BASE64_STANDARD.encode(super::encode::png(&picture, budget)?);
        let [width, height] = layout.extent();
        let image = format!(
            "<image width=\"{width}\" height=\"{height}\" style=\"image-rendering:pixelated\" \
             href=\"data:image/png;base64,{data}\"/>\n"
        );
        return Ok(document(drawing, &layout, &image));
    }
    let layout = Layout::of(drawing);
    let ground = match drawing.hex() {
        Some(hex) => honeycomb(drawing, hex, &layout, budget)?,
        None => ground(drawing, &layout, budget)?,
    };
    Ok(document(drawing, &layout, &ground))
}

/// Rounds to a hundredth of a pixel, to keep the text short.
fn rounded(point: [f64; 2]) -> [f64; 2] {
    point.map(|pixels| (pixels * 100.0).round() / 100.0 + 0.0)
}

fn honeycomb(
    drawing: &Drawing<'_>,
    hex: Hex,
    layout: &Layout,
    budget: &Budget<'_>,
) -> Result<String, Error> {
    budget.require(
        4 * 96 * drawing.size().cells() as u64,
        "this drawing as SVG (a PNG is smaller)",
    )?;
    let corners = hexagons::corners(hex).map(|corner| corner.map(|it| it * layout.hexagon_share()));
    let (mut shapes, mut checkpoint) =
        (BTreeMap::<Colour, String>::new(), PixelCheckpoint::new(budget));
    for cell in drawing.size().iter() {
        checkpoint.spend(256)?;
        let (shape, [row, col]) =
            (shapes.entry(drawing.ground(cell)).or_default(), hex.centre(cell));
        for ([down, right], command) in corners.into_iter().zip("MLLLLL".chars()) {
            let [x, y] = rounded(layout.locate([row + down, col + right]));
            let _ = write!(shape, "{command}{x} {y}");
        }
        shape.push('z');
    }
    let [width, height] = layout.extent();
    let mut svg = format!("<path fill=\"{}\" d=\"M0 0H{width}V{height}H0z\"/>\n", Colour::GROUT);
    for (colour, shape) in shapes {
        let _ = writeln!(svg, "<path fill=\"{colour}\" d=\"{shape}\"/>");
    }
    Ok(svg)
}

fn ground(drawing: &Drawing<'_>, layout: &Layout, budget: &Budget<'_>) -> Result<String, Error> {
    let size = drawing.grid.size();
    let mut shapes: BTreeMap<Colour, String> = BTreeMap::new();
    let (mut bytes, mut checkpoint) = (0, PixelCheckpoint::new(budget));
    for row in 0..size.rows {
        let (top, height) = (layout.span(row).start, layout.span(row).end - layout.span(row).start);
        let mut first = 0;
        while first < size.cols {
            let colour = drawing.ground(Cell::new(row, first));
            let differs = |&col: &u32| drawing.ground(Cell::new(row, col)) != colour;
            let end = (first + 1..size.cols).find(differs).unwrap_or(size.cols);
            if colour != Colour::WALL {
                let (left, right) = (layout.span(first).start, layout.span(end - 1).end);
                let shape = shapes.entry(colour).or_default();
                let before = shape.len();
                let _ = write!(shape, "M{left} {top}H{right}v{height}H{left}z");
                bytes += (shape.len() - before) as u64;
                // Allow for two later copies of the text, and for a string's spare capacity.
                budget.require(4 * bytes, "this drawing as SVG (a PNG is smaller)")?;
            }
            checkpoint.spend((end - first) as usize + 16)?;
            first = end;
        }
    }
    let [width, height] = layout.extent();
    let mut svg = format!(
        "<g shape-rendering=\"crispEdges\">\n<path fill=\"{}\" d=\"M0 0H{width}V{height}H0z\"/>\n",
        Colour::WALL
    );
    for (colour, shape) in shapes {
        let _ = writeln!(svg, "<path fill=\"{colour}\" d=\"{shape}\"/>");
    }
    Ok(svg + "</g>\n")
}

fn document(drawing: &Drawing<'_>, layout: &Layout, ground: &str) -> String {
    let [width, height] = layout.extent();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">\n{ground}"
    );
    let centre = |place: Cell| rounded(layout.locate(drawing.centre_of_place(place)));
    let mut draw_line = |points: &[[f64; 2]], thickness: i64, colour: Colour| {
        let points = points.iter().map(|&point| rounded(layout.locate(point)));
        let _ = writeln!(
            svg,
            "<polyline fill=\"none\" stroke=\"{colour}\" stroke-width=\"{thickness}\" stroke-linejoin=\"round\" \
             stroke-linecap=\"round\" points=\"{}\"/>",
            Vec::from_iter(points.map(|[x, y]| format!("{x},{y}"))).join(" ")
        );
    };
    drawing.strokes().for_each(|stroke| draw_line(stroke, layout.stroke, Colour::PATH));
    drawing
        .signs()
        .iter()
        .for_each(|sign| draw_line(&sign.points, layout.thin_stroke(), sign.colour));
    for (place, colour) in drawing.discs() {
        let ([x, y], radius) = (centre(place), layout.radius);
        let _ = writeln!(svg, "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{colour}\"/>");
    }
    let font = layout.cell * 4 / (3 * drawing.longest_label() as i64).max(10);
    for (place, label, ink) in drawing.inked_labels().filter(|_| font >= 5) {
        let [x, y] = centre(place);
        let _ = writeln!(
            svg,
            "<text x=\"{x}\" y=\"{y}\" dy=\".35em\" text-anchor=\"middle\" \
             font-family=\"sans-serif\" font-size=\"{font}\" fill=\"{ink}\">{label}</text>"
        );
    }
    svg + "</svg>\n"
}
