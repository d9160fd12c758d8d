//! Drawings, as bytes or as files.

use std::path::PathBuf;

use gridways::draw::Medium;
use gridways::{Error, Limits, write_whole};
use pyo3::prelude::*;

use crate::fault::Result;

/// The name of a medium, or `None` and the file to write.
#[derive(FromPyObject)]
pub(crate) struct Canvas(Option<String>, Option<PathBuf>);

impl Canvas {
    pub(crate) fn paint(
        self,
        py: Python<'_>,
        render: impl FnOnce(Medium, &Limits) -> std::result::Result<Vec<u8>, Error> + Send,
    ) -> Result<Vec<u8>> {
        let Self(name, file) = self;
        let medium = match &file {
            Some(file) => Medium::from_path(file)?,
            None => name.unwrap_or_default().parse()?,
        };
        py.detach(|| {
            let bytes = render(medium, &Limits::new())?;
            if let Some(file) = file {
                write_whole(&file, |out| out.write_all(&bytes))?;
            }
            Ok(bytes)
        })
    }
}
