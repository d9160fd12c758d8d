//! The files that a command will write, which no input and no other output may be.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::ArgMatches;
use same_file::Handle;

use crate::failure::Failure;
use crate::input::is_standard;

/// The flags that name a file to write.
const FLAGS: [&str; 3] = ["out", "flow", "draw"];

static OUTPUTS: OnceLock<Vec<(&str, PathBuf)>> = OnceLock::new();

/// Notes the outputs of the command in `matches`, before it reads anything.
pub(crate) fn declare(matches: &ArgMatches) -> Result<(), Failure> {
    if let Some((_, verb)) = matches.subcommand() {
        return declare(verb);
    }
    let named = |flag| Some((flag, matches.try_get_one::<PathBuf>(flag).ok()??.clone()));
    let files = FLAGS.into_iter().filter_map(named).filter(|(_, path)| !is_standard(path));
    let outputs = OUTPUTS.get_or_init(|| files.collect());
    for (place, (flag, path)) in outputs.iter().enumerate() {
        if let Some((other, _)) = outputs[..place].iter().find(|(_, it)| are_one_file(it, path)) {
            return Err(Failure::usage(format!(
                "{}: --{other} and --{flag} both name this file; give each its own",
                path.display()
            )));
        }
    }
    Ok(())
}

/// Refuses an input that an output would replace. No `path` is standard input.
pub(crate) fn check_input(path: Option<&Path>) -> Result<(), Failure> {
    let is_input = |output: &Path| match path {
        Some(input) => are_one_file(input, output),
        None => handle(output).is_some_and(|it| Handle::stdin().is_ok_and(|stdin| stdin == it)),
    };
    match OUTPUTS
        .get()
        .into_iter()
        .flatten()
        .find(|(_, output)| output.exists() && is_input(output))
    {
        Some((flag, output)) => Err(Failure::usage(format!(
            "{}: this file is an input, and --{flag} would replace it; give --{flag} another name",
            output.display()
        ))),
        None => Ok(()),
    }
}

/// Only of a regular file, since opening a pipe would wait.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn are_one_file(one: &Path, other: &Path) -> bool {
    let future_place = |path: &Path| {
        let absolute = std::path::absolute(path).ok().filter(|it| !it.exists())?;
        Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?))
    };
    handle(one).is_some_and(|it| Some(it) == handle(other))
        || future_place(one).is_some_and(|it| Some(it) == future_place(other))
}
