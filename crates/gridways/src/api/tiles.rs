//! The verbs of `tiles`, with their option tables and the fields of their answers.

use gridways_core::internal::{ErrorExt, TableExt, message};
use gridways_tiles::internal::BoardExt;

use super::answer::{List, answer};
use super::request::{Request, Subject};
use super::verb::{AnyVerb, HOW_MANY, Verb, VerbSpec, answered, give};
use crate::format::option_tables::TEXT_OPTIONS;
use crate::format::options::types::{RANGE, REAL, SIZE, SWITCH, Type, WHOLE, choice};
use crate::format::options::{Args, Group, Kind, OptionTable, Value, option_table};
use crate::format::{extract_moves, read_goal, read_moves, read_moves_leniently};
use crate::tiles::{
    self, Board, BoardOptions, CheckOptions, Count, CountOptions, GenerateOptions, Generated, Goal,
    Heuristic, Letters, Metric, Moves, Reach, ReachMethod, ReachOptions, Solution, SolveMethod,
    SolveOptions, TableInfo, TableOptions, TableSet, Tables, Verdict,
};
use crate::{Cell, Error, Limits, Message, Outcome, Size, Status, Table, UBig, VerdictCode};

/// Every verb that takes a [`Request`], in the order of the help.
pub static VERBS: &[&dyn AnyVerb] = &[&REACH, &SOLVE, &COUNT, &CHECK, &GENERATE];
/// The verbs of `tiles tables`.
pub static TABLE_VERBS: &[&dyn AnyVerb] = &[&LIST_TABLES, &BUILD_TABLES, &CLEAR_TABLES];

option_table! {
    /// The position to reach. Every verb takes it, and so do drawings.
    pub static GOAL: Option<Goal> as "Goal" {
        /// The position to reach: last (1, 2, ..., blank), first, snail, first-row, fringe, next (each board is followed by its goal), or a board, in which * is any tile
        "goal": GOAL_TYPE.default("the goal that the input gives, else last") => |_, goal| Some(goal),
    }
}

option_table! {
    /// What the letters of a solution mean, for the verbs that read or write one, and for drawings.
    pub static LETTERS: Option<Letters> as "Letters" {
        /// Whether U, D, L and R say where the blank goes, or where the tile does
        "letters": choice!(Letters, "LETTERS").default("blank") => |_, letters| Some(letters),
    }
}

option_table! {
    /// What counts as one move, for the verbs that count moves, and for drawings.
    pub static METRIC: Metric as "Metric" {
        /// What counts as one move: each tile that slides (stm), or several tiles that slide together in one line (mtm)
        "metric": choice!(Metric, "METRIC").default("stm") => |_, metric| metric,
    }
}

/// The options among `args` that decide how boards are read. They stay in `args`.
pub fn board_options(args: &Args) -> Result<BoardOptions, Error> {
    let letters = LETTERS.peek(None, args)?.unwrap_or_default();
    Ok(BoardOptions::new().goal(GOAL.peek(None, args)?).letters(letters))
}

const GOAL_TYPE: Type<Goal> = Type::new(Kind::Puzzle, "GOAL", |value| match value {
    Value::Puzzle(board) => Ok((*board).into()),
    other => read_goal(&other.text()?, &Limits::new()),
});

const TABLE_SET: Type<TableSet> = choice!(TableSet, "SET")
    .default("the largest that are built, and larger ones for a long search");

option_table! {
    static REACH_OPTIONS: ReachOptions as "TilesReach" {
        /// How to decide; search visits every position, on up to 10 cells
        "method": choice!(ReachMethod, "METHOD").default("parity") => ReachOptions::method,
    }
}

option_table! {
    static SOLVE_OPTIONS: SolveOptions as "TilesSolve" {
        /// How to search; auto is optimal up to 16 cells, and fast where the optimum is out of reach
        "method": choice!(SolveMethod, "METHOD").default("auto") => SolveOptions::method,
        /// The heuristic for <<method=astar>> or <<method=idastar>>
        "heuristic": choice!(Heuristic, "HEURISTIC").default("manhattan") => SolveOptions::heuristic,
        /// The pattern databases to use
        "tables": TABLE_SET => SolveOptions::tables,
    }
}

option_table! {
    static COUNT_OPTIONS: CountOptions as "TilesCount" {
        /// Give the solutions too
        "list": SWITCH => CountOptions::list,
        /// The pattern databases to use
        "tables": TABLE_SET => CountOptions::tables,
    }
}

