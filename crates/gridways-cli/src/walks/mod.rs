//! `gridways walks`: its verbs, with their own flags and their examples.

mod answers;
mod board;
mod printing;

use clap::Arg;
use gridways::api::walks as api;

use crate::command::{CliVerb, Family, file_flag};
use crate::drawing::draw_flag;
use crate::table_out::distances_flag;

fn queries() -> Arg {
    let help = "Many questions: rows of two squares, such as a1 h8, or of ROW,COL,ROW,COL";
    file_flag("queries", "FILE", help).conflicts_with_all(["from", "to"])
}

pub(crate) static FAMILY: Family = Family {
    name: "walks",
    summary: "A piece walking on a board",
    after_help: "Example:\n  gridways walks count --to 7,7 --steps 10",
    verbs: &[
        CliVerb {
            spec: &api::COUNT.spec,
            own: &[queries, draw_flag],
            after_help: "Examples:
  gridways walks count --to 7,7 --steps 10
  gridways walks count --to 7,7 --steps 1e18 --mod 1e9+7
  gridways walks count --board 8x8 --piece king --from e1 --to each --steps 5
  gridways walks count --board 9x9 --piece wazir --to 8,8 --self-avoiding
  gridways walks count --board 6x6 --tour --closed --undirected
  gridways walks count --board 4x4 --wrap both --piece wazir --cycles",
            run: answers::count,
        },
        CliVerb {
            spec: &api::REACH.spec,
            own: &[queries],
            after_help: "Examples:
  gridways walks reach --piece elephant --to 4,4
  gridways walks reach --to 7,7 --steps 10^18+1
  gridways walks reach --board 4x50 --tour --closed",
            run: answers::reach,
        },
        CliVerb {
            spec: &api::SOLVE.spec,
            own: &[queries, draw_flag],
            after_help: "Examples:
  gridways walks solve --board 8x8 --from a1 --to b2 --draw -
  gridways walks solve --board infinite --to -5,12
  gridways walks solve --board 8x8 --tour --closed --draw -",
            run: answers::solve,
        },
        CliVerb {
            spec: &api::DISTANCES.spec,
            own: &[distances_flag, draw_flag],
            after_help: "Examples:
  gridways walks distances --board 8x8 --from a1
  gridways walks distances --board infinite --piece camel --steps 2 --draw -",
            run: answers::distances,
        },
        CliVerb {
            spec: &api::SERIES.spec,
            own: &[],
            after_help: "Prints the terms as an OEIS b-file.

Examples:
  gridways walks series --board 8x8 --steps 20
  gridways walks series --board infinite --piece king --to 0,0 --steps 10
  gridways walks series --board 3x4 --to each --steps 3
  gridways walks series --board 4x1..7 --piece wazir --tour --closed --undirected",
            run: answers::series,
        },
        CliVerb {
            spec: &api::RECURRENCE.spec,
            own: &[],
            after_help:
                "The last line of the answer is the generating function, which pastes into \
PARI/GP or SymPy's sympify.

Examples:
  gridways walks recurrence --board 4x4 --to 3,3
  gridways walks recurrence --to 7,7 --json
  gridways walks recurrence --board 4xN --piece wazir --tour --closed --undirected",
            run: answers::recurrence,
        },
        CliVerb {
            spec: &api::CHANCE.spec,
            own: &[queries],
            after_help:
                "The piece picks each of its moves with equal odds, and the walk fails if that move \
leaves the board or is blocked. With --legal, it picks only among the other moves.

Examples:
  gridways walks chance --board 8x8 --steps 5
  gridways walks chance --board infinite --piece king --to 0,0 --steps 10 --json
  gridways walks chance --board 8x8 --to 0,0 --steps 4 --legal",
            run: answers::chance,
        },
        CliVerb {
            spec: &api::EXPECT.spec,
            own: &[queries],
            after_help: "The piece picks evenly among its legal moves. If it starts on the target, it has to \
return there. The answer is inf if it may never arrive.

Examples:
  gridways walks expect --board 8x8 --from a1 --to a1
  gridways walks expect --board 4x4 --piece king --to last --json",
            run: answers::expect,
        },
        CliVerb {
            spec: &api::SAMPLE.spec,
            own: &[draw_flag],
            after_help: "The same walk may be drawn more than once.

Examples:
  gridways walks sample --to 7,7 --steps 10 --draw -
  gridways walks sample --board 8x8 --from a1 --to h8 --count 3 --seed 7",
            run: answers::sample,
        },
        CliVerb {
            spec: &api::LIST.spec,
            own: &[],
            after_help:
                "Prints one walk per line, in dictionary order. For all the paths through a maze, \
give --board FILE --piece wazir --self-avoiding --path letters.

Examples:
  gridways walks list --board 3x3 --piece wazir --to 2,2 --self-avoiding --path letters
  gridways walks list --board 5x5 --tour --count 2
  gridways walks list --board 8x8 --from a1 --to b2",
            run: answers::list,
        },
    ],
};
