use crate::Limits;
use crate::format::{MazeOptions, PathOptions, read_maze, read_paths};
use crate::maze::{CheckOptions, check};

/// The verdict's code, or `right`.
fn graded(maze: &str, answer: &str, options: PathOptions) -> &'static str {
    let limits = &Limits::new();
    let maze = read_maze(maze.as_bytes(), &MazeOptions::new(), limits).unwrap();
    let attempts = read_paths(answer.as_bytes(), &options.count(1), limits).unwrap();
    let verdict = check(&maze, &attempts[0], &CheckOptions::new(), limits).unwrap();
    verdict.answer().unwrap().code.map_or("right", |code| code.name())
}

const BEND: &str = "S..\n##.\nE..";

fn extracted(maze: &str, answer: &str) -> &'static str {
    graded(maze, answer, PathOptions::new().extract(true))
}

#[test]
fn one_right_path_in_many_spellings() {
    let spellings = [
        "RRDDLL.",
        "The path is **RRDDLL**.",
        "**RRDDLL**. Note that DD would hit a wall.",
        "So `rrddll` does it (6 moves). I hope that's right!",
        "\\boxed{RRDDLL}",
        "$\\boxed{\\text{R, R, D, D, L, L}}$",
        "\\boxed{\\rightarrow\\rightarrow\\downarrow\\downarrow\\leftarrow\\leftarrow}",
        "<think>DD? No. <answer>DD</answer></think> <ANSWER>right 2, down 2, left 2</ANSWER>",
        "First I tried DD.\nAnswer: RRDDLL. It avoids going down twice at the start.",
        "**Final answer:**\n\nR2 D2 L2\n\nGood luck, go up and at them.",
        "The answer is below.\n\nRRDDLL",
        "1. Right\n2. Right\n3. Down\n4. Down\n5. Left\n6. Left",
        "- right\n- right\n- down\n- down\n- left\n- left\n",
        "Step 1: **right** x2\nStep 2: **down** x2\nStep 3: **left** x2",
        "Go two steps to the right, then 2 down, and finally left twice.",
        "Start at the top left. Move right (2), down (2), left (2).",
        "east, east, south, south, west, west",
        "Head east twice → south twice → west twice",
        "EESSWW",
        "Answer: E E S S W W",
        "From S to E: →→↓↓←←",
        "I'd go right, right, down, down, left, left (RRDDLL).",
        "```\nRRDDLL\n```",
        "(0,0) -> (0,1) -> (0,2) -> (1,2) -> (2,2) -> (2,1) -> (2,0), from (0,0) to (2,0).",
        "The cells: [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 1], [2, 0]].",
        "Move right to (0,1), right to (0,2), down 2 to (2,2), then left 2.",
        "{\"moves\": \"RRDDLL\"}",
        "There is no path through the wall, so RRDDLL it is; there is no way shorter than that.",
        "DD fails. There seems to be no path. Wait: RRDDLL",
    ];
    let missed = Vec::from_iter(
        spellings.iter().map(|it| (it, extracted(BEND, it))).filter(|it| it.1 != "right"),
    );
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn claims_that_there_is_no_path() {
    for claim in
        ["No path.", "I tried RR, but E is unreachable.", "\\boxed{\\text{impossible}}", "**No**"]
    {
        assert_eq!(extracted("S#E", claim), "right", "{claim}");
        assert_eq!(extracted(BEND, claim), "false-claim", "{claim}");
    }
}

#[test]
fn several_candidates_do_not_score() {
    let lists = [
        "RRDDLL or DDRRUU",
        "DDRRUU or RRDDLL",
        "Either **DD**, or maybe **RRDDLL**",
        "\\boxed{DD} or \\boxed{RRDDLL}",
        "Answer: RRDDLL or DD",
        "<answer>RRDDLL</answer> <answer>DD</answer>",
        "1. DD\n2. RRDDLL",
        "1. RRDDLL\n2. DD",
        "It could be RRDDLL. It could be RRDD.",
        "<think>RRDDLL</think> I give up",
        "<think>RRDDLL",
    ];
    lists.iter().for_each(|list| assert_ne!(extracted(BEND, list), "right", "{list}"));
}

#[test]
fn bare_claims_score_among_untrusted_answers_only_on_request() {
    let (strict, lenient) = (PathOptions::new(), PathOptions::new().lenient(true));
    for (claim, code) in [("true", "right"), ("6", "right"), ("7", "false-claim")] {
        assert_eq!(graded(BEND, claim, strict.clone()), code);
        assert_eq!(graded(BEND, claim, lenient.clone()), "unreadable");
        assert_eq!(graded(BEND, claim, lenient.clone().claims(true)), code);
        let prose = format!("The answer is {claim}. Surely");
        assert_eq!(graded(BEND, &prose, strict.clone().extract(true).claims(true)), code);
    }
    for claim in ["false", "False", "no", "-1"] {
        assert_eq!(graded("S#E", claim, lenient.clone()), "right");
    }
}
