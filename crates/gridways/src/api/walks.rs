//! The verbs of `walks`, with their option table and the fields of their answers.

use std::ops::ControlFlow;

use gridways_core::internal::{ErrorExt, TableExt};
use gridways_maze::internal::MazeExt;

use super::answer::{List, answer};
use super::request::{Request, Subject};
use super::verb::{AnyVerb, HOW_MANY, Verb, VerbSpec, answered, give};
use crate::format::option_tables::{GRID, TEXT_OPTIONS};
use crate::format::options::types::{SWITCH, Type, WHOLE, choice, whole};
use crate::format::options::{Args, Group, Kind, Value, option_table};
use crate::walks::{
    self, Board, Chance, Count, Distances, Expectation, Expected, Method, PathForm, Piece, Place,
    Point, Question, Reach, Recurrence, Series, Solution, Steps, Wrap,
};
use crate::{Error, IBig, Outcome, Status, Table, UBig};

/// Every verb, in the order of the help.
pub static VERBS: &[&dyn AnyVerb] =
    &[&COUNT, &REACH, &SOLVE, &DISTANCES, &SERIES, &RECURRENCE, &CHANCE, &EXPECT, &SAMPLE, &LIST];

const BOARD: Type<Board> = Type::new(Kind::Board, "SIZE|FILE|infinite", Value::parse);
const PLACE: Type<Place> = Type::new(Kind::Cell, "CELL", Value::parse);
const PIECE: Type<Piece> = Type::new(Kind::Text, "NAME|BETZA", Value::parse);
const OFFSETS: Type<Piece> =
    Type::new(Kind::Offsets, "PAIRS", |value| Piece::parse_offsets(&value.text()?));
const STEPS: Type<Steps> = Type::new(Kind::Whole, "K|any", |value| match value {
    Value::Text(text) if text.trim().eq_ignore_ascii_case("any") => Ok(Steps::Any),
    number => whole(number).map(Steps::from),
});

option_table! {
    pub(super) static WALK: Question as "Walk" {
        /// A size, infinite, or a maze whose walls are obstacles; also 4x1..7 in series, and 4xN in recurrence
        "board": BOARD.default("10x9") => Question::board,
        /// Block this cell
        "block": PLACE.repeats() => Question::block,
        /// Join opposite edges: with rows, the last row touches the first
        "wrap": choice!(Wrap, "EDGES") => Question::wrap,
        /// knight, king, rook, bishop, queen, wazir, ferz, camel, zebra, giraffe, horse, elephant, janggi-elephant, or Betza notation such as WN or nA
        "piece": PIECE.default("knight") => Question::piece,
        /// The piece's moves as pairs of rows and columns, such as 0,1 1,0
        "offsets": OFFSETS.conflicts(&["piece"]) => Question::piece,
        /// Let one move repeat a leap, until an edge or a blocked cell stops it
        "ride": SWITCH => Question::ride,
        /// The start: a cell, a square such as b3, or any
        "from": PLACE.placeholder("CELL|any").default("0,0, or a1 if cells are given as squares") => Question::from,
        /// The target: a cell, a square, any, or each for a table
        "to": PLACE.placeholder("CELL|any|each").default("the board's marked goals, else any") => Question::to,
        /// The number of moves, such as 10 or 1e18, or any
        "steps": STEPS.default("the fewest") => Question::steps,
        /// Include shorter walks too, down to the walk of no moves
        "at-most": SWITCH => Question::at_most,
        /// Count modulo this number, from 1 to 2^63, such as 1e9+7
        "mod": WHOLE.placeholder("M") => Question::modulus,
        /// How to count; all methods agree
        "method": choice!(Method, "METHOD").default("auto") => Question::method,
        /// Give a walk as its cells, or as the letters U, D, L and R of single steps
        "path": choice!(PathForm, "FORM").default("cells") => Question::path,
        /// The same seed gives the same walks
        "seed": WHOLE.default("0") => Question::seed,
    }
}

option_table! {
    static VISITS: Question as "Visits" {
        /// Visit no cell twice; without <<steps>>, walks of every length
        "self-avoiding": SWITCH => Question::self_avoiding,
        /// Visit every open cell once
        "tour": SWITCH => Question::tour,
        /// End a tour with a move back to its start
        "closed": SWITCH => Question::closed,
        /// Count a self-avoiding walk and its reverse once
        "undirected": SWITCH => Question::undirected,
        /// Simple cycles in place of walks, each once; with <<from>>, those through that cell
        "cycles": SWITCH => Question::cycles,
    }
}

option_table! {
    static RANDOM_MOVES: Question as "RandomMoves" {
        /// Pick evenly among the legal moves only, so that the piece never falls off
        "legal": SWITCH => Question::legal,
    }
}

static PLAIN: &[&Group] = &[&WALK.group];
/// The options that say which walks a [`question`] is about.
pub static VISITING: &[&Group] = &[&WALK.group, &VISITS.group];
static AT_RANDOM: &[&Group] = &[&WALK.group, &RANDOM_MOVES.group];
static LISTING: &[&Group] = &[&WALK.group, &VISITS.group, &HOW_MANY.group];

