"""Sharing a batch among the workers of a `concurrent.futures.Executor`."""

import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, TimeoutError
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._answers import Stacked
from ._keywords import Keywords
from ._progress import listener

T = TypeVar("T")

# Enough chunks to keep a large cluster busy, and few enough for its scheduler.
_MAX_CHUNKS = 256
# A maze is sent with every chunk. Fewer chunks are made if that would send more than this in all.
_MAX_CARRIED_BYTES = 64 << 20
_MIN_CHUNKS = 16


def in_chunks(
    executor: Executor | None,
    count: int,
    min_chunk: int,
    task: Callable[[slice, Keywords], Callable[[], T]],
    keywords: Keywords,
    carried_bytes: int = 1,
) -> list[T]:
    """The answers of the tasks for parts of `range(count)`, in order. The tasks must pickle."""
    if executor is None or count == 0:
        return [task(slice(0, count), keywords)()]
    progress = keywords.get("progress")
    report = None if progress is None else listener(progress)
    # The workers already run in parallel, so each takes one thread unless told otherwise.
    each = {**keywords, "threads": keywords.get("threads") or 1, "progress": None}
    chunks = min(_MAX_CHUNKS, max(_MIN_CHUNKS, _MAX_CARRIED_BYTES // carried_bytes))
    length = max(min_chunk, -(-count // chunks))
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


def generate_stacks(
    verb: _native.Verb,
    data_set: type[Stacked[Any]],
    keywords: Keywords,
    executor: Executor | None,
    min_chunk: int,
    extra: Sequence[str] = (),
) -> dict[str, Any]:
    """Runs a `generate` verb, and gives an array for each field of `data_set` and of `extra`."""
    names = [name for name in (*data_set._public(), *extra) if name not in data_set._SHARED]
    total = _native.whole_number(keywords.get("count", 1), "count")

    def task(part: slice, each: Keywords) -> Callable[[], list[NDArray[Any]]]:
        # Even an empty data set needs one item, which gives its arrays their shapes.
        count = max(part.stop - part.start, 1)
        return partial(verb.stack, None, {**each, "count": count}, names, count, part.start)

    # To make a distinct item, a worker must make all those before it, so one worker makes them all.
    min_chunk = total if keywords.get("distinct") else min_chunk
    stacks = zip(*in_chunks(executor, total, min_chunk, task, keywords), strict=True)
    return {name: joined(chunks)[:total] for name, chunks in zip(names, stacks, strict=True)}


def _run(task: Callable[[], T], _unique: str) -> T:
    """The unique argument stops Dask from merging equal tasks, of which one may be cancelled."""
    return task()


def joined(chunks: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Concatenates the chunks. A single chunk is returned without a copy."""
    return chunks[0] if len(chunks) == 1 else np.concatenate(chunks)


def _wait(future: Future[T]) -> T:
    # Poll, because on Windows Ctrl-C does not interrupt a wait that has no timeout.
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=0.2)
    return future.result()