/// The options of `check`, and how it reads the solutions.
#[derive(Default)]
struct Checking {
    options: CheckOptions,
    lenient: bool,
    extract: bool,
}

option_table! {
    static CHECK_OPTIONS: Checking as "TilesCheck" {
        /// Grade an unreadable answer as invalid instead of failing; every line counts as an answer
        "lenient": SWITCH => |it, lenient| Checking { lenient, ..it },
        /// Take each answer out of prose: the last marked or readable one; implies <<lenient>>
        "extract": SWITCH => |it, extract| Checking { extract, ..it },
        /// Also search for the least length, and say whether the solution has it
        "optimal": SWITCH => |it, is_on| Checking { options: it.options.optimal(is_on), ..it },
        /// As <<optimal>>, and also say which moves lost how much
        "explain": SWITCH => |it, is_on| Checking { options: it.options.explain(is_on), ..it },
        /// The pattern databases to use
        "tables": TABLE_SET => |it, set| Checking { options: it.options.tables(set), ..it },
    }
}

option_table! {
    static GENERATE_OPTIONS: GenerateOptions as "TilesGenerate" {
        /// The rows and columns
        "size": SIZE.default("those of a goal that is a board, else 4x4") => GenerateOptions::size,
        /// The same seed gives the same boards
        "seed": WHOLE.default("0") => GenerateOptions::seed,
        /// The moves of the shortest solution, on up to 16 cells: a number, or a range with both ends included
        "length": RANGE => GenerateOptions::lengths,
        /// This share of the boards, from 0 to 1, cannot reach the goal
        "unsolvable": REAL.placeholder("SHARE") => GenerateOptions::unsolvable,
        /// Make every second board one that catches the usual wrong programs, such as the goal itself
        "edge-cases": SWITCH => GenerateOptions::edge_cases,
        /// Make no board twice
        "distinct": SWITCH => GenerateOptions::distinct,
        /// The position to reach: last (1, 2, ..., blank), first, snail, random (each board has its own), or a board
        "goal": GOAL_TYPE.default("last") => GenerateOptions::goal,
        /// The pattern databases to use
        "tables": TABLE_SET => GenerateOptions::tables,
    }
}

option_table! {
    static WHICH_TABLES: TableOptions as "WhichTables" {
        /// The tables for puzzles of this size, or with its rows and columns swapped
        "size": SIZE => TableOptions::size,
        /// The tables that serve this goal: last, first, snail, first-row, fringe or a board
        "goal": GOAL_TYPE => TableOptions::goal,
        /// The tables for single-tile moves (stm), or for multi-tile moves (mtm)
        "metric": choice!(Metric, "METRIC") => TableOptions::metric,
        /// The set of tables; the solver prefers the largest that is there
        "tables": choice!(TableSet, "SET") => TableOptions::tables,
    }
}

const fn about_puzzles(
    name: &'static str,
    summary: &'static str,
    groups: &'static [&'static Group],
) -> VerbSpec {
    static READING: &[&Group] = &[&TEXT_OPTIONS.group];
    VerbSpec { name, summary, groups, except: &[], reading: READING, positional: &["goal"] }
}

/// `tiles reach`
pub static REACH: Verb<Reach> = Verb {
    spec: about_puzzles(
        "reach",
        "Can the board be slid into the goal?",
        &[&GOAL.group, &REACH_OPTIONS.group],
    ),
    run: |request, limits, each| {
        let (asked, options) = Asked::new(request, &REACH_OPTIONS, ReachOptions::new())?;
        let options = asked.goal.into_iter().fold(options, ReachOptions::goal);
        for board in asked.boards {
            if each(tiles::reach(board, &options, limits)?).is_break() {
                break;
            }
        }
        Ok(())
    },
};

/// `tiles solve`
pub static SOLVE: Verb<Solution> = Verb {
    spec: about_puzzles(
        "solve",
        "Find a shortest solution, or on a big board a short one",
        &[&GOAL.group, &METRIC.group, &SOLVE_OPTIONS.group, &LETTERS.group],
    ),
    run: |request, limits, each| match solve_options(request)? {
        ([board], options) => give(each, Outcome::Answered(tiles::solve(board, &options, limits)?)),
        (boards, options) => tiles::solve_many(boards, &options, limits, answered(each)),
    },
};

