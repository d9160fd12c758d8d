//! The rules that give a maze its shape: hexagons, joined edges, links, one-way cells and heights.

use std::sync::Arc;

use gridways_core::internal::{ErrorExt, GridExt, SizeExt};
use gridways_core::{Cell, Error, Wrap};

use super::maze::Maze;
use crate::model::{
    Costs, CostsExt, Edit, Exits, Heights, Hex, Link, Links, MAX_LINKS, Rules, Slope,
};

/// These rules combine with each other and with costs. A combination that has no meaning is an error.
impl Maze {
    pub(super) fn with_rules(self, change: impl FnOnce(&mut Rules)) -> Result<Self, Error> {
        Ok(Self::of_map(self.map.with_rules(change)?, self.notes))
    }

    /// The same cells as hexagons. Each has six neighbours, all one step away.
    ///
    /// ```
    /// use gridways_maze::{self as maze, Grid, Hex, Limits, Maze, Size, SolveOptions};
    ///
    /// let board = Maze::new(Grid::open(Size::new(5, 5))?).with_hex(Hex::OddR)?;
    /// assert_eq!(maze::solve(&board, &SolveOptions::new().to((4, 4)), &Limits::new())?.steps, Some(6));
    /// # Ok::<(), gridways_maze::Error>(())
    /// ```
    pub fn with_hex(self, layout: Hex) -> Result<Self, Error> {
        self.with_rules(|rules| rules.hex = Some(layout))
    }

    /// The same maze with these edges joined.
    #[doc(alias("torus", "cylinder"))]
    pub fn with_wrap(self, wrap: Wrap) -> Result<Self, Error> {
        self.with_rules(|rules| rules.wrap = Some(wrap))
    }

    /// The same maze with these links too. See [`add_links`](Self::add_links).
    pub fn with_links(mut self, links: &[Link]) -> Result<Self, Error> {
        self.add_links(links).map(|()| self)
    }

    /// The same maze with a link between each two of these `cells`, at a cost of 1.
    #[doc(alias("teleporter"))]
    pub fn with_portal(self, cells: &[Cell]) -> Result<Self, Error> {
        self.check_room_for_links(cells.len().saturating_mul(cells.len().saturating_sub(1)))?;
        let pairs = cells
            .iter()
            .enumerate()
            .flat_map(|(at, &one)| cells[at + 1..].iter().map(move |&other| Link::new(one, other)));
        self.with_links(&Vec::from_iter(pairs))
    }

    /// Adds extra steps, such as stairs between floors that lie side by side. Where two cells are
    /// linked twice, the cheaper link counts. A link can be taken while both of its cells are open.
    /// What the maze has prepared is built again by later questions.
    ///
    /// ```
    /// use gridways_maze::{self as maze, Grid, Limits, Link, Maze, Size, SolveOptions};
    ///
    /// let mut hall = Maze::new(Grid::open(Size::new(1, 100))?);
    /// hall.add_links(&[Link::new((0, 1), (0, 98)).cost(2.5)])?;
    /// assert_eq!(maze::solve(&hall, &SolveOptions::new().to((0, 99)), &Limits::new())?.cost, Some(4.5));
    /// # Ok::<(), gridways_maze::Error>(())
    /// ```
    pub fn add_links(&mut self, links: &[Link]) -> Result<(), Error> {
        links.iter().try_for_each(|link| link.check(self.size()))?;
        self.check_room_for_links(
            links.iter().map(|link| if link.is_one_way { 1 } else { 2 }).sum(),
        )?;
        if !links.is_empty() {
            self.edit_links(&|all| links.iter().for_each(|&link| all.add(link)))?;
        }
        Ok(())
    }

    /// Removes the links between two cells, in both directions. It is an error if there are none.
    pub fn remove_link(
        &mut self,
        one: impl Into<Cell>,
        other: impl Into<Cell>,
    ) -> Result<(), Error> {
        let (one, other) = (one.into(), other.into());
        let is_linked =
            |links: &Arc<Links>| links.cost(one, other).or(links.cost(other, one)).is_some();
        if !self.map.rules().links.as_ref().is_some_and(is_linked) {
            return Err(Error::invalid(format!("there is no link between {one} and {other}")));
        }
        self.edit_links(&|all| all.remove(one, other))
    }

    fn edit_links(&mut self, change: &impl Fn(&mut Links)) -> Result<(), Error> {
        let empty = self
            .map
            .rules()
            .links
            .is_none()
            .then(|| Links::new(self.size()))
            .transpose()?
            .map(Arc::new);
        self.edit(&|map, on_edit| {
            // Only a lack of memory could keep a thin-wall maze from getting its grid of cells.
            let Ok(rules) = map.rules_mut() else { return };
            rules.links = rules.links.take().or(empty.clone());
            rules.links.iter_mut().for_each(|links| change(Arc::make_mut(links)));
            rules.links.take_if(|links| links.len() == 0);
            map.drop_idle_rules();
            on_edit(map, Edit::Links);
        });
        Ok(())
    }

