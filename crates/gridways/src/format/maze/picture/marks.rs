//! Detection, part 2: what is neither wall nor floor. Soft edges and small marks are harmless.
//! Anything larger could be either, so the picture is refused.

use gridways_core::internal::{Budget, Doubt, GridExt};

use super::colour::{Rgb, is_coloured, is_vivid, name_of};
use super::mask::{Patch, Patches, dilated, without};
use super::outer_wall::OuterWall;
use super::tones::Tones;
use crate::picture::Picture;
use crate::{Cell, Error, Grid, Size};

/// More coloured patches than this are obstacles or terrain, however small they are.
const MAX_MARKS: usize = 6;
/// A patch of at most this many pixels a side is noise, unless corridors are as narrow.
const SPECK: usize = 2;
/// The widest soft edge, in pixels.
const MAX_BLUR: usize = 12;

/// The pixels that are neither a tone nor a soft edge.
pub(super) struct Strays {
    pub(super) coloured: Grid,
    pub(super) shaded: Grid,
    /// The width of a corridor in pixels or, on open ground, a small share of the picture.
    pub(super) corridor: usize,
    /// The width of a soft edge in pixels.
    blur: usize,
}

/// A small coloured patch, which is floor and may be an end.
pub(super) struct Mark {
    pub(super) centre: Cell,
    pub(super) colour: String,
}

impl Strays {
    /// The masks are those of the class bits in [`super::tones`].
    pub(super) fn new(open: &Grid, coloured: Grid, shaded: Grid, ink: Grid) -> Result<Self, Error> {
        let size = open.size();
        let side = size.rows.max(size.cols) as usize;
        let corridor = run_length(size, 0.3, |cell| open.is_open(cell).into(), [0, 1, 0]);
        let corridor = corridor.filter(|&width| 3 * width <= side).unwrap_or(side / 24).max(1);
        let kind = |cell| if shaded.is_open(cell) { 1 } else { 2 * u8::from(!ink.is_open(cell)) };
        let edge = run_length(size, 0.75, kind, [0, 1, 2]).unwrap_or(0);
        let blur = (edge + 1).min(corridor / 2).min(MAX_BLUR);
        let near_ink = (0..blur).try_fold(ink, |mask, _| dilated(&mask))?;
        Ok(Self { coloured, shaded: without(shaded, &near_ink), corridor, blur })
    }

    /// Ignores what lies outside `wall`, such as captions and arrows. If the margin stays open, a
    /// path may cross it, so they are then ignored only if they cover under 1% of the picture.
    pub(super) fn drop_outside(&mut self, wall: &OuterWall) {
        for mask in [&mut self.coloured, &mut self.shaded] {
            let inside = wall.cut_out(mask);
            let outside = mask.count_open() - inside.count_open();
            if wall.closes_margin() || 100 * outside < mask.size().cells() {
                *mask = inside;
            }
        }
    }

    /// Opens the small coloured marks in `open`, and returns them. Larger patches are refused,
    /// unless a threshold has decided what they are.
    pub(super) fn open_marks(
        &self,
        open: &mut Grid,
        (picture, tones): (&Picture, &Tones),
        has_threshold: bool,
        budget: &Budget,
    ) -> Result<Vec<Mark>, Error> {
        let colours = |patches: &Patches, is_wanted: &dyn Fn(usize) -> bool| -> Vec<Rgb> {
            let step = patches.list.iter().map(|patch| patch.area).sum::<usize>() / 20_000 + 1;
            let pixels = patches.pixels().filter(|&(index, _)| is_wanted(index)).step_by(step);
            pixels.map(|(_, cell)| tones.visible(picture.pixel(cell))).collect()
        };
        let coloured = Patches::new(self.coloured.clone(), budget)?;
        let is_crowded =
            coloured.list.iter().filter(|patch| !self.is_speck(patch)).count() > MAX_MARKS;
        let is_mark = |index: usize| !is_crowded && self.is_mark(&coloured.list[index]);
        if !has_threshold {
            if !(0..coloured.list.len()).all(is_mark) {
                return Err(colour_doubt(&colours(&coloured, &|index| !is_mark(index))).into());
            }
            let shaded = Patches::new(self.shaded.clone(), budget)?;
            let larger = shaded.list.iter().filter(|patch| !self.is_speck(patch));
            let is_crowded = 100 * larger.map(|patch| patch.area).sum::<usize>()
                > open.size().cells()
                || tones.is_ros_map();
            let is_third_tone = |index: usize| is_crowded || self.may_block(&shaded.list[index]);
            if (0..shaded.list.len()).any(is_third_tone) {
                return Err(shade_doubt(&colours(&shaded, &is_third_tone), tones).into());
            }
        }
        coloured
            .pixels()
            .filter(|&(index, _)| is_mark(index))
            .for_each(|(_, cell)| open.set(cell, true));
        let marks = coloured.list.iter().enumerate();
        let marks = marks.filter(|&(index, patch)| is_mark(index) && !self.is_speck(patch));
        let mark = |(index, patch): (usize, &Patch)| {
            let colour =
                common_names(&colours(&coloured, &|other| other == index)).into_iter().next()?;
            Some(Mark { centre: patch.centre(), colour })
        };
        Ok(marks.filter_map(mark).collect())
    }

    fn is_speck(&self, patch: &Patch) -> bool {
        patch.length() <= SPECK && patch.length() < self.corridor
    }

    /// Whether `patch` is long enough to block a corridor, counting a soft edge at each end.
    fn may_block(&self, patch: &Patch) -> bool {
        !self.is_speck(patch) && patch.length() + 2 * self.blur >= self.corridor
    }

