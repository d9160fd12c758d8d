//! Each verb of `maze`: which tables it takes, and which function of the library answers it.

use super::adjustments::{ADJUSTMENTS, Adjustable};
use super::answers::{Clearance, Prepared, Traced};
use super::asked::{Asked, MazeRef};
use super::ends::{ENDS, Ends, SOURCES};
use super::options::{self, Checking};
use crate::api::request::Request;
use crate::api::verb::{AnyVerb, HOW_MANY, Verb, VerbSpec, answered, give};
use crate::format::option_tables::{BODY, GRID, HEIGHTS, RULES, SHAPES, TEXT_OPTIONS, WALKER};
use crate::format::options::Group;
use crate::maze::{
    self, CheckOptions, Chokepoints, ChokepointsOptions, Count, CountOptions, Distances,
    DistancesOptions, GenerateOptions, Generated, Reach, ReachOptions, Reached, Regions,
    RegionsOptions, Solution, SolveOptions, TraceOptions, Verdict,
};
use crate::{Error, Limits, Outcome};

/// Every verb, in the order of the help.
pub static VERBS: &[&dyn AnyVerb] = &[
    &REACH,
    &REGIONS,
    &SOLVE,
    &TRACE,
    &COUNT,
    &DISTANCES,
    &CELLS_WITHIN,
    &CHOKEPOINTS,
    &CLEARANCE,
    &CHECK,
    &GENERATE,
    &PREPARE,
];

const fn about_a_maze(
    name: &'static str,
    summary: &'static str,
    groups: &'static [&'static Group],
    positional: &'static [&'static str],
) -> VerbSpec {
    static READING: &[&Group] =
        &[&RULES.group, &SHAPES.group, &HEIGHTS.group, &GRID.group, &TEXT_OPTIONS.group];
    VerbSpec { name, summary, groups, except: &[], reading: READING, positional }
}

