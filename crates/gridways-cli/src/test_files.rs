//! `generate --out-dir`: an input file and an answer file for each test.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use clap::Arg;
use gridways::write_whole;

use crate::command::{Call, file_flag};
use crate::failure::Failure;

pub(crate) fn folder_flag() -> Arg {
    file_flag(
        "out-dir",
        "DIR",
        "Save each test as two files in this folder: 01.in, and its answer 01.out",
    )
}

pub(crate) fn answer_flag() -> Arg {
    Arg::new("answer")
        .long("answer")
        .value_name("KIND")
        .value_parser(["length", "reach", "path"])
        .requires("out-dir")
        .help("What an answer file holds: the fewest moves or -1, true or false, or a shortest solution [default: length]")
}

/// What an answer file holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AnswerKind {
    Length,
    Reach,
    Path,
}

impl AnswerKind {
    pub(crate) fn of(call: &Call) -> Self {
        match call.typed("answer").and_then(|kind| kind.to_str()) {
            Some("reach") => Self::Reach,
            Some("path") => Self::Path,
            _ => Self::Length,
        }
    }

    /// The answer, unless it takes a search.
    pub(crate) fn known(self, is_reachable: bool, length: Option<u64>) -> Option<String> {
        match (self, is_reachable) {
            (Self::Reach, _) => Some(is_reachable.to_string()),
            (Self::Length, true) => length.map(|length| length.to_string()),
            (Self::Length, false) => Some("-1".into()),
            (Self::Path, true) => None,
            (Self::Path, false) => Some("unreachable".into()),
        }
    }
}

/// The folder of a numbered series of tests.
pub(crate) struct TestFiles<'a> {
    folder: &'a Path,
    digits: usize,
}

impl<'a> TestFiles<'a> {
    /// Refuses a folder with tests that these `count` would not replace, since the two sets would mix.
    pub(crate) fn new(folder: &'a Path, count: u64) -> Result<Self, Failure> {
        let digits = count.to_string().len().max(2);
        let stays = |name: &str| {
            let stem = name.strip_suffix(".in").or(name.strip_suffix(".out"));
            stem.is_some_and(|stem| {
                stem.len() != digits || !stem.parse().is_ok_and(|it| (1..=count).contains(&it))
            })
        };
        let names =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        match names.map(|name| name.to_string_lossy().into_owned()).filter(|name| stays(name)).min()
        {
            Some(name) => Err(Failure::usage(format!(
                "{}: this folder holds other tests, such as {name}; remove them, or name another folder",
                folder.display()
            ))),
            None => Ok(Self { folder, digits }),
        }
    }

    /// Writes the test with this `number`, from 1. Each file appears whole or not at all.
    pub(crate) fn write(
        &self,
        number: usize,
        input: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        answer: &str,
    ) -> Result<(), Failure> {
        let Self { folder, digits } = *self;
        fs::create_dir_all(folder).map_err(|cause| {
            Failure::usage(format!(
                "{}: cannot make this folder: {}; choose another",
                folder.display(),
                cause.kind()
            ))
        })?;
        write_whole(&folder.join(format!("{number:0digits$}.in")), input)?;
        Ok(write_whole(&folder.join(format!("{number:0digits$}.out")), |out| {
            writeln!(out, "{answer}")
        })?)
    }
}
