//! The options for reading a maze.

use gridways_core::internal::{ErrorExt, named};

use super::extras::Extras;
use super::given_ends::GivenEnds;
use super::legend::{Meaning, Numbers};
use crate::format::numpy;
use crate::format::queries::QueryFile;
use crate::format::raster::is_tiff;
use crate::format::text::TextOptions;
use crate::maze::{Body, CutCorners, Prepare, StepCost};
use crate::walks::Place;
use crate::{Cell, Error};

pub(super) const NO_START: &str = "no start is marked, and 0,0 is a wall or lies outside the maze; name the start with <<from>> or <<start-mark>>";

/// How a maze is saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeFormat {
    /// Detected from the content.
    #[default]
    Auto,
    /// Numbers with separators between them, or an array pasted from a program.
    Numbers,
    /// One digit a cell, with nothing between them.
    Digits,
    /// One character a cell, such as `#` and `.`; a space is an open cell.
    Drawn,
    /// A drawn grid with a space after each cell.
    Spaced,
    /// A drawn grid without its empty lines, and without the blank rows and columns around it.
    Trimmed,
    /// Walls drawn between the cells: `+--+` or `o---o`.
    ThinWalls,
    /// A Moving AI map.
    Map,
    /// A NumPy array.
    Npy,
    /// PNG, JPEG, GIF, BMP or Netpbm. The gaps in the outer wall are the ends, and the margin
    /// around it is closed.
    Picture,
    /// A picture taken pixel for pixel, with no ends and with its margin open.
    Pixels,
    /// Numbers, saved in any way, that are nav2's cost values: 0 is free, 253 and 254 are walls, and
    /// 255 is unknown.
    Costmap,
}

named!(MazeFormat, "format", {
    Auto => "auto",
    Numbers => "numbers",
    Digits => "digits",
    Drawn => "drawn",
    Spaced => "spaced",
    Trimmed => "trimmed",
    ThinWalls => "thin-walls",
    Map => "map",
    Npy => "npy",
    Picture => "picture",
    Pixels => "pixels",
    Costmap => "costmap",
});

/// Which part of a text grid is not cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeHeader {
    /// Detected from the content.
    #[default]
    Auto,
    /// Every number is a cell.
    None,
    /// The first line gives the size.
    Size,
    /// The first row names the columns.
    Row,
    /// The first column names the rows.
    Column,
    /// The first row and the first column are names.
    Both,
}

named!(MazeHeader, "header", {
    Auto => "auto",
    None => "none",
    Size => "size",
    Row => "row",
    Column => "column",
    Both => "both",
});

/// What the unknown space of a ROS map or a costmap is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unknown {
    /// No path enters it.
    #[default]
    Wall,
    /// It is floor.
    Open,
}

named!(Unknown, "meaning of unknown space", { Wall => "wall", Open => "open" });

/// Options of [`read_maze`](super::read_maze) and [`read_array`](super::read_array): what the
/// file's symbols mean, how it is saved, and the rules of moving.
///
/// A *symbol* is one character or a number, given as text. One that is named loses its built-in
/// meaning, and the others keep theirs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MazeOptions {
    pub(super) legend: Vec<(String, Meaning)>,
    pub(super) costs: bool,
    pub(super) heights: bool,
    pub(super) is_costmap: bool,
    /// Never [`MazeFormat::Costmap`], which says what the numbers mean and not how they are saved.
    pub(super) format: MazeFormat,
    pub(super) header: MazeHeader,
    pub(super) threshold: Option<u8>,
    pub(super) text: TextOptions,
    pub(super) moves: Option<u64>,
    /// The moves that a file of queries implies.
    pub(super) implied_moves: Option<u64>,
    pub(super) cut_corners: CutCorners,
    pub(super) step_cost: Option<StepCost>,
    /// The bits of an `f64`, so that the options can implement `Eq`.
    pub(super) diagonal: Option<u64>,
    pub(super) unknown: Option<Unknown>,
    pub(super) bodies: Vec<Body>,
    pub(super) prepare: Prepare,
    /// Boxed, so that the options stay quick to move in the smallest calls.
    pub(super) extras: Option<Box<Extras>>,
    pub(super) ends: GivenEnds,
    /// The start and the goals that came with the grid.
    pub(super) marks: (Option<Cell>, Vec<Cell>),
    pub(super) has_exact_rows: bool,
}

