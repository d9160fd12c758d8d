//! Running commands as they are typed in a shell.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{Run, finish, repository};

/// An empty folder with the examples in it, as at the root of a clone.
pub(crate) fn workshop() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let examples = folder.path().join("examples");
    fs::create_dir(&examples).unwrap();
    for file in repository().join("examples").read_dir().unwrap().map(Result::unwrap) {
        if file.path().is_file() {
            fs::copy(file.path(), examples.join(file.file_name())).unwrap();
        }
    }
    folder
}

/// Runs `script` in `folder`, with the binary on the path.
pub(crate) fn shell(script: &str, folder: &Path) -> Run {
    let programs = Path::new(env!("CARGO_BIN_EXE_gridways")).parent().unwrap();
    let mut bash = Command::new("bash");
    bash.args(["-c", script])
        .current_dir(folder)
        .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()))
        .env("GRIDWAYS_CACHE", folder.join("cache"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    finish(&mut bash, "")
}