/// The boards of a request to `solve`, and its options. They also suit [`tiles::lengths`].
pub fn solve_options(request: Request<'_>) -> Result<(&[Board], SolveOptions), Error> {
    let (asked, options) = Asked::new(request, &SOLVE_OPTIONS, SolveOptions::new())?;
    let options = options.cache(asked.cache).metric(asked.metric);
    let options = asked.goal.into_iter().fold(options, SolveOptions::goal);
    Ok((asked.boards, asked.letters.into_iter().fold(options, SolveOptions::letters)))
}

/// `tiles count`
pub static COUNT: Verb<Count> = Verb {
    spec: about_puzzles(
        "count",
        "Count the shortest solutions",
        &[&GOAL.group, &METRIC.group, &COUNT_OPTIONS.group, &LETTERS.group],
    ),
    run: |request, limits, each| {
        let (asked, options) = Asked::new(request, &COUNT_OPTIONS, CountOptions::new())?;
        let options = options.cache(asked.cache).metric(asked.metric);
        let options = asked.goal.into_iter().fold(options, CountOptions::goal);
        let options = asked.letters.into_iter().fold(options, CountOptions::letters);
        tiles::count_many(asked.boards, &options, limits, answered(each))
    },
};

/// `tiles check`
pub static CHECK: Verb<Verdict> = Verb {
    spec: VerbSpec {
        positional: &[],
        ..about_puzzles(
            "check",
            "Replay a solution, and say what is wrong with it",
            &[&GOAL.group, &METRIC.group, &CHECK_OPTIONS.group, &LETTERS.group],
        )
    },
    run: |request, limits, each| {
        let solutions = request.solutions()?;
        let (asked, Checking { options, lenient, extract }) =
            Asked::new(request, &CHECK_OPTIONS, Checking::default())?;
        let options = options.cache(asked.cache).metric(asked.metric);
        let options = asked.goal.into_iter().fold(options, CheckOptions::goal);
        let options = asked.letters.into_iter().fold(options, CheckOptions::letters);
        let read = match (extract, lenient) {
            (true, _) => extract_moves,
            (false, true) => read_moves_leniently,
            (false, false) => read_moves,
        };
        let attempts = solutions.moves(asked.boards.len(), read, limits)?;
        tiles::check_many(asked.boards, &attempts, &options, limits, each)
    },
};

/// `tiles generate`
pub static GENERATE: Verb<Generated> = Verb {
    spec: VerbSpec {
        reading: &[],
        positional: &["size"],
        ..about_puzzles(
            "generate",
            "Make random boards, or a contest's input",
            &[&GENERATE_OPTIONS.group, &HOW_MANY.group],
        )
    },
    run: |mut request, limits, each| {
        let (first, count) = (request.first, HOW_MANY.take(None, &mut request.args)?);
        let (asked, options) = Asked::new(request, &GENERATE_OPTIONS, GenerateOptions::new())?;
        tiles::generate_many(
            &options.cache(asked.cache),
            first..first.saturating_add(count.unwrap_or(1)),
            limits,
            each,
        )
    },
};

const fn about_tables(name: &'static str, summary: &'static str) -> VerbSpec {
    static GROUPS: &[&Group] = &[&WHICH_TABLES.group];
    VerbSpec { name, summary, groups: GROUPS, except: &[], reading: &[], positional: &["size"] }
}

/// `tiles tables list`
pub static LIST_TABLES: Verb<TableInfo> = Verb {
    spec: about_tables("list", "Show the tables in the cache, and check each file"),
    run: |request, _, each| {
        let (asked, options) = Asked::new(request, &WHICH_TABLES, TableOptions::new())?;
        let _ = asked.cache.list(&options)?.into_iter().try_for_each(answered(each));
        Ok(())
    },
};

/// `tiles tables build`
pub static BUILD_TABLES: Verb<TableInfo> = Verb {
    spec: about_tables(
        "build",
        "Build tables ahead of use; by default, the small ones for 4x4 with the blank last",
    ),
    run: |request, limits, each| {
        let (asked, options) = Asked::new(request, &WHICH_TABLES, TableOptions::new())?;
        give(each, asked.cache.build(&options, limits)?)
    },
};

/// `tiles tables clear`
pub static CLEAR_TABLES: Verb<TableInfo> = Verb {
    spec: about_tables(
        "clear",
        "Remove tables from the cache, by default all; no other file is touched",
    ),
    run: |request, _, each| {
        let (asked, options) = Asked::new(request, &WHICH_TABLES, TableOptions::new())?;
        let _ = asked.cache.clear(&options)?.into_iter().try_for_each(answered(each));
        Ok(())
    },
};

