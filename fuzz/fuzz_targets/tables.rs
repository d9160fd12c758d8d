//! Table files: damage is always seen, and never changes an answer.

#![no_main]

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use gridways::tiles::{self, Board, SolveMethod, SolveOptions, TableOptions, Tables};
use gridways::{Limits, Size};

fn options() -> TableOptions {
    TableOptions::new().size(Size::new(3, 2))
}

/// A new store each time, so that nothing is remembered from the last file.
fn store() -> Tables {
    Tables::in_folder(std::env::temp_dir().join(format!("gridways-fuzz-{}", std::process::id())))
}

static SOUND: LazyLock<(PathBuf, Vec<u8>)> = LazyLock::new(|| {
    let built = store().build(&options(), &Limits::new()).unwrap().answer().unwrap();
    let path = built.file.unwrap();
    (path.clone(), fs::read(path).unwrap())
});

// The input is a change of length and a list of changes to a sound file.
libfuzzer_sys::fuzz_target!(|input: (i16, bool, Vec<(u16, u8)>)| {
    let ((path, sound), (growth, is_resummed, changes)) = (&*SOUND, input);
    let mut bytes = sound.clone();
    for (at, byte) in changes {
        bytes[usize::from(at) % sound.len()] = byte;
    }
    bytes.resize(sound.len().saturating_add_signed(growth.into()), 0);
    if is_resummed && let Some((body, checksum)) = bytes.split_last_chunk_mut() {
        *checksum = crc32fast::hash(body).to_le_bytes();
    }
    fs::write(path, &bytes).unwrap();
    let is_damaged = store().list(&options()).unwrap()[0].damaged;
    // With a fitting checksum the parser is reached in full, but the tables cannot be trusted.
    if !is_resummed {
        assert_eq!(is_damaged, bytes != *sound);
        let board: Board = "2 1/4 3/0 5".parse().unwrap();
        let solve =
            |options| tiles::solve(&board, &options, &Limits::new().threads(1)).unwrap().length;
        let stored = SolveOptions::new().method(SolveMethod::Optimal).cache(store());
        assert_eq!(solve(stored), solve(SolveOptions::new().method(SolveMethod::Astar)));
    }
});
