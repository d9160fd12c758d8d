//! GeoTIFF: one band of numbers, with tags that place it in the world.

mod pixels;
mod placement;
mod writer;

use std::borrow::Cow;
use std::io::Cursor;

use gridways_core::internal::text::number;
use gridways_core::internal::{Budget, ErrorExt, SizeExt, excerpt};
use tiff::tags::{ByteOrder, Tag};
use tiff::{TiffError, TiffResult};

pub(in crate::format) use self::writer::write;
use super::{Raster, Samples};
use crate::{Error, Size};

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

/// GDAL's tag for other metadata, as XML.
const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// How many images after the first, such as its overviews, are searched for a mask.
const MAX_IMAGES: usize = 32;

/// The value of `PhotometricInterpretation` under which the decoder leaves the numbers as they are.
const BLACK_IS_ZERO: u16 = 1;

pub(in crate::format) fn read(bytes: &[u8], budget: &Budget) -> Result<Raster, Error> {
    let bytes = &*with_plain_numbers(bytes, budget)?;
    let mut decoder = open(bytes)?;
    let (cols, rows) = decoder.dimensions().map_err(unreadable)?;
    let size = Size::checked(rows.into(), cols.into())?;
    let (frame, projection) = placement::read(&mut decoder, size)?;
    let no_data = text_of(&mut decoder, Tag::GdalNodata)?.map(|text| {
        text.trim().parse::<f64>().ok().ok_or_else(|| {
            Error::unreadable(format!(
                "this raster's value for no data is '{}'; set a number with gdal_edit -a_nodata",
                excerpt(&text)
            ))
        })
    });
    let metadata = text_of(&mut decoder, GDAL_METADATA)?.unwrap_or_default();
    refuse_mask(bytes)?;
    let mut samples = pixels::read(bytes, size, no_data.transpose()?, budget)?;
    let (scale, offset) = (metadata_item(&metadata, "scale"), metadata_item(&metadata, "offset"));
    let (scale, offset) = (scale.unwrap_or(1.0), offset.unwrap_or(0.0));
    if (scale, offset) != (1.0, 0.0) {
        budget.require(12 * size.cells() as u64, "reading this raster")?;
        samples =
            Samples::Wide(samples.into_wide().into_iter().map(|it| it * scale + offset).collect());
    }
    Ok(Raster { size, samples, names_no_data: true, frame, projection })
}

fn open(bytes: &[u8]) -> Result<Decoder<'_>, Error> {
    // No tag holds more values than the file has bytes, and the caller checks the size of the pixels.
    let mut limits = tiff::decoder::Limits::unlimited();
    (limits.ifd_value_size, limits.decoding_buffer_size) = (bytes.len(), 32 * bytes.len());
    Ok(Decoder::new(Cursor::new(bytes)).map_err(unreadable)?.with_limits(limits))
}

fn unreadable(cause: TiffError) -> Error {
    let text = cause.to_string().replace("<<", "<");
    Error::unreadable(match cause {
        TiffError::UnsupportedError(_) => format!(
            "this kind of TIFF cannot be read ({text}); save it with gdal_translate -co COMPRESS=DEFLATE"
        ),
        _ => format!("this TIFF is damaged or cut off ({text}); save it again"),
    })
}

/// The value of a tag, if the image has that tag.
fn optional<T>(
    decoder: &mut Decoder,
    tag: Tag,
    convert: fn(tiff::decoder::ifd::Value) -> TiffResult<T>,
) -> Result<Option<T>, Error> {
    decoder.find_tag(tag).and_then(|value| value.map(convert).transpose()).map_err(unreadable)
}

fn text_of(decoder: &mut Decoder, tag: Tag) -> Result<Option<String>, Error> {
    optional(decoder, tag, |value| value.into_string())
}

/// The number in `<Item … role="scale">0.1</Item>`.
fn metadata_item(metadata: &str, role: &str) -> Option<f64> {
    let (_, rest) = metadata.split_once(&format!("role=\"{role}\""))?;
    number(rest.split(['>', '<']).nth(1)?.trim())
}

/// A mask marks the cells that have no data, so the raster would be wrong without it.
fn refuse_mask(bytes: &[u8]) -> Result<(), Error> {
    const IS_MASK: u32 = 4;
    let mut decoder = open(bytes)?;
    for _ in 0..MAX_IMAGES {
        if !decoder.more_images() || decoder.next_image().is_err() {
            break;
        } else if decoder.get_tag_u32(Tag::NewSubfileType).is_ok_and(|kind| kind & IS_MASK != 0) {
            return Err(Error::unreadable(
                "this raster marks no data by a mask; give it a value for that with gdalwarp -dstnodata",
            ));
        }
    }
    Ok(())
}

/// The decoder inverts an image in which 0 is white, and refuses one with a palette, as maps of land cover
/// have. We want the stored numbers, so such a file is copied and relabelled as one in which 0 is black.
fn with_plain_numbers<'a>(bytes: &'a [u8], budget: &Budget) -> Result<Cow<'a, [u8]>, Error> {
    const WHITE_IS_ZERO: u32 = 0;
    const PALETTE: u32 = 3;
    let (mut decoder, tag) = (open(bytes)?, Tag::PhotometricInterpretation);
    let Ok(kind @ (WHITE_IS_ZERO | PALETTE)) = decoder.get_tag_u32(tag) else {
        return Ok(bytes.into());
    };
    budget.require(bytes.len() as u64, "reading this raster")?;
    let is_little = decoder.byte_order() == ByteOrder::LittleEndian;
    let short = if is_little { u16::to_le_bytes } else { u16::to_be_bytes };
    // The bytes before the directory's first entry, before an entry's value, and in an entry.
    let (head, value, entry) = if bytes[2..4].contains(&43) { (8, 12, 20) } else { (2, 8, 12) };
    let (mut copy, directory) =
        (bytes.to_vec(), decoder.ifd_pointer().map_or(0, |it| it.0 as usize));
    let mut entries = copy.get_mut(directory + head..).unwrap_or_default().chunks_exact_mut(entry);
    let is_wanted = |it: &&mut [u8]| {
        it.starts_with(&short(tag.to_u16())) && it[value..].starts_with(&short(kind as u16))
    };
    match entries.find(is_wanted) {
        Some(found) => found[value..value + 2].copy_from_slice(&short(BLACK_IS_ZERO)),
        None => return Err(Error::unreadable("this TIFF's colour tag is damaged; save it again")),
    }
    Ok(copy.into())
}
