//! `gridways`

use std::fmt::{Debug, Display};
use std::time::Duration;

use gridways::{
    Cancel, Cell, Error, ErrorKind, Grid, IBig, Limits, Outcome, Progress, Size, Status, Stop,
    Table, UBig,
};

use crate::{Data, Key, Parse, Result, Threadsafe, Value};

implement! {
    Cell: Key, Copy, Default, Ord, Display, Parse, From<(u32, u32)>;
    Size: Key, Copy, Display, Parse;
    Grid: Key;
    Table<u32>, Outcome<u32>: Value;
    Table<f64>, Outcome<f64>: Data, PartialEq;
    Outcome<String>: From<std::result::Result<String, Stop>>;
    ErrorKind, Status, Stop: Key, Copy;
    Error, Stop: Value, std::error::Error;
    Progress: Value, Copy;
    Cancel: Data, Default;
    Limits: Threadsafe, Clone, Debug, Default;
}

serialize!(Cell, Status, Table<u32>, Table<String>);

fields! {
    Progress { stage: &'static str, done: u64, total: Option<u64> }
}

// Users may write these two as literals, so they can gain no field.
const _: fn(u32, u32) -> (Cell, Size) = |a, b| (Cell { row: a, col: b }, Size { rows: a, cols: b });

// The big integers are those of `dashu-int`.
const _: fn(dashu_int::UBig, dashu_int::IBig) -> (UBig, IBig) = |a, b| (a, b);

const _: Limits = Limits::new();
const _: () = assert!(Size::new(2, 3).cells() == 6 && Size::new(2, 3).contains(Cell::new(1, 2)));

members! {
    impl for Cell {
        new: fn(u32, u32) -> Self;
    }
    impl for Size {
        new: fn(u32, u32) -> Self;
        cells: fn(Self) -> usize;
        contains: fn(Self, Cell) -> bool;
    }
    impl for Grid where [F: FnMut(Cell) -> bool] {
        open: fn(Size) -> Result<Self>;
        from_fn: fn(Size, F) -> Result<Self>;
        size: fn(&Self) -> Size;
        is_open: fn(&Self, Cell) -> bool;
    }
    impl[T] for Table<T> {
        size: fn(&Self) -> Size;
        get: fn(&Self, Cell) -> Option<&T>;
        values: fn(&Self) -> &[T];
        into_values: fn(Self) -> Vec<T>;
    }
    impl for Error where [S: Into<String>] {
        in_file: fn(Self, S) -> Self;
        kind: fn(&Self) -> ErrorKind;
        line: fn(&Self) -> Option<usize>;
    }
    impl for ErrorKind {
        Input: Self;
        TooLarge: Self;
        Io: Self;
    }
    impl for Stop {
        Time: Self;
        Memory: Self;
        Effort: Self;
        Cancelled: Self;
    }
    impl for Status {
        Found: Self;
        Unreachable: Self;
        Stopped: fn(Stop) -> Self;
        name: fn(Self) -> &'static str;
    }
    impl[T] for Outcome<T> {
        Answered: fn(T) -> Self;
        Stopped: fn(Stop) -> Self;
        answer: fn(Self) -> std::result::Result<T, Stop>;
    }
    impl for Cancel where [T, S: FnMut() -> bool + 'static, W: FnOnce() -> T] {
        new: fn() -> Self;
        cancel: fn(&Self);
        is_cancelled: fn(&Self) -> bool;
        polling::<T>: fn(&Self, S, W) -> T;
    }
    impl for Limits where [F: Fn(Progress) + Send + Sync + 'static] {
        new: fn() -> Self;
        time_limit: fn(Self, Duration) -> Self;
        memory_limit: fn(Self, u64) -> Self;
        threads: fn(Self, usize) -> Self;
        cancel: fn(Self, Cancel) -> Self;
        progress: fn(Self, F) -> Self;
        max_memory: fn(&Self) -> u64;
        max_threads: fn(&Self) -> usize;
    }
}

fn rows<T: Sync>(table: &Table<T>) -> impl ExactSizeIterator<Item = &[T]> + Threadsafe {
    table.rows()
}

#[cfg(feature = "system")]
mod system {
    use std::io::{self, Write};
    use std::path::Path;

    use gridways::write_whole;

    functions! {
        [F: FnOnce(&mut dyn Write) -> io::Result<()>] write_whole: fn(&Path, F) -> crate::Result<()>;
    }
}

#[test]
fn cells_and_sizes_keep_their_notation() {
    assert_eq!("3,5".parse(), Ok(Cell::new(3, 5)));
    assert_eq!("3x5".parse(), Ok(Size::new(3, 5)));
    assert_eq!("3x".parse::<Size>().unwrap_err().kind(), ErrorKind::Input);
    assert!(Cell::new(0, 9) < Cell::new(1, 0));
}

#[test]
fn the_threads_feature_decides_whether_threads_are_used() {
    let expected = if cfg!(feature = "threads") { 3 } else { 1 };
    assert_eq!(Limits::new().threads(3).max_threads(), expected);
}
