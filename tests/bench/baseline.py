"""This build beside another, such as the last release, on one thread unless it is the daemon. Each row can be run alone."""
import os
import random
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import daemon
from bulk import kernels
from measure import Bench, disguise, duration, read_puzzles, report

# Is given a build of sudokud, and returns its seconds.
Work = Callable[[Path], float]
Row = Callable[[Bench, str], None]

ONE_CALL = "import sudokud, sys, timeit; print(min(timeit.repeat(lambda: sudokud.solve(sys.argv[1]), number=500, repeat=5)) / 500)"


def compare(bench: Bench, what: str, work: Work, runs: int) -> None:
    if bench.baseline:
        ours, theirs, share = bench.paired(partial(work, bench.sudokud), partial(work, bench.baseline), runs)
        report(what, f"{duration(ours)}; the baseline {duration(theirs)}; median share {share:.3f}")
    else:
        report(what, duration(min(work(bench.sudokud) for _ in range(runs))))


def command(bench: Bench, *words: object) -> Work:
    return lambda program: bench.timed([program, *words, "--threads", 1], allowed=(0, 1))


def public_set(bench: Bench, name: str) -> Path | None:
    if not bench.data:
        report(Path(name).stem, "left out, since it needs --data")
    return bench.data and bench.data / name


def in_bulk(copies: int) -> Row:
    def row(bench: Bench, name: str) -> None:
        if path := public_set(bench, f"{name}.txt"):
            rng = random.Random(1)
            file = bench.save("set.txt", [disguise(rng, puzzle) for puzzle in read_puzzles(path) * copies])
            for kernel in kernels(bench):
                compare(bench, f"{name}, {copies} time(s) over, {kernel}", command(bench, "solve", file, "--kernel", kernel), 4 * bench.runs + 1)
    return row


def whole_set(file: str, *words: object, runs: int = 3) -> Row:
    def row(bench: Bench, name: str) -> None:
        if path := public_set(bench, file):
            compare(bench, name, command(bench, "solve", path, "--format", "line", "--timeout", "none", *words), min(runs, bench.runs))
    return row


def cold_start(bench: Bench, name: str) -> None:
    file = bench.save("one.txt", read_puzzles(bench.puzzles[0])[:1])
    compare(bench, name, lambda program: bench.timed([program, "solve", file]), 60 * bench.runs)


def small_files(bench: Bench, name: str) -> None:
    daemon.small_files(bench, [daemon.as_grid(puzzle) for puzzle in read_puzzles(bench.puzzles[0])[:10000]], 10000)


def easy_puzzles(bench: Bench, name: str) -> None:
    compare(bench, f"{name}, 1000 puzzles", command(bench, "generate", "--count", 1000, "--level", "easy", "--seed", 1), min(3, bench.runs))


def few_clues(bench: Bench, name: str) -> None:
    """With no baseline, since 1.1.0 finds none."""
    for clues, count in (19, 5), (18, 1):
        seconds = bench.timed([bench.sudokud, "generate", "--count", count, "--clues", clues, "--seed", 1])
        report(f"{name}, {count} of {clues}, on all threads", duration(seconds))


def one_call(bench: Bench, name: str) -> None:
    """`make python` leaves a build's package beside its program."""
    puzzle = read_puzzles(bench.puzzles[0])[0]
    if bench.baseline and not bench.baseline.with_name("python").exists():
        report(name, "left out, since the baseline has not had `make python`")
        return
    compare(bench, f"{name}, one puzzle", lambda program: float(subprocess.check_output(
        [sys.executable, "-B", "-c", ONE_CALL, puzzle], env={**os.environ, "PYTHONPATH": str(program.with_name("python"))})), 1)


ROWS: dict[str, Row] = {
    "17-clue": in_bulk(10),
    "hardest-11plus": in_bulk(1),
    "serg-multiple": in_bulk(30),
    "cold-start": cold_start,
    "sukaku": whole_set("variants/sukaku.txt", runs=5),
    "sukaku-hard": whole_set("variants/sukaku-hard.txt", runs=1),
    "palindromes-clones": whole_set("variants/palindromes-clones.jsonl"),
    "f-puzzles": whole_set("variants/f-puzzles.jsonl"),
    "killer-hard": whole_set("variants/killer-hard.txt", runs=1),
    "16-top44": whole_set("16-top44.txt"),
    "25-open": whole_set("25-open.txt", "--max-solutions", 1),
    "25-balanced": whole_set("25-balanced.txt", "--max-solutions", 1),
    "25-minimal": whole_set("25-minimal.txt", runs=1),
    "small-files": small_files,
    "generate-easy": easy_puzzles,
    "few-clues": few_clues,
    "python": one_call,
}


def one_row(bench: Bench, name: str) -> None:
    ROWS[name](bench, name)


def every_row(bench: Bench) -> None:
    for name in ROWS:
        one_row(bench, name)
