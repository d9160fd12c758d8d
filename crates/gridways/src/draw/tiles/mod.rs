//! A sliding puzzle, standing or being solved.

use gridways_core::internal::{ErrorExt, LimitsExt, SizeExt};
use gridways_tiles::internal::BoardExt;
#[cfg(feature = "pictures")]
mod pixels;
mod svg;
#[cfg(test)]
mod tests;
mod text;

use super::Medium;
use super::colour::Colour;
use crate::tiles::{Board, Goal, Letters, Moves};
use crate::{Cell, Error, Limits};

/// More than anybody would watch.
const MOST_MOVES: usize = 10_000;

/// A sliding puzzle, with the tiles that are home in a colour of their own.
///
/// With moves, GIF and SVG play them, text shows each step, and PNG shows the start.
///
/// ```
/// use gridways::draw::{Medium, TilesDrawing};
///
/// let (board, moves) = ("1 2/0 3".parse()?, "R".parse::<gridways::tiles::Moves>()?);
/// let text = TilesDrawing::new(&board).moves(&moves).render(Medium::Text, &gridways::Limits::new())?;
/// assert_eq!(text, b"start   1 R\n1 2     1 2\n_ 3     3 _\n");
/// # Ok::<(), gridways::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TilesDrawing<'a> {
    board: &'a Board,
    goal: &'a Goal,
    moves: Option<&'a Moves>,
    letters: Letters,
}

impl<'a> TilesDrawing<'a> {
    /// The board as it stands, with the blank-last goal.
    pub fn new(board: &'a Board) -> Self {
        Self { board, goal: &Goal::Last, moves: None, letters: Letters::Blank }
    }

    /// Where the tiles are home.
    #[must_use]
    pub fn goal(self, goal: &'a Goal) -> Self {
        Self { goal, ..self }
    }

    /// Moves to play.
    #[must_use]
    pub fn moves(self, moves: impl Into<Option<&'a Moves>>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// What the moves say.
    #[must_use]
    pub fn letters(self, letters: Letters) -> Self {
        Self { letters, ..self }
    }

    /// The bytes of the file, or of the text. O(cells + moves), but O(cells · moves) for text.
    pub fn render(&self, medium: Medium, limits: &Limits) -> Result<Vec<u8>, Error> {
        let budget = limits.start();
        budget.require(400 * self.board.size().cells() as u64, "drawing this puzzle")?;
        let film = self.film()?;
        match medium {
            Medium::Text => text::render(&film, false, &budget).map(String::into_bytes),
            Medium::Ansi => text::render(&film, true, &budget).map(String::into_bytes),
            Medium::Svg => Ok(svg::render(&film).into_bytes()),
            #[cfg(feature = "pictures")]
            Medium::Png => pixels::png(&film, &budget),
            #[cfg(feature = "pictures")]
            Medium::Gif => pixels::gif(&film, &budget),
            #[cfg(not(feature = "pictures"))]
            _ => Err(medium.not_built()),
        }
    }

    fn film(&self) -> Result<Film<'a>, Error> {
        let size = self.board.size();
        let written = self.moves.filter(|moves| !moves.is_empty());
        if let Some(length) = written.map(Moves::len).filter(|&length| length > MOST_MOVES) {
            return Err(Error::too_large(format!(
                "a solution of {length} moves is past the limit of {MOST_MOVES} for drawing; \
                 leave out --draw"
            )));
        }
        let written = written.cloned().unwrap_or_default();
        let mut board = self.board.clone();
        let mut slides = Vec::new();
        for (step, shown) in written.clone().convert(self.letters).iter().zip(written.iter()) {
            let to = board.blank();
            if !board.slide(step) {
                let number = slides.len() + 1;
                return Err(Error::invalid(format!(
                    "move {number} leaves the board; check the moves"
                )));
            }
            let (tile, from) = (board.tiles()[to], size.cell(board.blank()));
            slides.push(Slide { tile, from, to: size.cell(to), letter: shown.letter() });
        }
        Ok(Film { start: self.board, goal: self.goal.board(size)?, slides })
    }
}

/// What every medium draws.
struct Film<'a> {
    start: &'a Board,
    goal: Board,
    slides: Vec<Slide>,
}

struct Slide {
    tile: u32,
    from: Cell,
    to: Cell,
    letter: char,
}

impl Film<'_> {
    const TRAY: Colour = Colour::WALL;
    const AWAY: Colour = Colour::FLOOR;
    const HOME: Colour = Colour::GOAL;
    /// Hundredths of a second for a move, and for the pause at either end.
    const BEAT: u16 = 30;
    const PAUSE: u16 = 120;

    fn is_home(&self, tile: u32, cell: Cell) -> bool {
        self.goal.tiles()[self.goal.size().index(cell)] == tile
    }

    fn colour(&self, tile: u32, cell: Cell) -> Colour {
        if self.is_home(tile, cell) { Self::HOME } else { Self::AWAY }
    }

    /// The tiles at the start, without the blank.
    fn tiles(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.start
            .size()
            .iter()
            .zip(self.start.tiles().iter().copied())
            .filter(|&(_, tile)| tile != 0)
    }

    /// How many the largest tile has.
    fn digits(&self) -> usize {
        (self.start.size().cells() - 1).to_string().len()
    }
}
