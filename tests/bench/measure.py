"""Timing on a noisy machine: rivals run in turn, and the best time of each counts."""
import argparse
import json
import os
import random
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Command = Sequence[object]
Measure = Callable[[], float]


class Bench(argparse.Namespace):
    """The command line; see bench.py."""
    sudokud: Path
    baseline: Path | None
    data: Path | None
    scratch: Path
    puzzles: list[Path]
    large: list[str]
    variants: list[str]
    kinds: list[str]
    variant_peer: str | None
    rated: Path | None
    peer: list[str]
    yardstick: str | None
    chart: Path | None
    runs: int
    clock: str
    only: list[str]

    def best(self, *measures: Measure) -> list[float]:
        rounds = [[measure() for measure in measures] for _ in range(self.runs)]
        return [min(times) for times in zip(*rounds)]

    def paired(self, first: Measure, second: Measure, runs: int) -> tuple[float, float, float]:
        """The best time of each, and the median of their ratios, which the machine's fast and slow spells move less."""
        pairs = [(first(), second()) for _ in range(runs)]
        return min(a for a, _ in pairs), min(b for _, b in pairs), statistics.median(a / b for a, b in pairs)

    def timed(self, *commands: Command, allowed: Sequence[int] = (0,)) -> float:
        """Seconds for the commands side by side, each writing to a file: out0, out1..."""
        paths = [self.scratch / f"out{n}" for n in range(len(commands))]
        for path in paths:
            path.unlink(missing_ok=True)  # ext4 flushes a file that was cut short when it is closed
        files = [open(path, "wb") for path in paths]
        start = time.perf_counter()
        processes = [subprocess.Popen([str(word) for word in command], stdout=file, stderr=subprocess.DEVNULL)
                     for command, file in zip(commands, files)]
        worked = 0.0
        for process in processes:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            worked += usage.ru_utime + usage.ru_stime
        seconds = time.perf_counter() - start
        for file in files:
            file.close()
        if any(process.returncode not in allowed for process in processes):
            raise RuntimeError(f"exit status {[process.returncode for process in processes]} from {commands}")
        return seconds if self.clock == "wall" else worked

    def each_puzzle(self, command: Command, runs: int = 3) -> list[dict[str, Any]]:
        """The results, each with its least time over the runs, which leaves out the moments when the machine itself stalled."""
        words = [str(word) for word in (*command, "--format", "jsonl")]
        results = ([json.loads(line) for line in subprocess.run(words, capture_output=True).stdout.splitlines()] for _ in range(runs))
        return [min(same, key=lambda result: float(result["seconds"])) for same in zip(*results)]

    def timer(self, *commands: Command) -> Measure:
        return lambda: self.timed(*commands)

    def ours(self, *words: object, threads: int = 1) -> Command:
        return [self.sudokud, *words, "--threads", threads]

    def output(self, *words: object) -> str:
        return subprocess.run([str(word) for word in (self.sudokud, *words)], capture_output=True, text=True).stdout

    def save(self, name: str, lines: Sequence[str], copies: int = 1) -> Path:
        text = "".join(line + "\n" for line in lines)
        with open(self.scratch / name, "w") as file:
            file.writelines(text for _ in range(copies))
        return self.scratch / name


def read_puzzles(path: Path) -> list[str]:
    return [line.split()[0].replace("0", ".") for line in path.read_text().splitlines() if line.strip() and line[0] != "#"]


def disguise(rng: random.Random, puzzle: str) -> str:
    """The same 9x9 puzzle with its bands, stacks, lines and digits shuffled."""
    rows, columns = ([3 * band + k for band in rng.sample(range(3), 3) for k in rng.sample(range(3), 3)] for _ in range(2))
    digits = str.maketrans("123456789", "".join(rng.sample("123456789", 9)))
    return "".join([puzzle[9 * row + column] for row in rows for column in columns]).translate(digits)


def report(what: str, figure: str) -> None:
    print(f"{what:<47} {figure}", flush=True)


def duration(seconds: float) -> str:
    """To three figures."""
    seconds = float(f"{seconds:.3g}")
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"
