"""The Python package, as `make python` leaves it, beside the command."""
import os
import random
import re
import signal
import subprocess
import sys
import threading

import numpy
import pytest
import sudokud
from product import CLASHING, EMPTY, EXAMPLE, HAS_847, ROOT, SOLUTION, disguise, records, run, solves, wait_for

rng = random.Random(1)
PUZZLES = [disguise(rng, EXAMPLE) for _ in range(50)]


def as_array(lines, dtype="u1"):
    return numpy.array([[int(cell) for cell in line.replace(".", "0")] for line in lines], dtype)


def as_lines(array):
    return ["".join(map(str, grid.flat)).replace("0", ".") for grid in array]


def test_one_string_gives_single_values():
    got = sudokud.solve(EXAMPLE)
    assert (got.solutions, got.status, got.message) == (SOLUTION, "unique", None)
    assert (sudokud.count(HAS_847).counts, sudokud.count(HAS_847, max_solutions=9).complete) == (847, False)


def test_a_list_has_a_result_for_each_puzzle_good_or_bad():
    got = sudokud.solve([EXAMPLE, CLASHING, "12", "1234341221......"])
    assert list(got.status) == ["unique", "invalid", "error", "unique"] and got.solutions == [SOLUTION, None, None, "1234341221434321"]
    assert got.message[2] == "2 cells, expected 81" and sudokud.solve([]).solutions == []


@pytest.mark.parametrize("array", [
    as_array(PUZZLES), as_array(PUZZLES, "i8").reshape(-1, 9, 9), as_array(PUZZLES, ">i2"), numpy.asfortranarray(as_array(PUZZLES, "i4")),
    as_array(PUZZLES)[::-2], as_array(PUZZLES)[:0],
], ids=["bytes", "int64 in rows", "big-endian", "by columns", "strided", "empty"])
def test_an_array_gives_one_of_its_shape(array):
    got = sudokud.solve(array, threads=3)
    assert got.solutions.shape == array.shape and len(got.status) == len(array)
    assert all(map(solves, as_lines(array), as_lines(got.solutions)))


def test_a_number_that_is_no_value_is_an_error_and_never_wraps():
    array = as_array([EXAMPLE] * 2, "i4")
    array[0, 2], array[1, 2] = 256, -1
    assert sudokud.solve(array).message == ["r1c3 is 256, expected 0 to 9", "r1c3 is -1, expected 0 to 9"]


@pytest.mark.parametrize("call, error, said", [
    (lambda: sudokud.solve(numpy.zeros((2, 81))), TypeError, "integers"),
    (lambda: sudokud.solve(numpy.zeros((9, 9), int)), ValueError, "shape"),
    (lambda: sudokud.solve(numpy.zeros((2, 49), int)), ValueError, "side"),
    (lambda: sudokud.solve([[1, 2]]), TypeError, "strings"),
    (lambda: sudokud.solve(EXAMPLE, rules="teleporter"), ValueError, "no such rule"),
    (lambda: sudokud.shuffle(EXAMPLE, copies=-1), ValueError, "copies"),
    (lambda: sudokud.check([EXAMPLE], []), ValueError, "one answer for each"),
    (lambda: sudokud.generate(clues=17, timeout=0.05), TimeoutError, "17 clues"),
], ids=["floats", "one grid", "prime side", "lists", "rule", "copies", "answers", "hopeless"])
def test_a_faulty_call_raises(call, error, said):
    with pytest.raises(error, match=said):
        call()


def test_each_task_agrees_with_the_command():
    made = sudokud.generate(12, level="hard", seed=7, symmetry="rotate180")
    text = run("generate", "--count", 12, "--level", "hard", "--seed", 7, "--symmetry", "rotate180").stdout
    assert made.puzzles == text.split() and all(map(solves, made.puzzles, made.solutions))
    rated = sudokud.rate(made.puzzles)
    assert list(zip(rated.rating, rated.technique, rated.minimal, rated.clues)) == [
        (r["rating"], r["technique"], r["minimal"], r["clues"]) for r in records("rate", input=text)]
    assert sudokud.hint(made.puzzles, all=True).steps == [r["steps"] for r in records("hint", "--all", input=text)]
    assert sudokud.canon(made.puzzles).canonical == run("canon", input=text).stdout.split()
    assert sudokud.minimize(made.puzzles, seed=3).puzzles == run("minimize", "--seed", 3, input=text).stdout.split()
    assert sudokud.shuffle(made.puzzles, copies=2, seed=0).puzzles == run("shuffle", "--copies", 2, "--seed", 0, input=text).stdout.split()


def test_rules_are_honoured():
    assert sudokud.count("." * 16, rules="diagonal").counts == 48


def test_answers_are_graded():
    answers = as_array([SOLUTION] * 3, "i8")
    answers[1, 2], answers[2, 2] = 1, 99
    got = sudokud.check(as_array([EXAMPLE] * 3), answers)
    assert list(got.status) == ["correct", "wrong", "wrong"] and list(got.accuracy) == pytest.approx([1, 50 / 51, 50 / 51], abs=1e-3)


def test_the_example_of_the_manual():
    scope = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.S)[1], scope)
    assert scope["train"].puzzles.shape == (4 * 800, 9, 9) and set(sudokud.check(scope["train"].puzzles, scope["train"].solutions).status) == {"correct"}
    assert not sudokud.dedupe(scope["train"].puzzles, against=scope["puzzles"]).keep.any()


def test_other_threads_run_meanwhile_and_ctrl_c_stops_the_work():
    def interrupt():
        wait_for(lambda: len(os.listdir("/proc/self/task")) >= before + 3)
        os.kill(os.getpid(), signal.SIGINT)
    before, handler = len(os.listdir("/proc/self/task")), signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        sudokud.count(EMPTY, timeout=None)
    signal.signal(signal.SIGINT, handler)
    wait_for(lambda: len(os.listdir("/proc/self/task")) <= before)


def test_the_version_is_the_command_s():
    assert subprocess.check_output([sys.executable, "-c", "import sudokud; print(sudokud.__version__)"], text=True).strip() in run("--version").stdout
