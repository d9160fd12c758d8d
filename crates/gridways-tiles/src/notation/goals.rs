//! Which of the boards in a text are the goals of the others.

use std::sync::Arc;

use gridways_core::internal::ErrorExt;
use gridways_core::internal::text::{OPENERS, before_comment, name_words};

use super::rows::{is_title, split_label};
use crate::model::board::StatedGoal;
use crate::{Board, Error};

const GOAL_WORDS: [&str; 5] = ["goal", "target", "final", "end", "desired"];
/// Words that may stand beside one of [`GOAL_WORDS`] in the name of a goal.
const FILLERS: [&str; 14] = [
    "the",
    "is",
    "state",
    "board",
    "puzzle",
    "tiles",
    "position",
    "configuration",
    "config",
    "arrangement",
    "layout",
    "matrix",
    "grid",
    "node",
];
/// The first line of a file from the 42 school's generator, in its two forms.
const SNAIL_LINES: [&str; 2] = ["# This puzzle is solvable", "# This puzzle is unsolvable"];

/// Whether `name` labels a goal, as `Goal state 2:` and `targetBoard` do. It may be a title, a
/// variable, a column or a JSON field.
pub fn is_goal_name(name: &str) -> bool {
    let is_filler = |word: &String| FILLERS.contains(&&**word) || word.parse::<u64>().is_ok();
    let words = name_words(name);
    if words.iter().filter(|word| word.starts_with(char::is_numeric)).count() > 1 {
        return false;
    }
    let mut words = words.into_iter().filter(|word| !is_filler(word));
    words.next().is_some_and(|word| GOAL_WORDS.contains(&&*word)) && words.next().is_none()
}

/// Text that parses back to `board`, including its goal or its input's hint of one.
pub fn text_with_goal(board: &Board) -> String {
    match board.stated_goal.as_deref() {
        None => board.to_string(),
        Some(StatedGoal::Board(goal)) => format!("{board}\nGoal:\n{goal}"),
        Some(StatedGoal::MaybeSnail) => format!("{}\n{board}", SNAIL_LINES[0]),
        Some(StatedGoal::Mentioned(title)) => format!("{title}\n{board}"),
    }
}

/// The name that a line gives to a board: the variable that it assigns, the label before a colon
/// or before the tiles, or else all its text.
fn name_in(line: &str) -> &str {
    if let Some((declaration, value)) = line.split_once('=')
        && (value.contains(OPENERS) || !value.contains(char::is_alphabetic))
    {
        let mut identifiers = declaration.rsplit(|c: char| !c.is_alphanumeric() && c != '_');
        if let Some(variable) = identifiers.find(|word| word.starts_with(char::is_alphabetic)) {
            return variable;
        }
    }
    let labelled = split_label(line).map(|(label, _)| label);
    labelled.unwrap_or(line)
}

/// Whether a line mentions a goal without labelling a board as one. That is a title with the word
/// `goal` or a phrase such as `end state`, or a comment that begins with the word `goal`.
fn mentions_goal(line: &str) -> bool {
    let words = name_words(line);
    if before_comment(line).trim().is_empty() {
        return words.iter().find(|word| *word != "the").is_some_and(|word| word == "goal");
    }
    let is_phrase = |two: &[String]| GOAL_WORDS.contains(&&*two[0]) && two[1] == "state";
    is_title(line) && (words.iter().any(|word| word == "goal") || words.windows(2).any(is_phrase))
}

/// Gives each board the goal that `text` states for it, and drops the boards that are goals.
/// Each of `boards` comes with the number of its last line.
pub(super) fn assign(boards: Vec<(Board, usize)>, text: &str) -> Result<Vec<Board>, Error> {
    // For each board that is a goal, the line that says so.
    let mut goal_lines = vec![None; boards.len()];
    let mut doubt = None;
    let has_letter = |line: &str| line.contains(char::is_alphabetic);
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| has_letter(line)) {
        let (content, comment) = line.split_at(before_comment(line).len());
        if is_goal_name(name_in(content)) || is_goal_name(comment) {
            let board = boards.partition_point(|&(_, last_line)| last_line < number);
            goal_lines.get_mut(board).into_iter().for_each(|slot| *slot = Some(number));
        } else if SNAIL_LINES.iter().any(|snail| line.trim().trim_matches(['"', ',']) == *snail) {
            doubt = Some(Arc::new(StatedGoal::MaybeSnail));
        } else if mentions_goal(line) {
            doubt = Some(Arc::new(StatedGoal::Mentioned(line.trim().into())));
        }
    }
    let boards = boards.into_iter().map(|(board, _)| board);
    let goals = goal_lines.iter().flatten().count();
    // If every board is labelled as a goal, return them as ordinary boards: the `goal` option may
    // name such a file.
    if goals == 0 || goals == goal_lines.len() {
        let with_doubt = |mut board: Board| {
            board.stated_goal.clone_from(&doubt);
            board
        };
        return Ok(boards.map(with_doubt).collect());
    }
    let (mut starts, mut targets) = (Vec::new(), Vec::new());
    for (board, &line) in boards.zip(&goal_lines) {
        match line {
            Some(line) => targets.push((board, line)),
            None => starts.push(board),
        }
    }
    let is_pair = |two: &[Option<usize>]| matches!(two, [Some(_), None] | [None, Some(_)]);
    let is_last_or_first = goal_lines[0].or(goal_lines[goal_lines.len() - 1]).is_some();
    if !(goals == 1 && is_last_or_first || goal_lines.chunks(2).all(is_pair)) {
        return Err(Error::unreadable(
            "it is not clear which boards this goal is for; write one goal above or below all \
             the boards, or one goal after each board",
        )
        .at_line(targets[0].1));
    }
    let with_goal = |(start, (goal, line)): (Board, &(Board, usize))| {
        start.with_goal(goal.clone()).map_err(|error| error.at_line(*line))
    };
    starts.into_iter().zip(targets.iter().cycle()).map(with_goal).collect()
}

/// For [`Goal::Next`](crate::Goal::Next): makes every second board the goal of the one before it.
/// Boards that all have goals already are returned as they are.
pub(super) fn pair_up(boards: Vec<Board>) -> Result<Vec<Board>, Error> {
    if boards.iter().all(|board| board.own_goal().is_some()) {
        return Ok(boards);
    } else if boards.iter().any(|board| board.own_goal().is_some()) {
        return Err(Error::conflict("some boards have a goal already; leave out <<goal=next>>"));
    } else if !boards.len().is_multiple_of(2) {
        return Err(Error::invalid(format!(
            "<<goal=next>> takes boards in pairs, and board {} has no goal after it; add that goal",
            boards.len()
        )));
    }
    let mut boards = boards.into_iter();
    let pairs = std::iter::from_fn(|| boards.next().zip(boards.next()));
    let with_goal = |((start, goal), number): ((Board, Board), u64)| {
        let named = |fault: &str| format!("pair {number}: {fault}");
        start.with_goal(goal).map_err(|error| error.reworded(named))
    };
    pairs.zip(1..).map(with_goal).collect()
}
