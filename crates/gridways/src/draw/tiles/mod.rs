//! A drawing of a sliding puzzle, or an animation of its solution.

mod animation;
#[cfg(feature = "pictures")]
mod pixels;
mod svg;
#[cfg(test)]
mod tests;
mod text;

use gridways_core::internal::{ErrorExt, LimitsExt, SizeExt};
use gridways_tiles::internal::BoardExt;

use self::animation::{Animation, Slide, Step};
use super::Medium;
use crate::tiles::{Board, Goal, Letters, Moves, Verdict};
use crate::{Error, Limits};

/// The longest solution that is drawn.
const MAX_MOVES: usize = Verdict::MAX_KEPT_MOVES;

/// A sliding puzzle, with the tiles that are in their goal positions in a second colour. Tiles
/// that a partial goal does not name are grey.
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
    goal: Option<&'a Goal>,
    moves: Option<&'a Moves>,
    letters: Letters,
}

impl<'a> TilesDrawing<'a> {
    /// The board as it stands, with [its goal](Board::goal).
    pub fn new(board: &'a Board) -> Self {
        Self { board, goal: None, moves: None, letters: Letters::Blank }
    }

    /// The goal, which decides the colour of each tile.
    #[must_use]
    pub fn goal(self, goal: impl Into<Option<&'a Goal>>) -> Self {
        Self { goal: goal.into(), ..self }
    }

    /// Moves to play. [In the multi-tile metric](Moves::in_metric), tiles slide together.
    #[must_use]
    pub fn moves(self, moves: impl Into<Option<&'a Moves>>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// Whether a letter gives the direction of the blank or of the tile.
    #[must_use]
    pub fn letters(self, letters: Letters) -> Self {
        Self { letters, ..self }
    }

    /// The bytes of the file, or of the text. O(cells + moves), but O(cells · moves) for text.
    pub fn render(&self, medium: Medium, limits: &Limits) -> Result<Vec<u8>, Error> {
        let budget = limits.start();
        budget.require(400 * self.board.size().cells() as u64, "drawing this puzzle")?;
        let animation = self.animation()?;
        match medium {
            Medium::Text => text::render(&animation, false, &budget).map(String::into_bytes),
            Medium::Ansi => text::render(&animation, true, &budget).map(String::into_bytes),
            Medium::Svg => Ok(svg::render(&animation).into_bytes()),
            #[cfg(feature = "pictures")]
            Medium::Png => pixels::png(&animation, &budget),
            #[cfg(feature = "pictures")]
            Medium::Gif => pixels::gif(&animation, &budget),
            #[cfg(not(feature = "pictures"))]
            _ => Err(medium.not_built()),
        }
    }

    fn animation(&self) -> Result<Animation<'a>, Error> {
        let size = self.board.size();
        let written = self.moves.filter(|moves| !moves.is_empty());
        if let Some(length) = written.map(Moves::len).filter(|&length| length > MAX_MOVES) {
            return Err(Error::too_large(format!(
                "a solution of {length} moves is past the limit of {MAX_MOVES} for drawing; \
                 leave out <<draw>>"
            )));
        }
        let written = written.cloned().unwrap_or_default();
        let goal = self.board.goal(self.goal)?;
        let (mut board, mut origins) = (self.board.clone(), Vec::from_iter(0..size.cells()));
        let mut steps = Vec::new();
        for ((direction, count), (shown, _)) in
            written.clone().convert(self.letters).runs().zip(written.runs())
        {
            let slide = |_| {
                let to = board.blank();
                let from = board.slide(direction).then(|| board.blank())?;
                origins.swap(from, to);
                let (tile, origin) = (board.tiles()[to], origins[to]);
                Some(Slide { tile, origin, from: size.cell(from), to: size.cell(to) })
            };
            let slides = (0..count).map(slide).collect::<Option<_>>().ok_or_else(|| {
                Error::invalid(format!(
                    "move {} leaves the board; check the moves",
                    steps.len() + 1
                ))
            })?;
            let count = if count > 1 { count.to_string() } else { String::new() };
            steps.push(Step { name: format!("{}{count}", shown.letter()), slides });
        }
        let mut is_named = vec![false; size.cells()];
        for &tile in goal.tiles().iter().filter(|&&tile| tile != Board::ANY) {
            is_named[tile as usize] = true;
        }
        Ok(Animation { start: self.board, goal, is_named, steps })
    }
}