const fn about_walks(
    name: &'static str,
    summary: &'static str,
    groups: &'static [&'static Group],
    except: &'static [&'static str],
) -> VerbSpec {
    static READING: &[&Group] = &[&GRID.group, &TEXT_OPTIONS.group];
    VerbSpec { name, summary, groups, except, reading: READING, positional: &["from", "to"] }
}

/// The start and the target among `args`, for the reader of the board.
pub(super) fn ends(args: &Args) -> Result<(Option<Place>, Option<Place>), Error> {
    let end = |name| args.values(name).next().cloned().map(Value::parse).transpose();
    Ok((end("from")?, end("to")?))
}

/// The question of a request. A drawing needs it too.
pub fn question(Request { subject, mut args, .. }: Request) -> Result<Question, Error> {
    let has_start = args.has("from");
    let question = VISITS.take(WALK.take(Question::new(), &mut args)?, &mut args)?;
    let question = RANDOM_MOVES.take(question, &mut args)?;
    HOW_MANY.take(None, &mut args)?;
    args.finish("is only for a <<board>> that is a file or a grid to read; leave it out")?;
    match subject {
        Subject::None => Ok(question),
        Subject::Maze(maze) if let Some(option) = maze.rule_option() => {
            Err(Error::conflict(format!(
                "a piece's board takes only a maze's walls, and this maze has {option}; give one without it"
            )))
        }
        Subject::Maze(maze) if maze.starts().len() > 1 && !has_start => {
            Err(Error::missing("this maze marks several starts; choose one with <<from>>"))
        }
        Subject::Maze(maze) => Ok(question.board(Board::from(maze))),
        _ => Err(Error::invalid("a piece walks on one board")),
    }
}

type Pairs = Vec<(Place, Place)>;

/// The question of a request, and its queries if it has any.
fn with_queries(mut request: Request) -> Result<(Question, Option<Pairs>), Error> {
    let (queries, question) = (request.walk_queries.take(), question(request)?);
    let queries = queries.map(|queries| queries.on(&question)).transpose()?;
    Ok((question, queries))
}

/// `walks count`
pub static COUNT: Verb<Count> = Verb {
    spec: about_walks(
        "count",
        "Count the walks of K moves, the shortest ones, or those that never revisit a cell",
        VISITING,
        &["path", "seed"],
    ),
    run: |request, limits, each| match with_queries(request)? {
        (question, Some(queries)) => walks::count_many(&question, &queries, limits, each),
        (question, None) => give(each, walks::count(&question, limits)?),
    },
};

/// `walks reach`
pub static REACH: Verb<Reach> = Verb {
    spec: about_walks(
        "reach",
        "Can the piece get there, at all or in exactly K moves?",
        VISITING,
        &["mod", "method", "path", "seed"],
    ),
    run: |request, limits, each| match with_queries(request)? {
        (question, Some(queries)) => walks::reach_many(&question, &queries, limits, each),
        (question, None) => give(each, walks::reach(&question, limits)?),
    },
};

/// `walks solve`
pub static SOLVE: Verb<Solution> = Verb {
    spec: about_walks(
        "solve",
        "Find a walk with the fewest moves, or a tour",
        VISITING,
        &["mod", "method", "seed", "cycles"],
    ),
    run: |request, limits, each| match with_queries(request)? {
        (question, Some(queries)) => walks::solve_many(&question, &queries, limits, answered(each)),
        (question, None) => give(each, Outcome::Answered(walks::solve(&question, limits)?)),
    },
};

/// `walks distances`
pub static DISTANCES: Verb<Distances> = Verb {
    spec: VerbSpec {
        positional: &["from"],
        ..about_walks(
            "distances",
            "Find the fewest moves to each cell",
            PLAIN,
            &["to", "mod", "method", "path", "seed"],
        )
    },
    run: |request, limits, each| give(each, walks::distances(&question(request)?, limits)?),
};

/// `walks series`
pub static SERIES: Verb<Series> = Verb {
    spec: about_walks(
        "series",
        "List the counts for 0 to K moves, or on boards of one length after another",
        VISITING,
        &["path", "seed"],
    ),
    run: |request, limits, each| give(each, walks::series(&question(request)?, limits)?),
};

/// `walks recurrence`
pub static RECURRENCE: Verb<Recurrence> = Verb {
    spec: about_walks(
        "recurrence",
        "Prove the counts' shortest linear recurrence, and give their generating function",
        VISITING,
        &["method", "path", "seed"],
    ),
    run: |request, limits, each| give(each, walks::recurrence(&question(request)?, limits)?),
};

/// `walks chance`
pub static CHANCE: Verb<Chance> = Verb {
    spec: about_walks(
        "chance",
        "Find the exact chance that a piece moving at random is at the target after K moves",
        AT_RANDOM,
        &["mod", "path", "seed"],
    ),
    run: |request, limits, each| match with_queries(request)? {
        (question, Some(queries)) => walks::chance_many(&question, &queries, limits, each),
        (question, None) => give(each, walks::chance(&question, limits)?),
    },
};

