"""Other sizes, beside the `cadical` command on a plain encoding from which the clues have been taken out."""
import itertools
import math
import subprocess
from pathlib import Path

from bulk import peak_mib, scaling
from measure import Bench, duration, read_puzzles, report

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
SATISFIABLE, UNSATISFIABLE = 10, 20


def clauses_for(puzzle: str) -> list[list[int]]:
    size = math.isqrt(len(puzzle))
    tall = max(k for k in range(1, math.isqrt(size) + 1) if size % k == 0)

    def constraints(cell: int, value: str) -> list[tuple[object, ...]]:
        row, column = divmod(cell, size)
        return [(cell,), ("row", row, value), ("column", column, value), (row // tall, column // (size // tall), value)]
    met = {key for cell, value in enumerate(puzzle) if value != "." for key in constraints(cell, value)}
    options: dict[tuple[object, ...], list[int]] = {}
    candidates = (keys for cell in range(len(puzzle)) for value in SYMBOLS[:size] if met.isdisjoint(keys := constraints(cell, value)))
    for variable, keys in enumerate(candidates, 1):
        for key in keys:
            options.setdefault(key, []).append(variable)
    return list(options.values()) + [[-a, -b] for group in options.values() for a, b in itertools.combinations(group, 2)]


def write_formula(path: Path, clauses: list[list[int]]) -> Path:
    lines = [f"p cnf {max(itertools.chain(*clauses))} {len(clauses)}"] + [" ".join(map(str, clause + [0])) for clause in clauses]
    path.write_text("\n".join(lines) + "\n")
    return path


def formulas(bench: Bench, puzzles: list[str], prove: bool) -> list[Path]:
    """One for each puzzle; to prove uniqueness, a second that forbids the solution of the first."""
    paths = []
    for n, puzzle in enumerate(puzzles):
        clauses = clauses_for(puzzle)
        paths.append(write_formula(bench.scratch / f"{n}.cnf", clauses))
        if prove:
            model = subprocess.run(["cadical", "-q", paths[-1]], capture_output=True, text=True).stdout
            forbidden = [-int(word) for word in model.split() if word.isdigit() and word != "0"]
            paths.append(write_formula(bench.scratch / f"{n}-again.cnf", clauses + [forbidden]))
    return paths


def large(bench: Bench) -> None:
    for entry in bench.large:
        name, limit, threads = entry.rsplit(":", 2)
        paths = formulas(bench, read_puzzles(Path(name)), int(limit) > 1)
        command = bench.ours("solve", name, "--max-solutions", limit, threads=int(threads))
        ours, theirs = bench.best(bench.timer(command), lambda: sum(
            bench.timed(["cadical", "-q", "-n", path], allowed=(SATISFIABLE, UNSATISFIABLE)) for path in paths))
        slowest = max(result["seconds"] for result in bench.each_puzzle(command, runs=1))
        report(f"{Path(name).stem}, limit {limit}, {threads} thread(s)",
               f"{ours:.3f} s, cadical {theirs:.3f} s ({theirs / ours:.1f}x); slowest {duration(slowest)}; {peak_mib(command):.0f} MiB")
    scaling(bench, "Counting the empty 6x6", "count", bench.save("set.txt", ["." * 36]))