impl MazeOptions {
    /// 0 is a wall, 1 is open and 9 is a goal. Everything else is detected from the content.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names one more symbol as a wall, or in a picture a colour. `other` stands for every symbol
    /// that is not named. With 1, 0 is open, and in a picture the light pixels are the walls.
    #[must_use]
    pub fn wall(self, symbol: impl ToString) -> Self {
        self.naming(symbol, Meaning::Wall)
    }

    /// Names one more symbol, or `other`, as open.
    #[must_use]
    pub fn open(self, symbol: impl ToString) -> Self {
        self.naming(symbol, Meaning::Open)
    }

    /// Names a symbol as the start, or in a picture a colour: a name or `#RRGGBB`.
    #[must_use]
    pub fn start_mark(self, symbol: impl ToString) -> Self {
        self.naming(symbol, Meaning::Start)
    }

    /// Names a symbol or a colour as a goal.
    #[must_use]
    pub fn goal_mark(self, symbol: impl ToString) -> Self {
        self.naming(symbol, Meaning::Goal)
    }

    /// Names a symbol as open, at this cost to enter. Other open symbols cost 1.
    #[must_use]
    pub fn cost(self, symbol: impl ToString, cost: f64) -> Self {
        self.naming(symbol, Meaning::Cost(cost.to_bits()))
    }

    /// Reads every number as the cost of entering its cell; 0, infinity and NaN are walls.
    #[must_use]
    pub fn costs(self, costs: bool) -> Self {
        Self { costs, ..self }
    }

    /// Reads every number as the height of its cell, or the letters `a` to `z` as 0 to 25. Only infinity
    /// and NaN are walls.
    #[must_use]
    pub fn heights(self, heights: bool) -> Self {
        Self { heights, ..self }
    }

    /// Says how the maze is saved.
    #[must_use]
    pub fn format(self, format: MazeFormat) -> Self {
        let is_costmap = format == MazeFormat::Costmap;
        Self { format: if is_costmap { MazeFormat::Auto } else { format }, is_costmap, ..self }
    }

    /// Says which part of a text grid is not cells.
    #[must_use]
    pub fn header(self, header: MazeHeader) -> Self {
        Self { header, ..self }
    }

    /// In a picture, what is darker than this level is wall.
    #[must_use]
    pub fn threshold(self, level: u8) -> Self {
        Self { threshold: Some(level), ..self }
    }

    /// The encoding of a text file, and the lines to skip.
    #[must_use]
    pub fn text(self, text: TextOptions) -> Self {
        Self { text, ..self }
    }

    /// The maze gets 4, 8 or 16 moves. The default is 4.
    #[must_use]
    pub fn moves(self, count: u64) -> Self {
        Self { moves: Some(count), ..self }
    }

    /// The corner rule for 8 moves.
    #[must_use]
    pub fn cut_corners(self, cut_corners: CutCorners) -> Self {
        Self { cut_corners, ..self }
    }

    /// Whether a step costs as much as the cell that it enters, or the mean of both cells.
    #[must_use]
    pub fn step_cost(self, step_cost: StepCost) -> Self {
        Self { step_cost: Some(step_cost), ..self }
    }

    /// The length of a diagonal step, from 1 to 2. The default is √2.
    #[must_use]
    pub fn diagonal(self, length: f64) -> Self {
        Self { diagonal: Some(length.to_bits()), ..self }
    }

    /// What the unknown space of a ROS map or a costmap is.
    #[must_use]
    pub fn unknown(self, unknown: Unknown) -> Self {
        Self { unknown: Some(unknown), ..self }
    }

    /// The maze is for an agent with this body. It may be given once.
    #[must_use]
    pub fn body(mut self, body: Body) -> Self {
        self.bodies.push(body);
        self
    }

    /// Whether the maze prepares for many questions by itself, or only when it is told to.
    #[must_use]
    pub fn prepare(self, prepare: Prepare) -> Self {
        Self { prepare, ..self }
    }

    /// The maze is for these queries, whose [`moves`](QueryFile::moves) become the default.
    #[must_use]
    pub fn for_queries(self, queries: &QueryFile) -> Self {
        let list = || queries.queries.iter();
        let ends = GivenEnds::new(list().map(|query| query.from), list().map(|query| query.to));
        Self { implied_moves: queries.moves(), ends, ..self }
    }

