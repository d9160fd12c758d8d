//! Makes one maze of a series by rejection sampling: it draws mazes until one meets the options.

use gridways_core::internal::{Budget, ErrorExt, GridExt, Halt, Lengths, Random, Seen};
use gridways_core::{Cell, Error, Grid};

use super::generated::Generated;
use super::options::{EndRule, GenerateOptions, Kind, Notation};
use super::rooms::Rooms;
use super::twins::{Request, Twins};
use super::{backtracker, braid, ends, scatter, steps, wilson};

pub(super) struct Maker<'a> {
    options: &'a GenerateOptions,
    number: u64,
    reachable: bool,
    budget: &'a Budget<'a>,
    /// The number of mazes drawn so far.
    draws: u64,
    /// The shortest and the longest path among those draws.
    lengths_seen: Lengths,
    /// Whether some draw had the right length, but could not be cut to make [`Twins`].
    was_uncuttable: bool,
}

impl<'a> Maker<'a> {
    pub(super) fn new(
        options: &'a GenerateOptions,
        number: u64,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Error> {
        let reachable = !options.check(budget)?.picks(options.seed, number);
        let lengths_seen = Lengths { least: u64::MAX, most: 0 };
        Ok(Self {
            options,
            number,
            reachable,
            budget,
            draws: 0,
            lengths_seen,
            was_uncuttable: false,
        })
    }

    /// The first draw that meets the options.
    pub(super) fn make(mut self) -> Result<Generated, Halt> {
        while self.draws < Seen::default().max_draws(self.options.size.cells()) {
            if let Some(made) = self.draw()? {
                return Ok(made);
            }
        }
        Err(self.no_match_error().into())
    }

    /// Returns `made` if it is not in `seen`, and otherwise the first new draw that meets the
    /// options.
    pub(super) fn make_new(mut self, made: Generated, seen: &mut Seen) -> Result<Generated, Halt> {
        let (size, mut candidate) = (self.options.size, Some(made));
        while self.draws < seen.max_draws(size.cells()) {
            if let Some(made) = candidate {
                let ends =
                    [made.from, made.to].map(|end| u64::from(end.row) << 32 | u64::from(end.col));
                let walls = (0..size.rows).flat_map(|row| made.grid.row(row)).copied();
                if seen.insert(walls.chain(ends), self.budget)? {
                    return Ok(made);
                }
            }
            candidate = self.draw()?;
        }
        let more =
            if self.options.ends == EndRule::Random { "" } else { ", or add <<ends=random>>" };
        Err(Halt::Refused(Error::invalid(format!(
            "found only {} distinct {size} mazes, and no new {}one in {} more draws; \
             lower <<count>> or raise <<size>>{more}",
            seen.count(),
            if self.reachable { "" } else { "unreachable " },
            self.draws
        ))))
    }

    /// Draws the next maze. `None` if it does not meet the options.
    fn draw(&mut self) -> Result<Option<Generated>, Halt> {
        let Self { options, budget, reachable, .. } = *self;
        budget.check()?;
        let random = &mut Random::for_draw(options.seed, self.number, self.draws);
        self.draws += 1;
        let (mut grid, mut from, mut to) = self.walls(random)?;
        let is_matrix = options.format == Notation::Numbers;
        if is_matrix {
            from = ends::open_to_origin(&mut grid, from);
        }
        let steps;
        if options.ends == EndRule::Random {
            (from, to, steps) =
                ends::at_random(&grid, from, is_matrix, options.lengths, random, budget)?;
        } else {
            steps = steps::between(&grid, from, to, budget)?;
        }
        self.lengths_seen = Lengths {
            least: self.lengths_seen.least.min(steps),
            most: self.lengths_seen.most.max(steps),
        };
        let is_point = steps == 0 && options.ends == EndRule::Random && options.lengths.most > 0;
        if !options.lengths.contains(steps) || is_point {
            return Ok(None);
        }
        let GenerateOptions { kind, lengths, format, .. } = *options;
        if options.unreachable > 0.0 {
            let request = Request { grid: &grid, ends: [from, to], steps, kind, lengths, budget };
            let twins = request.twins(random)?;
            self.was_uncuttable |= twins.is_none();
            return Ok(twins.map(|Twins { mut grid, door, decoy, steps }| {
                let (door, steps) = if reachable { (door, steps) } else { (decoy, 0) };
                grid.set(door, true);
                Generated { grid, from, to, steps, reachable, format }
            }));
        }
        Ok(Some(Generated { grid, from, to, steps, reachable, format }))
    }

    /// Draws a grid, and returns it with its default start and goal.
    fn walls(&self, random: &mut Random) -> Result<(Grid, Cell, Cell), Halt> {
        let &GenerateOptions { size, kind, density, ends, .. } = self.options;
        if kind == Kind::Scatter {
            return scatter::make(size, density.unwrap_or(0.3), random, self.budget);
        }
        let mut rooms = Rooms::new(Grid::walled(size)?, random, self.budget);
        match kind {
            // A single row or column of rooms has one spanning tree, which random walks take
            // quadratic time to find.
            Kind::Wilson if rooms.count.rows.min(rooms.count.cols) > 1 => {
                wilson::carve(&mut rooms)?
            }
            _ => backtracker::carve(&mut rooms)?,
        }
        if kind == Kind::Braid {
            braid::open_dead_ends(&mut rooms)?;
        }
        Ok(if ends == EndRule::Random { rooms.without_doors() } else { rooms.with_doors() })
    }

    fn no_match_error(&self) -> Error {
        let (Self { draws, lengths_seen, .. }, GenerateOptions { size, lengths, ends, .. }) =
            (self, self.options);
        Error::invalid(match ends {
            _ if self.was_uncuttable => format!(
                "none of {draws} {size} mazes had room to be cut in three, as an unreachable share needs; \
                 raise <<size>> or <<length>>, or leave out <<unreachable>>"
            ),
            EndRule::Random if lengths_seen.most == 0 => {
                format!("none of {draws} {size} mazes had two cells for its ends; raise <<size>>")
            }
            EndRule::Random => format!(
                "none of {draws} {size} mazes had a path of {lengths} steps, and the longest had {}; \
                 lower <<length>> or raise <<size>>",
                lengths_seen.most
            ),
            EndRule::Corners => format!(
                "none of {draws} {size} mazes had a path of {lengths} steps: they had {lengths_seen}{}; \
                 change <<length>> or <<size>>, or add <<ends=random>>",
                if lengths_seen.least <= lengths.least && lengths.most <= lengths_seen.most {
                    ", with gaps"
                } else {
                    ""
                }
            ),
        })
    }
}
