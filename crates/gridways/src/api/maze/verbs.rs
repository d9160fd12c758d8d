//! Each verb of `maze`: which tables it takes, and which function of the library answers it.

use std::borrow::Cow;

use gridways_core::internal::ErrorExt;

use super::answers::Traced;
use super::ends::{ENDS, Ends, SOURCES, with_implied_moves};
use super::options::{self, Checking};
use crate::api::request::{Request, Subject};
use crate::api::verb::{AnyVerb, HOW_MANY, Verb, VerbSpec, answered, give};
use crate::format::option_tables::{BODY, GRID, RULES, TEXT_OPTIONS};
use crate::format::options::{Args, Group};
use crate::maze::{
    self, Body, CheckOptions, Count, CountOptions, Distances, DistancesOptions, GenerateOptions,
    Generated, Maze, Mazes, Query, Reach, ReachOptions, Reached, Regions, RegionsOptions, Solution,
    SolveOptions, TraceOptions, Verdict,
};
use crate::{Cell, Error, Limits, Outcome};

/// Every verb, in the order of the help.
pub static VERBS: &[&dyn AnyVerb] =
    &[&REACH, &REGIONS, &SOLVE, &TRACE, &COUNT, &DISTANCES, &CELLS_WITHIN, &CHECK, &GENERATE];

const fn about_a_maze(
    name: &'static str,
    summary: &'static str,
    groups: &'static [&'static Group],
    positional: &'static [&'static str],
) -> VerbSpec {
    static READING: &[&Group] = &[&RULES.group, &GRID.group, &TEXT_OPTIONS.group];
    VerbSpec { name, summary, groups, except: &[], reading: READING, positional }
}

/// `maze reach`
pub static REACH: Verb<Reach> = Verb {
    spec: about_a_maze(
        "reach",
        "Can the start reach a goal?",
        &[&ENDS.group, &options::REACH.group, &BODY.group],
        &["from", "to"],
    ),
    run: |mut request, limits, each| {
        let options = options::REACH.take(ReachOptions::new(), &mut request.args)?;
        match Asked::new(request)? {
            Asked::One(one) => {
                let options = one.with_ends(options, ReachOptions::from, ReachOptions::to)?;
                give(each, maze::reach(one.maze, &options, limits)?)
            }
            Asked::Queries(maze, queries) => {
                maze::reach_many(&maze, &queries, &options, limits, each)
            }
            Asked::Each(mazes) => maze::reach_each(&mazes, &options, limits, each),
        }
    },
};

/// `maze regions`
pub static REGIONS: Verb<Regions> = Verb {
    spec: about_a_maze(
        "regions",
        "Count, measure and label the connected regions",
        &[&options::REGIONS.group, &BODY.group],
        &[],
    ),
    run: |mut request, limits, each| {
        let options =
            options::REGIONS.take(RegionsOptions::new().labels(true), &mut request.args)?;
        give(each, maze::regions(Asked::new(request)?.one()?.maze, &options, limits)?)
    },
};

/// `maze solve`
pub static SOLVE: Verb<Solution> = Verb {
    spec: about_a_maze(
        "solve",
        "Find a shortest path",
        &[&ENDS.group, &options::SOLVE.group, &BODY.group],
        &["from", "to"],
    ),
    run: |mut request, limits, each| {
        let options = options::SOLVE.take(SolveOptions::new(), &mut request.args)?;
        match Asked::new(request)? {
            Asked::One(one) => {
                let options = one.with_ends(options, SolveOptions::from, SolveOptions::to)?;
                give(each, Outcome::Answered(maze::solve(one.maze, &options, limits)?))
            }
            Asked::Queries(maze, queries) => {
                maze::solve_many(&maze, &queries, &options, limits, answered(each))
            }
            Asked::Each(mazes) => maze::solve_each(&mazes, &options, limits, answered(each)),
        }
    },
};

