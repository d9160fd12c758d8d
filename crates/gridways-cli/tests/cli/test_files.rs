//! `generate --out-dir`: each answer file is what solving its input file gives.

use std::fs;

use crate::shell::{shell, workshop};

#[test]
fn answers_belong_to_their_inputs() {
    let recipes = [
        ("maze generate --size 7 --format numbers --edge-cases --answer reach", "maze reach"),
        ("maze generate --size 9 --ends random", "maze solve --path none"),
        (
            "maze generate --size 9 --kind braid --unreachable 0.3 --answer path",
            "maze solve --path letters",
        ),
        ("tiles generate --size 3 --goal random --unsolvable 0.3 --answer path", "tiles solve"),
        ("tiles generate --size 2x3 --goal snail --edge-cases --answer reach", "tiles reach"),
        ("tiles generate --size 4 --goal random --edge-cases --judge", "tiles judge"),
    ];
    for (generate, solve) in recipes {
        let folder = workshop();
        let made = shell(&format!("gridways {generate} --count 20 --out-dir t"), folder.path());
        assert_eq!(made.exit, Some(0), "{generate}: {}", made.stderr);
        let solved =
            shell(&format!("for test in t/*.in; do gridways {solve} $test; done"), folder.path());
        let answer =
            |number| fs::read_to_string(folder.path().join(format!("t/{number:02}.out"))).unwrap();
        assert_eq!(
            solved.stdout,
            (1..=20).map(answer).collect::<String>(),
            "{generate}: {}",
            solved.stderr
        );
        let fewer = shell(&format!("gridways {generate} --count 5 --out-dir t"), folder.path());
        assert!(fewer.stderr.contains("holds other tests"), "{}", fewer.stderr);
    }
}
