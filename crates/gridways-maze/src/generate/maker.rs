//! Makes one maze of a series by rejection sampling: it draws mazes until one meets the options.

use gridways_core::internal::{Budget, ErrorExt, GridExt, Halt, Lengths, Random, Seen};
use gridways_core::{Cell, Error, Grid};

use super::edge_cases::EdgeCase;
use super::generated::Generated;
use super::options::{EndRule, GenerateOptions, Kind, Notation};
use super::rooms::Rooms;
use super::steps::Floor;
use super::twins::{Request, Twins};
use super::{backtracker, braid, ends, scatter, shaped, steps, strip, wilson};

/// To spread path lengths evenly, each maze picks a random target length, its *aim*. If this many draws
/// miss the aim, it picks another.
const DRAWS_PER_AIM: u64 = 200;

/// After this many aims, it takes any length in the range.
const AIMS: u64 = 4;

/// After this many draws, an aim is dropped if it lies far outside the path lengths seen so far.
const DRAWS_FOR_SAMPLE: u64 = 12;

/// Above this ratio of length to width, Wilson's algorithm carves the maze in blocks: see `strip`.
const MAX_ASPECT: u32 = 64;

pub(super) struct Maker<'a> {
    options: &'a GenerateOptions,
    number: u64,
    reachable: bool,
    budget: &'a Budget<'a>,
    /// The lengths that the next draw may have.
    aim: Lengths,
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
            aim: options.lengths,
            draws: 0,
            lengths_seen,
            was_uncuttable: false,
        })
    }

    /// The first draw that meets the options.
    pub(super) fn make(mut self) -> Result<Generated, Halt> {
        let (options, max_draws) =
            (self.options, Seen::default().max_draws(self.options.size.cells()));
        if let Some(case) = EdgeCase::of(self.number, options.format == Notation::Numbers)
            .filter(|_| options.edge_cases)
        {
            return self.edge_case(case);
        }
        let random = &mut Random::for_draw(options.seed, self.number, u64::MAX);
        for _ in
            0..if options.lengths.least < options.lengths.most && options.lengths.most < u64::MAX {
                AIMS
            } else {
                0
            }
        {
            self.aim = self.random_aim(random);
            for _ in 0..DRAWS_PER_AIM.min(max_draws / (2 * AIMS)) {
                if let Some(made) = self.draw()? {
                    return Ok(made);
                } else if self.draws >= DRAWS_FOR_SAMPLE && !self.is_likely(self.aim.least) {
                    break;
                }
            }
        }
        // A draw that missed its aim may still be in the requested range, so restart from the first draw.
        (self.aim, self.draws) = (options.lengths, 0);
        while self.draws < max_draws {
            if let Some(made) = self.draw()? {
                return Ok(made);
            }
        }
        Err(self.no_match_error().into())
    }

    fn edge_case(&self, case: EdgeCase) -> Result<Generated, Halt> {
        let (grid, to) =
            case.make(self.options.size, &mut Random::for_item(self.options.seed, self.number))?;
        let (from, mut steps) = (Cell::default(), None);
        if grid.is_open(from) {
            steps::visit(&grid, from, self.budget, |cell, distance| {
                steps = steps.or((cell == to).then_some(distance));
                std::ops::ControlFlow::Continue(())
            })?;
        }
        Ok(Generated {
            grid,
            from,
            to,
            steps: steps.unwrap_or(0),
            reachable: steps.is_some(),
            hex: None,
            wrap: None,
            format: self.options.format,
        })
    }

    /// The lengths that a few more draws might have, judged by those so far.
    fn likely_lengths(&self) -> Lengths {
        let Lengths { least, most } = self.lengths_seen;
        match self.options.ends {
            _ if self.draws < DRAWS_FOR_SAMPLE => {
                Lengths { least: 0, most: self.options.size.cells() as u64 }
            }
            EndRule::Random => Lengths { least: 0, most: most + most / 3 },
            EndRule::Corners => Lengths { least: least - least / 3, most: most + most / 3 },
        }
    }

    fn is_likely(&self, length: u64) -> bool {
        self.likely_lengths().contains(length)
    }

    /// Picks the next aim. With random ends it is one length, since they can be placed at any exact
    /// distance. With fixed ends it is a band of width 4 or more, since in a maze of rooms their distance
    /// changes in steps of 4.
    fn random_aim(&self, random: &mut Random) -> Lengths {
        let (all, likely) = (self.options.lengths, self.likely_lengths());
        let (least, most) = (all.least.max(likely.least), all.most.min(likely.most));
        let Some(span) = most.checked_sub(least) else { return all };
        let width = if self.options.ends == EndRule::Random { 1 } else { (span / 16).max(4) };
        let first = least + random.below(span / width + 1) * width;
        Lengths { least: first, most: most.min(first + width - 1) }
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
        let (floor, lengths) = (Floor(&grid, options.lattice()), self.aim);
        let steps;
        if options.ends == EndRule::Random {
            (from, to, steps) = ends::at_random(floor, from, is_matrix, lengths, random, budget)?;
        } else {
            steps = steps::between(floor, from, to, budget)?;
        }
        self.lengths_seen = Lengths {
            least: self.lengths_seen.least.min(steps),
            most: self.lengths_seen.most.max(steps),
        };
        let is_point = steps == 0 && options.ends == EndRule::Random && options.lengths.most > 0;
        if !lengths.contains(steps) || is_point {
            return Ok(None);
        }
        let GenerateOptions { kind, format, hex, wrap, .. } = *options;
        if options.unreachable > 0.0 {
            let request = Request { grid: &grid, ends: [from, to], steps, kind, lengths, budget };
            let twins = request.twins(random)?;
            self.was_uncuttable |= twins.is_none();
            return Ok(twins.map(|Twins { mut grid, door, decoy, steps }| {
                let (door, steps) = if reachable { (door, steps) } else { (decoy, 0) };
                grid.set(door, true);
                Generated { grid, from, to, steps, reachable, hex, wrap, format }
            }));
        }
        Ok(Some(Generated { grid, from, to, steps, reachable, hex, wrap, format }))
    }

    /// Draws a grid, and returns it with its default start and goal.
    fn walls(&self, random: &mut Random) -> Result<(Grid, Cell, Cell), Halt> {
        let &GenerateOptions { size, kind, density, ends, .. } = self.options;
        if kind == Kind::Scatter {
            return scatter::make(size, density.unwrap_or(0.3), random, self.budget);
        }
        if let Some(lattice) = self.options.lattice() {
            return shaped::make(lattice, kind, ends == EndRule::Corners, random, self.budget);
        }
        let mut rooms = Rooms::new(Grid::walled(size)?, random, self.budget);
        let (width, length) =
            (rooms.count.rows.min(rooms.count.cols), rooms.count.rows.max(rooms.count.cols));
        match kind {
            // A single row or column of rooms has one spanning tree, which random walks take
            // quadratic time to find.
            Kind::Wilson if width > 1 && length / width > MAX_ASPECT => {
                strip::carve(&mut rooms, width.max(16) as usize)?
            }
            Kind::Wilson if width > 1 => wilson::carve(&mut rooms)?,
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
