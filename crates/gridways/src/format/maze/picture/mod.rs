//! Pictures of mazes.
//!
//! [`detect`] finds the tones, the marks, the outer wall and the ends, and refuses a picture that can
//! be read in more than one way.

mod colour;
mod ends;
mod legend;
mod marks;
mod mask;
mod outer_wall;
mod outline;
mod tones;

use gridways_core::internal::{Budget, Doubt, ErrorExt, LimitsExt, message};
use gridways_maze::internal::{MazeExt, MissingEnds};

use self::ends::Ends;
use self::legend::Legend;
use self::marks::Strays;
use self::mask::combined;
pub(super) use self::mask::masks;
use self::outer_wall::OuterWall;
use self::tones::Tones;
use super::options::{MazeFormat, MazeOptions};
use crate::draw::Colour;
use crate::maze::Maze;
use crate::picture::Picture;
use crate::{Cell, Error, Grid, Hint, Limits};

/// How many further doubts one refusal settles. Each of their readings decodes the picture again.
const MAX_FOLLOW_UPS: usize = 2;

/// What a picture shows.
struct Detected {
    /// The floor.
    open: Grid,
    /// Whether a margin outside the outer wall was made wall.
    has_closed_margin: bool,
    ends: Ends,
    missing: MissingEnds,
}

pub(super) fn read(bytes: &[u8], options: &MazeOptions, budget: &Budget) -> Result<Maze, Error> {
    let Detected { open, has_closed_margin, ends, missing } = detect(bytes, options, budget)
        .map_err(|refusal| with_follow_ups(refusal, MAX_FOLLOW_UPS, bytes, options, budget))?;
    let note = "the margin outside the maze's outer wall was closed; to keep it open, pass <<format=pixels>>";
    let maze = Maze::new(open).with_notes(has_closed_margin.then(|| message(note)));
    let maze = ends.start.into_iter().try_fold(maze.with_goals(ends.goals)?, Maze::with_start)?;
    options.finish(maze, missing, &[])
}

/// Tries each reading of `refusal`, and merges in the doubts that it leads to, up to `depth` deep.
fn with_follow_ups(
    refusal: Error,
    depth: usize,
    bytes: &[u8],
    options: &MazeOptions,
    budget: &Budget,
) -> Error {
    Doubt::merge(refusal, |reading| {
        let depth = depth.checked_sub(1)?;
        reading.hints().next()?;
        let set =
            |options: MazeOptions, hint: &Hint| options.set(hint.option(), hint.value()?).ok();
        let options = &reading.hints().try_fold(options.clone(), set)?;
        match detect(bytes, options, budget) {
            Ok(detected) => detected.doubt_about_ends(options),
            Err(next) => Some(with_follow_ups(next, depth, bytes, options, budget)),
        }
    })
}

impl Detected {
    /// The doubt that the question raises, if it needs an end which the picture does not settle.
    fn doubt_about_ends(self, options: &MazeOptions) -> Option<Error> {
        let lacks_start = options.ends.needs_start() && self.missing.start.is_some();
        let lacks_goal = options.ends.needs_goal() && self.ends.goals.is_empty();
        let remedy = match (lacks_start, lacks_goal) {
            (false, false) => return None,
            (true, false) => "give the start with <<from>>",
            (false, true) => "give the goal with <<to>>",
            (true, true) => "give the ends with <<from>> and <<to>>",
        };
        let unmarked = Doubt::new("an end is missing").reading("an end is not shown", remedy);
        Some(self.missing.goal.unwrap_or(unmarked.into()))
    }
}

