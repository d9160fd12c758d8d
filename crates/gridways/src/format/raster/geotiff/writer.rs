//! Writing a table as an uncompressed GeoTIFF.

use std::io::{self, Cursor, Seek, Write};

use gridways_maze::internal::MazeExt;
use tiff::TiffResult;
use tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKind, TiffKindBig, TiffKindStandard};
use tiff::tags::Tag;

use super::{BLACK_IS_ZERO, placement};
use crate::format::table::{TableValue, write_items};
use crate::maze::Maze;
use crate::{Size, Table};

const STRIP_BYTES: u64 = 1 << 18;

/// A table of more bytes is written as BigTIFF. That leaves room below 4 GiB for the tags.
const MAX_STANDARD_BYTES: u64 = 0xF000_0000;

/// The encoder needs an output that can seek, so it makes only the tags, in memory. The numbers follow
/// them, straight from the table.
pub(in crate::format) fn write<T: TableValue>(
    table: &Table<T>,
    maze: Option<&Maze>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let is_big = (table.size().cells() * T::BYTES) as u64 > MAX_STANDARD_BYTES;
    let head = if is_big { head::<T, TiffKindBig> } else { head::<T, TiffKindStandard> };
    // The head's length does not depend on the offsets that it holds.
    let length = head(table.size(), maze, 0).map_err(io::Error::other)?.len();
    out.write_all(&head(table.size(), maze, length as u64).map_err(io::Error::other)?)?;
    write_items(table, T::to_raster_bytes, out)
}

/// The file up to its first number, which is at the offset `first`.
fn head<T: TableValue, K: TiffKind>(
    size: Size,
    maze: Option<&Maze>,
    first: u64,
) -> TiffResult<Vec<u8>> {
    let (mut file, row_bytes) = (Cursor::new(Vec::new()), u64::from(size.cols) * T::BYTES as u64);
    let mut encoder = TiffEncoder::<_, K>::new_generic(&mut file)?;
    let mut tags = encoder.image_directory()?;
    let height = (STRIP_BYTES / row_bytes).clamp(1, size.rows.into()) as u32;
    let per_strip = |bytes: &dyn Fn(u32) -> u64| -> TiffResult<Vec<_>> {
        (0..size.rows).step_by(height as usize).map(|top| K::convert_offset(bytes(top))).collect()
    };
    let offsets = per_strip(&|top| first + u64::from(top) * row_bytes)?;
    let lengths = per_strip(&|top| u64::from(height.min(size.rows - top)) * row_bytes)?;
    tags.write_tag(Tag::ImageWidth, size.cols)?;
    tags.write_tag(Tag::ImageLength, size.rows)?;
    tags.write_tag(Tag::BitsPerSample, 8 * T::BYTES as u16)?;
    tags.write_tag(Tag::Compression, 1u16)?;
    tags.write_tag(Tag::PhotometricInterpretation, BLACK_IS_ZERO)?;
    tags.write_tag(Tag::SamplesPerPixel, 1u16)?;
    tags.write_tag(Tag::SampleFormat, T::TIFF_FORMAT)?;
    tags.write_tag(Tag::RowsPerStrip, height)?;
    tags.write_tag(Tag::StripOffsets, K::convert_slice(&offsets))?;
    tags.write_tag(Tag::StripByteCounts, K::convert_slice(&lengths))?;
    tags.write_tag(Tag::GdalNodata, &*T::NO_DATA.to_string().to_lowercase())?;
    maze.into_iter().try_for_each(|maze| write_placement(&mut tags, maze, size))?;
    tags.finish()?;
    let mut head = file.into_inner();
    head.resize(head.len().next_multiple_of(8), 0);
    Ok(head)
}

fn write_placement<W: Write + Seek, K: TiffKind>(
    tags: &mut DirectoryEncoder<W, K>,
    maze: &Maze,
    size: Size,
) -> TiffResult<()> {
    let Some(frame) = maze.frame() else { return Ok(()) };
    let [[x, y], right, down] = placement::transform(frame, size, maze.projection());
    if frame.origin()[2] == 0.0 {
        tags.write_tag(Tag::ModelPixelScaleTag, &[right[0], -down[1], 0.0][..])?;
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])?;
    } else {
        let matrix = [
            [right[0], down[0], 0.0, x],
            [right[1], down[1], 0.0, y],
            [0.0; 4],
            [0.0, 0.0, 0.0, 1.0],
        ];
        tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
    }
    let Some(projection) = maze.projection() else { return Ok(()) };
    tags.write_tag(Tag::GeoKeyDirectoryTag, &projection.keys[..])?;
    if !projection.numbers.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &projection.numbers[..])?;
    }
    if !projection.text.is_empty() {
        // The tag is ASCII, and the keys point into it by byte.
        let ascii = |byte: u8| if byte.is_ascii() && byte != 0 { char::from(byte) } else { '?' };
        tags.write_tag(
            Tag::GeoAsciiParamsTag,
            &*String::from_iter(projection.text.bytes().map(ascii)),
        )?;
    }
    Ok(())
}
