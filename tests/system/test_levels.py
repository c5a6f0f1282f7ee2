"""Levels and hints for variants and pencil marks, drawn steps, and books that a printer takes."""
import json
import random
import re
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest
from product import EXAMPLE, HAS_847, SOLUTION, UNSOLVABLE, records, run
from test_books import SVG, needs_pango, pages

LEVELS = ["easy", "medium", "hard", "evil"]
NISHIO = "..2.3.....6...7.4.73.1............69.7....1.41.8...2.....4.3...4..62.73...1......"


def generated(count, *words):
    return run("generate", "--count", count, "--seed", 1, *words).stdout


def struck(marks, *removed):
    line = list(marks)
    for row, column, digit in removed:
        line[81 * row + 9 * column + digit - 91] = "."
    return "".join(line)


def marks_of(puzzle):
    return "".join(digit if clue in (".", digit) else "." for clue in puzzle for digit in "123456789")


def stalled(puzzle):
    """The puzzle, filled in as far as it goes without an elimination."""
    cells = list(puzzle)
    for step in records("hint", "--all", input=puzzle)[0]["steps"]:
        if not step["place"]:
            return "".join(cells)
        [(row, column, digit)] = step["place"]
        cells[9 * row + column - 10] = str(digit)


def labels(svg, role):
    root = xml.fromstring(svg)
    return [text.text for part in root.iter() if part.get("class") == role for text in part.iter(SVG + "text")]


@pytest.mark.parametrize("rules", ["diagonal", "windoku", "disjoint", "anti-knight", "anti-king", "jigsaw", "killer"])
def test_variants_are_generated_at_the_level_that_their_steps_have(rules):
    text = generated(4, "--rules", rules, "--level", ",".join(LEVELS))
    rated = records("rate", input=text)
    assert [(r["status"], r["level"], r["estimate"]) for r in rated] == [("unique", level, True) for level in LEVELS]
    for ours, hinted in zip(rated, records("hint", "--all", input=text), strict=True):
        assert ours["rating"] == max(step["rating"] for step in hinted["steps"])


def test_chains_with_patterns_spare_trial_and_error_and_rate_below_it():
    text = generated(3, "--rules", "anti-knight", "--level", "evil")
    rated = records("rate", input=text)
    assert {(r["technique"], r["rating"]) for r in rated} == {("dynamic chains with patterns", 9.4), ("trial and error", 9.5)}
    hinted = records("hint", "--all", input=text)
    assert [r["rating"] for r in rated] == [max(step["rating"] for step in r["steps"]) for r in hinted]
    chains = [step["text"] for r in hinted for step in r["steps"] if step["technique"] == "dynamic chains with patterns"]
    assert any(re.search(r"r\dc\d lose \d \(pointing\)", chain) for chain in chains)


def test_a_hint_goes_on_to_a_digit():
    *eliminations, last = records("hint", input=stalled(NISHIO))[0]["steps"]
    assert eliminations and last["place"] and not any(step["place"] for step in eliminations)


def test_a_hint_does_not_repeat_what_the_marks_show():
    puzzle = stalled(NISHIO)
    first, *later = records("hint", input=puzzle)[0]["steps"]
    steps = records("hint", input=struck(marks_of(puzzle), *first["remove"]))[0]["steps"]
    assert [step["text"] for step in steps] == [step["text"] for step in later]


def test_no_step_among_random_marks_removes_a_true_digit():
    rng = random.Random(1)
    lines = ["".join(d if d == true or rng.random() < 0.36 else "." for true in SOLUTION for d in "123456789") for _ in range(400)]
    steps = [step for r in records("hint", "--all", input="\n".join(lines)) for step in r["steps"]]
    assert len({step["technique"] for step in steps}) > 10
    assert all(SOLUTION[9 * row + column - 10] != str(digit) for step in steps for row, column, digit in step["remove"])
    assert all(SOLUTION[9 * row + column - 10] == str(digit) for step in steps for row, column, digit in step["place"])


def test_a_true_mark_that_was_rubbed_out_is_named():
    [got] = records("hint", input=struck(marks_of(EXAMPLE), (1, 3, 4)), status=1)
    assert got["status"] == "unsolvable" and [1, 3, 4] in got["repair"]["restore"]


