"""What -o does to a file, and what a command says to someone who cannot see its results."""
import gzip
import os
import resource
import signal
from pathlib import Path

import pytest
from product import EMPTY, EXAMPLE, GRID, SOLUTION, SOLVED, UNSOLVABLE, records, run, running, wait_for


@pytest.fixture
def old():
    Path("out.txt").write_text("precious\n")
    return Path("out.txt")


def assert_untouched(old, *others):
    assert old.read_text() == "precious\n" and sorted(os.listdir()) == sorted([old.name, *others])


def test_a_usage_error_leaves_the_old_file(old):
    run("solve", "--shard", "1/2", "-o", old, input=GRID, status=2)
    assert_untouched(old)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_old_file(old, ending):
    Path("a").write_text(EMPTY + "\n")
    with running("count", "a", "--timeout", "none", "-o", old) as process:
        wait_for(lambda: len(os.listdir()) == 3)
        process.send_signal(ending)
        assert process.wait(60) == -ending
    assert_untouched(old, "a")


def test_a_failed_write_leaves_the_old_file(old):
    done = run("solve", "-o", old, input=f"{EXAMPLE}\n" * 100, status=2,
               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert "File too large" in done.stderr
    assert_untouched(old)


def test_the_configuration_is_not_overwritten():
    Path("a.conf").write_text("threads = 1;\n")
    assert "the configuration" in run("solve", "-c", "a.conf", "-o", "./a.conf", input=GRID, status=2).stderr
    assert Path("a.conf").read_text() == "threads = 1;\n"


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_replaced_file_keeps_its_mode_and_its_other_names(old, link):
    old.chmod(0o640)
    link(old, "other")
    run("solve", "-o", "other", input=GRID)
    assert old.read_text().startswith(SOLVED) and old.samefile("other") and old.stat().st_mode & 0o777 == 0o640
    assert sorted(os.listdir()) == ["other", "out.txt"]


def test_a_link_that_leads_nowhere_gets_a_whole_result_or_none():
    os.mkdir("folder")
    os.symlink("new.txt", "folder/next")
    os.symlink(os.path.abspath("folder/next"), "link")
    run("solve", "-o", "link", input=f"{EXAMPLE}\n" * 100, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert os.listdir("folder") == ["next"]
    run("solve", "-o", "link", input=GRID)
    assert Path("folder/new.txt").read_text().startswith(SOLVED) and os.path.islink("link")


def test_a_pipe_is_written_directly():
    assert run("solve", "-o", "/dev/stdout", input=GRID).stdout.startswith(SOLVED)


def test_the_ending_chooses_a_picture_and_a_compression():
    for name in "a.svg", "a.HTML.gz", "a.txt.zst":
        assert run("solve", "-o", name, input=EXAMPLE).stderr == ""
    assert Path("a.svg").read_text().startswith("<svg") and gzip.open("a.HTML.gz").read().startswith(b"<!DOCTYPE html>")
    assert Path("a.txt.zst").read_bytes().startswith(b"\x28\xb5\x2f\xfd")


@pytest.mark.parametrize("words, text, status, said", [
    (["solve"], UNSOLVABLE, 1, "1 unsolvable"),
    (["solve"], f"{EXAMPLE}\n{EXAMPLE[1:]}\n", 2, "line 2: 80 cells"),
    (["count", "--timeout", "300ms"], EMPTY, 1, "cut 1 search short"),
], ids=["unsolvable", "error", "timeout"])
def test_what_went_wrong_shows_on_the_terminal(words, text, status, said):
    assert said in run(*words, "-o", "out.txt", input=text, status=status).stderr


@pytest.mark.parametrize("words, meant", [
    (["sovle"], "sudokud solve'"), (["input.txt"], "sudokud solve input.txt'"), (["solve", "--ouput", "x"], "--output?"),
    (["count", "--max_solutions=3"], "--max-solutions?"),
], ids=["command", "file", "flag", "key"])
def test_a_slip_gets_a_suggestion(words, meant):
    said = run(*words, status=2).stderr
    assert "did you mean" in said and meant in said


def test_a_flag_without_effect_is_accepted_with_a_warning():
    assert "--method has no effect on check" in run("check", "--method", "csp", input=GRID).stderr
    assert "--method" not in run("check", "--help").stdout
    assert run("solve", "--method", "csp", input=GRID).stderr == ""


def test_a_profile_may_list_and_hint():
    Path("a.conf").write_text('profiles = { a = { task = "count"; list = true; }; b = { task = "hint"; all = true; }; };')
    for folder in "ab":
        Path(f"s/inbox/{folder}").mkdir(parents=True)
        Path(f"s/inbox/{folder}/input.txt").write_text(GRID)
    run("watch", "s", "--once", "--settle", 0, "-c", "a.conf")
    assert Path("s/outbox/a/output.txt").read_text().startswith(f"{SOLUTION}\n# unique 1\n")
    assert Path("s/outbox/b/output.txt").read_text().count("Hint: ") == EXAMPLE.count(".")


def test_compare_takes_a_whole_file_and_gives_means():
    Path("a").write_text(f"{EXAMPLE}\n1234341221......\n")
    got = records("compare", "--all", "a")
    assert [(r["index"], r["method"]) for r in got][3:6] == [(1, "local-search"), (1, "auto"), (2, "backtracking")]
    means = [line.split() for line in run("compare", "--all", "a").stdout.splitlines() if line.startswith("Mean")]
    assert means[0][:4] == ["Mean", "backtracking", "2", f"{(got[0]['guesses'] + got[5]['guesses']) / 2:.1f}"] and len(means) == 5
    assert [r["method"] for r in records("compare", "--all", "--method", "csp", "a")] == ["csp"] * 2
    assert "--all" in run("compare", "a").stderr


def test_compare_counts_each_puzzle_once():
    said = run("compare", "--all", input=f"{EXAMPLE}\n{EXAMPLE[1:]}\n", status=2).stderr
    assert "2 puzzles: 1 unique, 1 error" in said


def test_compare_refuses_a_variant_in_one_row():
    [row] = run("compare", "--rules", "diagonal", input=EXAMPLE, status=2).stdout.splitlines()[1:]
    assert "classic rules only" in row


def test_only_auto_decides_how_compare_ends():
    hard_for_backtracking = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"
    rows = run("compare", "--timeout", "200ms", input=hard_for_backtracking).stdout.splitlines()
    assert rows[1].split()[:2] == ["backtracking", "timeout"] and rows[-1].split()[:2] == ["auto", "unique"]
