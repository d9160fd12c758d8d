"""A maze that is kept between questions: its cells, its edits and its pickle."""

from typing import Any

import numpy as np

from .. import _native
from .._answers import Canvas, Drawable, check_version
from .._keywords import Keywords, take
from .._options import Limits, Sized
from .._types import Cell, FloatArray, Grid, Unpack
from ._inputs import read_grid
from ._scene import Scene
from ._workers import PICKLE_VERSION, Saved, save, upgraded


class KeptMaze(Drawable):
    """The base of `Maze`, which adds the questions."""

    __slots__ = ("_index", "_native", "_scene")

    def _read(self, grid: Grid, keywords: Keywords, verb: str | None = None) -> None:
        self._index = bool(keywords.pop("index", False))
        self._scene = read_grid(grid, keywords, verb)
        self._native = self._scene.native
        if self._index:
            self._native.build_index(take(keywords, Limits))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._native.size()

    @property
    def start(self) -> tuple[int, int]:
        """The marked start, or (0, 0) if none is marked."""
        return self._native.marks()[0]

    @property
    def goals(self) -> list[tuple[int, int]]:
        """The marked goals."""
        return self._native.marks()[1]

    @property
    def notes(self) -> list[str]:
        """What the reader skipped, such as a title. Each is logged as a warning too."""
        return self._native.notes()

    def is_open(self, cell: Cell) -> bool:
        """Whether the cell is on the map and no wall, and the maze's own agent fits there."""
        return self._native.is_open(cell)

    def set_open(self, cell: Cell, open: bool) -> None:
        """Opens or closes a cell. Later answers reflect it; an index is rebuilt when needed.

        >>> from gridways.maze import Maze
        >>> corridor = Maze("S..E")
        >>> corridor.set_open((0, 1), False)
        >>> corridor.reach()
        False
        """
        self._record(cell)
        self._native.set_open(cell, bool(open))

    def cost(self, cell: Cell) -> float | None:
        """The cost of entering a cell: 1 without costs, and None on a wall or off the map."""
        return self._native.cost(cell)

    def set_cost(self, cell: Cell, cost: float) -> None:
        """On a map of costs, changes the cost of entering a cell; 0, inf and NaN close it."""
        self._record(cell)
        self._native.set_cost(cell, 0.0 if np.ma.is_masked(cost) else cost)

    def _record(self, cell: Cell) -> None:
        if state := self._native.state(cell):
            self._scene = self._scene.before_edit(state)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """On a ROS map, the cell at this point in metres."""
        return self._native.cell_at(x, y)

    def line_of_sight(self, start: Cell, to: Cell) -> bool:
        """Whether the line between two cells' centres is clear. It may touch a wall.

        >>> from gridways.maze import Maze
        >>> Maze("...\\n.#.").line_of_sight((1, 0), (0, 2))
        False
        """
        return self._native.line_of_sight(start, to)

    def prepare(self, **options: Unpack[Sized]) -> None:
        """Builds the tables that speed up searches now, so no later question waits for them."""
        self._native.prepare(options)

    def _paint(self, canvas: Canvas) -> bytes:
        return self._scene.draw(canvas)

    # The oldest pickles of a distance table name this method.
    def _paint_heat(self, values: FloatArray, canvas: Canvas) -> bytes:
        return self._scene._paint_heat(values, canvas)

    def __repr__(self) -> str:
        def keyword(name: str, text: str) -> str:
            value = text if text.replace(".", "").isdigit() else repr(text or True)
            return f", {name.replace('-', '_')}={value}"

        rules = "".join(keyword(*rule) for rule in _native.maze_rules(self._native))
        return f"Maze(<{self.shape[0]}x{self.shape[1]}>{rules})"

    def __getstate__(self) -> tuple[Any, ...]:
        return PICKLE_VERSION, tuple(save(self._native)), self._index

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        check_version(state[0], PICKLE_VERSION)
        version, saved, *flags, self._index = state
        saved = Saved(*saved) if version > 2 else upgraded(version, saved, *flags)
        self._native = _native.load_maze(saved)
        self._scene = Scene(self._native, None)
