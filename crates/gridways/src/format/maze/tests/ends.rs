//! An end comes from the file or from the user, and is never made up.

use super::*;
use crate::Cell;
use crate::maze::{self, DistancesOptions, ReachOptions, SolveOptions};

/// The first and the last cell of the solution, or the refusal.
fn solved(file: &str, flags: &str, from: Option<(u32, u32)>, to: Option<(u32, u32)>) -> String {
    let (from, to) = (from.map(Cell::from), Vec::from_iter(to.map(Cell::from)));
    let options = from.into_iter().fold(SolveOptions::new(), SolveOptions::from);
    let options = to.iter().copied().fold(options, SolveOptions::to);
    let maze = read(file, &told(flags).for_ends(from, &to));
    match maze.and_then(|maze| maze::solve(&maze, &options, &Limits::new())) {
        Ok(found) => found.path.map_or("unreachable".into(), |path| {
            format!("{} to {}", path[0], path[path.len() - 1])
        }),
        Err(error) => error.worded(as_flag),
    }
}

#[test]
fn gaps_in_the_outer_wall_are_the_ends() {
    let two_gaps = "#####\n#    \n# # #\n  # #\n#####\n";
    let numbers = "1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n1 0 0 0 1\n1 0 1 1 1\n";
    for (file, flags, from, to, wanted) in [
        (two_gaps, "", None, None, "3,0 to 1,4"),
        (two_gaps, "", Some((1, 4)), None, "1,4 to 3,0"),
        (two_gaps, "", None, Some((3, 0)), "1,4 to 3,0"),
        (two_gaps, "", None, Some((3, 3)), "3,0 to 3,3"),
        (numbers, "wall=1", None, None, "0,1 to 4,1"),
        ("##   ##\n#     #\n#     #\n### ###\n", "", None, None, "0,3 to 3,3"),
        ("# ###\n#   #\n###E#\n", "", None, None, "0,1 to 2,3"),
        ("#####\n#S   \n#####\n", "", None, None, "1,1 to 1,4"),
        ("+--+  +\n|     |\n+  +--+\n", "", None, None, "0,0 to 0,1"),
        ("+--+--+\n|    E|\n+--+--+\n", "", None, None, "0,0 to 0,1"),
    ] {
        assert_eq!(solved(file, flags, from, to), wanted, "{file}");
    }
    assert!(solved(numbers, "", None, None).contains("--wall 1"));
}

#[test]
fn a_missing_end_is_refused_by_name() {
    for (file, option) in [
        ("#####\n#  E#\n#####\n", "--from"),
        ("# # #\n# E #\n#   #\n#  ##\n#####\n", "--from"),
        (" ###### \n#  E   #\n#      #\n ###### \n", "--from"),
        ("o---o---o\n| G     |\no---o---o\n", "--from"),
        ("0 1\n1 9\n", "--from"),
        ("S..\n##.\n", "--to"),
        ("#..\n##.\n", "--start-mark. No goal is marked either"),
        ("maze = [[1,1],[1,9]]\nstart = (0,1)\n", "line 2: 'start' gives the start"),
        ("int startRow = 1;\nint[][] m = {{1,1},{1,9}};", "line 1: 'startRow'"),
        ("Entrance at 0 1\n1 1 1\n1 1 9\n", "'Entrance'"),
        ("{\"grid\": [[1,1],[1,9]], \"start_pos\": [0,1]}", "'start_pos'"),
        (
            "{\"grid\": [[1,1]], \"about\": {\"target\": {\"x\": 1, \"y\": 0}}}",
            "'target' gives the goal",
        ),
        ("{\"grid\": [\"S.E\"], \"start\": [0, 1]}", "marks the start at 0,0"),
    ] {
        let refusal = solved(file, "", None, None);
        assert!(refusal.contains(option), "{file}: {refusal}");
        assert!(!solved(file, "", Some((0, 1)), Some((0, 1))).contains("--"), "{file}");
    }
    for title in ["Exported from Excel on 2024-03-01", "Levels 1 to 10", "legend 0 wall, 1 path"] {
        assert_eq!(solved(&format!("{title}\n1,1,1,1,1,1,1,9\n"), "", None, None), "0,0 to 0,7");
    }
}

#[test]
fn only_the_rats_matrix_answers_reach_without_its_ends() {
    let reach = |file| {
        let maze = read(file, &MazeOptions::new()).unwrap();
        maze::reach(&maze, &ReachOptions::new(), &Limits::new())
            .map(|found| found.answer().unwrap().reachable)
    };
    for file in ["0 1\n1 9\n", "1 1\n1 1\n", "0 1 0\n0 1 0\n0 1 0\n", "1\n0\n"] {
        assert_eq!(reach(file), Ok(false), "{file}");
    }
    for file in ["#.\n.E\n", "..\n..\n", "S 1\n1 1\n", "[[1,1],[1,9]], start = [0,1]"] {
        assert!(reach(file).is_err(), "{file}");
    }
    let walled = read("###\n#.#\n###\n", &MazeOptions::new()).unwrap();
    assert!(maze::distances(&walled, &DistancesOptions::new(), &Limits::new()).is_err());
}
