//! `gridways maze`: its verbs, with their own flags and their examples.

mod fields;
mod generate;
mod paths;
mod question;

use clap::Arg;
use gridways::api::maze as api;

use crate::command::{CliVerb, Family, file_flag, input_file, solution_flag};
use crate::drawing::draw_flag;
use crate::test_files::{answer_flag, folder_flag};

fn maze_file() -> Arg {
    input_file(
        "The maze: numbers, a drawn grid, .map, .npy, .tif, .asc, a picture, a ROS .yaml, or a Tiled or LDtk file [default: standard input]",
    )
}

fn queries() -> Arg {
    let help = "Many questions: rows of ROW,COL,ROW,COL, or a .scen file, which implies --moves 8";
    file_flag("queries", "FILE", help)
        .conflicts_with_all(api::ENDS.group.specs.iter().map(|end| end.name))
}

pub(crate) static FAMILY: Family = Family {
    name: "maze",
    summary: "Mazes and game maps",
    after_help: "To list every path that visits no cell twice:
  gridways walks list --board FILE --piece wazir --self-avoiding --path letters

Example:
  gridways maze reach examples/cheese.txt",
    verbs: &[
        CliVerb {
            spec: &api::REACH.spec,
            own: &[maze_file, queries, draw_flag],
            after_help: "Examples:
  gridways maze reach examples/cheese.txt
  gridways maze reach examples/cheese.txt --from 7,0 --to 0,7 --method backtrack",
            run: paths::reach,
        },
        CliVerb {
            spec: &api::REGIONS.spec,
            own: &[
                maze_file,
                || file_flag("out", "LABELS", "Save each cell's region as LABELS.npy, .csv, .tif or .asc, or print it as CSV with -; 0 is a wall"),
                draw_flag,
            ],
            after_help: "Examples:
  gridways maze regions examples/cheese.txt --json
  gridways maze regions examples/cheese.txt --connectivity 8 --out -",
            run: fields::regions,
        },
        CliVerb {
            spec: &api::SOLVE.spec,
            own: &[
                maze_file,
                queries,
                || file_flag("out", "PATH", "Also save the path as PATH.geojson, in the map's coordinates"),
                draw_flag,
            ],
            after_help: "Examples:
  gridways maze solve examples/cheese.txt --draw -
  gridways maze solve examples/terrain.csv --costs --moves 8 --to 4,7 --json
  gridways maze solve examples/robot.yaml --from-xy 1,1 --to-xy 4,1 --radius 0.2m --any-angle
  gridways maze solve examples/rooms.txt --queries examples/rooms.csv --path waypoints",
            run: paths::solve,
        },
        CliVerb {
            spec: &api::TRACE.spec,
            own: &[maze_file, draw_flag],
            after_help: "Prints the cells in the order of their first visit. --draw OUT.gif plays the search.

Examples:
  gridways maze trace examples/cheese.txt --method backtrack --draw -
  gridways maze trace examples/rooms.txt --method bfs --draw search.gif",
            run: paths::trace,
        },
        CliVerb {
            spec: &api::COUNT.spec,
            own: &[maze_file, queries, draw_flag],
            after_help: "Examples:
  gridways maze count examples/rooms.txt
  gridways maze count examples/rooms.txt --moves 8 --sample 3 --seed 7",
            run: paths::count,
        },
        CliVerb {
            spec: &api::DISTANCES.spec,
            own: &[
                maze_file,
                || file_flag("flow", "FILE", "Save each cell's next step towards its source as FILE.npy or FILE.csv"),
                || file_flag("nearest-source", "FILE", "Save the number of each cell's nearest source, from 0, or -1; a tie goes to the lower number"),
                crate::table_out::distances_flag,
                draw_flag,
            ],
            after_help: "Examples:
  gridways maze distances examples/cheese.txt
  gridways maze distances examples/rooms.txt --from 1,1 --from 7,19 --out field.npy
  gridways maze distances examples/terrain.csv --costs --reverse --max-cost 6 --flow flow.csv
  gridways maze distances examples/rooms.txt --draw heat.png",
            run: fields::distances,
        },
        CliVerb {
            spec: &api::CHOKEPOINTS.spec,
            own: &[maze_file, draw_flag],
            after_help: "A wall on any of these cells cuts the start off from every goal.

Examples:
  gridways maze chokepoints examples/cheese.txt --draw -",
            run: paths::chokepoints,
        },
        CliVerb {
            spec: &api::CLEARANCE.spec,
            own: &[
                maze_file,
                || file_flag("out", "FILE", "Save the table as FILE.npy, .csv, .tif or .asc, in place of printing it"),
                draw_flag,
            ],
            after_help: "Distances run between centres, in cell widths. Cells off the map are walls.

Examples:
  gridways maze clearance examples/robot.yaml --draw clearance.png",
            run: fields::clearance,
        },
        CliVerb {
            spec: &api::CHECK.spec,
            own: &[
                maze_file,
                queries,
                || solution_flag("Moves such as DRRD, a bare true, false or cost, or a file (or -) with one path or a batch, as `maze solve` writes them"),
                draw_flag,
            ],
            after_help: "Prints optimal, valid (legal but longer) or invalid; invalid exits with 1.

Examples:
  gridways maze solve examples/cheese.txt --json > path.json
  gridways maze check examples/cheese.txt --solution path.json",
            run: paths::check,
        },
        CliVerb {
            spec: &api::GENERATE.spec,
            own: &[|| file_flag("out", "OUT", "Save one maze as OUT.txt, OUT.png, OUT.svg or OUT.gif, or any number as OUT.jsonl"), || folder_flag().conflicts_with("out"), answer_flag],
            after_help: "With --count it prints JSON Lines, with the lengths of the solutions.

Examples:
  gridways maze generate --size 11x31 --kind wilson --seed 7
  gridways maze generate --size 9x9 --format numbers
  gridways maze generate --size 7x7 --count 4 --ends random --length 8..12 --unreachable 0.5",
            run: generate::run,
        },
    ],
};
