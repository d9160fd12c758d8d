//! A puzzle's steps as text, side by side.

use gridways_core::internal::{Budget, SizeExt};
use gridways_tiles::internal::Label;

use super::animation::Animation;
use crate::{Cell, Error};

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;

pub(super) fn render(
    animation: &Animation,
    coloured: bool,
    budget: &Budget,
) -> Result<String, Error> {
    let size = animation.start.size();
    let digits = animation.digits();
    let board_width = size.cols as usize * (digits + 1) - 1;
    let steps = animation.steps.len() + 1;
    let bytes_per_cell = digits + if coloured { 14 } else { 4 };
    budget.require(
        2 * steps as u64 * (size.cells() * bytes_per_cell) as u64,
        "drawing these steps",
    )?;
    let name_width = animation.steps.iter().map(|step| step.name.len()).max().unwrap_or(0);
    let caption_width = "start".len().max(animation.steps.len().to_string().len() + 1 + name_width);
    let width = board_width.max(caption_width) + GAP;
    let boards_per_row = ((PAGE_WIDTH + GAP) / width).max(1);
    let mut tiles = animation.start.tiles().to_vec();
    let mut page = String::new();
    for first in (0..steps).step_by(boards_per_row) {
        let mut lines = vec![String::new(); size.rows as usize + 1];
        for step in first..steps.min(first + boards_per_row) {
            let last = step.checked_sub(1).map(|before| &animation.steps[before]);
            let slides = last.map_or(&[][..], |last| &last.slides);
            slides
                .iter()
                .for_each(|slide| tiles.swap(size.index(slide.from), size.index(slide.to)));
            let caption = last.map_or("start".into(), |last| format!("{step} {}", last.name));
            lines[0] += &format!("{caption:width$}");
            for (cell @ Cell { row, col }, &tile) in size.iter().zip(&tiles) {
                let style = match tile {
                    _ if !coloured || tile == 0 => None,
                    _ if slides.iter().any(|slide| slide.to == cell) => Some("1;7"),
                    _ if !animation.is_named(tile) => Some("2"),
                    _ => animation.is_home(tile, cell).then_some("33"),
                };
                let line = &mut lines[row as usize + 1];
                *line += &label(tile, digits, style);
                *line += &" ".repeat(if col + 1 == size.cols { width - board_width } else { 1 });
            }
        }
        page += if first == 0 { "" } else { "\n" };
        for line in &lines[usize::from(steps == 1)..] {
            page.extend([line.trim_end(), "\n"]);
        }
    }
    Ok(page)
}

fn label(tile: u32, digits: usize, style: Option<&str>) -> String {
    match style {
        Some(style) => format!("\x1b[{style}m{:digits$}\x1b[0m", Label(tile)),
        None if tile == 0 => format!("{:>digits$}", "_"),
        None => format!("{:digits$}", Label(tile)),
    }
}
