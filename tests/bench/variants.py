"""Variants, proving uniqueness on one thread, beside peers that time themselves."""
import json
import random
import shlex
import subprocess
from pathlib import Path

from counting import full_grids
from measure import Bench, Command, duration, report
from random_rules import KINDS, WHOLE_GRID, random_marks, random_puzzle

RANDOM_PUZZLES = 200
SOLUTIONS = {"invalid": 0, "unsolvable": 0, "unique": 1, "multiple": 2}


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


def ask_peer(bench: Bench, *words: object) -> list[tuple[int, float]]:
    """Each puzzle's solutions, up to two, and its seconds. The count is -1 where the peer gave up, and the list empty if it cannot read the set."""
    if not bench.variant_peer:
        return []
    done = subprocess.run([*shlex.split(bench.variant_peer), *map(str, words)], capture_output=True, text=True)
    return [(int(count), float(seconds)) for count, seconds in map(str.split, done.stdout.splitlines())] if done.returncode == 0 else []


def race(bench: Bench, what: str, command: Command, theirs: list[tuple[int, float]]) -> None:
    ours, = bench.best(lambda: bench.timed([*command, "--format", "line"], allowed=(0, 1)))
    results = bench.each_puzzle(command, min(bench.runs, 3))
    figure = f"{duration(ours)}, slowest {duration(max(result['seconds'] for result in results))}"
    if timeouts := sum(result["status"] not in SOLUTIONS for result in results):
        figure += f", {timeouts} unfinished"
    if theirs:
        for result, (count, _) in zip(results, theirs, strict=True):
            if count >= 0 and SOLUTIONS.get(result["status"], count) != count:
                raise RuntimeError(f"{what}: the peer finds {count} solutions, and sudokud says {result}")
        times = [seconds for _, seconds in theirs]
        figure += f"; peer {duration(sum(times))} ({sum(times) / ours:.1f}x), slowest {duration(max(times))}"
        if abandoned := sum(count < 0 for count, _ in theirs):
            figure += f", {abandoned} unfinished"
        if "sukaku" not in what:  # the lanes work on hundreds of those at once
            figure += f"; {sum(result['seconds'] > 3 * seconds for result, seconds in zip(results, times))} take us over 3x"
    report(what, figure)


def variants(bench: Bench) -> None:
    for entry in bench.variants or made_sets(bench):
        name, _, rules = entry.partition(":")
        race(bench, f"Variants: {Path(name).stem}", bench.ours("solve", name, "--rules", rules or "classic"),
             ask_peer(bench, name, *filter(None, [rules])))


def rules(bench: Bench) -> None:
    grids = full_grids(bench, 200)
    for kind in bench.kinds or [*KINDS, *WHOLE_GRID, "mixed", "sukaku"]:
        rng = random.Random(kind)
        file = bench.save(f"{kind}.txt", [random_marks(rng, grids) if kind == "sukaku" else random_puzzle(rng, kind, grids) for _ in range(RANDOM_PUZZLES)])
        race(bench, f"{RANDOM_PUZZLES} random puzzles: {kind}", bench.ours("solve", file, "--timeout", "10s"), ask_peer(bench, file))
