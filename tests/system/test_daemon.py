"""The daemon at work: senders, names, folders, signals and turns."""
import gzip
import os
import random
import re
import resource
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from product import (EMPTY, EXAMPLE, GRID, HAS_847, SANITIZED, SOLUTION, SOLVED, SUDOKUD, Spool, disguise, run, solves, wait_for,
                     with_faults)
from test_books import needs_pango

ENDLESS = ["--task", "count", "--timeout", "none", "--threads", 2]
PADDING = ("#" + " " * 999 + "\n") * 140


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_files_are_answered_archived_and_logged(spool, how):
    spool.drop("early.txt")
    spool.start()
    (spool.inbox / "input.txt").write_text(GRID)
    spool.drop("note.txt", "Puzzles to follow.\n")
    spool.drop("set.csv", f"id,puzzle\n7,{EXAMPLE}\n")
    assert spool.result("output.txt").startswith(SOLVED + "\nStatus: unique\nTime: ")
    assert spool.result("early.output.txt").startswith(SOLVED) and "no puzzle found" in spool.result("note.output.txt")
    assert f"1,2,7,{EXAMPLE},{SOLUTION},unique" in spool.result("set.csv.output.csv")
    spool.stop(how)
    assert (spool.files("done"), spool.files("failed")) == (["early.txt", "input.txt", "set.csv"], ["note.txt"])
    assert spool.log.count(" -> ") == 4 and "input.txt -> output.txt: 1 puzzle: 1 unique in " in spool.log
    assert not any(os.listdir(spool.root / ".work" / folder) for folder in ("claims", "staging", "journal"))


@pytest.mark.parametrize("sender", ["cp -rp batch $0", "mv batch $0", "rsync -a batch $0", "rsync -a --inplace batch $0",
                                    "tar c batch | tar x -C $0", "cp -rl batch $0",
                                    "for f in batch/*/*; do install -D -m 644 $f $0/$f; done"])
def test_real_senders(spool, sender):
    names = [f"batch/week{n % 3}/p{n}" for n in range(40)]
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name + ".txt").write_text(GRID)
    spool.start("--settle", "500ms")
    subprocess.run(["sh", "-ec", sender, spool.inbox], check=True)
    wait_for(lambda: len(spool.files("done")) == len(names))
    assert spool.files("outbox") == sorted(name + ".output.txt" for name in names)
    assert all(spool.result(name + ".output.txt").startswith(SOLVED) for name in names)


@pytest.mark.parametrize("faults", [{}, {"NO_LEASES": 1}, {"NO_LEASES": "share"}, {"NO_EVENTS": 1}], ids=str)
def test_a_slow_writer_is_waited_for(spool, faults):
    spool.start("--rescan", "50ms", env=with_faults(**faults))
    spool.pass_time()
    with open(spool.inbox / "slow.txt", "w") as slow:
        slow.write(GRID[:70])
        slow.flush()
        spool.pass_time()
        spool.pass_time()
        assert spool.files("inbox") == ["slow.txt"]
        slow.write(GRID[70:])
    assert spool.result("slow.output.txt").startswith(SOLVED)


def test_hard_links_to_one_file_do_not_keep_each_other_unsettled(spool):
    Path("one").write_text(GRID)
    os.utime("one", (0, 0))
    for n in range(50):
        os.link("one", spool.inbox / f"p{n}")
    assert spool.once("--settle", "1h") == 0 and len(spool.files("done")) == 50


def test_more_folders_than_are_tracked_still_drain(spool):
    for n in range(17000):
        (spool.inbox / str(n)).mkdir()
    spool.drop("16999/input.txt")
    assert spool.once() == 0 and spool.files("outbox") == ["16999/output.txt"]


