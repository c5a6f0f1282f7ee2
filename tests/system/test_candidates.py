"""The digits that each cell has in some solution."""
import math
from pathlib import Path

import pytest
from product import EMPTY, EXAMPLE, HAS_847, SOLUTION, SYMBOLS, UNSOLVABLE, records, run


def marks_of(solutions):
    digits = SYMBOLS[:math.isqrt(len(solutions[0]))]
    return "".join(digit if digit in values else "." for values in map(set, zip(*solutions)) for digit in digits)


@pytest.mark.parametrize("puzzle, words", [
    (HAS_847, []), (HAS_847, ["--kernel", "portable"]), ("." * 12 + EXAMPLE[12:], []), (EXAMPLE, []),
    ("1234...." + "." * 8, ["--rules", "diagonal"]), ("123456" + "." * 30, ["--rules", "anti-knight"]),
    ("123456789" * 27 + marks_of([SOLUTION])[243:], []),
], ids=["847", "portable", "few", "unique", "diagonal", "anti-knight", "marks"])
def test_they_are_those_of_a_listing(puzzle, words):
    listing = [line for line in run("count", "--list", *words, input=puzzle + "\n").stdout.splitlines() if line[0] != "#"]
    [got] = records("candidates", *words, input=puzzle + "\n")
    assert (got["candidates"], got["undecided"]) == (marks_of(listing), None)


@pytest.mark.parametrize("size", [9, 16])
def test_an_empty_grid_allows_everything(size):
    assert records("candidates", input="." * size * size)[0]["candidates"] == SYMBOLS[:size] * size * size


def test_no_solution_leaves_nothing_and_an_error_has_no_marks():
    assert [r["candidates"] for r in records("candidates", input=f"{UNSOLVABLE}\n{EMPTY[1:]}\n", status=2)] == ["." * 729, None]


def test_the_timeout_names_the_cells_that_are_undecided():
    [got] = records("candidates", "--timeout", "1ms", input="." * 625, status=1)
    assert got["status"] == "timeout" and "r25c24" in got["undecided"].split() and got["undecided"] in got["message"]
    assert got["candidates"] == SYMBOLS * 625


def test_it_stands_in_a_profile(spool):
    Path("conf").write_text('profiles = { marks = { task = "candidates"; format = "csv"; }; };')
    spool.drop("marks/a.txt", EXAMPLE)
    assert spool.once("--config", "conf") == 0
    assert marks_of([SOLUTION]) in spool.result("marks/a.output.csv")
