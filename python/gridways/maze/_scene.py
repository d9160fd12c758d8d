"""A maze as it stood when an answer was given, so that later edits do not show in its drawing."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .. import _native
from .._answers import Canvas, check_version
from .._options import Body
from .._types import FloatArray
from ._workers import PICKLE_VERSION, Saved, save

_BODY = Body.__optional_keys__


class Scene:
    """A snapshot that shares the live maze and keeps an undo log.

    An edit stores the old state of its cells in the current scene, with a link to a new scene.
    """

    __slots__ = ("_body", "_edit", "_file", "native")

    def __init__(self, native: _native.Maze, file: bytes | None) -> None:
        self.native, self._file = native, file
        self._edit: tuple[_native.Undo | None, Scene] | None = None
        self._body: Mapping[str, Any] | None = None

    def after(self, undo: _native.Undo) -> "Scene":
        """Records what undoes an edit that has just been made, and returns the next scene."""
        self._edit = undo, Scene(self.native, self._file)
        return self._edit[1]

    def for_body(self, keywords: Mapping[str, Any]) -> "Scene":
        """This scene for the agent of one question, if its keywords give that agent a size."""
        if _BODY.isdisjoint(keywords):
            return self
        scene = Scene(self.native, self._file)
        scene._edit, scene._body = (None, self), body_in(keywords)
        return scene

    def restored(self) -> _native.Maze:
        """The maze with every later edit undone."""
        edits, scene = [], self
        while scene._edit is not None:
            undo, scene = scene._edit
            if undo is not None:
                edits.append(undo)
        if not edits and not self._body:
            return self.native
        return self.native.restored(edits[::-1], self._body or {})

    def draw(self, canvas: Canvas, path: object = None, **overlay: object) -> bytes:
        return self.restored().draw(canvas, self._file, {"path": path, **overlay})

    # The pickle of a distance table names this method.
    def _paint_heat(self, values: FloatArray, canvas: Canvas) -> bytes:
        return self.draw(canvas, path=[], heat=np.require(values, requirements="A"))

    def __getstate__(self) -> tuple[int, tuple[Any, ...]]:
        return PICKLE_VERSION, tuple(save(self.restored()))

    def __setstate__(self, state: tuple[int, tuple[Any, ...]]) -> None:
        check_version(state[0], PICKLE_VERSION)
        Scene.__init__(self, _native.load_maze(Saved(*state[1])), None)


class SceneOfMany(Scene):
    """One of many mazes, which is built again only if its answer is drawn or pickled."""

    __slots__ = ("_mazes", "_number")

    def __init__(self, mazes: _native.Mazes, number: int, body: Mapping[str, Any]) -> None:
        self._mazes, self._number, self._body, self._file = mazes, number, body, None

    def restored(self) -> _native.Maze:
        return self._mazes.get(self._number).restored([], self._body or {})

    def __reduce__(self) -> tuple[Any, ...]:
        return Scene, (None, None), self.__getstate__()


def body_in(keywords: Mapping[str, Any]) -> dict[str, Any]:
    return {name: keywords[name] for name in _BODY.intersection(keywords)}
