//! Comparing colours, and the names that a user may give them.

use std::ops::RangeInclusive;

use gridways_core::internal::{ErrorExt, excerpt};

use crate::Error;
use crate::picture::{chroma, luma};

pub(super) type Rgb = [u8; 3];

/// Each name's hue, in degrees. A vivid colour has the name whose hue is nearest.
const HUES: [(&str, f32); 8] = [
    ("red", 0.0),
    ("orange", 32.0),
    ("yellow", 58.0),
    ("green", 120.0),
    ("cyan", 180.0),
    ("blue", 228.0),
    ("purple", 282.0),
    ("magenta", 310.0),
];
/// The names of the other colours, by their luma.
const GREYS: [(&str, RangeInclusive<u8>); 4] =
    [("black", 0..=79), ("grey", 80..=223), ("gray", 80..=223), ("white", 224..=255)];
/// How far each channel may be from that of a `#RRGGBB` colour, to allow for JPEG compression.
const TOLERANCE: u8 = 32;

/// A colour as the user gave it.
#[derive(Clone)]
pub(super) enum ColourName {
    Hue(&'static str),
    Grey(RangeInclusive<u8>),
    Exact(Rgb),
}

impl ColourName {
    pub(super) fn parse(name: &str) -> Result<Self, Error> {
        let digits = name.strip_prefix('#').filter(|digits| digits.len() == 6);
        if let Some(number) = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            let [_, red, green, blue] = number.to_be_bytes();
            return Ok(Self::Exact([red, green, blue]));
        }
        let hues = HUES.map(|(known, _)| (known, Self::Hue(known)));
        let greys = GREYS.map(|(known, levels)| (known, Self::Grey(levels)));
        let known = || hues.iter().chain(&greys);
        let found = known().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, colour)| colour.clone()).ok_or_else(|| {
            Error::invalid(format!(
                "'{}' is not a colour; use #RRGGBB or one of {}",
                excerpt(name),
                known().map(|(known, _)| *known).collect::<Vec<_>>().join(", ")
            ))
        })
    }

    pub(super) fn matches(&self, colour: Rgb) -> bool {
        match self {
            Self::Hue(name) => is_vivid(colour) && hue_name(colour) == *name,
            Self::Grey(levels) => !is_vivid(colour) && levels.contains(&luma(colour)),
            Self::Exact(wanted) => {
                colour.iter().zip(wanted).all(|(one, other)| one.abs_diff(*other) <= TOLERANCE)
            }
        }
    }
}

/// The text that names `colour` in an option.
pub(super) fn name_of(colour: Rgb) -> String {
    let [red, green, blue] = colour;
    if is_vivid(colour) {
        hue_name(colour).into()
    } else {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

#[inline]
pub(super) fn is_vivid(colour: Rgb) -> bool {
    chroma(colour) >= 80 && colour.iter().any(|&channel| channel >= 96)
}

/// Whether `colour` is vivid or pastel. A dark tint is neither, since JPEG adds those to black
/// lines.
pub(super) fn is_coloured(colour: Rgb) -> bool {
    is_vivid(colour) || chroma(colour) >= 48 && luma(colour) >= 160
}

/// Whether `colour` could be a lighter or darker shade of `tone`.
pub(super) fn shares_hue(colour: Rgb, tone: Rgb) -> bool {
    chroma(tone) >= 24 && angle_between(hue(colour), hue(tone)) <= 30.0
}

/// A distance in which two greys are as far apart as their levels. Differences of colour count
/// for less than those of luma, as they do for the eye and in a JPEG file.
pub(super) fn distance(one: Rgb, other: Rgb) -> f32 {
    let [red, green, blue] = [0, 1, 2].map(|at| f32::from(one[at]) - f32::from(other[at]));
    let luma = (77.0 * red + 150.0 * green + 29.0 * blue) / 256.0;
    (luma * luma + ((red - luma) * (red - luma) + (blue - luma) * (blue - luma)) / 2.0).sqrt()
}

fn hue(colour: Rgb) -> f32 {
    let [red, green, blue] = colour.map(f32::from);
    (3f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees()
}

fn angle_between(one: f32, other: f32) -> f32 {
    180.0 - ((one - other).rem_euclid(360.0) - 180.0).abs()
}

fn hue_name(colour: Rgb) -> &'static str {
    let own = hue(colour);
    let nearest =
        HUES.iter().min_by(|a, b| angle_between(own, a.1).total_cmp(&angle_between(own, b.1)));
    nearest.map_or("", |entry| entry.0)
}