def test_temporary_and_empty_files_are_left_for_a_while(spool):
    spool.start()
    for name in ".a.txt.Xy12", "a.txt.part", "a.txt~", ".git/b.txt":
        spool.drop(name)
    (spool.inbox / "a.txt").touch()
    spool.drop("renamed-in-empty.txt", "")
    (spool.inbox / "never-filled.txt").touch()
    spool.pass_time()
    (spool.inbox / "a.txt.part").rename(spool.inbox / "a.txt")
    wait_for(lambda: spool.files("failed") == ["never-filled.txt", "renamed-in-empty.txt"])
    assert spool.result("a.output.txt").startswith(SOLVED) and spool.files("done") == ["a.txt"]


@pytest.mark.parametrize("ending", [".part", ".crdownload"])
def test_an_empty_file_is_left_while_its_download_goes_on(spool, ending):
    spool.drop("a.txt" + ending)
    spool.start()
    spool.drop("a.txt", "")
    spool.pass_time()
    assert spool.files("inbox") == ["a.txt", "a.txt" + ending]
    (spool.inbox / ("a.txt" + ending)).rename(spool.inbox / "a.txt")
    assert spool.result("a.output.txt").startswith(SOLVED) and spool.files("failed") == []


def test_aria2s_and_the_finders_own_files_are_left_alone_and_a_download_is_waited_for(spool):
    for name in "Icon\r", "Icons", "a.txt.aria2":
        spool.drop(name)
    (spool.inbox / "a.txt").write_text(GRID)
    assert spool.once() == 0 and spool.files("inbox") == ["Icon\r", "a.txt", "a.txt.aria2"]
    (spool.inbox / "a.txt.aria2").unlink()
    assert spool.once() == 0 and spool.files("done") == ["Icons", "a.txt"]


@pytest.mark.parametrize("words, config, taken", [
    ([], "", ["README.md", "b.bak"]),
    (["--ignore", "*.bak", "--ignore", "readme*"], "", ["@eaDir/a.txt", "Thumbs.db", "a.tmp", "a.txt:Zone.Identifier", "desktop.ini"]),
    ([], 'ignore = ["*.[bdim]?", "*.bak", "@*", "*:*"];', ["a.tmp", "desktop.ini"]),
    ([], "ignore = [];", ["@eaDir/a.txt", "README.md", "Thumbs.db", "a.tmp", "a.txt:Zone.Identifier", "b.bak", "desktop.ini"])])
def test_ignored_names(spool, words, config, taken):
    for name in ".hidden", "@eaDir/a.txt", "README.md", "Thumbs.db", "a.tmp", "a.txt:Zone.Identifier", "b.bak", "desktop.ini":
        spool.drop(name)
    Path("a.conf").write_text(config)
    Path("shown.conf").write_text(run("config", "--config", "a.conf", *words).stdout)
    assert spool.status("--config", "shown.conf")["waiting"] == len(taken)
    assert spool.once("--config", "a.conf", *words) == 0 and spool.files("done") == taken


def test_a_file_that_waits_long_is_logged_once_with_the_reason(spool):
    spool.start("--rescan", "20ms")
    with open(spool.inbox / "slow.txt", "w") as slow:
        slow.write(GRID)
        slow.flush()
        wait_for(lambda: "slow.txt: still waiting in the inbox: it is still being written" in spool.log)
        spool.pass_time()
    assert spool.result("slow.output.txt").startswith(SOLVED) and spool.log.count("still waiting") == 1


def test_odd_entries_are_reported_once_and_no_link_is_followed(spool):
    Path("private").mkdir()
    Path("private/b.txt").write_text(GRID)
    spool.start("--rescan", "20ms")
    os.mkfifo(spool.inbox / "pipe")
    (spool.inbox / "sub").mkdir()
    (spool.inbox / "sub/folder").symlink_to(Path("private").resolve())
    (spool.inbox / "link.txt").symlink_to(Path("private/b.txt").resolve())
    (spool.outbox / "sub").symlink_to(Path("private").resolve())
    spool.drop("sub/c.txt")
    spool.drop("/".join("d" * 16) + "/deep.txt")
    spool.pass_time()
    spool.pass_time()
    assert spool.files("done") == ["sub/c.txt"] and os.listdir("private") == ["b.txt"]
    assert spool.log.count("left in the inbox") == 4


