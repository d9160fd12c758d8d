//! Every query of the Moving AI benchmarks gets its published length.

use std::fs;

use gridways::format::{MazeOptions, read_maze};
use gridways::maze::{CutCorners, Maze, Moves, SolveOptions, solve};
use gridways::{Grid, Limits, Size};

use crate::support::{data_folder, run};

/// The published lengths have six significant digits.
const TOLERANCE: f64 = 0.011;

#[test]
#[ignore = "needs the public maps, and is slow"]
fn slow_every_scenario_matches_with_and_without_the_index() {
    let Some(folder) = data_folder("the scenarios") else { return };
    let files = folder.join("maps").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let scenarios: Vec<_> =
        files.filter(|path| path.extension() == Some("scen".as_ref())).collect();
    assert!(!scenarios.is_empty());
    for scenario in scenarios {
        let text = fs::read_to_string(&scenario).unwrap();
        let published: Vec<_> =
            text.lines().filter_map(|row| row.split_whitespace().nth(8)).collect();
        let [map, queries] = [scenario.with_extension(""), scenario]
            .map(|path| shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned());
        for index in ["", "--index"] {
            let done =
                run(&format!("maze solve {map} --queries {queries} --path none {index}"), "");
            assert_eq!((done.exit, &*done.stderr), (Some(0), ""), "{map} {index}");
            assert_eq!(done.stdout.lines().count(), published.len(), "{map} {index}");
            for (number, (cost, length)) in (1..).zip(done.stdout.lines().zip(&published)) {
                let gap = cost.parse::<f64>().unwrap_or(f64::NAN) - length.parse::<f64>().unwrap();
                assert!(
                    gap.abs() <= TOLERANCE,
                    "{map} {index}, query {number}: {cost} for {length}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs the public maps"]
fn every_query_between_patches_matches() {
    let Some(folder) = data_folder("the changing maps") else { return };
    let (limits, mut checked) = (Limits::new(), 0);
    for name in ["dao_arena2", "switch_sc1_Aurora_TheFrozenSea"] {
        let read =
            |ending| fs::read_to_string(folder.join(format!("dynamic/{name}.{ending}"))).unwrap();
        let patch = |text: &str| {
            let map = format!("type octile\n{}", text.split_once('\n').unwrap().1);
            read_maze(map.as_bytes(), &MazeOptions::new(), &limits).unwrap()
        };
        let patches = Vec::from_iter(read("patch").split("\npatch ").skip(1).map(patch));
        let script = read("scen");
        let lines =
            Vec::from_iter(script.lines().map(|line| Vec::from_iter(line.split_whitespace())));
        let size = Size::new(lines[1][1].parse().unwrap(), lines[2][1].parse().unwrap());
        let moves = Moves::Eight(CutCorners::Never);
        let mut map = Maze::new(Grid::open(size).unwrap()).with_moves(moves).unwrap();
        let cell = |x: &str, y: &str| (y.parse::<u32>().unwrap(), x.parse::<u32>().unwrap());
        for line in &lines {
            match line[..] {
                ["P", _, number, x, y] => {
                    map.patch(cell(x, y), &patches[number.parse::<usize>().unwrap()]).unwrap();
                }
                ["Q", _, x, y, to_x, to_y, length] => {
                    let query = SolveOptions::new().from(cell(x, y)).to(cell(to_x, to_y));
                    let cost = solve(&map, &query, &limits).unwrap().cost.unwrap_or(-1.0);
                    assert!(
                        (cost - length.parse::<f64>().unwrap()).abs() < 1e-4,
                        "{name}: {cost} for {line:?}"
                    );
                    checked += 1;
                }
                _ => {}
            }
        }
    }
    assert_eq!(checked, 4200);
}

#[test]
#[ignore = "needs the public maps, and is slow"]
fn slow_every_any_angle_scenario_matches() {
    let Some(folder) = data_folder("the any-angle scenarios") else { return };
    let scenarios: Vec<_> =
        folder.join("any-angle").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!scenarios.is_empty());
    for scenario in scenarios {
        let text = fs::read_to_string(&scenario).unwrap();
        let map = folder.join("maps").join(scenario.file_name().unwrap()).with_extension("map");
        let map = shlex::try_quote(map.to_str().unwrap()).unwrap();
        let command =
            format!("maze solve {map} --queries - --any-angle --anchor corner --path none");
        // A batch of a few queries is answered without the graph.
        let rows: Vec<&str> = text.lines().skip(1).collect();
        for (rows, index) in [(&rows[..], "--index"), (&rows[rows.len() - 8..], "")] {
            let done =
                run(&format!("{command} {index}"), format!("version 1\n{}", rows.join("\n")));
            assert_eq!((done.exit, done.stdout.lines().count()), (Some(0), rows.len()), "{map}");
            for (cost, row) in done.stdout.lines().zip(rows) {
                let length: f64 = row.split_whitespace().nth(8).unwrap().parse().unwrap();
                assert!((cost.parse().unwrap_or(f64::NAN) - length).abs() <= 1e-4, "{row}: {cost}");
            }
        }
    }
}
