"""Whatever goes wrong, and wherever, each input ends with exactly one whole result."""
import errno
import itertools
import os
import resource
import signal
import struct
import tempfile
from pathlib import Path

import pytest
from product import EMPTY, EXAMPLE, GRID, SANITIZED, SOLUTION, SOLVED, Spool, wait_for, with_faults


def fill(spool, extra):
    """A first drop that has been answered; then that name again, a folder, a bad file, and more."""
    spool.outbox.mkdir(exist_ok=True)
    (spool.root / "done").mkdir()
    (spool.outbox / "output.txt").write_text("the first result")
    (spool.root / "done/input.txt").write_text("the first input")
    for name in ["input.txt", "a/b/c.txt"] + [f"p{n}.txt" for n in range(extra)]:
        spool.drop(name)
    spool.drop("bad.txt", EXAMPLE[1:] + "\n")


def assert_exactly_once(spool, extra, keep):
    solved = ["output.txt", "a/b/c.output.txt"] + [f"p{n}.output.txt" for n in range(extra)]
    assert spool.files(spool.outbox) == sorted(solved + ["output.1.txt", "bad.output.txt"])
    assert all(spool.result(name).startswith(SOLVED) and spool.result(name).endswith(" s\n") for name in solved)
    assert spool.result("output.1.txt") == "the first result"
    assert len(spool.files("done")) == (3 + extra if keep else 1) and spool.files("failed") == ["bad.txt"]
    assert spool.files("inbox") == spool.files(".work/claims") == spool.files(".work/journal") == spool.files(".work/staging") == []


@pytest.mark.parametrize("fault, extra, keep, foreign", [
    ("kill", 0, True, False), ("kill", 0, False, True), ("kill", 20, True, False), (errno.ENOSPC, 0, True, False), (errno.EIO, 0, True, True)])
def test_a_fault_at_every_step(tmp_path, fault, extra, keep, foreign):
    for step in itertools.count(1, 5 if SANITIZED else 1):
        with Spool(tmp_path / str(step)) as spool, tempfile.TemporaryDirectory(dir="/dev/shm") as other:
            spool.outbox = Path(other) if foreign else spool.outbox
            words = ["--outbox", spool.outbox, f"--keep-inputs={str(keep).lower()}"]
            fill(spool, extra)
            struck = tmp_path / f"struck{step}"
            status = spool.once(*words, env=with_faults(FAULT=fault, FAULT_AT=step, FAULT_LOG=struck))
            if fault == "kill":
                assert all(spool.result(name).endswith((" s\n", "first result")) for name in spool.files(spool.outbox))
            else:
                assert status == 0 and len(spool.files("failed")) == 1 or "watching" not in spool.log, "it did not recover by itself"
            assert spool.once(*words) == 0
            assert_exactly_once(spool, extra, keep)
        if not struck.exists():
            break
    assert step > 30


def test_a_write_error_that_syncfs_does_not_report_is_still_found(spool):
    for n in range(200):
        spool.drop(f"p{n}.txt")
    assert spool.once(env=with_faults(LOST_WRITES=1, FAULT_LOG="struck")) == 0 and Path("struck").exists()
    assert len(spool.files("outbox")) == 200 and all(spool.result(name).startswith(SOLVED) for name in spool.files("outbox"))
    assert "cannot sync the result: Input/output error" in spool.log


def test_syncfs_is_not_relied_on_where_it_does_nothing(spool):
    for n in range(100):
        spool.drop(f"p{n}.txt")
    assert spool.once(env=with_faults(ON_FUSE=1)) == 0 and len(spool.files("outbox")) == 100


def test_a_sender_that_opens_its_file_as_it_is_claimed_is_waited_for(spool):
    flag = Path("flag").resolve()
    spool.drop("input.txt", f"{EXAMPLE}\n")
    spool.launch(env=with_faults(RACE=flag))
    wait_for(flag.exists)
    with open(spool.inbox / "input.txt", "a") as sender:
        flag.unlink()
        spool.pass_time()
        assert spool.files("outbox") == []
        sender.write(f"{EXAMPLE}\n")
    assert spool.result("output.txt").count(SOLUTION) == 2


