"""Who asks: an agent's size, and on a ROS map its ends in metres."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from .. import _files, _native
from .._errors import InputError
from .._reading import Pairs
from .._types import Cell, Cells, Limits, Size
from ._scene import Scene

Points: TypeAlias = Sequence[float] | Sequence[Sequence[float]] | NDArray[Any]


class Sized(Limits, total=False):
    radius: float | str | None
    footprint: Size | None


class Sourced(Sized, total=False):
    start_xy: Points | None


class Placed(Sourced, total=False):
    to_xy: Points | None


class Asker(NamedTuple):
    native: _native.Maze
    scene: Scene


def body_pairs(radius: float | str | None, footprint: Size | None) -> Pairs:
    if radius is not None and footprint is not None:
        raise InputError("an agent has one shape; give `radius` or `footprint`")
    if footprint is None:
        return [] if radius is None else [("radius", str(radius))]
    sides = footprint if np.iterable(footprint) and not isinstance(footprint, str) else [footprint]
    return [("footprint", "x".join(map(str, sides)))]


def asker(native: _native.Maze, scene: Scene, options: Sized) -> Asker:
    """Takes `radius` and `footprint` out of `options`, which leaves the limits."""
    for option, value in body_pairs(options.pop("radius", None), options.pop("footprint", None)):
        native = native.for_body(option, value)
        scene = scene.seen_as(native)
    return Asker(native, scene)


def ends(
    native: _native.Maze, start: Cell | None, to: Cells | None, options: Placed
) -> tuple[Cell | None, Cells | None]:
    """Takes `start_xy` and `to_xy` out of `options`, and gives the ends as cells."""
    goals = _cells(native, "to", to, options.pop("to_xy", None))
    return cast("Cell | None", sources(native, start, options)), goals


def sources(native: _native.Maze, start: Cells | None, options: Sourced) -> Cells | None:
    """The same for `start_xy` alone."""
    return _cells(native, "start", start, options.pop("start_xy", None))


def _cells(native: _native.Maze, name: str, cells: Cells | None, xy: Points | None) -> Cells | None:
    if xy is None:
        return cells
    if cells is not None:
        raise InputError(f"give `{name}` or `{name}_xy`, not both")
    try:
        points = np.asarray(xy, np.float64)
    except (TypeError, ValueError):
        points = np.empty(0)
    if points.ndim not in (1, 2) or points.shape[-1] != 2:
        raise InputError(f"`{name}_xy` is (x, y) in metres, or a list of those")
    found = [native.cell_at(x, y) for x, y in points.reshape(-1, 2)]
    return found[0] if points.ndim == 1 else found


def read_file(
    file: bytes, name: str | None, options: Pairs, limits: Limits
) -> tuple[_native.Maze, bytes]:
    """A file's maze, and the bytes that hold its cells: for a ROS map, those of its image."""
    path = _native.Maze.ros_image(file, name, options)
    if path is None:
        return _native.Maze(file, name, options, limits), file
    if name is None:
        raise InputError("this ROS map names its image by a path; give the path of the .yaml file")
    image, name = _files.read(Path(name).parent / path)
    return _native.Maze.of_ros_map(file, image, name, options, limits), image
