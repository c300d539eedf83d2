"""Spatial indexes, whose queries cost as much as there is nearby, whatever the game's unit of length."""

import math
from collections.abc import Iterator
from itertools import islice, product

Point = tuple[float, float, float]
_Cell = tuple[int, int, int]
_MAX_SCALES = 4
_SHORTEST = 1e-6


def _cell_size(reach: float) -> float:
    """A power of two, wide enough that a ball of this radius touches two cells on each axis at most."""
    return 2.0 ** math.ceil(math.log2(max(2 * reach, _SHORTEST)))


class _Grid:
    def __init__(self, size: float) -> None:
        self._size = size
        self._cells: dict[_Cell, dict[str, Point]] = {}
        self._cell_of: dict[str, _Cell] = {}

    def __len__(self) -> int:
        return len(self._cell_of)

    def put(self, key: str, point: Point) -> None:
        size = self._size
        cell = (int(point[0] // size), int(point[1] // size), int(point[2] // size))
        if self._cell_of.get(key) != cell:
            self.remove(key)
            self._cell_of[key] = cell
        self._cells.setdefault(cell, {})[key] = point

    def remove(self, key: str) -> None:
        if cell := self._cell_of.pop(key, None):
            del self._cells[cell][key]
            if not self._cells[cell]:
                del self._cells[cell]

    def near(self, centre: Point, reach: float) -> Iterator[tuple[float, str]]:
        size = self._size
        for cell in product(*({int((axis - reach) // size), int((axis + reach) // size)} for axis in centre)):
            if cell in self._cells:
                for key, point in self._cells[cell].items():
                    if (distance := math.dist(centre, point)) <= reach:
                        yield distance, key


class Points:
    """Finds the points within a distance. It keeps grids at a few of the scales that it was asked about."""

    def __init__(self) -> None:
        self.at: dict[str, Point] = {}
        self._grids: dict[float, _Grid] = {}

    def put(self, key: str, point: Point) -> None:
        self.at[key] = point
        for grid in self._grids.values():
            grid.put(key, point)

    def remove(self, key: str) -> None:
        self.at.pop(key, None)
        for grid in self._grids.values():
            grid.remove(key)

    def near(self, centre: Point, reach: float, most: int | None = None) -> list[tuple[float, str]]:
        """Each with its distance, the nearest first. With `most`, the search ends when it has found that many."""
        return sorted(islice(self._grid_for(reach).near(centre, reach), most))

    def _grid_for(self, reach: float) -> _Grid:
        size = _cell_size(reach)
        # A grid of a larger scale does the job too, and is better than building one more.
        wide_enough = [each for each in self._grids if each >= size]
        if wide_enough and (min(wide_enough) <= 2 * size or len(self._grids) == _MAX_SCALES):
            return self._grids[min(wide_enough)]
        if len(self._grids) == _MAX_SCALES:
            del self._grids[max(self._grids)]
        grid = self._grids[size] = _Grid(size)
        for key, point in self.at.items():
            grid.put(key, point)
        return grid


class Balls:
    """Finds the balls that hold a point. Each size has its own grid, so one huge ball does not slow the rest."""

    def __init__(self) -> None:
        self._reach: dict[str, tuple[float, float]] = {}
        self._grids: dict[float, _Grid] = {}

    def add(self, key: str, reach: float) -> None:
        """It is nowhere until it is moved."""
        self.remove(key)
        self._reach[key] = reach, _cell_size(reach)

    def move(self, key: str, point: Point | None) -> None:
        if key not in self._reach:
            return
        size = self._reach[key][1]
        if point:
            if size not in self._grids:
                self._grids[size] = _Grid(size)
            self._grids[size].put(key, point)
        elif size in self._grids:
            self._grids[size].remove(key)
            if not self._grids[size]:
                del self._grids[size]

    def remove(self, key: str) -> None:
        self.move(key, None)
        self._reach.pop(key, None)

    def holding(self, point: Point, most: int | None = None) -> list[str]:
        """The nearest first. With `most`, the search ends when it has found that many."""
        near = (each for size, grid in self._grids.items() for each in grid.near(point, size / 2))
        holding = ((distance, key) for distance, key in near if distance <= self._reach[key][0])
        return [key for _, key in sorted(islice(holding, most))]
