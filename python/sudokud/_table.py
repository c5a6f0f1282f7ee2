"""Columns of results, on their way out of the library."""
import ctypes
import dataclasses
import functools
import operator
from typing import Any

import numpy
from numpy.typing import NDArray

from ._grids import Form
from ._library import Column, Output, Type, lib

# So many strings are made at a time, which keeps the copies on the way in the processor's cache.
RUN = 2048
STATUS_NAMES = numpy.array([name.decode() for name in map(lib.sudokud_status_name, range(256)) if name], dtype=object)


@functools.cache
def columns_of(kind: type, grids: Type) -> list[tuple[str, bytes, Type]]:
    """For each attribute of that kind of result: its name, the library's field, and the type to ask for."""
    return [(each.name, each.metadata["field"], grids if each.metadata["type"] is Type.GRIDS else each.metadata["type"])
            for each in dataclasses.fields(kind) if each.metadata]


def output_for(columns: list[Any]) -> Output:
    """Each column is a tuple: its field, its type and its address."""
    return Output(ctypes.sizeof(Output), (Column * len(columns))(*columns), len(columns))


def take_texts(pointers: NDArray[Any]) -> list[str | None]:
    texts: list[str | None] = [None] * len(pointers)
    rows = numpy.flatnonzero(pointers)
    present = pointers[rows]
    found: Any = (ctypes.c_char_p * len(present)).from_address(present.ctypes.data)
    for row, text in zip(rows.tolist(), found[:]):
        texts[row] = text.decode(errors="replace")
    lib.sudokud_free_texts(present.ctypes.data, len(present))
    return texts


@functools.lru_cache(maxsize=8)
def cutter(width: int, count: int) -> Any:
    """Cuts a text into so many strings with a NUL after each, and an empty one. str.split() would look at every character."""
    return operator.itemgetter(*(slice(start, start + width - 1) for start in range(0, width * count, width)), slice(0))


def take_strings(rows: NDArray[Any]) -> list[str | None]:
    strings: list[str | None] = []
    for first in range(0, len(rows), RUN):
        run = rows[first:first + RUN]
        strings += cutter(rows.shape[1], len(run))(str(run.data, "ascii"))
        strings.pop()
    for row in numpy.flatnonzero(rows[:, 0] == 0).tolist():
        strings[row] = None
    return strings


def marks_as_flags(marks: Any, form: Form) -> NDArray[numpy.bool_]:
    """Pencil marks have a character for each cell and digit, which is a dot where the digit is ruled out."""
    text = "".join(each or "." * form.side**3 for each in ([marks] if form.single else marks))
    flags: NDArray[numpy.bool_] = numpy.frombuffer(text.encode(), numpy.uint8) != ord(".")
    return flags.reshape(*(() if form.single else (-1,)), *(form.shape or ()), form.side)


class Table:
    """The arrays that the library fills for many puzzles."""

    def __init__(self, kind: type, rows: int, form: Form) -> None:
        layouts: dict[Type, tuple[str, tuple[int, ...]]] = {
            Type.GRIDS: ("u1", form.shape or ()), Type.STRINGS: ("u1", (form.side**2 + 1,)),
            Type.BYTES: ("u1", ()), Type.COUNTS: ("u8", ()), Type.REALS: ("f8", ()), Type.TEXTS: ("uintp", ())}
        self.rows = rows
        self.columns = columns_of(kind, Type.GRIDS if form.shape else Type.STRINGS if form.side else Type.TEXTS)
        self.arrays: list[NDArray[Any]] = [numpy.empty((rows, *layouts[held][1]), layouts[held][0]) for _, _, held in self.columns]
        self.output = output_for([(field, held, array.ctypes.data) for (_, field, held), array in zip(self.columns, self.arrays)])

    @staticmethod
    def column(name: str, held: Type, array: NDArray[Any]) -> Any:
        if held is Type.BYTES:
            return STATUS_NAMES.take(array) if name == "status" else array.view(bool)
        return take_texts(array) if held is Type.TEXTS else take_strings(array) if held is Type.STRINGS else array

    def take(self) -> dict[str, Any]:
        """To be called once each time that the library has filled the arrays."""
        return {name: self.column(name, held, array) for (name, _, held), array in zip(self.columns, self.arrays)}


class Row:
    """The same for one grid alone, whose results are plain values. Making arrays would take longer than solving it."""
    HOLDERS: dict[Type, Any] = {Type.BYTES: ctypes.c_uint8, Type.COUNTS: ctypes.c_uint64, Type.REALS: ctypes.c_double, Type.TEXTS: ctypes.c_char_p}
    rows = 1

    def __init__(self, kind: type, form: Form) -> None:
        self.shape = form.shape or ()
        self.columns = columns_of(kind, Type.GRIDS if form.shape else Type.TEXTS)
        self.holders = [(self.HOLDERS.get(held) or ctypes.c_uint8 * form.side**2)() for _, _, held in self.columns]
        self.output = output_for([(field, held, ctypes.addressof(holder)) for (_, field, held), holder in zip(self.columns, self.holders)])

    def value(self, name: str, held: Type, holder: Any) -> Any:
        if held is Type.GRIDS:
            return numpy.ndarray(self.shape, numpy.uint8, holder)
        value = holder.value
        if held is Type.BYTES:
            return STATUS_NAMES[value] if name == "status" else bool(value)
        if held is Type.TEXTS and value is not None:
            lib.sudokud_free_texts(ctypes.addressof(holder), 1)
            return value.decode(errors="replace")
        return value

    def take(self) -> dict[str, Any]:
        return {name: self.value(name, held, holder) for (name, _, held), holder in zip(self.columns, self.holders)}
