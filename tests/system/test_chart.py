"""The figure that `compare` draws."""
import re
import statistics
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest
from product import CLASHING, EXAMPLE, SOLUTION, UNSOLVABLE, records, run
from test_books import needs_pango

SVG = "{http://www.w3.org/2000/svg}"
METHODS = ["backtracking", "csp", "csp-heuristics", "local-search", "auto"]


def chart(*words, **options):
    return xml.fromstring(run("compare", *words, "--format", "svg", "--seed", 1, **options).stdout)


def texts(picture):
    return [text.text for text in picture.iter(f"{SVG}text")]


def bar_ends(picture):
    return [max(map(float, re.findall(r"[ML]([\d.]+)", path.get("d")))) for path in picture.findall(f".//{SVG}g[@fill='#8fb4d9']/{SVG}path")]


def value_at(picture, x):
    """On the upper panel's scale, going by its first two labels."""
    one, ten = (float(next(text for text in picture.iter(f"{SVG}text") if text.text == label).get("x")) for label in ("1", "10"))
    return 10 ** ((x - one) / (ten - one))


def test_each_method_has_a_bar_as_long_as_the_logarithm_of_its_guesses():
    guesses = [r["guesses"] for r in records("compare", "--seed", 1, "--max-solutions", 1, input=EXAMPLE)]
    picture = chart("--max-solutions", 1, input=EXAMPLE)
    assert [text for text in texts(picture) if text in METHODS + ["Guesses", "Time"]] == ["Guesses", *METHODS, "Time", *METHODS]
    assert [value_at(picture, end) for end in bar_ends(picture)[:2]] == pytest.approx(guesses[:2], rel=0.01)
    assert not any("timeout" in text for text in texts(picture))


def test_a_timeout_is_marked():
    said = texts(chart("--timeout", "20ms", "--method", "local-search", input=UNSOLVABLE, status=1))
    assert said.count("timeout") == said.count("local-search") == 2 and "csp" not in said


@pytest.mark.parametrize("solved, exact_bars", [(1, 0), (2, 1)])
def test_a_median_is_dashed_only_if_timeouts_have_cut_it(solved, exact_bars):
    given = f"{UNSOLVABLE}\n" + f".{SOLUTION[1:]}\n" * solved
    picture = chart("--all", "--timeout", "300ms", "--method", "local-search", input=given, status=1)
    assert f"timeout in 1 of {solved + 1}" in texts(picture) and min(len(bar_ends(picture)), 1) == exact_bars


@pytest.mark.parametrize("puzzle, said", [(CLASHING, "clues clash"), (UNSOLVABLE, "has no solution")])
def test_the_caption_says_if_there_was_no_solution_to_find(puzzle, said):
    assert said in " ".join(texts(chart("--method", "csp", input=puzzle, status=1)))


def test_all_puzzles_give_the_median_however_many_they_are():
    puzzles = run("generate", "--count", 101, "--size", 6, "--seed", 1).stdout
    words = ["--all", "--method", "backtracking"]
    picture = chart(*words, input=puzzles + "123\n", status=2)
    median = statistics.median(r["guesses"] for r in records("compare", *words, input=puzzles))
    assert value_at(picture, bar_ends(picture)[0]) == pytest.approx(median, rel=0.01)
    assert all(said in " ".join(texts(picture)) for said in ("medians over 101 puzzles", "line 102"))


def test_a_file_without_a_puzzle_says_so():
    assert "80 cells" in " ".join(texts(chart(input=EXAMPLE[1:], status=2)))


def test_html_holds_the_chart():
    page = run("compare", "--format", "html", "--title", "<Lab 3>", input=EXAMPLE).stdout
    assert page.count("<svg") == 1 and "csp-heuristics" in page and "<Lab 3>" not in page and "&lt;Lab 3&gt;" in page


@needs_pango
def test_pdf_and_png_hold_the_chart_alone():
    for name in "chart.pdf", "chart.png":
        run("compare", "--title", "Lab 3", "-o", name, input=EXAMPLE)
    [page] = subprocess.check_output(["pdftotext", "chart.pdf", "-"], text=True).split("\f")[:-1]
    assert all(said in page for said in ["Lab 3", "Guesses", *METHODS]) and Path("chart.png").read_bytes().startswith(b"\x89PNG")
