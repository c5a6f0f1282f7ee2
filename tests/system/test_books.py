"""Books and pictures. The pages are read back with poppler."""
import json
import os
import random
import re
import struct
import subprocess
import xml.etree.ElementTree as xml
import zipfile
from pathlib import Path

import pytest
from product import CLASHING, EXAMPLE, GRID, HAS_847, SOLUTION, SUDOKUD, UNSOLVABLE, random_puzzle, run

SVG = "{http://www.w3.org/2000/svg}"
LINE = EXAMPLE + "\n"
needs_pango = pytest.mark.skipif(b"built without cairo" in Path(SUDOKUD).read_bytes(), reason="built with PANGO=no")


def poppler(*words):
    return subprocess.check_output(list(map(str, words)), text=True)


def pages(path="book.pdf"):
    return poppler("pdftotext", "-layout", path, "-").split("\f")[:-1]


def book(*words, **options):
    run(*words, "-o", "book.pdf", **options)
    return pages()


def digits(picture, ink):
    return "".join(text.text for text in picture.findall(f".//{SVG}g[@class='{ink}']/{SVG}text"))


def picture(*words, **options):
    return xml.fromstring(run(*words, "--format", "svg", **options).stdout)


def test_svg_tells_clues_solved_digits_and_clashes_apart():
    solved = picture("solve", input=GRID)
    assert digits(solved, "clue") == EXAMPLE.replace(".", "")
    assert digits(solved, "solved") == "".join(s for p, s in zip(EXAMPLE, SOLUTION) if p == ".")
    assert digits(picture("solve", input=CLASHING, status=1), "clash") == "55"
    for blank in picture("generate"), picture("solve", "--answers", "none", input=GRID):
        assert digits(blank, "clue") and not digits(blank, "solved")
    assert "<&> · error" in "".join(picture("solve", input="id,puzzle\n<&>,123\n", status=2).itertext())


def test_svg_draws_every_puzzle():
    clues = run("generate", "--count", 5, "--seed", 1).stdout.replace(".", "").replace("\n", "")
    assert digits(picture("generate", "--count", 5, "--seed", 1), "clue") == clues * 2


def sheets(page):
    return [(sheet[4:11], sheet.count("<figure>")) for sheet in page.split("<section>")[1:]]


def test_html_has_a_report_of_puzzles_then_answers():
    rows = [f"<script>{n},{EXAMPLE}" for n in range(7)] + [f"x,{UNSOLVABLE}", "y,123", "z," + "." * 36]
    page = run("solve", "--format", "html", "--answers", "full", input="id,puzzle\n" + "\n".join(rows), status=2).stdout
    assert sheets(page) == [("Puzzles", 6), ("Puzzles", 4), ("Answers", 6), ("Answers", 2)]
    assert "<script" not in page and "href" not in page and "src=" not in page and page.count("1.2 easy") == 14
    assert re.search(r"<b>7</b> &lt;script&gt;6 · unique · 1.2 easy \(hidden single in a box; not minimal\) · \d\.\d{6}\xa0s<", page)
    assert page.index("10 puzzles: 7 unique, 1 multiple, 1 unsolvable, 1 error") < page.index("<section>")


def test_a_report_has_two_columns_of_three():
    page = run("solve", "--format", "html", input="id,puzzle\n" + f"A name that is long enough to wrap,{EXAMPLE}\n" * 6).stdout
    columns, points = re.search(r"repeat\((\d).*?width:([\d.]+)pt", page, re.S).groups()
    assert columns == "2" and float(points) > 55 / 25.4 * 72


@pytest.mark.parametrize("form", ["html", "svg"])
def test_a_publisher_is_told_of_every_flaw(form):
    def said(text, *words):
        return run("solve", "--format", form, "--captions", "book", *words, input=text).stderr
    assert said(LINE * 6, "--per-page", 6) == ""
    both = said(LINE * 5 + HAS_847, "--per-page", 6, "--page-size", "a5")
    assert "several solutions" in both and "under 6 mm" in both


def test_prose_that_was_not_applied_is_kept_from_the_reader_only_if_the_puzzle_needs_none():
    def printed(puzzle, captions):
        grid = [[{"value": int(c), "given": True} if c != "." else {} for c in puzzle[row:row + 9]] for row in range(0, 81, 9)]
        done = run("solve", "--format", "html", "--captions", captions, input=json.dumps({"size": 9, "grid": grid, "ruleset": "Think."}),
                   status=int(puzzle != EXAMPLE))
        return "not applied" in done.stdout, "not printed" in done.stderr
    assert [printed(EXAMPLE, "book"), printed(EXAMPLE, "report"), printed(HAS_847, "book")] == [(False, True), (True, False), (True, False)]


def test_html_takes_a_books_settings():
    page = run("solve", "--format", "html", "--captions", "book", "--title", "A & <B>", "--per-page", 2, "--page-size", "6x9in", input=LINE * 3).stdout
    assert [count for _, count in sheets(page)] == [2, 1, 3] and "size:432.0pt 648.0pt" in page
    assert page.count("A &amp; &lt;B&gt;") == 2 and "<b>3</b> easy<" in page and "unique" not in page