/// The parts of a request that all verbs of `tiles` use.
struct Asked<'a> {
    boards: &'a [Board],
    goal: Option<Goal>,
    letters: Option<Letters>,
    metric: Metric,
    cache: Tables,
}

impl<'a> Asked<'a> {
    /// Takes the options of `table` and the shared ones, and refuses any that are left.
    fn new<O>(
        request: Request<'a>,
        table: &OptionTable<O>,
        options: O,
    ) -> Result<(Self, O), Error> {
        let Request { subject, mut args, cache, .. } = request;
        let boards = match subject {
            Subject::Puzzles(boards) => boards,
            Subject::None => &[],
            _ => return Err(Error::missing("give a puzzle")),
        };
        let options = table.take(options, &mut args)?;
        let (goal, letters) = (GOAL.take(None, &mut args)?, LETTERS.take(None, &mut args)?);
        let metric = METRIC.take(Metric::default(), &mut args)?;
        args.finish("is only for boards in a file or a text; leave it out")?;
        let cache = cache.cloned().unwrap_or_else(Tables::in_memory);
        Ok((Self { boards, goal, letters, metric, cache }, options))
    }
}

answer!(Reach as "TilesReach", |it| {
    reachable: bool = it.reachable,
    /// The reason for the answer.
    note: String = it.reason(),
});

answer!(Solution as "TilesSolution", |it| {
    status: Status = it.status,
    length: Option<u64> = it.length,
    /// A letter for each move, and after it a count if several tiles slide together.
    moves: Option<Moves> = it.moves,
    /// Whether the solution is proved to be a shortest one.
    optimal: Option<bool> = it.optimal,
    /// No solution has fewer moves.
    lower_bound: Option<u64> = it.lower_bound,
    /// How many positions the search expanded.
    expanded: Option<u64> = it.expanded,
    note: Option<String> = it.note,
});

answer!(Count as "TilesCount", |it| {
    status: Status = it.status,
    length: Option<u64> = it.length,
    count: Option<UBig> = it.count,
    solutions: Option<List<Moves>> = it.solutions.map(List),
    note: Option<String> = it.note,
});

answer!(Verdict as "TilesVerdict", |it| {
    valid: bool = it.valid,
    length: Option<u64> = it.length,
    /// The number of the first illegal move.
    bad_step: Option<u64> = it.bad_step,
    /// Why the moves do not solve the board.
    reason: Option<Message> = it.reason.map(|reason| match it.note {
        Some(advice) => message(&format!("{reason}; {}", advice.template())),
        None => message(&reason),
    }),
    /// Whether no solution is shorter. It is given only with the option `optimal`.
    optimal: Option<bool> = it.optimal,
    optimal_length: Option<u64> = it.optimal_length,
    /// With the option `explain`, how much each move lost.
    lost: Option<List<u64>> = it.lost.map(List),
    /// With the option `explain`, a sentence for each move that lost something.
    explanation: Option<List<String>> = it.explanation.map(List),
    /// The moves that could be made, as letters, unless more than 10,000 tiles slide.
    moves: Option<Moves> = it.moves,
    /// The kind of fault, if it is not valid.
    code: Option<VerdictCode> = it.code,
    /// How many legal moves came before the fault.
    legal_steps: Option<u64> = it.legal_steps,
});

answer!(Generated as "GeneratedBoard", |it| with { let goal = it.board.own_goal().cloned(); } {
    board: Table<u32> = tiles_of(it.board),
    /// Absent if it is the default, `last`.
    goal: Option<Table<u32>> = goal.map(tiles_of),
    solvable: bool = it.solvable,
    /// The moves of a shortest solution, if a length was asked for.
    length: Option<u64> = it.length,
});

fn tiles_of(board: Board) -> Table<u32> {
    Table::new(board.size(), board.into_tiles())
}

answer!(TableInfo as "TableInfo", |it| {
    size: Size = it.size,
    /// The tables serve each goal whose blank is on this cell, up to rotation and reflection.
    blank: Option<Cell> = it.blank,
    tables: TableSet = it.tables,
    bytes: u64 = it.bytes,
    file: Option<String> = it.file.map(|file| file.to_string_lossy().into()),
    damaged: bool = it.damaged,
    metric: Metric = it.metric,
    /// The goal, if it is a partial one. The tables then serve only that goal.
    goal: Option<String> = it.goal,
});
