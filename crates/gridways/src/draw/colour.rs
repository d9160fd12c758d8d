//! The palette. The marks' colours can be told apart under the common kinds of colour blindness.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

impl Colour {
    pub(crate) const WALL: Self = Self([0x26, 0x2B, 0x36]);
    pub(super) const TOO_TIGHT: Self = Self([0xB9, 0xBE, 0xC9]);
    pub(crate) const FLOOR: Self = Self([0xFB, 0xF9, 0xF4]);
    pub(super) const DARK_SQUARE: Self = Self([0xE4, 0xDB, 0xC8]);
    pub(super) const ROUGH_GROUND: Self = Self([0x9A, 0x82, 0x58]);
    pub(crate) const PATH: Self = Self([0xD5, 0x4A, 0x00]);
    pub(crate) const START: Self = Self([0x00, 0x72, 0xB2]);
    pub(crate) const GOAL: Self = Self([0xF2, 0xB7, 0x05]);

    pub(super) const LINK: Self = Self([0x8E, 0x44, 0xAD]);
    pub(super) const ONE_WAY: Self = Self([0x4A, 0x52, 0x63]);
    /// Between hexagons, and around them.
    pub(super) const GROUT: Self = Self([0xCF, 0xCB, 0xC2]);

    /// The colour of a kind of key and its doors. The colours repeat after six.
    pub(super) fn of_key(number: usize) -> Self {
        const COLOURS: [[u8; 3]; 6] = [
            [0, 140, 100],
            [196, 40, 120],
            [30, 90, 220],
            [170, 110, 0],
            [0, 150, 180],
            [110, 70, 40],
        ];
        Self(COLOURS[number % COLOURS.len()])
    }

    /// Hues a golden angle apart at three lightnesses, so that neighbouring labels differ.
    pub(super) fn of_region(label: u32) -> Self {
        let label = (label - 1) % 240;
        let hue = (0.56 + f64::from(label) * 0.381_966).fract() * 6.0;
        let (least, range) = [(95.0, 135.0), (150.0, 95.0), (60.0, 140.0)][label as usize % 3];
        Self([0.0, 4.0, 2.0].map(|shift: f64| {
            let strength = (((hue + shift) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0);
            (least + range * strength) as u8
        }))
    }

    /// From pale yellow at 0 through green to deep blue at 1; lightness falls all the way.
    pub(super) fn of_heat(heat: f32) -> Self {
        const STOPS: [[u8; 3]; 5] =
            [[253, 240, 170], [160, 215, 150], [60, 175, 175], [45, 115, 185], [85, 65, 165]];
        let place = heat.clamp(0.0, 1.0) * 4.0;
        let stop = (place as usize).min(3);
        Self(STOPS[stop]).towards(Self(STOPS[stop + 1]), place - stop as f32)
    }

    /// Blends `share` of `other` in. Rounding it to 1/32 keeps a drawing within 256 colours.
    pub(super) fn towards(self, other: Self, share: f32) -> Self {
        let share = (share * 32.0).round() / 32.0;
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share) as u8
        }))
    }

    /// The colour in which text on this one is legible.
    pub(super) fn ink(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1350 { Self::WALL } else { Self::FLOOR }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
