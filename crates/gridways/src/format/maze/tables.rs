//! The option tables for reading a maze: its legend and layout, and its rules of moving.

use std::sync::Arc;

use gridways_core::internal::text::{bare_words, number};
use gridways_core::internal::{ErrorExt, excerpt, unknown_name};
use gridways_maze::internal::BodyExt;

use super::options::{MazeFormat, MazeHeader, MazeOptions, Unknown};
use crate::Error;
use crate::format::Raster;
use crate::format::options::types::{
    POINT, RANGE, REAL, SIZE, SWITCH, TABLE, TEXT, Type, WHOLE, choice, whole,
};
use crate::format::options::{Args, Kind, Value, option_table};
use crate::format::text::TEXT_OPTIONS;
use crate::maze::{
    Body, CutCorners, Exits, Facing, Hex, Inflation, Link, Prepare, Slope, StepCost, Walker, Wrap,
};

const SYMBOL: Type<String> = Type::new(Kind::Symbol, "X", Value::text).repeats();

const SYMBOL_AND_COST: Type<(String, f64)> = Type::new(Kind::Mapping, "X=C", |value| {
    mapping(value, "a symbol and its cost; write it like <<cost=W=4>>", |cost| number(cost).map(Ok))
})
.repeats();

const SYMBOL_AND_EXITS: Type<(String, Exits)> = Type::new(Kind::Mapping, "X=STEPS", |value| {
    mapping(value, "a symbol and its steps; write it like <<one-way=v=D>>", |steps| {
        Some(steps.parse())
    })
})
.repeats();

const KEY_AND_DOOR: Type<(String, String)> = Type::new(Kind::Mapping, "k=K", |value| {
    mapping(value, "a key and its door; write it like <<key=a=A>>", |door| Some(Ok(door.into())))
})
.repeats();

/// Splits `X=Y` at the last `=` that is not the final character, so `Y` may itself be `=`. `wanted`
/// describes the expected form, for the error "'…' is not {wanted}".
fn mapping<T>(
    value: Value,
    wanted: &str,
    read: impl Fn(&str) -> Option<Result<T, Error>>,
) -> Result<(String, T), Error> {
    let text = value.text()?;
    let place = text.match_indices('=').map(|it| it.0).rfind(|at| at + 1 < text.len());
    let pair = place.and_then(|at| Some(read(&text[at + 1..])?.map(|it| (text[..at].into(), it))));
    pair.unwrap_or_else(|| Err(Error::invalid(format!("'{}' is not {wanted}", excerpt(&text)))))
}

/// `None` stands for the map's own numbers.
const OWN_OR_TABLE: Type<Option<Arc<Raster>>> =
    Type::new(Kind::SwitchOrTable, "FILE", |value| match value {
        Value::Table(table) => Ok(Some(table)),
        Value::Switch(_) => Ok(None),
        Value::Text(text) if text.is_empty() => Ok(None),
        _ => Err(Error::invalid("give it no value, or a table with a number for each cell")),
    });

const LINK: Type<Link> = Type::new(Kind::Link, "R,C,R,C[,COST]", Value::parse).repeats();

const LINKS: Type<Vec<Link>> = Type::new(Kind::Links, "FILE", |value| match value {
    Value::Links(links) => Ok(links),
    _ => Err(Error::invalid("give rows of ROW,COL,ROW,COL and perhaps a cost")),
});

const CELL_SIZE: Type<[f64; 2]> = Type::new(Kind::Quantities, "M", |value| {
    let text = value.text()?;
    let sides =
        bare_words(&text).flat_map(|word| word.split('x')).map(|side| side.trim_end_matches('m'));
    match Vec::from_iter(sides.filter(|side| !side.is_empty()).map(number))[..] {
        [Some(side)] => Ok([side; 2]),
        [Some(width), Some(height)] => Ok([width, height]),
        _ => Err(Error::invalid(
            "give a cell's side in metres, or its width and height, such as 30 or 30,20",
        )),
    }
});

const LEVEL: Type<u8> = Type::new(Kind::Whole, "LEVEL", |value| {
    whole(value)?.try_into().map_err(|_| Error::invalid("give a level from 0 to 255"))
});

const RADIUS: Type<Body> =
    Type::new(Kind::Quantity, "R", |value| Body::from_option("radius", &value.text()?));

