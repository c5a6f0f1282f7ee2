"""Columns of results, on their way out of the library."""
import ctypes
from typing import Any

import numpy
from numpy.typing import NDArray

from ._grids import RUN, Form
from ._library import Column, Output, Type, lib

STATUS_NAMES = numpy.array([name.decode() for name in map(lib.sudokud_status_name, range(256)) if name], dtype=object)


def take_texts(pointers: NDArray[Any]) -> list[str | None]:
    texts: list[str | None] = [None] * len(pointers)
    rows = numpy.flatnonzero(pointers)
    present = pointers[rows]
    found: Any = (ctypes.c_char_p * len(present)).from_address(present.ctypes.data)
    for row, text in zip(rows.tolist(), found[:]):
        texts[row] = text.decode(errors="replace")
    lib.sudokud_free_texts(present.ctypes.data, len(present))
    return texts


def take_strings(rows: NDArray[Any]) -> list[str | None]:
    missing = numpy.flatnonzero(rows[:, 0] == 0)
    rows[missing, :-1] = ord(" ")
    strings: list[str | None] = []
    for first in range(0, len(rows), RUN):
        strings += str(rows[first:first + RUN].data, "ascii").split("\0")[:-1]
    for row in missing.tolist():
        strings[row] = None
    return strings


class Table:
    """The arrays that the library fills. `columns` maps each of our names to a field and its type."""

    def __init__(self, columns: dict[str, tuple[str, Type]], rows: int, form: Form) -> None:
        grids = Type.GRIDS if form.shape else Type.STRINGS if form.side else Type.TEXTS
        layouts: dict[Type, tuple[str, tuple[int, ...]]] = {
            Type.GRIDS: ("u1", form.shape or ()), Type.STRINGS: ("u1", (form.side**2 + 1,)),
            Type.BYTES: ("u1", ()), Type.COUNTS: ("u8", ()), Type.REALS: ("f8", ()), Type.TEXTS: ("uintp", ())}
        self.single = form.single
        self.types = {name: grids if kind is Type.GRIDS else kind for name, (_, kind) in columns.items()}
        self.arrays: dict[str, NDArray[Any]] = {name: numpy.empty((rows, *layouts[kind][1]), layouts[kind][0]) for name, kind in self.types.items()}
        given = [Column(field.encode(), self.types[name], self.arrays[name].ctypes.data) for name, (field, _) in columns.items()]
        self.output = Output(ctypes.sizeof(Output), (Column * len(given))(*given), len(given))

    def column(self, name: str) -> Any:
        array, kind = self.arrays[name], self.types[name]
        if kind is Type.BYTES:
            return STATUS_NAMES[array] if name == "status" else array.view(bool)
        return take_texts(array) if kind is Type.TEXTS else take_strings(array) if kind is Type.STRINGS else array

    def take(self) -> dict[str, Any]:
        """To be called once, after the library has filled the arrays."""
        values = {name: self.column(name) for name in self.arrays}
        if self.single:
            return {name: first.item() if isinstance(first, numpy.generic) else first for name, (first,) in values.items()}
        return values
