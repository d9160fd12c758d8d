//! The options that most mazes do without: shapes, heights, frames, the walker's rules, and which part of
//! a level to read.

use std::sync::Arc;

use super::options::MazeOptions;
use crate::format::Raster;
use crate::maze::{Exits, Hex, Inflation, Link, Slope, Walker, Wrap};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Extras {
    pub(super) hex: Option<Hex>,
    pub(super) wrap: Option<Wrap>,
    pub(super) links: Vec<Link>,
    pub(super) tags: Vec<Tag>,
    pub(super) exits: Option<Arc<Raster>>,
    pub(super) heights: Option<Arc<Raster>>,
    pub(super) costs: Option<Arc<Raster>>,
    pub(super) max_climb: Option<f64>,
    pub(super) max_drop: Option<f64>,
    pub(super) slope: Option<Slope>,
    pub(super) cell_size: Option<[f64; 2]>,
    pub(super) origin: Option<[f64; 2]>,
    pub(super) inflation: Option<Inflation>,
    pub(super) walker: Walker,
    pub(super) layer: Option<String>,
    pub(super) level: Option<String>,
    /// See [`MazeOptions::linked_file`].
    pub(super) files: Vec<(String, Arc<[u8]>)>,
}

/// [`MazeOptions`] is `Eq`. Only options that hold a NaN differ from themselves.
impl Eq for Extras {}

pub(super) static NO_EXTRAS: Extras = Extras {
    hex: None,
    wrap: None,
    links: Vec::new(),
    tags: Vec::new(),
    exits: None,
    heights: None,
    costs: None,
    max_climb: None,
    max_drop: None,
    slope: None,
    cell_size: None,
    origin: None,
    inflation: None,
    walker: Walker::new(),
    layer: None,
    level: None,
    files: Vec::new(),
};

/// A rule for the cells that hold some symbols. Those cells are open, and may have a cost too.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tag {
    /// One symbol, or all the tiles that a level's property stands for.
    pub(super) symbols: Vec<String>,
    pub(super) role: Role,
    /// For a key, the symbols of its doors.
    pub(super) doors: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Portal,
    OneWay(Exits),
    Key,
}

impl Role {
    pub(super) fn option(self) -> &'static str {
        match self {
            Self::Portal => "portal",
            Self::OneWay(_) => "one-way",
            Self::Key => "key",
        }
    }
}

impl Tag {
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.symbols.iter().chain(&self.doors)
    }

    #[cfg(feature = "levels")]
    pub(super) fn lists_mut(&mut self) -> [&mut Vec<String>; 2] {
        [&mut self.symbols, &mut self.doors]
    }
}

/// These options combine with each other and with costs. Each is explained at the method of
/// [`Maze`](crate::maze::Maze) that it stands for.
impl MazeOptions {
    pub(super) fn extras(&self) -> &Extras {
        self.extras.as_deref().unwrap_or(&NO_EXTRAS)
    }

