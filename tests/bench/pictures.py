"""Reading drawn photographs and a book, helper and all."""
import subprocess
import sys
from pathlib import Path

from measure import Bench, read_puzzles, report

sys.path.append(str(Path(__file__).parents[1] / "support"))
from drawings import Drawing, photograph  # type: ignore  # noqa: E402


def pictures(bench: Bench) -> None:
    puzzles = read_puzzles(bench.puzzles[0])[:60]
    page, book = Drawing(puzzles[0], cell=120).finish(), bench.scratch / "book.pdf"
    bench.output("solve", bench.save("set.txt", puzzles), "--answers", "none", "-o", book)
    files = {"A book of 60 puzzles, as a PDF": book}
    for width, height in (640, 480), (4000, 3000):
        photo = files[f"A photograph of {width} by {height} pixels"] = bench.scratch / f"{width}.jpg"
        photograph(page, 1, (width, height)).save(photo, quality=90)
    for what, path in files.items():
        command = bench.ours("solve", path)
        [seconds] = bench.best(bench.timer(command))
        done = subprocess.run(["time", "-f", "%M", *map(str, command)], capture_output=True, text=True, check=True)
        if puzzles[0] not in done.stdout:
            raise RuntimeError(f"{path} was misread")
        report(what, f"{1000 * seconds:.0f} ms, {int(done.stderr.split()[-1]) / 1024:.0f} MiB")