@pytest.mark.parametrize("text, names", [
    (f'puzzle,Title\n{EXAMPLE},"A, ""b"""\n{EXAMPLE},\n', ['A, "b"', "2"]),
    (f"title,id,puzzle\nMonday,m1,{EXAMPLE}\n", ["m1"]),
    (json.dumps({"title": "Monday", "puzzle": EXAMPLE}), ["Monday"]),
    (json.dumps({"title": "The week", "puzzles": [{"puzzle": EXAMPLE}, {"puzzle": EXAMPLE, "title": "Friday"}]}), ["1", "Friday"]),
], ids=["column", "id first", "key", "collection"])
def test_a_title_from_the_input_is_the_caption(text, names):
    assert re.findall("<b>(.*?)</b>", run("solve", "--format", "html", "--captions", "book", "--answers", "none", input=text).stdout) == names


@pytest.mark.parametrize("captions", ["book", "report"])
def test_a_caption_says_where_in_its_file_the_puzzle_lay(captions):
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.writestr("alice/input.txt", GRID)
        archive.writestr("bob/<b>.txt", GRID)
    page = run("solve", "class.zip", "--format", "html", "--captions", captions, "--answers", "none").stdout
    assert re.findall(r"<figcaption>.*?(\w+/\S+\.txt)", page) == ["alice/input.txt", "bob/&lt;b&gt;.txt"]


def test_html_holds_every_puzzle_up_to_its_limit():
    page = run("solve", "--format", "html", input=LINE * 600).stdout
    assert page.count("<figure") == page.count("1.2 easy") == 1200


@needs_pango
def test_a_graded_book_has_contents_headings_and_no_report():
    got = book("generate", "--seed", 1, "--count", 20, "--level", "easy,medium,hard,evil",
               "--title", "Café <Nine> & סודוקו", "--page-size", "6x9in", "--per-page", 2)
    assert "Café <Nine> &" in got[0] and re.search(r"Easy +2\s+Medium +5\s+Hard +8\s+Evil +11\s+Answers +14", got[0])
    assert [page.split()[0] for page in got[1:]] == ["Easy"] * 3 + ["Medium"] * 3 + ["Hard"] * 3 + ["Evil"] * 3 + ["Answers"] * 2
    assert [page.split()[-1] for page in got[1:]] == [str(number) for number in range(2, 16)]
    assert re.findall(r"(\d+) +evil", "".join(got)) == ["16", "17", "18", "19", "20"] and not re.search(r"unique|minimal|\d\.\d", "".join(got))
    assert re.search(r"Page size: +432 x 648", poppler("pdfinfo", "book.pdf"))
    assert {line.split()[-5] for line in poppler("pdffonts", "book.pdf").splitlines()[2:]} == {"yes"}


@needs_pango
def test_the_page_holds_the_puzzle_and_the_back_its_answer():
    front, back = (re.sub(r"\s", "", page) for page in book("solve", input=f"id,puzzle\nMonday,{EXAMPLE}\n"))
    assert (front, back) == (f"PuzzlesMondayeasy{EXAMPLE.replace('.', '')}1", f"AnswersMonday{SOLUTION}2")


@needs_pango
@pytest.mark.parametrize("words, count", [([], 2 + 1), (["--answers", "none"], 2), (["--answers", "full"], 2 + 2), (["--per-page", 1], 8 + 1),
                                          (["--per-page", 6], 2 + 1), (["--page-size", "a5"], 4 + 1), (["--page-size", "a5", "--title", "Eight"], 4 + 1)])
def test_pages(words, count):
    assert len(book("solve", *words, input=LINE * 8)) == count


@needs_pango
def test_a_long_name_stays_whole_over_its_small_answer():
    names = [f"The Saturday prize puzzle of the Evening Post, number {n}" for n in (1, 2)]
    done = run("solve", "-o", "book.pdf", input="id,puzzle\n" + "".join(f'"{name}",{EXAMPLE}\n' for name in names))
    words = " ".join(poppler("pdftotext", "-raw", "book.pdf", "-").split())
    assert done.stderr == "" and [words.count(name) for name in names] == [2, 2]


@needs_pango
def test_the_wider_margin_is_at_the_binding():
    book("solve", "--per-page", 1, input=LINE * 2)
    right, left = map(float, re.findall(r'xMin="([\d.]+)"[^>]*>Easy<', poppler("pdftotext", "-bbox", "book.pdf", "-")))
    assert right > left + 15


@needs_pango
def test_a_faulty_puzzle_does_not_pass_for_sound():
    text = " ".join("".join(book("solve", "--per-page", 1, input="\n".join([HAS_847, UNSOLVABLE, CLASHING, EXAMPLE[1:]]), status=2)).split())
    assert all(said in text for said in ["Status: multiple", "Status: unsolvable", "5 appears twice", "80 cells, expected 81"])
    assert re.search(r"unique · 1.2 easy", book("solve", "--captions", "report", input=LINE)[0])


