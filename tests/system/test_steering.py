"""submit, cancel and status, against a real daemon."""
import bz2
import os
import random
import re
import shutil
import signal
import subprocess
import tarfile
import tempfile
from pathlib import Path

import pytest
from product import CLASHING, EMPTY, EXAMPLE, GRID, ROOT, SANITIZED, SOLVED, SUDOKUD, Spool, as_grid, disguise, run, solves, wait_for, with_faults

ENDLESS = ["--task", "count", "--timeout", "none", "--threads", 2]


def submit(spool, *words, **options):
    return run("submit", "--spool", spool.root, *words, **options)


def waiter(spool, file):
    return subprocess.Popen([SUDOKUD, "submit", "--spool", spool.root, "--wait", file], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def cancel(spool, path, **options):
    return run("cancel", "--spool", spool.root, path, **options)


def metrics(spool):
    text = run("status", spool.root, "--format", "prometheus").stdout
    samples = [line.rsplit(" ", 1) for line in text.splitlines() if not line.startswith("#")]
    assert all(f"# TYPE {name.split('{')[0]} " in text and name.startswith("sudokud_") for name, _ in samples) and len(dict(samples)) == len(samples)
    return {name: float(value) for name, value in samples}


def test_submit_copies_and_replaces_nothing(spool):
    Path("input.txt").write_text(GRID)
    submit(spool, "input.txt", "./input.txt")
    submit(spool, "--to", "a/b/", "-", input=EXAMPLE)
    assert spool.files("inbox") == ["a/b/input.txt", "input.1.txt", "input.txt"] and sorted(os.listdir(spool.inbox)) == ["a", "input.1.txt", "input.txt"]
    assert Path("input.txt").read_text() == (spool.inbox / "input.1.txt").read_text() == GRID


@pytest.mark.parametrize("words, said", [
    (["missing.txt"], "No such file"), (["."], "directory"), (["a.tmp"], "ignore"), (["--to", "../out", "a.txt"], "--to"),
    (["--to", "/tmp", "a.txt"], "--to"), (["--spool", "nowhere", "a.txt"], "--spool"), ([], "FILE")])
def test_submit_refuses_what_would_never_be_answered(spool, words, said):
    for name in "a.txt", "a.tmp":
        Path(name).write_text(GRID)
    assert said in submit(spool, *words, status=2).stderr and os.listdir(spool.inbox) == []


def start_sending(spool, **options):
    """The pipe holds less than this, so the sender is in the middle of its copy."""
    sender = subprocess.Popen([SUDOKUD, "submit", "--spool", spool.root, "-"], stdin=subprocess.PIPE, **options)
    sender.stdin.write(GRID.encode() * 10_000)
    sender.stdin.flush()
    return sender


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_sender_leaves_nothing(spool, how):
    with start_sending(spool) as sender:
        sender.send_signal(how)
        assert sender.wait(60) == -how and os.listdir(spool.inbox) == []


def test_where_every_file_needs_a_name_the_daemon_deletes_a_dead_senders_after_a_day(spool):
    with start_sending(spool, env=with_faults(NO_TMPFILE=1)) as sender:
        sender.kill()
        sender.wait(60)
    left, = spool.inbox.iterdir()
    submit(spool, "-", input=GRID, env=with_faults(NO_TMPFILE=1))
    assert spool.once() == 0 and spool.files("done") == ["input.txt"] and left.exists()
    os.utime(left, (0, 0))
    assert spool.once() == 0 and os.listdir(spool.inbox) == []


def test_a_senders_folders_never_have_the_mode_of_its_umask(tmp_path):
    for step in range(1, 12):
        with Spool(tmp_path / str(step)) as spool:
            spool.inbox.chmod(0o777)
            spool.drop("input.txt")
            cancel(spool, "input.txt", status=(0, -signal.SIGKILL), umask=0o077, env=with_faults(FAULT="kill", FAULT_AT=step, FAULT_LOG="struck"))
            modes = [folder.stat().st_mode & 0o777 for folder in spool.inbox.glob(".sudokud-tickets")]
            assert modes in ([], [0o777])
    assert modes


def test_submit_and_status_know_what_the_daemon_ignores(spool):
    for name in "a.bak", "a.tmp":
        Path(name).write_text(GRID)
    Path("own.conf").write_text('ignore = ["*.bak"];')
    spool.start("--config", "own.conf")
    assert "ignore" in submit(spool, "--wait", "a.bak", status=2).stderr
    assert "--to" in submit(spool, "--to", "old.bak", "a.tmp", status=2).stderr
    assert submit(spool, "--wait", "a.tmp").stdout.startswith(SOLVED)
    spool.drop("b.bak")
    assert spool.status()["waiting"] == 0

    Path("own.conf").write_text("ignore = [];")
    spool.process.send_signal(signal.SIGHUP)
    wait_for(lambda: "configuration reloaded" in spool.log)
    assert submit(spool, "--wait", "a.bak").stdout.startswith(SOLVED)


@pytest.mark.parametrize("keep", ["true", "false"])
def test_submit_waits_and_exits_as_solve_would(spool, keep):
    spool.start(f"--keep-inputs={keep}")
    for text, start, status in (GRID, SOLVED, 0), (as_grid(CLASHING), "No solution", 1), ("no puzzle", "", 2):
        Path("input.txt").write_text(text)
        done = submit(spool, "--wait", "input.txt", status=status)
        assert done.stdout.startswith(start) and done.stdout == spool.result("output.txt")
    Path("good.txt").write_text(GRID)
    assert submit(spool, "--wait", "--to", "x", "good.txt", "input.txt", "good.txt", status=2).stdout.count(SOLVED) == 2
    wait_for(lambda: os.listdir(spool.inbox) == ["x"])


def test_submit_prints_a_workbook_into_a_pipe_but_not_on_a_terminal(spool):
    Path("input.txt").write_text(GRID)
    spool.start("--format", "xlsx")
    command = [SUDOKUD, "submit", "--spool", spool.root, "--wait", "input.txt"]
    assert subprocess.check_output(command) == (spool.outbox / "output.xlsx").read_bytes()
    ours, theirs = os.openpty()
    with open(ours, "rb") as screen, open(theirs, "wb", buffering=0) as terminal:
        said = subprocess.run(command, stdout=terminal, stderr=subprocess.PIPE, text=True, check=True).stderr
        terminal.write(b"nothing before\n")
        assert screen.readline().strip() == b"nothing before" and f"xlsx result, which is in {spool.outbox}" in said


def test_senders_of_one_name_each_get_their_own_result(spool):
    rng = random.Random(1)
    puzzles = [disguise(rng, EXAMPLE) for _ in range(12)]
    for n, puzzle in enumerate(puzzles):
        Path(str(n)).mkdir()
        Path(f"{n}/input.txt").write_text(puzzle)
    spool.start()
    waiters = [waiter(spool, f"{n}/input.txt") for n in range(len(puzzles))]
    assert all(solves(puzzle, process.communicate(timeout=60)[0][:81]) for puzzle, process in zip(puzzles, waiters))


def test_a_waiting_sender_outlasts_a_restart(spool):
    Path("input.txt").write_text(EMPTY)
    spool.start(*ENDLESS)
    process = waiter(spool, "input.txt")
    wait_for(lambda: spool.status()["jobs"])
    spool.kill()
    spool.start()
    assert " multiple" in process.communicate(timeout=60)[0] and process.returncode == 0


def test_a_sender_does_not_wait_for_ever_without_a_daemon(spool):
    Path("input.txt").write_text(GRID)
    assert "no daemon" in submit(spool, "--wait", "input.txt", status=2).stderr and os.listdir(spool.inbox) == ["input.txt"]


def test_cancel_ends_running_queued_and_waiting_files(spool):
    Path("input.txt").write_text(EMPTY)
    spool.start(*ENDLESS, "--settle", "1h")
    process = waiter(spool, "input.txt")
    wait_for(lambda: spool.status()["jobs"])
    (spool.inbox / "unsettled.txt").write_text(GRID)
    for n in range(70):
        spool.drop(f"endless{n}.txt", EMPTY)
    queued = wait_for(lambda: [file["file"] for file in spool.status()["waiting_files"] if file["claimed"] and "endless" in file["file"]])[-1]
    for path in "input.txt", queued, spool.inbox / "unsettled.txt":
        cancel(spool, path)
    assert spool.files("failed") == sorted(["input.txt", queued, "unsettled.txt"])
    assert len(spool.files("outbox")) == 3 and all("cancelled" in spool.result(name) for name in spool.files("outbox"))
    assert "cancelled" in process.communicate(timeout=60)[0] and process.returncode == 2


def test_a_cancellation_waits_for_the_next_daemon_and_spares_a_later_drop(spool):
    spool.drop("a/running.txt", EMPTY)
    spool.start(*ENDLESS)
    wait_for(lambda: spool.status()["jobs"])
    spool.kill()
    spool.drop("waiting.txt")
    for path in "a/running.txt", "waiting.txt":
        assert "when a daemon" in cancel(spool, path).stderr
    spool.drop("a/running.txt")
    assert spool.once(*ENDLESS) == 0
    assert [(spool.root / "failed" / name).read_text() for name in spool.files("failed")] == [EMPTY, GRID] and spool.files("done") == ["a/running.txt"]
    assert spool.result("a/running.output.txt").startswith(SOLVED) and "cancelled" in spool.result("a/running.output.1.txt")


def test_a_cancellation_spares_a_new_file_that_has_the_old_ones_inode(spool):
    spool.drop("input.txt")
    cancel(spool, "input.txt")
    ticket, = spool.inbox.glob(".sudokud-tickets/cancel-*")
    wait_for(lambda: Path("clock").touch() or Path("clock").stat().st_ctime_ns > ticket.stat().st_ctime_ns)
    (spool.inbox / "input.txt").unlink()
    spool.drop("input.txt")
    assert spool.once() == 0 and spool.files("done") == ["input.txt"] and os.listdir(spool.inbox) == []


@pytest.mark.parametrize("path", ["./a/b.txt", "spool/inbox/a/b.txt", "./spool/inbox//./a/b.txt", "link/a/b.txt", "{}/a/b.txt"])
def test_cancel_takes_a_path_as_the_shell_completes_it(spool, path):
    Path("link").symlink_to(spool.inbox)
    spool.drop("a/b.txt")
    assert "sudokud: a/b.txt will be cancelled" in run("cancel", "--spool", "spool/", path.format(spool.inbox)).stderr


@pytest.mark.parametrize("path", ["missing.txt", "../outside.txt", "a"])
def test_cancel_says_when_there_is_no_such_file(spool, path):
    (spool.root / "outside.txt").write_text(GRID)
    (spool.inbox / "a").mkdir()
    assert "neither waiting nor running" in cancel(spool, path, status=1).stderr and os.listdir(spool.inbox) == ["a"]


def test_the_recipe_runs_a_command_once_for_each_result_and_again_after_a_failure(spool):
    def handled(*command):
        script = ROOT / "docs/examples/sudokud-each-result"
        return sorted(subprocess.check_output([script, spool.outbox, "seen", *command], text=True, timeout=60).splitlines())
    for name in "input.txt", "a b/c.txt":
        spool.drop(name)
    assert spool.once() == 0 and handled("false") == []
    assert handled("echo") == [f"{spool.outbox}/a b/c.output.txt", f"{spool.outbox}/output.txt"]
    spool.drop("input.txt")
    assert spool.once() == 0 and handled("echo") == [f"{spool.outbox}/output.txt"] and handled("echo") == []


def test_status_lists_the_files_that_have_waited_longest(spool):
    spool.drop("first\n.txt")
    first = (spool.inbox / "first\n.txt").stat().st_ctime_ns
    wait_for(lambda: Path("clock").touch() or Path("clock").stat().st_ctime_ns > first)
    for n in range(120):
        spool.drop(f"a/p{n}.txt")
    status = spool.status()
    assert status["waiting"] == 121 and len(status["waiting_files"]) == 100
    assert status["waiting_files"][0].items() >= {"file": "first\n.txt", "bytes": len(GRID), "claimed": False}.items()
    assert re.search(r"first\\x0a.txt: .*and 101 more", run("status", spool.root).stdout, re.S)


def test_counters_outlast_cleaning_up_and_restarts(spool):
    for times in 1, 2:
        spool.drop("good.txt", f"{EXAMPLE}\n" * 3)
        spool.drop("bad.txt", "no puzzle")
        assert spool.once() == 0
        for path in [*spool.root.glob("done/*"), *spool.root.glob("failed/*")]:
            path.unlink()
        assert metrics(spool).items() >= {"sudokud_up": 0, "sudokud_files_done_total": times, "sudokud_files_failed_total": times,
                                          "sudokud_puzzles_total": 4 * times, "sudokud_files_waiting": 0}.items()


def test_check_fails_while_the_daemon_is_down_or_a_reload_stands_rejected(spool):
    config = Path("a.conf")
    config.write_text("")
    run("status", spool.root, "--check", status=1)
    spool.start("--config", config)
    run("status", spool.root, "--check")
    for text, said, status in ("\nformat = 3;", "old configuration stays", 1), ("", "reloaded", 0):
        config.write_text(text)
        spool.process.send_signal(signal.SIGHUP)
        wait_for(lambda: said in spool.log)
        assert ("a.conf:2: format" in run("status", spool.root, "--check", status=status).stdout) == status == metrics(spool)["sudokud_trouble"]


def test_status_never_gives_a_dead_daemons_pid(spool):
    spool.start()
    stale = (spool.root / ".work/status").read_bytes()
    spool.kill()
    assert spool.status().items() >= {"running": False, "pid": 0}.items()
    spool.start()
    (spool.root / ".work/status").write_bytes(stale)
    assert spool.status()["pid"] == spool.process.pid


@pytest.mark.skipif(SANITIZED or os.geteuid() != 0, reason="it needs two other users, who cannot reach a sanitizer's files")
def test_a_member_of_the_group_needs_no_more_than_the_service_gives():
    """With the owners and modes of systemd/sudokud.tmpfiles, and a sender whose own files are private."""
    service, sender, group = 61001, 61002, 61001
    with tempfile.TemporaryDirectory() as folder, Spool(Path(folder, "spool")) as spool:
        os.chmod(folder, 0o755)
        spool.outbox.mkdir()
        for path, mode in (spool.root, 0o750), (spool.inbox, 0o2770), (spool.outbox, 0o2770):
            os.chown(path, service, group)
            path.chmod(mode)
        program = {"executable": shutil.copy(SUDOKUD, folder), "cwd": folder}
        member = dict(program, user=sender, group=sender, extra_groups=[group], umask=0o077)
        spool.start(*ENDLESS, user=service, group=group, extra_groups=[], umask=0o007, **program)
        assert submit(spool, "--wait", "--to", "new/folder", "-", input=GRID, **member).stdout.startswith(SOLVED)
        submit(spool, "-", input=EMPTY, **member)
        cancel(spool, "input.txt", **member)
        run("status", spool.root, "--check", **member)
        assert spool.files("failed") == ["input.txt"]


@pytest.mark.parametrize("text, cause", [(None, "No such file"), ("no puzzle", "no puzzle found")])
def test_an_unusable_against_file_is_named_and_holds_up_no_sender(spool, text, cause):
    if text:
        Path("test.txt").write_text(text)
    Path("input.txt").write_text(GRID)
    spool.drop("unwanted.txt")
    cancel(spool, "unwanted.txt")
    spool.start("--task", "dedupe", "--against", "test.txt")
    said = submit(spool, "--wait", "input.txt", status=2).stdout
    assert said.startswith("the 'against' file test.txt: ") and cause in said
    assert "cancelled" in spool.result("unwanted.output.txt")
    wait_for(lambda: spool.files("failed") == ["input.txt", "unwanted.txt"])


def test_an_archive_that_is_long_in_unpacking_takes_turns_and_can_be_cancelled(spool):
    passed_over = tarfile.TarInfo(".hidden")
    passed_over.size = 1 << 40
    spool.drop("big.tar.bz2", bz2.compress(passed_over.tobuf()) + bz2.compress(bytes(4 << 20)) * (1 << 18))
    spool.start("--threads", 1, "--max-file-size", "2048G")
    wait_for(lambda: spool.status()["jobs"])
    spool.drop("input.txt")
    assert spool.result("output.txt").startswith(SOLVED)
    cancel(spool, "big.tar.bz2")
    assert "cancelled" in spool.result("big.tar.bz2.output.txt")
