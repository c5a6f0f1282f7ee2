"""Puzzles in the caller's form, on their way into the library."""
import ctypes
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Union

import numpy
from numpy.typing import NDArray

from ._library import Grids

Puzzles = Union[str, bytes, Iterable[Any], NDArray[Any]]

# So many strings are converted at a time, which keeps the copies on the way in the processor's cache.
RUN = 2048


@dataclass(frozen=True)
class Form:
    """How the caller holds grids."""
    side: int  # 0 for strings that may be of any size
    shape: tuple[int, ...] | None = None  # of one grid in an array; None for strings
    single: bool = False


def is_text(item: object) -> bool:
    """None and NaN are how a table's column says that a string is missing."""
    return item is None or isinstance(item, (str, bytes)) or (isinstance(item, float) and math.isnan(item))


def encoded(item: object) -> bytes:
    if not is_text(item):
        raise TypeError(f"expected strings or an array of integers, not {type(item).__name__}")
    data = item.encode(errors="replace") if isinstance(item, str) else item if isinstance(item, bytes) else b""
    return data.replace(b"\0", "\N{SYMBOL FOR NULL}".encode())  # which the library refuses, where it would stop at a NUL


def joined(texts: list[Any]) -> tuple[NDArray[numpy.uint8], NDArray[numpy.intp]]:
    """The strings with a NUL before and after each, and where those are."""
    try:
        data = numpy.frombuffer("\0".join(["", *texts, ""]).encode(errors="replace"), numpy.uint8)
    except TypeError:
        data = numpy.empty(0, numpy.uint8)
    bounds = numpy.flatnonzero(data == 0)
    if len(bounds) != len(texts) + 1:
        data = numpy.frombuffer(b"\0".join([b"", *map(encoded, texts), b""]), numpy.uint8)
        bounds = numpy.flatnonzero(data == 0)
    return data, bounds


def read_strings(texts: list[Any], single: bool = False) -> tuple[Grids, Form]:
    pointers, buffers, classic = numpy.empty(len(texts), numpy.uintp), [], True
    for first in range(0, len(texts), RUN):
        data, bounds = joined(texts[first:first + RUN])
        pointers[first:first + RUN] = bounds[:-1].astype(numpy.uintp) + (data.ctypes.data + 1)
        classic = classic and bool((numpy.diff(bounds) == 82).all())
        buffers.append(data)
    grids = Grids(len(texts), strings=pointers.ctypes.data_as(ctypes.POINTER(ctypes.c_char_p)))
    grids.memory = pointers, buffers  # which must live as long as the pointers into it
    return grids, Form(9 if classic and texts else 0, single=single)


def side_of(shape: tuple[int, ...]) -> int:
    """0 if no grid has that shape."""
    side = math.isqrt(math.prod(shape))
    return side if side in range(4, 26) and any(side % box == 0 for box in (2, 3, 5) if box < side) and shape in ((side**2,), (side, side)) else 0


def read_array(given: NDArray[Any]) -> tuple[Grids, Form]:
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


def read_grids(given: Puzzles) -> tuple[Grids, Form]:
    if isinstance(given, (str, bytes)):
        return read_strings([given], single=True)
    if hasattr(given, "__array__"):
        array = numpy.asarray(given)
        if isinstance(given, numpy.ma.MaskedArray):
            array = numpy.where(given.mask, 0, array)
        if array.dtype.kind not in "SUOT" or array.ndim != 1:
            return read_array(array)
        given = array.tolist()
    items = given if isinstance(given, list) else list(given)
    return read_array(numpy.asarray(items)) if items and not is_text(items[0]) else read_strings(items)
