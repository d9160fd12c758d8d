//! The `tiles` verbs working together, and on the public files.

use serde_json::Value;

use crate::support::{data_folder, run};

fn printed(arguments: &str, stdin: &str) -> String {
    let done = run(arguments, stdin);
    assert_eq!(done.exit, Some(0), "{arguments}: {}", done.stderr);
    done.stdout
}

fn answers(arguments: &str, stdin: &str) -> Vec<Value> {
    let lines = printed(&format!("{arguments} --json"), stdin);
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn what_is_generated_and_solved_passes_the_check() {
    let folder = tempfile::tempdir().unwrap();
    let moves = folder.path().join("moves");
    let moves = shlex::try_quote(moves.to_str().unwrap()).unwrap();
    for (size, json) in [("1x7", ""), ("2x2", ""), ("3x3", "--json"), ("20x30", "")] {
        let boards =
            printed(&format!("tiles generate --size {size} --goal snail --count 3 {json}"), "");
        let conventions = "--goal snail --letters tile";
        let solve = format!("tiles solve {conventions} --method fast --time-limit 0 {json}");
        assert_eq!(printed(&format!("{solve} --out {moves}"), &boards), "");
        let verdicts = printed(&format!("tiles check {conventions} --solution {moves}"), &boards);
        assert_eq!(verdicts, "true\n".repeat(3), "{size}");
    }
}

#[test]
fn boards_and_solutions_do_not_depend_on_the_threads() {
    let made_and_solved = |threads: u32| {
        let boards = printed(
            &format!("tiles generate --size 3x4 --length 30 --count 6 --threads {threads}"),
            "",
        );
        (printed(&format!("tiles solve --method fast --threads {threads}"), &boards), boards)
    };
    assert_eq!(made_and_solved(1), made_and_solved(3));
}

#[test]
fn a_short_text_of_too_many_moves_is_refused() {
    let done = run("tiles check --board '1 0/' --solution -", "R4095L4095".repeat(1 << 18));
    assert!(done.exit == Some(2) && done.stderr.contains("limit of 2^30"), "{}", done.stderr);
}

#[test]
#[ignore = "needs the public data"]
fn the_algs4_and_42_school_files_are_solved() {
    let Some(data) = data_folder("the algs4 and 42-school files") else { return };
    for (name, length) in [
        ("puzzle04", Some(4)),
        ("puzzle4x4-45", Some(45)),
        ("puzzle3x3-unsolvable", None),
        ("comments3", None),
    ] {
        let text = std::fs::read_to_string(data.join(format!("tiles/formats/{name}.txt"))).unwrap();
        assert_eq!(answers("tiles solve", &text)[0]["length"].as_u64(), length);
    }
    for name in ["snail3", "snail4", "comments3"] {
        let text = std::fs::read_to_string(data.join(format!("tiles/formats/{name}.txt"))).unwrap();
        let [tuned, plain] = ["optimal", "idastar"]
            .map(|method| answers(&format!("tiles solve --goal snail --method {method}"), &text));
        assert!(tuned[0]["length"].is_u64() && tuned[0]["length"] == plain[0]["length"], "{name}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn fast_solutions_are_near_the_known_optimum() {
    let Some(data) = data_folder("the 24-puzzles of DeepCubeA") else { return };
    let text = std::fs::read_to_string(data.join("tiles/deepcubea24.tsv")).unwrap();
    let lines: Vec<&str> = text.lines().take(11).collect();
    let (mut ours, mut best) = (0, 0);
    for (answer, line) in
        answers("tiles solve --method fast", &lines.join("\n")).iter().zip(&lines[1..])
    {
        let optimum: u64 = line.split('\t').nth(1).unwrap().parse().unwrap();
        let [bound, length] =
            ["lower_bound", "length"].map(|field| answer[field].as_u64().unwrap());
        assert!((bound..=length).contains(&optimum), "{line}");
        (ours, best) = (ours + length, best + optimum);
    }
    assert!(100 * ours < 106 * best, "{ours} moves, where {best} suffice");
}
