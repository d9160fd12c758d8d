//! The options that select tables, and the description of one set.

use std::path::PathBuf;

use gridways_core::internal::SizeExt;

use crate::model::completion::few_completions;
use crate::pattern_db::key::Key;
use crate::pattern_db::{Set, SetKey, TableSet};
use crate::{Board, Cell, Error, Goal, Metric, Size};

/// Which tables to list, build or clear. When listing or clearing, an option that is not set
/// matches every table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableOptions {
    size: Option<Size>,
    goal: Option<Goal>,
    metric: Option<Metric>,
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

    /// The tables for this metric. By default, building uses [`Metric::Stm`].
    #[must_use]
    pub fn metric(mut self, metric: Metric) -> Self {
        self.metric = Some(metric);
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

    /// The key of the tables for the goal. It assumes a board with exactly the goal's tiles, where each
    /// tile under a `*` differs from all those that the goal names.
    fn key_for(&self, size: Size, metric: Metric) -> Result<SetKey, Error> {
        Key::check_size(size)?;
        let goal = self.goal.clone().unwrap_or_default().board(size)?;
        let mut tiles = goal.tiles().to_vec();
        if !tiles.contains(&0) {
            tiles.iter_mut().find(|tile| **tile == Board::ANY).into_iter().for_each(|it| *it = 0);
        }
        let board = Board::with_repeats(size, tiles)?;
        // A goal with few completions is solved with their tables. This is the first one's key.
        let first =
            few_completions(&board, &goal, metric).map(|(_, mut goals)| goals.swap_remove(0));
        Ok(SetKey::new(&board, first.as_ref().unwrap_or(&goal), metric)?.0)
    }

    /// The one set to build.
    pub(crate) fn key(&self) -> Result<SetKey, Error> {
        let size = self.given_size().unwrap_or(Size::new(4, 4));
        let key = self.key_for(size, self.metric.unwrap_or_default())?;
        Ok(key.with_set(self.set.unwrap_or_default()))
    }

    /// Those of `keys` that match.
    pub(crate) fn select(&self, keys: impl Iterator<Item = SetKey>) -> Result<Vec<SetKey>, Error> {
        let size = self.given_size();
        if size.is_some() || self.goal == Some(Goal::Next) {
            self.key()?;
        }
        let matches = |key: &SetKey| {
            // The snail goal of the transposed size has its blank on another cell, so try both.
            let either_way = [key.size(), Size::new(key.size().cols, key.size().rows)];
            let is_for_goal = |way| self.key_for(way, key.metric()).is_ok_and(|it| key.serves(&it));
            let serves = |way: Size| {
                size.is_none_or(|size| size == way) && (self.goal.is_none() || is_for_goal(way))
            };
            self.set.is_none_or(|set| key.with_set(set) == *key)
                && self.metric.is_none_or(|metric| metric == key.metric())
                && either_way.into_iter().any(serves)
        };
        Ok(keys.filter(matches).collect())
    }
}

/// One set of tables. It serves all goals that are the same up to rotation, reflection and renumbering
/// of the tiles. Unless the goal is partial, only the size and the blank's cell matter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TableInfo {
    /// The puzzle's size, with no more columns than rows.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_text"))]
    pub size: Size,
    /// Where the goal has its blank. `None` if it may be on any `*`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub blank: Option<Cell>,
    /// The goal, if it is a partial one.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub goal: Option<String>,
    /// What its distances count.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_text"))]
    pub metric: Metric,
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
    pub(crate) fn new(key: SetKey, bytes: u64) -> Self {
        let (blank, goal) = match key {
            SetKey::Additive(key) => (Some(key.blank), None),
            SetKey::Projected(key) => {
                let goal = key.goal();
                (goal.fixed_blank(), (!goal.is_permutation()).then(|| goal.to_string()))
            }
        };
        let (size, metric, tables) = (key.size(), key.metric(), key.set());
        let blank = blank.map(|place| size.cell(place));
        Self { size, blank, goal, metric, tables, bytes, file: None, damaged: false }
    }

    pub(crate) fn in_memory(set: &Set) -> Self {
        Self::new(set.key(), set.table_bytes())
    }
}

/// One line of a listing: `4x4  blank 0,0  small  2.9 MiB`.
impl std::fmt::Display for TableInfo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bytes = gridways_core::internal::show_bytes(self.bytes);
        let remark = if self.damaged { "  damaged" } else { "" };
        let goal = match (&self.goal, self.blank) {
            (None, Some(blank)) => format!("blank {blank}"),
            (goal, _) => format!("goal {}", goal.as_deref().unwrap_or_default()),
        };
        let metric = if self.metric == Metric::Mtm { "  mtm" } else { "" };
        write!(f, "{}  {goal}{metric}  {}  {bytes}{remark}", self.size, self.tables)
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
