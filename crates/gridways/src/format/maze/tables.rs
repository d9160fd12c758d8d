//! The option tables for reading a maze: its legend and layout, and its rules of moving.

use gridways_core::internal::text::number;
use gridways_core::internal::{ErrorExt, excerpt, unknown_name};
use gridways_maze::internal::BodyExt;

use super::options::{MazeFormat, MazeHeader, MazeOptions, Unknown};
use crate::Error;
use crate::format::options::types::{REAL, SIZE, SWITCH, Type, WHOLE, choice, whole};
use crate::format::options::{Args, Kind, Value, option_table};
use crate::format::text::TEXT_OPTIONS;
use crate::maze::{Body, CutCorners, Prepare, StepCost};

const SYMBOL: Type<String> = Type::new(Kind::Symbol, "X", Value::text).repeats();

const SYMBOL_AND_COST: Type<(String, f64)> = Type::new(Kind::Mapping, "X=C", |value| {
    let text = value.text()?;
    let pair =
        text.rsplit_once('=').and_then(|(symbol, cost)| Some((symbol.into(), number(cost)?)));
    pair.ok_or_else(|| {
        let text = excerpt(&text);
        Error::invalid(format!("'{text}' is not a symbol and its cost; write it like <<cost=W=4>>"))
    })
})
.repeats();

const LEVEL: Type<u8> = Type::new(Kind::Whole, "LEVEL", |value| {
    whole(value)?.try_into().map_err(|_| Error::invalid("give a level from 0 to 255"))
});

const RADIUS: Type<Body> =
    Type::new(Kind::Quantity, "R", |value| Body::from_option("radius", &value.text()?));

option_table! {
    /// What a grid's symbols mean, and how it is laid out.
    pub static GRID: MazeOptions as "Grid" {
        /// A character, number or colour that is a wall, or other for all that no option names
        "wall": SYMBOL => MazeOptions::wall,
        /// A character, number or colour that is open, or other
        "open": SYMBOL => MazeOptions::open,
        /// The symbol of the start; in a picture, its colour, such as green or #00FF00
        "start-mark": SYMBOL => MazeOptions::start_mark,
        /// The symbol or colour of the goals
        "goal-mark": SYMBOL => MazeOptions::goal_mark,
        /// Read each number as the cost of entering its cell; 0, inf and nan are walls
        "costs": SWITCH => MazeOptions::costs,
        /// A symbol that is open, and the cost of entering it
        "cost": SYMBOL_AND_COST => |options, (symbol, cost)| options.cost(symbol, cost),
        /// In a picture, what is darker than this, from 0 to 255, is wall
        "threshold": LEVEL => MazeOptions::threshold,
        /// How the grid is saved
        "format": choice!(MazeFormat, "FORMAT").default("auto") => MazeOptions::format,
        /// Which first line or column is not cells
        "header": choice!(MazeHeader, "HEADER").default("auto") => MazeOptions::header,
        /// What a ROS map's unknown space is
        "unknown": choice!(Unknown, "MEANING").default("wall") => MazeOptions::unknown,
    }
}

option_table! {
    /// The rules of moving, which a maze gets when it is read.
    pub static RULES: MazeOptions as "Rules" {
        /// 8 allows diagonal steps
        "moves": WHOLE.placeholder("4|8").default("4") => MazeOptions::moves,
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
        let groups = [&GRID.group, &TEXT_OPTIONS.group, &RULES.group, &BODY.group];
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
        let options = RULES.take(GRID.take(self, args)?, args)?;
        let text = TEXT_OPTIONS.take(options.text.clone(), args)?;
        Ok(BODY.take(None, args)?.into_iter().fold(options.text(text), Self::body))
    }
}
