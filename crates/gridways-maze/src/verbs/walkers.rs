//! Giving a maze a walker that carries a state, and keys for it.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridways_core::internal::{ErrorExt, SizeExt};
use gridways_core::{Cell, Error};

use super::maze::Maze;
use crate::model::walker::{self, Key, Walker};

impl Maze {
    /// The same maze for this walker, in place of any other. Searches then take 8 bytes or more for
    /// each state at each cell, and are refused at the start if that is past the memory limit.
    ///
    /// ```
    /// use gridways_maze::{self as maze, Facing, Grid, Limits, Maze, Size, SolveOptions, Walker};
    ///
    /// let lorry = Walker::new().turn_cost(10.0).facing(Facing::Up);
    /// let yard = Maze::new(Grid::open(Size::new(3, 3))?).with_walker(lorry)?;
    /// assert_eq!(maze::solve(&yard, &SolveOptions::new().to((2, 2)), &Limits::new())?.cost, Some(24.0));
    /// # Ok::<(), gridways_maze::Error>(())
    /// ```
    pub fn with_walker(self, walker: Walker) -> Result<Self, Error> {
        if walker == self.map.rules().walker {
            Ok(self)
        } else {
            self.with_rules(|rules| rules.walker = walker)
        }
    }

    /// This maze as it is now, for one question by another walker. It shares the memory of searches.
    pub fn for_walker(&self, walker: Walker) -> Result<Self, Error> {
        let map = self.map.clone().with_rules(|rules| rules.walker = walker)?;
        Ok(Self::with_cache(map, Arc::new(self.cache.sharing_scratch()), Vec::new()))
    }

    /// The same maze with one more kind of key. A walker that has visited one of its `cells` can
    /// pass its `doors`, which are open cells. A cell holds at most one kind of key, and is a door for at most one.
    #[doc(alias("door", "lock"))]
    pub fn with_key(self, cells: &[Cell], doors: &[Cell]) -> Result<Self, Error> {
        cells
            .iter()
            .chain(doors)
            .try_for_each(|&cell| self.size().check(cell, "the key or door").map(drop))?;
        let (own_cells, own_doors) = (BTreeSet::from_iter(cells), BTreeSet::from_iter(doors));
        let shared = self.keys().iter().find_map(|key| {
            let door = || key.doors.iter().find(|cell| own_doors.contains(cell));
            key.cells.iter().find(|cell| own_cells.contains(cell)).or_else(door)
        });
        if let Some(cell) = shared {
            return Err(Error::conflict(format!(
                "the key or door at {cell} is of two kinds; give it one"
            )));
        }
        self.with_rules(|rules| rules.keys.push(Key { cells: cells.into(), doors: doors.into() }))
    }

    /// The rules of its walker.
    pub fn walker(&self) -> &Walker {
        &self.map.rules().walker
    }

    /// Its kinds of key.
    pub fn keys(&self) -> &[Key] {
        &self.map.rules().keys
    }

    /// The angle of each heading that a step can have, as the maze is drawn. They are in degrees
    /// anticlockwise from the right, in ascending order.
    pub fn headings(&self) -> Vec<f64> {
        walker::headings(self.map.lattice(), Cell::default())
            .into_iter()
            .map(|(_, angle)| angle)
            .collect()
    }
}
