use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub(crate) struct Run {
    pub(crate) exit: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The folder of public data. Without one, says that `what` is left out.
pub(crate) fn data_folder(what: &str) -> Option<PathBuf> {
    let Some(folder) = std::env::var_os("GRIDWAYS_DATA") else {
        #[expect(clippy::explicit_write, reason = "the test harness would hide `eprintln!`")]
        writeln!(std::io::stderr(), "left out: {what} (GRIDWAYS_DATA is not set)").unwrap();
        return None;
    };
    let folder = repository().join(folder);
    assert!(folder.is_dir(), "GRIDWAYS_DATA is no folder: {}", folder.display());
    Some(folder)
}

/// The binary with `arguments`, split as a shell would, in the repository and with a test cache.
pub(crate) fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridways"));
    command
        .args(shlex::split(arguments).expect("balanced quotes"))
        .current_dir(repository())
        .env("GRIDWAYS_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub(crate) fn run(arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments), stdin)
}

pub(crate) fn finish(command: &mut Command, stdin: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref());
    let output = std::thread::scope(|scope| {
        // A command that refuses its arguments never reads its input.
        scope.spawn(move || pipe.write_all(stdin).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        exit: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}
