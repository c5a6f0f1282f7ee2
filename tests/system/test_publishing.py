"""Rating, hints, and generating."""
import re

import pytest
from product import EXAMPLE, GRID, HAS_847, ROOT, UNSOLVABLE, records, run


def generate(*words):
    return run("generate", "--seed", 1, *words).stdout.split()


def test_only_a_unique_puzzle_has_a_rating():
    [minimal] = generate()
    got = records("rate", "--max-solutions", 1, input="\n".join([EXAMPLE, minimal, HAS_847, UNSOLVABLE, "." * 36]), status=1)
    assert got[0].items() >= {"rating": 1.2, "level": "easy", "technique": "hidden single in a box", "minimal": False, "estimate": False}.items()
    assert got[1]["minimal"] is True and [r["rating"] for r in got[2:]] == [None] * 3
    assert [r["status"] for r in got[2:]] == ["multiple", "unsolvable", "multiple"]
    assert "Rating: 1.2 easy (hidden single in a box; not minimal)\n" in run("rate", input=GRID).stdout


def test_minimal_means_that_every_clue_is_needed():
    puzzles = generate("--count", 40, "--symmetry", "rotate180") + generate("--count", 10)
    fewer = [[p[:i] + "." + p[i + 1:] for i in range(81) if p[i] != "."] for p in puzzles]
    statuses = iter(r["status"] for r in records("solve", input="\n".join(sum(fewer, []))))
    expected = ["unique" not in [next(statuses) for _ in group] for group in fewer]
    assert [r["minimal"] for r in records("rate", input="\n".join(puzzles))] == expected and len(set(expected)) == 2


@pytest.mark.parametrize("level, low, high", [("easy", 1, 1.5), ("medium", 1.5, 2.5), ("hard", 2.5, 5), ("evil", 5, 10)])
def test_levels_hints_and_estimates(level, low, high):
    puzzles = generate("--count", 12, "--level", level, "--seed", 5, "--threads", 3)
    assert len(set(puzzles)) == 12 and puzzles[:3] == generate("--count", 3, "--level", level, "--seed", 5, "--threads", 1)
    text = "\n".join(puzzles)
    for rated, first, path in zip(records("rate", input=text), records("hint", input=text), records("hint", "--all", input=text)):
        assert low <= rated["rating"] < high and rated["level"] == level and not rated["estimate"]
        assert path["solution"] is None and path["message"].startswith(first["message"]) and "\n" not in first["message"]
        assert rated["technique"].lower() + ": " in path["message"].lower()
        cells = list(rated["puzzle"])
        for row, column, digit in re.findall(r"so r(\d)c(\d) is (\d)\.", path["message"]):
            cells[9 * int(row) + int(column) - 10] = digit
        assert "".join(cells) == rated["solution"]


@pytest.mark.parametrize("symmetry, image", [("rotate180", lambda r, c: (8 - r, 8 - c)), ("rotate90", lambda r, c: (c, 8 - r)),
                                             ("mirror", lambda r, c: (r, 8 - c)), ("flip", lambda r, c: (8 - r, c)), ("diagonal", lambda r, c: (c, r))])
def test_symmetry(symmetry, image):
    got = records("generate", "--count", 5, "--symmetry", symmetry)
    assert len(got) == 5
    for record in got:
        clues = {divmod(cell, 9) for cell, value in enumerate(record["puzzle"]) if value != "."}
        assert record["status"] == "unique" and clues == {image(*clue) for clue in clues}


@pytest.mark.parametrize("form", ["grid", "csv", "jsonl"])
def test_every_format_has_the_same_puzzles(form):
    made = run("generate", "--count", 3, "--seed", 1, "--format", form).stdout
    assert [r["puzzle"] for r in records("check", input=made)] == generate("--count", 3)


def test_the_shipped_profiles(spool):
    for folder in "check", "count", "rate", "print":
        spool.drop(f"{folder}/input.txt")
    assert spool.once("--config", ROOT / "config/sudokud.conf") == 0
    assert "Status: valid" in spool.result("check/output.txt") and "Solutions: 1" in spool.result("count/output.txt")
    assert "Rating: 1.2" in spool.result("rate/output.txt") and "<svg" in spool.result("print/output.html")