/// `walks expect`
pub static EXPECT: Verb<Expectation> = Verb {
    spec: about_walks(
        "expect",
        "Find the mean number of random moves until the piece reaches the target",
        PLAIN,
        &["steps", "at-most", "mod", "method", "path", "seed"],
    ),
    run: |request, limits, each| match with_queries(request)? {
        (question, Some(queries)) => walks::expect_many(&question, &queries, limits, each),
        (question, None) => give(each, walks::expect(&question, limits)?),
    },
};

/// `walks sample`
pub static SAMPLE: Verb<Solution> = Verb {
    spec: about_walks(
        "sample",
        "Pick walks at random from those counted, each with the same chance",
        LISTING,
        &["mod"],
    ),
    run: |request, limits, each| {
        let count = HOW_MANY.peek(None, &request.args)?.unwrap_or(1);
        walks::sample_many(&question(request)?, count, limits, answered(each))
    },
};

/// `walks list`. Where there is no walk, its only answer has the status `unreachable`.
pub static LIST: Verb<Solution> = Verb {
    spec: about_walks(
        "list",
        "Give every walk that count counts, such as all the paths through a maze",
        LISTING,
        &["mod", "method", "seed"],
    ),
    run: |request, limits, each| {
        let mut left = HOW_MANY.peek(None, &request.args)?.unwrap_or(u64::MAX);
        walks::list(&question(request)?, limits, |walk| {
            if left > 0 || walk.status == Status::Unreachable {
                each(Outcome::Answered(walk))?;
            }
            left = left.saturating_sub(1);
            if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    },
};

answer!(Count as "WalksCount", |it| {
    count: Option<UBig> = it.count,
    /// The count for each cell, if that was asked for.
    counts: Option<Table<UBig>> = it.counts,
    /// On the infinite board, the cell at the table's top left.
    origin: Option<Point> = it.origin,
    note: Option<String> = it.note,
});

answer!(Reach as "WalksReach", |it| {
    reachable: bool = it.reachable,
    note: Option<String> = it.note,
});

answer!(Solution as "WalksSolution", |it| {
    status: Status = it.status,
    steps: Option<u64> = it.steps,
    /// The cells, with both ends.
    path: Option<Vec<Point>> = it.path,
    note: Option<String> = it.note,
    /// U, D, L or R for each move, if letters were asked for.
    moves: Option<String> = it.moves,
});

answer!(Distances as "WalksDistances", |it| {
    /// Infinite for a cell out of reach.
    distances: Table<f64> = Table::new(
        it.distances.size(),
        it.distances.values().iter().map(|moves| moves.map_or(f64::INFINITY, f64::from)).collect(),
    ),
    /// On the infinite board, the cell at the table's top left.
    origin: Option<Point> = it.origin,
    note: Option<String> = it.note,
});

answer!(Series as "Series", |it| {
    terms: List<UBig> = List(it.terms),
    /// The counts for each cell after each move, if that was asked for.
    tables: Option<List<Table<UBig>>> = it.tables.map(List),
    /// On the infinite board, the cell at each table's top left.
    origin: Option<Point> = it.origin,
    note: Option<String> = it.note,
});

answer!(Recurrence as "Recurrence", |it| with { let (formula, function) = (it.formula(), it.to_string()); } {
    /// The least L with a(k) = c1·a(k-1) + ... + cL·a(k-L) after the first L terms.
    order: usize = it.order,
    /// c1 to cL.
    coefficients: List<IBig> = List(it.coefficients),
    /// The first L terms.
    initial: List<IBig> = List(it.initial),
    /// The coefficients of the generating function's numerator, constant term first.
    numerator: List<IBig> = List(it.numerator),
    denominator: List<IBig> = List(it.denominator),
    formula: String = formula,
    /// As text for SymPy or PARI/GP.
    generating_function: String = function,
    note: Option<String> = it.note,
    /// 1 if k is the board's length, since the terms then begin with a(1) and not a(0).
    first: Option<u64> = it.first,
});

answer!(Chance as "Chance", |it| with { let exact = it.chance.map(|it| (it.numerator, it.denominator)).unzip(); } {
    /// The chance is a fraction in lowest terms, unless `legal` makes that take too long.
    numerator: Option<UBig> = exact.0,
    denominator: Option<UBig> = exact.1,
    decimal: f64 = it.decimal,
    note: Option<String> = it.note,
});

answer!(Expectation as "Expectation", |it| with {
    let exact = match it.expected {
        Some(Expected::Finite(time)) => (Some(time.numerator), Some(time.denominator)),
        _ => (None, None),
    };
} {
    /// The mean is a fraction in lowest terms, unless it is infinite or would take too long.
    numerator: Option<UBig> = exact.0,
    denominator: Option<UBig> = exact.1,
    /// Infinite if the piece may never arrive.
    decimal: f64 = it.decimal,
    note: Option<String> = it.note,
});

#[cfg(test)]
#[test]
fn the_help_lists_every_named_piece() {
    let help = COUNT.spec.option("piece").unwrap().help;
    assert!(help.starts_with(&Piece::NAMES.join(", ")), "{help}");
}
