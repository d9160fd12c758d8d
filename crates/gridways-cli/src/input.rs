//! Reading a file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use gridways::Limits;
use gridways::api::SolutionFile;
use gridways::format::{MazeOptions, linked_files, read_maze};
use gridways::maze::Maze;

use crate::failure::Failure;
use crate::files::{check_input, is_stdio};

/// A whole file, and the name that messages call it by.
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

impl Input {
    /// No path, or `-`, is standard input.
    pub(crate) fn read(path: Option<&Path>, limits: &Limits) -> Result<Self, Failure> {
        let Stream { name, reader, length } = Stream::open(path)?;
        let too_large = || {
            Failure::usage(format!(
                "{name}: this input is larger than the memory limit; raise --memory-limit"
            ))
        };
        let max_bytes = limits.max_memory();
        let mut bytes = Vec::new();
        if length > max_bytes || bytes.try_reserve_exact(length as usize).is_err() {
            return Err(too_large());
        }
        match reader.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes) {
            Ok(count) if count as u64 <= max_bytes => Ok(Self { name, bytes }),
            Err(cause) if cause.kind() != io::ErrorKind::OutOfMemory => {
                Err(unreadable(&name, &cause))
            }
            _ => Err(too_large()),
        }
    }

    /// Reads `path`, relative to the folder of the file `own`, or else to the current folder.
    pub(crate) fn beside(own: Option<&Path>, path: &str, limits: &Limits) -> Result<Self, Failure> {
        let folder = own.and_then(Path::parent).filter(|it| *it != "");
        Self::read(Some(&folder.unwrap_or(Path::new(".")).join(path)), limits)
    }

    /// Reads this file as a maze, with the files that it links to. `path` is where it came from.
    pub(crate) fn maze(
        &self,
        path: Option<&Path>,
        options: &MazeOptions,
        limits: &Limits,
    ) -> Result<Maze, Failure> {
        let mut options = options.clone();
        for link in self.parse(|bytes| linked_files(bytes, &options))? {
            options = options.linked_file(&link, &Self::beside(path, &link, limits)?.bytes);
        }
        self.parse(|bytes| read_maze(bytes, &options, limits))
    }

    /// What `--solution` gives: a file, or the answer itself.
    pub(crate) fn solutions(given: Option<&Path>, limits: &Limits) -> Result<Self, Failure> {
        let given = given.unwrap_or(Path::new("-"));
        let is_file = is_stdio(given) || given.exists() && !given.is_dir();
        match given.to_str() {
            Some(text) if !is_file && !looks_like_a_path(text) => {
                Ok(Self { name: "--solution".into(), bytes: text.into() })
            }
            _ => Self::read(Some(given), limits),
        }
    }

    pub(crate) fn as_solutions(&self) -> SolutionFile<'_> {
        SolutionFile { bytes: &self.bytes, name: Some(&self.name) }
    }

    /// Runs one of the library's readers, and names this file in its error.
    pub(crate) fn parse<'a, T>(
        &'a self,
        reader: impl FnOnce(&'a [u8]) -> Result<T, gridways::Error>,
    ) -> Result<T, Failure> {
        Ok(reader(&self.bytes).map_err(|error| error.in_file(&self.name))?)
    }
}

/// An open file, for commands that read as they go.
pub(crate) struct Stream {
    pub(crate) name: String,
    pub(crate) reader: Box<dyn Read + Send>,
    /// 0 where it is not known.
    pub(crate) length: u64,
}

impl Stream {
    /// No path, or `-`, is standard input.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let path = path.filter(|path| !is_stdio(path));
        check_input(path)?;
        let Some(path) = path else {
            static IS_TAKEN: AtomicBool = AtomicBool::new(false);
            if IS_TAKEN.swap(true, Ordering::Relaxed) {
                return Err(Failure::usage(
                    "two inputs cannot both be standard input; name a file for one",
                ));
            }
            if io::stdin().is_terminal() {
                eprintln!("note: no file given, so type or paste the input and end it with Ctrl-D");
            }
            let name = "standard input".into();
            return Ok(Self { name, reader: Box::new(io::stdin()), length: 0 });
        };
        let name = path.display().to_string();
        if path.is_dir() {
            return Err(Failure::usage(format!("{name}: this is a folder; name a file in it")));
        }
        let file = File::open(path).map_err(|cause| unreadable(&name, &cause))?;
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        Ok(Self { name, reader: Box::new(file), length })
    }
}

/// Whether `text` has a folder or an extension, as `out/mine` and `mine.txt` do and `RR.` does not.
fn looks_like_a_path(text: &str) -> bool {
    let is_extension = |ending: &str| {
        ending.starts_with(char::is_alphabetic)
            && ending.chars().all(char::is_alphanumeric)
            && !ending.chars().all(|letter| "UDLRudlr".contains(letter))
    };
    let has_extension = text.rsplit_once('.').is_some_and(|(_, ending)| is_extension(ending));
    !text.contains(['{', '\n', '<']) && (has_extension || text.contains(['/', '\\']))
}

fn unreadable(name: &str, cause: &io::Error) -> Failure {
    Failure::usage(match cause.kind() {
        io::ErrorKind::NotFound => format!("{name}: there is no such file; check the path"),
        kind => format!("{name}: cannot read this file: {kind}; check it and its permissions"),
    })
}
