//! `gridways tiles`: its verbs, with their own flags and their examples.

mod answers;
mod boards;
mod generate;
mod solve;

use clap::Arg;
use gridways::api::{TEXT_OPTIONS, VerbSpec, tiles as api};

use crate::command::{CliVerb, Family, file_flag, input_file, solution_flag, switch};
use crate::drawing::draw_flag;
use crate::test_files::{answer_flag, folder_flag};

fn boards_file() -> Arg {
    input_file("A file of one board or many [default: standard input]")
}

fn board() -> Arg {
    let help = "A board, in place of FILE: '/' ends a row, and 0 or _ is the blank; or a scramble, such as '4x4 U2L3D'";
    Arg::new("board").long("board").value_name("BOARD").help(help).conflicts_with("file")
}

/// `judge` is not among the library's verbs, because it streams its input.
static JUDGE: VerbSpec = VerbSpec {
    name: "judge",
    summary: "For each pair of boards in a contest's input, print TAK if one slides into the other, or NIE",
    groups: &[],
    except: &[],
    reading: &[&TEXT_OPTIONS.group],
    positional: &[],
};

pub(crate) static FAMILY: Family = Family {
    name: "tiles",
    summary: "Sliding-tile puzzles",
    after_help: "Example:\n  gridways tiles solve --board '8 6 7/2 5 4/3 0 1'",
    verbs: &[
        CliVerb {
            spec: &JUDGE,
            own: &[|| {
                input_file(
                    "Cases, each the side n and then two n x n boards [default: standard input]",
                )
            }],
            after_help: "Example:\n  gridways tiles judge examples/judge.txt",
            run: answers::judge,
        },
        CliVerb {
            spec: &api::REACH.spec,
            own: &[boards_file, board, || {
                switch("explain", "Also give the two parities that decide")
            }],
            after_help: "Example:\n  gridways tiles reach --board '1 2 3/4 5 6/8 7 0'",
            run: answers::reach,
        },
        CliVerb {
            spec: &api::SOLVE.spec,
            own: &[
                boards_file,
                board,
                || file_flag("out", "FILE", "Write the answers to this file"),
                draw_flag,
            ],
            after_help: "Examples:
  gridways tiles solve --board '8 6 7/2 5 4/3 0 1'
  gridways tiles solve --board '8 6 7/2 5 4/3 0 1' --goal first-row --metric mtm
  gridways tiles solve examples/puzzles.txt --json",
            run: solve::run,
        },
        CliVerb {
            spec: &api::COUNT.spec,
            own: &[boards_file, board],
            after_help: "With --list it prints the count, and then one solution per line.

Example:
  gridways tiles count --board '8 6 7/2 5 4/3 0 1'",
            run: answers::count,
        },
        CliVerb {
            spec: &api::CHECK.spec,
            own: &[
                boards_file,
                board,
                || {
                    solution_flag(
                        "Moves such as RRD or R2D, the tiles that slide, or a file (or -) with what `solve` wrote: a line for each board",
                    )
                },
                draw_flag,
            ],
            after_help:
                "Prints true or false; with --optimal, optimal, valid (right but longer) or invalid.

Examples:
  gridways tiles check --board '1 2 3/4 5 6/0 7 8' --solution R2
  gridways tiles check --board '1 2 3/4 5 6/0 7 8' --solution 'right, left, right, right' --optimal
  gridways tiles check --board '3x3 L2' --solution '7 7 7 8' --explain",
            run: answers::check,
        },
        CliVerb {
            spec: &api::GENERATE.spec,
            own: &[
                || {
                    let help =
                        "Write cases as `tiles judge` reads them: the side, the board and the goal";
                    switch("judge", help).conflicts_with_all(["draw", "json", "answer"])
                },
                || folder_flag().conflicts_with("draw"),
                answer_flag,
                draw_flag,
            ],
            after_help: "Examples:
  gridways tiles generate --size 4x4 --seed 7 --count 3
  gridways tiles generate --size 3x3 --length 20
  gridways tiles generate --size 3x3 --count 4 --unsolvable 0.5 --distinct --judge",
            run: generate::run,
        },
    ],
};

pub(crate) static TABLES: Family = Family {
    name: "tables",
    summary: "List, build or clear the tables of the optimal solver",
    after_help: "The folder is $GRIDWAYS_CACHE, else the platform's folder for caches.

Example:
  gridways tiles tables list",
    verbs: &[
        CliVerb {
            spec: &api::LIST_TABLES.spec,
            own: &[],
            after_help: "Example:\n  gridways tiles tables list",
            run: |call, console| answers::tables(&api::LIST_TABLES, "in", call, console),
        },
        CliVerb {
            spec: &api::BUILD_TABLES.spec,
            own: &[],
            after_help: "Example:\n  gridways tiles tables build --size 3x4 --goal snail",
            run: |call, console| answers::tables(&api::BUILD_TABLES, "ready in", call, console),
        },
        CliVerb {
            spec: &api::CLEAR_TABLES.spec,
            own: &[],
            after_help: "Example:\n  gridways tiles tables clear --size 2x3",
            run: |call, console| answers::tables(&api::CLEAR_TABLES, "removed from", call, console),
        },
    ],
};
