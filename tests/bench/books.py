"""A graded book from one command, and the drawing alone."""
from measure import Bench, read_puzzles, report


def books(bench: Bench) -> None:
    book = bench.scratch / "book.pdf"
    graded = "generate --seed 1 --count 100 --level easy,medium,hard,evil --symmetry rotate180".split()
    [seconds] = bench.best(bench.timer(bench.ours(*graded, "-o", book)))
    report("A graded book of 100 puzzles, as a PDF", f"{seconds:.2f} s, {book.stat().st_size / 1000:.0f} kB")
    puzzles = read_puzzles(bench.puzzles[0])
    for form, most in ("pdf", 1000), ("html", 600), ("png", 1):
        chosen, picture = puzzles[:most], book.with_suffix(f".{form}")
        [seconds] = bench.best(bench.timer(bench.ours("solve", bench.save("set.txt", chosen), "-o", picture)))
        report(f"Solving and drawing {len(chosen)} as {form}", f"{seconds:.2f} s, {picture.stat().st_size / 1000:.0f} kB")