    /// The maze is read for one question, from this start to these goals. `None` and an empty list
    /// stand for the ends that the file gives. The reader then refuses a file that these ends show
    /// to be ambiguous.
    #[must_use]
    pub fn for_ends(self, from: Option<Cell>, to: &[Cell]) -> Self {
        let ends = GivenEnds { needs_both: true, ..GivenEnds::new(from, to.iter().copied()) };
        Self { ends, ..self }
    }

    /// As [`for_ends`](Self::for_ends), for a distance field from these cells.
    #[must_use]
    pub fn for_sources(self, sources: &[Cell]) -> Self {
        Self { ends: GivenEnds::new(sources.to_vec(), sources.to_vec()), ..self }
    }

    /// As [`for_ends`](Self::for_ends), for the board of a walk with this start and this target.
    #[must_use]
    pub fn for_walk(self, from: Option<Place>, to: Option<Place>) -> Self {
        Self { ends: GivenEnds::new(from, to), ..self }
    }

    /// The ends that were given so far will be snapped, so they may lie on walls.
    pub(crate) fn snapping(mut self, are_snapped: bool) -> Self {
        self.ends.are_snapped = are_snapped;
        self
    }

    /// An array comes with this start and these goals, which count as marked in it.
    #[doc(hidden)]
    #[must_use]
    pub fn marks(self, from: Option<Cell>, to: Vec<Cell>) -> Self {
        Self { marks: (from, to), ..self }
    }

    /// The text was joined from a list of rows, so in a drawn grid every blank is a cell.
    #[doc(hidden)]
    #[must_use]
    pub fn exact_rows(self, has_exact_rows: bool) -> Self {
        Self { has_exact_rows, ..self }
    }

    /// What the grid's numbers stand for.
    pub(super) fn numbers(&self) -> Numbers {
        match self {
            Self { is_costmap: true, .. } => Numbers::Costmap,
            Self { costs: true, .. } => Numbers::Costs,
            Self { heights: true, .. } => Numbers::Heights,
            _ => Numbers::Symbols,
        }
    }

    /// Whether the grid's numbers are amounts, and not symbols.
    pub(super) fn has_values(&self) -> bool {
        self.numbers() != Numbers::Symbols
    }

    fn naming(mut self, symbol: impl ToString, meaning: Meaning) -> Self {
        self.legend.push((symbol.to_string(), meaning));
        self
    }

    /// The format that is given, or else the one that the first `bytes` show. Text stays `Auto`.
    pub(super) fn format_of(&self, bytes: &[u8]) -> MazeFormat {
        match self.format {
            MazeFormat::Auto if bytes.starts_with(numpy::MAGIC) => MazeFormat::Npy,
            MazeFormat::Auto if is_picture(bytes) => MazeFormat::Picture,
            given => given,
        }
    }

    /// Refuses the options that only another kind of file can use.
    pub(super) fn check_kind(&self, is_text: bool, is_picture: bool) -> Result<(), Error> {
        let (option, kind) = match &self.text {
            _ if self.unknown.is_some() && !self.is_costmap => {
                ("unknown", "a ROS map's .yaml file, or <<format=costmap>>")
            }
            _ if is_picture && self.has_values() && !self.costs => (
                if self.heights { "heights" } else { "format=costmap" },
                "numbers, such as a .npy or .tif file",
            ),
            _ if is_picture && let Some(tag) = self.extras().tags.first() => {
                (tag.role.option(), "text and arrays")
            }
            _ if self.threshold.is_some() && !is_picture => ("threshold", "pictures"),
            _ if self.header != MazeHeader::Auto && !is_text => ("header", "text"),
            text if text.encoding.is_some() && !is_text => ("encoding", "text"),
            text if text.skip_lines > 0 && !is_text => ("skip-lines", "text"),
            _ => return Ok(()),
        };
        Err(Error::conflict(format!("<<{option}>> is only for {kind}; leave it out")))
    }
}

/// Whether `bytes` begin as PNG, JPEG, GIF, BMP, Netpbm, WebP or TIFF do.
fn is_picture(bytes: &[u8]) -> bool {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => true,
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => true,
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => true,
        [b'P', b'1'..=b'7', space, ..] => space.is_ascii_whitespace(),
        _ if is_tiff(bytes) => true,
        _ => bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP"),
    }
}
