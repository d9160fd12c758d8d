//! The numbers of a TIFF, decoded one strip or tile at a time on all threads.

use gridways_core::internal::{Budget, ErrorExt, parallel};
use tiff::ColorType;
use tiff::decoder::ChunkType;
use tiff::tags::Tag;

use super::{Decoder, open, optional, unreadable};
use crate::format::numpy::Dtype;
use crate::format::raster::Samples;
use crate::{Error, Size};

const MIN_CELLS_PER_THREAD: usize = 1 << 20;

/// No compression that is read shrinks data by more than this factor.
const MAX_COMPRESSION: u64 = 1 << 12;

/// How an image is cut into chunks, which are strips or tiles.
struct Chunks<'a> {
    bytes: &'a [u8],
    size: Size,
    dtype: Dtype,
    /// The columns and the rows of a whole chunk.
    width: usize,
    height: usize,
    /// The bytes of each in the file. GDAL leaves out a chunk that has no data, and writes 0 here.
    lengths: Vec<u64>,
    no_data: Option<f64>,
}

pub(super) fn read(
    bytes: &[u8],
    size: Size,
    no_data: Option<f64>,
    budget: &Budget,
) -> Result<Samples, Error> {
    let mut decoder = open(bytes)?;
    let (dtype, is_narrow) = sample_type(&mut decoder)?;
    let tag = match decoder.get_chunk_type() {
        ChunkType::Strip => Tag::StripByteCounts,
        ChunkType::Tile => Tag::TileByteCounts,
    };
    let lengths = decoder.get_tag_u64_vec(tag).map_err(unreadable)?;
    let (width, height) = decoder.chunk_dimensions();
    let (width, height) = (width.max(1) as usize, height.clamp(1, size.rows) as usize);
    let threads = budget.threads().min(size.cells() / MIN_CELLS_PER_THREAD).max(1);
    let buffers = (width as u64 * height as u64).saturating_mul((2 * dtype.size * threads) as u64);
    let samples = size.cells() as u64 * if is_narrow { 4 } else { 8 };
    budget.require(samples.saturating_add(buffers), &format!("reading a {size} raster"))?;
    let count = (size.cols as usize).div_ceil(width) * (size.rows as usize).div_ceil(height);
    let is_plausible = lengths.contains(&0)
        || (size.cells() * dtype.size) as u64 / MAX_COMPRESSION <= bytes.len() as u64;
    if lengths.len() < count || !is_plausible {
        return Err(Error::unreadable(format!(
            "this TIFF declares {size} cells, and is too short to hold them; see whether it is cut off"
        )));
    }
    // The tag is text, so it may have more digits than a 32-bit float.
    let no_data = no_data.map(|it| if dtype == Dtype::FLOAT32 { f64::from(it as f32) } else { it });
    let chunks = Chunks { bytes, size, dtype, width, height, lengths, no_data };
    Ok(match is_narrow {
        true => Samples::Narrow(chunks.decode(threads, |value| value as f32)?),
        false => Samples::Wide(chunks.decode(threads, |value| value)?),
    })
}

/// The type of the numbers, and whether a 32-bit float holds each exactly.
fn sample_type(decoder: &mut Decoder) -> Result<(Dtype, bool), Error> {
    let bands = optional(decoder, Tag::SamplesPerPixel, |value| value.into_u16())?.unwrap_or(1);
    if bands > 1 {
        return Err(Error::unreadable(format!(
            "this TIFF has {bands} bands; pick one with gdal_translate -b 1, or if it is a picture of a \
             maze, save it as PNG"
        )));
    }
    let format = optional(decoder, Tag::SampleFormat, |value| value.into_u16_vec())?;
    let kind = match format.as_deref() {
        None | Some([1]) => Some('u'),
        Some([2]) => Some('i'),
        Some([3]) => Some('f'),
        _ => None,
    };
    match (kind, decoder.colortype().map_err(unreadable)?) {
        (Some(kind), ColorType::Gray(bits @ (8 | 16 | 32 | 64))) => Ok((
            Dtype::parse(&format!("{kind}{}", bits / 8))?,
            bits < 32 || (kind, bits) == ('f', 32),
        )),
        _ => Err(Error::unreadable(
            "this TIFF does not hold real numbers of 8 to 64 bits; convert it with gdal_translate -ot \
             Float32, or if it is a picture of a maze, save it as PNG",
        )),
    }
}

impl Chunks<'_> {
    fn decode<T: Copy + Default + Send>(
        &self,
        threads: usize,
        convert: impl Fn(f64) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let (rows, cols) = (self.size.rows as usize, self.size.cols as usize);
        let mut values = vec![T::default(); self.size.cells()];
        // A band is one row of chunks, and each thread takes a run of bands.
        let bands = rows.div_ceil(self.height).div_ceil(threads);
        let parts = values.chunks_mut(bands * self.height * cols).enumerate();
        let results = parallel::map(threads, parts, |(part, values)| {
            let (mut decoder, mut buffer) = (open(self.bytes)?, Vec::new());
            let mut numbered = values.chunks_mut(self.height * cols).zip(part * bands..);
            numbered.try_for_each(|(values, band)| {
                self.decode_band(&mut decoder, band, &mut buffer, values, &convert)
            })
        });
        results.into_iter().collect::<Result<(), Error>>().map(|()| values)
    }

    fn decode_band<T: Copy>(
        &self,
        decoder: &mut Decoder,
        band: usize,
        buffer: &mut Vec<u8>,
        values: &mut [T],
        convert: impl Fn(f64) -> T,
    ) -> Result<(), Error> {
        let (cols, dtype) = (self.size.cols as usize, self.dtype);
        let (across, height) = (cols.div_ceil(self.width), values.len() / cols);
        let no_data = self.no_data.unwrap_or(f64::NAN);
        let value = |number: f64| convert(if number == no_data { f64::NAN } else { number });
        for (index, left) in (band * across..).zip((0..cols).step_by(self.width)) {
            let width = self.width.min(cols - left);
            let rows = values.chunks_mut(cols).map(|row| &mut row[left..left + width]);
            if self.lengths[index] == 0 {
                rows.for_each(|row| row.fill(value(self.no_data.unwrap_or(0.0))));
                continue;
            }
            buffer.resize(width * height * dtype.size, 0);
            decoder.read_chunk_bytes(index as u32, buffer).map_err(unreadable)?;
            for (row, bytes) in rows.zip(buffer.chunks(width * dtype.size)) {
                dtype.convert_row(bytes, dtype.size, row, value);
            }
        }
        Ok(())
    }
}
