"""Puzzles in the caller's form on their way in, and columns of results on their way out."""
import ctypes
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Union

import numpy
from numpy.typing import NDArray

from ._library import Column, Grids, Output, Type, lib

Puzzles = Union[str, Iterable[str], NDArray[Any]]

STATUS_NAMES = numpy.array([name.decode() for name in map(lib.sudokud_status_name, range(256)) if name], dtype=object)


@dataclass(frozen=True)
class Form:
    """How the caller holds grids. `shape` is that of one grid in an array, and None for strings."""
    shape: tuple[int, ...] | None
    single: bool = False

    @property
    def side(self) -> int:
        return math.isqrt(math.prod(self.shape)) if self.shape else 0


def read_strings(texts: list[Any]) -> Grids:
    if not all(isinstance(text, str) and "\0" not in text for text in texts):
        raise TypeError("expected a string, strings with no NUL in them, or a NumPy array of integers")
    return Grids(len(texts), strings=(ctypes.c_char_p * len(texts))(*map(str.encode, texts)))


def read_grids(given: Puzzles) -> tuple[Grids, Form]:
    if isinstance(given, str):
        return read_strings([given]), Form(None, single=True)
    if not isinstance(given, numpy.ndarray) or given.dtype.kind in "UO":
        return read_strings(list(given)), Form(None)
    if given.dtype.kind not in "iu":
        raise TypeError(f"expected an array of integers, not of {given.dtype}")
    form = Form(given.shape[1:])
    if form.side < 4 or form.shape not in ((form.side**2,), (form.side, form.side)):
        raise ValueError(f"expected an array of shape (n, 81) or (n, 9, 9), or the like for another size, not {given.shape}; "
                         "one grid needs a first axis too, as in grid[None]")
    array = numpy.require(given, given.dtype.newbyteorder("="), ["C_CONTIGUOUS", "ALIGNED"])
    grids = Grids(len(array), array.ctypes.data, array.itemsize)
    grids.array = array  # which must live as long as the pointer to it
    return grids, form


class Table:
    """The arrays that the library fills. `columns` maps each of our names to a field and its type."""

    def __init__(self, columns: dict[str, tuple[str, Type]], rows: int, form: Form) -> None:
        self.columns, self.form = columns, form
        self.types = {name: Type.TEXTS if kind is Type.GRIDS and not form.shape else kind for name, (_, kind) in columns.items()}
        dtypes = {Type.GRIDS: "u1", Type.BYTES: "u1", Type.COUNTS: "u8", Type.REALS: "f8", Type.TEXTS: "uintp"}
        self.arrays: dict[str, NDArray[Any]] = {
            name: numpy.empty((rows, *(form.shape or ())) if kind is Type.GRIDS else rows, dtypes[kind]) for name, kind in self.types.items()}
        given = [Column(field.encode(), self.types[name], self.arrays[name].ctypes.data) for name, (field, _) in columns.items()]
        self.output = Output(ctypes.sizeof(Output), (Column * len(given))(*given), len(given))

    def take_texts(self, pointers: NDArray[Any]) -> list[str | None]:
        texts: list[str | None] = [None] * len(pointers)
        rows = numpy.flatnonzero(pointers)
        present = pointers[rows]
        for row, text in zip(rows.tolist(), (ctypes.c_char_p * len(present)).from_address(present.ctypes.data)):
            texts[row] = text.decode(errors="replace")
        lib.sudokud_free_texts(present.ctypes.data, len(present))
        return texts

    def take(self) -> dict[str, Any]:
        """To be called once, after the library has filled the arrays."""
        values: dict[str, Any] = {}
        for name, array in self.arrays.items():
            if self.types[name] is Type.TEXTS:
                values[name] = self.take_texts(array)
            elif self.types[name] is Type.BYTES:
                values[name] = STATUS_NAMES.take(array) if name == "status" else array.view(bool)
            else:
                values[name] = array
        if self.form.single:
            return {name: column[0] if isinstance(column, list) else column.item(0) for name, column in values.items()}
        return values
