//! Replays a solution that is given as letters or as the numbers of the tiles.

use gridways_core::internal::{Budget, SizeExt, message};

use super::explain::written;
use crate::internal::{BoardExt, Label};
use crate::model::partial::accepts;
use crate::{Board, Letters, Metric, Move, Moves, Stop, Verdict, VerdictCode};

/// The moves between two checks of the limits.
const CHECK_INTERVAL: u64 = 1 << 18;

#[derive(Clone, Copy)]
pub(super) struct Replay<'a> {
    pub(super) board: &'a Board,
    pub(super) goal: &'a Board,
    pub(super) letters: Letters,
    pub(super) metric: Metric,
    pub(super) solvable: bool,
    pub(super) budget: &'a Budget<'a>,
}

impl Replay<'_> {
    pub(super) fn moves(self, moves: &Moves) -> Result<Verdict, Stop> {
        let mut verdict = self.play_moves(moves)?;
        let other = if self.letters == Letters::Blank { Letters::Tile } else { Letters::Blank };
        if let Some(reason) = verdict.reason.as_mut().filter(|_| self.solvable)
            && (Self { letters: other, ..self }).play_moves(moves)?.valid
        {
            *reason += &format!("; the moves are right if they say where the {other} goes");
            let advice = format!("to read the moves that way, pass <<letters={other}>>");
            verdict.note = Some(message(&advice));
        }
        Ok(verdict)
    }

    pub(super) fn tiles(self, tiles: &[u32]) -> Result<Verdict, Stop> {
        let mut verdict = self.play_tiles(tiles)?;
        if let Some(reason) = verdict.reason.as_mut().filter(|_| self.metric == Metric::Stm)
            && (Self { metric: Metric::Mtm, ..self }).play_tiles(tiles)?.valid
        {
            *reason += "; the moves are right if a tile may push others";
            verdict.note = Some(message("to read the moves that way, pass <<metric=mtm>>"));
        }
        Ok(verdict)
    }

    fn play_moves(self, moves: &Moves) -> Result<Verdict, Stop> {
        let mut board = self.board.clone();
        let mut slid = 0;
        for letter in moves.iter() {
            if (slid as u64 + 1).is_multiple_of(CHECK_INTERVAL) {
                self.budget.report("checking", slid as u64, Some(moves.len() as u64))?;
            }
            if !board.slide(self.convert(letter)) {
                break;
            }
            slid += 1;
        }
        let played = (slid <= Verdict::MAX_KEPT_MOVES).then(|| {
            if slid == moves.len() { moves.clone() } else { moves.iter().take(slid).collect() }
        });
        let fault = (slid < moves.len()).then(|| self.illegal_move(moves, slid, &board));
        Ok(self.verdict(&board, moves.length_in(self.metric), played, fault))
    }

    /// The number of the move that holds the first illegal slide, and the reason. `slid` tiles have
    /// slid before it.
    fn illegal_move(self, moves: &Moves, slid: usize, board: &Board) -> (u64, String) {
        let (mut end, mut runs) = (0, (1..).zip(moves.runs_in(self.metric)));
        let holds_it = |&(_, (_, count)): &(u64, (Move, usize))| {
            end += count;
            end > slid
        };
        let (number, run) = runs.find(holds_it).expect("some slide was not made");
        let edge = match self.convert(run.0) {
            Move::Up => "top",
            Move::Down => "bottom",
            Move::Left => "left",
            Move::Right => "right",
        };
        let (run, blank) = (written(run), board.size().cell(board.blank()));
        (number, format!("{run}, cannot be made: the blank is at {blank}, on the {edge} edge"))
    }

    fn play_tiles(self, tiles: &[u32]) -> Result<Verdict, Stop> {
        let (mut board, mut played, mut fault) = (self.board.clone(), Moves::default(), None);
        let reach = if self.metric == Metric::Stm { 1 } else { usize::MAX };
        for (number, &tile) in (1u64..).zip(tiles) {
            if number.is_multiple_of(1 << 10) {
                self.budget.report("checking", number, Some(tiles.len() as u64))?;
            }
            let (size, blank) = (board.size(), board.blank());
            let mut choices = Move::ALL.into_iter().flat_map(|step| {
                let line = std::iter::successors(Some(blank), move |&at| step.neighbour(size, at));
                let line = (0..).zip(line).skip(1).take(reach);
                line.filter(|&(_, at)| board.tiles()[at] == tile)
                    .map(move |(count, _)| (step, count))
            });
            let (first, second) = (choices.next(), choices.next());
            drop(choices);
            let why = match (first, second) {
                (Some((step, count)), None) => {
                    (0..count).for_each(|_| _ = board.slide(step));
                    played.push_run(self.convert(step), count);
                    continue;
                }
                (Some(_), Some(_)) => {
                    "two tiles with that number can slide, so write the moves as letters".into()
                }
                _ if tile == 0 || !board.tiles().contains(&tile) => "there is no such tile".into(),
                _ if reach == 1 => format!("it is not next to the blank, at {}", size.cell(blank)),
                _ => format!("it is not in line with the blank, at {}", size.cell(blank)),
            };
            fault = Some((number, format!("tile {tile}, cannot be made: {why}")));
            break;
        }
        let length = if fault.is_some() { tiles.len() } else { played.length_in(self.metric) };
        let played = (played.len() <= Verdict::MAX_KEPT_MOVES).then_some(played);
        Ok(self.verdict(&board, length, played, fault))
    }

    /// Turns a letter into a move of the blank, or the reverse.
    fn convert(self, step: Move) -> Move {
        if self.letters == Letters::Tile { step.opposite() } else { step }
    }

    /// The verdict on `length` moves that ended at `end`. `fault` has the number of an illegal move,
    /// and the rest of a sentence about it.
    fn verdict(
        self,
        end: &Board,
        length: usize,
        played: Option<Moves>,
        fault: Option<(u64, String)>,
    ) -> Verdict {
        let length = length as u64;
        let mut verdict = match (fault, self.shortfall(end)) {
            (Some((number, fault)), _) => {
                let reason = format!("move {number}, {fault}");
                let verdict = Verdict::invalid(VerdictCode::IllegalStep, number - 1, reason);
                Verdict { bad_step: Some(number), ..verdict }
            }
            (None, Some(reason)) => Verdict::invalid(VerdictCode::WrongEnd, length, reason),
            (None, None) => Verdict::VALID,
        };
        if let Some(reason) = verdict.reason.as_mut().filter(|_| !self.solvable) {
            *reason += "; no moves reach this goal from this board";
        }
        Verdict {
            length: Some(length),
            moves: played.map(|it| it.in_metric(self.metric)),
            ..verdict
        }
    }

    /// What is wrong with `end`, if it is not the goal.
    fn shortfall(self, end: &Board) -> Option<String> {
        let (size, is_full) = (end.size(), self.goal.is_permutation());
        let mut pairs = self.goal.tiles().iter().zip(end.tiles());
        let place =
            pairs.position(|(&wanted, &tile)| !accepts(wanted, tile) && (tile != 0 || !is_full))?;
        let (tile, cell) = (end.tiles()[place], size.cell(place));
        let name =
            |tile| if tile == 0 { "the blank".into() } else { format!("tile {}", Label(tile)) };
        let wanted = if is_full {
            format!("and belongs at {}", size.cell(self.goal.places()[tile as usize] as usize))
        } else {
            format!("where the goal has {}", name(self.goal.tiles()[place]))
        };
        Some(format!("the moves end short of the goal: {} is at {cell}, {wanted}", name(tile)))
    }
}
