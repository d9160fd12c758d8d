"""Sharing a batch among the workers of a `concurrent.futures.Executor`."""

import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, TimeoutError
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._progress import listener
from ._types import Limits

T = TypeVar("T")

# Enough to keep a large cluster even, and few enough for its scheduler.
_MAX_CHUNKS = 256
# What every task carries is sent once a chunk, so a large load means fewer chunks.
_MAX_CARRIED_BYTES = 64 << 20
_MIN_CHUNKS = 16


def in_chunks(
    executor: Executor | None,
    count: int,
    least_chunk: int,
    task: Callable[[slice, Limits], Callable[[], T]],
    limits: Limits,
    carried_bytes: int = 1,
) -> list[T]:
    """The answers of the tasks for parts of `range(count)`, in order. The tasks must pickle."""
    if executor is None or count == 0:
        return [task(slice(0, count), limits)()]
    progress = limits.get("progress")
    report = None if progress is None else listener(progress)
    # The workers are the parallelism, so each takes one thread unless told otherwise.
    each: Limits = {**limits, "threads": limits.get("threads") or 1, "progress": None}
    chunks = min(_MAX_CHUNKS, max(_MIN_CHUNKS, _MAX_CARRIED_BYTES // carried_bytes))
    length = max(least_chunk, -(-count // chunks))
    parts = [slice(first, min(first + length, count)) for first in range(0, count, length)]
    futures: list[Future[T]] = []
    try:
        futures.extend(executor.submit(_run, task(part, each), uuid.uuid4().hex) for part in parts)
        answers = []
        for part, future in zip(parts, futures, strict=True):
            answers.append(_wait(future))
            if report is not None:
                report(None, part.stop, count)
        return answers
    finally:
        for future in futures:
            future.cancel()


def _run(task: Callable[[], T], _unique: str) -> T:
    """Dask gives equal tasks one key, so that cancelling one would cancel another caller's."""
    return task()


def joined(chunks: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """The chunks end to end; one alone is not copied."""
    return chunks[0] if len(chunks) == 1 else np.concatenate(chunks)


def _wait(future: Future[T]) -> T:
    # In short waits, because on Windows an endless one does not heed Ctrl-C.
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=0.2)
    return future.result()
