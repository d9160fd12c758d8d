"""What the functions about walks do. Each takes the `locals()` of its caller as `arguments`."""

from fractions import Fraction
from functools import partial
from numbers import Rational
from typing import Any, NamedTuple, TypeVar, cast

from .. import _native
from .._answers import Distances, log_note
from .._keywords import Keywords
from ._answers import Counts, Recurrence, Solution, paint_table
from ._question import kept, queries_file, question, split

T = TypeVar("T", Counts, Distances)

_NAMES = [
    "count",
    "reach",
    "solve",
    "distances",
    "series",
    "recurrence",
    "chance",
    "expect",
    "sample",
    "list",
]
_VERBS = {name: _native.Verb("walks", name) for name in _NAMES}
_FIELDS = {name: verb.fields for name, verb in _VERBS.items()}


def _ask(name: str, arguments: Keywords) -> tuple[Keywords, dict[str, Any]]:
    """The question, and its answer's fields by name."""
    asked = question(arguments)
    return asked, dict(zip(_FIELDS[name], _VERBS[name].ask(*split(asked)), strict=True))


def _ask_all(name: str, arguments: Keywords, at_least: int) -> list[Solution]:
    asked = question(arguments)
    shared = kept(asked)
    return [Solution(shared, *it) for it in _VERBS[name].ask_all(*split(asked), None, at_least)]


def _table(kind: type[T], values: Any, asked: Keywords, answer: dict[str, Any]) -> T:
    painter = partial(paint_table, kept(asked))
    return kind._of(values, painter, answer["origin"] or (0, 0), answer["note"])


def count(arguments: Keywords) -> int | Counts:
    asked, answer = _ask("count", arguments)
    if answer["counts"] is not None:
        return _table(Counts, answer["counts"], asked, answer)
    log_note(answer["note"])
    return cast(int, answer["count"])


def reach(arguments: Keywords) -> bool:
    _, answer = _ask("reach", arguments)
    log_note(answer["note"])
    return cast(bool, answer["reachable"])


def solve(arguments: Keywords) -> Solution:
    asked, answer = _ask("solve", arguments)
    return Solution(kept(asked), **answer)


def distances(arguments: Keywords) -> Distances:
    asked, answer = _ask("distances", arguments)
    return _table(Distances, answer["distances"], asked, answer)


def series(arguments: Keywords) -> list[int] | list[Counts]:
    asked, answer = _ask("series", arguments)
    if answer["tables"] is not None:
        tables = enumerate(answer["tables"])
        return [_table(Counts, it, {**asked, "steps": moves}, answer) for moves, it in tables]
    log_note(answer["note"])
    return cast(list[int], answer["terms"])


def recurrence(arguments: Keywords) -> Recurrence:
    return Recurrence(**_ask("recurrence", arguments)[1])


@Rational.register
class _LowestTerms(NamedTuple):
    """Lets `Fraction` skip its quadratic-time gcd, which it does only for a `Rational`."""

    numerator: int
    denominator: int


def _number(answer: dict[str, Any]) -> Fraction | float:
    log_note(answer["note"])
    if answer["numerator"] is None:
        return cast(float, answer["decimal"])
    return Fraction(cast(Any, _LowestTerms(answer["numerator"], answer["denominator"])))


def number(name: str, arguments: Keywords) -> Fraction | float:
    """The answer of `chance` or `expect`."""
    return _number(_ask(name, arguments)[1])


def _ask_many(name: str, arguments: Keywords) -> tuple[Keywords, list[dict[str, Any]]]:
    """The question without its ends, and the fields of each query's answer by name."""
    file, asked = queries_file(arguments["queries"]), question({**arguments, "queries": None})
    board, keywords = split(asked)
    answers = _VERBS[name].ask_all((board, file), keywords)
    return asked, [dict(zip(_FIELDS[name], answer, strict=True)) for answer in answers]


def field_of_many(name: str, field: str, arguments: Keywords) -> list[Any]:
    _, answers = _ask_many(name, arguments)
    for answer in answers:
        log_note(answer["note"])
    return [answer[field] for answer in answers]


def number_of_many(name: str, arguments: Keywords) -> list[Fraction | float]:
    return [_number(answer) for answer in _ask_many(name, arguments)[1]]


def solve_many(arguments: Keywords) -> list[Solution]:
    asked, answers = _ask_many("solve", arguments)
    # A drawing marks the ends of the walk itself.
    shared = {**kept(asked), "start": "any", "to": "any"}
    return [Solution(shared, **answer) for answer in answers]


def sample(arguments: Keywords) -> Solution | list[Solution]:
    if arguments["count"] is None:
        return _ask_all("sample", arguments, 0)[0]
    return _ask_all("sample", arguments, _native.whole_number(arguments["count"], "count"))


def list_walks(arguments: Keywords) -> list[Solution]:
    walks = _ask_all("list", arguments, 0)
    if walks and walks[-1].status == "unreachable":
        log_note(walks.pop().note)
    return walks
