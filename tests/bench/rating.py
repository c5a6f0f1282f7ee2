"""Rating against published ratings, and generating beside qqwing."""
import json
import shutil
import statistics

from measure import Bench, read_puzzles, report

# The least and the most rating, and how many puzzles to time.
BANDS = [(1.0, 5.4, 20000), (5.5, 7.5, 1000), (7.6, 9.2, 200), (9.3, 11.9, 10)]
# mith's Loki, with one more clue.
NESTED = "57..4.9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6.."


def ranks(values: list[float]) -> list[float]:
    places: dict[float, list[int]] = {}
    for place, value in enumerate(sorted(values)):
        places.setdefault(value, []).append(place)
    middle = {value: statistics.fmean(taken) for value, taken in places.items()}
    return [middle[value] for value in values]


def solos_levels(bench: Bench) -> None:
    """A line of these sets holds one of Solo's game ids and its level, from 1 to 6."""
    for path in sorted(bench.data.glob("variants/levels-*.txt")) if bench.data else []:
        puzzles, levels = zip(*map(str.split, path.read_text().splitlines()))
        ours = [json.loads(line)["rating"] for line in bench.output("rate", bench.save("set.txt", list(puzzles)), "--format", "jsonl").splitlines()]
        report(f"Ratings of {path.stem}", f"Spearman {statistics.correlation(ranks(ours), ranks([float(level) for level in levels])):.2f}")


def rating(bench: Bench) -> None:
    solos_levels(bench)
    puzzles = read_puzzles(bench.rated or bench.puzzles[0])[:20000]
    ours = [json.loads(line)["rating"] for line in bench.output("rate", bench.save("set.txt", puzzles), "--format", "jsonl").splitlines()]
    published = [float(line.split()[1]) for line in bench.rated.read_text().splitlines()] if bench.rated else ours
    if bench.rated:
        report("Ratings", f"Spearman {statistics.correlation(ranks(ours), ranks(published)):.3f}")
        for low, high, _ in BANDS:
            if errors := [abs(a - b) for a, b in zip(ours, published) if low <= b <= high]:
                exact, near = (statistics.fmean(error < most for error in errors) for most in (0.05, 0.15))
                report(f"Ratings from {low} to {high}", f"{exact:.1%} exact, {near:.1%} within 0.1")
    for low, high, most in BANDS:
        chosen = [puzzle for puzzle, value in zip(puzzles, published) if value and low <= value <= high]
        if chosen := chosen[::len(chosen) // most + 1]:
            [seconds] = bench.best(bench.timer(bench.ours("rate", bench.save("set.txt", chosen))))
            report(f"Rating puzzles from {low} to {high}", f"{seconds / len(chosen) * 1e6:.0f} us each")
    one = bench.save("set.txt", [NESTED])
    alone, shared = bench.best(*(bench.timer(bench.ours("rate", one, threads=threads)) for threads in (1, 2)))
    report("Rating one puzzle of 11.5", f"{alone:.2f} s; {alone / shared:.2f}x on two threads")
    measures = [lambda: bench.timed(bench.ours("generate", "--seed", 1, "--count", 5000)) / 5000]
    if shutil.which("qqwing"):
        measures.append(lambda: bench.timed(["qqwing", "--generate", 200, "--one-line"]) / 200)
    seconds, *qqwing = bench.best(*measures)
    report("Generating", f"{seconds * 1e6:.0f} us each" + "".join(f"; qqwing {s * 1e6:.0f} us ({s / seconds:.0f}x)" for s in qqwing))
