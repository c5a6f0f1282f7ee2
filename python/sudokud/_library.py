"""The structs and functions of sudokud.h, and calling them so that Ctrl-C is honoured."""
import ctypes
import errno
import os
import threading
import time
from collections.abc import Callable
from ctypes import POINTER, c_char_p, c_double, c_int, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from enum import IntEnum
from pathlib import Path
from typing import Any, Protocol

UNLIMITED = 2**64 - 1
QUICK_MS = 5


class Type(IntEnum):
    GRIDS, BYTES, COUNTS, REALS, TEXTS, STRINGS = range(6)


class Options(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("max_solutions", c_uint64), ("timeout_ms", c_uint64), ("box_rows", c_uint32), ("box_columns", c_uint32),
                ("cancel", POINTER(c_int)), ("rules", c_char_p), ("method", c_char_p), ("symmetry", c_char_p), ("seed", POINTER(c_uint64)),
                ("max_rating", c_double), ("copies", c_uint32), ("all", c_uint32), ("seed_used", POINTER(c_uint64)),
                ("rows_done", POINTER(c_size_t))]


class Grids(ctypes.Structure):
    _fields_ = [("count", c_size_t), ("cells", c_void_p), ("cell_bytes", c_uint32), ("strings", POINTER(c_char_p))]


class Input(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("side", c_uint32), ("puzzles", Grids), ("answers", Grids), ("against", Grids)]


class Column(ctypes.Structure):
    _fields_ = [("field", c_char_p), ("type", c_int32), ("values", c_void_p)]


class Output(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("columns", POINTER(Column)), ("column_count", c_size_t), ("failure", ctypes.c_char * 256)]


class Request(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("count", c_size_t), ("side", c_uint32), ("levels", c_uint32), ("fewest_clues", c_uint32),
                ("most_clues", c_uint32), ("least_rating", c_double), ("most_rating", c_double), ("technique", c_char_p)]


lib = ctypes.CDLL(str(Path(__file__).with_name("libsudokud.so.1")), use_errno=True)
lib.sudokud_create.restype = c_void_p
lib.sudokud_destroy.argtypes = [c_void_p]
lib.sudokud_rows_each.argtypes = [c_char_p, POINTER(Options)]
lib.sudokud_rows_each.restype = c_uint32
lib.sudokud_run.argtypes = [c_void_p, c_char_p, POINTER(Input), POINTER(Options), POINTER(Output)]
lib.sudokud_generate.argtypes = [c_void_p, POINTER(Request), POINTER(Options), POINTER(Output)]
lib.sudokud_free_texts.argtypes = [c_void_p, c_size_t]
lib.sudokud_status_name.restype = lib.sudokud_version.restype = c_char_p


class Results(Protocol):
    output: Output

    def take_early(self, rows_done: int) -> None: ...

    def take(self) -> dict[str, Any]: ...


# A call into the library, which still lacks its solver. It returns an errno value.
Call = Callable[[int | None], int]


def conclude(error: int, results: Results) -> dict[str, Any]:
    if error:
        cause = results.output.failure.decode(errors="replace") or os.strerror(error)
        raise {errno.EINVAL: ValueError(cause), errno.ENOMEM: MemoryError(cause)}.get(error, OSError(error, cause))
    return results.take()


def run_if_quick(call: Call, options: Options, results: Results) -> dict[str, Any] | None:
    """Runs a call for one puzzle on this thread, which saves starting others.

    Ctrl-C is not heard meanwhile, so the timeout is cut to a moment. None means that it may have been reached.
    """
    timeout_ms, options.timeout_ms = options.timeout_ms, min(options.timeout_ms, QUICK_MS)
    start = time.monotonic()
    error = call(None)
    quick = time.monotonic() - start < QUICK_MS / 1000
    options.timeout_ms = timeout_ms
    values = conclude(error, results)
    return values if quick else None


def run_on_threads(call: Call, threads: int, options: Options, results: Results) -> dict[str, Any]:
    """Gives the call a solver, and runs it on another thread, since only this one hears of Ctrl-C.

    A solver lasts for one call, so none is left with dead threads in a forked child.
    """
    cancel, rows_done, ended, errors = c_int(0), c_size_t(0), threading.Event(), []
    options.cancel, options.rows_done = ctypes.pointer(cancel), ctypes.pointer(rows_done)

    def work() -> None:
        try:
            solver = lib.sudokud_create(threads)
            errors.append(call(solver) if solver else ctypes.get_errno())
            lib.sudokud_destroy(solver)
        finally:
            ended.set()

    thread = threading.Thread(target=work)
    try:
        thread.start()
        while not ended.wait(QUICK_MS / 1000):  # an interrupted join() would take the thread for ended
            results.take_early(rows_done.value)
    finally:
        cancel.value = 1
        if thread.is_alive():
            ended.wait()
    return conclude(errors[0], results)
