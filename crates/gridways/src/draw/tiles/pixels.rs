//! A puzzle as a PNG, or as a GIF whose frames repaint only the cells of a move.

use gridways_core::internal::{Budget, ErrorExt};
use gridways_tiles::internal::Label;

use super::animation::{Animation, Slide, Step};
use crate::draw::raster::Raster;
use crate::draw::{encode, font};
use crate::{Cell, Error};

/// The colours of [`Canvas::pixels`]: the background, a misplaced tile, a tile on its goal, and a
/// tile that the goal does not name.
const PALETTE: [[u8; 3]; 4] =
    [Animation::TRAY.0, Animation::AWAY.0, Animation::HOME.0, Animation::UNNAMED.0];
/// The number of frames in one slide, and how long each but the last is shown, in 1/100 s.
const FRAMES: i64 = 4;
const FRAME_TIME: u16 = 4;

pub(super) fn png(animation: &Animation, budget: &Budget) -> Result<Vec<u8>, Error> {
    let Canvas { width, height, pixels, .. } = Painter::new(animation).start(budget)?;
    let rgb = pixels.into_iter().flat_map(|pixel| PALETTE[usize::from(pixel)]).collect();
    encode::png(&Raster { width: width as usize, height: height as usize, rgb }, budget)
}

pub(super) fn gif(animation: &Animation, budget: &Budget) -> Result<Vec<u8>, Error> {
    let painter = Painter::new(animation);
    let start = painter.start(budget)?;
    let too_large = || Error::too_large("a GIF has at most 65,535 pixels a side; draw an .svg");
    let [Ok(width), Ok(height)] = [start.width, start.height].map(u16::try_from) else {
        return Err(too_large());
    };
    let encoded = gif::Encoder::new(Vec::new(), width, height, PALETTE.as_flattened()).and_then(
        |mut encoder| {
            encoder.set_repeat(gif::Repeat::Infinite)?;
            encoder.write_frame(&start.into_frame(Animation::PAUSE))?;
            for (number, step) in (1..).zip(&animation.steps) {
                for frame in 1..=FRAMES {
                    let delay = match frame {
                        ..FRAMES => FRAME_TIME,
                        _ if number == animation.steps.len() => 2 * Animation::PAUSE,
                        _ => Animation::MOVE_TIME - (FRAMES as u16 - 1) * FRAME_TIME,
                    };
                    encoder.write_frame(&painter.sliding(step, frame).into_frame(delay))?;
                }
            }
            encoder.into_inner()
        },
    );
    encoded.map_err(|_| too_large())
}

/// A part of the picture.
struct Canvas {
    origin: [i64; 2],
    width: i64,
    height: i64,
    pixels: Vec<u8>,
}

impl Canvas {
    fn new(origin: [i64; 2], [width, height]: [i64; 2]) -> Self {
        Self { origin, width, height, pixels: vec![0; (width * height) as usize] }
    }

    fn plot(&mut self, x: i64, y: i64, colour: u8) {
        self.pixels[((y - self.origin[1]) * self.width + x - self.origin[0]) as usize] = colour;
    }

    fn into_frame(self, delay: u16) -> gif::Frame<'static> {
        let frame = gif::Frame::from_indexed_pixels(
            self.width as u16,
            self.height as u16,
            self.pixels,
            None,
        );
        let [left, top] = self.origin.map(|pixels| pixels as u16);
        gif::Frame { left, top, delay, dispose: gif::DisposalMethod::Keep, ..frame }
    }
}

struct Painter<'a> {
    animation: &'a Animation<'a>,
    /// The side of a cell, and half the gap between two tiles.
    side: i64,
    inset: i64,
    dot: i64,
}

impl<'a> Painter<'a> {
    fn new(animation: &'a Animation) -> Self {
        let size = animation.start.size();
        let legible = 6 * animation.digits() as i64 + 7;
        let side = (720 / i64::from(size.rows.max(size.cols))).min(80).max(legible);
        let inset = (side / 24).max(1);
        Self { animation, side, inset, dot: font::dot_size(animation.digits(), side - 2 * inset) }
    }

    fn corner(&self, cell: Cell) -> [i64; 2] {
        [cell.col, cell.row].map(|cells| i64::from(cells) * self.side + self.inset)
    }

    fn start(&self, budget: &Budget) -> Result<Canvas, Error> {
        let size = self.animation.start.size();
        let extent = self.corner(Cell::new(size.rows, size.cols)).map(|edge| edge + self.inset);
        budget.require(7 * (extent[0] * extent[1]) as u64, "drawing this puzzle")?;
        let mut canvas = Canvas::new([0, 0], extent);
        for (cell, tile) in self.animation.tiles() {
            self.tile(&mut canvas, tile, self.corner(cell), self.animation.is_home(tile, cell));
        }
        Ok(canvas)
    }

    fn sliding(&self, step: &Step, frame: i64) -> Canvas {
        let (one, other) = (step.slides[0].to, step.slides[step.slides.len() - 1].from);
        let (one, other) = (self.corner(one), self.corner(other));
        let extent = [0, 1].map(|axis| (one[axis] - other[axis]).abs() + self.side);
        let mut canvas = Canvas::new(one.min(other), extent);
        for &Slide { tile, from, to, .. } in &step.slides {
            let is_home = frame == FRAMES && self.animation.is_home(tile, to);
            let (from, to) = (self.corner(from), self.corner(to));
            let corner = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * frame / FRAMES);
            self.tile(&mut canvas, tile, corner, is_home);
        }
        canvas
    }

    fn tile(&self, canvas: &mut Canvas, tile: u32, [left, top]: [i64; 2], is_home: bool) {
        let (face, radius) = (self.inset..self.side - self.inset, 2 * self.inset);
        let colour = if self.animation.is_named(tile) { 1 + u8::from(is_home) } else { 3 };
        // How far a pixel lies into a rounded corner's square.
        let into_corner =
            |at: i64| (face.start + radius - at).max(at + 1 + radius - face.end).max(0);
        for y in face.clone() {
            for x in face
                .clone()
                .filter(|&x| into_corner(x).pow(2) + into_corner(y).pow(2) <= radius * (radius + 1))
            {
                canvas.plot(left + x, top + y, colour);
            }
        }
        let centre = [left + self.side / 2, top + self.side / 2];
        font::write(&Label(tile).to_string(), centre, self.dot, |x, y| canvas.plot(x, y, 0));
    }
}
