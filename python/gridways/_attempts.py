"""Answers to be graded, as the text that the library reads."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _files
from ._errors import InputError
from ._keywords import Keywords


def is_lenient(arguments: Keywords) -> bool:
    return bool(arguments["lenient"] or arguments["extract"])


def attempt_text(attempt: Any, lenient: bool, spell: Callable[[Any], str]) -> bytes:
    """One attempt as text. `spell` writes an attempt that is not text already.

    A lenient grader never opens a file, or an answer could score by naming the answer key.
    """
    if not lenient:
        return _files.read(attempt)[0] if _files.is_file(attempt) else _encoded(spell(attempt))
    if _files.is_file(attempt):
        text = os.fspath(attempt) if isinstance(attempt, os.PathLike) else attempt
        return _encoded(text) if isinstance(text, str) else bytes(text)
    try:
        return _encoded(spell(attempt))
    except InputError:
        # No move begins with `<`, so the verdict is invalid and its reason names the type.
        return _encoded(f"<{type(attempt).__name__}>")


def attempts_of(
    attempts: Any, lenient: bool, spell: Callable[[Any], str]
) -> list[bytes] | tuple[bytes, str | None]:
    """Each attempt of a batch, or the file or text that holds them all."""
    if lenient and isinstance(attempts, str):
        return _encoded(attempts), None
    if _files.is_file(attempts):
        return _files.read(attempts)
    if not np.iterable(attempts):
        raise InputError("give a list of solutions, or a file with one a line")
    return [attempt_text(attempt, lenient, spell) for attempt in attempts]


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