option_table! {
    /// What a grid's symbols mean, and how it is laid out.
    pub static GRID: MazeOptions as "Grid" {
        /// A character, number, colour or tile's property that is a wall, or other for all that no option names
        "wall": SYMBOL => MazeOptions::wall,
        /// A character, number or colour that is open, or other
        "open": SYMBOL => MazeOptions::open,
        /// The symbol of the start; in a picture, its colour, such as green or #00FF00
        "start-mark": SYMBOL => MazeOptions::start_mark,
        /// The symbol or colour of the goals
        "goal-mark": SYMBOL => MazeOptions::goal_mark,
        /// Read each number as the cost of entering its cell; 0, inf and nan are walls. With a table, the costs are there
        "costs": OWN_OR_TABLE => |options, table| match table {
            Some(table) => options.costs_from(table),
            None => options.costs(true),
        },
        /// A symbol that is open, and the cost of entering it
        "cost": SYMBOL_AND_COST => |options, (symbol, cost)| options.cost(symbol, cost),
        /// In a picture, what is darker than this, from 0 to 255, is wall
        "threshold": LEVEL => MazeOptions::threshold,
        /// How the grid is saved
        "format": choice!(MazeFormat, "FORMAT").default("auto") => MazeOptions::format,
        /// Which first line or column is not cells
        "header": choice!(MazeHeader, "HEADER").default("auto") => MazeOptions::header,
        /// What the unknown space of a ROS map or a costmap is
        "unknown": choice!(Unknown, "MEANING").default("wall") => MazeOptions::unknown,
        /// Which layer of a Tiled or LDtk file is the map
        "layer": TEXT.placeholder("NAME") => MazeOptions::layer,
        /// Which level of an LDtk project is the map
        "level": TEXT.placeholder("NAME") => MazeOptions::level,
    }
}

option_table! {
    /// The rules of moving, which a maze gets when it is read.
    pub static RULES: MazeOptions as "Rules" {
        /// 8 allows diagonal steps, and 16 the knight's steps too
        "moves": WHOLE.placeholder("4|8|16").default("4") => MazeOptions::moves,
        /// How many walls a diagonal step may brush past
        "cut-corners": choice!(CutCorners, "RULE").default("never") => MazeOptions::cut_corners,
        /// The length of a diagonal step, from 1 to 2
        "diagonal": REAL.placeholder("D").default("√2") => MazeOptions::diagonal,
        /// With costs, a step pays for the cell entered, or the mean of both cells
        "step-cost": choice!(StepCost, "RULE").default("entered") => MazeOptions::step_cost,
        /// With manual, the maze builds the tables that speed up searches only when it is told to
        "prepare": choice!(Prepare, "MODE").default("auto").no_flag() => MazeOptions::prepare,
    }
}

option_table! {
    /// The shape of a map, and its special cells.
    pub static SHAPES: MazeOptions as "Shapes" {
        /// The cells are hexagons; odd-r shifts the odd rows right, and odd-q the odd columns down
        "hex": choice!(Hex, "LAYOUT") => MazeOptions::hex,
        /// Join opposite edges; with rows, the last row touches the first
        "wrap": choice!(Wrap, "EDGES") => MazeOptions::wrap,
        /// An extra step between two cells, at this cost or 1
        "link": LINK => |options, link| options.links([link]),
        /// An extra step from the first cell to the second only
        "one-way-link": LINK => |options, link| options.links([link.one_way(true)]),
        /// Many links, a row for each
        "links": LINKS => MazeOptions::links,
        /// Many one-way links, a row for each
        "one-way-links": LINKS => |options, links| options.links(links.into_iter().map(|link| link.one_way(true))),
        /// A symbol whose cells are open, and all linked to each other at a cost of 1
        "portal": SYMBOL => MazeOptions::portal,
        /// A symbol that is open and is left only by these steps, such as U,R
        "one-way": SYMBOL_AND_EXITS => |options, (symbol, exits)| options.one_way(symbol, exits),
        /// For each cell, the steps that leave it: the sum of 1 for U, 2 for D, 4 for L, 8 for R, and 16 to 128 for UL, UR, DL and DR
        "exits": TABLE => MazeOptions::exits,
        /// The symbol of a key, and of the doors that are open to whoever has visited one
        "key": KEY_AND_DOOR => |options, (key, door)| options.key(key, door),
    }
}