    /// A mark is a dot, a letter or an arrow of about one cell. A bar across a corridor is not.
    fn is_mark(&self, patch: &Patch) -> bool {
        patch.length() < self.corridor
            || patch.length() <= 2 * self.corridor && 2 * patch.length() <= 5 * patch.width()
    }
}

/// A quantile of the lengths of the runs of kind `middle` that have the kind `before` at one end
/// and `after` at the other, along about 32 rows and 32 columns. Where those two kinds differ and
/// touch, the length is 0.
fn run_length(
    size: Size,
    quantile: f32,
    kind: impl Fn(Cell) -> u8,
    [before, middle, after]: [u8; 3],
) -> Option<usize> {
    let sample = |count: u32| (0..count).step_by((count as usize / 32) | 1);
    let rows =
        sample(size.rows).map(|row| (0..size.cols).map(|col| kind(Cell::new(row, col))).collect());
    let cols =
        sample(size.cols).map(|col| (0..size.rows).map(|row| kind(Cell::new(row, col))).collect());
    let mut lengths = Vec::new();
    for line in rows.chain(cols) {
        let line: Vec<u8> = line;
        let (mut last, mut length) = (middle, 0);
        for kind in line {
            if kind == middle {
                length += 1;
                continue;
            }
            let is_between = [last, kind] == [before, after] || [kind, last] == [before, after];
            if is_between && (length > 0 || before != after) {
                lengths.push(length);
            }
            (last, length) = (kind, 0);
        }
    }
    lengths.sort_unstable();
    lengths.get((lengths.len() as f32 * quantile) as usize).copied()
}

/// The names of the hues that make up at least 2% of the vivid `colours`, the commonest first. If
/// over four fifths of `colours` are pastels, it gives only the median pastel, as `#RRGGBB`.
fn common_names(colours: &[Rgb]) -> Vec<String> {
    let (vivid, mut pastels): (Vec<Rgb>, Vec<Rgb>) = colours.iter().partition(|&&it| is_vivid(it));
    if pastels.len() > 4 * vivid.len() {
        pastels.sort_unstable();
        return vec![name_of(pastels[pastels.len() / 2])];
    }
    let mut names: Vec<String> = vivid.iter().copied().map(name_of).collect();
    names.sort_unstable();
    let mut groups: Vec<&[String]> = names.chunk_by(PartialEq::eq).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
        .iter()
        .filter(|group| 50 * group.len() >= names.len())
        .map(|group| group[0].clone())
        .collect()
}

fn colour_doubt(colours: &[Rgb]) -> Doubt {
    let names = common_names(colours);
    let pass = |option: &str| {
        let flags: Vec<String> = names.iter().map(|name| format!("<<{option}={name}>>")).collect();
        format!("pass {}", flags.join(" "))
    };
    let listed = names.join(" and ");
    let subject = format!("{listed} {}", if names.len() == 1 { "is" } else { "are" });
    Doubt::new(format!(
        "besides its wall and floor tones, this picture has more of the colour {listed} than a few small marks"
    ))
    .reading(format!("{subject} wall"), pass("wall"))
    .reading(format!("{subject} floor (such as a drawn path)"), pass("open"))
}

fn shade_doubt(shades: &[Rgb], tones: &Tones) -> Doubt {
    let mut shades = shades.to_vec();
    shades.sort_unstable_by_key(|&shade| tones.level(shade));
    let [darker, median, lighter] = [1, 5, 9].map(|tenths| shades[shades.len() * tenths / 10]);
    let wall = tones.tones.iter().find(|tone| !tone.is_open);
    // With a coloured wall tone, the third tone may be the real wall, and the colour a drawn path.
    if let Some(wall) =
        wall.filter(|wall| is_coloured(wall.colour) && !wall.is_named && !is_coloured(median))
    {
        let [wall, third] = [wall.colour, median].map(name_of);
        return Doubt::new(format!(
            "besides its floor, this picture has two colours, {wall} and {third}"
        ))
        .reading(
            format!("{wall} and {third} are both wall"),
            format!("pass <<wall={wall}>> <<wall={third}>>"),
        )
        .reading(format!("only {wall} is wall"), format!("pass <<wall={wall}>> <<open=other>>"))
        .reading(format!("only {third} is wall"), format!("pass <<wall={third}>> <<open=other>>"));
    }
    let main = tones.tones.iter().take(2).map(|tone| tone.colour);
    let mut levels: Vec<u8> =
        main.chain([darker, median, lighter]).map(|it| tones.level(it)).collect();
    levels.sort_unstable();
    let (darkest, lightest) = (levels[0], levels[levels.len() - 1]);
    // Levels this near to the darkest or the lightest are the same tone.
    let near = (lightest - darkest) / 18;
    let second = levels.iter().copied().find(|level| level - darkest > near).unwrap_or(lightest);
    let last_but_one =
        levels.iter().copied().rfind(|level| lightest - level > near).unwrap_or(darkest);
    let pass = |below: u8, above: u8| format!("pass <<threshold={}>>", above - (above - below) / 2);
    let [light, dark] = if tones.is_light_wall { ["wall", "floor"] } else { ["floor", "wall"] };
    let doubt = Doubt::new(format!(
        "this picture is not two-toned: it has lines or areas between its darkest level, {darkest}, and its lightest, {lightest}"
    ));
    let doubt = match tones.is_ros_map() {
        true => doubt.reading("it is a ROS map", "give its .yaml file in its place"),
        false => doubt,
    };
    doubt
        .reading(format!("the grey parts are {dark}"), pass(last_but_one, lightest))
        .reading(format!("the grey parts are {light}"), pass(darkest, second))
}