    fn check_room_for_links(&self, more: usize) -> Result<(), Error> {
        let total =
            more.saturating_add(self.map.rules().links.as_ref().map_or(0, |links| links.len()));
        if total <= MAX_LINKS {
            return Ok(());
        }
        Err(Error::too_large(format!(
            "this maze would have {total} links, counting each direction, and the limit is {MAX_LINKS}; \
             use fewer links, or portals of at most 2,048 cells"
        )))
    }

    /// The same maze, in which each cell is left only by its `exits`. They are in reading order, and
    /// do not restrict links.
    #[doc(alias("one-way", "directed", "ledge", "conveyor"))]
    pub fn with_exits(self, exits: Vec<Exits>) -> Result<Self, Error> {
        if exits.len() != self.size().cells() {
            let (count, size) = (exits.len(), self.size());
            return Err(Error::invalid(format!(
                "{count} sets of exits do not fill a {size} maze; give one for each cell"
            )));
        }
        self.with_rules(|rules| rules.exits = Some(exits.into()))
    }

    /// The same maze with a height for each cell, in reading order. A cell with NaN or infinity is a wall.
    #[doc(alias("elevation", "DEM"))]
    pub fn with_heights(self, heights: Vec<f64>) -> Result<Self, Error> {
        let (size, heights) = (self.size(), Arc::new(Heights::new(self.size(), heights)?));
        let mut maze = self.with_rules(|rules| rules.heights = Some(heights.clone()))?;
        let missing = heights.values.iter().enumerate().filter(|(_, height)| height.is_nan());
        missing.for_each(|(index, _)| maze.map.set_open(size.cell(index), false, |_, _| {}));
        Ok(maze)
    }

    /// The same maze of heights, in which a step may rise by at most this much.
    pub fn with_max_climb(self, height: f64) -> Result<Self, Error> {
        self.with_rules(|rules| rules.max_climb = Some(height))
    }

    /// The same maze of heights, in which a step may fall by at most this much.
    pub fn with_max_drop(self, height: f64) -> Result<Self, Error> {
        self.with_rules(|rules| rules.max_drop = Some(height))
    }

    /// The same maze, in which a step costs the seconds that it takes to walk. The maze has heights
    /// in metres, and a [frame](Self::with_frame).
    #[doc(alias("r.walk", "hiking", "anisotropic"))]
    pub fn with_slope(self, slope: Slope) -> Result<Self, Error> {
        self.with_rules(|rules| rules.slope = Some(slope))
    }

    /// The same maze with these costs, in place of any others. A cell that has no cost becomes a wall.
    pub fn with_costs(self, costs: Costs) -> Result<Self, Error> {
        if costs.size() != self.size() {
            let (theirs, own) = (costs.size(), self.size());
            return Err(Error::invalid(format!(
                "the costs are {theirs} and the maze is {own}; give one for each cell"
            )));
        }
        let (body, notes, mut map) = (self.body(), self.notes, self.map.without_body());
        if map.has_thin_walls {
            map.rules_mut()?;
        }
        let grid = Arc::make_mut(&mut map.grid);
        for row in 0..grid.size().rows {
            grid.row_mut(row)
                .iter_mut()
                .zip(costs.priced().row(row))
                .for_each(|(open, priced)| *open &= priced);
        }
        map.costs = Some(Arc::new(costs));
        body.into_iter().try_fold(Self::of_map(map, notes), Self::with_body)
    }

    /// The layout of its hexagons, if it is not of squares.
    pub fn hex(&self) -> Option<Hex> {
        self.map.rules().hex
    }

    /// Which of its edges are joined, if any.
    pub fn wrap(&self) -> Option<Wrap> {
        self.map.rules().wrap
    }

    /// Its links, in the reading order of their first cells.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.map.rules().links.iter().flat_map(|links| links.iter())
    }

    /// The exits of each cell in reading order, if it has one-way cells.
    pub fn exits(&self) -> Option<&[Exits]> {
        self.map.rules().exits.as_deref().map(Vec::as_slice)
    }

    /// The height of each cell in reading order, if it has heights.
    pub fn heights(&self) -> Option<&[f64]> {
        self.map.rules().heights.as_deref().map(|heights| &heights.values[..])
    }

    /// The steps that the moves or the hexagons give `cell`, whatever the walls and the exits.
    pub fn steps_at(&self, cell: Cell) -> Exits {
        Exits::of_directions(self.map.lattice().steps(cell))
    }
}
