"""Puzzles in the caller's form, on their way into the library."""
import contextlib
import ctypes
import functools
import math
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple, Union

import numpy
from numpy.typing import NDArray

from ._library import Grids

Puzzles = Union[str, bytes, Iterable[Any], NDArray[Any]]

# Puzzles once they are gathered: one string, a list of strings, or an array of integers.
Held = Union[bytes, list[Any], NDArray[Any]]

BARE_BYTES = 81 + 1


class Form(NamedTuple):
    """How the caller holds grids."""
    side: int  # 0 for strings that may be of any size
    shape: tuple[int, ...] | None = None  # of one grid in an array; None for strings
    single: bool = False


def is_missing(item: object) -> bool:
    """These are how a table says so. Whoever has a pandas.NA has imported pandas."""
    return item is None or (isinstance(item, (float, numpy.floating)) and math.isnan(item)) or item is getattr(sys.modules.get("pandas"), "NA", None)


def is_text(item: object) -> bool:
    return isinstance(item, (str, bytes)) or is_missing(item)


def encoded(item: object) -> bytes:
    if not is_text(item):
        raise TypeError(f"expected strings or an array of integers, not {type(item).__name__}")
    data = item.encode(errors="replace") if isinstance(item, str) else item if isinstance(item, bytes) else b""
    return data.replace(b"\0", "\N{SYMBOL FOR NULL}".encode())  # which the library refuses, where it would stop at a NUL


def joined(texts: list[Any]) -> NDArray[numpy.uint8]:
    """Each string with a NUL after it. They are looked at one by one only if some is no `str`, or has a NUL of its own."""
    with contextlib.suppress(TypeError):
        data = numpy.frombuffer("\0".join([*texts, ""]).encode(errors="replace"), numpy.uint8)
        if len(data) - numpy.count_nonzero(data) == len(texts):
            return data
    return numpy.frombuffer(b"\0".join([*map(encoded, texts), b""]), numpy.uint8)


def are_bare(data: NDArray[numpy.uint8], count: int) -> bool:
    """True if each is 81 digits and dots. That is a plain 9x9 or nothing, so its results can have a fixed width, which is quicker."""
    return (len(data) == BARE_BYTES * count > 0 and not data[BARE_BYTES - 1::BARE_BYTES].any()
            and numpy.count_nonzero(data < ord(".")) == count and bool(data.max() <= ord("9")))


def read_strings(texts: list[Any]) -> tuple[Grids, Form]:
    data = joined(texts)
    bare = are_bare(data, len(texts))
    starts = numpy.arange(0, len(data), BARE_BYTES) if bare else numpy.append(0, numpy.flatnonzero(data == 0) + 1)
    pointers = starts + data.ctypes.data
    grids = Grids(len(texts), strings=pointers.ctypes.data_as(ctypes.POINTER(ctypes.c_char_p)))
    grids.memory = pointers, data  # which must live as long as the pointers into it
    return grids, Form(9 if bare else 0)


@functools.cache
def side_of(shape: tuple[int, ...]) -> int:
    """0 if no grid has that shape."""
    side = math.isqrt(math.prod(shape))
    return side if side in range(4, 26) and any(side % box == 0 for box in (2, 3, 5) if box < side) and shape in ((side**2,), (side, side)) else 0


def without_missing_cells(given: NDArray[Any]) -> NDArray[Any]:
    """Integers of which some are missing come from pandas 1 as objects, and from pandas 2 as floats."""
    if given.dtype.kind == "O":
        return numpy.array([0 if is_missing(cell) else cell for cell in given.flat]).reshape(given.shape)
    if given.dtype.kind == "f" and numpy.isnan(given).any():
        filled = numpy.nan_to_num(given).clip(-1, 255)
        if (filled == filled.round()).all():
            return numpy.asarray(filled, numpy.int16)
    return given


def read_array(given: NDArray[Any]) -> tuple[Grids, Form]:
    given = without_missing_cells(given)
    if given.dtype.kind not in "iu":
        raise TypeError(f"expected strings or an array of integers, not an array of {given.dtype}")
    single = not side_of(given.shape[1:])
    shape = given.shape if single else given.shape[1:]
    if not side_of(shape):
        raise ValueError(f"expected an array of shape (n, 81) or (n, 9, 9), or the like for another size, not {given.shape}")
    array = numpy.require(given, given.dtype.newbyteorder("="), ["C_CONTIGUOUS", "ALIGNED"])
    grids = Grids(1 if single else len(array), array.ctypes.data, array.itemsize)
    grids.memory = array
    return grids, Form(side_of(shape), shape, single)


def read_grids(held: Held) -> tuple[Grids, Form]:
    if isinstance(held, bytes):
        return Grids(1, None, 0, (ctypes.c_char_p * 1)(held)), Form(0, single=True)
    return read_strings(held) if isinstance(held, list) else read_array(held)


def stacked(grids: list[Any], first: Any) -> NDArray[Any]:
    """Parquet gives a grid as an array of arrays. A missing grid is filled with a number that no cell may have, and so becomes an error."""
    def nested(grid: Any) -> Any:
        return grid.tolist() if isinstance(grid, numpy.ndarray) and grid.dtype.kind == "O" else grid
    absent = numpy.full(numpy.shape(nested(first)), 255, numpy.uint8)
    return numpy.asarray([absent if is_missing(grid) else nested(grid) for grid in grids])


def gather(given: Puzzles) -> Held:
    if is_text(given):
        return encoded(given)
    if hasattr(given, "__array__"):
        array = numpy.asarray(given)
        if isinstance(given, numpy.ma.MaskedArray):
            array = numpy.where(given.mask, 0, array)
        is_empty_column = array.dtype.kind == "f" and numpy.isnan(array).all()  # pandas cannot know that it is one of strings
        if array.ndim != 1 or not (array.dtype.kind in "SUOT" or is_empty_column):
            return array
        given = array.tolist()
    items = given if isinstance(given, list) else list(given)
    first = next((item for item in items if not is_missing(item)), "")
    if is_text(first):
        return items
    return stacked(items, first) if numpy.ndim(first) else numpy.asarray(items)
