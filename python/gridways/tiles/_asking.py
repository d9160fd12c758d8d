"""What the functions about puzzles do. Each takes the `locals()` of its caller as `arguments`."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numpy as np

from .. import _files, _native
from .._attempts import attempt_text, attempts_of, is_lenient
from .._errors import InputError, StoppedError
from .._executors import generate_stacks, in_chunks
from .._keywords import Keywords, given
from .._types import Int64Array
from ._answers import Count, DataSet, Generated, Solution, Verdict
from ._inputs import board_of, boards_of, goal_of, has_own_goal, spell_moves, stack_of

A = TypeVar("A", Solution, Count)

REACH = _native.Verb("tiles", "reach")
SOLVE = _native.Verb("tiles", "solve")
COUNT = _native.Verb("tiles", "count")
CHECK = _native.Verb("tiles", "check")
GENERATE = _native.Verb("tiles", "generate")
# A worker makes at least this many boards at a time.
_MIN_CHUNK = 4


def keywords_of(verb: _native.Verb, arguments: Keywords) -> Keywords:
    """The options that were given, with a goal that is an array or a file read into a board."""
    keywords = given(arguments)
    for name in keywords.keys() & verb.puzzle_keywords:
        keywords[name] = goal_of(keywords[name])
    return keywords


def _for_drawing(keywords: Keywords) -> tuple[Any, str, str]:
    return keywords.get("goal"), keywords.get("letters", "blank"), keywords.get("metric", "stm")


def reach(board: Any, arguments: Keywords) -> bool:
    keywords = keywords_of(REACH, arguments)
    return bool(REACH.ask([board_of(board, keywords)], keywords)[0])


def one(verb: _native.Verb, answer: type[A], board: Any, arguments: Keywords) -> A:
    keywords = keywords_of(verb, arguments)
    start = board_of(board, keywords)
    return answer(start, *_for_drawing(keywords), *verb.ask([start], keywords))


def many(verb: _native.Verb, answer: type[A], boards: Any, arguments: Keywords) -> list[A]:
    keywords = keywords_of(verb, arguments)
    starts, drawing = boards_of(boards, keywords), _for_drawing(keywords)

    def task(part: slice, each: Keywords) -> Callable[[], list[tuple[Any, ...]]]:
        return partial(verb.ask_all, starts[part], each)

    chunks = in_chunks(arguments.get("executor"), len(starts), 1, task, keywords)
    answers = zip(starts, (fields for chunk in chunks for fields in chunk), strict=True)
    return [answer(start, *drawing, *fields) for start, fields in answers]


def lengths(boards: Any, arguments: Keywords) -> Int64Array:
    keywords = keywords_of(SOLVE, arguments)
    has_one_goal = not has_own_goal(boards) and keywords.get("goal") != "next"
    if has_one_goal and (stack := stack_of(boards)) is not None:
        return _native.lengths(stack, keywords)
    starts = boards_of(boards, keywords)
    statuses, found = SOLVE.stack(starts, {"method": "optimal", **keywords}, ["status", "length"])
    if "stopped" in statuses.tolist():
        raise StoppedError("stopped by a limit")
    return found


def check(board: Any, arguments: Keywords) -> Verdict:
    keywords, solution = keywords_of(CHECK, arguments), arguments["solution"]
    _take_conventions([solution], keywords)
    start = board_of(board, keywords)
    moves = attempt_text(solution, is_lenient(arguments), spell_moves)
    [fields] = CHECK.ask_all([start], keywords, (moves, None))
    return Verdict(start, *_for_drawing(keywords), *fields)


def check_many(boards: Any, arguments: Keywords) -> list[Verdict]:
    keywords, solutions = keywords_of(CHECK, arguments), arguments["solutions"]
    if np.iterable(solutions) and not _files.is_file(solutions):
        solutions = list(solutions)
        _take_conventions(solutions, keywords)
    starts = boards_of(boards, keywords)
    attempts = attempts_of(solutions, is_lenient(arguments), spell_moves)
    answers = zip(starts, CHECK.ask_all(starts, keywords, attempts), strict=True)
    drawing = _for_drawing(keywords)
    return [Verdict(start, *drawing, *fields) for start, fields in answers]


def _take_conventions(solutions: list[Any], keywords: Keywords) -> None:
    """Unless `letters` and `metric` are given, sets them to those of each `Solution`."""
    found = [solution for solution in solutions if isinstance(solution, Solution)]
    for name in sorted({"letters", "metric"} - keywords.keys()):
        used = {getattr(solution, f"_{name}") for solution in found} - {None}
        if len(used) > 1:
            raise InputError(f"these solutions differ in their {name}; check each kind on its own")
        if used:
            keywords[name] = used.pop()


def generate(arguments: Keywords) -> Generated | DataSet | str:
    keywords = keywords_of(GENERATE, arguments)
    goal = keywords.get("goal", "last")
    extra = ["goal"] if isinstance(goal, str) and goal.strip().lower() == "random" else []
    stacks = generate_stacks(GENERATE, DataSet, keywords, arguments["executor"], _MIN_CHUNK, extra)
    if extra:
        goal = np.array(stacks.pop("goal").tolist(), np.uint32).reshape(stacks["board"].shape)
    if arguments["judge"]:
        boards = stacks["board"]
        if not extra:
            return _native.judge_input(boards, {"goal": goal})
        pairs = zip(boards[:, np.newaxis], map(goal_of, goal), strict=True)
        return "".join(_native.judge_input(board, {"goal": own}) for board, own in pairs)
    made = DataSet(goal, **stacks)
    made.length = made.length if "length" in keywords else None
    return made if "count" in keywords else made[0]