/// `maze trace`
pub static TRACE: Verb<Traced> = Verb {
    spec: about_a_maze(
        "trace",
        "Show the order in which a search works through the cells",
        &[&ENDS.group, &options::TRACE.group, &BODY.group],
        &["from", "to"],
    ),
    run: |mut request, limits, each| {
        let options = options::TRACE.take(TraceOptions::new(), &mut request.args)?;
        let one = Asked::new(request)?.one()?;
        let options = one.with_ends(options, TraceOptions::from, TraceOptions::to)?;
        let (starts, goals) = (one.ends.starts(one.maze)?, one.ends.goals(one.maze)?);
        let from = starts.first().copied().unwrap_or(one.maze.start());
        let to = if goals.is_empty() { one.maze.goals() } else { &goals }.to_vec();
        give(each, maze::trace(one.maze, &options, limits)?.map(|trace| Traced { trace, from, to }))
    },
};

/// `maze count`
pub static COUNT: Verb<Count> = Verb {
    spec: about_a_maze(
        "count",
        "Count the shortest paths, and draw some at random",
        &[&ENDS.group, &options::COUNT.group, &BODY.group],
        &["from", "to"],
    ),
    run: |mut request, limits, each| {
        let options = options::COUNT.take(CountOptions::new(), &mut request.args)?;
        match Asked::new(request)? {
            Asked::One(one) => {
                let options = one.with_ends(options, CountOptions::from, CountOptions::to)?;
                give(each, Outcome::Answered(maze::count(one.maze, &options, limits)?))
            }
            Asked::Queries(maze, queries) => {
                maze::count_many(&maze, &queries, &options, limits, answered(each))
            }
            Asked::Each(mazes) => maze::count_each(&mazes, &options, limits, answered(each)),
        }
    },
};

static FIELD_GROUPS: &[&Group] = &[&SOURCES.group, &options::DISTANCES.group, &BODY.group];

/// `maze distances`
pub static DISTANCES: Verb<Distances> = Verb {
    spec: about_a_maze("distances", "Measure the distance to every cell", FIELD_GROUPS, &["from"]),
    run: |request, limits, each| {
        let (maze, options) = field_question(request)?;
        give(each, maze::distances(maze, &options, limits)?)
    },
};

/// `distances` as a list of cells. The command line does not have it.
pub static CELLS_WITHIN: Verb<Vec<Reached>> = Verb {
    spec: about_a_maze(
        "cells-within",
        "List the cells within reach with their distances, without visiting the rest of the map",
        FIELD_GROUPS,
        &["from"],
    ),
    run: |request, limits, each| {
        let (maze, options) = field_question(request)?;
        give(each, maze::cells_within(maze, &options, limits)?)
    },
};

fn field_question(mut request: Request<'_>) -> Result<(&Maze, DistancesOptions), Error> {
    let sources = SOURCES.take(Ends::default(), &mut request.args)?;
    let options = options::DISTANCES.take(DistancesOptions::new(), &mut request.args)?;
    let maze = Asked::new(request)?.one()?.maze;
    Ok((maze, sources.starts(maze)?.iter().copied().fold(options, DistancesOptions::from)))
}

/// `maze check`
pub static CHECK: Verb<Verdict> = Verb {
    spec: about_a_maze(
        "check",
        "Is somebody else's path legal, and is it a shortest one?",
        &[&ENDS.group, &options::CHECK.group, &BODY.group],
        &["from", "to"],
    ),
    run: |mut request, limits, each| {
        let Checking { question, reading, has_waypoints } =
            options::CHECK.take(Checking::default(), &mut request.args)?;
        let (solutions, asked) = (request.solutions()?, Asked::new(request)?);
        let mut attempts = solutions.paths(&reading.count(asked.count()), limits)?;
        if has_waypoints {
            attempts = attempts.into_iter().map(|attempt| attempt.waypoints(true)).collect();
        }
        match asked {
            Asked::One(one) => {
                let question = one.with_ends(question, CheckOptions::from, CheckOptions::to)?;
                match &attempts[..] {
                    [only] => give(each, maze::check(one.maze, only, &question, limits)?),
                    all => maze::check_many(one.maze, all, None, &question, limits, each),
                }
            }
            Asked::Queries(maze, queries) => {
                maze::check_many(&maze, &attempts, Some(&queries), &question, limits, each)
            }
            Asked::Each(mazes) => maze::check_each(&mazes, &attempts, &question, limits, each),
        }
    },
};

