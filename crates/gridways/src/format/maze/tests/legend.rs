//! The user's own alphabet, and the notes on what was dropped or assumed.

use super::*;

fn told(flags: &str) -> MazeOptions {
    let pairs = flags.split_whitespace().map(|flag| flag.split_once('=').unwrap_or((flag, "")));
    pairs.fold(MazeOptions::new(), |options, (name, value)| options.set(name, value).unwrap())
}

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
        ("costs wall=1", "2 1 0\n", "[[2, 0, 0]]"),
        ("wall=ab", "1\n", "!one character or number"),
        ("wall=A open=A", "1\n", "!two meanings"),
        ("cost=W=0", "1\n", "!above 0"),
        ("threshold=9", "1\n", "!only for pictures"),
        ("wall=A", "P2 1 1 9 5", "!not costs or symbols"),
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
fn what_is_dropped_or_assumed_has_a_note_that_names_an_option() {
    for (flags, file, options) in [
        ("", "# a comment\n1 1\n1 9\n", ""),
        ("", "My first maze\n1 1\n1 9\n", "wall open"),
        ("skip-lines=1", "My first maze\n1 1\n1 9\n", ""),
        ("", "2 2\n1 1\n1 9\n", "header"),
        ("", ",0,1\n0,1,1\n1,1,9\n", "header header"),
        ("header=both", ",0,1\n0,1,1\n1,1,9\n", ""),
        ("", "#X#\nS.E\n", "open goal-mark"),
        ("wall=X", "#X#\nS.E\n", ""),
        ("costs", "S.E\n", "costs cost"),
        ("start-mark=A", "..E\n", "start-mark"),
        ("", "[[1, 9]], k = 2", "from to"),
    ] {
        let maze = read(file, &told(flags)).unwrap();
        let named: Vec<&str> =
            maze.notes().iter().flat_map(|note| note.hints()).map(|hint| hint.option()).collect();
        assert_eq!(named.join(" "), options, "{file}");
    }
}
