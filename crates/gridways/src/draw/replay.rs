//! A search as a GIF, whose frames uncover the finished picture a few cells at a time.

use std::ops::Range;

use gridways_core::internal::{Budget, ErrorExt, SizeExt};

use super::checkpoint::PixelCheckpoint;
use super::drawing::{Drawing, Shading};
use super::layout::Layout;
use super::{encode, raster};
use crate::{Cell, Error};

const MAX_FRAMES: usize = 200;
const MIN_FRAMES: usize = 8;
/// The most pixels in all frames together. A large picture therefore gets fewer frames.
const MAX_PIXELS: usize = 1 << 27;
/// In hundredths of a second: the whole search, and the pause at its end.
const DURATION: usize = 800;
const PAUSE: u16 = 250;

pub(super) fn gif(drawing: &Drawing<'_>, budget: &Budget<'_>) -> Result<Vec<u8>, Error> {
    let layout = Layout::of(drawing);
    let too_large = || Error::too_large("a GIF has at most 65,535 pixels a side; draw a .png");
    let [Ok(width), Ok(height)] = layout.extent().map(u16::try_from) else {
        return Err(too_large());
    };
    let pixels = usize::from(width) * usize::from(height);
    budget.require(16 * pixels as u64, "this animation")?;
    if drawing.hex().is_some() || matches!(drawing.shading, Shading::Regions(_)) {
        return redrawn(drawing, [width, height], budget);
    }
    // The bare maze and the finished picture are stacked into one raster, to get one palette.
    let bare = Drawing {
        shading: Shading::Plain,
        labels: Default::default(),
        picture: None,
        ..drawing.clone()
    };
    let mut both = raster::render(&bare, budget)?;
    both.rgb.extend(raster::render(drawing, budget)?.rgb);
    both.height *= 2;
    let paletted =
        encode::with_palette(&both, budget)?.filter(|[palette, _]| palette.len() < 3 * 256);
    let Some([mut palette, indices]) = paletted else {
        return encode::gif(&raster::render(drawing, budget)?, budget);
    };
    let ((first, last), transparent_index) = (indices.split_at(pixels), (palette.len() / 3) as u8);
    palette.extend([0; 3]);
    let frames = (MAX_PIXELS / pixels).clamp(MIN_FRAMES, MAX_FRAMES);
    let batches = drawing.touched.chunks(drawing.touched.len().div_ceil(frames));
    let (count, mut checkpoint) = (batches.len(), PixelCheckpoint::new(budget));
    let delay = (DURATION / count).min(30) as u16;
    let finished =
        Finished { pixels: last, width: width.into(), transparent_index, drawing, layout };
    let mut encoder =
        gif::Encoder::new(Vec::new(), width, height, &palette).map_err(|_| too_large())?;
    let opening =
        gif::Frame { width, height, delay: 50, buffer: first.into(), ..gif::Frame::default() };
    encoder
        .set_repeat(gif::Repeat::Infinite)
        .and_then(|()| encoder.write_frame(&opening))
        .map_err(|_| too_large())?;
    for (number, places) in (1..).zip(batches) {
        let frame = finished.uncover(places, if number == count { PAUSE } else { delay });
        checkpoint.spend(frame.buffer.len())?;
        encoder.write_frame(&frame).map_err(|_| too_large())?;
    }
    encoder.into_inner().map_err(|_| too_large())
}