/// `maze generate`
pub static GENERATE: Verb<Generated> = Verb {
    spec: VerbSpec {
        name: "generate",
        summary: "Make random mazes, with the lengths of their solutions",
        groups: &[&options::GENERATE.group, &HOW_MANY.group],
        except: &[],
        reading: &[],
        positional: &["size"],
    },
    run: |Request { mut args, first, .. }, limits, each| {
        let options = options::GENERATE.take(GenerateOptions::new(), &mut args)?;
        match HOW_MANY.take(None, &mut args)? {
            None if first == 0 => give(each, maze::generate(&options, limits)?),
            count => maze::generate_many(
                &options,
                first..first.saturating_add(count.unwrap_or(1)),
                limits,
                each,
            ),
        }
    },
};

/// A request's subject, with the options for its ends and its agent's size applied.
enum Asked<'a> {
    One(One<'a>),
    Queries(Box<Cow<'a, Maze>>, Vec<Query>),
    Each(Each<'a>),
}

struct One<'a> {
    maze: &'a Maze,
    ends: Ends,
}

/// Many mazes, each with the same ends and body.
struct Each<'a> {
    mazes: &'a dyn Mazes,
    ends: Ends,
    body: Option<Body>,
}

impl<'a> Asked<'a> {
    /// Takes the ends and the agent's size from the request, and refuses any option that is left.
    fn new(Request { subject, mut args, .. }: Request<'a>) -> Result<Self, Error> {
        let body = BODY.take(None, &mut args)?;
        let sized = |maze: &'a Maze| body.map_or(Ok(maze), |body| maze.for_body(body));
        let asked = match subject {
            Subject::Maze(maze) => {
                Self::One(One { maze: sized(maze)?, ends: ENDS.take(Ends::default(), &mut args)? })
            }
            Subject::Mazes(mazes) => {
                Self::Each(Each { mazes, ends: ENDS.take(Ends::default(), &mut args)?, body })
            }
            Subject::Queries(maze, file) => {
                refuse_ends(&args)?;
                let maze = with_implied_moves(sized(maze)?, &file)?;
                let queries = file.on(&maze)?;
                Self::Queries(Box::new(maze), queries)
            }
            Subject::None | Subject::Puzzles(_) => return Err(Error::missing("give a maze")),
        };
        args.finish("is set when a maze is read, and this one has been read; give it where the maze is built")?;
        Ok(asked)
    }

    fn one(self) -> Result<One<'a>, Error> {
        match self {
            Self::One(one) => Ok(one),
            _ => Err(Error::conflict("this question takes one maze and no queries")),
        }
    }

    /// The number of answers, if this is a batch.
    fn count(&self) -> Option<usize> {
        match self {
            Self::One(_) => None,
            Self::Queries(_, queries) => Some(queries.len()),
            Self::Each(mazes) => Some(mazes.count()),
        }
    }
}

fn refuse_ends(args: &Args) -> Result<(), Error> {
    ENDS.group.specs.iter().find(|spec| args.has(spec.name)).map_or(Ok(()), |spec| {
        Err(Error::conflict(format!("each query has its own ends; leave out <<{}>>", spec.name)))
    })
}

impl One<'_> {
    fn with_ends<O>(
        &self,
        options: O,
        from: fn(O, Cell) -> O,
        to: fn(O, Cell) -> O,
    ) -> Result<O, Error> {
        let options = self.ends.starts(self.maze)?.iter().copied().fold(options, from);
        Ok(self.ends.goals(self.maze)?.iter().copied().fold(options, to))
    }
}

impl Mazes for Each<'_> {
    fn count(&self) -> usize {
        self.mazes.count()
    }

    fn maze(&self, number: usize, limits: &Limits) -> Result<Maze, Error> {
        let maze = self.ends.mark(self.mazes.maze(number, limits)?)?;
        self.body.into_iter().try_fold(maze, Maze::with_body)
    }
}
