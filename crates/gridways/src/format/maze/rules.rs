//! Giving a maze that has just been read the frame, the tables and the rules that its options ask for.

use gridways_core::internal::{ErrorExt, SizeExt, excerpt};
use gridways_maze::internal::{MazeExt, MissingEnds};

use super::extras::{Extras, Role};
use super::legend::Symbol;
use super::options::{MazeOptions, NO_START};
use crate::format::Raster;
use crate::maze::{Exits, Frame, Maze, Moves, Slope, StepCost};
use crate::{Cell, Error};

/// The cells whose symbols an option such as `portal` names.
pub(super) type Tagged = [(Symbol, Cell)];

impl MazeOptions {
    /// Applies these options to a maze that has just been read. `missing` holds the errors to report if
    /// a later question needs a start or a goal that the file does not give.
    pub(super) fn finish(
        &self,
        maze: Maze,
        mut missing: MissingEnds,
        tagged: &Tagged,
    ) -> Result<Maze, Error> {
        let extras = self.extras.as_deref();
        let maze = extras.into_iter().try_fold(maze, |maze, extras| extras.add_tables(maze))?;
        if maze.marked_start().is_none() && !maze.is_open(Cell::default()) {
            missing.start.get_or_insert_with(|| Error::missing(NO_START));
        }
        let lacks_goal = maze.goals().is_empty() && self.ends.needs_goal();
        if lacks_goal && missing.start != missing.goal {
            let ask_for_both =
                |fault: &str| format!("{fault}. No goal is marked either; name it with <<to>>");
            missing.start = missing.start.map(|refusal| refusal.reworded(ask_for_both));
        }
        let mut maze = maze.with_missing_ends(missing).with_prepare(self.prepare);
        if self.extras().hex.is_some() && self.cut_corners != Default::default() {
            return Err(Error::conflict(
                "hexagons have no corners to cut; leave out <<cut-corners>>",
            ));
        }
        let count = self.moves.or(self.implied_moves.filter(|_| self.extras().hex.is_none()));
        let moves = Moves::new(count.unwrap_or(4), self.cut_corners)?;
        if count.is_some() {
            maze = maze.with_moves(moves)?;
        }
        maze = self.diagonal.map(f64::from_bits).into_iter().try_fold(maze, Maze::with_diagonal)?;
        maze = match self.bodies[..] {
            [] => maze,
            [body] => maze.with_body(body)?,
            _ => {
                return Err(Error::conflict(
                    "an agent has one shape; give <<radius>> or <<footprint>>",
                ));
            }
        };
        maze = extras.into_iter().try_fold(maze, |maze, extras| extras.add_rules(maze, tagged))?;
        // GRASS's r.walk averages the friction of the cells that a step crosses.
        let is_r_walk = self.extras().slope == Some(Slope::Naismith) && maze.has_costs();
        let step_cost = self.step_cost.or(is_r_walk.then_some(StepCost::Mean));
        step_cost.into_iter().try_fold(maze, Maze::with_step_cost)
    }
}

impl Extras {
    /// Adds the frame, the costs and the heights.
    fn add_tables(&self, maze: Maze) -> Result<Maze, Error> {
        if let Some((option, _)) =
            [("layer", &self.layer), ("level", &self.level)].into_iter().find(|it| it.1.is_some())
        {
            return Err(Error::conflict(format!(
                "<<{option}>> is only for a level editor's file; leave it out"
            )));
        }
        let mut maze = self.add_frame(maze)?;
        if let Some(costs) = &self.costs {
            costs.check_covers(&maze, "costs")?;
            if maze.has_costs() {
                return Err(Error::conflict(
                    "the map has costs, and so has the table of <<costs>>; give them in one place",
                ));
            }
            let keeps_zeros = costs.names_no_data || self.slope == Some(Slope::Naismith);
            let costs = costs.samples.clone().into_costs(maze.size(), keeps_zeros)?;
            maze = maze.with_costs(costs)?;
        }
        match &self.heights {
            Some(_) if maze.heights().is_some() => Err(Error::conflict(
                "the map has heights, and so has the table of <<heights>>; give them in one place",
            )),
            Some(table) => table.values_on(&maze, "heights").and_then(|it| maze.with_heights(it)),
            None => Ok(maze),
        }
    }

    /// A map with no frame takes that of a second table, or else the one that the options give.
    fn add_frame(&self, mut maze: Maze) -> Result<Maze, Error> {
        for table in [&self.heights, &self.costs].into_iter().flatten() {
            if let Some(frame) = table.frame.filter(|_| maze.frame().is_none()) {
                maze = maze.with_frame(frame)?.with_projection(table.projection.clone());
            }
        }
        let is_guessed = |frame: Frame| frame.unit().is_none() && maze.projection().is_none();
        let frame = match (maze.frame(), self.cell_size, self.origin) {
            (_, None, None) => return Ok(maze),
            (None, sides, corner) => {
                let [x, y] = corner.unwrap_or_default();
                Frame::with_cell_size(sides.unwrap_or([1.0; 2]), [x, y, 0.0])?
            }
            (Some(own), Some(sides), None) if is_guessed(own) && sides == own.cell_size() => {
                own.with_unit(Some(1.0))
            }
            (Some(own), sides, _) => {
                return Err(Error::conflict(format!(
                    "this map has its own frame, with cells {} wide; leave out <<{}>>",
                    own.resolution(),
                    if sides.is_some() { "cell-size" } else { "origin" }
                )));
            }
        };
        maze.with_frame(frame)
    }

