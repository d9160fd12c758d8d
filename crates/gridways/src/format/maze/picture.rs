//! Pictures of mazes: from pixels to walls.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use super::cells::Cells;
use super::{MazeOptions, outline};
use crate::limits::Budget;
use crate::maze::Maze;
use crate::{Error, Size};

/// Lighter and darker must differ by this much to be floor and wall, not shades of one.
const LEAST_CONTRAST: usize = 40;

pub(super) fn read(bytes: &[u8], options: &MazeOptions, budget: &Budget) -> Result<Maze, Error> {
    if options.costs {
        return Err(Error::input(
            "a picture holds walls, not costs; leave out --costs, or save its levels as .npy",
        ));
    }
    let picture = decode(bytes, budget)?;
    let size = Size::new(picture.height(), picture.width());
    let mut levels = brightness(&picture);
    drop(picture);
    let darkest_light = threshold(&histogram(&levels));
    let mut cells = Cells::new(size, options, budget)?;
    for (row, index) in levels.chunks_exact_mut(size.cols as usize).zip(0..) {
        row.iter_mut().for_each(|level| *level = u8::from(*level >= darkest_light));
        let taken = cells.set_row(index, row);
        debug_assert!(taken.is_ok());
    }
    outline::enclose(cells.grid, budget)
}

/// Eight bits a channel, turned as a viewer shows it.
fn decode(bytes: &[u8], budget: &Budget) -> Result<DynamicImage, Error> {
    let unreadable = |cause: ImageError| {
        Error::input(match cause {
            ImageError::Unsupported(_) => {
                "this kind of picture is not read; save it as PNG, JPEG, GIF, BMP or PGM"
            }
            _ => "this picture is damaged or cut off; save it again",
        })
    };
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let mut reader = reader.map_err(|cause| unreadable(cause.into()))?;
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(budget.limits().max_memory().max(1 << 26));
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (cols, rows) = decoder.dimensions();
    let size = Size::checked(rows.into(), cols.into())?;
    let needed = 2 * decoder.total_bytes() + size.cells() as u64;
    budget.require(needed, &format!("reading a {size} picture"))?;
    // A JPEG decoder paints what is missing grey.
    if bytes.starts_with(&[0xFF, 0xD8])
        && bytes.windows(2).rposition(|pair| pair == [0xFF, 0xD9])
            < bytes.windows(2).rposition(|pair| pair == [0xFF, 0xDA])
    {
        return Err(Error::input("this picture is cut off; save it again"));
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    picture.apply_orientation(orientation);
    let colour = picture.color();
    Ok(match (colour.bytes_per_pixel() == colour.channel_count(), colour.has_alpha()) {
        (true, _) => picture,
        (false, true) => picture.into_rgba8().into(),
        (false, false) => picture.into_rgb8().into(),
    })
}

/// How light each pixel is, on white paper.
fn brightness(picture: &DynamicImage) -> Vec<u8> {
    let bytes = picture.as_bytes();
    match picture.color().channel_count() {
        1 => bytes.to_vec(),
        2 => levels(bytes.as_chunks().0, |&[grey, alpha]| [grey, grey, grey, alpha]),
        3 => levels(bytes.as_chunks().0, |&[red, green, blue]| [red, green, blue, 255]),
        _ => levels(bytes.as_chunks().0, |&pixel: &[u8; 4]| pixel),
    }
}

fn levels<P>(pixels: &[P], rgba: impl Fn(&P) -> [u8; 4]) -> Vec<u8> {
    let on_white =
        |level: u8, alpha: u8| 255 - (u16::from(255 - level) * u16::from(alpha) / 255) as u8;
    let luma = |[red, green, blue, alpha]: [u8; 4]| {
        let weighed = 77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue);
        on_white((weighed >> 8) as u8, alpha)
    };
    let strongest = |[red, green, blue, alpha]: [u8; 4]| on_white(red.max(green).max(blue), alpha);
    let (mut black, mut vivid, mut dark_ink, mut clear) = (0usize, 0usize, false, false);
    for pixel in pixels.iter().map(&rgba) {
        black += usize::from(strongest(pixel) < 96);
        vivid += usize::from((strongest(pixel) >= 128) & (luma(pixel) < 128));
        dark_ink |= usize::from(luma(pixel)) < 255 - LEAST_CONTRAST;
        clear |= pixel[3] < 128;
    }
    let has_white = || pixels.iter().any(|pixel| luma(rgba(pixel)) >= 192);
    match () {
        // White lines on nothing: what is drawn is the wall.
        () if clear && !dark_ink => pixels.iter().map(|pixel| 255 - rgba(pixel)[3]).collect(),
        // Among black walls, a red dot or a blue line is a mark on the floor.
        () if vivid > 0 && black > vivid && has_white() => {
            let is_vivid =
                |pixel: [u8; 4]| strongest(pixel) >= 128 && strongest(pixel) - luma(pixel) > 48;
            pixels
                .iter()
                .map(&rgba)
                .map(|pixel| if is_vivid(pixel) { 255 } else { luma(pixel) })
                .collect()
        }
        () => pixels.iter().map(|pixel| luma(rgba(pixel))).collect(),
    }
}

fn histogram(levels: &[u8]) -> [u64; 256] {
    // Four tables, so that a run of one level does not wait on one counter.
    let mut counts = [[0; 256]; 4];
    levels.iter().enumerate().for_each(|(at, &level)| counts[at % 4][usize::from(level)] += 1);
    std::array::from_fn(|level| counts.iter().map(|table| table[level]).sum())
}

/// The darkest level that is floor: midway between the mean of the dark and the mean of the light
/// (Ridler and Calvard's iteration).
fn threshold(counts: &[u64; 256]) -> u8 {
    let darkest = counts.iter().position(|&count| count > 0).unwrap_or(0);
    let lightest = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
    // A mask saved as it is has the levels 0 and 1.
    if (darkest, lightest) == (0, 1) {
        return 1;
    }
    if lightest - darkest < LEAST_CONTRAST {
        return if darkest + lightest < 256 { 255 } else { 0 };
    }
    let mean = |levels: std::ops::Range<usize>| {
        let total: u64 = levels.clone().map(|level| level as u64 * counts[level]).sum();
        (total / counts[levels].iter().sum::<u64>().max(1)) as usize
    };
    let step = |cut: usize, _| (mean(0..cut) + mean(cut..256)) / 2 + 1;
    (0..16).fold((darkest + lightest) / 2 + 1, step) as u8
}
