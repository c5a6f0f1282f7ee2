"""The Python package, as `make python` leaves it, beside the command."""
import json
import os
import random
import re
import signal
import subprocess
import sys
import threading

import numpy
import pandas
import pytest
import sudokud
from product import CLASHING, EMPTY, EXAMPLE, GRID, HAS_847, ROOT, SOLUTION, UNSOLVABLE, disguise, random_puzzle, records, run, solves, wait_for

rng = random.Random(1)
TASKS = [name for name in sudokud.__all__ if name != "generate"]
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


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"])
def test_a_number_that_is_no_value_is_an_error_and_never_wraps(dtype):
    array, limits = as_array([EXAMPLE] * 5, dtype), numpy.iinfo(dtype)
    array[0, 2], array[1, 80], array[2, 2], array[3, 2] = 10, limits.max, limits.min or 128, min(256, limits.max)
    assert sudokud.solve(array).message == [f"{cell} is not a number from 0 to 9" for cell in ("r1c3", "r9c9", "r1c3", "r1c3")] + [None]


@pytest.mark.parametrize("hold", [tuple, iter, numpy.array, pandas.Series, lambda texts: numpy.array(texts, "S")])
def test_strings_may_be_held_in_any_sequence(hold):
    assert sudokud.solve(hold([CLASHING, EXAMPLE])).solutions == [None, SOLUTION]


def test_pencil_marks_are_read():
    marks = "".join(digit if clue in (".", digit) else "." for clue in EXAMPLE for digit in "123456789")
    assert sudokud.solve(marks).solutions == SOLUTION


@pytest.mark.parametrize("missing", [None, float("nan"), numpy.float32("nan"), pandas.NA], ids=repr)
def test_every_way_to_say_missing_is_understood(missing):
    for texts in [missing, EXAMPLE], pandas.Series([missing, EXAMPLE], dtype="string"):
        assert sudokud.solve(texts).solutions == [None, SOLUTION]
        assert list(sudokud.check([EXAMPLE, EXAMPLE], texts).status) == ["wrong", "wrong"]
    assert sudokud.solve(missing).status == "error"
    table = pandas.DataFrame([[missing if clue == "." else int(clue) for clue in EXAMPLE]], dtype=object).astype("Int64")
    assert as_lines(sudokud.solve(table).solutions) == as_lines([sudokud.solve(table.iloc[0]).solutions]) == [SOLUTION]


@pytest.mark.parametrize("hold", [
    lambda cells: cells, lambda cells: cells.tolist(), lambda cells: cells.reshape(9, 9).tolist(),
    lambda cells: pandas.Series(list(cells.reshape(9, 9))).to_numpy(),
], ids=["array", "list", "list of lists", "array of arrays"])
def test_a_column_may_hold_grids_of_numbers_with_some_missing(hold):
    puzzle, solution = map(hold, as_array([EXAMPLE, SOLUTION], "i8"))
    got = sudokud.solve(pandas.Series([None, puzzle, puzzle]))
    assert list(got.status) == ["error", "unique", "unique"] and as_lines(got.solutions) == ["." * 81, SOLUTION, SOLUTION]
    assert list(sudokud.check([puzzle, puzzle], pandas.Series([solution, None])).status) == ["correct", "wrong"]


def test_floats_are_taken_only_as_whole_numbers_with_some_missing():
    cells = numpy.array([numpy.nan if clue == "." else int(clue) for clue in EXAMPLE])
    assert as_lines([sudokud.solve(cells).solutions]) == [SOLUTION]
    with pytest.raises(TypeError):
        sudokud.solve(cells + 0.5)


@pytest.mark.parametrize("make", [
    lambda **seed: sudokud.generate(3, **seed), lambda **seed: sudokud.shuffle(PUZZLES, **seed), lambda **seed: sudokud.shuffle(EXAMPLE, **seed),
    lambda **seed: sudokud.minimize([SOLUTION] * 2, **seed)], ids=["generate", "shuffle", "shuffle one", "minimize"])
