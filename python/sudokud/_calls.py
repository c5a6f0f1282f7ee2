"""Calling the library so that Ctrl-C is honoured."""
import collections
import ctypes
import errno
import os
import queue
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy

from ._library import Options, lib
from ._table import Row, Table

QUICK_MS = 5


class Call(NamedTuple):
    """`run` takes the solver, and returns an errno value."""
    run: Callable[[int | None], int]
    results: Row | Table

    def conclude(self, error: int) -> dict[str, Any]:
        if error:
            cause = self.results.output.failure.decode(errors="replace") or os.strerror(error)
            raise {errno.EINVAL: ValueError(cause), errno.ENOMEM: MemoryError(cause)}.get(error, OSError(error, cause))
        return self.results.take()


def run_if_quick(call: Call, options: Options) -> dict[str, Any] | None:
    """Runs a call for one puzzle on this thread, which saves starting others.

    Ctrl-C is not heard meanwhile, so the timeout is cut to a moment. None means that it may have been reached.
    """
    timeout_ms, options.timeout_ms = options.timeout_ms, min(options.timeout_ms, QUICK_MS)
    start = time.monotonic()
    error = call.run(None)
    quick = time.monotonic() - start < QUICK_MS / 1000
    options.timeout_ms = timeout_ms
    values = call.conclude(error)
    return values if quick else None


def serve(threads: int, calls: queue.SimpleQueue[Call | None], errors: queue.SimpleQueue[int], ended: threading.Event) -> None:
    """The solver lasts no longer than the calls, so none is left with dead threads in a forked child."""
    solver = lib.sudokud_create(threads)
    try:
        while call := calls.get():
            errors.put(call.run(solver) if solver else ctypes.get_errno())
    finally:
        lib.sudokud_destroy(solver)
        errors.put(errno.ECANCELED)  # for whoever still waits
        ended.set()


def add_part(columns: dict[str, list[Any]], part: dict[str, Any]) -> None:
    """A list is joined to the earlier ones at once, while it is in the processor's cache. Arrays wait until all are there."""
    for name, values in part.items():
        earlier = columns.setdefault(name, [])
        if earlier and isinstance(values, list):
            earlier[0] += values
        else:
            earlier.append(values)


def run_on_threads(calls: Iterable[Call], threads: int, options: Options) -> dict[str, Any]:
    """Runs the calls in turn, and joins their columns.

    They run on another thread, since only this one hears of Ctrl-C. Meanwhile this one makes the later calls ready, and takes the results of earlier ones.
    """
    cancel, ended = ctypes.c_int(0), threading.Event()
    options.cancel = ctypes.pointer(cancel)
    handed_over: queue.SimpleQueue[Call | None] = queue.SimpleQueue()
    errors: queue.SimpleQueue[int] = queue.SimpleQueue()
    under_way: collections.deque[Call] = collections.deque()
    columns: dict[str, list[Any]] = {}
    thread = threading.Thread(target=serve, args=(threads, handed_over, errors, ended))
    try:
        thread.start()
        for call in calls:
            handed_over.put(call)
            under_way.append(call)
            if len(under_way) > 2:
                add_part(columns, under_way.popleft().conclude(errors.get()))
        for call in under_way:
            add_part(columns, call.conclude(errors.get()))
    finally:
        cancel.value = 1
        handed_over.put(None)
        if thread.is_alive():
            ended.wait()  # an interrupted join() would take the thread for ended
    return {name: parts[0] if len(parts) == 1 else numpy.concatenate(parts) for name, parts in columns.items()}
