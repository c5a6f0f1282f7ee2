"""Results as workbooks. They are read back with openpyxl, and with sudokud itself."""
import contextlib
import io
import os
import resource
import subprocess
from pathlib import Path

import openpyxl
import pytest
from product import EXAMPLE, GRID, SANITIZED, SUDOKUD, as_grid, run


def result(*words, **options):
    run(*words, "-o", "out.xlsx", **options)
    return openpyxl.load_workbook("out.xlsx")


def rows_of(sheet, header=1):
    names, *rows = sheet.iter_rows(min_row=header, values_only=True)
    return [dict(zip(names, row)) for row in rows]


def statuses(book):
    return rows_of(book.worksheets[-1], header=4)


def test_a_task_shows_its_own_fields_beside_the_status():
    [got] = statuses(result("rate", input=as_grid(EXAMPLE)))
    assert (got["level"], got["clues"], got["minimal"]) == ("easy", 30, False)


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
