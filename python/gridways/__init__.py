"""Can I get there, what is a shortest way, and how many ways are there?

Exact answers for mazes (`maze`), sliding puzzles (`tiles`) and pieces on boards (`walks`).

>>> from gridways import maze, tiles, walks
>>> maze.reach([[1, 1], [0, 9]])
True
>>> tiles.solve("8 6 7/2 5 4/3 0 1").length
31
>>> walks.count(to=(7, 7), steps=10)
515813

Every question also takes these keywords:

threads: the most threads to use; by default one per core.
time_limit: seconds for the question, or for each question of a batch.
memory_limit: bytes, or text such as "2G"; by default half of the machine's.
progress: a tqdm bar, or a function of `done` and `total` (None where it is not known).
"""

from . import maze, tiles, walks
from ._errors import InputError, MissingFileError, StateError, StoppedError, TooLargeError
from ._native import VERSION as _VERSION

__version__: str = _VERSION
__all__ = [
    "InputError",
    "MissingFileError",
    "StateError",
    "StoppedError",
    "TooLargeError",
    "maze",
    "tiles",
    "walks",
]
