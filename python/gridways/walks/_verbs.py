"""The questions about walks."""

from fractions import Fraction
from functools import partial
from numbers import Rational
from typing import Any, Literal, NamedTuple, TypeAlias, cast, overload

from .. import _native
from .._answers import Distances, log_note
from .._types import Cell, Number, Unpack
from ._answers import Counts, Recurrence, Solution, paint_table
from ._question import Options, kept, question

Method: TypeAlias = Literal["auto", "recursion", "dp", "recurrence"]


class Counting(Options, total=False):
    at_most: bool
    mod: Number | None
    method: Method


class Visiting(Counting, total=False):
    self_avoiding: bool
    tour: bool
    closed: bool
    undirected: bool


class Walking(Visiting, total=False):
    path: Literal["cells", "letters"]


@overload
def count(  # type: ignore[overload-overlap]
    start: Cell | None = ...,
    *,
    to: Literal["each"],
    steps: Number | None = ...,
    **options: Unpack[Visiting],
) -> Counts: ...
@overload
def count(
    start: Cell | None = ...,
    to: Cell | None = ...,
    *,
    steps: Number | None = ...,
    **options: Unpack[Visiting],
) -> int: ...
def count(
    start: Cell | None = None,
    to: Cell | None = None,
    *,
    steps: Number | None = None,
    **options: Unpack[Visiting],
) -> int | Counts:
    """The number of walks of exactly `steps` moves, or of shortest ones without `steps`.

    `to="each"` gives a table. `steps="any"` counts every length, where the moves allow no cycle.
    `at_most=True` takes in shorter walks too, `mod` gives the remainder, and `method` is "auto",
    "recursion", "dp" or "recurrence".

    >>> count(to=(7, 7), steps=10**18, mod=998244353)
    828306413
    >>> count(board=(3, 3), piece="king", to="each", steps=2).tolist()
    [[3, 2, 2], [2, 2, 2], [2, 2, 1]]
    >>> count(board=(6, 6), tour=True, closed=True, undirected=True)
    9862
    """
    asked = question(options, start=start, to=to, steps=steps)
    number, origin, note = _native.walks_count(asked)
    if isinstance(number, int):
        log_note(note)
        return number
    return Counts._of(number, partial(paint_table, kept(asked)), origin, note)


def reach(
    start: Cell | None = None,
    to: Cell | None = None,
    *,
    steps: Number | None = None,
    **options: Unpack[Visiting],
) -> bool:
    """Whether the piece can get there: at all, or in exactly `steps` moves.

    >>> reach(to=(7, 7), steps=10**18 + 1)
    False
    """
    reachable, note = _native.walks_reach(question(options, start=start, to=to, steps=steps))
    log_note(note)
    return reachable


def solve(
    start: Cell | None = None,
    to: Cell | None = None,
    *,
    steps: Number | None = None,
    **options: Unpack[Walking],
) -> Solution:
    """A walk with the fewest moves, looking no further than `steps`; or a tour.

    >>> solve("a1", "b2", board="8x8").steps
    4
    """
    asked = question(options, start=start, to=to, steps=steps)
    return Solution(kept(asked), *_native.walks_solve(asked))


def distances(
    start: Cell | None = None, *, steps: Number | None = None, **options: Unpack[Counting]
) -> Distances:
    """The fewest moves to each cell, looking no further than `steps`.

    >>> distances(board=(3, 3)).tolist()
    [[0.0, 3.0, 2.0], [3.0, inf, 1.0], [2.0, 1.0, 4.0]]
    """
    asked = question(options, start=start, steps=steps)
    table, origin, note = _native.walks_distances(asked)
    return Distances._of(table, partial(paint_table, kept(asked)), origin, note)


@overload
def series(  # type: ignore[overload-overlap]
    start: Cell | None = ..., *, to: Literal["each"], steps: Number, **options: Unpack[Counting]
) -> list[Counts]: ...
@overload
def series(
    start: Cell | None = ..., to: Cell | None = ..., *, steps: Number, **options: Unpack[Counting]
) -> list[int]: ...
def series(
    start: Cell | None = None, to: Cell | None = None, *, steps: Number, **options: Unpack[Counting]
) -> list[int] | list[Counts]:
    """The counts for 0 to `steps` moves. `to="each"` gives the table after each move.

    >>> series(board="infinite", piece="wazir", to=(0, 0), steps=6)
    [1, 0, 4, 0, 36, 0, 400]
    >>> series(board=(2, 3), to="each", steps=1)[1].tolist()
    [[0, 0, 0], [0, 0, 1]]
    """
    asked = question(options, start=start, to=to, steps=steps)
    terms, origin, note = _native.walks_series(asked)
    if isinstance(terms[0], int):
        log_note(note)
        return terms
    return [
        Counts._of(table, partial(paint_table, {**kept(asked), "steps": moves}), origin, note)
        for moves, table in enumerate(terms)
    ]


def recurrence(
    start: Cell | None = None, to: Cell | None = None, **options: Unpack[Counting]
) -> Recurrence:
    """The shortest linear recurrence of the counts, proved, and their generating function.

    >>> recurrence(board=(1, 4), piece="wazir").formula
    'a(k) = a(k-1) + a(k-2)'
    """
    return Recurrence(*_native.walks_recurrence(question(options, start=start, to=to)))


@Rational.register
class _LowestTerms(NamedTuple):
    """Fraction takes a Rational as it is, where from two ints it spends quadratic time on a gcd."""

    numerator: int
    denominator: int


def chance(
    start: Cell | None = None, to: Cell | None = None, *, steps: Number, **options: Unpack[Counting]
) -> Fraction:
    """The chance that a leaper moving at random is at `to`, or still on the board, after `steps`.

    >>> chance(board=(3, 3), steps=2)
    Fraction(1, 16)
    """
    above, below, note = _native.walks_chance(question(options, start=start, to=to, steps=steps))
    log_note(note)
    return Fraction(cast(Any, _LowestTerms(above, below)))


@overload
def sample(
    start: Cell | None = ...,
    to: Cell | None = ...,
    *,
    steps: Number | None = ...,
    seed: Number = ...,
    count: None = ...,
    **options: Unpack[Walking],
) -> Solution: ...
@overload
def sample(
    start: Cell | None = ...,
    to: Cell | None = ...,
    *,
    steps: Number | None = ...,
    seed: Number = ...,
    count: Number,
    **options: Unpack[Walking],
) -> list[Solution]: ...
def sample(
    start: Cell | None = None,
    to: Cell | None = None,
    *,
    steps: Number | None = None,
    seed: Number = 0,
    count: Number | None = None,
    **options: Unpack[Walking],
) -> Solution | list[Solution]:
    """A walk drawn uniformly from those counted, or with `count` a list of them.

    If there is no walk, or a limit stops the work, the last answer's `status` says so.

    >>> sample(to=(7, 7), steps=10, seed=1).path.shape
    (11, 2)
    """
    asked = question(options, start=start, to=to, steps=steps, seed=seed)
    total = 1 if count is None else _native.whole_number(count, "count")
    shared = kept(asked)
    drawn = [Solution(shared, *fields) for fields in _native.walks_sample(total, asked)]
    return drawn[0] if count is None else drawn
