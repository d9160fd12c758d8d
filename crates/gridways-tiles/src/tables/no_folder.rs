//! Without the `system` feature there is no folder: a type with no values stands in for it.

use std::path::PathBuf;

use super::key::Key;
use super::{Database, TableInfo};
use crate::Error;
use gridways_core::internal::{Budget, Halt};

#[derive(Clone)]
pub(super) enum Folder {}

impl Folder {
    pub(super) fn location(&self) -> PathBuf {
        match *self {}
    }

    pub(super) fn info(&self, _: Key, _: bool) -> Option<TableInfo> {
        match *self {}
    }

    pub(super) fn load(&self, _: Key, _: &Budget) -> Result<Option<Database>, Halt> {
        match *self {}
    }

    pub(super) fn check_writable(&self) -> Result<(), Error> {
        match *self {}
    }

    pub(super) fn save(&self, _: &Database) -> Result<(), Error> {
        match *self {}
    }

    pub(super) fn remove(&self, _: Key) -> Result<(), Error> {
        match *self {}
    }
}