def test_the_seed_is_random_and_repeats_the_call(make):
    first = make()
    assert first.puzzles not in (make().puzzles, make(seed="random").puzzles, make(seed=None).puzzles)
    again = make(seed=first.seed)
    assert (again.puzzles, again.seed) == (first.puzzles, first.seed)


def test_a_seed_gives_the_puzzles_of_earlier_releases():
    assert sudokud.generate(seed=1).puzzles == ["79..2........3..68..2.4..3.3..........1..54..9..1.6.7......71..21........8......7"]
    assert sudokud.shuffle(EXAMPLE, seed=1).puzzles == "64....2..5.....763.28..1......1..657.1..26......5.94..7..3...929..2..1..1..4..8.."


@pytest.mark.parametrize("rules", ["killer", "jigsaw", "diagonal", "anti-king,windoku"])
def test_a_generated_variant_carries_its_rules(rules):
    made = sudokud.generate(3, rules=rules, seed=1)
    for told in "classic", rules:
        solved = sudokud.solve(made.puzzles, rules=told)
        assert list(solved.status) == ["unique"] * 3 and solved.solutions == made.solutions
    assert list(sudokud.check(made.puzzles, made.solutions).status) == ["correct"] * 3
    assert sudokud.check(made.puzzles[0], made.solutions[1]).status == "wrong"


def test_a_minimized_puzzle_keeps_the_rules_that_it_came_with():
    made = sudokud.generate(2, size=6, rules="killer,diagonal", seed=1)
    for told in "classic", "diagonal", "killer":
        assert sudokud.solve(sudokud.minimize(made.puzzles, rules=told).puzzles).solutions == made.solutions
    clues = sudokud.minimize(made.solutions, rules="diagonal").puzzles
    assert list(map(len, clues)) == [36, 36] and sudokud.solve(clues, rules="diagonal").solutions == made.solutions


def test_rules_that_cannot_be_applied_make_a_result_partial():
    grid = [[{"value": int(clue), "given": True} if clue != "." else {} for clue in EXAMPLE[row:row + 9]] for row in range(0, 81, 9)]
    drawn = json.dumps({"size": 9, "grid": grid, "line": [{"lines": [["R1C3", "R2C3"]]}]})
    got = sudokud.solve(drawn)
    assert (got.status, got.solutions) == ("partial", SOLUTION) and got.message.startswith("not applied:")
    assert sudokud.solve(sudokud.minimize(drawn).puzzles).status == "partial"


def test_a_missing_or_spoilt_string_is_an_error_of_its_own():
    got = sudokud.solve(pandas.Series([None, EXAMPLE + "\0 1", "\ud800", "\xe9" * 81, EXAMPLE, float("nan")]))
    assert list(got.status) == ["error"] * 4 + ["unique", "error"] and got.solutions[4] == SOLUTION


@pytest.mark.parametrize("last, solution", [(EXAMPLE, SOLUTION), ("1234341221......", "1234341221434321")])
def test_a_long_list_keeps_its_order(last, solution):
    assert sudokud.solve([EXAMPLE, CLASHING, CLASHING] * 1500 + [last]).solutions == [SOLUTION, None, None] * 1500 + [solution]


@pytest.mark.parametrize("hold", [list, as_array])
def test_a_list_that_goes_in_parts_gives_the_same(hold, monkeypatch):
    texts = PUZZLES + [CLASHING, GRID, "12"] + PUZZLES[:4]
    answers = hold([solution or SOLUTION for solution in sudokud.solve(texts).solutions][:-1] + [SOLUTION])

    def everything():
        return [columns_of(task, texts) for task in TASKS if task != "compare"] + [vars(sudokud.check(texts, answers))]
    whole = everything()
    monkeypatch.setattr(sudokud, "PART", 7)
    numpy.testing.assert_equal(everything(), whole)
    assert list(whole[-1]["status"][-2:]) == ["correct", "wrong"]
    with pytest.raises(ValueError, match="one answer for each"):
        sudokud.check(texts, answers[1:])
    with pytest.raises(TypeError, match="not int"):
        sudokud.solve(texts + [5])


