//! Without the `system` feature there is no cache folder. An uninhabited type replaces it, so that
//! the callers need no `cfg`.

use std::path::PathBuf;

use gridways_core::internal::{Budget, Halt};

use crate::Error;
use crate::pattern_db::{Set, SetKey, TableInfo};

#[derive(Clone)]
pub(crate) enum Folder {}

impl Folder {
    pub(crate) fn location(&self) -> PathBuf {
        match *self {}
    }

    pub(crate) fn projected_keys(&self) -> Vec<SetKey> {
        match *self {}
    }

    pub(crate) fn info(&self, _: SetKey, _: bool) -> Option<TableInfo> {
        match *self {}
    }

    pub(crate) fn load(&self, _: SetKey, _: &Budget) -> Result<Option<Set>, Halt> {
        match *self {}
    }

    pub(crate) fn check_writable(&self) -> Result<(), Error> {
        match *self {}
    }

    pub(crate) fn save(&self, _: &Set) -> Result<(), Error> {
        match *self {}
    }

    pub(crate) fn remove(&self, _: SetKey) -> Result<(), Error> {
        match *self {}
    }
}
