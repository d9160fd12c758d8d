//! `gridways::walks`

use std::fmt::Display;
use std::ops::{Add, ControlFlow, Neg, Sub};

use gridways::walks::{
    Board, Chance, Count, Distances, Fraction, Method, Piece, Place, Point, Question, Reach,
    Recurrence, Series, Solution, Steps, chance, count, decimal, distances, reach, recurrence,
    sample, sample_many, series, solve,
};
use gridways::{Cell, Grid, IBig, Limits, Outcome, Size, Status, Table, UBig};

use crate::{Data, Key, Parse, Result, Value};

implement! {
    Point: Key, Copy, Default, Ord, Display, From<(i64, i64)>, From<Cell>;
    Point: Add<Output = Point>, Sub<Output = Point>, Neg<Output = Point>;
    Place: Key, Copy, Display, Parse;
    Board: Value, Default, Parse, From<Grid>, From<Size>;
    Piece: Key, Default, Parse;
    Steps: Key, Copy, Default, From<u64>;
    Method, Question, Count: Value, Default;
    Fraction, Recurrence: Value, Display;
    Distances, Reach, Series, Solution: Value;
    Chance: Data, PartialEq;
}

#[cfg(feature = "formats")]
const _: fn(&gridways::maze::Maze) -> Board = |maze| Board::from(maze);

serialize!(Chance, Count, Distances, Point, Reach, Recurrence, Series, Solution);

names! {
    Method { Auto = "auto", Recursion = "recursion", Dp = "dp", Recurrence = "recurrence" }
}

fields! {
    Chance { chance: Fraction, decimal: f64, note: Option<String> }
    Count {
        count: Option<UBig>, counts: Option<Table<UBig>>, origin: Option<Point>,
        steps: Option<u64>, note: Option<String>,
    }
    Distances { distances: Table<Option<u32>>, origin: Option<Point>, note: Option<String> }
    Fraction { numerator: UBig, denominator: UBig }
    Reach { reachable: bool, note: Option<String> }
    Recurrence {
        order: usize, coefficients: Vec<IBig>, initial: Vec<IBig>, numerator: Vec<IBig>,
        denominator: Vec<IBig>, note: Option<String>,
    }
    Series { terms: Vec<UBig>, note: Option<String> }
    Solution { status: Status, steps: Option<u64>, path: Option<Vec<Point>>, note: Option<String> }
}

// Users may write these two as literals, so they can gain no field.
const _: fn(i64, i64) -> Point = |row, col| Point { row, col };
const _: fn(u32, u32) -> Place = |file, rank| Place::Square { file, rank };

const _: Board = Board::infinite();
const _: Point = Point::new(0, 0);

members! {
    impl for Point {
        new: fn(i64, i64) -> Self;
    }
    impl for Place where [P: Into<Point>] {
        Cell: fn(Point) -> Self;
        Any: Self;
        Each: Self;
        from: fn(P) -> Self;
    }
    impl for Board {
        infinite: fn() -> Self;
        size: fn(&Self) -> Option<Size>;
    }
    impl for Piece where [P: Into<Point>, I: IntoIterator<Item = P>] {
        NAMES: &'static [&'static str];
        from_offsets::<P>: fn(I) -> Result<Self>;
        parse_offsets: fn(&str) -> Result<Self>;
    }
    impl for Steps {
        Fewest: Self;
        Exactly: fn(u64) -> Self;
        Any: Self;
    }
    impl for Question where [B: Into<Board>, P: Into<Place>, S: Into<Steps>] {
        new: fn() -> Self;
        board: fn(Self, B) -> Self;
        block: fn(Self, P) -> Self;
        piece: fn(Self, Piece) -> Self;
        ride: fn(Self, bool) -> Self;
        from: fn(Self, P) -> Self;
        to: fn(Self, P) -> Self;
        steps: fn(Self, S) -> Self;
        at_most: fn(Self, bool) -> Self;
        modulus: fn(Self, u64) -> Self;
        method: fn(Self, Method) -> Self;
        seed: fn(Self, u64) -> Self;
    }
    impl for Recurrence {
        formula: fn(&Self) -> String;
    }
}

functions! {
    chance: fn(&Question, &Limits) -> Result<Outcome<Chance>>;
    count: fn(&Question, &Limits) -> Result<Outcome<Count>>;
    decimal: fn(&UBig, &Limits) -> Outcome<String>;
    distances: fn(&Question, &Limits) -> Result<Outcome<Distances>>;
    reach: fn(&Question, &Limits) -> Result<Outcome<Reach>>;
    recurrence: fn(&Question, &Limits) -> Result<Outcome<Recurrence>>;
    sample: fn(&Question, &Limits) -> Result<Solution>;
    series: fn(&Question, &Limits) -> Result<Outcome<Series>>;
    solve: fn(&Question, &Limits) -> Result<Solution>;

    [F: FnMut(Solution) -> ControlFlow<()>]
    sample_many: fn(&Question, u64, &Limits, F) -> Result<()>;
}

#[test]
fn options_keep_their_defaults() {
    assert_eq!(Method::default(), Method::Auto);
    assert_eq!(Steps::default(), Steps::Fewest);
    assert_eq!("knight".parse(), Ok(Piece::default()));
}

#[test]
fn pieces_keep_their_names() {
    let names = "knight king rook bishop queen wazir ferz camel zebra giraffe horse elephant \
                 janggi-elephant";
    for name in names.split(' ') {
        assert!(Piece::NAMES.contains(&name) && name.parse::<Piece>().is_ok(), "{name}");
    }
}

#[test]
fn a_knight_crosses_the_board() -> Result<()> {
    let question = Question::new().board(Size::new(8, 8)).to(Point::new(7, 7)).steps(6);
    let answer = count(&question, &Limits::new())?.answer();
    assert_eq!(answer.unwrap().count, Some(UBig::from(108_u8)));
    Ok(())
}