@needs_pango
def test_a_variant_is_printed_with_its_title_and_rules():
    grid = [[{"value": int(c), "given": True} if c != "." else {} for c in EXAMPLE[row:row + 9]] for row in range(0, 81, 9)]
    killer = {"size": 9, "title": "Tuesday", "grid": grid, "killercage": [{"cells": ["R1C3", "R1C4"], "value": "10"}]}
    front, back = book("solve", input=json.dumps(killer))
    assert "Tuesday" in front and re.search(r"\b10\b", front) and "dashed cage" in front and "cage" not in back
    assert "knight's move" in book("solve", "--rules", "anti-knight", "--max-solutions", 1, input="." * 81)[0]


@needs_pango
def test_sizes_may_be_mixed():
    rng = random.Random(1)
    got = book("solve", "--answers", "none", input="\n".join(random_puzzle(rng, size, 0.1)[0] for size in (6, 9, 16, 25, 4)))
    assert len(got) == 4 and "G" in got[1] and "P" in got[2][10:]


@needs_pango
def test_what_cannot_be_shown_is_warned_of():
    assert run("solve", "--title", "Café", "-o", "a.pdf", input=LINE).stderr == ""
    assert "no installed font" in run("solve", "--title", "\U00051234 \U0005ffff \ufdd0", "-o", "a.pdf", input=LINE).stderr
    assert "does not fit" in run("solve", "--title", "W\n" * 150, "--page-size", "100x100mm", "-o", "a.pdf", input=LINE * 2).stderr
    assert "under 7 points" in run("hint", "--all", "--page-size", "100x100mm", "--per-page", 6, "-o", "a.pdf", input=LINE).stderr
    run("solve", "--title", os.fsdecode(b"caf\xe9 \x1b"), "-o", "book.pdf", input=json.dumps({"id": "é" * 999, "puzzle": EXAMPLE}))
    assert "café \\x1b" in pages()[0] and "é…" in pages()[0]


@needs_pango
def test_png_is_one_grid_or_all_the_pages():
    def extent(text):
        run("solve", "-o", "a.png", input=text)
        assert Path("a.png").read_bytes().startswith(b"\x89PNG")
        return struct.unpack(">II", Path("a.png").read_bytes()[16:24])
    (width, height), (wide, tall) = extent(LINE), extent(LINE * 5)
    assert 0.9 < width / height <= 1 and wide > 2 * 1240 and tall > 2 * 1754


@needs_pango
@pytest.mark.parametrize("name, words, count, said", [("a.png", [], 49, "8 pages"), ("a.png", ["--per-page", 1], 8, "8 pages"), ("a.pdf", [], 10001, "10000")])
def test_too_long_a_book_is_refused(name, words, count, said):
    assert said in run("solve", *words, "-o", name, input=LINE * count, status=2).stderr and not Path(name).exists()


def test_too_long_a_book_is_refused_before_it_is_generated():
    assert "at most 10000" in run("generate", "--count", 10 ** 6, "--clues", 17, "-o", "a.pdf", status=2).stderr


def test_without_the_libraries_pdf_is_refused_and_svg_works():
    Path("libpangocairo-1.0.so.0").write_text("")
    broken = dict(os.environ, LD_LIBRARY_PATH=".")
    assert "pango" in run("solve", "-o", "a.pdf", input=LINE, env=broken, status=2).stderr and not Path("a.pdf").exists()
    assert digits(picture("solve", input=LINE, env=broken), "solved")


@pytest.mark.parametrize("given, shown", [("A4", "a4"), ("210x297mm", "a4"), ("8.5x11in", "letter"), ("6x9in", "6x9in"), ("17x24cm", "170x240mm")])
def test_page_sizes(given, shown):
    assert f'page_size = "{shown}";' in run("config", "--page-size", given).stdout


@pytest.mark.parametrize("flag, value", [("--page-size", size) for size in ("6x9", "x9in", "1x9in", "6x99in", "nanxnanin", "6.0.1x9in", "b7", "")]
                         + [("--per-page", "3"), ("--per-page", "")])
def test_bad_settings(flag, value):
    assert f"{flag}: expected" in run("solve", flag, value, input=LINE, status=2).stderr


@needs_pango
def test_the_daemon_prints_books_and_sets_aside_one_that_it_cannot(spool):
    Path("conf").write_text('profiles = { print = { format = "pdf"; per_page = 2; title = "Club"; }; small = { format = "png"; }; };')
    for name in "abc":
        spool.drop(f"print/{name}.txt", LINE * 4)
    spool.drop("small/long.txt", LINE * 49)
    assert spool.once("--config", "conf") == 0
    assert [len(pages(spool.outbox / f"print/{name}.output.pdf")) for name in "abc"] == [3] * 3
    assert "at most 8 pages" in spool.result("small/long.output.txt") and spool.files("failed") == ["small/long.txt"]
