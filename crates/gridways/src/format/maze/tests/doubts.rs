//! An ambiguous file is refused, and following each reading's options once gives that reading.

use super::*;
use crate::Cell;

/// The maze under each reading that has options.
fn readings(file: &str, options: &MazeOptions) -> Vec<String> {
    let refusal = read(file, options).expect_err(file);
    assert!(refusal.readings().len() > 1, "{file:?}: {refusal}");
    let follow = |reading: &crate::Reading| {
        let set =
            |all: MazeOptions, hint: &crate::Hint| all.set(hint.option(), hint.value().unwrap());
        shown(read(file, &reading.hints().try_fold(options.clone(), set).unwrap()))
    };
    refusal
        .readings()
        .iter()
        .filter(|reading| reading.hints().next().is_some())
        .map(follow)
        .collect()
}

#[test]
fn each_reading_of_a_layout_is_one_option_away() {
    for (flags, file, wanted) in [
        (
            "",
            "1 1 1\n1 S 1\n1 0 1\n1 E 1\n1 1 1\n",
            &["###/#S#/#.#/#E#/###", ".../.S./.#./.E./..."][..],
        ),
        ("", "1 1\n0 9\n\n1 0\n1 9\n", &["S./#E/.#/.E"]),
        ("", "1 1\n1 0\n\n1 1\n0 1\n0 9\n", &["S./.#/../#./#E"]),
        ("", "11\n09\n# second\n10\n19\n", &["S./#E/.#/.E"]),
        ("", "[1,1]\n[0,9]\n\n[1,0]\n[1,9]\n", &["S./#E/.#/.E"]),
        ("", "S.\n#.\n\n..\n#E\n", &["S./#./../#E"]),
        ("", "S # #\n#   E\n", &["S.#.#/#...E", "S##/#.E"]),
        ("", "S##\n\n  E\n", &["S##/.../..E", "S##/..E"]),
        ("", "S,#,E\n,#,\n,,\n", &["S#E/.#./...", "S#E/.#."]),
        ("", "S,#,\n,#,\nE,#,\n", &["S#./.#./E#.", "S#/.#/E#"]),
        ("", "  S#E\n   #\n", &["..S#E/...#.", "S#E/.#."]),
        ("", "S#E \n #  \n", &["S#E./.#..", "S#E/.#."]),
        (
            "",
            "+--+\n|SE|\n+--+\n\n+--+\n|  |\n+--+\n",
            &["+---+/| E |/+---+/|   |/+---+/|   |/+---+"],
        ),
        ("costs", "12\n34\n", &["[[12.0], [34.0]]", "[[1, 2], [3, 4]]"]),
        ("costs", "2 2\n1 1\n1 3\n", &["[[1, 1], [1, 3]]", "[[2, 2], [1, 1], [1, 3]]"]),
        ("costs", "0,1,2\n5,5,5\n", &["[[5, 5, 5]]", "[[0, 1, 2], [5, 5, 5]]"]),
        ("costs", "1,2,3,4\n5,5,5,5\n", &["[[5, 5, 5, 5]]", "[[1, 2, 3, 4], [5, 5, 5, 5]]"]),
        (
            "costs",
            "1,5,6\n2,5,6\n3,5,6\n4,5,6\n",
            &["[[5, 6], [5, 6], [5, 6], [5, 6]]", "[[1, 5, 6], [2, 5, 6], [3, 5, 6], [4, 5, 6]]"],
        ),
    ] {
        assert_eq!(readings(file, &told(flags)), wanted, "{file:?}");
    }
}

#[test]
fn a_zero_beside_no_data_is_a_wall_or_free() {
    for (flags, file) in [
        ("costs", "2 0 inf\n"),
        ("costs", "2 0 nan\n"),
        ("costs wall=-1", "2 0 -1\n"),
        ("costs wall=-1", "2 0 3\n"),
    ] {
        assert_eq!(readings(file, &told(flags)).len(), 2);
        let cost = |flag: &str| {
            read(file, &told(&format!("{flags} {flag}"))).unwrap().cost(Cell::new(0, 1))
        };
        assert_eq!([cost("wall=0"), cost("cost=0=0")], [None, Some(0.0)]);
    }
}

#[test]
fn ends_that_all_lie_on_zero_put_the_wall_in_doubt() {
    let (zero, one) = (Cell::new(1, 1), Cell::new(0, 1));
    let asked = |to| MazeOptions::new().for_ends(None, &[to]);
    assert_eq!(readings("0 1\n0 0\n", &asked(zero)), ["S#/..", "#./##"]);
    assert!(read("0 1\n0 0\n", &asked(one)).is_ok());
    assert!(read("0 1\n9 0\n", &asked(zero)).is_ok());
    assert!(read("0 1\n0 0\n", &MazeOptions::new()).is_ok());
    let batch = |rows: &str| {
        let queries = crate::format::read_queries(rows.as_bytes(), &Limits::new()).unwrap();
        read("0 1\n0 0\n", &MazeOptions::new().for_queries(&queries))
    };
    assert!(batch("0,0,1,1\n1,0,1,1\n").is_err() && batch("0,0,1,1\n0,1,1,1\n").is_ok());
}

#[test]
fn an_end_on_water_asks_whether_water_is_open() {
    let map = "type octile\nheight 1\nwidth 3\nmap\n.W.\n";
    assert_eq!(
        readings(map, &MazeOptions::new().for_ends(None, &[Cell::new(0, 1)])),
        ["S..", "S#."]
    );
    assert!(read(map, &MazeOptions::new().for_ends(None, &[Cell::new(0, 2)])).is_ok());
    let walk = |to: &str| MazeOptions::new().for_walk(None, to.parse().ok());
    assert_eq!(readings(map, &walk("b1")), ["S..", "S#."]);
    assert!(read(map, &walk("c1")).is_ok() && read(map, &walk("any")).is_ok());
}
