//! `gridways::tiles`

use std::fmt::Display;
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;

use gridways::tiles::{
    Attempt, Board, CheckOptions, Count, CountOptions, GenerateOptions, Generated, Goal, Letters,
    Move, Moves, Reach, ReachMethod, ReachOptions, Solution, SolveMethod, SolveOptions, TableInfo,
    TableOptions, TableSet, Tables, Verdict, check, count, count_many, generate, generate_many,
    judge, reach, solve, solve_many,
};
use gridways::{Cell, Limits, Outcome, Size, Status, UBig};

use crate::{Auto, Data, Key, Parse, Result, Value};

implement! {
    Board: Key, Display, Parse;
    Goal: Key, Default, Parse, From<Board>;
    Move, TableSet: Key, Copy, Ord;
    Moves: Key, Default, Display, Parse, FromIterator<Move>;
    Letters, ReachMethod, SolveMethod, TableSet: Default;
    CheckOptions, CountOptions, GenerateOptions, ReachOptions, SolveOptions: Data, Default;
    Tables: Data, Default;
    TableOptions: Value, Default;
    TableInfo: Value, Display;
    Attempt: Value, From<Moves>;
    Count, Generated, Reach, Solution, Verdict: Value;
}

serialize!(Board, Count, Generated, Moves, Reach, Solution, TableInfo, Verdict);

names! {
    Letters { Blank = "blank", Tile = "tile" }
    ReachMethod { Parity = "parity", Search = "search" }
    SolveMethod {
        Auto = "auto", Optimal = "optimal", Fast = "fast", Astar = "astar", Idastar = "idastar",
    }
    TableSet { Small = "small", Large = "large" }
}

fields! {
    Count {
        status: Status, length: Option<u64>, count: Option<UBig>, solutions: Option<Vec<Moves>>,
        note: Option<String>,
    }
    Generated { board: Board }
    Reach { reachable: bool, odd_swaps: bool, blank_distance: u32 }
    Solution {
        status: Status, length: Option<u64>, moves: Option<Moves>, optimal: Option<bool>,
        lower_bound: Option<u64>, expanded: Option<u64>, note: Option<String>,
    }
    TableInfo {
        size: Size, blank: Cell, tables: TableSet, bytes: u64, file: Option<PathBuf>, damaged: bool,
    }
    Verdict { valid: bool, length: Option<u64>, bad_step: Option<u64>, reason: Option<String> }
}

// Users may match a move without a wildcard, so it can gain no variant.
const _: fn(Move) = |(Move::Up | Move::Down | Move::Left | Move::Right)| ();

