"""Long counts of several shapes."""
import random

from bulk import COUNTED, scaling
from measure import Bench, disguise, report

# 13 clues and 52,042,162,064 solutions: long enough that starting the process does not count.
LONG_COUNT = "........8..2...6...4.......4......5.5.......3.......6........8...........681....."


def results(bench: Bench, task: str, puzzles: list[str]) -> list[list[str]]:
    """For each puzzle, the words of its line: a solution, the status and perhaps a count."""
    lines = bench.output(task, bench.save("set.txt", puzzles), "--format", "line").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


def full_grids(bench: Bench, count: int) -> list[str]:
    return [words[0] for words in results(bench, "solve", bench.output("generate", "--count", count, "--seed", 1).split())]


def counts(bench: Bench) -> None:
    rng, grids = random.Random(1), full_grids(bench, 20)

    def sparse(grid: str, clues: int, cells: int = 81) -> str:
        kept = rng.sample(range(cells), clues)
        return "".join(digit if cell in kept else "." for cell, digit in enumerate(grid))
    sets = {f"{clues} random clues": [sparse(grid, clues) for grid in grids] for clues in (22, 18, 14)}
    sets["28 clues in two bands"] = [sparse(grid, 28, 54) for grid in grids]
    sets["a band and a column"] = [disguise(rng, COUNTED) for _ in grids]
    sets["one full band"] = [grid[:27].ljust(81, ".") for grid in grids]
    for what, puzzles in sets.items():
        solutions = sum(int(words[2]) for words in results(bench, "count", puzzles))
        seconds, = bench.best(bench.timer(bench.ours("count", bench.save("set.txt", puzzles))))
        report(f"Counting, {what}", f"{seconds / len(puzzles) * 1000:.2f} ms for {solutions / len(puzzles):.1e} solutions, on average")
    scaling(bench, "Counting one puzzle of 13 clues", "count", bench.save("set.txt", [LONG_COUNT]))
