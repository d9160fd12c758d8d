//! Decoding a picture, for the maze reader and for drawing over the same pixels.

use std::borrow::Cow;
use std::io::Cursor;

use gridways_core::internal::{Budget, ErrorExt, SizeExt};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use crate::{Cell, Error, Size};

/// Red, green, blue and opacity.
pub(crate) type Rgba = [u8; 4];

/// A decoded picture with eight bits a channel, rotated as its Exif data says.
pub(crate) struct Picture {
    pub(crate) size: Size,
    bytes: Vec<u8>,
    layout: Layout,
}

enum Layout {
    /// One byte a pixel, an index into this palette of 256 colours and their numbers of pixels.
    Indexed(Vec<(Rgba, u64)>),
    Rgb,
    Rgba,
}

impl Picture {
    /// `spare` is how many more bytes the caller will need for each pixel. The levels of a 16-bit
    /// file are stretched, so that one which uses only the lowest bits does not come out black.
    pub(crate) fn decode(file: &[u8], spare: u64, budget: &Budget) -> Result<Self, Error> {
        Self::decode_with(file, spare, stretch, budget)
    }

    /// As [`decode`](Self::decode), but only a 16-bit level of 65535 is white.
    pub(crate) fn decode_exactly(file: &[u8], spare: u64, budget: &Budget) -> Result<Self, Error> {
        Self::decode_with(file, spare, |_| (), budget)
    }

    fn decode_with(
        file: &[u8],
        spare: u64,
        adjust_16_bits: fn(&mut [u16]),
        budget: &Budget,
    ) -> Result<Self, Error> {
        let file = &*without_netpbm_comments(file);
        let reader = ImageReader::new(Cursor::new(file)).with_guessed_format();
        let mut reader = reader.map_err(|cause| unreadable(cause.into()))?;
        let mut limits = image::Limits::no_limits();
        limits.max_alloc = Some(budget.limits().max_memory().max(1 << 26));
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(unreadable)?;
        let (cols, rows) = decoder.dimensions();
        let size = Size::checked(rows.into(), cols.into())?;
        let require = |bytes: u64| {
            let bytes = bytes + spare * size.cells() as u64;
            budget.require(bytes, &format!("reading a {size} picture"))
        };
        let orientation = decoder.orientation().map_err(unreadable)?;
        if orientation == Orientation::NoTransforms
            && let Some(reader) = paletted_png(file)
        {
            require(size.cells() as u64 + u64::from(cols))?;
            return Self::from_paletted_png(reader, size).ok_or_else(damaged);
        }
        // Rotating the picture and converting its colours each make a copy.
        require(3 * decoder.total_bytes())?;
        if is_cut_off_jpeg(file) {
            return Err(damaged());
        }
        let mut picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        picture.apply_orientation(orientation);
        match &mut picture {
            DynamicImage::ImageLuma16(levels) => adjust_16_bits(levels),
            DynamicImage::ImageRgb16(levels) => adjust_16_bits(levels),
            _ => {}
        }
        let (size, colour) = (Size::new(picture.height(), picture.width()), picture.color());
        Ok(match (colour.has_alpha(), colour.has_color()) {
            (true, _) => {
                Self { size, bytes: picture.into_rgba8().into_raw(), layout: Layout::Rgba }
            }
            (_, true) => Self { size, bytes: picture.into_rgb8().into_raw(), layout: Layout::Rgb },
            _ => {
                Self::indexed(size, picture.into_luma8().into_raw(), |grey| [grey, grey, grey, 255])
            }
        })
    }

    /// Most pictures of mazes have a palette, which `image` would expand to three bytes a pixel.
    fn from_paletted_png(mut reader: png::Reader<Cursor<&[u8]>>, size: Size) -> Option<Self> {
        let depth = reader.info().bit_depth as usize;
        let unpack = |byte: usize| -> [u8; 8] {
            std::array::from_fn(|at| ((byte << (at * depth % 8) & 255) >> (8 - depth)) as u8)
        };
        let unpacked: [[u8; 8]; 256] = std::array::from_fn(unpack);
        let mut bytes = Vec::with_capacity(size.cells() + 16);
        for row in 1..=size.rows as usize {
            for &byte in reader.next_row().ok()??.data() {
                bytes.extend_from_slice(&unpacked[usize::from(byte)]);
                bytes.truncate(bytes.len() - 8 + 8 / depth);
            }
            bytes.resize(row * size.cols as usize, 0);
        }
        // Reading past the last row makes the decoder verify the final checksum.
        reader.next_row().ok()?;
        let palette = reader.info().palette.as_deref()?.as_chunks().0;
        let opacities = reader.info().trns.as_deref().unwrap_or_default();
        Some(Self::indexed(size, bytes, |index| {
            let [red, green, blue] = palette.get(usize::from(index)).copied().unwrap_or_default();
            [red, green, blue, opacities.get(usize::from(index)).copied().unwrap_or(255)]
        }))
    }

    fn indexed(size: Size, bytes: Vec<u8>, colour: impl Fn(u8) -> Rgba) -> Self {
        // Eight histograms, so that in a run of one colour no increment waits for the one before.
        let mut counts = [[0u64; 256]; 8];
        for eight in bytes.chunks(8) {
            counts.iter_mut().zip(eight).for_each(|(table, &index)| table[usize::from(index)] += 1);
        }
        let count = |index: u8| counts.iter().map(|table| table[usize::from(index)]).sum();
        let palette = (0..=255).map(|index| (colour(index), count(index))).collect();
        Self { size, bytes, layout: Layout::Indexed(palette) }
    }

