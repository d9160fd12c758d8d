//! Detection, part 1: the picture's wall and floor tones, and the class of every other colour.

use gridways_core::internal::{ErrorExt, excerpt};

use super::colour::{ColourName, Rgb, distance, is_coloured, is_vivid, name_of, shares_hue};
use super::legend::{Legend, Named};
use crate::Error;
use crate::draw::Colour;
use crate::format::maze::legend::Meaning;
use crate::picture::{Picture, Rgba, luma, on_paper};

// The bits of a colour's class.
/// The colour is read as floor.
pub(super) const OPEN: u8 = 1;
/// The colour has a hue that no tone has, as a painted mark does.
pub(super) const COLOURED: u8 = 2;
/// The colour is neither a tone nor `COLOURED`: a soft edge, or a third tone.
pub(super) const SHADE: u8 = 4;
/// The colour is a wall or a mark, so the shades next to it are its soft edge.
pub(super) const INK: u8 = 8;
/// An option names the colour, so a threshold does not apply to it.
const NAMED: u8 = 16;

/// A colour counts as a tone if it is within this share of the contrast between wall and floor.
/// Ink varies more than paper does, and a pale wall must not pass for floor.
const WALL_SPREAD: f32 = 0.4;
const FLOOR_SPREAD: f32 = 0.1;
/// On a floor with no noise, a colour counts as floor only within this distance of the floor's
/// tone.
const PALEST_INK: f32 = 15.0;

/// The histogram has a bin for each grey level, and 16 bins a channel for the other colours.
const BINS: usize = 256 + 16 * 16 * 16;

#[inline]
fn bin_of(colour: Rgb) -> usize {
    let [red, green, blue] = colour.map(usize::from);
    if red == green && green == blue {
        red
    } else {
        256 + (red >> 4 << 8 | green & 0xF0 | blue >> 4)
    }
}

/// A bin of the histogram that holds some pixels, with their mean colour.
#[derive(Clone, Copy)]
struct Bin {
    index: usize,
    colour: Rgb,
    count: u64,
}

/// The median distance of the floor's pixels from its tone, and how many of them differ from it.
#[derive(Clone, Copy, Default)]
struct Noise {
    median: f32,
    count: u64,
}

/// A colour that is known to be wall or floor.
#[derive(Clone, Copy)]
pub(super) struct Tone {
    pub(super) colour: Rgb,
    pub(super) is_open: bool,
    pub(super) is_named: bool,
}

pub(super) struct Tones {
    /// The two main tones come first. Any further ones are named.
    pub(super) tones: Vec<Tone>,
    /// Whether an option, or the picture itself, says which of the main tones is the wall.
    pub(super) is_wall_known: bool,
    /// Whether the picture is one of gridways's own drawings, in which only one colour is wall.
    pub(super) is_own_drawing: bool,
    /// Whether gridways has drawn a start and a goal or a path, perhaps over another picture.
    pub(super) has_own_marks: bool,
    bins: Vec<Bin>,
    classes: Vec<u8>,
    /// The level that shows through transparent pixels.
    paper: u8,
    threshold: Option<u8>,
    pub(super) is_light_wall: bool,
}

impl Tones {
    pub(super) fn detect(picture: &Picture, legend: &Legend) -> Result<Self, Error> {
        let paper = picture.paper();
        let bins = histogram(picture, paper);
        let has_colours = legend.named.iter().any(|named| !named.is_end());
        let is_told = has_colours || legend.is_other_open.is_some() || legend.threshold.is_some();
        let is_light_wall = legend.is_light_wall == Some(true);
        let is_own_drawing = !is_told && !is_light_wall && is_own_drawing(&bins);
        let has = |own| bins.iter().any(|bin| is_close(own, bin.colour));
        let mut tones = Self {
            tones: Vec::new(),
            is_wall_known: legend.is_light_wall.is_some()
                || legend.is_other_open.is_some()
                || is_own_drawing
                || paper == 0,
            is_own_drawing,
            has_own_marks: has(Colour::START) && (has(Colour::GOAL) || has(Colour::PATH)),
            bins,
            classes: vec![0; BINS],
            paper,
            threshold: legend.threshold,
            is_light_wall,
        };
        tones.find_tones(legend)?;
        let noise = tones.floor_noise();
        for &bin in &tones.bins {
            tones.classes[bin.index] = tones.classify(bin, noise, legend);
        }
        Ok(tones)
    }

    /// The colour that a viewer shows.
    #[inline]
    pub(super) fn visible(&self, pixel: Rgba) -> Rgb {
        on_paper(pixel, self.paper)
    }

    /// The level that a threshold is compared with. White ink on transparency counts as dark.
    #[inline]
    pub(super) fn level(&self, colour: Rgb) -> u8 {
        luma(colour) ^ !self.paper
    }

