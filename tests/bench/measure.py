"""Timing on a noisy machine: rivals run in turn, and the best time of each counts."""
import argparse
import random
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

Command = Sequence[object]
Measure = Callable[[], float]


class Bench(argparse.Namespace):
    """The command line; see bench.py."""
    sudokud: Path
    scratch: Path
    puzzles: list[Path]
    large: list[str]
    variants: list[str]
    variant_peer: str | None
    rated: Path | None
    peer: list[str]
    yardstick: str | None
    chart: Path | None
    runs: int
    only: list[str]

    def best(self, *measures: Measure) -> list[float]:
        rounds = [[measure() for measure in measures] for _ in range(self.runs)]
        return [min(times) for times in zip(*rounds)]

    def timed(self, *commands: Command, allowed: Sequence[int] = (0,)) -> float:
        """Wall seconds for the commands side by side, each writing to a file: out0, out1..."""
        files = [open(self.scratch / f"out{n}", "wb") for n in range(len(commands))]
        start = time.perf_counter()
        processes = [subprocess.Popen([str(word) for word in command], stdout=file, stderr=subprocess.DEVNULL)
                     for command, file in zip(commands, files)]
        statuses = [process.wait() for process in processes]
        seconds = time.perf_counter() - start
        for file in files:
            file.close()
        if not set(statuses) <= set(allowed):
            raise RuntimeError(f"exit status {statuses} from {commands}")
        return seconds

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