def test_any_legal_name_works(spool):
    names = ["two words.txt", "new\nline\x1b.txt", "-rf", os.fsdecode(b"caf\xe9"), "%s%n", "n" * 255, "n" * 254 + "m", "/".join(["f" * 255] * 3)]
    for _ in range(2):
        for name in names:
            spool.drop(name)
        assert spool.once() == 0
    assert len(spool.files("outbox")) == len(spool.files("done")) == 2 * len(names)
    assert "\x1b" not in spool.log and all(line.startswith("sudokud: ") for line in spool.log.splitlines())


def test_a_name_dropped_many_times_keeps_every_result_and_input(spool):
    rng = random.Random(1)
    puzzles = [disguise(rng, EXAMPLE) for _ in range(80)]
    spool.start()
    for puzzle in puzzles:
        wait_for(lambda: not (spool.inbox / "input.txt").exists())
        spool.drop("input.txt", puzzle)
    wait_for(lambda: len(spool.files("done")) == len(puzzles))
    assert (spool.root / "done/input.txt").read_text() == puzzles[-1]
    for name in spool.files("done"):
        assert solves((spool.root / "done" / name).read_text(), spool.result(name.replace("in", "out"))[:81])


def test_the_plain_name_is_the_newest_drops_even_if_an_older_ends_later(spool):
    spool.start(*ENDLESS)
    spool.drop("input.txt", EMPTY)
    wait_for(lambda: spool.status()["in_progress"])
    spool.drop("input.txt", EXAMPLE)
    wait_for(lambda: spool.files("done"))
    spool.kill()
    assert spool.once() == 0
    assert " unique" in spool.result("output.txt") and " multiple" in spool.result("output.1.txt")
    assert (spool.root / "done/input.1.txt").read_text() == EMPTY


def test_a_name_dropped_often_behind_unfinished_drops_marks_each_only_once(spool):
    spool.start(*ENDLESS, env=with_faults(COUNT_MARKERS=Path("markers").resolve()))
    for n in range(60):
        wait_for(lambda: not (spool.inbox / "input.txt").exists())
        spool.drop("input.txt", EMPTY if n < 3 else f"{EXAMPLE} {n}")
    wait_for(lambda: len(spool.files("done")) == 57)
    assert (spool.root / "done/input.txt").read_text().endswith(" 59")
    markers = Path("markers").read_text().splitlines()
    assert len(markers) == len(set(markers)) >= 3


def test_a_file_and_a_folder_may_have_had_the_same_name(spool):
    spool.drop("a")
    assert spool.once() == 0
    spool.drop("a/b")
    assert spool.once() == 0
    assert spool.files("done") == ["a.1", "a/b"]


@pytest.mark.parametrize("replace", ["rm -r $0/inbox", "mv $0/inbox $0/old; mkdir -p $0/inbox", "rm -r $0/outbox $0/done"])
def test_folders_may_be_deleted_or_replaced(spool, replace):
    spool.start("--rescan", "50ms")
    spool.pass_time()
    subprocess.run(["sh", "-ec", replace, spool.root], check=True)
    wait_for(spool.inbox.is_dir)
    spool.drop("input.txt")
    assert spool.result("output.txt").startswith(SOLVED)


def test_a_flood_that_overflows_the_event_queue_with_few_descriptors(spool):
    count = int(Path("/proc/sys/fs/inotify/max_queued_events").read_text()) // 3 + 100
    if count > 20000:
        pytest.skip("this kernel's queue is too long to overflow quickly")
    spool.start("--rescan", "1h", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (100, 100)))
    spool.pass_time()
    spool.process.send_signal(signal.SIGSTOP)
    for n in range(count):
        (spool.inbox / f"p{n}").write_text(EXAMPLE)
    spool.drop("unannounced/input.txt")
    spool.process.send_signal(signal.SIGCONT)
    wait_for(lambda: spool.status()["done"] == count + 1)
    assert len(spool.files("outbox")) == count + 1 and "cannot" not in spool.log


