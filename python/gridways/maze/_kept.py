"""A maze that is kept between questions: its cells, its edits and its pickle."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._answers import Canvas, Drawable, check_version
from .._arrays import patch_array, table
from .._errors import InputError
from .._keywords import Keywords, take
from .._options import Limits
from .._types import Cell, Cells, FilePath, FloatArray, Grid, Values
from ._answers import Solution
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
    def starts(self) -> list[tuple[int, int]]:
        """All the marked starts."""
        return self._native.starts()

    @property
    def links(self) -> list[tuple[tuple[int, int], tuple[int, int], float, bool]]:
        """Each link's two cells, its cost, and whether it is one-way."""
        return self._native.links()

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

    def set_open(self, cell: Cells, open: bool | Values) -> None:
        """Opens or closes a cell, or an Nx2 array of cells with one value or one for each.

        >>> from gridways.maze import Maze
        >>> corridor = Maze("S..E")
        >>> corridor.set_open((0, 1), False)
        >>> corridor.reach()
        False
        """
        self._scene = self._scene.after(self._native.set_open(cell, open))

    def cost(self, cell: Cell) -> float | None:
        """The cost of entering a cell: 1 without costs, and None on a wall or off the map."""
        return self._native.cost(cell)

    def set_cost(self, cell: Cells, cost: float | Values) -> None:
        """On a map of costs, changes the cost of entering a cell; 0, inf and NaN close it.

        It also takes an Nx2 array of cells, with one cost or one for each.
        """
        cost = 0.0 if cost is np.ma.masked else cost
        self._scene = self._scene.after(self._native.set_cost(cell, cost))

    def patch(self, top_left: Cell, array: "Grid | KeptMaze") -> None:
        """Replaces a rectangle. Its numbers or characters mean what they did when this was built.

        >>> from gridways.maze import Maze
        >>> field = Maze([[0, 0, 0], [0, 0, 0]], wall=1)
        >>> field.patch((0, 1), [[1], [0]])
        >>> field.solve((0, 0), (0, 2)).steps
        4
        """
        if isinstance(array, KeptMaze):
            undo = self._native.patch(top_left, array._native)
        else:
            undo = self._native.patch(top_left, patch_array(array, self._native.has_costs()))
        self._scene = self._scene.after(undo)

    def add_link(self, start: Cell, to: Cell, cost: float = 1, one_way: bool = False) -> None:
        """Adds an extra step between two cells, such as stairs or a teleporter.

        >>> from gridways.maze import Maze
        >>> rooms = Maze("S.#.E")
        >>> rooms.add_link((0, 1), (0, 3), 2.5)
        >>> rooms.solve().cost
        4.5
        """
        self._scene = self._scene.after(self._native.add_link(start, to, cost, bool(one_way)))

    def remove_link(self, start: Cell, to: Cell) -> None:
        """Removes the links between two cells, in both directions."""
        self._scene = self._scene.after(self._native.remove_link(start, to))

    def save(self, out: FilePath, answer: NDArray[Any] | Solution | Iterable[Solution]) -> None:
        """Saves a table as .tif, .asc, .npy or .csv, or paths as .geojson, in this map's frame."""
        if isinstance(answer, np.ndarray) and answer.ndim == 2:
            is_whole = answer.dtype in (np.int32, np.uint32)
            self._native.save(
                out, np.require(answer, requirements="A") if is_whole else table(answer)
            )
            return
        paths = list(answer) if np.iterable(answer) else [answer]
        lines = []
        for it in paths:
            if not isinstance(it, Solution):
                raise InputError("give a table with a value for each cell, or solutions")
            points = None if it.path_xy is None else it.path_xy.tolist()
            lines.append((it.status, it.cost, it.metres, points))
        self._native.save(out, lines)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """On a map with a frame, the cell at this point in its coordinates."""
        return self._native.cell_at(x, y)

    def line_of_sight(self, start: Cell, to: Cell) -> bool:
        """Whether the line between two cells' centres is clear. It may touch a wall.

        >>> from gridways.maze import Maze
        >>> Maze("...\\n.#.").line_of_sight((1, 0), (0, 2))
        False
        """
        return self._native.line_of_sight(start, to)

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
