"""Rating against published ratings, and generating beside qqwing."""
import json
import shutil
import statistics

from measure import Bench, read_puzzles, report


def ranks(values: list[float]) -> list[float]:
    places: dict[float, list[int]] = {}
    for place, value in enumerate(sorted(values)):
        places.setdefault(value, []).append(place)
    middle = {value: statistics.fmean(taken) for value, taken in places.items()}
    return [middle[value] for value in values]


def rating(bench: Bench) -> None:
    puzzles = read_puzzles(bench.rated or bench.puzzles[0])[:20000]
    ours = [json.loads(line)["rating"] for line in bench.output("rate", bench.save("set.txt", puzzles), "--format", "jsonl").splitlines()]
    published = [float(line.split()[1]) for line in bench.rated.read_text().splitlines()] if bench.rated else ours
    if bench.rated:
        exact = statistics.fmean(a == b for a, b in zip(ours, published) if b <= 4.4)
        report("Ratings", f"{exact:.1%} exact up to 4.4; Spearman {statistics.correlation(ranks(ours), ranks(published)):.3f}")
    for what, named in ("up to 5.4", True), ("past 5.4", False):
        chosen = [puzzle for puzzle, value in zip(puzzles, published) if value and (value <= 5.4) == named]
        if chosen:
            [seconds] = bench.best(bench.timer(bench.ours("rate", bench.save("set.txt", chosen))))
            report(f"Rating puzzles {what}", f"{seconds / len(chosen) * 1e6:.0f} us each")
    measures = [lambda: bench.timed(bench.ours("generate", "--count", 5000)) / 5000]
    if shutil.which("qqwing"):
        measures.append(lambda: bench.timed(["qqwing", "--generate", 200, "--one-line"]) / 200)
    seconds, *qqwing = bench.best(*measures)
    report("Generating", f"{seconds * 1e6:.0f} us each" + "".join(f"; qqwing {s * 1e6:.0f} us ({s / seconds:.0f}x)" for s in qqwing))