option_table! {
    /// Heights, and a map's size in the world.
    pub static HEIGHTS: MazeOptions as "Heights" {
        /// Read each number, or each letter from a to z, as its cell's height. With a table, the heights are there
        "heights": OWN_OR_TABLE => |options, table| match table {
            Some(table) => options.heights_from(table),
            None => options.heights(true),
        },
        /// A step may rise by at most this much
        "max-climb": REAL.placeholder("H") => MazeOptions::max_climb,
        /// A step may fall by at most this much
        "max-drop": REAL.placeholder("H") => MazeOptions::max_drop,
        /// A step costs the seconds that it takes to walk, by Tobler's hiking function or as in GRASS's r.walk
        "slope": choice!(Slope, "RULE") => MazeOptions::slope,
        /// A cell's side in metres, or its width and height, for a map that has no frame of its own
        "cell-size": CELL_SIZE => MazeOptions::cell_size,
        /// The x and y of such a map's bottom left corner
        "origin": POINT => MazeOptions::origin,
        /// Raise the costs out to this distance from a wall, in cells or as 0.7m, as nav2 does; a second number is its cost_scaling_factor
        "inflate": Type::<Inflation>::new(Kind::Quantities, "R[,DECAY]", Value::parse) => MazeOptions::inflate,
    }
}

option_table! {
    /// The rules that depend on the path so far. A maze may get them when it is read, or for one question.
    pub static WALKER: Walker as "Walker" {
        /// Each quarter turn adds this cost, and other angles in proportion
        "turn-cost": REAL.placeholder("C") => Walker::turn_cost,
        /// The heading at the start; without it, the first step is no turn
        "facing": choice!(Facing, "HEADING") => Walker::facing,
        /// Every straight run has a number of steps in this range, and the path never turns back
        "straight": RANGE => Walker::straight,
        /// A move goes on until a wall or the edge stops it, and a goal counts only if it stops there
        "slide": SWITCH => Walker::slide,
        /// The path may enter a wall so many times, each at a cost of 1
        "break-walls": WHOLE.placeholder("K") => Walker::break_walls,
        /// The goal is to hold every key on the map
        "all-keys": SWITCH => Walker::all_keys,
    }
}

option_table! {
    /// The agent's size. A maze may get it when it is read, or for one question.
    pub static BODY: Option<Body> as "Body" {
        /// The agent is a disc: no wall's centre may be this near, in cells or as 0.22m in metres
        "radius": RADIUS.conflicts(&["footprint"]) => |_, body| Some(body),
        /// The agent covers so many cells, and is addressed by its top left one
        "footprint": SIZE => |_, size| Some(Body::footprint(size)),
    }
}

impl MazeOptions {
    /// Sets an option by its name on the command line, from text. A switch takes the empty text.
    pub fn set(self, option: &str, value: &str) -> Result<Self, Error> {
        let groups = [
            &GRID.group,
            &TEXT_OPTIONS.group,
            &RULES.group,
            &SHAPES.group,
            &HEIGHTS.group,
            &WALKER.group,
            &BODY.group,
        ];
        let specs = || groups.into_iter().flat_map(|group| group.specs);
        let Some(spec) = specs().find(|spec| spec.name == option) else {
            return Err(unknown_name(
                "option",
                option,
                &Vec::from_iter(specs().map(|spec| spec.name)),
            ));
        };
        let mut args = Args::new();
        args.push(spec, Value::Text(value.into()))?;
        self.take(&mut args)
    }

    /// Takes from `args` every option that says how to read a maze.
    pub(crate) fn take(self, args: &mut Args) -> Result<Self, Error> {
        let mut options = RULES.take(GRID.take(self, args)?, args)?;
        options = HEIGHTS.take(SHAPES.take(options, args)?, args)?;
        if WALKER.is_in(args) {
            let walker = WALKER.take(options.extras().walker.clone(), args)?;
            options = options.walker(walker);
        }
        let text = TEXT_OPTIONS.take(options.text.clone(), args)?;
        Ok(BODY.take(None, args)?.into_iter().fold(options.text(text), Self::body))
    }
}
