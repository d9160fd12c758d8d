"""Turns the value of `progress`, a tqdm bar or a function, into one kind of callback."""

from collections.abc import Callable
from typing import Any, TypeAlias

from ._errors import InputError

Listener: TypeAlias = Callable[[str | None, int, int | None], object]


def listener(progress: Any) -> Listener:
    """A function of the stage, the units done and their total."""
    # Accept `bar.update` as well as the bar itself.
    bar = progress.__self__ if _is_update_of_bar(progress) else progress
    if _is_bar(bar):
        return lambda stage, done, total: _show(bar, stage, done, total)
    if callable(progress):
        return lambda _stage, done, total: progress(done, total)
    raise InputError("progress: give a tqdm bar, or a function of done and total")


def _is_bar(value: object) -> bool:
    return all(hasattr(value, name) for name in ("n", "total", "update"))


def _is_update_of_bar(value: object) -> bool:
    return getattr(value, "__name__", "") == "update" and _is_bar(getattr(value, "__self__", None))


def _show(bar: Any, stage: str | None, done: int, total: int | None) -> None:
    if hasattr(bar, "set_postfix_str"):
        bar.set_postfix_str(stage or "", refresh=False)
    bar.total = total
    bar.update(done - bar.n)
