"""Writes the packed format, version 1, as dungeon_pack() does."""

import math
import numbers
import struct
from collections.abc import Sequence
from typing import Optional

MAX_CELLS = 10**8
MAX_ROUTE_SUM = 10**18
LARGEST_EXACT_FLOAT = 2**53
STRUCT_CODES = {1: "b", 2: "h", 4: "i", 8: "q"}


def _items(value: object, what: str) -> Sequence[object]:
    """NumPy arrays are met through tolist(), so NumPy need not be installed."""
    items = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(items, Sequence) or isinstance(items, (str, bytes, bytearray)):
        raise TypeError(f"pack: {what} is {type(value).__name__}, not a list or an array")
    if not items:
        raise ValueError(f"pack: {what} is empty")
    return items


def _without_names(grid: object) -> object:
    """A DataFrame's cells. pandas gives these names to row labels that it turns into a column."""
    if not hasattr(grid, "to_numpy"):
        return grid
    first = next(iter(getattr(grid, "columns", ())), None)
    if first in ("Unnamed: 0", "index", "level_0"):
        raise ValueError(
            f"pack: the column {first!r} may hold row labels or cells: pass "
            f"frame.drop(columns={first!r}) to drop it, or frame.to_numpy() to keep it"
        )
    return grid.to_numpy()


def _cell(value: object, row: int, col: int) -> Optional[int]:
    if value is None or type(value) is int:
        return value
    place = f"pack: row {row}, col {col}: {value!r:.40}"
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{place} is not a number or None")
    if isinstance(value, numbers.Integral):
        return int(value)
    if not math.isfinite(value):
        raise ValueError(f"{place} is not a finite number (a wall is None, or a masked cell)")
    if value != math.floor(value):
        raise ValueError(f"{place} is a fraction: scale the values up and round them")
    if not isinstance(value, numbers.Rational) and abs(float(value)) >= LARGEST_EXACT_FLOAT:
        raise ValueError(f"{place} is too large to be exact as a float")
    return math.floor(value)


def pack(grid: object) -> bytes:
    """Packs nested lists, a two-dimensional NumPy array or a DataFrame, for any `grid` argument.

    A wall is None, or a masked cell. Fractions, NaN, booleans and ragged rows are refused.
    """
    items = _items(_without_names(grid), "the grid")
    rows = [_items(row, f"row {index}") for index, row in enumerate(items)]
    cols = len(rows[0])
    if len(rows) * cols > MAX_CELLS:
        raise ValueError(f"pack: a {len(rows)} x {cols} grid is past {MAX_CELLS} cells")
    cells: list[Optional[int]] = []
    for index, row in enumerate(rows):
        if len(row) != cols:
            raise ValueError(f"pack: row {index} has {len(row)} cells, but row 0 has {cols}")
        cells.extend(_cell(value, index, col) for col, value in enumerate(row))
    peak = max(filter(None, cells), key=abs, default=0)
    if abs(peak) * (len(rows) + cols - 1) > MAX_ROUTE_SUM:
        at_row, at_col = divmod(cells.index(peak), cols)
        raise ValueError(f"pack: row {at_row}, col {at_col} is too large: a sum could overflow")
    width = next(width for width in STRUCT_CODES if abs(peak) < 1 << 8 * width - 1)
    wall = -(1 << 8 * width - 1)
    return struct.pack(
        f"<4sBBxxII{len(cells)}{STRUCT_CODES[width]}",
        b"\x9dDGN", 1, width, len(rows), cols,
        *(wall if cell is None else cell for cell in cells),
    )