def test_a_wrong_clue_among_marks_is_judged_as_it_is_without_them():
    [plain], [marked] = (records("hint", input=given, status=1) for given in (UNSOLVABLE, marks_of(UNSOLVABLE)))
    assert marked["repair"]["remove"] == plain["repair"]["remove"] and "pencil marks set aside" in marked["message"]


def test_a_clue_is_blamed_only_if_the_marks_allow_a_solution_without_it():
    def with_marks(clues):
        cells = [{"value": int(clue), "given": True} if clue != "." else {} for clue in clues]
        cells[78]["givenPencilMarks"] = [1, 3]
        return json.dumps({"size": 9, "grid": [cells[i:i + 9] for i in range(0, 81, 9)]})
    places = [cell for cell, clue in enumerate(UNSOLVABLE) if clue != "."]
    without = records("solve", input="\n".join(with_marks(UNSOLVABLE[:i] + "." + UNSOLVABLE[i + 1:]) for i in places), status=1)
    [got] = records("hint", input=with_marks(UNSOLVABLE), status=1)
    mending = [[i // 9 + 1, i % 9 + 1, int(UNSOLVABLE[i])] for i, r in zip(places, without) if r["status"] != "unsolvable"]
    assert sorted(got["repair"]["remove"]) == mending != [] and "set aside" not in got["message"]


def test_a_drawn_hint_shows_what_goes_and_what_is_placed():
    puzzle = stalled(NISHIO)
    steps = records("hint", input=puzzle)[0]["steps"]
    svg = run("hint", "--format", "svg", input=puzzle).stdout
    assert sorted(labels(svg, "removed")) == sorted(str(digit) for step in steps for *_, digit in step["remove"])
    assert labels(svg, "placed") == [str(steps[-1]["place"][0][2])]


def test_a_lone_diagram_fills_the_width_of_a_web_page():
    def width(task):
        return float(re.search(r'<figure><div style="width:([\d.]+)', run(task, "--format", "html", input=EXAMPLE).stdout)[1])
    assert width("hint") > 1.5 * width("solve")


def test_true_candidates_are_drawn_as_marks():
    marks = records("candidates", input=HAS_847)[0]["candidates"]
    cells = [marks[k:k + 9].replace(".", "") for k in range(0, 729, 9)]
    svg = run("candidates", "--format", "svg", input=HAS_847).stdout
    assert "".join(labels(svg, "candidate")) == "".join(cell for cell in cells if len(cell) > 1)
    assert run("candidates", "--format", "line", input=HAS_847).stdout.startswith(marks + " multiple")


def mixed_book():
    return (generated(6, "--level", "easy,hard") + generated(4, "--rules", "killer", "--level", "easy,medium")
            + generated(2, "--rules", "windoku", "--level", "hard") + generated(2, "--size", 16, "--level", "easy"))


@needs_pango
def test_a_mixed_book_has_sections_by_kind_and_level():
    run("solve", "--title", "Mixed", "-o", "book.pdf", input=mixed_book())
    contents, *later = pages()
    names = ["Classic: easy", "Classic: hard", "Killer: easy", "Killer: medium", "Windoku: hard", "16x16: easy", "Answers"]
    assert sorted(names, key=contents.index) == names and all(any(name in page for page in later) for name in names)


@needs_pango
def test_a_miscellany_is_not_cut_into_a_section_for_each_puzzle():
    text = generated(2) + "".join(generated(1, "--rules", rules) for rules in ("diagonal", "jigsaw", "anti-king"))
    run("solve", "-o", "book.pdf", input=text)
    assert len(pages()) == 3


@needs_pango
@pytest.mark.parametrize("page", ["a4", "6x9in", "5x8in"])
@pytest.mark.parametrize("task", ["solve", "hint"])
def test_type_and_lines_meet_a_printers_limits(task, page):
    text = mixed_book() if task == "solve" else generated(2, "--rules", "killer", "--level", "medium") + EXAMPLE
    assert "7 points" not in run(task, "--title", "Mixed", "--page-size", page, "-o", "book.pdf", input=text).stderr
    subprocess.run(["qpdf", "--qdf", "book.pdf", "plain.pdf"], check=True)
    drawing = Path("plain.pdf").read_text("latin-1")
    assert min(map(float, re.findall(r"^([\d.]+) 0 0 \S+ \S+ \S+ Tm", drawing, re.M))) >= 7
    assert min(map(float, re.findall(r"\b([\d.]+) w$", drawing, re.M))) >= 0.75
