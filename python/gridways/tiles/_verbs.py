"""The questions about a puzzle."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import _files, _native
from .._attempts import attempt_text, attempts_of
from .._errors import InputError, StoppedError
from .._executors import in_chunks
from .._types import File, Grid, Limits, Unpack
from ._answers import Count, Letters, NativeGoal, Solution, TableSet, Verdict
from ._inputs import (
    Options,
    board_of,
    boards_of,
    goal_of,
    has_own_goal,
    spell_moves,
    split,
    stack_of,
)

T = TypeVar("T")
SolveMethod: TypeAlias = Literal["auto", "optimal", "fast", "astar", "idastar"]
Heuristic: TypeAlias = Literal["misplaced", "manhattan", "linear-conflict"]


def judge(file: File, **options: Unpack[Options]) -> list[bool]:
    """For each case of a contest's input (n, then two n x n boards): can one slide into the other?

    >>> judge("2  1 2 3 0  1 2 0 3    2  1 2 3 0  2 1 3 0")
    [True, False]
    """
    text, limits = split(options)
    return _native.tiles_judge(*_files.read(file), text, limits)


def reach(
    board: Grid,
    goal: Grid | None = None,
    *,
    method: Literal["parity", "search"] = "parity",
    **options: Unpack[Options],
) -> bool:
    """Whether the board can be slid into the goal.

    >>> reach([[2, 1], [3, 0]])
    False
    """
    text, limits = split(options)
    return _native.tiles_reach(board_of(board, text), goal_of(goal), method, limits)


def solve(
    board: Grid,
    goal: Grid | None = None,
    *,
    method: SolveMethod = "auto",
    heuristic: Heuristic | None = None,
    tables: TableSet | None = None,
    letters: Letters = "blank",
    **options: Unpack[Options],
) -> Solution:
    """A solution: by default a shortest one up to 16 cells, and a short one above.

    The goal defaults to the one that came with the board, and else to "last".
    `heuristic` steers the methods "astar" and "idastar"; the default is "manhattan".

    >>> solve("1 2 3/4 5 6/0 7 8")
    Solution(status='found', length=2, moves='RR', optimal=True, lower_bound=2)
    """
    text, limits = split(options)
    start, target = board_of(board, text), goal_of(goal)
    fields = _native.tiles_solve(start, (target, letters, tables), (method, heuristic), limits)
    return Solution(start, target, letters, *fields)


def solve_many(
    boards: Any,
    goal: Grid | None = None,
    *,
    method: SolveMethod = "auto",
    heuristic: Heuristic | None = None,
    tables: TableSet | None = None,
    letters: Letters = "blank",
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> list[Solution]:
    """`solve` for each board of a list, an array or a file, in order.

    It uses all cores, or the workers of an executor, each of which builds its tables once.

    >>> [found.length for found in solve_many(["1 2/0 3", "2 1/3 0"])]
    [1, None]
    """
    puzzle = (goal_of(goal), letters, tables)
    answers = _batch(
        _native.tiles_solve_many, boards, puzzle, (method, heuristic), executor, options
    )
    return [Solution(start, puzzle[0], letters, *fields) for start, fields in answers]


def count(
    board: Grid,
    goal: Grid | None = None,
    *,
    list: bool = False,
    tables: TableSet | None = None,
    letters: Letters | None = None,
    **options: Unpack[Options],
) -> Count:
    """How many shortest solutions there are, and with `list` the solutions.

    >>> count("8 6 7/2 5 4/3 0 1").count
    40
    """
    text, limits = split(options)
    start, target = board_of(board, text), goal_of(goal)
    fields = _native.tiles_count(start, (target, letters, tables), list, limits)
    return Count(start, target, letters or "blank", *fields)


def count_many(
    boards: Any,
    goal: Grid | None = None,
    *,
    list: bool = False,
    tables: TableSet | None = None,
    letters: Letters | None = None,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> list[Count]:
    """`count` for each board; see `solve_many`."""
    puzzle = (goal_of(goal), letters, tables)
    answers = _batch(_native.tiles_count_many, boards, puzzle, list, executor, options)
    return [Count(start, puzzle[0], letters or "blank", *fields) for start, fields in answers]


def lengths(
    boards: Any,
    goal: Grid | None = None,
    *,
    tables: TableSet | None = None,
    **options: Unpack[Options],
) -> NDArray[np.int64]:
    """The length of a shortest solution of each board, or -1 for one that has none, on all cores.

    An array of the shape (N, rows, cols), or (N, cells) for squares, is labelled without an object
    for each board. Anything else that `solve_many` takes will do too.

    >>> lengths([[[1, 2], [0, 3]], [[2, 1], [3, 0]]]).tolist()
    [1, -1]
    """
    is_read = options.get("skip_lines") or options.get("encoding")
    if not is_read and not has_own_goal(boards) and (stack := stack_of(boards)) is not None:
        return _native.tiles_lengths(stack, goal_of(goal), tables, split(options)[1])
    solutions = solve_many(boards, goal, method="optimal", tables=tables, **options)
    if any(found.status == "stopped" for found in solutions):
        raise StoppedError("stopped by a limit")
    return np.array([-1 if found.length is None else found.length for found in solutions], np.int64)


def check(
    board: Grid,
    solution: File | Solution | list[str],
    *,
    goal: Grid | None = None,
    letters: Letters | None = None,
    lenient: bool = False,
    optimal: bool = False,
    tables: TableSet | None = None,
    **options: Unpack[Options],
) -> Verdict:
    """Whether somebody's moves, such as "RRD", "right, down" or "→↓", solve the board.

    `letters` defaults to "blank", or to those of a `Solution`. `optimal` also searches for the
    least length. For answers that nobody vouches for, pass `lenient=True`: an unreadable one is
    then invalid and no error, and a string is never taken for the name of a file.

    >>> check("1 2 3/4 5 6/0 7 8", "R2")
    Verdict(valid=True, length=2)
    """
    text, limits = split(options)
    puzzle = (goal_of(goal), letters or _letters_of([solution]), tables)
    starts, moves = [board_of(board, text)], (attempt_text(solution, lenient, spell_moves), None)
    [fields] = _native.tiles_check_many(
        starts, moves, puzzle, (bool(lenient), bool(optimal)), limits
    )
    return Verdict(*fields)


def check_many(
    boards: Any,
    solutions: Any,
    *,
    goal: Grid | None = None,
    letters: Letters | None = None,
    lenient: bool = False,
    optimal: bool = False,
    tables: TableSet | None = None,
    **options: Unpack[Options],
) -> list[Verdict]:
    """`check` for each board and the solution in its place, in order, on all cores.

    `solutions` is a list, or a file or text with one a line. With `lenient`, no string is taken for
    the name of a file: give that file as a `pathlib.Path`.

    >>> [bool(it) for it in check_many(["1 2/0 3"] * 2, ["→", "I do not know"], lenient=True)]
    [True, False]
    """
    text, limits = split(options)
    if np.iterable(solutions) and not _files.is_file(solutions):
        solutions = list(solutions)
        letters = letters or _letters_of(solutions)
    puzzle, grading = (goal_of(goal), letters or "blank", tables), (bool(lenient), bool(optimal))
    starts, attempts = boards_of(boards, text), attempts_of(solutions, lenient, spell_moves)
    return [
        Verdict(*it) for it in _native.tiles_check_many(starts, attempts, puzzle, grading, limits)
    ]


def _letters_of(solutions: list[Any]) -> Letters:
    used = {found._letters for found in solutions if isinstance(found, Solution)}
    if len(used) > 1:
        raise InputError("these solutions differ in their letters; check each kind on its own")
    return used.pop() if used else "blank"


def _batch(
    verb: Callable[[list[_native.Board], Any, Any, Limits], list[T]],
    boards: Any,
    puzzle: tuple[NativeGoal, Letters | None, TableSet | None],
    option: object,
    executor: Executor | None,
    options: Options,
) -> list[tuple[_native.Board, T]]:
    text, limits = split(options)
    starts = boards_of(boards, text)

    def task(part: slice, each: Limits) -> Callable[[], list[T]]:
        return partial(verb, starts[part], puzzle, option, each)

    chunks = in_chunks(executor, len(starts), 1, task, limits)
    return list(zip(starts, (answer for chunk in chunks for answer in chunk), strict=True))
