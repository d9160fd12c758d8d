//! Without the `system` feature there is no cache folder. An uninhabited type replaces it, so that
//! the callers need no `cfg`.

use std::path::PathBuf;

use gridways_core::internal::{Budget, Halt};

use crate::Error;
use crate::pattern_db::key::Key;
use crate::pattern_db::{Database, TableInfo};

#[derive(Clone)]
pub(crate) enum Folder {}

impl Folder {
    pub(crate) fn location(&self) -> PathBuf {
        match *self {}
    }

    pub(crate) fn info(&self, _: Key, _: bool) -> Option<TableInfo> {
        match *self {}
    }

    pub(crate) fn load(&self, _: Key, _: &Budget) -> Result<Option<Database>, Halt> {
        match *self {}
    }

    pub(crate) fn check_writable(&self) -> Result<(), Error> {
        match *self {}
    }

    pub(crate) fn save(&self, _: &Database) -> Result<(), Error> {
        match *self {}
    }

    pub(crate) fn remove(&self, _: Key) -> Result<(), Error> {
        match *self {}
    }
}