    fn add_rules(&self, maze: Maze, tagged: &Tagged) -> Result<Maze, Error> {
        let unit = maze.frame().and_then(|frame| frame.unit());
        if let Some(metres) = unit.filter(|&metres| metres != 1.0 && self.slope.is_some()) {
            return Err(Error::conflict(format!(
                "<<slope>> needs a map and heights in metres, and this raster's unit is {metres:.4} m; \
                 project it with gdalwarp -t_srs, and convert its heights"
            )));
        }
        let maze = self.inflation.into_iter().try_fold(maze, Maze::with_inflation)?;
        let maze = self.hex.into_iter().try_fold(maze, Maze::with_hex)?;
        let maze = self.wrap.into_iter().try_fold(maze, Maze::with_wrap)?;
        let maze = self.max_climb.into_iter().try_fold(maze, Maze::with_max_climb)?;
        let maze = self.max_drop.into_iter().try_fold(maze, Maze::with_max_drop)?;
        let maze = self.slope.into_iter().try_fold(maze, Maze::with_slope)?;
        self.add_tags(maze.with_links(&self.links)?, tagged)?.with_walker(self.walker.clone())
    }

    /// Adds the portals, the one-way cells and the keys.
    fn add_tags(&self, mut maze: Maze, tagged: &Tagged) -> Result<Maze, Error> {
        let cells = |names: &[String]| {
            let symbols = Vec::from_iter(names.iter().filter_map(|name| Symbol::named(name)));
            Vec::from_iter(tagged.iter().filter(|it| symbols.contains(&it.0)).map(|it| it.1))
        };
        self.check_keys()?;
        let mut exits = self.exits.as_deref().map(|table| exits_in(table, &maze)).transpose()?;
        for tag in &self.tags {
            match tag.role {
                Role::Portal => maze = maze.with_portal(&cells(&tag.symbols))?,
                Role::Key => maze = maze.with_key(&cells(&tag.symbols), &cells(&tag.doors))?,
                Role::OneWay(steps) => {
                    check_steps(steps, &maze)?;
                    let all = exits.get_or_insert_with(|| vec![Exits::ALL; maze.size().cells()]);
                    cells(&tag.symbols)
                        .into_iter()
                        .for_each(|cell| all[maze.size().index(cell)].0 &= steps.0);
                }
            }
        }
        exits.into_iter().try_fold(maze, Maze::with_exits)
    }

    /// Refuses a symbol that is two keys, two keys' doors, or a key and its own door. A one-way symbol
    /// with two sets of exits is refused too.
    fn check_keys(&self) -> Result<(), Error> {
        for (at, tag) in self.tags.iter().enumerate() {
            let shared = |one: &[String], other: &[String]| {
                one.iter().find(|it| other.contains(it)).cloned()
            };
            let rivals = self.tags[..at].iter().filter(|it| it.role.option() == tag.role.option());
            let mut clashes = rivals.filter_map(|it| {
                shared(&it.symbols, &tag.symbols).or(shared(&it.doors, &tag.doors))
            });
            if let Some(symbol) = clashes.next().or(shared(&tag.symbols, &tag.doors)) {
                return Err(Error::conflict(format!(
                    "<<{}>> gives '{}' two meanings; keep one",
                    tag.role.option(),
                    excerpt(&symbol)
                )));
            }
        }
        Ok(())
    }
}

/// Refuses exits that no cell of `maze` has. On hexagons, odd and even lines have different steps.
fn check_steps(steps: Exits, maze: &Maze) -> Result<(), Error> {
    let known = Exits(maze.steps_at(Cell::new(0, 0)).0 | maze.steps_at(Cell::new(1, 1)).0);
    match Exits(steps.0 & !known.0) {
        Exits(0) => Ok(()),
        unknown => Err(Error::conflict(format!(
            "<<one-way>> names {unknown}, and this maze's steps are {known}; name those, or change <<moves>>"
        ))),
    }
}

fn exits_in(table: &Raster, maze: &Maze) -> Result<Vec<Exits>, Error> {
    let mask = |(value, cell): (f64, Cell)| match Exits(value as u16) {
        exits if f64::from(exits.0) == value => Ok(exits),
        _ => Err(Error::invalid(format!(
            "the <<exits>> at {cell} are {value}; add up 1 for up, 2 for down, 4 for left and 8 for right"
        ))),
    };
    table.values_on(maze, "exits")?.into_iter().zip(maze.size().iter()).map(mask).collect()
}
