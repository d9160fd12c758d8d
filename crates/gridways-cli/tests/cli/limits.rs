//! Input past a limit is refused, and long work stops when it is told to.

use crate::shell::{shell, workshop};

/// The cap on processor seconds turns a hang into a failure, however busy the machine is.
const CAPS: &str = "ulimit -v 2097152 -t 20";
const BRACKETS: &str = "head -c 1000000 /dev/zero | tr '\\0' '['";
/// The text fits the limit, but not what it stands for.
const TIGHT: &str = "head -200000 | gridways --memory-limit 8M";
const HUGE_NPY: &str = r#"printf "\x93NUMPY\x01\x00\x46\x00%-69s\n" \
    "{'descr': '|u1', 'fortran_order': False, 'shape': (40000, 40000), }""#;

/// Each would run for many seconds at the least.
const LONG: [&str; 13] = [
    "maze generate --size 20001x20001 --kind wilson",
    "maze solve open.txt --to 2999,2999 --moves 8 --method dijkstra --fewest-turns",
    "maze count open.txt --to 2999,2999",
    "tiles solve big.txt --method idastar",
    "tiles solve big.txt --method astar",
    "tiles solve big.txt --method optimal",
    "tiles count big.txt",
    "tiles tables build --size 5x5 --tables large",
    "walks count --board 300x300 --steps 1e8 --mod 7 --method dp",
    "walks count --steps 1e8",
    "walks series --board 300x300 --steps 1e6 --mod 7",
    "walks recurrence --board 40x41 --block 1,2 --to 5,6",
    "walks sample --board 100x100 --steps 10000",
];
const LONG_INPUTS: &str = "yes $(printf %3000s | tr ' ' .) | head -3000 >open.txt
    gridways tiles generate --size 5x5 --seed 1 >big.txt";

#[test]
fn input_past_a_limit_is_refused_with_the_reason() {
    let cases = [
        (
            "printf 'type octile\\nheight 99999\\nwidth 99999\\nmap\\n.\\n' | gridways maze reach",
            "2^31",
        ),
        (
            "printf 'type octile\\nheight 40000\\nwidth 40000\\nmap\\n.\\n' | gridways maze reach",
            "40000",
        ),
        (&format!("{HUGE_NPY} | gridways maze regions"), "cut off"),
        ("printf 'P5 40000 40000 255 x' | gridways maze reach", "40000x40000"),
        (&format!("{BRACKETS} | gridways maze reach"), "line 1"),
        (&format!("{BRACKETS} | gridways maze check examples/cheese.txt --solution -"), "line 1"),
        (&format!("{BRACKETS} | gridways tiles solve"), "line 1"),
        ("gridways maze reach /dev/zero", "memory"),
        (&format!("yes 0,0,1,1 | {TIGHT} maze reach examples/cheese.txt --queries -"), "memory"),
        (&format!("yes [[0,0]] | {TIGHT} maze check examples/cheese.txt --solution -"), "memory"),
        (&format!("yes R4000 | {TIGHT} tiles check --board 1/0 --solution -"), "memory"),
        ("gridways maze generate --size 99999x99999", "2^31"),
        ("gridways maze generate --size 46000x46000", "memory"),
        ("gridways maze count examples/cheese.txt --sample 1e15", "memory"),
        ("echo 5000 1 2 3 | gridways tiles judge", "4096"),
        ("echo 4000 1 2 3 | gridways tiles judge", "line 1"),
        ("gridways tiles generate --size 5000x5000", "4096"),
        ("gridways tiles generate --size 600x600 | gridways tiles solve", "512"),
        ("gridways tiles check --board 1/0 --solution R99999999999999999999", "4095"),
        ("gridways walks count --steps 10^10^10", "10^10^10"),
        ("gridways walks count --steps 2^63 --mod 7", "2^63"),
        ("gridways walks count --steps 5 --mod 2^63+1", "2^63"),
        ("gridways walks count --steps 1e12", "--mod"),
        ("gridways walks count --board 99999x99999 --steps 5", "2^31"),
        ("gridways walks distances --board 40000x40000", "memory"),
        ("gridways walks series --steps 1e18 --mod 7", "memory"),
        ("gridways walks recurrence --board 1000x1000", "would take"),
        ("gridways walks count --board infinite --to each --steps 1e9", "2^31"),
    ];
    let folder = workshop();
    let faults = cases.iter().filter_map(|(script, reason)| {
        let run = shell(&format!("{CAPS}; {script}"), folder.path());
        let is_refused = run.exit == Some(2) && run.stderr.contains(reason);
        (!is_refused).then(|| format!("{script}\nexit {:?}: {:.300}", run.exit, run.stderr))
    });
    assert_eq!(faults.collect::<Vec<_>>().join("\n"), "");
}

/// What the long commands that do not end with one of `exits` say, once `script` has wrapped them.
fn long_commands_that_fail(script: impl Fn(&str) -> String, exits: &[i32]) -> String {
    let folder = workshop();
    assert_eq!(shell(LONG_INPUTS, folder.path()).exit, Some(0));
    let faults = LONG.iter().filter_map(|command| {
        let run = shell(&format!("ulimit -t 20; {}", script(command)), folder.path());
        let is_right = run.exit.is_some_and(|exit| exits.contains(&exit));
        (!is_right).then(|| format!("{command}\nexit {:?}: {:.300}", run.exit, run.stderr))
    });
    faults.collect::<Vec<_>>().join("\n")
}

#[test]
fn long_commands_stop_at_the_time_limit() {
    let script = |command: &str| format!("gridways {command} --time-limit 0.1");
    assert_eq!(long_commands_that_fail(script, &[3]), "");
}

#[test]
fn long_commands_stop_on_ctrl_c() {
    let script = |command: &str| format!("timeout --preserve-status -s INT 0.3 gridways {command}");
    assert_eq!(long_commands_that_fail(script, &[130]), "");
}

/// Past the cap an allocation would abort, so an orderly end shows that the limit was kept.
#[test]
fn long_commands_keep_to_the_memory_limit() {
    let limits = "--memory-limit 24M --time-limit 1 --threads 1";
    let script = |command: &str| format!("ulimit -d 65536; gridways {command} {limits}");
    assert_eq!(long_commands_that_fail(script, &[2, 3]), "");
}

#[test]
fn a_second_thread_does_not_halve_the_memory_limit() {
    let open = "yes $(printf %1000s | tr ' ' .) | head -1000 >open.txt";
    let count = "gridways maze count open.txt --queries - --mod 7 --memory-limit 100M --threads 2";
    let run = shell(&format!("{open}; yes 0,0,999,999 | head -4 | {count}"), workshop().path());
    assert_eq!((run.exit, run.stdout.lines().count()), (Some(0), 4), "{}", run.stderr);
}