    pub(super) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_with(|| Box::new(NO_EXTRAS.clone()))
    }

    pub(super) fn changing(mut self, change: impl FnOnce(&mut Extras)) -> Self {
        change(self.extras_mut());
        self
    }

    fn tagging(self, symbol: String, role: Role, door: Option<String>) -> Self {
        let symbols = vec![symbol];
        self.changing(|it| {
            match it.tags.iter_mut().find(|tag| (&tag.symbols, tag.role) == (&symbols, role)) {
                Some(tag) => tag.doors.extend(door),
                None => it.tags.push(Tag { symbols, role, doors: Vec::from_iter(door) }),
            }
        })
    }

    /// The cells are [hexagons](crate::maze::Maze::with_hex).
    #[must_use]
    pub fn hex(self, layout: Hex) -> Self {
        self.changing(|it| it.hex = Some(layout))
    }

    /// These edges are [joined](crate::maze::Maze::with_wrap).
    #[must_use]
    pub fn wrap(self, wrap: Wrap) -> Self {
        self.changing(|it| it.wrap = Some(wrap))
    }

    /// Adds [links](crate::maze::Maze::add_links).
    #[must_use]
    pub fn links(self, links: impl IntoIterator<Item = Link>) -> Self {
        self.changing(|it| it.links.extend(links))
    }

    /// The cells with this symbol are open, and form a [portal](crate::maze::Maze::with_portal).
    #[must_use]
    pub fn portal(self, symbol: impl ToString) -> Self {
        self.tagging(symbol.to_string(), Role::Portal, None)
    }

    /// The cells with this symbol are open, and are left only by these `exits`.
    #[must_use]
    pub fn one_way(self, symbol: impl ToString, exits: Exits) -> Self {
        self.tagging(symbol.to_string(), Role::OneWay(exits), None)
    }

    /// A table of each cell's [`Exits`].
    #[must_use]
    pub fn exits(self, masks: impl Into<Arc<Raster>>) -> Self {
        self.changing(|it| it.exits = Some(masks.into()))
    }

    /// The cells with the symbol `key` hold a [key](crate::maze::Maze::with_key) to those with the symbol `door`.
    #[must_use]
    pub fn key(self, key: impl ToString, door: impl ToString) -> Self {
        self.tagging(key.to_string(), Role::Key, Some(door.to_string()))
    }

    /// The [heights](crate::maze::Maze::with_heights) are in this second table.
    #[must_use]
    pub fn heights_from(self, heights: impl Into<Arc<Raster>>) -> Self {
        self.changing(|it| it.heights = Some(heights.into()))
    }

    /// The costs are in this second table.
    #[must_use]
    pub fn costs_from(self, costs: impl Into<Arc<Raster>>) -> Self {
        self.changing(|it| it.costs = Some(costs.into()))
    }

    /// A step may rise by at most this much.
    #[must_use]
    pub fn max_climb(self, height: f64) -> Self {
        self.changing(|it| it.max_climb = Some(height))
    }

    /// A step may fall by at most this much.
    #[must_use]
    pub fn max_drop(self, height: f64) -> Self {
        self.changing(|it| it.max_drop = Some(height))
    }

    /// A step costs the [seconds](crate::maze::Maze::with_slope) that it takes to walk.
    #[must_use]
    pub fn slope(self, slope: Slope) -> Self {
        self.changing(|it| it.slope = Some(slope))
    }

    /// A cell's width and height in metres, for a file that has no frame of its own.
    #[must_use]
    pub fn cell_size(self, metres: [f64; 2]) -> Self {
        self.changing(|it| it.cell_size = Some(metres))
    }

    /// The x and y of the bottom left corner, for a file that has no frame of its own.
    #[must_use]
    pub fn origin(self, corner: [f64; 2]) -> Self {
        self.changing(|it| it.origin = Some(corner))
    }

    /// [Raises the costs](crate::maze::Maze::with_inflation) near walls.
    #[must_use]
    pub fn inflate(self, inflation: Inflation) -> Self {
        self.changing(|it| it.inflation = Some(inflation))
    }

    /// The rules of the [walker](crate::maze::Maze::with_walker).
    #[must_use]
    pub fn walker(self, walker: Walker) -> Self {
        self.changing(|it| it.walker = walker)
    }

    /// Which layer of a Tiled or LDtk file is the map.
    #[must_use]
    pub fn layer(self, name: impl Into<String>) -> Self {
        self.changing(|it| it.layer = Some(name.into()))
    }

    /// Which level of an LDtk project is the map.
    #[must_use]
    pub fn level(self, name: impl Into<String>) -> Self {
        self.changing(|it| it.level = Some(name.into()))
    }

    /// The content of one of the [`linked_files`](crate::format::linked_files).
    #[must_use]
    pub fn linked_file(self, path: impl Into<String>, bytes: &[u8]) -> Self {
        self.changing(|it| it.files.push((path.into(), bytes.into())))
    }
}