def test_profiles_and_reloading(spool):
    config = Path("a.conf")
    config.write_text('profiles = { count = { task = "count"; }; };\n')
    spool.start("--config", config)
    spool.drop("count/deep/a.txt", HAS_847)
    assert " multiple 847\n" in spool.result("count/deep/a.output.txt")
    for text, said in ('format = "jsonl"; keep_inputs = false; threads = 3;', "reloaded"), ("\nformat = 3;", "a.conf:2: format"):
        config.write_text(text)
        spool.process.send_signal(signal.SIGHUP)
        wait_for(lambda: said in spool.log)
    spool.drop("b.txt")
    spool.drop("c.txt", "no puzzle")
    assert SOLUTION in spool.result("b.output.jsonl") and "old configuration stays" in spool.log
    spool.result("c.output.jsonl")
    spool.stop()
    assert (spool.files("done"), spool.files("failed")) == (["count/deep/a.txt"], ["c.txt"])


def test_profiles_get_folders_that_match_in_any_case_and_the_log_names_the_task(spool):
    config = Path("a.conf")
    config.write_text('profiles = { count = { task = "count"; }; rate = { task = "rate"; }; };\n')
    spool.drop("Count/a.txt", HAS_847)
    spool.drop("cuont/a.txt", HAS_847)
    spool.start("--config", config)
    assert sorted(os.listdir(spool.inbox)) == ["Count", "cuont", "rate"]
    wait_for(lambda: spool.log.count(" -> ") == 2)
    assert " multiple 847\n" in spool.result("Count/a.output.txt")
    assert re.search(r"Count/a.txt -> .*\(count, profile count\)", spool.log) and re.search(r"cuont/a.txt -> .*\(solve\)", spool.log)
    config.write_text('profiles = { later = { task = "hint"; }; };\n')
    spool.process.send_signal(signal.SIGHUP)
    wait_for((spool.inbox / "later").is_dir)


@needs_pango
@pytest.mark.parametrize("task, pack", [("hint", bytes), ("hint", gzip.compress), ("solve", bytes), ("compare", bytes)])
def test_a_dropped_picture_is_answered_as_the_command_draws_it(spool, task, pack):
    def words_in(pdf):
        return set(re.findall("[A-Za-z]{3,}", subprocess.check_output(["pdftotext", pdf, "-"], text=True)))
    run("solve", "--answers", "none", "-o", "stuck.pdf", input=EXAMPLE)
    run(task, "--captions", "report", "-o", "wanted.pdf", "stuck.pdf")
    spool.drop("stuck.pdf", pack(Path("stuck.pdf").read_bytes()))
    assert spool.once("--task", task) == 0
    assert words_in(spool.outbox / "stuck.pdf.output.pdf") == words_in("wanted.pdf")


def test_the_log_says_that_compare_has_left_puzzles_out(spool):
    spool.drop("one.txt", f"{SOLUTION}\n")
    spool.drop("two.txt", f"{SOLUTION}\n" * 2)
    assert spool.once("--task", "compare") == 0
    assert re.findall(r"(\w+).txt -> .*only the first puzzle", spool.log) == ["two"]


def test_the_log_gives_causes_and_under_systemd_priorities(spool):
    spool.drop("good.txt")
    spool.drop("mixed.txt", f"{EXAMPLE}\n{EXAMPLE[1:]}\n{EXAMPLE}\n")
    spool.drop("endless.txt", EMPTY)
    spool.log_file.touch()
    stream = spool.log_file.stat()
    assert spool.once("--task", "count", "--timeout", "50ms", env=dict(os.environ, JOURNAL_STREAM=f"{stream.st_dev}:{stream.st_ino}")) == 0
    for line in r"<6>good.txt -> ", r"<4>mixed.txt -> .*first error: line 2: ", r"<4>endless.txt -> .*1 search was cut short":
        assert re.search("^" + line, spool.log, re.M)


