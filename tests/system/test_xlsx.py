"""Results as workbooks. They are read back with openpyxl, and with sudokud itself."""
import contextlib
import csv
import datetime
import io
import json
import os
import resource
import signal
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.utils.escape import unescape
from product import CLASHING, EXAMPLE, GRID, SANITIZED, SOLUTION, SUDOKUD, UNSOLVABLE, as_grid, records, run, wait_for


def draw(sheet, puzzle, row, column):
    for cell, value in enumerate(puzzle):
        if value != ".":
            sheet.cell(row + cell // 9, column + cell % 9, int(value))


def workbook(**sheets):
    """Each sheet is a list of rows, or a map from a corner's row and column to a puzzle."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, contents in sheets.items():
        sheet = book.create_sheet(name)
        for item in contents:
            draw(sheet, contents[item], *item) if isinstance(contents, dict) else sheet.append(item)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def result(*words, **options):
    run(*words, "-o", "out.xlsx", **options)
    return openpyxl.load_workbook("out.xlsx")


def squares(sheet, area):
    return [cell for row in sheet[area] for cell in row]


def digits(sheet, area):
    return "".join(str(cell.value or ".") for cell in squares(sheet, area))


def rows_of(sheet, header=1):
    names, *rows = sheet.iter_rows(min_row=header, values_only=True)
    return [dict(zip(names, row)) for row in rows]


def statuses(book):
    return rows_of(book.worksheets[-1], header=4)


def test_grids_come_back_solved_where_they_stood():
    book = result("solve", input=workbook(Monday={(2, 2): EXAMPLE, (3, 13): CLASHING, (14, 2): UNSOLVABLE}, Tuesday={(5, 3): EXAMPLE}), status=1)
    monday = book["Monday"]
    assert book.sheetnames == ["Monday", "Tuesday", "Status"]
    assert [digits(monday, area) for area in ("B2:J10", "M3:U11", "B14:J22")] == [SOLUTION, CLASHING, UNSOLVABLE]
    assert digits(book["Tuesday"], "C5:K13") == SOLUTION
    assert monday.sheet_properties.pageSetUpPr.fitToPage and monday.page_setup.fitToHeight == 0
    assert [cell.font.b for cell in squares(monday, "B2:J10")] == [clue != "." for clue in EXAMPLE]
    assert [cell.border.right.style for cell in monday[2][1:10]] == ["thin", "thin", "medium"] * 3
    assert [cell.coordinate for row in monday for cell in row if cell.font.color and cell.font.color.rgb == "FFDD0000"] == ["M3", "O3"]
    assert [(r["shown at"], r["status"]) for r in statuses(book)] == [
        ("Monday!B2", "unique"), ("Monday!M3", "invalid"), ("Monday!B14", "unsolvable"), ("Tuesday!C5", "unique")]
    assert book["Status"]["B1"].value == "4 puzzles: 2 unique, 1 unsolvable, 1 invalid" and book["Status"]["B2"].value > 0
    again = records("solve", "out.xlsx", status=1)
    assert [(r["part"], r["puzzle"]) for r in again] == [
        ("Monday!B2", SOLUTION), ("Monday!M3", CLASHING), ("Monday!B14", UNSOLVABLE), ("Tuesday!C5", SOLUTION)]


def test_grids_of_a_text_stand_under_one_another():
    small = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 0\n"
    book = result("solve", input="\n".join([GRID] * 100 + [small, GRID[:-18]]), status=2)
    assert book["Puzzles"]["A1"].value == "Puzzle 1" and digits(book["Puzzles"], "A2:I10") == SOLUTION
    assert [(r["shown at"], r["status"]) for r in statuses(book)[-3:]] == [("Puzzles!A1091", "unique"), ("Puzzles!A1102", "unique"), (None, "error")]
    assert [r["puzzle"] for r in records("solve", "out.xlsx")] == [SOLUTION] * 100 + ["1234341221434321"]


def test_unusual_boxes_read_back():
    given = "\n".join(run("generate", "--box", box, "--format", "grid", "--seed", 1).stdout for box in ("2x3", "3x2", "3x2", "4x3", "2x6", "2x3"))
    solutions = [r["solution"] for r in records("solve", input=given)]
    assert len(result("solve", input=given).sheetnames) == 5
    assert [(r["puzzle"], r["status"]) for r in records("solve", "out.xlsx")] == [(solution, "unique") for solution in solutions]


def test_copies_of_a_grid_do_not_cover_one_another():
    words = ["shuffle", "--copies", 3, "--seed", 1]
    given = workbook(Monday={(2, 2): EXAMPLE})
    book = result(*words, input=given)
    assert [digits(book["Monday"], area) for area in ("B2:J10", "A13:I21", "A24:I32")] == [r["puzzle"] for r in records(*words, input=given)]


def test_a_task_shows_its_own_fields_beside_the_status():
    [got] = statuses(result("rate", input=as_grid(EXAMPLE)))
    assert (got["level"], got["clues"], got["minimal"]) == ("easy", 30, False)


def test_a_table_keeps_its_rows_and_each_sheet_its_columns():
    zeros = EXAMPLE.replace(".", "0")
    book = result("solve", status=2, input=workbook(
        Club=[["Our club"], [], [None, "Owner", "Quiz", "ID", "status", "Score", "Paid", "Since"],
              ["*", "Ann", zeros, "007", "new", 1.5, True, datetime.date(2026, 3, 1)], [], [None, "Bob", "123", "008", "old"]],
        Home=[["puzzle", "room"], [EXAMPLE, "attic"]]))
    assert list(book["Club"].iter_rows(min_row=3, max_col=10, values_only=True)) == [
        (None, "Owner", "Quiz", "ID", "input_status", "Score", "Paid", "Since", "solution", "status"),
        ("*", "Ann", zeros, "007", "new", 1.5, True, "2026-03-01", SOLUTION, "unique"), (None,) * 10,
        (None, "Bob", "123", "008", "old", None, None, None, None, "error")]
    assert [cell.value for cell in book["Home"][1][:4]] == ["puzzle", "room", "solution", "status"]
    assert [(r["id"], r["puzzle"], r.get("Owner")) for r in records("solve", "out.xlsx", status=2)] == [
        ("007", EXAMPLE, "Ann"), ("008", None, "Bob"), (None, EXAMPLE, None)]


def test_our_old_fields_give_way_to_the_new():
    def header(book):
        return [cell.value for cell in book["Puzzles"][1] if cell.value != "part"]

    given = f"owner,quiz,status\nAnn,{EXAMPLE},new\n"
    solved, rated = header(result("solve", input=given)), header(result("rate", input=given))
    assert solved[:5] == ["owner", "quiz", "input_status", "solution", "status"] and "level" in set(rated) - set(solved)
    assert header(result("solve", input=Path("out.xlsx").read_bytes())) == solved


def test_the_puzzles_column_shows_what_the_task_has_made():
    given = workbook(Club=[["owner", "quiz"], ["Ann", EXAMPLE]])
    [got] = rows_of(result("shuffle", "--seed", 1, input=given)["Club"])
    assert got["quiz"] == records("shuffle", "--seed", 1, input=given)[0]["puzzle"] != EXAMPLE


TEXTS = ["=1+1", "+1", "@SUM(A1)", "007", "1e5", "TRUE", " spaced ", "a\tb\nc\rd", "\x01\x1b", "_x0041_", "<r><t>&amp;</t></r>", "é字😀", "http://example.org"]


def test_text_stays_text():
    given = "".join(json.dumps({"id": text, "puzzle": SOLUTION, text: text}) + "\n" for text in TEXTS[:1])
    given += "".join(json.dumps({"id": text, "puzzle": SOLUTION, TEXTS[0]: text}) + "\n" for text in TEXTS[1:])
    header, *rows = result("solve", input=given)["Puzzles"].rows
    assert (header[2].value, header[2].data_type) == (TEXTS[0], "s")
    assert [[(unescape(cell.value), cell.data_type) for cell in row[:4]] for row in rows] == [
        [(text, "s"), (SOLUTION, "s"), (text, "s"), (SOLUTION, "s")] for text in TEXTS]
    assert [r[TEXTS[0]].strip() for r in records("solve", "out.xlsx")] == [text.strip() for text in TEXTS]


def test_what_xml_cannot_hold_does_not_spoil_the_file():
    [got] = rows_of(result("solve", input=json.dumps({"puzzle": EXAMPLE, "note": "a\0b\uffff"}))["Puzzles"])
    assert got["note"] == "a\ufffdb\ufffd"


def test_text_that_a_cell_cannot_hold_goes_on_at_the_end_of_its_row():
    sent = {"full": "f" * 32767, "faces": "😀" * 20000, "reply": "r" * 70000}
    names, values = result("solve", input=json.dumps({"puzzle": EXAMPLE, **sent}))["Puzzles"].values
    assert values[1:4] == (sent["full"], "😀" * 16383, "r" * 32767)
    assert values[names.index(None):] == ("rest of faces", "😀" * 3617, "rest of reply", "r" * 32767, "r" * 4466)
    assert [r["puzzle"] for r in records("solve", "out.xlsx")] == [EXAMPLE]


def test_values_that_had_a_type_keep_it():
    sent = {"score": -0.5, "count": 12, "ok": True, "none": None, "huge": 10 ** 20, "tags": ["a", 1], "text": "12"}
    [got] = rows_of(result("solve", input=json.dumps({"puzzle": EXAMPLE, **sent}))["Puzzles"])
    assert {key: got[key] for key in sent} == {**sent, "huge": str(10 ** 20), "tags": '["a",1]'}


def table(ending, *words, **options):
    if ending == "xlsx":
        return [{name: str(value or "") for name, value in row.items()} for row in rows_of(result("solve", *words, **options)["Puzzles"])]
    return list(csv.DictReader(io.StringIO(run("solve", *words, "--format", "csv", **options).stdout)))


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_every_key_is_kept_however_late_it_comes(ending):
    own = [{"a": 1}, {"A": 2, "other_columns": "mine"}] + [{"a": 3}] * 6000 + [{"late": [4], "a": 5, "none": None, "word": "x"}]
    Path("in.jsonl").write_text("".join(json.dumps({"puzzle": SOLUTION, **keys}) + "\n" for keys in own))
    first, second, *_, last = table(ending, "in.jsonl")
    assert [[row[name] for name in ("a", "A", "input_other_columns", "other_columns")] for row in (first, second, last)] == [
        ["1", "", "", ""], ["", "2", "mine", ""], ["5", "", "", '{"late":[4],"word":"x"}']]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_the_columns_of_a_later_file_are_kept(ending):
    Path("a.csv").write_text(f"puzzle,owner\n{EXAMPLE},Ann\n")
    Path("b.csv").write_text(f"room,owner,puzzle\nattic,Bob,{EXAMPLE}\n")
    assert "other_columns" not in table(ending, "a.csv")[0]
    assert [(row["owner"], row["other_columns"]) for row in table(ending, "a.csv", "b.csv")] == [("Ann", ""), ("Bob", '{"room":"attic"}')]


def test_the_ids_of_a_later_file_stand_in_the_table():
    Path("a.txt").write_text(f"{EXAMPLE}\n")
    Path("b.csv").write_text(f"id,puzzle\n007,{EXAMPLE}\n")
    assert [row["id"] for row in rows_of(result("solve", "a.txt", "b.csv")["Puzzles"])] == [None, "007"]


def test_more_columns_than_a_sheet_holds_are_refused():
    given = json.dumps({"puzzle": EXAMPLE, **{f"k{n}": n for n in range(2 ** 14)}})
    assert "more columns" in run("solve", "-o", "out.xlsx", input=given, status=2).stderr and not os.listdir()


def test_sheets_get_names_that_excel_takes():
    names = {"a/b:c[1]?*\\": "a_b_c_1____", "'quoted'": "_quoted_", "x" * 40: "x" * 31, "X" * 35: "X" * 27 + " (2)", "Été": "Été", "éTÉ": "éTÉ (2)",
             "😀" * 20: "😀" * 15, "history": "History_", "status": "status"}
    with zipfile.ZipFile(io.BytesIO(workbook(**{f"name{n}": {(1, 1): SOLUTION} for n in range(len(names))}))) as plain, \
            zipfile.ZipFile("odd.xlsx", "w") as odd:
        for member in plain.namelist():
            data = plain.read(member)
            for number, name in enumerate(names):
                data = data.replace(b'"name%d"' % number, f'"{name}"'.encode())
            odd.writestr(member, data)
    assert result("solve", "odd.xlsx").sheetnames == [*names.values(), "Status (2)"]


def test_many_sheets_need_few_descriptors():
    given = workbook(**{f"s{n}": {(1, 1): EXAMPLE} for n in range(150)})
    book = result("solve", input=given, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (100, 100)))
    assert len(book.sheetnames) == 151 and {digits(sheet, "A1:I9") for sheet in book.worksheets[:-1]} == {SOLUTION}


@pytest.mark.skipif(SANITIZED, reason="it takes a minute, and measures memory")
def test_more_rows_than_a_sheet_holds_go_on_to_the_next_in_little_memory():
    count = 2 ** 20 + 1
    Path("many").write_text("1234341221434320\n" * count)
    process = subprocess.Popen([SUDOKUD, "check", "many", "--threads", "2", "-o", "out.xlsx"])
    while process.poll() is None:
        peaks = [line for line in Path(f"/proc/{process.pid}/status").read_text().splitlines() if line.startswith("VmHWM")]
        assert all(int(line.split()[1]) < 64 << 10 for line in peaks)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.2)
    book = openpyxl.load_workbook("out.xlsx", read_only=True)
    assert process.returncode == 0 and book.sheetnames == ["Puzzles", "Puzzles (2)", "Status", "Status (2)"]
    assert [r["index"] for r in rows_of(book["Puzzles (2)"])] == [count - 1, count]
    assert statuses(book)[-1]["shown at"] == "Puzzles (2)!A3"


def test_it_can_go_down_a_pipe_and_leaves_no_temporary_file():
    os.mkdir("temporary")
    data = subprocess.check_output([SUDOKUD, "generate", "--count", "3", "--seed", "1", "--format", "xlsx"], env=dict(os.environ, TMPDIR="temporary"))
    made = [r["puzzle"] for r in rows_of(openpyxl.load_workbook(io.BytesIO(data))["Puzzles"])]
    assert made == run("generate", "--count", 3, "--seed", 1).stdout.split() and not os.listdir("temporary")


def test_failing_temporary_files_give_no_result():
    assert "TMPDIR" in run("solve", "-o", "out.xlsx", input=GRID, env=dict(os.environ, TMPDIR="missing"), status=2).stderr
    run("solve", "-o", "out.xlsx", input=f"{EXAMPLE}\n" * 5000, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300000, 300000)))
    assert not os.listdir()


def test_only_a_dropped_workbook_that_has_a_puzzle_is_answered_with_one(spool):
    week = workbook(Notes=[["puzzle"], ["123"]], Monday={(2, 2): EXAMPLE})
    assert run("solve", input=workbook(Monday={(2, 2): EXAMPLE})).stdout.startswith(as_grid(SOLUTION))
    spool.drop("week.xlsx", week)
    spool.drop("notes.xlsx", workbook(Notes=[["Buy milk"]]))
    spool.once()
    assert spool.files("outbox") == ["notes.xlsx.output.txt", "week.xlsx.output.xlsx"]
    assert digits(openpyxl.load_workbook(spool.outbox / "week.xlsx.output.xlsx")["Monday"], "B2:J10") == SOLUTION
    assert "no puzzle found" in spool.result("notes.xlsx.output.txt") and spool.files("failed") == ["notes.xlsx"]
    spool.drop("lines.xlsx", week)
    spool.once("--format", "line")
    assert SOLUTION in spool.result("lines.xlsx.output.txt")


def test_a_job_that_is_interrupted_starts_again(spool):
    slow = ["--task", "count", "--timeout", "100ms", "--threads", 1, "--settle", 0]
    spool.drop("big.xlsx", workbook(Counts=[["puzzle"]] + [[EXAMPLE], ["." * 81]] * 20))
    spool.start(*slow)
    wait_for(lambda: any(job["puzzles"] >= 4 for job in spool.status()["jobs"]))
    spool.stop(signal.SIGTERM)
    assert not spool.files("outbox") and spool.once(*slow) == 0
    book = openpyxl.load_workbook(spool.outbox / "big.xlsx.output.xlsx")
    assert [r["puzzle"] for r in rows_of(book["Counts"])] == [EXAMPLE, "." * 81] * 20 and len(statuses(book)) == 40