@pytest.mark.parametrize("faults", [{}, {"NO_LEASES": 1}], ids=str)
def test_an_input_that_changes_under_its_job_is_answered_again(spool, faults):
    Path("link").write_text(f"{EXAMPLE}\n")
    spool.start(env=with_faults(**faults))
    spool.outbox.rmdir()
    spool.outbox.write_text("in the way, which keeps the result staged")
    os.link("link", spool.inbox / "input.txt")
    wait_for(lambda: "cannot open the outbox" in spool.log)
    with open("link", "a") as sender:
        sender.write(f"{EXAMPLE}\n")
    spool.outbox.unlink()
    assert spool.result("output.txt").count(SOLUTION) == 2


def test_files_are_taken_where_every_lease_is_refused(spool):
    spool.drop("input.txt")
    assert spool.once("--settle", "20ms", env=with_faults(NO_LEASES="share")) == 0 and spool.files("outbox") == ["output.txt"]


@pytest.mark.skipif(SANITIZED, reason="a sanitizer starts threads in its own way")
@pytest.mark.parametrize("threads", range(5))
def test_a_thread_that_cannot_start_is_named_as_the_cause(spool, threads):
    assert spool.once(env=with_faults(THREADS=threads)) == 2 and "cannot start a thread" in spool.log and "ulimit" in spool.log


def test_an_unusable_outbox_is_spoken_of_once_and_waited_for(spool):
    spool.start()
    spool.outbox.rmdir()
    spool.outbox.write_text("in the way")
    for n in range(5):
        spool.drop(f"input{n}.txt")
    assert "Not a directory" in wait_for(lambda: spool.status()["trouble"])
    assert spool.files("done") == []
    spool.outbox.unlink()
    wait_for(lambda: "working again" in spool.log)
    assert len(spool.files("outbox")) == len(spool.files("done")) == 5 and spool.log.count("Not a directory") == 1


def test_a_result_that_cannot_be_written_keeps_its_input(spool):
    spool.drop("input.txt", f"{EXAMPLE}\n" * 1000)
    assert spool.once(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))) == 2
    assert spool.files("outbox") == [] and spool.log.count("File too large") == 1
    assert spool.once() == 0 and spool.result("output.txt").count(" unique\n") == 1001


def no_core():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def test_a_file_that_crashes_the_daemon_fails_alone(spool):
    spool.drop("a-endless.txt", EMPTY)
    spool.drop("m-poison.txt", "poison\n" + GRID)
    for n in range(10):
        spool.drop(f"p{n}.txt")
    for _ in range(10):
        spool.launch("--task", "count", "--timeout", "none", env=with_faults(CRASH_ON="poison"), preexec_fn=no_core)
        wait_for(lambda: spool.process.poll() is not None or spool.files("failed"))
        if spool.files("failed"):
            break
        assert spool.wait() == -signal.SIGABRT
    wait_for(lambda: len(spool.files("done")) == 10)
    assert spool.files("failed") == ["m-poison.txt"] and "crashed" in spool.result("m-poison.output.txt")


@pytest.mark.skipif(SANITIZED, reason="a sanitizer reports the overflow itself")
def test_a_file_that_overflows_a_stack_is_blamed_too(spool):
    spool.drop("deep.txt", "poison\n" + GRID)
    statuses = [spool.once(env=with_faults(CRASH_ON="poison", CRASH_BY_OVERFLOW=1), preexec_fn=no_core) for _ in range(6)]
    assert statuses[0] == -signal.SIGSEGV and statuses[-1] == 0 and "crashed" in spool.result("deep.output.txt")


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGABRT])
def test_a_job_killed_from_outside_is_not_blamed(spool, how):
    spool.drop("input.txt", EMPTY)
    for _ in range(4):
        spool.start("--task", "count", "--timeout", "none", preexec_fn=no_core)
        wait_for(lambda: spool.status()["jobs"])
        spool.process.send_signal(how)
        spool.wait()
    assert spool.once() == 0 and spool.files("done") == ["input.txt"]


