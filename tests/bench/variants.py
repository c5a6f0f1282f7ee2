"""Variants, proving uniqueness on one thread, beside a peer that prints its own seconds last."""
import json
import random
import shlex
import subprocess
from pathlib import Path

from measure import Bench, report


def killer(rng: random.Random, solution: str, largest: int) -> str:
    """Cages grown at random over a solved grid, in Perfect Sudoku's form. Few such puzzles are unique."""
    numbers = [0] * 81
    for first in rng.sample(range(81), 81):
        cage = [] if numbers[first] else [first]
        while 0 < len(cage) < largest:
            near = [cell + step for cell in cage for step in (-9, 9, -1, 1) if 0 <= cell + step < 81 and abs((cell + step) % 9 - cell % 9) < 2]
            free = [cell for cell in near if not numbers[cell] and all(solution[cell] != solution[other] for other in cage)]
            if not free:
                break
            cage.append(rng.choice(free))
        for cell in cage:
            numbers[cell] = 256 * sum(int(solution[member]) for member in cage) + first
    return "3x3::k:" + "".join(f"{number}:" for number in numbers)


def made_sets(bench: Bench) -> list[str]:
    def solutions(path: Path, *words: object) -> list[str]:
        return [json.loads(line)["solution"] for line in bench.output("solve", path, "--format", "jsonl", *words).splitlines()]
    rng = random.Random(1)
    grids = solutions(bench.save("classic.txt", bench.output("generate", "--seed", 1, "--count", 300).split()))
    full = solutions(bench.save("rows.txt", [grid[:9] + "." * 72 for grid in grids]), "--rules", "diagonal")
    thinned = bench.output("minimize", bench.save("full.txt", full), "--rules", "diagonal", "--format", "jsonl").splitlines()
    return [f"{bench.save('diagonal.txt', [json.loads(line)['puzzle'] for line in thinned])}:diagonal",
            str(bench.save("small-cages.txt", [killer(rng, grid, 3) for grid in grids])),
            str(bench.save("large-cages.txt", [killer(rng, grid, 5) for grid in grids[:20]]))]


def variants(bench: Bench) -> None:
    for entry in bench.variants or made_sets(bench):
        name, _, rules = entry.partition(":")
        count = len(Path(name).read_text().splitlines())
        command = bench.ours("solve", name, "--rules", rules or "classic", "--format", "line")
        ours, = bench.best(lambda: bench.timed(command, allowed=(0, 1)))
        figure = f"{ours:.4f} s, {count / ours:,.0f} a second"
        if bench.variant_peer:
            words = [*shlex.split(bench.variant_peer), name, *filter(None, [rules])]
            theirs = float(subprocess.run(words, capture_output=True, text=True, check=True).stdout.split()[-1])
            figure += f"; peer {theirs:.3f} s ({theirs / ours:.1f}x)"
        report(f"Variants: {Path(name).stem}", figure)
