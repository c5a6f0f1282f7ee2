"""Levels and hints for sizes other than 9x9, and hints for puzzles that have no solution or several."""
import math
import random

import pytest
from product import CLASHING, EMPTY, EXAMPLE, HAS_847, SOLUTION, SYMBOLS, UNSOLVABLE, random_puzzle, records, run


def changed(puzzle, *marks):
    cells, size = list(puzzle), math.isqrt(len(puzzle))
    for row, column, digit in marks:
        cells[size * (row - 1) + column - 1] = SYMBOLS[digit - 1] if digit else "."
    return "".join(cells)


def statuses(puzzles):
    return [r["status"] for r in records("solve", input="\n".join(puzzles), status=(0, 1))]


@pytest.mark.parametrize("size, count", [(4, 5), (6, 40), (8, 20), (12, 4)])
def test_the_steps_lead_to_the_solution_and_give_the_rating(size, count):
    text = run("generate", "--size", size, "--count", count, "--seed", 3).stdout
    for hinted, rated in zip(records("hint", "--all", input=text), records("rate", input=text), strict=True):
        solution, steps = rated["solution"], hinted["steps"]
        assert changed(hinted["puzzle"], *(mark for step in steps for mark in step["place"])) == solution
        assert all(changed(solution, mark) != solution for step in steps for mark in step["remove"])
        assert rated["rating"] == max(step["rating"] for step in steps) and rated["minimal"] and not rated["estimate"]


@pytest.mark.parametrize("size, level", [(6, "easy"), (6, "medium"), (8, "hard"), (10, "evil"), (12, "easy")])
def test_other_sizes_are_generated_at_a_level(size, level):
    text = run("generate", "--size", size, "--level", level, "--count", 2, "--seed", 1).stdout
    assert [r["level"] for r in records("rate", input=text)] == [level] * 2


def test_a_technique_that_does_not_carry_over_is_refused():
    assert "9x9" in run("generate", "--size", 8, "--technique", "XY-wing", status=2).stderr


def test_a_spare_clue_is_noticed_in_another_size():
    puzzle, _ = random_puzzle(random.Random(1), 16, 0.2)
    assert records("rate", input=puzzle)[0]["minimal"] is False


@pytest.mark.parametrize("puzzle", [UNSOLVABLE, CLASHING, "12............33"], ids=["unsolvable", "invalid", "4x4"])
def test_every_clue_whose_removal_mends_a_puzzle_is_named(puzzle):
    [got] = records("hint", input=puzzle, status=1)
    size = math.isqrt(len(puzzle))
    clues = [[cell // size + 1, cell % size + 1, int(clue)] for cell, clue in enumerate(puzzle) if clue != "."]
    without = statuses(changed(puzzle, (row, column, 0)) for row, column, _ in clues)
    assert sorted(got["repair"]["remove"]) == [clue for clue, status in zip(clues, without) if status in ("unique", "multiple")] != []
    assert got["repair"]["any_one"] and all(f"{digit} in r{row}c{column}" in got["message"] for row, column, digit in got["repair"]["remove"])


def test_two_slips_are_mended_together():
    puzzle = changed(CLASHING, (9, 1, 9))
    [got] = records("hint", input=puzzle, status=1)
    assert not got["repair"]["any_one"] and "appears twice" in got["message"]
    assert statuses([changed(puzzle, *((row, column, 0) for row, column, _ in got["repair"]["remove"]))]) in (["unique"], ["multiple"])


@pytest.mark.parametrize("kernel", ["portable", "auto"])
def test_an_ambiguous_puzzle_gets_its_open_cells_and_a_clue(kernel):
    puzzle = changed(SOLUTION, (4, 6, 0), (4, 9, 0), (5, 6, 0), (5, 9, 0), (1, 1, 0))
    [got] = records("hint", "--kernel", kernel, input=puzzle)
    assert got["message"] == "the solutions differ in r4c6, r4c9, r5c6 and r5c9; it is settled by the clue 1 in r4c6"
    assert got["repair"] == {"any_one": True, "remove": [], "add": [[4, 6, 1]], "differ": [[4, 6], [4, 9], [5, 6], [5, 9]]}


@pytest.mark.parametrize("puzzle", [HAS_847, EMPTY, "." * 36], ids=["847", "empty", "6x6"])
def test_the_clues_offered_settle_it_and_none_is_spare(puzzle):
    added = records("hint", input=puzzle)[0]["repair"]["add"]
    fewer = [changed(puzzle, *(clue for clue in added if clue != left_out)) for left_out in added]
    assert statuses([changed(puzzle, *added), *fewer]) == ["unique"] + ["multiple"] * len(added)


def test_a_sound_puzzle_needs_no_repair():
    assert records("hint", input=EXAMPLE)[0]["repair"] is None