members! {
    impl for Board where [R: AsRef<[u32]>] {
        new: fn(Size, Vec<u32>) -> Result<Self>;
        square: fn(Vec<u32>) -> Result<Self>;
        from_rows: fn(&[R]) -> Result<Self>;
        size: fn(&Self) -> Size;
        tiles: fn(&Self) -> &[u32];
        slide: fn(&mut Self, Move) -> bool;
    }
    impl for Goal {
        Last: Self;
        First: Self;
        Snail: Self;
        Board: fn(Board) -> Self;
        board: fn(&Self, Size) -> Result<Board>;
    }
    impl for Move {
        opposite: fn(Self) -> Self;
        letter: fn(Self) -> char;
    }
    impl for Moves {
        len: fn(&Self) -> usize;
        is_empty: fn(&Self) -> bool;
        convert: fn(Self, Letters) -> Self;
    }
    impl for Attempt {
        Moves: fn(Moves) -> Self;
        Unreachable: Self;
        Missing: Self;
    }
    impl for Reach {
        reason: fn(&Self) -> String;
    }
    impl for Tables {
        in_memory: fn() -> Self;
        folder: fn(&Self) -> Option<PathBuf>;
        list: fn(&Self, &TableOptions) -> Result<Vec<TableInfo>>;
        build: fn(&Self, &TableOptions, &Limits) -> Result<Outcome<TableInfo>>;
        clear: fn(&Self, &TableOptions) -> Result<Vec<TableInfo>>;
    }
    impl for CheckOptions where [G: Into<Goal>] {
        new: fn() -> Self;
        goal: fn(Self, G) -> Self;
        letters: fn(Self, Letters) -> Self;
    }
    impl for CountOptions where [G: Into<Goal>, T: Into<Option<TableSet>>] {
        new: fn() -> Self;
        list: fn(Self, bool) -> Self;
        goal: fn(Self, G) -> Self;
        letters: fn(Self, Letters) -> Self;
        tables: fn(Self, T) -> Self;
        cache: fn(Self, Tables) -> Self;
    }
    impl for GenerateOptions
    where [S: Into<Option<Size>>, L: Into<Option<u64>>, G: Into<Goal>, T: Into<Option<TableSet>>] {
        new: fn() -> Self;
        size: fn(Self, S) -> Self;
        seed: fn(Self, u64) -> Self;
        length: fn(Self, L) -> Self;
        goal: fn(Self, G) -> Self;
        tables: fn(Self, T) -> Self;
        cache: fn(Self, Tables) -> Self;
    }
    impl for ReachOptions where [G: Into<Goal>] {
        new: fn() -> Self;
        goal: fn(Self, G) -> Self;
        method: fn(Self, ReachMethod) -> Self;
    }
    impl for SolveOptions where [G: Into<Goal>, T: Into<Option<TableSet>>] {
        new: fn() -> Self;
        goal: fn(Self, G) -> Self;
        method: fn(Self, SolveMethod) -> Self;
        letters: fn(Self, Letters) -> Self;
        tables: fn(Self, T) -> Self;
        cache: fn(Self, Tables) -> Self;
    }
    impl for TableOptions where [G: Into<Goal>] {
        new: fn() -> Self;
        size: fn(Self, Size) -> Self;
        goal: fn(Self, G) -> Self;
        tables: fn(Self, TableSet) -> Self;
    }
}

#[cfg(feature = "system")]
members! {
    impl for Tables where [P: Into<PathBuf>] {
        in_folder: fn(P) -> Self;
        user_cache: fn() -> Self;
    }
}

functions! {
    check: fn(&Board, &Attempt, &CheckOptions, &Limits) -> Result<Outcome<Verdict>>;
    count: fn(&Board, &CountOptions, &Limits) -> Result<Count>;
    generate: fn(&GenerateOptions, &Limits) -> Result<Outcome<Generated>>;
    judge: fn(&Board, &Board) -> Result<Reach>;
    reach: fn(&Board, &ReachOptions, &Limits) -> Result<Outcome<Reach>>;
    solve: fn(&Board, &SolveOptions, &Limits) -> Result<Solution>;

    [F: FnMut(Count) -> ControlFlow<()>]
    count_many: fn(&[Board], &CountOptions, &Limits, F) -> Result<()>;
    [F: FnMut(Outcome<Generated>) -> ControlFlow<()>]
    generate_many: fn(&GenerateOptions, Range<u64>, &Limits, F) -> Result<()>;
    [F: FnMut(Solution) -> ControlFlow<()>]
    solve_many: fn(&[Board], &SolveOptions, &Limits, F) -> Result<()>;
}

fn rows(board: &Board) -> impl ExactSizeIterator<Item = &[u32]> + Auto {
    board.rows()
}

fn iter(moves: &Moves) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Auto {
    moves.iter()
}

#[test]
fn options_keep_their_defaults_and_moves_their_order() {
    assert_eq!(Goal::default(), Goal::Last);
    assert_eq!(Letters::default(), Letters::Blank);
    assert_eq!(ReachMethod::default(), ReachMethod::Parity);
    assert_eq!(SolveMethod::default(), SolveMethod::Auto);
    assert_eq!(TableSet::default(), TableSet::Small);
    assert!(TableSet::Small < TableSet::Large);
    assert_eq!([Move::Up, Move::Down, Move::Left, Move::Right].map(|m| m as u8), [0, 1, 2, 3]);
}

#[test]
fn a_puzzle_is_solved_in_moves_of_the_blank() -> Result<()> {
    let solution = solve(&"1 2 3/4 0 6/7 5 8".parse()?, &SolveOptions::new(), &Limits::new())?;
    assert_eq!(solution.moves, Some(Moves::from_iter([Move::Down, Move::Right])));
    Ok(())
}
