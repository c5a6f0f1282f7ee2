"""An unsolvable puzzle names the clue that was probably mistyped."""
import random
import re

import pytest
from product import EXAMPLE, SYMBOLS, UNSOLVABLE, as_grid, random_puzzle, records, records_of_any_verdict, run


def test_the_typo_follows_the_status():
    assert run("solve", input=as_grid(UNSOLVABLE), status=1).stdout.startswith("No solution exists\n\nStatus: unsolvable (solvable without r1c3)\n")


@pytest.mark.parametrize("size, count", [(6, 100), (9, 100), (16, 10)])
def test_the_clues_named_are_those_at_fault_on_any_threads(size, count):
    rng = random.Random(size)
    drafts = []
    for _ in range(40 * count):
        puzzle, cell = random_puzzle(rng, size, 0.45)[0], rng.randrange(size * size)
        drafts.append(puzzle[:cell] + rng.choice(SYMBOLS[:size]) + puzzle[cell + 1:])
    puzzles = [r["puzzle"] for r in records_of_any_verdict("solve", input="\n".join(drafts)) if r["status"] == "unsolvable"][:count]
    one, many = ([r["message"] for r in records("solve", "--threads", n, input="\n".join(puzzles), status=1)] for n in (1, 5))
    assert one == many and len(one) > count // 5
    for puzzle, message in list(zip(puzzles, one))[:8]:
        clues = [cell for cell, value in enumerate(puzzle) if value != "."]
        tried = records_of_any_verdict("solve", input="\n".join(puzzle[:cell] + "." + puzzle[cell + 1:] for cell in clues))
        faulty = {f"r{cell // size + 1}c{cell % size + 1}" for cell, r in zip(clues, tried) if r["solutions"]}
        named, others = re.findall(r"r\d+c\d+", message), re.findall(r"(\d+) other", message)
        assert set(named) <= faulty and len(named) + sum(map(int, others)) == len(faulty)


def test_only_the_first_hundred_records_are_searched():
    got = records("solve", input=f"{EXAMPLE}\n{UNSOLVABLE}\n" * 3000, status=1)
    assert [r["index"] for r in got if r["message"]] == list(range(2, 101, 2))


def test_two_typos_name_nothing():
    [got] = records("solve", input=UNSOLVABLE[:72] + "1" + UNSOLVABLE[73:], status=1)
    assert (got["status"], got["message"]) == ("unsolvable", None)


def test_a_variant_is_searched_under_its_own_rules():
    [got] = records("solve", "--rules", "diagonal", input="1...." + "." * 2 + "3" + "..2." + "...." + "\n", status=(0, 1))
    [classic] = records("solve", input=got["puzzle"])
    assert classic["solutions"] and got["status"] == "unsolvable" and got["message"].startswith("solvable without r")
