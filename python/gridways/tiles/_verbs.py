"""The questions about a puzzle."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar

from .. import _files, _native
from .._errors import InputError
from .._executors import in_chunks
from .._types import File, Grid, Limits, Unpack
from ._answers import Count, Letters, NativeGoal, Solution, TableSet, Verdict
from ._inputs import Options, board_of, boards_of, goal_of, split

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
    goal: Grid = "last",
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
    goal: Grid = "last",
    *,
    method: SolveMethod = "auto",
    heuristic: Heuristic | None = None,
    tables: TableSet | None = None,
    letters: Letters = "blank",
    **options: Unpack[Options],
) -> Solution:
    """A solution: by default a shortest one up to 16 cells, and a short one above.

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
    goal: Grid = "last",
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
    goal: Grid = "last",
    *,
    list: bool = False,
    tables: TableSet | None = None,
    letters: Letters = "blank",
    **options: Unpack[Options],
) -> Count:
    """How many shortest solutions there are, and with `list` the solutions.

    >>> count("8 6 7/2 5 4/3 0 1").count
    40
    """
    text, limits = split(options)
    start, target = board_of(board, text), goal_of(goal)
    fields = _native.tiles_count(start, (target, letters, tables), list, limits)
    return Count(start, target, letters, *fields)


def count_many(
    boards: Any,
    goal: Grid = "last",
    *,
    list: bool = False,
    tables: TableSet | None = None,
    letters: Letters = "blank",
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> list[Count]:
    """`count` for each board; see `solve_many`."""
    puzzle = (goal_of(goal), letters, tables)
    answers = _batch(_native.tiles_count_many, boards, puzzle, list, executor, options)
    return [Count(start, puzzle[0], letters, *fields) for start, fields in answers]


def check(
    board: Grid,
    solution: File | Solution | list[str],
    *,
    goal: Grid = "last",
    letters: Letters | None = None,
    **options: Unpack[Options],
) -> Verdict:
    """Whether somebody's moves, such as "RRD" or "R2D", solve the board.

    `letters` defaults to "blank", or to those of a `Solution`.

    >>> check("1 2 3/4 5 6/0 7 8", "R2")
    Verdict(valid=True, length=2)
    """
    if isinstance(solution, Solution):
        letters = letters or solution._letters
        solution = solution.status if solution.moves is None else solution.moves
    elif isinstance(solution, (list, tuple)):
        if not all(isinstance(move, str) for move in solution):
            raise InputError('moves are letters, such as "RRD" or ["R", "R", "D"]')
        solution = " ".join(solution)
    text, limits = split(options)
    start, moves = board_of(board, text), _files.read(solution)[0]
    return Verdict(*_native.tiles_check(start, moves, goal_of(goal), letters or "blank", limits))


def _batch(
    verb: Callable[[list[_native.Board], Any, Any, Limits], list[T]],
    boards: Any,
    puzzle: tuple[NativeGoal, Letters, TableSet | None],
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
