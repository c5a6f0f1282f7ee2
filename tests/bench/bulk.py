"""9x9 puzzles in bulk: beside peers, on two threads, and in bounded memory."""
import random
import shlex
import subprocess
from pathlib import Path

from chart import draw_chart
from measure import Bench, Command, Measure, disguise, read_puzzles, report

# A full band and a full first column: 11,297,664 solutions.
COUNTED = "1234567894567891237891234562........3........5........6........8........9........"
SLOW_FOR_BACKTRACKERS = Path(__file__).parents[1] / "cases/status-slow-for-backtrackers.txt"
NO_LIMIT = 10**9
KERNELS = "avx512", "avx2", "portable"


def peers(bench: Bench, file: Path, limit: int) -> dict[str, Command]:
    named = (peer.split("=", 1) if "=" in peer.split()[0] else ["peer", peer] for peer in bench.peer)
    return {name: shlex.split(command.replace("{}", str(file)).replace("{limit}", str(limit))) for name, command in named}


def kernels(bench: Bench) -> list[str]:
    """Those that this processor can run, with the default first."""
    return [name for name in KERNELS if f"kernel {name}" in bench.output("--version", "--kernel", name)]


def race(bench: Bench, name: str, file: Path, count: int, limit: int) -> dict[str, float]:
    """Seconds a puzzle for each solver, on one thread."""
    ours = {f"sudokud {kernel}": bench.ours("solve", file, "--max-solutions", limit, "--kernel", kernel) for kernel in kernels(bench)}
    commands = {**ours, **peers(bench, file, limit)}
    measures: dict[str, Measure] = {solver: bench.timer(command) for solver, command in commands.items()}
    if bench.yardstick:
        words = shlex.split(bench.yardstick.replace("{}", str(file)).replace("{limit}", str(limit)))
        measures["yardstick"] = lambda: float(subprocess.check_output(words).split()[0])
    times = {solver: seconds / count for solver, seconds in zip(measures, bench.best(*measures.values()))}
    default = times[next(iter(ours))]
    report(name, ", ".join(f"{solver} {seconds * 1e6:.3f} us ({seconds / default:.2f}x)" for solver, seconds in times.items()))
    return times


def speed(bench: Bench) -> None:
    results = {}
    for path in bench.puzzles:
        # Small sets are repeated, in new disguises, so that starting a process does not dominate.
        puzzles, rng = read_puzzles(path), random.Random(1)
        seconds = bench.timed(bench.ours("solve", path))
        puzzles = [disguise(rng, puzzle) for puzzle in puzzles * max(1, min(round(0.2 / seconds), 500_000 // len(puzzles)))]
        results[path.stem] = race(bench, f"{path.stem}, {len(puzzles)} puzzles", bench.save("set.txt", puzzles), len(puzzles), 2)
    race(bench, "Counting 11,297,664 solutions", bench.save("set.txt", [COUNTED]), 1, NO_LIMIT)
    race(bench, "One puzzle", bench.save("set.txt", read_puzzles(bench.puzzles[0])[:1]), 1, 2)
    if bench.chart:
        bench.chart.write_text(draw_chart(results))


def scaling(bench: Bench, what: str, *words: object) -> None:
    apart, together = bench.best(bench.timer(bench.ours(*words), bench.ours(*words)), bench.timer(bench.ours(*words, threads=2)))
    report(what, f"two threads reach {apart / 2 / together:.0%} of two processes ({together:.3f} s)")


def peak_mib(command: Command) -> float:
    """GNU time reports it, since a child of this process would inherit its peak."""
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(done.stderr.split()[-1]) / 1024


def million(bench: Bench) -> list[str]:
    puzzles = read_puzzles(bench.puzzles[0])
    return (puzzles * (10**6 // len(puzzles) + 1))[:10**6]


def threads(bench: Bench) -> None:
    puzzles = million(bench)
    lines = bench.save("million.txt", puzzles)
    scaling(bench, "One million puzzles", "solve", lines)
    for copies in 1, 10:
        peak = peak_mib(bench.ours("solve", bench.save("set.txt", puzzles, copies), threads=2))
        report(f"Memory for {copies} million, on two threads", f"{peak:.1f} MiB")

    solutions = [line[:81] for line in bench.output("solve", lines).splitlines()]
    table = bench.save("set.txt", ["quizzes,solutions"] + [f"{p.replace('.', '0')},{s}" for p, s in zip(puzzles, solutions)])
    bare, to_lines, to_csv, copy = bench.best(bench.timer(bench.ours("solve", lines)), bench.timer(bench.ours("solve", table, "--format", "line")),
                                              bench.timer(bench.ours("solve", table)), bench.timer(["dd", f"if={lines}", "bs=64k"]))
    report("A million rows of CSV", f"{to_lines / bare:.2f} of the time of bare lines; {to_csv / bare:.2f} when writing CSV too")
    report("Memory for that table, on two threads", f"{peak_mib(bench.ours('solve', table, threads=2)):.1f} MiB")
    report("Only copying the million lines", f"{copy / bare:.0%} of the time of solving them")


def worst(bench: Bench) -> None:
    rng = random.Random(1)
    units = [{cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3} for cell in range(81)]

    def sparse() -> str:
        cells, used = ["."] * 81, [set[int]() for _ in range(9)]
        for cell in rng.sample(range(81), rng.randint(8, 24)):
            digit = rng.randrange(9)
            if not used[digit] & units[cell]:
                used[digit] |= units[cell]
                cells[cell] = str(digit + 1)
        return "".join(cells)
    slow = [disguise(rng, puzzle) for puzzle in read_puzzles(SLOW_FOR_BACKTRACKERS) for _ in range(1000)]
    for what, puzzles in ("a million sparse grids", [sparse() for _ in range(10**6)]), ("5,000 disguised slow ones", slow):
        slowest = max(result["seconds"] for result in bench.each_puzzle(bench.ours("solve", bench.save("set.txt", puzzles))))
        report(f"The slowest of {what}", f"{slowest * 1000:.1f} ms")
