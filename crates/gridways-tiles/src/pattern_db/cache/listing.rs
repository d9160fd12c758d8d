//! The options that select tables, and the description of one set.

use std::path::PathBuf;

use gridways_core::internal::SizeExt;

use crate::internal::BoardExt;
use crate::pattern_db::key::Key;
use crate::pattern_db::{Database, TableSet};
use crate::{Cell, Error, Goal, Size};

/// Which tables to list, build or clear. When listing or clearing, an option that is not set
/// matches every table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableOptions {
    size: Option<Size>,
    goal: Option<Goal>,
    set: Option<TableSet>,
}

impl TableOptions {
    /// No options: all tables, or for building, the small ones for 4x4 with the blank last.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tables for puzzles of this size, or of its transpose.
    #[must_use]
    pub fn size(mut self, size: Size) -> Self {
        self.size = Some(size);
        self
    }

    /// The tables that serve this goal.
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Goal>) -> Self {
        self.goal = Some(goal.into());
        self
    }

    /// The small tables, or the large ones.
    #[must_use]
    pub fn tables(mut self, set: TableSet) -> Self {
        self.set = Some(set);
        self
    }

    fn given_size(&self) -> Option<Size> {
        match &self.goal {
            Some(Goal::Board(goal)) => self.size.or(Some(goal.size())),
            _ => self.size,
        }
    }

    fn key_for(&self, size: Size, set: TableSet) -> Result<Key, Error> {
        Key::check_size(size)?;
        Key::new(size, self.goal.clone().unwrap_or_default().board(size)?.blank(), set)
    }

    /// The one set to build.
    pub(crate) fn key(&self) -> Result<Key, Error> {
        self.key_for(self.given_size().unwrap_or(Size::new(4, 4)), self.set.unwrap_or_default())
    }

    pub(crate) fn matching(&self) -> Result<impl Iterator<Item = Key>, Error> {
        let size = self.given_size();
        size.map(|size| self.key_for(size, TableSet::Small)).transpose()?;
        Ok(Key::all().filter(move |key| {
            // The snail goal of the transposed size has its blank on another cell, so try both.
            let either_way = [key.size, Size::new(key.size.cols, key.size.rows)];
            let serves = |way: Size| {
                size.is_none_or(|size| size == way)
                    && (self.goal.is_none() || self.key_for(way, key.set) == Ok(*key))
            };
            self.set.is_none_or(|set| set == key.set) && either_way.into_iter().any(serves)
        }))
    }
}

/// One set of tables. It serves every goal that can be turned or mirrored to have this size and its
/// blank on this cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TableInfo {
    /// The puzzle's size, with no more columns than rows.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_text"))]
    pub size: Size,
    /// Where the goal has its blank.
    pub blank: Cell,
    /// Small or large.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_text"))]
    pub tables: TableSet,
    /// The length of the file or, if there is none, of the tables in memory.
    pub bytes: u64,
    /// Absent if the tables are only in memory.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_lossy_text"))]
    pub file: Option<PathBuf>,
    /// Whether the file was found altered, cut short or of another version.
    pub damaged: bool,
}

impl TableInfo {
    pub(crate) fn new(key: Key, bytes: u64) -> Self {
        let (size, blank) = (key.size, key.size.cell(key.blank));
        Self { size, blank, tables: key.set, bytes, file: None, damaged: false }
    }

    pub(crate) fn in_memory(database: &Database) -> Self {
        Self::new(database.key, database.table_bytes())
    }
}

/// One line of a listing: `4x4  blank 0,0  small  2.9 MiB`.
impl std::fmt::Display for TableInfo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bytes = gridways_core::internal::show_bytes(self.bytes);
        let remark = if self.damaged { "  damaged" } else { "" };
        write!(f, "{}  blank {}  {}  {bytes}{remark}", self.size, self.blank, self.tables)
    }
}

#[cfg(feature = "serde")]
fn as_text<S: serde::Serializer>(value: &impl std::fmt::Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

#[cfg(feature = "serde")]
fn as_lossy_text<S: serde::Serializer>(path: &Option<PathBuf>, to: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&path.as_ref().map(|path| path.to_string_lossy()), to)
}
