//! The verbs of `walks`, with their option table and the fields of their answers.

use std::ops::ControlFlow;

use gridways_core::internal::{ErrorExt, TableExt};

use super::answer::{List, answer};
use super::request::{Request, Subject};
use super::verb::{AnyVerb, HOW_MANY, Verb, VerbSpec, answered, give};
use crate::format::option_tables::{GRID, TEXT_OPTIONS};
use crate::format::options::types::{SWITCH, Type, WHOLE, choice, whole};
use crate::format::options::{Args, Group, Kind, Value, option_table};
use crate::walks::{
    self, Board, Chance, Count, Distances, Method, PathForm, Piece, Place, Point, Question, Reach,
    Recurrence, Series, Solution, Steps,
};
use crate::{Error, IBig, Outcome, Status, Table, UBig};

/// Every verb, in the order of the help.
pub static VERBS: &[&dyn AnyVerb] =
    &[&COUNT, &REACH, &SOLVE, &DISTANCES, &SERIES, &RECURRENCE, &CHANCE, &SAMPLE, &LIST];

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
        /// A size, infinite, or a maze whose walls are obstacles
        "board": BOARD.default("10x9") => Question::board,
        /// Block this cell
        "block": PLACE.repeats() => Question::block,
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
    }
}

static PLAIN: &[&Group] = &[&WALK.group];
/// Every option of a [`question`].
pub static VISITING: &[&Group] = &[&WALK.group, &VISITS.group];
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
    let question = VISITS.take(WALK.take(Question::new(), &mut args)?, &mut args)?;
    HOW_MANY.take(None, &mut args)?;
    args.finish("is only for a <<board>> that is a file or a grid to read; leave it out")?;
    match subject {
        Subject::None => Ok(question),
        Subject::Maze(maze) => Ok(question.board(Board::from(maze))),
        _ => Err(Error::invalid("a piece walks on one board")),
    }
}

/// `walks count`
pub static COUNT: Verb<Count> = Verb {
    spec: about_walks(
        "count",
        "Count the walks of K moves, the shortest ones, or those that never revisit a cell",
        VISITING,
        &["path", "seed"],
    ),
    run: |request, limits, each| give(each, walks::count(&question(request)?, limits)?),
};

/// `walks reach`
pub static REACH: Verb<Reach> = Verb {
    spec: about_walks(
        "reach",
        "Can the piece get there, at all or in exactly K moves?",
        VISITING,
        &["mod", "method", "path", "seed"],
    ),
    run: |request, limits, each| give(each, walks::reach(&question(request)?, limits)?),
};

/// `walks solve`
pub static SOLVE: Verb<Solution> = Verb {
    spec: about_walks(
        "solve",
        "Find a walk with the fewest moves, or a tour",
        VISITING,
        &["mod", "method", "seed"],
    ),
    run: |request, limits, each| {
        give(each, Outcome::Answered(walks::solve(&question(request)?, limits)?))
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
        "List the counts for 0 to K moves, as terms or as tables",
        PLAIN,
        &["path", "seed"],
    ),
    run: |request, limits, each| give(each, walks::series(&question(request)?, limits)?),
};

/// `walks recurrence`
pub static RECURRENCE: Verb<Recurrence> = Verb {
    spec: about_walks(
        "recurrence",
        "Prove the counts' shortest linear recurrence, and give their generating function",
        PLAIN,
        &["steps", "method", "path", "seed"],
    ),
    run: |request, limits, each| give(each, walks::recurrence(&question(request)?, limits)?),
};

/// `walks chance`
pub static CHANCE: Verb<Chance> = Verb {
    spec: about_walks(
        "chance",
        "Find the exact chance that a leaper moving at random is at the target after K moves",
        PLAIN,
        &["mod", "path", "seed"],
    ),
    run: |request, limits, each| give(each, walks::chance(&question(request)?, limits)?),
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
    /// The least L with a(k) = c1·a(k-1) + ... + cL·a(k-L) for all k ≥ L.
    order: usize = it.order,
    /// c1 to cL.
    coefficients: List<IBig> = List(it.coefficients),
    /// a(0) to a(L-1).
    initial: List<IBig> = List(it.initial),
    /// The coefficients of the generating function's numerator, constant term first.
    numerator: List<IBig> = List(it.numerator),
    denominator: List<IBig> = List(it.denominator),
    formula: String = formula,
    /// As text for SymPy or PARI/GP.
    generating_function: String = function,
    note: Option<String> = it.note,
});

answer!(Chance as "Chance", |it| {
    /// The chance is a fraction in lowest terms.
    numerator: UBig = it.chance.numerator,
    denominator: UBig = it.chance.denominator,
    note: Option<String> = it.note,
});

#[cfg(test)]
#[test]
fn the_help_lists_every_named_piece() {
    let help = COUNT.spec.option("piece").unwrap().help;
    assert!(help.starts_with(&Piece::NAMES.join(", ")), "{help}");
}
