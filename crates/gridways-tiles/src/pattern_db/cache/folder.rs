//! The folder in which tables are cached between runs.
//!
//! A file is written under a temporary name and then renamed, and the same key always gives the
//! same bytes. So processes that share a folder need no locks: at worst two of them build the same
//! tables.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use gridways_core::internal::{Budget, ErrorExt, Halt, SizeExt};
use gridways_core::write_whole;

use super::file::{self, LoadError};
use crate::pattern_db::projection::ProjectedKey;
use crate::pattern_db::{Set, SetKey, TableInfo};
use crate::{Cell, Error, ErrorCode};

#[derive(Clone)]
pub(crate) struct Folder(pub(crate) PathBuf);

impl Folder {
    /// `$GRIDWAYS_CACHE`, else `gridways` in the platform's folder for caches, if it has one.
    pub(crate) fn of_user() -> Option<Self> {
        let chosen = std::env::var_os("GRIDWAYS_CACHE").filter(|path| !path.is_empty());
        let usual = || etcetera::base_strategy::choose_native_strategy().ok();
        chosen.map(PathBuf::from).or_else(|| Some(usual()?.cache_dir().join("gridways"))).map(Self)
    }

    pub(crate) fn location(&self) -> PathBuf {
        self.0.clone()
    }

    fn path(&self, key: SetKey) -> PathBuf {
        self.0.join(match key {
            SetKey::Additive(key) => {
                let Cell { row, col } = key.size.cell(key.blank);
                format!("{}-blank-{row}-{col}-{}.tables", key.size, key.set)
            }
            SetKey::Projected(key) => format!("{}.tables", key.name()),
        })
    }

    /// The keys of the projections that have a file here.
    pub(crate) fn projected_keys(&self) -> Vec<SetKey> {
        let names = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|it| it.file_name());
        let key = |name: OsString| ProjectedKey::from_name(name.to_str()?.strip_suffix(".tables")?);
        names.filter_map(key).map(SetKey::Projected).collect()
    }

    /// The length of the file for `key`, if it is a regular file. Opening a named pipe would block
    /// for ever.
    fn bytes(&self, key: SetKey) -> Option<u64> {
        fs::metadata(self.path(key)).ok().filter(|file| file.is_file()).map(|file| file.len())
    }

    fn open(&self, key: SetKey) -> Option<File> {
        self.bytes(key).and_then(|_| File::open(self.path(key)).ok())
    }

    pub(crate) fn info(&self, key: SetKey, verify: bool) -> Option<TableInfo> {
        let info = TableInfo::new(key, self.bytes(key)?);
        let damaged =
            verify && self.open(key).is_none_or(|input| file::verify(input, key).is_err());
        Some(TableInfo { file: Some(self.path(key)), damaged, ..info })
    }

    /// `None` if the file is missing or damaged.
    pub(crate) fn load(&self, key: SetKey, budget: &Budget) -> Result<Option<Set>, Halt> {
        match self.open(key).map(|input| file::read(input, key, budget)) {
            Some(Ok(set)) => Ok(Some(set)),
            Some(Err(LoadError::Halted(halt))) => Err(halt),
            Some(Err(LoadError::Damaged)) | None => Ok(None),
        }
    }

    /// Checks that the folder can be written, so that a long build does not fail at its end.
    pub(crate) fn check_writable(&self) -> Result<(), Error> {
        self.create()?;
        tempfile::tempfile_in(&self.0).map(drop).map_err(|cause| self.io_error("write in", &cause))
    }

    fn create(&self) -> Result<(), Error> {
        fs::create_dir_all(&self.0).map_err(|cause| self.io_error("create", &cause))
    }

    pub(crate) fn save(&self, set: &Set) -> Result<(), Error> {
        self.create()?;
        let path = self.path(set.key());
        if fs::metadata(&path).is_ok_and(|old| !old.is_file()) {
            return Err(self.io_error("write in", &io::ErrorKind::AlreadyExists.into()));
        }
        write_whole(&path, |out| file::write(set, out))
    }

    pub(crate) fn remove(&self, key: SetKey) -> Result<(), Error> {
        match fs::remove_file(self.path(key)) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(self.io_error("clear", &cause))
            }
            _ => Ok(()),
        }
    }

    fn io_error(&self, verb: &str, cause: &io::Error) -> Error {
        let message = format!(
            "cannot {verb} the folder for tables: {}; check its permissions, \
             or point GRIDWAYS_CACHE at another",
            cause.kind()
        );
        Error::new(ErrorCode::Io, message).in_file(self.0.display().to_string())
    }
}