def test_a_spool_of_layout_version_1_opens_whole(spool):
    """Laid out by hand, as that version left it: this must keep passing."""
    first, second = "0000000000000001", "0000000000000002"
    entries = [(first, "staged.txt", "00000000000000a1", "txt", "done"), (first, "a/published.txt", "00000000000000a2", "txt", "done")]
    files = {
        "version": "1\n0123456789abcdef\n",
        f"claims/{first}/staged.txt": GRID, f"claims/{first}/a/published.txt": GRID, f"claims/{first}/foobar": GRID,
        f"claims/{first}/.superseded-85944171f73967e8": "", f"claims/{second}/half-written.txt": GRID, f"claims/{second}/foobar": GRID,
        "staging/00000000000000a1": "from before", "staging/00000000000000a3": "half a res",
        "journal/00000000000000a1": "\0".join(["work", *sum(entries, ()), "end", ""]),
        "journal/00000000000000a3": f"work\0{second}\0half-written.txt\0" + "00000000000000a3\0txt\0done\0",
        "crashes": f"{second}-85944171f73967e8\n" * 3,
    }
    for name, text in files.items():
        (spool.root / ".work" / name).parent.mkdir(parents=True, exist_ok=True)
        (spool.root / ".work" / name).write_text(text)
    assert spool.once() == 0
    assert spool.files("outbox") == ["foobar.output.1.txt", "foobar.output.txt", "half-written.output.txt", "staged.output.txt"]
    assert spool.result("staged.output.txt") == "from before" and spool.result("half-written.output.txt").startswith(SOLVED)
    assert spool.files("done") == ["a/published.txt", "foobar.1", "half-written.txt", "staged.txt"] and spool.files("failed") == ["foobar"]
    assert os.listdir(spool.root / ".work/claims") == []
    assert (spool.root / ".work/version").read_text() == "3\n0123456789abcdef\n"


def test_a_spool_of_layout_version_2_opens_whole(spool):
    """As 1.1.0 left it: its journal is believed, and its checkpoint, which describes a result in that release's form, is not."""
    folder, text = "0000000000000001", f"{EXAMPLE}\n" * 3
    files = {
        "version": b"2\n0123456789abcdef\n", "totals": b"5 1 70\n", "ignore": b"*\n",
        f"claims/{folder}/staged.txt": GRID.encode(), f"claims/{folder}/long.txt": text.encode(),
        "staging/00000000000000a1": b"from before", "staging/00000000000000a2": b"two old lines",
        "journal/00000000000000a1": "\0".join(["work", folder, "staged.txt", "00000000000000a1", "txt", "done", "end", ""]).encode(),
        "checkpoints/00000000000000a2": struct.pack("=6Q1024s", 1, len(text), 10**9, 0x5eed, 2, 13, struct.pack("=2Q", 2, 13)) + b"long.txt\0",
    }
    for name, data in files.items():
        (spool.root / ".work" / name).parent.mkdir(parents=True, exist_ok=True)
        (spool.root / ".work" / name).write_bytes(data)
    os.utime(spool.root / f".work/claims/{folder}/long.txt", (1, 1))
    assert spool.once() == 0 and "from layout version 2 to 3" in spool.log and "long.txt: starting again" in spool.log
    assert spool.result("staged.output.txt") == "from before" and spool.result("long.output.txt").startswith(f"{SOLUTION} unique\n" * 3)
    assert spool.files("done") == ["long.txt", "staged.txt"] and spool.files(".work/checkpoints") == spool.files(".work/staging") == []
    assert [(spool.root / ".work" / name).read_text() for name in ("version", "totals")] == ["3\n0123456789abcdef\n", "7 1 73\n"]


@pytest.mark.parametrize("fault, version", [("kill", 1), (errno.EIO, 1), ("kill", 2)])
def test_the_migration_may_be_cut_short_at_any_step(tmp_path, fault, version):
    """The id must survive, since it names the folder in which results wait on another mount."""
    for step in range(1, 8):
        with Spool(tmp_path / str(step)) as spool:
            (spool.root / ".work/claims/0000000000000001").mkdir(parents=True)
            (spool.root / ".work/claims/0000000000000001/input.txt").write_text(GRID)
            (spool.root / ".work/version").write_text(f"{version}\n0123456789abcdef\n")
            spool.once(env=with_faults(FAULT=fault, FAULT_AT=step, FAULT_LOG=f"struck{step}"))
            assert Path(f"struck{step}").exists() and spool.once() == 0 and spool.files("outbox") == ["output.txt"]
            assert (spool.root / ".work/version").read_text() == "3\n0123456789abcdef\n"