    #[inline]
    pub(super) fn class(&self, pixel: Rgba) -> u8 {
        let colour = self.visible(pixel);
        let class = self.classes[bin_of(colour)];
        match self.threshold {
            Some(threshold) if class & NAMED == 0 => {
                class & COLOURED | u8::from((self.level(colour) >= threshold) != self.is_light_wall)
            }
            _ => class,
        }
    }

    /// Whether every pixel is one of the tones.
    pub(super) fn covers_every_pixel(&self) -> bool {
        self.bins.iter().all(|bin| self.classes[bin.index] & (COLOURED | SHADE) == 0)
    }

    /// Whether the picture has the levels in which ROS saves occupied, unknown and free space (0,
    /// 205 and 254), and no others except pure white, which editing the map may add.
    pub(super) fn is_ros_map(&self) -> bool {
        let colours = self.bins.iter().map(|bin| bin.colour).filter(|&colour| colour != [255; 3]);
        colours.eq([[0; 3], [205; 3], [254; 3]])
    }

    fn is_own_mark(&self, colour: Rgb) -> bool {
        let marks = [Colour::START, Colour::GOAL, Colour::PATH];
        self.has_own_marks && marks.into_iter().any(|own| is_close(own, colour))
    }

    fn find_tones(&mut self, legend: &Legend) -> Result<(), Error> {
        let is_painted = |colour| {
            legend.named.iter().any(|named| named.is_end() && named.colour.matches(colour))
        };
        let candidates: Vec<Bin> = (self.bins.iter().copied())
            .filter(|bin| !is_painted(bin.colour) && !self.is_own_mark(bin.colour))
            .collect();
        for _ in 0..2 {
            self.add_tone(&candidates, true);
        }
        let levels: Vec<u8> = self.tones.iter().map(|tone| self.level(tone.colour)).collect();
        // A picture of a single tone is compared with mid-grey.
        let others = [levels.get(1).copied().unwrap_or(128), levels.first().copied().unwrap_or(0)];
        for (index, tone) in self.tones.iter_mut().enumerate() {
            let is_light = (levels[index], 1 - index) > (others[index], index);
            tone.is_open = legend.is_other_open.unwrap_or(is_light != self.is_light_wall);
        }

        let main = self.tones.clone();
        let contrast =
            if let [one, other] = main[..] { distance(one.colour, other.colour) } else { 0.0 };
        for named in legend.named.iter().filter(|named| !named.is_end()) {
            let colour = self.find_named(named)?;
            let tone = Tone { colour, is_open: named.meaning == Meaning::Open, is_named: true };
            let is_same = |main: &Tone| {
                distance(main.colour, colour) <= FLOOR_SPREAD * contrast
                    || matches!(named.colour, ColourName::Hue(_))
                        && named.colour.matches(main.colour)
            };
            match main.iter().position(is_same) {
                Some(index) => (self.tones[index], self.is_wall_known) = (tone, true),
                None => self.tones.push(tone),
            }
        }

        // Naming one tone settles the other, if the picture would have no wall or no floor.
        if let [first, rest @ ..] = &self.tones[..]
            && self.tones.iter().any(|tone| tone.is_named)
            && rest.iter().all(|tone| tone.is_open == first.is_open)
        {
            let missing = !first.is_open;
            match self.tones.iter_mut().find(|tone| !tone.is_named) {
                _ if legend.is_other_open == Some(!missing) => {}
                Some(unnamed) => unnamed.is_open = missing,
                None => self.add_tone(&candidates, missing),
            }
            self.is_light_wall = self.tones.first().is_some_and(|first| {
                let is_darker = |tone: &Tone| self.level(tone.colour) < self.level(first.colour);
                self.tones.get(1).is_some_and(|second| is_darker(second) != first.is_open)
            });
        }
        Ok(())
    }

    /// Adds the colour that the tones so far describe worst, by the sum of squared distances.
    /// The first tone is the commonest colour.
    fn add_tone(&mut self, candidates: &[Bin], is_open: bool) {
        let error = |bin: &Bin| {
            let distances = self.tones.iter().map(|tone| distance(tone.colour, bin.colour));
            bin.count as f32 * distances.reduce(f32::min).unwrap_or(1.0).powi(2)
        };
        let worst = heaviest(candidates.iter(), error).filter(|bin| error(bin) > 0.0);
        self.tones.extend(worst.map(|bin| Tone { colour: bin.colour, is_open, is_named: false }));
    }

    /// The colour in the picture that `named` stands for.
    fn find_named(&self, named: &Named) -> Result<Rgb, Error> {
        let weight = |bin: &Bin| match named.colour {
            ColourName::Exact(wanted) => {
                bin.count as f32 / (1.0 + distance(wanted, bin.colour)).powi(4)
            }
            _ => bin.count as f32,
        };
        let matching = self.bins.iter().filter(|bin| named.colour.matches(bin.colour));
        heaviest(matching, weight).map(|bin| bin.colour).ok_or_else(|| {
            let main: Vec<String> = self.tones.iter().map(|tone| name_of(tone.colour)).collect();
            Error::unreadable(format!(
                "no pixel is '{}'; the picture's main colours are {}, so name one of those, or another as #RRGGBB",
                excerpt(&named.text),
                main.join(" and ")
            ))
        })
    }

