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


@pytest.mark.parametrize("puzzle, words", [
    ("1......2" + "." * 8, []), ("123456" + "." * 30, []), ("123456" + "." * 30, ["--box", "3x2"]), (HAS_847, []),
    ("123456789ABC" + "." * 132, []), ("0123456789ABCDEF" + "." * 240, []), ("ABCDEFGHIJKLMNOP" + "." * 240, []),
], ids=["4x4", "6x6", "upright boxes", "9x9", "12x12", "hex", "letters"])
def test_their_line_reads_back_as_the_same_marks(puzzle, words):
    line = run("candidates", *words, input=puzzle + "\n").stdout.splitlines()[0]
    assert run("candidates", input=line).stdout.splitlines()[0] == line


def test_a_sparse_8x8_is_not_taken_for_the_marks_of_a_4x4():
    assert len(records("candidates", input="1" + "." * 63)[0]["candidates"]) == 8 ** 3


def test_a_jigsaws_grid_of_marks_is_not_cut_into_boxes():
    jigsaw = run("generate", "--rules", "jigsaw", "--seed", 1).stdout
    lines = run("candidates", "--format", "grid", input=jigsaw).stdout.splitlines()
    assert [line.count("|") for line in lines[:11]] == [0] + [2] * 9 + [0]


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
