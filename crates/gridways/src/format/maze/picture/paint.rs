//! Ends that are painted on a picture, in a colour that the user names.

use gridways_core::internal::{Budget, ErrorExt, GridExt, SizeExt, excerpt};

use super::{is_vivid, margin};
use crate::maze::{CutCorners, Moves};
use crate::picture::{Picture, Rgba, on_paper};
use crate::{Cell, Error, Grid};

/// Each name's hue, in degrees. A vivid pixel has the name whose hue is nearest.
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
/// How far a channel may be from an exact colour's, as after JPEG compression.
const TOLERANCE: u8 = 32;

pub(super) enum Paint {
    Named(&'static str),
    Exact([u8; 3]),
}

impl Paint {
    pub(super) fn parse(name: &str) -> Result<Self, Error> {
        let hex = name.strip_prefix('#').filter(|digits| digits.len() == 6);
        if let Some([_, red, green, blue]) =
            hex.and_then(|digits| Some(u32::from_str_radix(digits, 16).ok()?.to_be_bytes()))
        {
            return Ok(Self::Exact([red, green, blue]));
        }
        let names = HUES.map(|hue| hue.0);
        names
            .into_iter()
            .find(|known| known.eq_ignore_ascii_case(name))
            .map(Self::Named)
            .ok_or_else(|| {
                Error::invalid(format!(
                    "'{}' is not a colour; use #RRGGBB or one of {}",
                    excerpt(name),
                    names.join(", ")
                ))
            })
    }

    fn matches(&self, colour: Rgba) -> bool {
        let rgb = on_paper(colour, 255);
        match self {
            Self::Exact(wanted) => {
                rgb.iter().zip(wanted).all(|(one, other)| one.abs_diff(*other) <= TOLERANCE)
            }
            Self::Named(name) => is_vivid(colour) && nearest_name(rgb) == *name,
        }
    }

    /// Opens the pixels of this colour, and gives the middle of each patch of them but the specks.
    pub(super) fn open_patches(
        &self,
        picture: &Picture,
        grid: &mut Grid,
        budget: &Budget,
    ) -> Result<Vec<Cell>, Error> {
        let (mut painted, mut row) = (Grid::walled(picture.size)?, 0);
        picture.map_rows(
            |colour| self.matches(colour),
            |pixels| {
                for (_, col) in pixels.iter().zip(0..).filter(|pixel| *pixel.0) {
                    painted.set(Cell::new(row, col), true);
                    grid.set(Cell::new(row, col), true);
                }
                row += 1;
            },
        );
        let patches = margin::label(&painted, Moves::Eight(CutCorners::Always), budget)?;
        let Some(&largest) = patches.sizes().iter().max() else {
            return Err(Error::unreadable(
                "no pixel has the colour of <<start-mark>> or <<goal-mark>>; give it as #RRGGBB",
            ));
        };
        let pixels = || {
            picture
                .size
                .iter()
                .filter(|&cell| painted.is_open(cell))
                .map(|cell| (patches.region(cell) as usize - 1, cell))
        };
        let mut centroids = vec![[0.0; 2]; patches.sizes().len()];
        for (patch, cell) in pixels() {
            let ([row, col], size) = (&mut centroids[patch], f64::from(patches.sizes()[patch]));
            (*row, *col) = (*row + f64::from(cell.row) / size, *col + f64::from(cell.col) / size);
        }
        // A ring's centroid is not on it, so the middle is the patch's pixel nearest to that.
        let mut middles = vec![(f64::INFINITY, Cell::default()); centroids.len()];
        for (patch, cell) in pixels() {
            let [row, col] = centroids[patch];
            let gap = (f64::from(cell.row) - row).hypot(f64::from(cell.col) - col);
            if gap < middles[patch].0 {
                middles[patch] = (gap, cell);
            }
        }
        let sized = middles.into_iter().zip(patches.sizes());
        Ok(sized.filter(|(_, size)| **size > largest / 4).map(|(middle, _)| middle.1).collect())
    }
}

fn nearest_name(rgb: [u8; 3]) -> &'static str {
    let [red, green, blue] = rgb.map(f32::from);
    let hue = (3f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees();
    let turn = |other: f32| 180.0 - ((hue - other).rem_euclid(360.0) - 180.0).abs();
    HUES.iter()
        .min_by(|one, other| turn(one.1).total_cmp(&turn(other.1)))
        .map_or("", |entry| entry.0)
}
