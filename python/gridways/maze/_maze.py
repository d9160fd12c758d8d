"""The prepared map."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import _files, _native
from .._answers import Canvas, Distances, Drawable, check_version, log_note, warn
from .._arrays import array_or_text
from .._attempts import attempt_text
from .._executors import in_chunks
from .._reading import Symbols, as_pairs
from .._types import Cell, Cells, Grid, Limits, Number, Path, Size, Unpack
from . import _workers
from ._agent import Asker, Placed, Sized, Sourced, asker, body_pairs, ends, read_file, sources
from ._answers import Count, Reached, Regions, Solution, Trace, Verdict
from ._inputs import initial_values, query_file, query_rows, spell_path
from ._scene import PICKLE_VERSION, Scene

T = TypeVar("T")
CutCorners: TypeAlias = Literal["never", "one", "always"]
StepCost: TypeAlias = Literal["entered", "mean"]
Unknown: TypeAlias = Literal["wall", "open"]
Anchor: TypeAlias = Literal["centre", "corner"]
ReachMethod: TypeAlias = Literal["auto", "backtrack", "union-find"]
SolveMethod: TypeAlias = Literal["auto", "bfs", "dijkstra", "astar", "jps"]
PathForm: TypeAlias = Literal["cells", "waypoints", "letters", "none"]
TraceMethod: TypeAlias = Literal["backtrack", "union-find", "bfs", "dijkstra", "astar", "jps"]

# A query takes microseconds, so fewer would not be worth their journey to a worker.
_MIN_CHUNK = 256


class Maze(Drawable):
    """A map and its rules of moving: build it once and ask often, from any number of threads.

    It prepares itself as the questions come. `index=True` goes further: seconds now, for
    microseconds a query. With `costs`, each number is the cost of entering its cell. The other
    keywords are the command line's flags: `wall`, `open` and the marks take a symbol or a list of
    them, and `cost` is a dict such as `{"W": 4}`.

    In each question `start` and `to` default to the cells marked in the grid, and `to` may be a
    list of cells of which any one will do. On a ROS map, `start_xy` and `to_xy` give them in
    metres. A question may have a `radius` or a `footprint` of its own: the maze keeps what it needs
    for each size, and an edit reaches them all.

    >>> room = Maze([[1, 1, 1], [1, 0, 1], [1, 1, 1]], moves=8, cut_corners="one")
    >>> room.solve((0, 0), (2, 2)).cost
    3.414213562373095
    """

    __slots__ = ("_has_default_moves", "_index", "_native", "_scene")

    def __init__(
        self,
        grid: Grid,
        *,
        moves: int | None = None,
        cut_corners: CutCorners | None = None,
        diagonal: float | None = None,
        step_cost: StepCost | None = None,
        radius: float | str | None = None,
        footprint: Size | None = None,
        unknown: Unknown | None = None,
        costs: bool = False,
        wall: Symbols | None = None,
        open: Symbols | None = None,
        start_mark: Symbols | None = None,
        goal_mark: Symbols | None = None,
        cost: Mapping[Any, float] | None = None,
        threshold: int | None = None,
        skip_lines: int | None = None,
        encoding: str | None = None,
        format: str = "auto",
        header: str = "auto",
        index: bool = False,
        **limits: Unpack[Limits],
    ) -> None:
        if isinstance(grid, np.ma.MaskedArray) and costs and grid.dtype.kind in "biuf":
            grid = grid.filled(0)
        source, name = _files.read(grid) if _files.is_file(grid) else (array_or_text(grid), None)
        legend = {"wall": wall, "open": open, "start_mark": start_mark, "goal_mark": goal_mark}
        terrain = {"costs": costs, "cost": cost, "step_cost": step_cost}
        layout = {"format": format, "header": header, "threshold": threshold, "unknown": unknown}
        text = {"skip_lines": skip_lines, "encoding": encoding}
        rules = {"moves": moves, "cut_corners": cut_corners, "diagonal": diagonal}
        options = as_pairs({**legend, **terrain, **layout, **text, **rules})
        options += body_pairs(radius, footprint)
        if isinstance(source, bytes):
            self._native, source = read_file(source, name, options, limits)
        else:
            self._native = _native.Maze(source, name, options, limits)
        warn(self.notes)
        self._scene = Scene(self._native, source if isinstance(source, bytes) else None)
        self._has_default_moves = moves is None
        self._index = bool(index)
        if index:
            self._native.build_index(limits)

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._native.size()

    @property
    def start(self) -> tuple[int, int]:
        """The marked start, or (0, 0)."""
        return self._native.marks()[0]

    @property
    def goals(self) -> list[tuple[int, int]]:
        """The marked goals."""
        return self._native.marks()[1]

    @property
    def notes(self) -> list[str]:
        """What the reader dropped or assumed. Each is logged as a warning too."""
        return self._native.notes()

    def is_open(self, cell: Cell) -> bool:
        """Whether the cell is on the map and no wall, and the maze's own agent fits there."""
        return self._native.is_open(cell)

    def set_open(self, cell: Cell, open: bool) -> None:
        """Opens or closes a cell. Later answers are right; an index is built again when needed.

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

        >>> Maze("...\\n.#.").line_of_sight((1, 0), (0, 2))
        False
        """
        return self._native.line_of_sight(start, to)

    def _asker(self, options: Sized) -> Asker:
        return asker(self._native, self._scene, options)

    def prepare(self, **limits: Unpack[Sized]) -> None:
        """Prepares for many questions now, so that none of them pays for it."""
        self._asker(limits).native.prepare(limits)

    def reach(
        self,
        start: Cell | None = None,
        to: Cells | None = None,
        *,
        method: ReachMethod = "auto",
        **limits: Unpack[Placed],
    ) -> bool:
        """Whether a goal can be reached from the start."""
        native = self._native
        # These two calls would take longer than a plain question does.
        if limits:
            start, to = ends(native, start, to, limits)
            native = self._asker(limits).native
        reachable, note = _native.maze_reach(native, (start, to), method, limits)
        log_note(note)
        return reachable

    def regions(
        self, *, connectivity: int | None = None, labels: bool = True, **limits: Unpack[Sized]
    ) -> Regions:
        """The connected regions. `connectivity` is 4 or 8; `labels=False` gives sizes alone."""
        who = self._asker(limits)
        sizes, table = _native.maze_regions(who.native, connectivity, bool(labels), limits)
        return Regions(who.scene, connectivity, len(sizes), sizes, table)

    def solve(
        self,
        start: Cell | None = None,
        to: Cells | None = None,
        *,
        method: SolveMethod = "auto",
        path: PathForm = "cells",
        nearest: bool = False,
        fewest_turns: bool = False,
        index: bool | None = None,
        any_angle: bool = False,
        anchor: Anchor | None = None,
        **limits: Unpack[Placed],
    ) -> Solution:
        """A shortest path to the nearest goal.

        `nearest` gets as close as it can to a goal that is out of reach. `fewest_turns` gives,
        of the shortest paths, one that changes direction least often. `any_angle` gives the
        shortest polyline, in `points`. `path="letters"` gives the steps as text, in `moves`.
        """
        native, scene = self._native, self._scene
        if limits:
            start, to = ends(native, start, to, limits)
            native, scene = self._asker(limits)
        index = self._index if index is None else index
        solving = (method, path, nearest, fewest_turns, index, (bool(any_angle), anchor))
        return Solution(scene, *_native.maze_solve(native, (start, to), solving, limits))

    def trace(
        self,
        start: Cell | None = None,
        to: Cells | None = None,
        *,
        method: TraceMethod = "astar",
        **limits: Unpack[Placed],
    ) -> Trace:
        """The cells that a search works on, in order. Its `draw("search.gif")` plays them."""
        start, to = ends(self._native, start, to, limits)
        who = self._asker(limits)
        return Trace(who.scene, *_native.maze_trace(who.native, (start, to), method, limits))

    def count(
        self,
        start: Cell | None = None,
        to: Cells | None = None,
        *,
        mod: Number | None = None,
        sample: Number | None = None,
        seed: Number | None = None,
        **limits: Unpack[Placed],
    ) -> Count:
        """The exact number of shortest paths, and `sample` of them drawn uniformly."""
        start, to = ends(self._native, start, to, limits)
        who = self._asker(limits)
        counting = (mod, sample, seed)
        return Count(who.scene, *_native.maze_count(who.native, (start, to), counting, limits))

    def distances(
        self,
        start: Cells | None = None,
        *,
        max_cost: float | None = None,
        reverse: bool = False,
        initial: Grid | None = None,
        **limits: Unpack[Sourced],
    ) -> Distances:
        """The cost of a shortest path to each cell, from the nearest of one or many starts.

        Cells past `max_cost` are out of reach. `reverse` measures the way from each cell to the
        starts. `initial` has a starting value of any sign for each cell, or inf for no start.

        >>> Maze([[1, 1, 9]], costs=True).distances((0, 2), reverse=True).path((0, 0)).tolist()
        [[0, 0], [0, 1], [0, 2]]
        """
        start = sources(self._native, start, limits)
        who = self._asker(limits)
        measuring = (start, max_cost, bool(reverse), initial_values(initial))
        field, flow, note = _native.maze_distances(who.native, measuring, limits)
        return Distances._of(field, who.scene._paint_heat, (0, 0), note, flow=flow)

    def cells_within(
        self,
        start: Cells | None = None,
        *,
        max_cost: float | None = None,
        reverse: bool = False,
        initial: Grid | None = None,
        **limits: Unpack[Sourced],
    ) -> Reached:
        """`distances` as a list of the cells within reach, in time for those cells alone.

        >>> Maze([[1, 1, 2, 1]], costs=True).cells_within(max_cost=3).costs.tolist()
        [0.0, 1.0, 3.0]
        """
        start = sources(self._native, start, limits)
        who = self._asker(limits)
        measuring = (start, max_cost, bool(reverse), initial_values(initial))
        return Reached(*_native.maze_cells_within(who.native, measuring, limits))

    def check(
        self,
        solution: Any,
        start: Cell | None = None,
        to: Cells | None = None,
        *,
        any_angle: bool = False,
        anchor: Anchor | None = None,
        lenient: bool = False,
        **limits: Unpack[Placed],
    ) -> Verdict:
        """Whether somebody's path is legal and shortest: cells, moves, a `Solution`, or its JSON.

        For answers that nobody vouches for, pass `lenient=True`: an unreadable one is then invalid
        and no error, and a string is never taken for the name of a file.
        """
        start, to = ends(self._native, start, to, limits)
        who = self._asker(limits)
        attempt, angle = attempt_text(solution, lenient, spell_path), (bool(any_angle), anchor)
        fields = _native.maze_check(who.native, attempt, (start, to), angle, bool(lenient), limits)
        return Verdict(*fields)

    def reach_many(
        self,
        queries: Any,
        *,
        method: ReachMethod = "auto",
        executor: Executor | None = None,
        **limits: Unpack[Sized],
    ) -> NDArray[np.bool_]:
        """`reach` for each query; see `solve_many`."""
        who = self._asker(limits)
        answers = self._batch(
            _native.maze_reach_many, queries, method, executor, who.native, limits
        )
        return np.array(answers, dtype=bool)

    def solve_many(
        self,
        queries: Any,
        *,
        method: SolveMethod = "auto",
        path: PathForm = "cells",
        nearest: bool = False,
        fewest_turns: bool = False,
        index: bool | None = None,
        any_angle: bool = False,
        anchor: Anchor | None = None,
        executor: Executor | None = None,
        **limits: Unpack[Sized],
    ) -> list[Solution]:
        """`solve` for each query, in order, on all cores or on an executor's workers.

        `queries` holds rows of `row, col, row, col` or pairs of cells, or is a frame or a file.

        >>> [found.steps for found in Maze("....").solve_many([[0, 0, 0, 3], [0, 2, 0, 1]])]
        [3, 1]
        """
        who = self._asker(limits)
        index = self._index if index is None else index
        solving = (method, path, nearest, fewest_turns, index, (bool(any_angle), anchor))
        answers = self._batch(
            _native.maze_solve_many, queries, solving, executor, who.native, limits
        )
        return [Solution(who.scene, *fields) for fields in answers]

    def count_many(
        self,
        queries: Any,
        *,
        mod: Number | None = None,
        sample: Number | None = None,
        seed: Number | None = None,
        executor: Executor | None = None,
        **limits: Unpack[Sized],
    ) -> list[Count]:
        """`count` for each query; see `solve_many`."""
        who = self._asker(limits)
        counting = (mod, sample, seed)
        answers = self._batch(
            _native.maze_count_many, queries, counting, executor, who.native, limits
        )
        return [Count(who.scene, *fields) for fields in answers]

    def _batch(
        self,
        verb: Callable[[_native.Maze, NDArray[np.int64], Any, Limits], list[T]],
        queries: Any,
        options: object,
        executor: Executor | None,
        native: _native.Maze,
        limits: Limits,
    ) -> list[T]:
        if file := query_file(queries):
            rows, moves = _native.queries_on(native, *file)
            if moves is not None and self._has_default_moves:
                native = native.with_moves(moves)
        else:
            rows = query_rows(queries)
        # A query off the map is refused here, where the library knows its place in the batch.
        if executor is None or not ((rows >= 0) & (rows < self.shape * 2)).all():
            return verb(native, rows, options, limits)
        packed = _workers.pack(native)
        ask = partial(_workers.ask, verb, packed)

        def task(part: slice, each: Limits) -> Callable[[], Any]:
            return partial(ask, rows[part], options, each)

        chunks = in_chunks(executor, len(rows), _MIN_CHUNK, task, limits, len(packed.text))
        return [answer for chunk in chunks for answer in chunk]

    def _paint(self, canvas: Canvas, path: Path | None = None) -> bytes:
        return self._scene._paint(canvas, path)

    # Answers in pickles of version 1 hold a maze in place of a scene, and call these two.
    def _paint_heat(self, values: NDArray[np.float64], canvas: Canvas) -> bytes:
        return self._scene._paint_heat(values, canvas)

    def _paint_regions(self, canvas: Canvas, connectivity: int | None) -> bytes:
        return self._scene._paint_regions(canvas, connectivity)

    def __repr__(self) -> str:
        def keyword(name: str, text: str) -> str:
            value = text if text.replace(".", "").isdigit() else repr(text or True)
            return f", {name.replace('-', '_')}={value}"

        pairs = [*self._native.rules(), self._native.agent()[1]]
        rules = "".join(keyword(*rule) for rule in pairs if rule)
        return f"Maze(<{self.shape[0]}x{self.shape[1]}>{rules})"

    def __getstate__(self) -> tuple[int, tuple[Any, ...], bool, bool]:
        saved = tuple(_workers.save(self._native))
        return PICKLE_VERSION, saved, self._has_default_moves, self._index

    def __setstate__(self, state: tuple[int, tuple[Any, ...], bool, bool]) -> None:
        version, saved, self._has_default_moves, self._index = state
        check_version(version, PICKLE_VERSION)
        saved = _workers.from_version_1(saved) if version == 1 else _workers.Saved(*saved)
        self._native = _workers.load(saved)
        self._scene = Scene(self._native, None)
