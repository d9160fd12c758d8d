"""`walks.list`, apart from the other verbs because its name hides the built-in one."""

import builtins

from .. import _native
from .._answers import log_note
from .._types import Cell, Number, Unpack
from ._answers import Solution
from ._question import kept, question
from ._verbs import Walking


def list(
    start: Cell | None = None,
    to: Cell | None = None,
    *,
    steps: Number | None = None,
    count: Number | None = None,
    **options: Unpack[Walking],
) -> builtins.list[Solution]:
    """The walks that `count` counts, in dictionary order; with `count=N` only the first N.

    If a limit stops the work, the last answer's `status` says so.

    >>> paths = list(board=(2, 3), piece="wazir", to=(1, 2), self_avoiding=True, path="letters")
    >>> [walk.moves for walk in paths]
    ['DRR', 'DRURD', 'RDR', 'RRD']
    """
    asked = question(options, start=start, to=to, steps=steps)
    most = None if count is None else _native.whole_number(count, "count")
    shared = kept(asked)
    walks = [Solution(shared, *fields) for fields in _native.walks_list(most, asked)]
    if walks[-1].status == "unreachable":
        log_note(walks.pop().note)
    return walks[:most]
