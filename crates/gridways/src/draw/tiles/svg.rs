//! A puzzle as SVG, which plays the moves in any viewer that supports SVG animation.

use gridways_core::internal::SizeExt;
use gridways_tiles::internal::Label;

use super::animation::{Animation, Slide};
use crate::Cell;

/// The side of a cell, and half the gap between two tiles.
const SIDE: u32 = 64;
const INSET: u32 = 3;

pub(super) fn render(animation: &Animation) -> String {
    let size = animation.start.size();
    let [width, height] = [size.cols, size.rows].map(|cells| cells * SIDE + 2 * INSET);
    let shrink = (f64::from(width.max(height)) / 720.0).max(1.0);
    let [shown_width, shown_height] = [width, height].map(|side| (f64::from(side) / shrink).ceil());
    let (tray, type_size) = (Animation::TRAY, (84 / animation.digits()).min(28));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{shown_width}\" height=\"{shown_height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"A {size} sliding puzzle\" \
         font-family=\"sans-serif\" font-weight=\"600\" font-size=\"{type_size}\" \
         text-anchor=\"middle\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"10\" fill=\"{tray}\"/>\n"
    );
    let mut slides_by_tile = vec![Vec::new(); size.cells()];
    for (number, step) in animation.steps.iter().enumerate() {
        step.slides.iter().for_each(|slide| slides_by_tile[slide.origin].push((number, slide)));
    }
    let (face, middle) = (SIDE - 2 * INSET, SIDE / 2 - INSET);
    for (cell, tile) in animation.tiles() {
        let (corner, colour) = (corner(cell), animation.colour(tile, cell));
        let animation = animate(animation, &slides_by_tile[size.index(cell)]);
        let tile = Label(tile);
        svg += &format!(
            "<g transform=\"translate({corner})\" fill=\"{colour}\">{animation}\
             <rect width=\"{face}\" height=\"{face}\" rx=\"6\"/>\
             <text x=\"{middle}\" y=\"{middle}\" dy=\".35em\" fill=\"{tray}\">{tile}</text></g>\n"
        );
    }
    svg + "</svg>\n"
}

fn corner(cell: Cell) -> String {
    format!("{} {}", cell.col * SIDE + 2 * INSET, cell.row * SIDE + 2 * INSET)
}

/// The SVG animation of one tile, from its slides and their indices in the solution.
fn animate(animation: &Animation, slides: &[(usize, &Slide)]) -> String {
    let (Some((_, first)), Some((_, last))) = (slides.first(), slides.last()) else {
        return String::new();
    };
    let (move_time, pause) =
        (f64::from(Animation::MOVE_TIME) / 100.0, f64::from(Animation::PAUSE) / 100.0);
    let seconds = 2.0 * pause + move_time * animation.steps.len() as f64;
    let mut keyframes = vec![(0.0, first.from)];
    for &(number, slide) in slides {
        let begins = pause + move_time * number as f64;
        keyframes.extend([(begins, slide.from), (begins + 0.6 * move_time, slide.to)]);
    }
    keyframes.push((seconds, last.to));
    let list = |item: &dyn Fn(f64, Cell) -> String| {
        keyframes.iter().map(|&(time, cell)| item(time, cell)).collect::<Vec<_>>().join(";")
    };
    let times = list(&|time, _| format!("{:.6}", time / seconds));
    let timing = format!("keyTimes=\"{times}\" dur=\"{seconds:.2}s\" repeatCount=\"indefinite\"");
    format!(
        "<animateTransform attributeName=\"transform\" type=\"translate\" values=\"{}\" {timing}/>\
         <animate attributeName=\"fill\" values=\"{}\" {timing}/>",
        list(&|_, cell| corner(cell)),
        list(&|_, cell| animation.colour(first.tile, cell).to_string())
    )
}
