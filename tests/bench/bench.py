"""Measures sudokud. Run it through `make bench`; docs/performance.md has the figures and the method."""
import argparse
import shutil
from pathlib import Path

import books
import bulk
import counting
import daemon
import datasets
import large
import layouts
import library
import rating
import variants
from measure import Bench

SECTIONS = {"variants": variants.variants, "counts": counting.counts, "datasets": datasets.datasets, "library": library.library,
            "speed": bulk.speed, "threads": bulk.threads, "worst": bulk.worst, "spool": daemon.spool, "crowds": daemon.crowds,
            "layouts": layouts.layouts, "large": large.large, "rating": rating.rating, "books": books.books}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sudokud", type=Path, required=True)
    parser.add_argument("--scratch", type=Path, required=True, help="a folder to make, use and delete")
    parser.add_argument("--puzzles", type=Path, nargs="*", default=[], help="9x9 sets, a puzzle a line; by default, generated ones")
    parser.add_argument("--peer", action="append", default=[], metavar="[NAME=]COMMAND", help="{} is the file, {limit} the most solutions")
    parser.add_argument("--yardstick", metavar="COMMAND", help="like a peer, but it prints its own seconds first")
    parser.add_argument("--large", nargs="*", default=[], metavar="FILE:LIMIT:THREADS", help="sets to run beside cadical")
    parser.add_argument("--variants", nargs="*", default=[], metavar="FILE[:RULES]", help="sets of variants; by default, generated ones")
    parser.add_argument("--variant-peer", metavar="COMMAND", help="it is given FILE and RULES, and prints its own seconds last")
    parser.add_argument("--rated", type=Path, help="lines of a puzzle and its published rating")
    parser.add_argument("--chart", type=Path, help="where to draw the speeds, as SVG")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="*", choices=SECTIONS, default=[])
    bench = parser.parse_args(namespace=Bench())
    bench.scratch = bench.scratch / "scratch"
    shutil.rmtree(bench.scratch, ignore_errors=True)
    bench.scratch.mkdir(parents=True)
    bench.puzzles = bench.puzzles or [
        bench.save(f"{level}.txt", bench.output("generate", "--seed", 1, "--count", count, "--level", level).split())
        for level, count in (("any", 50000), ("evil", 5000))]
    for name in bench.only or SECTIONS:
        SECTIONS[name](bench)
    shutil.rmtree(bench.scratch)


main()
