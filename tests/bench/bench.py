"""Measures sudokud. Run it through `make bench`; docs/performance.md has the figures and the method."""
import argparse
import shutil
from pathlib import Path

import baseline
import books
import bulk
import counting
import daemon
import datasets
import large
import layouts
import library
import pictures
import rating
import variants
from measure import Bench

SECTIONS = {"variants": variants.variants, "rules": variants.rules, "counts": counting.counts, "datasets": datasets.datasets, "library": library.library,
            "speed": bulk.speed, "threads": bulk.threads, "worst": bulk.worst, "spool": daemon.spool, "crowds": daemon.crowds,
            "layouts": layouts.layouts, "large": large.large, "rating": rating.rating, "books": books.books,
            "pictures": pictures.pictures, "baseline": baseline.every_row}


def take_public_sets(bench: Bench, folder: Path) -> None:
    """For whatever has not been named by itself."""
    bench.puzzles = bench.puzzles or [folder / f"{name}.txt" for name in ("17-clue", "top1465", "hardest-11plus", "hardest-1106", "serg-multiple")]
    bench.large = bench.large or [f"{folder}/{entry}" for entry in ("16-top44.txt:2:1", "25-open.txt:1:1", "25-balanced.txt:1:1", "25-minimal.txt:2:1")]
    bench.variants = bench.variants or [f"{folder}/variants/{entry}" for entry in (
        "diagonal.txt:diagonal", "jigsaw.txt", "killer.txt", "killer-hard.txt", "f-puzzles.jsonl", "palindromes-clones.jsonl", "sukaku.txt", "sukaku-hard.txt")]
    bench.rated = bench.rated or folder / "rated-high.txt"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sudokud", type=Path, required=True)
    parser.add_argument("--baseline", type=Path, help="another build of sudokud, to measure this one against")
    parser.add_argument("--data", type=Path, help="a folder with the public sets, named as in docs/performance.md")
    parser.add_argument("--scratch", type=Path, required=True, help="a folder to make, use and delete")
    parser.add_argument("--puzzles", type=Path, nargs="*", default=[], help="9x9 sets, a puzzle a line; by default, generated ones")
    parser.add_argument("--peer", action="append", default=[], metavar="[NAME=]COMMAND", help="{} is the file, {limit} the most solutions")
    parser.add_argument("--yardstick", metavar="COMMAND", help="like a peer, but it prints its own seconds first")
    parser.add_argument("--large", nargs="*", default=[], metavar="FILE:LIMIT:THREADS", help="sets to run beside cadical")
    parser.add_argument("--variants", nargs="*", default=[], metavar="FILE[:RULES]", help="sets of variants; by default, generated ones")
    parser.add_argument("--variant-peer", metavar="COMMAND", help="it is given FILE and RULES, and prints each puzzle's solutions and seconds")
    parser.add_argument("--kinds", nargs="*", default=[], metavar="KEY", help="of random puzzles: a key of f-puzzles, mixed or sukaku")
    parser.add_argument("--rated", type=Path, help="lines of a puzzle and its published rating")
    parser.add_argument("--chart", type=Path, help="where to draw the speeds, as SVG")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--clock", choices=("wall", "processor"), default="wall", help="the latter suits a busy machine, but not threads or disks")
    parser.add_argument("--only", nargs="*", choices=[*SECTIONS, *baseline.ROWS], default=[], help="sections, or single rows of the section baseline")
    bench = parser.parse_args(namespace=Bench())
    bench.scratch = bench.scratch / "scratch"
    shutil.rmtree(bench.scratch, ignore_errors=True)
    bench.scratch.mkdir(parents=True)
    if bench.data:
        take_public_sets(bench, bench.data)
    bench.puzzles = bench.puzzles or [
        bench.save(f"{level}.txt", bench.output("generate", "--seed", 1, "--count", count, "--level", level).split())
        for level, count in (("any", 50000), ("evil", 5000))]
    for name in bench.only or SECTIONS:
        if name in SECTIONS:
            SECTIONS[name](bench)
        else:
            baseline.one_row(bench, name)
    shutil.rmtree(bench.scratch)


main()
