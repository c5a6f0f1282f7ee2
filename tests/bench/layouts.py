"""Reading: the same puzzles in other layouts, against bare lines."""
import json
from collections.abc import Callable

from measure import Bench, read_puzzles, report


def rows(puzzle: str) -> list[str]:
    return [puzzle[i:i + 9] for i in range(0, 81, 9)]


LAYOUTS: dict[str, tuple[list[str], Callable[[int, str], str]]] = {
    "Grids": ([], lambda _, puzzle: "".join(" ".join(row) + "\n" for row in rows(puzzle))),
    "Grids under headings": ([], lambda number, puzzle: "\n".join([f"Grid {number}", *rows(puzzle)])),
    "Grids of commas and empty cells":
        ([], lambda _, puzzle: "".join(",".join(row).replace(".", "") + "\n" for row in rows(puzzle))),
    "CSV": (["id,puzzle"], lambda number, puzzle: f"{number},{puzzle}"),
    "JSON Lines": ([], lambda number, puzzle: json.dumps({"id": number, "puzzle": puzzle})),
}


def layouts(bench: Bench) -> None:
    puzzles = read_puzzles(bench.puzzles[0])[:50000] * 4
    bare = bench.ours("solve", bench.save("set.txt", puzzles))
    for name, (header, draw) in LAYOUTS.items():
        file = bench.save("layout.txt", header + [draw(number, puzzle) for number, puzzle in enumerate(puzzles)])
        other, lines = bench.best(bench.timer(bench.ours("solve", file, "--format", "line")), bench.timer(bare))
        report(name, f"{other / lines:.1f} times the time of bare lines")
