//! `--draw`, and the drawing that is shown on a terminal without it.

use std::path::{Path, PathBuf};

use clap::Arg;
use gridways::draw::Medium;
use gridways::{Error, Limits, Size, Status};

use crate::command::{Call, file_flag};
use crate::console::Console;
use crate::failure::Failure;
use crate::files::is_stdio;

/// The largest board that is drawn without `--draw`. It fits in 80 columns.
const MAX_AUTO_DRAWN: Size = Size::new(41, 40);

pub(crate) fn draw_flag() -> Arg {
    let help = "Draw the answer as OUT.svg, OUT.png or OUT.gif, or in the terminal with -";
    file_flag("draw", "OUT", help).value_parser(drawable)
}

/// The value of `--draw`, if it was given.
#[derive(Clone, Copy)]
pub(crate) struct DrawFlag<'a>(Option<&'a Path>);

impl<'a> DrawFlag<'a> {
    pub(crate) fn of(call: &Call<'a>) -> Self {
        Self(call.path("draw"))
    }

    pub(crate) fn is_asked(self) -> bool {
        self.0.is_some()
    }

    /// Whether [`Console::draw`] will draw a board of this size.
    pub(crate) fn is_wanted(self, console: &Console, size: Size) -> bool {
        self.is_asked()
            || console.is_interactive()
                && size.rows <= MAX_AUTO_DRAWN.rows
                && size.cols <= MAX_AUTO_DRAWN.cols
    }
}

/// Checks the file's extension while the arguments are parsed, before any long search.
fn drawable(text: &str) -> Result<PathBuf, Error> {
    let path = Path::new(text);
    if !is_stdio(path) {
        Medium::from_path(path)?;
    }
    Ok(path.to_owned())
}

impl Console {
    /// Draws a board of `size` where `--draw` says, or on a terminal if it is small:
    /// `console.draw(flag, size, |medium, limits| drawing().render(medium, limits))`.
    pub(crate) fn draw(
        &mut self,
        flag: DrawFlag,
        size: Size,
        render: impl FnOnce(Medium, &Limits) -> Result<Vec<u8>, Error>,
    ) -> Result<(), Failure> {
        if !flag.is_wanted(self, size) {
            return Ok(());
        }
        let path = flag.0.unwrap_or(Path::new("-"));
        let medium = match is_stdio(path) {
            true if self.has_colour() => Medium::Ansi,
            true => Medium::Text,
            false => Medium::from_path(path)?,
        };
        let drawing = match render(medium, &self.limits).map_err(Failure::from) {
            Err(Failure::Stopped(stop)) => {
                if flag.is_asked() {
                    self.discard_files();
                    self.note("the drawing was not finished, so no file is written");
                }
                return self.record(Status::Stopped(stop));
            }
            drawing => drawing?,
        };
        if self.json && is_stdio(path) {
            // Standard output stays JSON Lines.
            self.print_stderr(String::from_utf8_lossy(&drawing).trim_end());
            return Ok(());
        }
        self.save(path, |out| out.write_all(&drawing))
    }
}
