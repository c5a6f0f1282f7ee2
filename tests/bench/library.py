"""The Python package, and so the library's call for arrays, beside the command."""
import importlib
import sys
import time
import timeit

import numpy
from measure import Bench, read_puzzles, report

PUZZLES = 500_000
CALLS = 2000


def library(bench: Bench) -> None:
    sys.path.insert(0, str(bench.sudokud.with_name("python")))
    sudokud = importlib.import_module("sudokud")
    some = read_puzzles(bench.puzzles[0])
    lines = (some * (PUZZLES // len(some) + 1))[:PUZZLES]
    array = numpy.frombuffer("".join(lines).replace(".", "0").encode(), numpy.uint8).reshape(-1, 81) - ord("0")
    path = bench.save("library.txt", lines)
    for form, puzzles, threads in ("NumPy", array, 1), ("NumPy", array, 2), ("NumPy's int64", array.astype(numpy.int64), 1), ("strings", lines, 1):
        def from_python() -> float:
            start = time.perf_counter()
            sudokud.solve(puzzles, threads=threads)
            return time.perf_counter() - start
        ours, command = bench.best(from_python, bench.timer(bench.ours("solve", path, threads=threads)))
        report(f"{PUZZLES} puzzles from {form}, {threads} thread(s)", f"{ours:.3f} s, {ours / command:.2f} of the command's time")
    solution = sudokud.solve(some[0]).solutions
    for name, call in ("solve", lambda: sudokud.solve(some[0])), ("check", lambda: sudokud.check(some[0], solution)):
        [seconds] = bench.best(lambda: timeit.timeit(call, number=CALLS))
        report(f"one puzzle from Python, {name}", f"{seconds / CALLS * 1e6:.0f} µs")
