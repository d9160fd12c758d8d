//! Recognising the files of level editors.

use super::options::{MazeFormat, MazeOptions};
use crate::Error;

#[derive(Clone, Copy)]
pub(super) enum Editor {
    Tiled,
    Ldtk,
}

impl Editor {
    pub(super) fn of(text: &str) -> Option<Self> {
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        match text.trim_start().as_bytes().first()? {
            b'<' if has(&["<map ", "<map\n", "<map\r", "<map\t"]) => Some(Self::Tiled),
            b'{' if has(&["\"layerInstances\""]) => Some(Self::Ldtk),
            b'{' if has(&["\"layers\""]) && has(&["\"orientation\"", "\"tilewidth\""]) => {
                Some(Self::Tiled)
            }
            _ => None,
        }
    }
}

#[cfg(not(feature = "levels"))]
impl Editor {
    pub(super) fn read(
        self,
        _: &str,
        _: &MazeOptions,
        _: &gridways_core::internal::Budget,
    ) -> Result<crate::maze::Maze, Error> {
        Err(gridways_core::internal::ErrorExt::unreadable(
            "this is a level editor's file; build gridways with its `levels` feature to read it",
        ))
    }

    fn linked_files(self, _: &str, _: &MazeOptions) -> Result<Vec<String>, Error> {
        Ok(Vec::new())
    }
}

/// The other files that [`read_maze`](super::read_maze) needs for these `bytes`, as paths from their
/// folder. The library opens no file, so give each to [`MazeOptions::linked_file`].
///
/// They are a Tiled map's external tilesets, if an option names a tile's property, and an LDtk level that
/// is saved separately.
pub fn linked_files(bytes: &[u8], options: &MazeOptions) -> Result<Vec<String>, Error> {
    let may_be_level = bytes.iter().take(1 << 10).any(|byte| b"<{".contains(byte));
    if !may_be_level || options.format_of(bytes) != MazeFormat::Auto {
        return Ok(Vec::new());
    }
    let text = options.text.decode(bytes)?;
    Editor::of(&text).map_or(Ok(Vec::new()), |editor| editor.linked_files(&text, options))
}