/// `maze reach`
pub static REACH: Verb<Reach> = Verb {
    spec: about_a_maze(
        "reach",
        "Can the start reach a goal?",
        &[&ENDS.group, &options::REACH.group, &BODY.group, &ADJUSTMENTS.group, &WALKER.group],
        &["from", "to"],
    ),
    run: |mut request, limits, each| {
        let options = options::REACH
            .take(ReachOptions::new().adjusted(&mut request.args)?, &mut request.args)?;
        match Asked::new(request, limits)? {
            Asked::One(one) => {
                let options = one.with_ends(options, ReachOptions::from, ReachOptions::to)?;
                give(each, maze::reach(&one.maze, &options, limits)?)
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
        give(each, maze::regions(&Asked::new(request, limits)?.one()?.maze, &options, limits)?)
    },
};

/// `maze solve`
pub static SOLVE: Verb<Solution> = Verb {
    spec: about_a_maze(
        "solve",
        "Find a shortest path",
        &[&ENDS.group, &options::SOLVE.group, &BODY.group, &ADJUSTMENTS.group, &WALKER.group],
        &["from", "to"],
    ),
    run: |mut request, limits, each| {
        let options = options::SOLVE
            .take(SolveOptions::new().adjusted(&mut request.args)?, &mut request.args)?;
        match Asked::new(request, limits)? {
            Asked::One(one) => {
                let options = one.with_ends(options, SolveOptions::from, SolveOptions::to)?;
                give(each, Outcome::Answered(maze::solve(&one.maze, &options, limits)?))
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
        &[&ENDS.group, &options::TRACE.group, &BODY.group, &ADJUSTMENTS.group, &WALKER.group],
        &["from", "to"],
    ),
    run: |mut request, limits, each| {
        let options = options::TRACE
            .take(TraceOptions::new().adjusted(&mut request.args)?, &mut request.args)?;
        let one = Asked::new(request, limits)?.one()?;
        let options = one.with_ends(options, TraceOptions::from, TraceOptions::to)?;
        let (starts, goals) = (one.ends.starts(&one.maze)?, one.ends.goals(&one.maze)?);
        let from = starts.first().copied().unwrap_or(one.maze.start());
        let to = if goals.is_empty() { one.maze.goals() } else { &goals }.to_vec();
        give(
            each,
            maze::trace(&one.maze, &options, limits)?.map(|trace| Traced { trace, from, to }),
        )
    },
};

/// `maze count`
pub static COUNT: Verb<Count> = Verb {
    spec: about_a_maze(
        "count",
        "Count the shortest paths, and draw some at random",
        &[&ENDS.group, &options::COUNT.group, &BODY.group, &ADJUSTMENTS.group, &WALKER.group],
        &["from", "to"],
    ),
    run: |mut request, limits, each| {
        let options = options::COUNT
            .take(CountOptions::new().adjusted(&mut request.args)?, &mut request.args)?;
        match Asked::new(request, limits)? {
            Asked::One(one) => {
                let options = one.with_ends(options, CountOptions::from, CountOptions::to)?;
                give(each, Outcome::Answered(maze::count(&one.maze, &options, limits)?))
            }
            Asked::Queries(maze, queries) => {
                maze::count_many(&maze, &queries, &options, limits, answered(each))
            }
            Asked::Each(mazes) => maze::count_each(&mazes, &options, limits, answered(each)),
        }
    },
};

static FIELD_GROUPS: &[&Group] = &[
    &SOURCES.group,
    &options::DISTANCES.group,
    &options::INITIAL.group,
    &BODY.group,
    &ADJUSTMENTS.group,
    &WALKER.group,
];

/// `maze distances`
pub static DISTANCES: Verb<Distances> = Verb {
    spec: about_a_maze("distances", "Measure the distance to every cell", FIELD_GROUPS, &["from"]),
    run: |request, limits, each| {
        let (maze, options) = field_question(request, limits)?;
        give(each, maze::distances(&maze, &options, limits)?)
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
        let (maze, options) = field_question(request, limits)?;
        give(each, maze::cells_within(&maze, &options, limits)?)
    },
};

fn field_question<'a>(
    mut request: Request<'a>,
    limits: &Limits,
) -> Result<(MazeRef<'a>, DistancesOptions), Error> {
    let sources = SOURCES.take(Ends::default(), &mut request.args)?;
    let options = options::DISTANCES
        .take(DistancesOptions::new().adjusted(&mut request.args)?, &mut request.args)?;
    let initial = options::INITIAL.take(None, &mut request.args)?;
    let maze = Asked::new(request, limits)?.one()?.maze;
    let initial = initial.map(|table| table.values_on(&maze, "initial")).transpose()?;
    let options = initial.into_iter().fold(options, |it, values| it.initial(maze.size(), values));
    let options = sources.starts(&maze)?.iter().copied().fold(options, DistancesOptions::from);
    Ok((maze, options))
}

/// `maze chokepoints`
pub static CHOKEPOINTS: Verb<Chokepoints> = Verb {
    spec: about_a_maze(
        "chokepoints",
        "List the cells that every path from the start to a goal passes",
        &[&ENDS.group, &BODY.group, &ADJUSTMENTS.group],
        &["from", "to"],
    ),
    run: |mut request, limits, each| {
        let options = ChokepointsOptions::new().adjusted(&mut request.args)?;
        let one = Asked::new(request, limits)?.one()?;
        let options = one.with_ends(options, ChokepointsOptions::from, ChokepointsOptions::to)?;
        give(each, maze::chokepoints(&one.maze, &options, limits)?)
    },
};

/// `maze clearance`
pub static CLEARANCE: Verb<Clearance> = Verb {
    spec: about_a_maze("clearance", "Measure each cell's distance from the nearest wall", &[], &[]),
    run: |request, limits, each| {
        let found = maze::clearance(&Asked::new(request, limits)?.one()?.maze, limits)?;
        give(each, found.map(|clearance| Clearance { clearance }))
    },
};

/// `prepare`, for a maze that is kept. The command line does not have it.
pub static PREPARE: Verb<Prepared> = Verb {
    spec: about_a_maze(
        "prepare",
        "Build or repair the tables that speed up searches",
        &[&options::PREPARE.group, &BODY.group],
        &["nodes"],
    ),
    run: |mut request, limits, each| {
        let nodes = options::PREPARE.take(u64::MAX, &mut request.args)?;
        let maze = Asked::new(request, limits)?.one()?.maze;
        give(each, maze.prepare_nodes(nodes, limits)?.map(|finished| Prepared { finished }))
    },
};

/// `maze check`
pub static CHECK: Verb<Verdict> = Verb {
    spec: about_a_maze(
        "check",
        "Is somebody else's path legal, and is it a shortest one?",
        &[&ENDS.group, &options::CHECK.group, &BODY.group, &ADJUSTMENTS.group, &WALKER.group],
        &["from", "to"],
    ),
    run: |mut request, limits, each| {
        let Checking { question, reading, has_waypoints } =
            options::CHECK.take(Checking::default(), &mut request.args)?;
        let question = question.adjusted(&mut request.args)?;
        let (solutions, asked) = (request.solutions()?, Asked::new(request, limits)?);
        let mut attempts = solutions.paths(&reading.count(asked.count()), limits)?;
        if has_waypoints {
            attempts = attempts.into_iter().map(|attempt| attempt.waypoints(true)).collect();
        }
        match asked {
            Asked::One(one) => {
                let question = one.with_ends(question, CheckOptions::from, CheckOptions::to)?;
                match &attempts[..] {
                    [only] => give(each, maze::check(&one.maze, only, &question, limits)?),
                    all => maze::check_many(&one.maze, all, None, &question, limits, each),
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