fn detect(bytes: &[u8], options: &MazeOptions, budget: &Budget) -> Result<Detected, Error> {
    let legend = Legend::new(options)?;
    let picture = Picture::decode(bytes, 2, budget)?;
    // Reading is never stopped halfway, so only the memory limit and the thread count apply.
    let limits = Limits::new().memory_limit(budget.limits().max_memory()).threads(budget.threads());
    let budget = &limits.start();

    let tones = Tones::detect(&picture, &legend)?;
    let (mut open, mut strays) = split(&picture, &tones, &legend)?;
    let painted = Ends::painted((&picture, &tones), &legend, &mut open, budget)?;
    let has_outer_wall = options.format != MazeFormat::Pixels;
    let mut outer_wall = if has_outer_wall { OuterWall::find(&open, budget)? } else { None };

    let given_ends = || options.ends.cells(picture.size);
    if !tones.is_wall_known {
        // Ends on the light tone show that it is the floor.
        let are_on_floor =
            given_ends().next().is_some() && given_ends().all(|end| open.is_open(end));
        if options.ends.lie_on_walls(&open, None, &[]) {
            return Err(tone_doubt("both ends lie on dark pixels").into());
        }
        if has_outer_wall
            && !are_on_floor
            && OuterWall::fits_swapped(outer_wall.as_ref(), &open, budget)?
        {
            return Err(tone_doubt("this picture's outer wall seems to be its light tone").into());
        }
    }

    if let Some(frame) = outer_wall.as_ref().filter(|_| !tones.is_own_drawing)
        && let Some(inner) = frame.framed_maze(&open, budget)?
    {
        if options.format != MazeFormat::Picture {
            return Err(frame_doubt(&inner).into());
        }
        outer_wall = Some(inner);
    }

    let mut marks = Vec::new();
    if let Some(strays) = &mut strays {
        outer_wall.iter().for_each(|wall| strays.drop_outside(wall));
        marks =
            strays.open_marks(&mut open, (&picture, &tones), legend.threshold.is_some(), budget)?;
    }

    let gaps = outer_wall.as_ref().map_or(&[][..], |wall| &wall.gaps);
    let closing_wall = outer_wall.as_ref().filter(|wall| wall.closes_margin());
    if let Some(wall) = closing_wall {
        let inside = wall.cut_out(&open);
        if let Some(end) = given_ends().find(|&end| open.is_open(end) && !inside.is_open(end)) {
            return Err(margin_doubt(end, gaps).into());
        }
        open = inside;
    }

    let has_paint = painted.start.is_some() || !painted.goals.is_empty();
    let mut ends = painted.or_gaps(gaps, &open);
    // A doubt about the ends is raised later, and only by a question that does not give its own.
    let doubt = match tones.has_own_marks && gaps.is_empty() {
        _ if has_paint => None,
        true => Some(own_marks_doubt()),
        false => ends.check_against(&marks, strays.map_or(0, |strays| 3 * strays.corridor)).err(),
    };
    let mut missing = MissingEnds::default();
    if let Some(error) = doubt.map(Error::from) {
        (missing.start, missing.goal, ends) = (Some(error.clone()), Some(error), Ends::default());
    } else if outer_wall.is_some() && ends.start.is_none() {
        missing.start = Some(Error::missing(
            "this picture shows no start; give one with <<from>>, or name its colour with <<start-mark>>",
        ));
    }
    Ok(Detected { open, has_closed_margin: closing_wall.is_some(), ends, missing })
}

/// The floor, and any pixels that are neither a tone nor a soft edge and have no meaning yet.
fn split(
    picture: &Picture,
    tones: &Tones,
    legend: &Legend,
) -> Result<(Grid, Option<Strays>), Error> {
    if tones.covers_every_pixel() {
        let [open] = masks(picture, |pixel| tones.class(pixel))?;
        return Ok((open, None));
    }
    let [open, coloured, shaded, ink] = masks(picture, |pixel| tones.class(pixel))?;
    let strays = Strays::new(&open, coloured, shaded, ink)?;
    let apply: fn(u64, u64) -> u64 = match legend.is_other_open {
        None => return Ok((open, Some(strays))),
        Some(true) => |open, strays| open | strays,
        Some(false) => |open, strays| open & !strays,
    };
    Ok((combined(combined(open, &strays.coloured, apply), &strays.shaded, apply), None))
}

fn tone_doubt(fact: &str) -> Doubt {
    Doubt::new(fact)
        .reading("the walls are light", "pass <<wall=1>>")
        .reading("the walls are dark", "pass <<wall=0>>")
}

fn own_marks_doubt() -> Doubt {
    let marks = format!("pass <<start-mark={}>> <<goal-mark={}>>", Colour::START, Colour::GOAL);
    Doubt::new("this picture has a blue and a yellow disc, as gridways draws a start and a goal")
        .reading("the discs are the ends", marks)
        .reading("the ends are elsewhere", "give them with <<from>> and <<to>>")
}

fn frame_doubt(inner: &OuterWall) -> Doubt {
    Doubt::new(format!(
        "a line with no gap surrounds a maze that has gaps at {}",
        listed(&inner.gaps)
    ))
    .reading("the outermost line is only a frame round the page", "pass <<format=picture>>")
    .reading("a path may run between that line and the maze", "pass <<format=pixels>>")
}

fn margin_doubt(end: Cell, gaps: &[Cell]) -> Doubt {
    Doubt::new(format!("{end} lies in the margin outside the maze's outer wall"))
        .reading("a path may go round the maze", "pass <<format=pixels>>")
        .reading("a path must go through it", format!("move that end to a gap: {}", listed(gaps)))
}

fn listed(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" and ")
}
