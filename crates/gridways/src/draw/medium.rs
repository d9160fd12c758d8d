//! The output formats of a drawing.

use std::path::Path;

use gridways_core::internal::{ErrorExt, named};

use crate::Error;

/// The output format of a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Medium {
    /// Plain characters.
    Text,
    /// Characters with a terminal's colour codes.
    Ansi,
    /// SVG.
    Svg,
    /// PNG; it needs the `pictures` feature.
    Png,
    /// GIF; it needs the `pictures` feature.
    Gif,
}

named!(Medium, "medium", { Text => "text", Ansi => "ansi", Svg => "svg", Png => "png", Gif => "gif" });

impl Medium {
    /// The medium that a file's extension stands for.
    pub fn from_path(path: &Path) -> Result<Self, Error> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        match ending.as_str() {
            "txt" => Ok(Self::Text),
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            _ => Err(Error::invalid(
                "cannot draw this kind of file; end its name in .svg, .png, .gif or .txt",
            )
            .in_file(path.display().to_string())),
        }
    }

    #[cfg(not(feature = "pictures"))]
    pub(super) fn not_built(self) -> Error {
        Error::invalid(format!("this build cannot draw {self}; turn on the `pictures` feature"))
    }
}
