//! Pixels into PNG and GIF files.

use std::collections::HashMap;
use std::io::Write;

use gridways_core::internal::{Budget, ErrorExt};

use super::checkpoint::PixelCheckpoint;
use super::raster::Raster;
use crate::Error;

pub(super) fn png(raster: &Raster, budget: &Budget) -> Result<Vec<u8>, Error> {
    fn too_large<E>(_: E) -> Error {
        Error::too_large("this drawing is too large for a PNG; draw a smaller board")
    }
    let mut file = Vec::new();
    let side = |pixels: usize| u32::try_from(pixels).unwrap_or(u32::MAX);
    let mut encoder = png::Encoder::new(&mut file, side(raster.width), side(raster.height));
    // Thorough compression takes seconds on a large maze.
    if raster.rgb.len() > 1 << 23 {
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
    }
    let indexed = with_palette(raster, budget)?.map(|[palette, indices]| {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
        encoder.set_filter(png::Filter::NoFilter);
        indices
    });
    if indexed.is_none() {
        encoder.set_color(png::ColorType::Rgb);
    }
    let mut writer = encoder.write_header().map_err(too_large)?;
    let (mut stream, mut checkpoint) =
        (writer.stream_writer_with_size(1 << 16).map_err(too_large)?, PixelCheckpoint::new(budget));
    for pixels in indexed.as_ref().unwrap_or(&raster.rgb).chunks(1 << 16) {
        stream.write_all(pixels).map_err(too_large)?;
        checkpoint.spend(pixels.len())?;
    }
    stream.finish().map_err(too_large)?;
    writer.finish().map_err(too_large)?;
    Ok(file)
}

pub(super) fn gif(raster: &Raster, budget: &Budget) -> Result<Vec<u8>, Error> {
    let too_large = || Error::too_large("a GIF has at most 65,535 pixels a side; draw a .png");
    let width = u16::try_from(raster.width).map_err(|_| too_large())?;
    let height = u16::try_from(raster.height).map_err(|_| too_large())?;
    let frame = gif_frame(raster, [width, height], budget)?;
    let encoded = gif::Encoder::new(Vec::new(), width, height, &[]).and_then(|mut encoder| {
        encoder.write_frame(&frame)?;
        encoder.into_inner()
    });
    encoded.map_err(|_| too_large())
}

pub(super) fn gif_frame(
    raster: &Raster,
    [width, height]: [u16; 2],
    budget: &Budget,
) -> Result<gif::Frame<'static>, Error> {
    Ok(match with_palette(raster, budget)? {
        Some([palette, indices]) => {
            gif::Frame::from_palette_pixels(width, height, indices, palette, None)
        }
        None => gif::Frame::from_rgb_speed(width, height, &raster.rgb, 20),
    })
}

/// The palette and each pixel's index in it, if there are at most 256 colours.
pub(super) fn with_palette(
    raster: &Raster,
    budget: &Budget,
) -> Result<Option<[Vec<u8>; 2]>, Error> {
    let mut places: HashMap<[u8; 3], u8> = HashMap::new();
    let mut palette = Vec::new();
    // A direct-mapped cache of recent colours avoids the hash map for nearly every pixel.
    let mut recent = [(u32::MAX, 0); 1024];
    let mut indices = Vec::with_capacity(raster.width * raster.height);
    let mut checkpoint = PixelCheckpoint::new(budget);
    for row in raster.rgb.as_chunks().0.chunks(raster.width) {
        checkpoint.spend(row.len())?;
        for &[red, green, blue] in row {
            let key = u32::from_le_bytes([red, green, blue, 0]);
            let slot = &mut recent[(key.wrapping_mul(0x9E37_79B1) >> 22) as usize];
            if slot.0 != key {
                if !places.contains_key(&[red, green, blue]) {
                    let Ok(place) = u8::try_from(places.len()) else { return Ok(None) };
                    places.insert([red, green, blue], place);
                    palette.extend([red, green, blue]);
                }
                *slot = (key, places[&[red, green, blue]]);
            }
            indices.push(slot.1);
        }
    }
    Ok(Some([palette, indices]))
}