    /// Calls `visit` with colours and their numbers of pixels. A colour may come more than once.
    pub(crate) fn tally(&self, mut visit: impl FnMut(Rgba, u64)) {
        match &self.layout {
            Layout::Indexed(palette) => (palette.iter().filter(|entry| entry.1 > 0))
                .for_each(|&(colour, count)| visit(colour, count)),
            Layout::Rgb => (self.bytes.as_chunks().0.chunk_by(PartialEq::eq))
                .for_each(|run| visit(opaque(run[0]), run.len() as u64)),
            Layout::Rgba => (self.bytes.as_chunks().0.chunk_by(PartialEq::eq))
                .for_each(|run| visit(run[0], run.len() as u64)),
        }
    }

    /// Calls `visit` with each row from the top, after applying `convert` to its pixels.
    pub(crate) fn map_rows<T: Copy>(
        &self,
        convert: impl Fn(Rgba) -> T,
        mut visit: impl FnMut(&[T]),
    ) {
        let converted: [T; 256] = std::array::from_fn(|index| match &self.layout {
            Layout::Indexed(palette) => convert(palette[index].0),
            _ => convert(Rgba::default()),
        });
        let mut row = Vec::new();
        for bytes in self.bytes.chunks_exact(self.bytes.len() / self.size.rows as usize) {
            row.clear();
            match self.layout {
                Layout::Indexed(_) => {
                    row.extend(bytes.iter().map(|&at| converted[usize::from(at)]))
                }
                Layout::Rgb => row.extend(bytes.as_chunks().0.iter().map(|&c| convert(opaque(c)))),
                Layout::Rgba => row.extend(bytes.as_chunks().0.iter().map(|&c| convert(c))),
            }
            visit(&row);
        }
    }

    pub(crate) fn pixel(&self, cell: Cell) -> Rgba {
        let index = self.size.index(cell);
        match &self.layout {
            Layout::Indexed(palette) => palette[usize::from(self.bytes[index])].0,
            Layout::Rgb => opaque(self.bytes.as_chunks().0[index]),
            Layout::Rgba => self.bytes.as_chunks().0[index],
        }
    }

    /// The grey level to show behind transparent pixels. It is white, unless that would hide the
    /// picture: white lines on transparency, with or without coloured marks. Then it is black.
    pub(crate) fn paper(&self) -> u8 {
        let (mut clear, mut white, mut coloured, mut dark) = (0, 0, 0, 0);
        if !matches!(self.layout, Layout::Rgb) {
            self.tally(|pixel, count| {
                let colour = on_paper(pixel, 255);
                *match pixel {
                    [.., ..128] => &mut clear,
                    _ if luma(colour) >= 215 => &mut white,
                    _ if chroma(colour) >= 24 => &mut coloured,
                    _ => &mut dark,
                } += count;
            });
        }
        let is_white_ink = dark == 0 && white > coloured && (coloured == 0 || clear > white);
        if clear > 0 && is_white_ink { 0 } else { 255 }
    }
}

fn opaque([red, green, blue]: [u8; 3]) -> Rgba {
    [red, green, blue, 255]
}

/// Alpha-blends a colour onto a background with the grey level `paper`.
#[inline]
pub(crate) fn on_paper([red, green, blue, opacity]: Rgba, paper: u8) -> [u8; 3] {
    if opacity == 255 {
        return [red, green, blue];
    }
    let (ink, through) = (u16::from(opacity), u16::from(paper) * u16::from(255 - opacity));
    [red, green, blue].map(|level| ((u16::from(level) * ink + through) / 255) as u8)
}

#[inline]
pub(crate) fn luma([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8) as u8
}

/// How far a colour is from grey.
#[inline]
pub(crate) fn chroma([red, green, blue]: [u8; 3]) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

fn paletted_png(file: &[u8]) -> Option<png::Reader<Cursor<&[u8]>>> {
    let reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
    let info = reader.info();
    (info.color_type == png::ColorType::Indexed && !info.interlaced && !info.is_animated())
        .then_some(reader)
}

/// Scales up 16-bit levels that hold only 8 or 12 bits, or a mask of 0 and 1.
fn stretch(levels: &mut [u16]) {
    match levels.iter().copied().max().unwrap_or(0) {
        ..=255 => levels.iter_mut().for_each(|level| *level *= 257),
        most => levels.iter_mut().for_each(|level| *level <<= most.leading_zeros()),
    }
}

/// The decoder takes comments only in the header, but plain Netpbm files have them anywhere.
fn without_netpbm_comments(file: &[u8]) -> Cow<'_, [u8]> {
    if !matches!(file, [b'P', b'1'..=b'3', ..]) || !file.contains(&b'#') {
        return file.into();
    }
    let lines = file.split(|byte| b"\r\n".contains(byte));
    lines
        .flat_map(|line| line.iter().take_while(|&&byte| byte != b'#').chain(b"\n"))
        .copied()
        .collect()
}

/// Whether no end marker follows the first scan. A decoder would paint what is missing grey.
fn is_cut_off_jpeg(file: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    let Some(mut rest) = file.strip_prefix(&[0xFF, 0xD8]) else { return false };
    // Segments are skipped whole, since one may hold a thumbnail with markers of its own.
    while let [0xFF, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
        && marker != 0xFF
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}

fn damaged() -> Error {
    Error::unreadable("this picture is damaged or cut off; save it again")
}

fn unreadable(cause: ImageError) -> Error {
    match cause {
        ImageError::Unsupported(_) => Error::unreadable(
            "this kind of picture is not read; save it as PNG, JPEG, GIF, BMP or PGM",
        ),
        ImageError::Limits(_) => Error::too_large(
            "this picture is too large for the memory limit; raise <<memory-limit>> or shrink it",
        ),
        _ => damaged(),
    }
}