@pytest.mark.parametrize("hold", [numpy.ndarray.tolist, list, pandas.DataFrame, lambda array: pandas.Series(list(array)),
                                  lambda array: numpy.ma.masked_array(array + (array == 0), array == 0)])
def test_numbers_may_be_held_in_whatever_makes_an_array(hold):
    assert as_lines(sudokud.solve(hold(as_array([EXAMPLE] * 2))).solutions) == [SOLUTION] * 2


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_one_grid_alone_gives_single_values(shape):
    got = sudokud.solve(as_array([EXAMPLE]).reshape(shape))
    assert (got.status, got.solutions.shape, as_lines([got.solutions])) == ("unique", shape, [SOLUTION])


def columns_of(task, puzzles):
    seed = {"seed": 1} if task in ("solve", "compare", "shuffle", "minimize") else {}
    columns = vars(getattr(sudokud, task)(puzzles, **seed))
    assert columns["seed"] == seed.get("seed")
    return {name: column for name, column in columns.items() if name not in ("seed", "seconds")}


@pytest.mark.parametrize("task", TASKS)
def test_every_task_takes_every_form(task):
    texts = [EXAMPLE, CLASHING, SOLUTION]
    from_strings, from_array = columns_of(task, texts), columns_of(task, as_array(texts, "i8"))
    for name in from_strings:
        if name in ("solutions", "puzzles", "canonical"):
            assert [text or EMPTY for text in from_strings[name]] == as_lines(from_array[name])
        elif name == "candidates":
            assert [[mark != "." for mark in text] for text in from_strings[name]] == from_array[name].reshape(3, -1).tolist()
        else:
            numpy.testing.assert_equal(from_strings[name], from_array[name])
    for nothing in [], as_array(texts)[:0]:
        assert all(len(column) == 0 for column in columns_of(task, nothing).values())


@pytest.mark.parametrize("task", [task for task in TASKS if task != "compare"])
@pytest.mark.parametrize("text", [EXAMPLE, CLASHING, HAS_847], ids=["unique", "invalid", "multiple"])
def test_one_grid_alone_gives_what_it_does_among_others(task, text):
    for puzzles in [text, SOLUTION], as_array([text, SOLUTION]):
        alone = columns_of(task, puzzles[0])
        numpy.testing.assert_equal(alone, {name: column[0] for name, column in columns_of(task, puzzles).items()})
        assert not any(isinstance(value, numpy.generic) for value in alone.values())


def test_one_slow_puzzle_has_its_whole_timeout():
    got = sudokud.count(EMPTY, max_solutions=3_000_000)
    assert (got.counts, got.status) == (3_000_000, "multiple")


@pytest.mark.parametrize("size", [4, 6, 12, 16])
def test_other_sizes_go_alike(size):
    puzzles, solutions = (numpy.array([[int(cell.replace(".", "0"), 36) for cell in text]]) for text in random_puzzle(random.Random(size), size))
    copies = sudokud.shuffle(puzzles, solutions, copies=3)
    assert list(sudokud.check(copies.puzzles, copies.solutions).status) == ["correct"] * 3
    assert list(sudokud.check(copies.puzzles, sudokud.solve(copies.puzzles).solutions).status) == ["correct"] * 3


def test_the_boxes_give_the_size_of_new_puzzles():
    made = sudokud.generate(2, box=(3, 2), as_array=True)
    assert made.puzzles.shape == (2, 6, 6)
    assert all(solves(puzzle, solution, (3, 2)) for puzzle, solution in zip(as_lines(made.puzzles), as_lines(made.solutions)))
    assert sudokud.solve(made.source).solutions == as_lines(made.solutions)


