"""The helper that decodes pictures: what it may do, and what its failures may cost. Scripts stand in for a broken one."""
import fcntl
import os
import re
import shutil
import subprocess
from pathlib import Path

import product
import pytest
from drawings import Drawing, encoded
from PIL import Image
from product import EXAMPLE, GRID, SOLVED, records, run, wait_for, with_faults

PICTURE = encoded(Image.new("L", (9, 9)))
REAL_HELPER = Path(product.SUDOKUD).with_name("sudokud-vision")


@pytest.fixture
def helper(tmp_path, monkeypatch):
    """Runs a copy of the command, and returns a function that puts a script beside it as its helper."""
    monkeypatch.setattr(product, "SUDOKUD", shutil.copy(product.SUDOKUD, tmp_path))

    def install(script):
        path = tmp_path / REAL_HELPER.name
        path.write_text(f"#!/bin/sh\necho $$ >>{tmp_path}/started\n{script}\n")
        path.chmod(0o755)
    return install


def started():
    return Path("started").read_text().split() if Path("started").exists() else []


@pytest.mark.parametrize("script, said", [
    ("kill -KILL $$", "crashed (signal 9)"), ("exit 0", "crashed (status 0)"), ("kill -PROF $$", "20 seconds of processor time"),
    ("exec yes", "makes no sense"), ("exec head -c 492 /dev/zero", "makes no sense"), (None, "not installed")])
def test_a_failure_is_one_records_error(helper, script, said):
    if script:
        helper(script)
    Path("a.png").write_bytes(PICTURE)
    Path("b.txt").write_text(GRID)
    first, second = records("solve", "a.png", "b.txt", status=2)
    assert said in first["message"] and second["status"] == "unique"


def test_a_helper_that_stays_silent_is_killed_at_the_limit(helper):
    helper("exec sleep 600")
    Path("a.png").write_bytes(PICTURE)
    Path("b.txt").write_text(GRID)
    first, second = records("solve", "a.png", "b.txt", status=2, env=with_faults(HASTY_POLLS=1))
    assert "no answer within the limit of 120 seconds" in first["message"] and second["status"] == "unique"
    assert not any(Path("/proc", pid).exists() for pid in started())


def test_the_pages_before_a_crash_are_kept(helper):
    helper(f"{REAL_HELPER} | dd bs=492 count=2 iflag=fullblock")
    page = Drawing(EXAMPLE).finish()
    first, second = records("solve", input=encoded(page, "TIFF", save_all=True, append_images=[page]), status=2)
    assert (first["puzzle"], second["part"]) == (EXAMPLE, "page 2") and "crashed" in second["message"]


@pytest.mark.parametrize("text", [GRID, f"P1 {EXAMPLE}\n", "P1\n" + GRID, "P2\n530 070 000\n" + "000 000 000\n" * 8, "BM\n" + GRID])
def test_text_starts_no_helper(helper, text):
    helper("")
    run("solve", input=text)
    assert not started()


def test_a_picture_that_is_written_in_place_is_decoded_once_though_it_looks_like_text(helper, spool):
    helper(f"exec {REAL_HELPER}")
    (spool.inbox / "a.pgm").write_text("P2\n40 40\n255\n" + "255\n" * 1600)
    assert spool.once() == 0 and spool.files("inbox") == [] and len(started()) == 1


def test_few_helpers_work_at_once_and_other_files_are_served_meanwhile(helper, spool):
    helper("while :; do :; done")
    for number in range(12):
        spool.drop(f"{number}.png", PICTURE + bytes(200_000))
    spool.start("--threads", 1)
    wait_for(lambda: len(started()) >= 2)
    spool.drop("input.txt")
    assert spool.result("output.txt").startswith(SOLVED)
    assert sum(Path("/proc", pid).exists() for pid in reversed(started())) <= 3
    spool.stop()
    assert not spool.files("failed") and not any(Path("/proc", pid).exists() for pid in started())


def test_a_picture_that_hangs_can_be_cancelled(helper, spool):
    helper("exec sleep 600")
    spool.start()
    spool.drop("a.png", PICTURE)
    [pid] = wait_for(started)
    assert not [link for link in Path("/proc", pid, "fd").iterdir() if str(spool.root) in os.path.realpath(link)]
    run("cancel", "--spool", spool.root, "a.png")
    wait_for(lambda: spool.files("failed") == ["a.png"] and not Path("/proc", pid).exists())


def test_the_real_helper_is_confined():
    dot = Image.new("L", (9, 9))
    dot.save("a.tif", save_all=True, append_images=[dot] * 40)
    findings, sent = os.pipe()
    fcntl.fcntl(sent, fcntl.F_SETPIPE_SZ, 4096)  # so that it is still there, waiting to write
    with open("a.tif") as picture, subprocess.Popen([REAL_HELPER], stdin=picture, stdout=sent, pass_fds=[picture.fileno()]) as process:
        try:
            os.close(sent)
            os.read(findings, 1)
            about = Path("/proc", str(process.pid))
            assert re.search(r"NoNewPrivs:\s1\nSeccomp:\s2", (about / "status").read_text())
            assert re.search(r"Max file size +0 ", (about / "limits").read_text())
            assert product.SANITIZED or re.search(rf"Max address space +{2 << 30} ", (about / "limits").read_text())
            assert sorted(os.listdir(about / "fd")) == ["0", "1", "2"]
        finally:
            process.kill()
            os.close(findings)
