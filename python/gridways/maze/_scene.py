"""A maze as it stood when an answer was given, so that the answer is drawn on that."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._answers import Canvas, check_version
from .._types import Path
from . import _workers

PICKLE_VERSION = 2


class Scene:
    """It copies nothing. An edit leaves here what undoes it, and a link to the next scene."""

    __slots__ = ("_edit", "_file", "_native")

    def __init__(self, native: _native.Maze, file: bytes | None) -> None:
        self._native, self._file = native, file
        self._edit: tuple[_workers.State | None, Scene] | None = None

    def before_edit(self, state: _workers.State) -> "Scene":
        """The scene after an edit of the cell that is now in this state."""
        self._edit = state, Scene(self._native, self._file)
        return self._edit[1]

    def seen_as(self, view: _native.Maze) -> "Scene":
        """This scene for an agent of another size."""
        scene = Scene(view, self._file)
        scene._edit = None, self
        return scene

    def _restored(self) -> _native.Maze:
        states, scene = [], self
        while scene._edit is not None:
            state, scene = scene._edit
            if state is not None:
                states.append(state)
        if not states:
            return self._native
        copy = self._native.copy()
        copy.restore(states[::-1])
        return copy

    def _paint(self, canvas: Canvas, path: Path | None = None) -> bytes:
        cells = None if path is None else path.tolist()
        return self._restored().draw(canvas, self._file, cells, None, None)

    def _paint_heat(self, values: NDArray[np.float64], canvas: Canvas) -> bytes:
        return self._restored().draw(
            canvas, self._file, [], np.require(values, requirements="A"), None
        )

    def _paint_polyline(self, canvas: Canvas, points: NDArray[np.float64]) -> bytes:
        return self._restored().draw(canvas, self._file, [], None, points.tolist())

    def _paint_regions(self, canvas: Canvas, connectivity: int | None) -> bytes:
        return self._restored().draw_regions(canvas, connectivity)

    def __getstate__(self) -> tuple[int, tuple[Any, ...]]:
        return PICKLE_VERSION, tuple(_workers.save(self._restored()))

    def __setstate__(self, state: tuple[int, tuple[Any, ...]]) -> None:
        check_version(state[0], PICKLE_VERSION)
        self._native, self._file, self._edit = _workers.load(_workers.Saved(*state[1])), None, None


class SceneOfMany(Scene):
    """One of many mazes, which is built again only if its answer is drawn or pickled."""

    __slots__ = ("_mazes", "_number")

    def __init__(self, mazes: _native.Mazes, number: int) -> None:
        self._mazes, self._number, self._file = mazes, number, None

    def _restored(self) -> _native.Maze:
        return self._mazes.get(self._number)

    def __reduce__(self) -> tuple[Any, ...]:
        return Scene, (None, None), self.__getstate__()
