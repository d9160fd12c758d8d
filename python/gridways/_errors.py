"""The exceptions."""

import ast
from typing import Any, NamedTuple


class Reading(NamedTuple):
    """One way to read an ambiguous input, and the keyword arguments that choose it.

    A keyword whose value is None needs a value from you, such as the start.
    """

    meaning: str
    keywords: dict[str, Any]


def reading(meaning: str, literals: list[tuple[str, str]]) -> Reading:
    """Called by the native module, with each keyword's value as Python source."""
    keywords: dict[str, Any] = {}
    for name, literal in literals:
        value, earlier = ast.literal_eval(literal), keywords.get(name)
        if isinstance(earlier, dict):
            value = earlier | value
        elif earlier is not None:
            value = [*earlier, value] if isinstance(earlier, list) else [earlier, value]
        keywords[name] = value
    return Reading(meaning, keywords)


class InputError(ValueError):
    """Bad input. The message says where, what, and how to fix it.

    `code` names the fault for a program to match, such as "off-board" or "unreadable". If the input
    is ambiguous, `readings` has each way to read it: its `meaning`, and the `keywords` to pass.
    """

    __module__ = "gridways"
    code: str = "invalid-value"
    readings: tuple[Reading, ...] = ()


class TooLargeError(InputError):
    """Valid input that is past a stated limit or the memory allowed. No work was started."""

    __module__ = "gridways"
    code = "size-limit"


class MissingFileError(FileNotFoundError, InputError):
    """A path that names no file."""

    __module__ = "gridways"
    code = "io"


class StoppedError(RuntimeError):
    """A limit ended a question whose answer has no `status` to say so."""

    __module__ = "gridways"


class StateError(RuntimeError):
    """A call at the wrong time, such as on a `Planner` that another thread is advancing."""

    __module__ = "gridways"
