"""Under `auto`, JSON is answered with JSON, and in the daemon a picture or a PDF with one."""
import json
import subprocess
import zipfile
from pathlib import Path

import pytest
from product import EXAMPLE, SOLUTION, records, run
from test_books import needs_pango


def drawn(name, count=1):
    run("solve", "--answers", "none", "-o", name, input=f"{EXAMPLE}\n" * count)
    return Path(name).read_bytes()


def text_of(pdf):
    return subprocess.check_output(["pdftotext", pdf, "-"], text=True)


@needs_pango
def test_a_picture_gets_a_picture_and_a_failure_gets_text(spool):
    shot = drawn("shot.png")
    with zipfile.ZipFile("mixed.zip", "w") as archive:
        archive.writestr("a.png", shot)
        archive.writestr("b.txt", f"{EXAMPLE}\n" * 100)
    for name, data in {"shot.png": shot, "book.pdf": drawn("book.pdf", 2), "cut.png": shot[:600], "mixed.zip": Path("mixed.zip").read_bytes()}.items():
        spool.drop(name, data)
    spool.once()
    assert spool.files("outbox") == ["book.pdf.output.pdf", "cut.png.output.txt", "mixed.zip.output.txt", "shot.png.output.png"]
    assert "2 puzzles: 2 unique, in 0." in text_of(spool.outbox / "book.pdf.output.pdf")
    assert [r["puzzle"] for r in records("solve", spool.outbox / "book.pdf.output.pdf")] == [SOLUTION] * 2
    assert [r["puzzle"] for r in records("solve", spool.outbox / "shot.png.output.png")] == [SOLUTION]
    assert "damaged" in spool.result("cut.png.output.txt") and "101 unique" in spool.result("mixed.zip.output.txt")


@needs_pango
@pytest.mark.parametrize("copies", [40, 60], ids=["too many pages", "too many grids"])
def test_what_a_png_cannot_hold_is_a_pdf(spool, copies):
    spool.drop("shot.png", drawn("shot.png"))
    spool.once("--task", "shuffle", "--copies", copies, "--per-page", 1)
    assert f"{copies} puzzles" in text_of(spool.outbox / "shot.png.output.pdf")


@needs_pango
def test_a_format_that_is_asked_for_is_kept(spool):
    spool.drop("shot.png", drawn("shot.png"))
    spool.once("--format", "line")
    assert f"{SOLUTION} unique" in spool.result("shot.png.output.txt")


@needs_pango
def test_a_picture_shows_the_grid_that_the_task_gives():
    run("canon", "-o", "form.png", input=EXAMPLE)
    assert records("solve", "form.png")[0]["puzzle"] == records("canon", input=EXAMPLE)[0]["canonical"]


OWN = {"score": -0.5, "huge": 10 ** 30, "ok": False, "none": None, "digits": "12", "tags": ["a", 1], "meta": {"deep": {"é\n": [True]}}}


@pytest.mark.parametrize("wrap", [lambda rows: "".join(json.dumps(row) + "\n" for row in rows), lambda rows: json.dumps(rows, indent=1)],
                         ids=["lines", "array"])
def test_objects_come_back_as_objects_with_their_types(wrap):
    given = wrap([{"id": 7, "puzzle": EXAMPLE, **OWN}, {"puzzle": EXAMPLE, "other": 1}])
    run("solve", "-o", "out.json", input=given)
    for first, second in [json.loads(line) for line in run("solve", input=given).stdout.splitlines()], json.loads(Path("out.json").read_text()):
        assert json.dumps({key: first[key] for key in OWN}) == json.dumps(OWN)
        assert (first["id"], first["solution"], second["other"]) == ("7", SOLUTION, 1)