@pytest.mark.parametrize("count, text", [(300, EMPTY), (20, f"{EMPTY}\n" + PADDING)], ids=["small", "large"])
def test_quick_files_pass_more_slow_ones_than_can_run(spool, count, text):
    for n in range(count):
        spool.drop(f"endless{n}.txt", text)
    spool.start(*ENDLESS, "--settle", 0, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200)))
    wait_for(lambda: not spool.files("inbox"))
    spool.drop("input.txt")
    spool.drop("large.txt", f"{EXAMPLE}\n" + PADDING)
    assert spool.result("output.txt").startswith(SOLVED) and SOLUTION in spool.result("large.output.txt")
    assert any(file["claimed"] for file in wait_for(lambda: spool.status()["waiting_files"]))


def test_slow_files_give_up_their_places_even_while_threads_are_idle(spool):
    spool.start(*ENDLESS, "--threads", 8, "--method", "backtracking")
    for n in range(4):
        spool.drop(f"endless{n}.txt", f"{EMPTY}\n" + PADDING)
    wait_for(lambda: len(spool.status()["jobs"]) == 4)


def test_slow_files_that_were_suspended_all_finish(spool):
    for n in range(30):
        spool.drop(f"p{n}.txt", f"{EXAMPLE}\n{EMPTY}\n{HAS_847}\n")
    assert spool.once("--task", "count", "--timeout", "60ms", "--threads", 1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (72, 72))) == 0
    assert spool.files("outbox") == sorted(f"p{n}.output.txt" for n in range(30)) and spool.files(".work/staging") == []
    assert all(len(re.findall(r"^\d{81} ", spool.result(name), re.M)) == 3 for name in spool.files("outbox"))


def test_a_small_job_passes_endless_ones_which_stop_and_run_again(spool):
    spool.start(*ENDLESS)
    for n in range(6):
        spool.drop(f"endless{n}.txt", [EMPTY, "." * 256][n % 2])
    wait_for(lambda: sum(job["solutions"] > 0 for job in spool.status()["jobs"]) == 6)
    spool.drop("input.txt")
    assert spool.result("output.txt").startswith(SOLVED)
    assert re.search(r"running, process \d+\n.*endless0.txt: 0%.*solutions so far", run("status", spool.root).stdout, re.S)
    spool.stop()
    assert "without waiting" not in spool.log and spool.files("outbox") == ["output.txt"]
    assert spool.status().items() >= {"running": False, "waiting": 6, "in_progress": 0, "done": 1, "failed": 0}.items()
    assert spool.once() == 0 and len(spool.files("outbox")) == 7


def test_a_file_over_the_limit_is_refused_unread(spool):
    with open(spool.inbox / "huge.txt", "w") as huge:
        huge.truncate(65 << 30)
    assert spool.once() == 0
    assert "max_file_size" in spool.result("huge.output.txt") and spool.files("failed") == ["huge.txt"]


def test_a_second_daemon_and_unusable_layouts_are_refused(spool):
    spool.start()
    assert "already serving" in run("watch", spool.root, status=2).stderr
    spool.stop()
    assert "inside the inbox" in run("watch", spool.root, "--outbox", spool.inbox / "out", status=2).stderr
    (spool.root / ".work/version").write_text("4\n")
    assert spool.once() == 2 and "newer sudokud" in spool.log


@pytest.mark.parametrize("folder", ["outbox", "done", "failed", ".work"])
def test_no_other_folder_may_be_the_inbox(spool, folder):
    assert spool.once("--inbox", spool.root / folder) == 2 and "neither the inbox" in spool.log


@pytest.mark.parametrize("text, word", [("", "empty"), ("\0" * 19, "damaged"), ("1\n../..\n", "damaged")])
def test_a_bad_version_file_gets_advice_that_works(spool, text, word):
    assert spool.once() == 0
    (spool.root / ".work/version").write_text(text)
    spool.drop("input.txt")
    assert spool.once() == 2 and f"version is {word}; delete it" in spool.log and "newer" not in spool.log
    (spool.root / ".work/version").unlink()
    assert spool.once() == 0 and spool.files("outbox") == ["output.txt"]


