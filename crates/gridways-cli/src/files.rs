//! The files that a command names. An output file may not also be an input or another output.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::ArgMatches;
use same_file::Handle;

use crate::failure::Failure;

/// The flags that name a file to write.
const FLAGS: [&str; 4] = ["out", "flow", "nearest-source", "draw"];

static OUTPUTS: OnceLock<Vec<(&str, PathBuf)>> = OnceLock::new();

/// Whether `path` is `-`, which stands for standard input or output.
pub(crate) fn is_stdio(path: &Path) -> bool {
    path == Path::new("-")
}

/// Records the output files that `matches` names. Call it before any input is read.
pub(crate) fn declare_outputs(matches: &ArgMatches) -> Result<(), Failure> {
    if let Some((_, verb)) = matches.subcommand() {
        return declare_outputs(verb);
    }
    let named = |flag| Some((flag, matches.try_get_one::<PathBuf>(flag).ok()??.clone()));
    let files = FLAGS.into_iter().filter_map(named).filter(|(_, path)| !is_stdio(path));
    let outputs = OUTPUTS.get_or_init(|| files.collect());
    for (place, (flag, path)) in outputs.iter().enumerate() {
        if let Some((other, _)) = outputs[..place].iter().find(|(_, it)| is_same_file(it, path)) {
            return Err(Failure::usage(format!(
                "{}: --{other} and --{flag} both name this file; give each its own",
                path.display()
            )));
        }
    }
    Ok(())
}

/// Whether the command writes any file.
pub(crate) fn has_output_files() -> bool {
    OUTPUTS.get().is_some_and(|outputs| !outputs.is_empty())
}

/// Refuses an input that an output would replace. A `path` of `None` is standard input.
pub(crate) fn check_input(path: Option<&Path>) -> Result<(), Failure> {
    let is_input = |output: &Path| match path {
        Some(input) => is_same_file(input, output),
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

/// The identity of a regular file. Other kinds give `None`, since opening a pipe would block.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let path_to_create = |path: &Path| {
        let absolute = std::path::absolute(path).ok().filter(|it| !it.exists())?;
        Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?))
    };
    handle(one).is_some_and(|it| Some(it) == handle(other))
        || path_to_create(one).is_some_and(|it| Some(it) == path_to_create(other))
}
