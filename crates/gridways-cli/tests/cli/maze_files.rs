//! Mazes through files: those that gridways writes, large ones, and the public ones.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{data_folder, run};

fn answer(verb: &str, file: &Path, options: &str) -> Value {
    let file = shlex::try_quote(file.to_str().unwrap()).unwrap();
    let done = run(&format!("maze {verb} {file} {options} --json"), "");
    assert_eq!(done.exit, Some(0), "{verb} {file}: {}", done.stderr);
    serde_json::from_str(done.stdout.lines().next().unwrap_or("null")).unwrap()
}

#[test]
fn a_generated_maze_is_read_back_with_its_length() {
    let folder = tempfile::tempdir().unwrap();
    for kind in ["backtracker", "wilson", "braid", "scatter"] {
        let options = format!("--size 12x17 --seed 3 --kind {kind}");
        let made = answer("generate --out", &folder.path().join("maze.txt"), &options);
        answer("generate --out", &folder.path().join("maze.jsonl"), &options);
        for name in ["maze.txt", "maze.jsonl"] {
            let solved = answer("solve", &folder.path().join(name), "");
            assert_eq!(solved["steps"], made["steps"], "{kind} as {name}");
        }
    }
    for name in ["maze.png", "maze.gif"].map(|name| folder.path().join(name)) {
        answer("generate --out", &name, "");
        assert_eq!(answer("reach", &name, "")["reachable"], true);
    }
}

#[test]
fn labels_are_saved_for_numpy() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("labels.npy");
    let found = answer("regions examples/cheese.txt --out", &out, "");
    let bytes = fs::read(out).unwrap();
    let labels = bytes[128..].as_chunks().0.iter().map(|&label| u32::from_le_bytes(label));
    let sizes =
        (1..=labels.clone().max().unwrap()).map(|n| labels.clone().filter(|&l| l == n).count());
    assert_eq!((labels.len(), json!(sizes.collect::<Vec<_>>())), (64, found["sizes"].clone()));
}

#[test]
#[ignore = "slow"]
fn slow_a_long_serpentine_is_ordinary_input() {
    let row = |row: usize| match row % 4 {
        1 => format!("{}1\n", "0".repeat(4000)),
        3 => format!("1{}\n", "0".repeat(4000)),
        _ => format!("{}\n", "1".repeat(4001)),
    };
    let file: String = (0..4001).map(row).collect();
    for method in ["auto", "backtrack", "union-find"] {
        assert_eq!(
            run(&format!("maze reach --to 4000,4000 --method {method}"), &file).stdout,
            "true\n"
        );
    }
}

fn public_files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let Some(data) = data_folder(&format!("regions of the public {folder}")) else { return vec![] };
    let paths = data.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|its| its == ending)).collect();
    assert!(!paths.is_empty());
    paths
}

/// The sizes of the regions in reading order, by a flood from each cell.
fn flooded_sizes(mut open: Vec<Vec<bool>>, corners: bool) -> Vec<usize> {
    let (rows, cols) = (open.len(), open[0].len());
    let steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let flood = |first: usize| {
        let (mut stack, mut size) = (vec![(first / cols, first % cols)], 0);
        while let Some((row, col)) = stack.pop() {
            if row < rows && col < cols && std::mem::take(&mut open[row][col]) {
                size += 1;
                let step = |&(down, right)| {
                    (row.wrapping_add_signed(down), col.wrapping_add_signed(right))
                };
                stack.extend(steps[..if corners { 8 } else { 4 }].iter().map(step));
            }
        }
        size
    };
    (0..rows * cols).map(flood).filter(|&size| size > 0).collect()
}

#[test]
#[ignore = "needs the public data"]
fn every_public_map_has_the_regions_of_a_plain_flood() {
    for path in public_files("maps", "map") {
        let text = fs::read_to_string(&path).unwrap();
        let rows = text.lines().skip(4).map(str::trim).filter(|row| !row.is_empty());
        let open: Vec<Vec<_>> =
            rows.map(|row| row.chars().map(|c| ".GS".contains(c)).collect()).collect();
        for connectivity in [4, 8] {
            let found = answer("regions", &path, &format!("--connectivity {connectivity}"));
            let sizes = flooded_sizes(open.clone(), connectivity == 8);
            assert!(found["sizes"] == json!(sizes), "{}", path.display());
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn every_public_picture_is_one_region_with_a_way_through() {
    for path in public_files("pictures", "png") {
        assert_eq!(answer("regions", &path, "")["regions"], 1, "{}", path.display());
        for method in ["auto", "backtrack", "union-find"] {
            assert_eq!(answer("reach", &path, &format!("--method {method}"))["reachable"], true);
        }
    }
}