/// Renders each frame in full. Hexagons need this since a rectangular update would also reveal parts of
/// their neighbours, and union-find sets since they change colour as they merge.
fn redrawn(
    drawing: &Drawing<'_>,
    [width, height]: [u16; 2],
    budget: &Budget<'_>,
) -> Result<Vec<u8>, Error> {
    let too_large = |_| Error::too_large("this animation is too large for a GIF; draw a .png");
    let (touched, size) = (&drawing.touched, drawing.size());
    let pixels = usize::from(width) * usize::from(height);
    let count = (MAX_PIXELS / 4 / pixels).clamp(MIN_FRAMES, MAX_FRAMES / 2).min(touched.len());
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(too_large)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(too_large)?;
    let cells = Vec::from_iter(touched.iter().map(|&place| size.cell(drawing.index(place))));
    for number in 1..=count {
        let (shown, hidden) = cells.split_at(cells.len() * number / count);
        let mut frame = Drawing { picture: None, ..drawing.clone() };
        if let Shading::Heat(heat) = &mut frame.shading {
            hidden.iter().for_each(|&cell| heat[size.index(cell)] = f32::NAN);
            hidden.iter().for_each(|&cell| drop(frame.labels.remove(&drawing.place(cell))));
        } else {
            // Union-find visits the cells in reading order.
            let joins = drawing.joins.iter().take_while(|pair| Some(&pair[0]) <= shown.last());
            frame = frame.sets(shown, &Vec::from_iter(joins.copied()));
        }
        let delay = if number == count { PAUSE } else { (DURATION / count).min(30) as u16 };
        let image = encode::gif_frame(&raster::render(&frame, budget)?, [width, height], budget)?;
        encoder.write_frame(&gif::Frame { delay, ..image }).map_err(too_large)?;
        budget.check().map_err(Error::stopped)?;
    }
    encoder.into_inner().map_err(too_large)
}

/// The last frame, as palette indices.
struct Finished<'a> {
    pixels: &'a [u8],
    width: usize,
    /// The palette index that is transparent.
    transparent_index: u8,
    drawing: &'a Drawing<'a>,
    layout: Layout,
}

impl Finished<'_> {
    /// The columns and rows of a place's pixels. With thin walls, the gaps to its right and
    /// below it take its colour, so they are included.
    fn area(&self, place: Cell) -> [Range<usize>; 2] {
        [place.col, place.row].map(|index| {
            let last = self.layout.span(index + self.drawing.scale - 1);
            self.layout.span(index).start as usize..last.end as usize
        })
    }

    /// A frame that is transparent except at these `places`.
    fn uncover(&self, places: &[Cell], delay: u16) -> gif::Frame<'static> {
        let areas = || places.iter().map(|&place| self.area(place));
        let [left, top] =
            [0, 1].map(|axis| areas().map(|area| area[axis].start).min().unwrap_or(0));
        let [right, bottom] =
            [0, 1].map(|axis| areas().map(|area| area[axis].end).max().unwrap_or(0));
        let mut buffer = vec![self.transparent_index; (right - left) * (bottom - top)];
        for [xs, ys] in areas() {
            for y in ys {
                let row = &mut buffer[(y - top) * (right - left)..][xs.start - left..xs.end - left];
                row.copy_from_slice(&self.pixels[y * self.width..][xs.clone()]);
            }
        }
        let [left, top, width, height] =
            [left, top, right - left, bottom - top].map(|it| it as u16);
        let (transparent, buffer) = (Some(self.transparent_index), buffer.into());
        gif::Frame { left, top, width, height, delay, transparent, buffer, ..gif::Frame::default() }
    }
}

#[cfg(test)]
mod tests {
    use image::AnimationDecoder;

    use super::*;
    use crate::Limits;
    use crate::draw::Medium;
    use crate::format::{MazeOptions, read_maze};
    use crate::maze::{TraceOptions, trace};

    #[test]
    fn the_frames_end_in_the_still_picture() {
        for text in ["S.#.\n..#.\n...E\n", "+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+\n"] {
            let limits = Limits::new();
            let maze = read_maze(text.as_bytes(), &MazeOptions::new(), &limits).unwrap();
            let cells = trace(&maze, &TraceOptions::new(), &limits)
                .unwrap()
                .answer()
                .unwrap()
                .cells
                .unwrap();
            let drawing = Drawing::of_solution(&maze, &[]).trace(&cells);
            let [gif, png] =
                [Medium::Gif, Medium::Png].map(|medium| drawing.render(medium, &limits).unwrap());
            let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(gif)).unwrap();
            let frames = decoder.into_frames().collect_frames().unwrap();
            let still = image::load_from_memory(&png).unwrap().into_rgba8();
            assert_eq!(frames.len(), 1 + cells.len());
            assert!(*frames[0].buffer() != still && *frames[cells.len()].buffer() == still);
        }
    }
}