def test_an_inbox_given_as_the_spool_is_pointed_out(spool):
    assert f"sudokud watch {spool.root}'" in run("watch", f"{spool.inbox}/", "--once").stderr
    assert "sudokud watch" not in run("watch", spool.root, "--once").stderr


def test_only_the_outbox_may_be_on_another_mount(spool):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as other:
        assert "same mount" in run("watch", spool.root, "--inbox", other, status=2).stderr
        spool.drop("a/input.txt")
        assert spool.once("--outbox", other) == 0
        assert Path(other, "a/output.txt").read_text().startswith(SOLVED)


def test_systemd_is_told_each_state(spool):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        address = f"sudokud-test-{os.getpid()}"
        systemd.bind("\0" + address)
        systemd.settimeout(60)

        def hear(word):
            while word not in systemd.recv(1000).decode():
                pass
        spool.start(env=dict(os.environ, NOTIFY_SOCKET="@" + address, WATCHDOG_USEC="3000000"))
        hear("READY=1")
        hear("WATCHDOG=1")
        spool.drop("input.txt")
        hear("1 answered")
        spool.process.send_signal(signal.SIGHUP)
        hear("RELOADING=1")
        hear("READY=1")
        spool.stop()
        hear("STOPPING=1")


@pytest.mark.skipif(SANITIZED, reason="the sanitizers' own files are out of that user's reach")
def test_a_file_that_may_not_be_read_gets_advice():
    with tempfile.TemporaryDirectory() as folder, Spool(Path(folder, "spool")) as spool:
        spool.drop("input.txt")
        (spool.inbox / "input.txt").chmod(0)
        options = {}
        if os.geteuid() == 0:
            for path in folder, spool.root, spool.inbox:
                os.chmod(path, 0o777)
            options = {"user": 65534, "executable": shutil.copy(SUDOKUD, folder), "cwd": folder}
        assert spool.once(**options) == 0
        assert "chmod" in spool.result("output.txt") and spool.files("failed") == ["input.txt"]


@pytest.mark.parametrize("pieces", [GRID.splitlines(keepends=True), ["My puzzle\n", GRID], ["# a comment\n", "+-----+\n", GRID],
                                    [GRID[:2], GRID[2:4], GRID[4:]],
                                    ["id,puzzle\n", "1," + EXAMPLE[:40], EXAMPLE[40:] + "\n"], ["[\n", '{"puzzle":\n', f'"{EXAMPLE}"}}\n', "]\n"]],
                         ids=["rows", "title", "border", "cells", "table", "json"])
def test_a_file_that_is_appended_a_piece_at_a_time_is_waited_for(spool, pieces):
    spool.start("--durable=false", "--format", "grid")
    for piece in pieces:
        with open(spool.inbox / "input.txt", "a") as file:
            file.write(piece)
        spool.pass_time()
    assert SOLVED in spool.result("output.txt") and spool.files("failed") == []


def test_a_grid_that_stays_short_gets_its_error_after_three_seconds(spool):
    (spool.inbox / "input.txt").write_text(GRID[:-18])
    written = (spool.inbox / "input.txt").stat().st_ctime
    assert spool.once() == 0 and "8 rows" in spool.result("output.txt")
    assert (spool.outbox / "output.txt").stat().st_mtime > written + 2.9


def test_files_that_are_renamed_in_are_taken_in_the_order_of_their_arrival(spool):
    names = [f"p{n * 7 % 20}" for n in range(20)]
    spool.start("--rescan", "1h", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (58, 58)))  # room for one job
    spool.pass_time()
    spool.process.send_signal(signal.SIGSTOP)
    for name in names:
        spool.drop(name)
    spool.process.send_signal(signal.SIGCONT)
    wait_for(lambda: spool.log.count(" -> p") == len(names))
    assert [line.split()[1] for line in spool.log.splitlines() if " -> p" in line] == names
