from collections.abc import Mapping
from pathlib import Path as FileName
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._answers import Canvas
from ._types import Path, Status
from .tiles._answers import TableSet

__all__ = [
    "VERSION",
    "Board",
    "Maze",
    "is_scenario",
    "maze_check",
    "maze_count",
    "maze_count_many",
    "maze_distances",
    "maze_generate",
    "maze_reach",
    "maze_reach_many",
    "maze_regions",
    "maze_solve",
    "maze_solve_many",
    "queries_on",
    "tables_build",
    "tables_clear",
    "tables_list",
    "tiles_check",
    "tiles_count",
    "tiles_count_many",
    "tiles_generate",
    "tiles_judge",
    "tiles_reach",
    "tiles_solve",
    "tiles_solve_many",
    "walks_chance",
    "walks_count",
    "walks_distances",
    "walks_draw",
    "walks_draw_table",
    "walks_reach",
    "walks_recurrence",
    "walks_sample",
    "walks_series",
    "walks_solve",
    "whole_number",
]

_Keywords: TypeAlias = Mapping[str, object]
_Note: TypeAlias = str | None
_Pair: TypeAlias = tuple[int, int]
_Two: TypeAlias = tuple[object, object]
_Three: TypeAlias = tuple[object, object, object]
_Four: TypeAlias = tuple[object, object, object, object]
_Five: TypeAlias = tuple[object, object, object, object, object]
_Rows: TypeAlias = NDArray[np.int64]

VERSION: str

def whole_number(value: object, name: str) -> int: ...

@final
class Maze:
    def __new__(
        cls,
        source: bytes | NDArray[Any],
        name: str | None,
        reading: _Four,
        rules: _Two,
        limits: _Keywords,
    ) -> Maze: ...
    def size(self) -> _Pair: ...
    def rules(self) -> tuple[int, str, bool]: ...
    def marks(self) -> tuple[_Pair, list[_Pair]]: ...
    def set_marks(self, start: _Pair, goals: list[_Pair] | tuple[_Pair, ...]) -> None: ...
    def is_open(self, place: object) -> bool: ...
    def set_open(self, place: object, open: bool) -> None: ...
    def set_cost(self, place: object, cost: float) -> None: ...
    def build_index(self, limits: _Keywords) -> int: ...
    def save(self) -> bytes: ...
    def draw(
        self,
        canvas: Canvas,
        file: bytes | None,
        path: list[list[int]] | None,
        heat: NDArray[np.float64] | None,
    ) -> bytes: ...
    def draw_regions(self, canvas: Canvas, connectivity: int | None) -> bytes: ...

_MazeSolution: TypeAlias = tuple[Status, float | None, int | None, int | None, Path | None, _Note]
_MazeCount: TypeAlias = tuple[Status, float | None, int | None, list[Path] | None, _Note]

def is_scenario(file: bytes, name: str | None) -> bool: ...
def queries_on(maze: Maze, file: bytes, name: str | None) -> _Rows: ...
def maze_reach(maze: Maze, ends: _Two, method: str, limits: _Keywords) -> tuple[bool, _Note]: ...
def maze_reach_many(maze: Maze, rows: _Rows, method: str, limits: _Keywords) -> list[bool]: ...
def maze_regions(
    maze: Maze, connectivity: int | None, labels: bool, limits: _Keywords
) -> tuple[NDArray[np.uint32], NDArray[np.uint32] | None]: ...
def maze_solve(maze: Maze, ends: _Two, solving: _Five, limits: _Keywords) -> _MazeSolution: ...
def maze_solve_many(
    maze: Maze, rows: _Rows, solving: _Five, limits: _Keywords
) -> list[_MazeSolution]: ...
def maze_count(maze: Maze, ends: _Two, counting: _Three, limits: _Keywords) -> _MazeCount: ...
def maze_count_many(
    maze: Maze, rows: _Rows, counting: _Three, limits: _Keywords
) -> list[_MazeCount]: ...
def maze_distances(
    maze: Maze, start: object, limits: _Keywords
) -> tuple[NDArray[np.float64], _Note]: ...
def maze_check(
    maze: Maze, attempt: bytes, ends: _Two, limits: _Keywords
) -> tuple[bool, bool, float | None, float | None, int | None, str | None, _Note]: ...
def maze_generate(
    first: int, count: int, making: _Four, limits: _Keywords
) -> tuple[NDArray[np.uint8], _Rows]: ...

@final
class Board:
    def __new__(cls, text: bytes, name: str | None = None) -> Board: ...
    def __getnewargs__(self) -> tuple[bytes]: ...
    @staticmethod
    def from_array(tiles: NDArray[np.uint32]) -> Board: ...
    @staticmethod
    def read_all(file: bytes, name: str | None) -> list[Board]: ...
    def draw(
        self, canvas: Canvas, target: Board | str, letters: str, moves: str | None
    ) -> bytes: ...

_TilesSolution: TypeAlias = tuple[
    Status, int | None, str | None, bool | None, int | None, int | None, _Note
]
_TilesCount: TypeAlias = tuple[Status, int | None, int | None, list[str] | None, _Note]
_TableInfo: TypeAlias = tuple[_Pair, _Pair, TableSet, int, FileName | None, bool]

def tiles_judge(file: bytes, name: str | None, limits: _Keywords) -> list[bool]: ...
def tiles_reach(board: Board, target: Board | str, method: str, limits: _Keywords) -> bool: ...
def tiles_solve(board: Board, puzzle: _Three, method: str, limits: _Keywords) -> _TilesSolution: ...
def tiles_solve_many(
    boards: list[Board], puzzle: _Three, method: str, limits: _Keywords
) -> list[_TilesSolution]: ...
def tiles_count(board: Board, puzzle: _Three, list: bool, limits: _Keywords) -> _TilesCount: ...
def tiles_count_many(
    boards: list[Board], puzzle: _Three, list: bool, limits: _Keywords
) -> list[_TilesCount]: ...
def tiles_check(
    board: Board, attempt: bytes, target: Board | str, letters: str, limits: _Keywords
) -> tuple[bool, int | None, int | None, str | None]: ...
def tiles_generate(
    first: int, count: int, making: _Five, limits: _Keywords
) -> NDArray[np.uint32]: ...
def tables_list(which: _Three) -> list[_TableInfo]: ...
def tables_build(which: _Three, limits: _Keywords) -> _TableInfo: ...
def tables_clear(which: _Three) -> list[_TableInfo]: ...

_Walk: TypeAlias = tuple[Status, int | None, Path | None, _Note]

def walks_count(keywords: _Keywords) -> tuple[int | NDArray[np.object_], _Pair, _Note]: ...
def walks_reach(keywords: _Keywords) -> tuple[bool, _Note]: ...
def walks_solve(keywords: _Keywords) -> _Walk: ...
def walks_sample(count: int, keywords: _Keywords) -> list[_Walk]: ...
def walks_distances(keywords: _Keywords) -> tuple[NDArray[np.float64], _Pair, _Note]: ...
def walks_series(keywords: _Keywords) -> tuple[list[int], _Note]: ...
def walks_recurrence(
    keywords: _Keywords,
) -> tuple[int, list[int], list[int], list[int], list[int], str, str, _Note]: ...
def walks_chance(keywords: _Keywords) -> tuple[int, int, _Note]: ...
def walks_draw(keywords: _Keywords, walk: list[list[int]], canvas: Canvas) -> bytes: ...
def walks_draw_table(keywords: _Keywords, of_counts: bool, canvas: Canvas) -> bytes: ...