    /// Measures the pixels that are near the main floor tone.
    fn floor_noise(&self) -> Noise {
        let [one, other, ..] = self.tones[..] else { return Noise::default() };
        let floor = if one.is_open { one.colour } else { other.colour };
        let limit = FLOOR_SPREAD * distance(one.colour, other.colour);
        let mut near: Vec<(f32, u64)> =
            self.bins.iter().map(|bin| (distance(floor, bin.colour), bin.count)).collect();
        near.retain(|&(distance, _)| distance <= limit);
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (total, mut seen) = (near.iter().map(|bin| bin.1).sum::<u64>(), 0);
        let median = near.iter().find(|&&(_, count)| {
            seen += count;
            2 * seen >= total
        });
        Noise {
            median: median.map_or(0.0, |bin| bin.0),
            count: near.iter().skip(1).map(|bin| bin.1).sum(),
        }
    }

    /// Whether `colour` has a hue that blending the tones cannot give it.
    fn is_foreign(&self, colour: Rgb) -> bool {
        let tones = || self.tones.iter().map(|tone| tone.colour);
        let stands_out =
            if tones().any(is_coloured) { is_vivid(colour) } else { is_coloured(colour) };
        stands_out && !tones().any(|tone| shares_hue(colour, tone))
    }

    fn classify(&self, Bin { colour, count, .. }: Bin, noise: Noise, legend: &Legend) -> u8 {
        const WALL: u8 = INK;
        const MARK: u8 = OPEN | INK | NAMED;
        if self.is_own_drawing {
            return if colour == Colour::WALL.0 { WALL } else { OPEN };
        }
        let covers = |named: &&Named| {
            (named.is_end() || matches!(named.colour, ColourName::Hue(_)))
                && named.colour.matches(colour)
        };
        if let Some(named) = legend.named.iter().find(covers) {
            return if named.meaning == Meaning::Wall { WALL | NAMED } else { MARK };
        }
        let nearest =
            heaviest(self.tones.iter().enumerate(), |(_, tone)| -distance(tone.colour, colour));
        let Some((index, tone)) = nearest else { return MARK };
        let opposites = self.tones.iter().filter(|other| other.is_open != tone.is_open);
        let contrast =
            opposites.map(|other| distance(other.colour, tone.colour)).fold(255.0, f32::min);
        let spread = match tone.is_open {
            false => WALL_SPREAD * contrast,
            // On a clean floor, one colour that outnumbers all the noise was drawn on purpose.
            true if noise.median == 0.0 && 2 * count > noise.count => {
                PALEST_INK.min(FLOOR_SPREAD * contrast)
            }
            true => (FLOOR_SPREAD * contrast).max(4.0 * noise.median),
        };
        if distance(tone.colour, colour) <= spread {
            let class = match (tone.is_open, index) {
                (false, _) => WALL,
                (true, 0 | 1) => OPEN,
                (true, _) => MARK,
            };
            class | if tone.is_named { NAMED } else { 0 }
        } else if self.is_own_mark(colour) && legend.is_other_open.is_none() {
            MARK
        } else if self.is_foreign(colour) {
            OPEN | COLOURED | INK
        } else {
            SHADE | u8::from(tone.is_open)
        }
    }
}

fn heaviest<T: Copy>(items: impl Iterator<Item = T>, weight: impl Fn(T) -> f32) -> Option<T> {
    items.map(|item| (weight(item), item)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

fn histogram(picture: &Picture, paper: u8) -> Vec<Bin> {
    let mut sums = vec![[0; 4]; BINS];
    picture.tally(|pixel, count| {
        let colour @ [red, green, blue] = on_paper(pixel, paper);
        for (sum, value) in sums[bin_of(colour)].iter_mut().zip([red, green, blue, 1]) {
            *sum += count * u64::from(value);
        }
    });
    let bin = |(index, [channels @ .., count]): (usize, [u64; 4])| {
        (count > 0).then(|| Bin { index, colour: channels.map(|sum| (sum / count) as u8), count })
    };
    sums.into_iter().enumerate().filter_map(bin).collect()
}

/// Whether the picture is an unscaled drawing by gridways: its only dark colour that is not vivid
/// is gridways's wall colour. Rescaling would add others.
fn is_own_drawing(bins: &[Bin]) -> bool {
    let colours = || bins.iter().map(|bin| bin.colour);
    let has_own_floor = || colours().any(|colour| colour == Colour::FLOOR.0 || is_vivid(colour));
    colours().filter(|&colour| luma(colour) < 120 && !is_vivid(colour)).eq([Colour::WALL.0])
        && has_own_floor()
}

/// Whether a bin's `mean` is the colour `own`. It may differ a little, as other pixels share the
/// bin.
fn is_close(own: Colour, mean: Rgb) -> bool {
    distance(own.0, mean) <= 2.0
}
