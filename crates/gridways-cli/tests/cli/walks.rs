//! Published counts of walks: OEIS sequences and contest problems.

use serde_json::Value;

use crate::support::{data_folder, run};

/// The numbers in a row's parameters, such as `to=(7,7) k=10`.
fn numbers(parameters: &str) -> Vec<i64> {
    parameters.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// The command that asks a row's question.
fn arguments(source: &str, given: &[i64]) -> String {
    const RIGHT_AND_DOWN: &str = "--offsets '0,1 1,0'";
    let n = given[0];
    let corners =
        |rows: i64, cols: i64| format!("--board {rows}x{cols} --to {},{}", rows - 1, cols - 1);
    let closed =
        |piece, steps| format!("count --board infinite --piece {piece} --to 0,0 --steps {steps}");
    let chess = |flags| format!("count --board 8x8 {flags} --steps {n}");
    let any_length =
        |flags, side| format!("count {} --offsets {flags} --steps any", corners(side, side));
    match (source, given) {
        ("oeis:A254129", _) => closed("knight", 2 * n),
        ("oeis:A254459", _) => closed("zebra", 2 * n),
        ("oeis:A094061", _) => closed("king", n),
        ("oeis:A025599", _) => chess("--to any"),
        ("oeis:A025600", _) => chess("--to 0,0"),
        ("oeis:A025602", _) => chess("--to 0,7"),
        ("oeis:A025607", _) => chess("--to 0,0 --piece rook"),
        ("oeis:A120399", _) => format!("count {}", corners(n, n)),
        ("oeis:A018842", _) => format!("distances --board infinite --steps {n}"),
        ("oeis:A051708", _) => any_length("'0,1 1,0' --ride", n),
        ("oeis:A132595", _) => any_length("'0,1 1,0 1,1' --ride", n),
        ("oeis:A001850", _) => any_length("'0,1 1,0 1,1'", n + 1),
        ("nowcoder", [row, col, steps]) => format!("count --to {row},{col} --steps {steps}"),
        ("vnoi:errichto_matexp_knightpaths", _) => chess("--at-most --mod 2^32"),
        ("atcoder:abc145_d", _) => {
            format!(
                "count --board infinite --offsets '1,2 2,1' --to {n},{n} --steps any --mod 1e9+7"
            )
        }
        ("leetcode:935", _) => {
            let keypad = "--board 4x3 --block 3,0 --block 3,2";
            format!("count {keypad} --from any --steps {} --mod 1e9+7", n - 1)
        }
        ("leetcode:688", [_, steps, row, col]) => {
            format!("chance --board {n}x{n} --from {row},{col} --steps {steps}")
        }
        ("leetcode:1197", [row, col]) => format!("solve --board infinite --to {row},{col}"),
        ("leetcode:62", &[rows, cols]) => format!("count {} {RIGHT_AND_DOWN}", corners(rows, cols)),
        ("leetcode:63", [_, row, col]) => {
            format!("count {} {RIGHT_AND_DOWN} --block {row},{col}", corners(n, n))
        }
        ("luogu:P1002", &[rows, cols, row, col]) => {
            let near = (-2..=2).flat_map(|down| (-2..=2i64).map(move |right| (down, right)));
            let guarded = near.filter(|&(a, b)| (a * b).abs() == 2 || (a, b) == (0, 0));
            let blocks: String =
                guarded.map(|(a, b)| format!(" --block {},{}", row + a, col + b)).collect();
            format!("count {} {RIGHT_AND_DOWN}{blocks}", corners(rows + 1, cols + 1))
        }
        ("luogu:P1443", [rows, cols, row, col]) => {
            format!("distances --board {rows}x{cols} --from {row},{col}")
        }
        _ => panic!("no command for {source} {given:?}"),
    }
}

/// The answer, written as the source writes it.
fn as_published(source: &str, given: &[i64], answer: &Value) -> String {
    let table =
        || answer["distances"].as_array().unwrap().iter().map(|row| row.as_array().unwrap());
    match source {
        "oeis:A018842" => table().flatten().filter(|&moves| moves == given[0]).count().to_string(),
        "luogu:P1443" => {
            let line =
                |row: &Vec<Value>| row.iter().map(Value::to_string).collect::<Vec<_>>().join(" ");
            table().map(line).collect::<Vec<_>>().join("/").replace("null", "-1")
        }
        "leetcode:688" => format!("{:.5}", answer["decimal"].as_f64().unwrap()),
        "leetcode:1197" => answer["steps"].to_string(),
        _ => answer["count"].as_str().unwrap().into(),
    }
}

#[test]
#[ignore = "needs the public data"]
fn every_published_value_is_reproduced() {
    let Some(folder) = data_folder("published walks") else { return };
    let table = std::fs::read_to_string(folder.join("walks/published.tsv")).unwrap();
    assert!(table.lines().count() > 300);
    for row in table.lines().skip(1) {
        let [source, _, parameters, value] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not four columns: {row}");
        };
        let given = numbers(parameters);
        let done = run(&format!("walks {} --json", arguments(source, &given)), "");
        assert_eq!(done.exit, Some(0), "{row}: {}", done.stderr);
        let answer = serde_json::from_str(&done.stdout).unwrap();
        assert_eq!(as_published(source, &given, &answer), value, "{row}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn published_paths_and_tours_of_narrow_boards_are_reproduced() {
    let Some(folder) = data_folder("published paths and tours") else { return };
    let table = std::fs::read_to_string(folder.join("walks/self_avoiding.tsv")).unwrap();
    let mut checked = 0;
    for row in table.lines().skip(1) {
        let [_, options, count, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not four columns: {row}");
        };
        // Time grows exponentially with the board's shorter side.
        let sides = numbers(options);
        let widest = if options.contains("wazir") { 11 } else { 5 };
        if sides[0].min(sides[1]) <= widest {
            let done = run(&format!("walks count {options}"), "");
            assert_eq!(done.stdout.trim(), count, "{row}: {}", done.stderr);
            checked += 1;
        }
    }
    assert!(checked > 100);
}
