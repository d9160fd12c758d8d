//! `gridways::format`

use std::io::{self, Read, Write};
use std::path::Path;

use gridways::format::{
    Cases, MazeFormat, MazeHeader, MazeOptions, QueryFile, TableFormat, TableValue, parse_bytes,
    parse_number, read_array, read_board, read_boards, read_cases, read_maze, read_moves,
    read_paths, read_queries, write_maze, write_table,
};
use gridways::maze::{self, Maze, Query};
use gridways::tiles::{self, Board};
use gridways::{Cell, Limits, Size, Table};

use crate::{Result, Threadsafe, Value};

implement! {
    MazeFormat, MazeHeader, MazeOptions: Value, Default;
    QueryFile: Value;
    Cases<&[u8]>: Threadsafe, Iterator<Item = Result<(Board, Board)>>;
    u32, f64, Option<u32>, Option<f64>, Option<Option<u32>>: TableValue;
}

names! {
    MazeFormat {
        Auto = "auto", Numbers = "numbers", Digits = "digits", Drawn = "drawn", Spaced = "spaced",
        ThinWalls = "thin-walls", Map = "map", Npy = "npy", Picture = "picture", Pixels = "pixels",
    }
    MazeHeader {
        Auto = "auto", None = "none", Size = "size", Row = "row", Column = "column", Both = "both",
    }
    TableFormat { Npy = "npy", Csv = "csv" }
}

members! {
    impl for MazeOptions {
        new: fn() -> Self;
        wall: fn(Self, u64) -> Self;
        costs: fn(Self, bool) -> Self;
        format: fn(Self, MazeFormat) -> Self;
        header: fn(Self, MazeHeader) -> Self;
    }
    impl for QueryFile {
        is_scenario: fn(&Self) -> bool;
        on: fn(Self, &Maze) -> Result<Vec<Query>>;
    }
    impl for TableFormat {
        from_path: fn(&Path) -> Result<Self>;
    }
    impl[R: Read] for Cases<R> {
        is_waiting: fn(&Self) -> bool;
        reuse: fn(&mut Self, (Board, Board));
        next: fn(&mut Self) -> Option<Result<(Board, Board)>>;
    }
}

functions! {
    parse_bytes: fn(&str) -> Result<u64>;
    parse_number: fn(&str) -> Result<u64>;
    read_array: fn(&[u8], &str, &[usize], &[isize], &MazeOptions, &Limits) -> Result<Maze>;
    read_board: fn(&[u8], &Limits) -> Result<Board>;
    read_boards: fn(&[u8], &Limits) -> Result<Vec<Board>>;
    read_maze: fn(&[u8], &MazeOptions, &Limits) -> Result<Maze>;
    read_moves: fn(&[u8], usize, &Limits) -> Result<Vec<tiles::Attempt>>;
    read_paths: fn(&[u8], &Limits) -> Result<Vec<maze::Attempt>>;
    read_queries: fn(&[u8], &Limits) -> Result<QueryFile>;
    write_maze: fn(&Maze, &mut dyn Write) -> io::Result<()>;

    [R: Read] read_cases::<R>: fn(R, &Limits) -> Cases<R>;
    [T: TableValue] write_table::<T>: fn(&Table<T>, TableFormat, &mut dyn Write) -> io::Result<()>;
}

fn a_table_value_is_copy<T: TableValue>(value: &T) -> T {
    *value
}

#[test]
fn a_maze_is_read_without_naming_its_format() -> Result<()> {
    assert_eq!(MazeFormat::default(), MazeFormat::Auto);
    assert_eq!(MazeHeader::default(), MazeHeader::Auto);
    let maze = read_maze(b"1,1,1\n0,0,1\n", &MazeOptions::new(), &Limits::new())?;
    assert_eq!(maze.size(), Size::new(2, 3));
    assert!(maze.is_open(Cell::new(0, 1)) && !maze.is_open(Cell::new(1, 1)));
    Ok(())
}
