"""Canonical forms, the memory of dedupe, shuffling, minimizing, and generating to order."""
import os
import random
import subprocess

from measure import Bench, disguise, read_puzzles, report

CLASSES = 10_000_000
ORDERS = [(20000, "--clues 36-40"), (200, "--clues 22"), (100, "--rating 3.0-3.8"), (10, "--technique x-wing"),
          (50, "--level evil --clues 45"), (1000, "--size 6"), (5, "--size 16"), (1000, "--level easy"),
          (20, "--clues 19"), (10, "--clues 18"),
          *((10, f"--rules {rules} --level {level}") for rules in ("diagonal", "jigsaw", "killer") for level in ("easy", "evil"))]


def forms(bench: Bench) -> None:
    rng = random.Random(1)
    for path in bench.puzzles:
        puzzles = [disguise(rng, puzzle) for puzzle in read_puzzles(path)[:50000]]
        copies = max(1, 100000 // len(puzzles))
        file = bench.save("set.txt", puzzles, copies)
        canon, solve = bench.best(bench.timer(bench.ours("canon", file)), bench.timer(bench.ours("solve", file)))
        report(f"Canonical forms of {path.stem}", f"{canon / len(puzzles) / copies * 1e6:.2f} us each, {canon / solve:.1f}x solving")


def full_grids(bench: Bench) -> None:
    grids = bench.output("generate", "--count", 20000, "--clues", 81, "--seed", 1).split()
    file = bench.save("grids.txt", grids)
    timers = {"Canonical forms of full grids": bench.ours("canon", file), "Minimizing full grids": bench.ours("minimize", file)}
    for what, seconds in zip(timers, bench.best(*map(bench.timer, timers.values()))):
        report(what, f"{seconds / len(grids) * 1e6:.1f} us each")
    [seconds] = bench.best(bench.timer(bench.ours("shuffle", file, "--copies", 20)))
    report("Shuffling", f"{seconds / len(grids) / 20 * 1e6:.2f} us a copy")


def memory(bench: Bench) -> None:
    """The grids are random parts of one solution, put together from bands so that Python keeps up."""
    rng = random.Random(1)
    solution = bench.output("generate", "--clues", 81, "--seed", 1).strip()
    thirds = [["".join(clue if rng.random() < 0.35 else "." for clue in solution[start:start + 27]) for _ in range(count)]
              for start, count in ((0, 100), (27, 100), (54, CLASSES // 10000))]
    with subprocess.Popen([str(word) for word in bench.ours("dedupe")], text=True, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE) as process:
        assert process.stdin and process.stderr
        for top in thirds[0]:
            for middle in thirds[1]:
                process.stdin.write(top + middle + f"\n{top}{middle}".join(thirds[2]) + "\n")
        process.stdin.close()
        kept = int(process.stderr.read().split()[1])
        usage = os.wait4(process.pid, 0)[2]
    report(f"Removing duplicates, {kept:,} classes",
           f"{(usage.ru_utime + usage.ru_stime) / kept * 1e6:.2f} us and {usage.ru_maxrss * 1024 / kept:.1f} bytes each, at the peak")


def orders(bench: Bench) -> None:
    for count, words in ORDERS:
        [seconds] = bench.best(bench.timer(bench.ours("generate", "--count", count, "--seed", 1, *words.split())))
        report(f"Generating {words}", f"{seconds / count * 1e3:.3g} ms each")


def datasets(bench: Bench) -> None:
    for measure in forms, full_grids, memory, orders:
        measure(bench)
