//! Extra steps between any two cells.

use std::collections::BTreeMap;
use std::str::FromStr;

use gridways_core::internal::text::{number, whole_number};
use gridways_core::internal::{ErrorExt, GridExt, SizeExt, excerpt};
use gridways_core::{Cell, Error, Grid, Size};

use super::extra_costs::ExtraCosts;

/// The most links of one maze. A two-way link counts twice.
pub(crate) const MAX_LINKS: usize = 1 << 22;

/// An extra step between two cells, such as stairs or a teleporter. Taking it is optional.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Link {
    /// One end, and the only entrance of a one-way link.
    pub from: Cell,
    /// The other end.
    pub to: Cell,
    /// What it costs, whatever the terrain.
    pub cost: f64,
    /// Whether it leads only from `from` to `to`.
    pub is_one_way: bool,
}

impl Link {
    /// A link that goes both ways and costs 1.
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        Self { from: from.into(), to: to.into(), cost: 1.0, is_one_way: false }
    }

    /// The same link at another cost, which is 0 or more.
    pub fn cost(self, cost: f64) -> Self {
        Self { cost, ..self }
    }

    /// The same link, which goes one way or both.
    pub fn one_way(self, is_one_way: bool) -> Self {
        Self { is_one_way, ..self }
    }

    pub(crate) fn check(self, size: Size) -> Result<(), Error> {
        let Self { from, to, cost, .. } = self;
        [from, to].into_iter().try_for_each(|end| size.check(end, "the link's end").map(drop))?;
        if from == to {
            return Err(Error::invalid(format!(
                "a link leads from {from} to the same cell; give two different cells"
            )));
        } else if !(0.0..1e100).contains(&cost) {
            return Err(Error::invalid(format!(
                "the link from {from} to {to} costs {cost}; give a cost of 0 or more, and below 1e100"
            )));
        }
        Ok(())
    }
}

/// From `ROW,COL,ROW,COL`, or that and `,COST`.
impl FromStr for Link {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = Vec::from_iter(
            text.split(',').map(|part| part.trim_matches([' ', '(', ')', '[', ']'])),
        );
        let cell =
            |at: usize| Some(Cell::new(whole_number(parts[at])?, whole_number(parts[at + 1])?));
        let link = || match parts[..] {
            [_, _, _, _] => Some(Self::new(cell(0)?, cell(2)?)),
            [_, _, _, _, cost] => Some(Self::new(cell(0)?, cell(2)?).cost(number(cost)?)),
            _ => None,
        };
        link().ok_or_else(|| {
            Error::invalid(format!(
                "'{}' is not a link; write ROW,COL,ROW,COL and perhaps a cost, such as 0,3,7,1,2.5",
                excerpt(text)
            ))
        })
    }
}

/// For each cell, the other ends of its links with their costs, sorted by cell.
type Lists = BTreeMap<Cell, Vec<(Cell, f64)>>;

/// The links of a map. At most one leads from any cell to any other.
#[derive(Clone, Debug)]
pub(crate) struct Links {
    /// The cells that have, or once had, a link.
    pub(crate) ends: Grid,
    out: Lists,
    into: Lists,
    count: usize,
    /// `costs` and `has_one_way` are not updated when a link is removed, so they may be conservative.
    pub(crate) costs: ExtraCosts,
    pub(crate) has_one_way: bool,
}

impl Links {
    pub(crate) fn new(size: Size) -> Result<Self, Error> {
        let (out, into) = (Lists::new(), Lists::new());
        Ok(Self {
            ends: Grid::walled(size)?,
            out,
            into,
            count: 0,
            costs: ExtraCosts::NONE,
            has_one_way: false,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.count
    }

    /// The links out of `cell`, or into it if `is_reversed`.
    #[inline]
    pub(crate) fn at(&self, cell: Cell, is_reversed: bool) -> &[(Cell, f64)] {
        let lists = if is_reversed { &self.into } else { &self.out };
        self.ends.is_open(cell).then(|| lists.get(&cell)).flatten().map_or(&[], Vec::as_slice)
    }

    /// Each cell that a link leads to, with the least cost of such a link.
    pub(crate) fn exits(&self) -> impl Iterator<Item = (Cell, f64)> {
        self.into
            .iter()
            .filter_map(|(&cell, list)| Some((cell, list.iter().map(|it| it.1).reduce(f64::min)?)))
    }

    #[inline]
    pub(crate) fn cost(&self, from: Cell, to: Cell) -> Option<f64> {
        let list = self.at(from, false);
        list.binary_search_by_key(&to, |link| link.0).ok().map(|place| list[place].1)
    }

    /// Two opposite links of one cost are listed as one two-way link.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Link> {
        let all = self
            .out
            .iter()
            .flat_map(|(&from, list)| list.iter().map(move |&(to, cost)| (from, to, cost)));
        let link = |(from, to, cost)| Link {
            from,
            to,
            cost,
            is_one_way: self.cost(to, from) != Some(cost),
        };
        all.map(link).filter(|link| link.is_one_way || link.from < link.to)
    }

    /// Adds a link that has been [checked](Link::check). If one is there already, the cheaper stays.
    pub(crate) fn add(&mut self, Link { from, to, cost, is_one_way }: Link) {
        self.costs = self.costs.with(cost);
        self.has_one_way |= is_one_way;
        for (from, to) in [(from, to), (to, from)].into_iter().take(if is_one_way { 1 } else { 2 })
        {
            [from, to].into_iter().for_each(|end| self.ends.set(end, true));
            insert(self.into.entry(to).or_default(), from, cost);
            self.count += usize::from(insert(self.out.entry(from).or_default(), to, cost));
        }
    }

    /// Removes any links between two cells, in both directions.
    pub(crate) fn remove(&mut self, one: Cell, other: Cell) {
        for (from, to) in [(one, other), (other, one)] {
            self.count -= usize::from(self.cost(from, to).is_some());
            self.out.entry(from).and_modify(|list| list.retain(|link| link.0 != to));
            self.into.entry(to).and_modify(|list| list.retain(|link| link.0 != from));
        }
    }
}

/// True if `end` was not in the list.
fn insert(list: &mut Vec<(Cell, f64)>, end: Cell, cost: f64) -> bool {
    let found = list.binary_search_by_key(&end, |link| link.0);
    match found {
        Ok(place) => list[place].1 = list[place].1.min(cost.abs()),
        Err(place) => list.insert(place, (end, cost.abs())),
    }
    found.is_err()
}
