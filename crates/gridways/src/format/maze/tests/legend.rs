//! The user's own alphabet, and the notes on what was skipped.

use super::*;

#[test]
fn a_named_symbol_takes_its_meaning_and_the_others_keep_theirs() {
    for (flags, file, wanted) in [
        ("wall=% open=-", "S-%\n#-E\n", "S.#/#.E"),
        ("wall=*", "***\nS E\n***\n", "###/S.E/###"),
        ("wall=1", "0 1\n0 9\n", "S#/.E"),
        ("wall=0 wall=1", "9 1\n0 9\n", "E#/#E"),
        ("open=0 wall=other", "0 1 9\n", "S##"),
        ("wall=W open=other", "FGTW\nAFWB\n", "S..#/..#."),
        ("start-mark=2 goal-mark=3", "0 2\n1 3\n", "#S/.E"),
        ("wall=#", "1 # 1\n1 1 9\n", "S#./..E"),
        ("wall=% start-mark=A", "%,A\n.,E\n", "#S/.E"),
        ("cost=~=2.5", "S~#\n..E\n", "[[1, 2.5, 0], [1, 1, 1]]"),
        ("costs", "S3#\n.2E\n", "[[1, 3, 0], [1, 2, 1]]"),
        ("costs wall=-9999", "2 -9999\nS 3\n", "[[2, 0], [1, 3]]"),
        ("costs wall=1 wall=0", "2 1 0\n", "[[2, 0, 0]]"),
        ("costs wall=1e20", "2 1.000000020040877343e+20\n", "[[2, 0]]"),
        ("costs", "0 -1 2\n", "!name it with --wall. These costs also hold a 0"),
        ("open=0", "0 1\n0 9\n", "S#/.E"),
        ("wall=100", "0 100\n0 0\n", "S#/.."),
        ("wall=100", "0 0\n", "S."),
        ("wall=0", "7 0 9\n", "S#E"),
        ("open=5", "5 7\n", "S#"),
        ("open=2", "1 1\n", "S."),
        ("wall=#", "0 # 0\n0 0 9\n", "S#./..E"),
        ("wall=2", "1 0 2\n", "S##"),
        ("wall=1", "0 0 0\n1 7 7\n", "!unknown symbol 7"),
        ("open=0 wall=2", "0 1 2\n", "!unknown symbol 1"),
        ("cost=0=2", "0 1\n", "!unknown symbol 1"),
        ("cost=2=5", "1 2\n", "[[1, 5]]"),
        ("wall=%", "S%X\n..E\n", "!unknown symbol 'X'"),
        ("goal-mark=B", "S.B\n..E\n", "!unknown symbol 'E'"),
        ("wall=W open=other", "My maze\nFGTW\nAFWB\n", "S..#/..#."),
        ("wall=# open=other", "S\u{FFFD}#\n", "!--encoding"),
        ("start-mark=A", "..E\n", "!no cell holds 'A'"),
        ("costs", "S.E\n", "!this grid has none"),
        ("wall=ab", "1\n", "!one character or number"),
        ("wall=A open=A", "1\n", "!two meanings"),
        ("cost=W=-1", "1\n", "!not negative"),
        ("threshold=9", "1\n", "!only for pictures"),
        ("wall=A", "P2 1 1 9 5", "!'A' is not a colour"),
    ] {
        check_each(&told(flags), &[(file, wanted)]);
    }
}

#[test]
fn an_array_of_characters_takes_the_legend() {
    let read =
        |flags| shown(read_array(b"0101", "|S1", &[2, 2], &[2, 1], &told(flags), &Limits::new()));
    assert_eq!([read(""), read("wall=1"), read("costs")], ["#./#.", "S#/.#", "[[0, 1], [0, 1]]"]);
}

#[test]
fn notes_say_what_was_skipped() {
    for (flags, file, notes) in [
        ("", "# a comment\n2 2\n1 1\n1 9\n", &[][..]),
        ("", "My first maze\n1 1\n1 9\n", &["line 1, 'My first maze', was skipped as a title"]),
        ("skip-lines=1", "My first maze\n1 1\n1 9\n", &[]),
        ("", "a,b\n1,1\n1,9\n", &["line 1 names the columns, and was skipped"]),
        ("header=both", ",0,1\n0,1,1\n1,1,9\n", &[]),
    ] {
        let maze = read(file, &told(flags)).unwrap();
        assert_eq!(Vec::from_iter(maze.notes().iter().map(ToString::to_string)), notes, "{file}");
    }
}

#[test]
fn a_no_data_value_does_not_match_zero_in_a_16_bit_float_array() {
    // 0, 2 and 5 as little-endian 16-bit floats.
    let bytes = [0, 0, 0, 0x40, 0, 0x45];
    let options = told("costs wall=5 cost=0=3");
    let read = read_array(&bytes, "<f2", &[1, 3], &[6, 2], &options, &Limits::new());
    assert_eq!(shown(read), "[[3, 2, 0]]");
}
