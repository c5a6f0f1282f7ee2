"""Trouble stays with the folder that has it, and folders that cannot work together are refused."""
import gzip
import json
import os
import resource
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from product import EMPTY, EXAMPLE, SANITIZED, SOLUTION, SOLVED, SUDOKUD, Spool, run, wait_for
from spreadsheets import xlsx_of_parts


@pytest.fixture
def stuck(spool):
    """Results cannot be moved into outbox/stuck, even by root."""
    (spool.outbox / "stuck").mkdir(parents=True)
    (spool.outbox / "stuck").chmod(0o555)
    spool.prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    yield spool
    (spool.outbox / "stuck").chmod(0o755)


def test_a_stuck_folder_with_more_files_than_can_be_claimed_stops_no_other(stuck):
    (stuck.inbox / "stuck").mkdir()
    for n in range(4200):
        (stuck.inbox / f"stuck/p{n}").write_text(EXAMPLE)
    stuck.start("--durable=false", "--rescan", "1h")
    assert "stuck/p" in wait_for(lambda: stuck.status()["trouble"])
    stuck.pass_time()
    stuck.drop("stuck/late")
    stuck.drop("input.txt")
    assert stuck.result("output.txt").startswith(SOLVED)
    (stuck.outbox / "stuck").chmod(0o755)
    wait_for(lambda: stuck.status()["done"] == 4202 and not stuck.status()["trouble"])
    assert len(stuck.files("outbox")) == 4202 and stuck.log.count("Permission denied") == 1


@pytest.mark.parametrize("killed", [False, True])
def test_a_stuck_file_can_be_cancelled_and_its_neighbours_keep_their_results(stuck, killed):
    for name in "abc":
        stuck.drop(f"stuck/{name}.txt")
    stuck.start()
    wait_for(lambda: stuck.status()["trouble"])
    assert "is cancelled; it will go to failed/" in run("cancel", "--spool", stuck.root, "stuck/b.txt").stderr
    if killed:
        stuck.kill()
        stuck.start()
    (stuck.outbox / "stuck").chmod(0o755)
    wait_for(lambda: (stuck.files("done"), stuck.files("failed")) == (["stuck/a.txt", "stuck/c.txt"], ["stuck/b.txt"]))
    assert [stuck.result(name).startswith(SOLVED) for name in stuck.files("outbox")] == [True, False, True]
    assert "cancelled" in stuck.result("stuck/b.output.txt")
    wait_for(lambda: os.listdir(stuck.inbox) == ["stuck"] and stuck.files(".work/staging") == stuck.files(".work/journal") == [])


def test_a_file_that_is_stuck_after_its_answer_is_too_late_to_cancel(stuck):
    (stuck.root / "done/late").mkdir(parents=True)
    (stuck.root / "done/late").chmod(0o555)
    stuck.drop("late/input.txt")
    stuck.start()
    assert stuck.result("late/output.txt").startswith(SOLVED)
    assert "answered before" in run("cancel", "--spool", stuck.root, "late/input.txt", status=1).stderr


def test_an_inbox_has_one_daemon(spool):
    spool.start()
    Path("link").symlink_to(spool.inbox)
    for inbox in spool.inbox, "link":
        assert "already serving this inbox" in run("watch", "other", "--inbox", inbox, "--once", status=2).stderr
    spool.kill()
    run("watch", "other", "--inbox", spool.inbox, "--once")


def test_an_inbox_inside_another_daemons_is_left_to_its_own(spool):
    with Spool(Path("inner").resolve()) as inner:
        inner.start("--inbox", spool.inbox / "theirs", "--settle", "1h")
        (spool.inbox / "theirs/input.txt").write_text(EXAMPLE)
        assert spool.once() == 0 and spool.files("outbox") == [] and "another sudokud's inbox" in spool.log


@pytest.mark.parametrize("words", ["--outbox box --inbox box/in", "--inbox s/done/in", "--inbox s/failed/a/b", "--outbox s/.work/staging",
                                   "--outbox s/.work/.hidden", "--inbox s/.work/in", "--outbox s"])
def test_folders_that_lie_in_one_another_are_refused(words):
    assert "must be neither" in run("watch", "s", "--once", *words.split(), status=2).stderr


@pytest.mark.parametrize("words", ["box/.spool --inbox box", "s --outbox box --inbox box/.in", "s --outbox s --inbox in"])
def test_folders_that_can_do_each_other_no_harm_are_accepted(words):
    run("watch", "--once", *words.split())


@pytest.mark.parametrize("source", ["inbox", "inbox/a/b", ".", ".work/claims"])
def test_a_bind_mount_hides_no_loop(spool, source):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-m", "true"]).returncode != 0:
        pytest.skip("it needs a mount namespace of its own")
    script = f"mkdir -p spool/{source} out && mount --bind spool/{source} out && exec {shlex.quote(SUDOKUD)} watch spool --outbox out --once"
    done = subprocess.run(["unshare", "-m", "sh", "-c", script], capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "must be neither" in done.stderr


def mebibytes(spool, field):
    fields = dict(line.split(":") for line in Path(f"/proc/{spool.process.pid}/status").read_text().splitlines())
    return int(fields[field].split()[0]) >> 10


@pytest.mark.skipif(SANITIZED, reason="a sanitizer needs far more address space")
def test_a_crowd_of_slow_files_fits_in_a_small_address_space(spool):
    for n in range(300):
        spool.drop(f"endless{n}.txt", EMPTY)
    spool.start("--task", "count", "--timeout", "none", "--threads", 2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)))
    wait_for(lambda: len(spool.status()["jobs"]) >= 40)
    spool.drop("input.txt")
    assert spool.result("output.txt").startswith(SOLVED) and "cannot" not in spool.log
    assert mebibytes(spool, "VmHWM") < 256 and mebibytes(spool, "VmPeak") < 768


def heavy_file(kind):
    """An endless count that is small on the disk, and takes 20 MiB when it is read."""
    if kind == "json":
        rows = 15000 if SANITIZED else 100000
        return gzip.compress(json.dumps({"puzzle": [EMPTY] * rows, "solution": [SOLUTION] * rows}).encode())
    return xlsx_of_parts(['<row><c t="s"><v>0</v></c></row>'], f"<si><t>{EMPTY}</t></si>" + f"<si><t>{'x' * 1000}</t></si>" * 20000)


@pytest.mark.parametrize("kind", ["json", "workbook"])
def test_few_files_that_are_held_in_memory_run_at_once_and_others_pass_them(spool, kind):
    contents = heavy_file(kind)
    for n in range(4 if SANITIZED else 30):
        spool.drop(f"heavy{n}", contents)
    spool.start("--task", "count", "--timeout", "none", "--threads", 2, "--format", "grid")
    wait_for(lambda: 1 <= len(jobs := spool.status()["jobs"]) <= 2 and all(job["solutions"] for job in jobs))
    spool.drop("input.txt")
    assert spool.result("output.txt").startswith(SOLVED) and spool.files("failed") == []
    assert SANITIZED or mebibytes(spool, "VmHWM") < 256