def test_a_string_carries_unusual_boxes_unless_the_call_names_them():
    made = sudokud.generate(5, box=(3, 2), seed=1)
    for got in made, sudokud.minimize(made.puzzles), sudokud.shuffle(made.puzzles, made.solutions):
        assert sudokud.solve(got.puzzles).solutions == sudokud.solve(got.puzzles, box=(3, 2)).solutions == got.solutions
    assert len(sudokud.minimize(made.solutions[0], box=(3, 2)).puzzles) == len(sudokud.generate(box=(2, 3)).puzzles[0]) == 36


def test_a_faulty_puzzle_gets_its_repair():
    texts = [UNSOLVABLE, HAS_847, EXAMPLE]
    assert sudokud.hint(texts).repair == [r["repair"] for r in records("hint", input="\n".join(texts), status=1)]


def test_strings_of_other_sizes_may_be_checked_against():
    assert list(sudokud.dedupe([EXAMPLE, HAS_847], against=["." * 16, PUZZLES[0]]).keep) == [False, True]


@pytest.mark.parametrize("call, error, said", [
    (lambda: sudokud.solve(numpy.zeros((2, 81))), TypeError, "integers"),
    (lambda: sudokud.solve(numpy.zeros((9, 80), int)), ValueError, "shape"),
    (lambda: sudokud.solve(numpy.zeros((2, 49), int)), ValueError, "shape"),
    (lambda: sudokud.solve([EXAMPLE, 5]), TypeError, "not int"),
    (lambda: sudokud.generate(size=9, box=(2, 3)), ValueError, "another side"),
    (lambda: sudokud.generate(rules="diagonal, Killer", as_array=True), ValueError, "cages"),
    (lambda: sudokud.generate(clues=0), ValueError, "above 0"),
    (lambda: sudokud.solve(EXAMPLE, rules="teleporter"), ValueError, "no such rule"),
    (lambda: sudokud.shuffle(EXAMPLE, copies=-1), ValueError, "copies"),
    (lambda: sudokud.check([EXAMPLE], []), ValueError, "one answer for each"),
    (lambda: sudokud.generate(clues=17, timeout=0.05), TimeoutError, "17 clues"),
], ids=["floats", "short rows", "prime side", "number", "boxes", "cages", "no clues", "rule", "copies", "answers", "hopeless"])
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


def test_candidates_are_the_digits_of_all_solutions():
    solutions = as_array(run("count", "--list", input=HAS_847).stdout.split()[:847])
    expected = (solutions[:, :, None] == numpy.arange(1, 10)).any(axis=0)
    assert sudokud.candidates(as_array([HAS_847])[0]).candidates.tolist() == expected.tolist()
    assert sudokud.count(sudokud.candidates(HAS_847).candidates).counts == 847
    assert not sudokud.candidates(numpy.full((2, 9, 9), 10)).candidates.any()


def test_rules_are_honoured():
    assert sudokud.count("." * 16, rules="diagonal").counts == 48


def test_answers_are_graded():
    answers = as_array([SOLUTION] * 3, "i8")
    answers[1, 2], answers[2, 2] = 1, 99
    got = sudokud.check(as_array([EXAMPLE] * 3), answers)
    assert list(got.status) == ["correct", "wrong", "wrong"] and list(got.accuracy) == pytest.approx([1, 50 / 51, 50 / 51], abs=1e-3)


def test_an_answer_is_read_as_in_a_file():
    wide = SOLUTION.translate({ord(digit): ord(digit) + 0xFEE0 for digit in "123456789"})
    assert list(sudokud.check([EXAMPLE] * 2, [wide, f"**{SOLUTION}**"]).status) == ["correct"] * 2


def test_a_column_may_be_missing_whole():
    nothing = pandas.Series([float("nan")] * 2)
    assert list(sudokud.solve(nothing).status) == ["error"] * 2 and list(sudokud.check([EXAMPLE] * 2, nothing).status) == ["wrong"] * 2


def test_the_examples_of_the_manual():
    scope = {}
    exec("".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.S)), scope)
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
