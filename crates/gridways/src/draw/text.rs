//! A drawing as characters, plain or in a terminal's colours.

use std::collections::HashMap;
use std::fmt::Write;

use gridways_core::internal::Budget;

use super::checkpoint::PixelCheckpoint;
use super::colour::Colour;
use super::drawing::{Drawing, Shading, line};
use super::hexagons;
use crate::{Cell, Error};

pub(super) fn render(
    drawing: &Drawing<'_>,
    coloured: bool,
    budget: &Budget<'_>,
) -> Result<String, Error> {
    let size = drawing.grid.size();
    // In colour, two characters make a cell about square.
    let width = match drawing.longest_label() {
        0 => 1 + usize::from(coloured),
        longest => longest + 1,
    };
    // Rows of hexagons are indented by half a cell, so the cell width must be even. With hexagons in
    // columns, a line of text shows every second column, so a gap of one cell follows each.
    let (width, gap) = match drawing.hex() {
        Some(hex) if hex.has_columns() => (width.max(2), width.max(2)),
        Some(_) => (width.next_multiple_of(2) * (1 + usize::from(coloured && width == 2)), 0),
        None => (width, 0),
    };
    let indents =
        if drawing.hex().is_some() { u64::from(size.rows).pow(2) * width as u64 / 4 } else { 0 };
    let bytes_per_cell = (width + gap) as u64 + if coloured { 44 } else { 2 };
    budget.require(2 * (bytes_per_cell * size.cells() as u64 + indents), "this drawing")?;
    let marks = marks(drawing);
    // Thin walls are stored without the outer one.
    let border = i64::from(drawing.scale - 1);
    let span = |count: u32| (-border..i64::from(count) + border).map(|at| at as u32);
    let lines: Box<dyn Iterator<Item = (usize, Vec<Cell>)>> = match drawing.hex() {
        Some(hex) => Box::new(hexagons::text_lines(hex, size)),
        None => Box::new(
            span(size.rows)
                .map(|row| (0, span(size.cols).map(|col| Cell::new(row, col)).collect())),
        ),
    };
    let (mut text, mut checkpoint) = (String::new(), PixelCheckpoint::new(budget));
    for (indent, places) in lines.filter(|line| !line.1.is_empty()) {
        let (mut current, mut spaces) = (None, indent * (width + gap) / 2);
        for place in places {
            checkpoint.spend(8)?;
            if spaces > 0 {
                text.extend(current.take().map(|_| "\x1B[0m"));
                text.extend(std::iter::repeat_n(' ', spaces));
            }
            spaces = gap;
            let (symbol, colour) =
                marks.get(&place).copied().unwrap_or_else(|| ground(drawing, place));
            if coloured && current.replace(colour) != Some(colour) {
                let ([r, g, b], [ink_r, ink_g, ink_b]) = (colour.0, colour.ink().0);
                let _ = write!(text, "\x1B[48;2;{r};{g};{b};38;2;{ink_r};{ink_g};{ink_b}m");
            }
            let _ = match drawing.labels.get(&place) {
                Some(label) => write!(text, "{label:>width$}"),
                None if coloured && !marks.contains_key(&place) => write!(text, "{:width$}", ""),
                None => write!(text, "{symbol:>width$}"),
            };
        }
        text.push_str(if coloured { "\x1B[0m\n" } else { "\n" });
    }
    Ok(text)
}

fn marks(drawing: &Drawing<'_>) -> HashMap<Cell, (char, Colour)> {
    let sign = |(place, symbol)| (place, (symbol, drawing.ground(place)));
    let signs = drawing.text_signs().filter(|&(place, _)| drawing.obstacle(place).is_none());
    let mut marks = HashMap::from_iter(signs.map(sign));
    for &place in &drawing.steps {
        marks.entry(place).or_insert(('*', Colour::PATH)).1 = Colour::PATH;
    }
    // An any-angle path turns at corners of walls. Each is shown in an open cell that touches it.
    let nearest_open = |[row, col]: [f64; 2]| {
        let sides = |at: f64| [at.floor() as i64, at.ceil() as i64];
        let cells = sides(row).map(|row| sides(col).map(|col| [row, col]));
        let cells = cells.as_flattened();
        let is_open =
            |[row, col]: [i64; 2]| drawing.grid.is_open(Cell::new(row as u32, col as u32));
        (0..4)
            .filter(|&at| is_open(cells[at]))
            .min_by_key(|&at| is_open(cells[3 - at]))
            .map_or(cells[0], |at| cells[at])
    };
    for leg in drawing.points.windows(2).filter(|_| !drawing.is_board && drawing.steps.is_empty()) {
        let places = line(nearest_open(leg[0]), nearest_open(leg[1]))
            .map(|[row, col]| Cell::new(row as u32, col as u32));
        let shown = places.filter(|&place| !drawing.path.is_empty() || drawing.grid.is_open(place));
        marks.extend(shown.map(|place| (place, ('*', Colour::PATH))));
    }
    for (place, colour) in drawing.discs() {
        let symbol = match colour {
            Colour::START => 'S',
            Colour::GOAL => 'E',
            _ => '*',
        };
        marks.insert(place, (symbol, colour));
    }
    marks
}

fn ground(drawing: &Drawing<'_>, place: Cell) -> (char, Colour) {
    const REGIONS: &[u8; 36] = b"123456789abcdefghijklmnopqrstuvwxyz0";
    if let Some(colour) = drawing.obstacle(place) {
        return (if colour == Colour::TOO_TIGHT { '+' } else { '#' }, colour);
    }
    let index = drawing.index(place);
    let symbol = match &drawing.shading {
        Shading::Regions(labels) if labels[index] != 0 => {
            REGIONS[(labels[index] as usize - 1) % 36]
        }
        Shading::Heat(heat) if drawing.labels.is_empty() && !heat[index].is_nan() => {
            b'0' + (heat[index] * 9.0).round() as u8
        }
        _ => b'.',
    };
    (symbol.into(), drawing.ground(place))
}
