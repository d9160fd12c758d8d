//! Pictures of mazes.
//!
//! [`detect`] finds the tones, the marks and the outer wall, and refuses a picture that can be read
//! in more than one way. [`read`] then closes the margin and sets the ends.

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
use self::marks::{Mark, Strays};
use self::mask::combined;
pub(super) use self::mask::masks;
use self::outer_wall::OuterWall;
use self::tones::Tones;
use super::{MazeFormat, MazeOptions};
use crate::draw::Colour;
use crate::maze::Maze;
use crate::picture::Picture;
use crate::{Cell, Error, Grid, Limits};

/// What a picture shows.
struct Detected {
    /// The floor, including any margin.
    open: Grid,
    outer_wall: Option<OuterWall>,
    painted: Ends,
    /// The coloured marks that no option names.
    marks: Vec<Mark>,
    /// The width of a corridor, in pixels.
    corridor: usize,
    /// Whether gridways has drawn a start and a goal in it.
    has_own_marks: bool,
}

pub(super) fn read(bytes: &[u8], options: &MazeOptions, budget: &Budget) -> Result<Maze, Error> {
    let Detected { mut open, outer_wall, painted, marks, corridor, has_own_marks } =
        detect(bytes, options, budget)?;
    let gaps = outer_wall.as_ref().map_or(&[][..], |wall| &wall.gaps);
    let mut note = None;
    if let Some(wall) = outer_wall.as_ref().filter(|wall| wall.closes_margin()) {
        let inside = wall.cut_out(&open);
        if let Some(end) =
            given_ends(options).find(|&end| open.is_open(end) && !inside.is_open(end))
        {
            return Err(margin_doubt(end, gaps).into());
        }
        open = inside;
        note = Some(
            "the margin outside the maze's outer wall was closed; to keep it open, pass <<format=pixels>>",
        );
    }
    let has_paint = painted.start.is_some() || !painted.goals.is_empty();
    let mut ends = painted.or_gaps(gaps, &open);

    // A doubt about the ends is raised later, and only by a question that does not give its own.
    let mut missing = MissingEnds::default();
    let doubt = match has_own_marks && gaps.is_empty() {
        _ if has_paint => None,
        true => Some(own_marks_doubt()),
        false => ends.check_against(&marks, 3 * corridor).err(),
    };
    if let Some(error) = doubt.map(Error::from) {
        (missing.start, missing.goal, ends) = (Some(error.clone()), Some(error), Ends::default());
    } else if outer_wall.is_some() && ends.start.is_none() {
        missing.start = Some(Error::missing(
            "this picture shows no start; give one with <<from>>, or name its colour with <<start-mark>>",
        ));
    }
    let maze = Maze::new(open).with_notes(note.map(message)).with_goals(ends.goals)?;
    options.apply_rules_and_ends(ends.start.into_iter().try_fold(maze, Maze::with_start)?, missing)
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

    if !tones.is_wall_known {
        let is_on_wall = |&end: &Cell| open.size().contains(end) && !open.is_open(end);
        let are_on_walls = |(from, to): &(Option<Cell>, Vec<Cell>)| {
            from.iter().any(is_on_wall) && !to.is_empty() && to.iter().all(is_on_wall)
        };
        // Ends on the light tone show that it is the floor.
        let are_on_floor = given_ends(options).next().is_some()
            && given_ends(options).all(|end| open.is_open(end));
        if !options.ends.is_empty() && options.ends.iter().all(are_on_walls)
            || options.is_walk_on_walls(&open)
        {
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
    let corridor = strays.map_or(0, |strays| strays.corridor);
    Ok(Detected { open, outer_wall, painted, marks, corridor, has_own_marks: tones.has_own_marks })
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

fn given_ends(options: &MazeOptions) -> impl Iterator<Item = Cell> {
    options.ends.iter().flat_map(|(from, to)| from.iter().chain(to)).copied()
}

fn tone_doubt(fact: &str) -> Doubt {
    Doubt::new(fact)
        .reading("the walls are light", "pass <<wall=1>>")
        .reading("they are dark", "pass <<wall=0>>")
}

fn own_marks_doubt() -> Doubt {
    let marks = format!("pass <<start-mark={}>> <<goal-mark={}>>", Colour::START, Colour::GOAL);
    Doubt::new("this picture has a blue and a yellow disc, as gridways draws a start and a goal")
        .reading("they are the ends", marks)
        .reading("the ends are elsewhere", "give them with <<from>> and <<to>>")
}

fn frame_doubt(inner: &OuterWall) -> Doubt {
    Doubt::new(format!(
        "a line with no gap surrounds a maze that has gaps at {}",
        listed(&inner.gaps)
    ))
    .reading("that line is only a frame round the page", "pass <<format=picture>>")
    .reading("a path may run between it and the maze", "pass <<format=pixels>>")
}

fn margin_doubt(end: Cell, gaps: &[Cell]) -> Doubt {
    Doubt::new(format!("{end} lies in the margin outside the maze's outer wall"))
        .reading("a path may go round the maze", "pass <<format=pixels>>")
        .reading("it must go through", format!("move that end to a gap: {}", listed(gaps)))
}

fn listed(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" and ")
}
