"""With no setting given, a result is right, whole, and what its name says."""
import csv
import gzip
import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from product import EMPTY, EXAMPLE, HAS_847, SOLUTION, SUDOKUD, records, run

READERS = {"csv": csv.DictReader, "json": json.load, "jsonl": lambda file: map(json.loads, file)}


@pytest.mark.parametrize("count", [1, 20000])
@pytest.mark.parametrize("name, kind", [("a.csv", "csv"), ("a.JSON", "json"), ("a.json.gz", "json"), ("a.jsonl", "jsonl"), ("a.ndjson", "jsonl")])
def test_the_ending_chooses_the_format(name, kind, count):
    assert run("solve", "-o", name, input=f"{EXAMPLE}\n" * count).stderr == ""
    with (gzip.open if name.endswith(".gz") else open)(name, "rt") as file:
        assert [row["solution"] for row in READERS[kind](file)] == [SOLUTION] * count


def test_an_array_may_be_empty():
    Path("a").write_text(EXAMPLE)
    assert json.loads(run("dedupe", "a", "--against", "a", "--format", "json").stdout) == []


@pytest.mark.parametrize("words", [["--list", "-o", "a.csv"]] + [
    ["-o", name] for name in "a.parquet a.npy.gz a.csv.zip a.JPG a.sqlite3 a.epub a.csv.zstd a.csv.gz.gz".split()])
def test_an_ending_that_would_lie_is_refused(words):
    assert "cannot be written as" in run("solve", *words, input=EXAMPLE, status=2).stderr and not os.listdir()


def test_a_format_that_is_asked_for_beats_the_ending():
    run("solve", "--format", "line", "-o", "a.csv", input=EXAMPLE)
    assert Path("a.csv").read_text().startswith(SOLUTION + " unique")


@pytest.mark.parametrize("words", [["generate"], ["shuffle"], ["minimize"]])
def test_every_run_draws_a_seed_and_tells_it(words):
    first, second = (run(*words, "--format", "line", input=SOLUTION) for _ in range(2))
    again = run(*words, "--format", "line", "--seed", re.search(r"the seed is (\d+)", first.stderr)[1], input=SOLUTION)
    assert again.stdout == first.stdout != second.stdout and "seed" not in again.stderr


def test_only_a_run_that_uses_the_seed_speaks_of_it():
    assert run("solve", input=EXAMPLE).stderr == ""
    assert run("solve", "--method", "local-search", input=EXAMPLE).stderr.startswith("sudokud: the seed is")


def test_a_result_that_is_cut_short_is_no_success():
    assert "cut 1 search short" in run("hint", "--timeout", "1us", input=EMPTY, status=1).stderr
    assert "cut 1 search short" in run("count", "--timeout", "200ms", input=EMPTY, status=1).stderr
    assert "several solutions" in run("minimize", input=HAS_847, status=1).stdout


@pytest.mark.parametrize("name, most", [("a.svg", 60), ("a.html", 600)])
def test_a_book_is_whole_or_refused(name, most):
    assert f"at most {most} " in run("solve", "-o", name, input=f"{EXAMPLE}\n" * (most + 1), status=2).stderr
    assert f"at most {most} " in run("generate", "--count", most + 1, "-o", name, status=2).stderr
    assert not os.listdir()


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.json"])
def test_unusual_boxes_read_back(name):
    run("generate", "--box", "3x2", "--count", 20, "--seed", 1, "-o", name)
    assert {(r["status"], r["rules"]) for r in records("solve", name)} == {("unique", None)}


def test_a_number_stays_one_in_csv():
    values = ["-0.5", "+1", "-1e-3", "-.5", "-", "-1+cmd", "-1.2.3", "-1e", "=1"]
    text = "puzzle,note\n" + "".join(f"{EXAMPLE},{value}\n" for value in values)
    got = [row["note"] for row in csv.DictReader(run("solve", "--keep-columns", "note", input=text).stdout.splitlines())]
    assert got == values[:4] + ["'" + value for value in values[4:]]


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644])
def test_a_new_file_is_no_more_readable_than_its_input(mode):
    Path("a").write_text(EXAMPLE)
    os.chmod("a", mode)
    run("solve", "a", "-o", "out.txt", umask=0o022)
    assert os.stat("out.txt").st_mode & 0o777 == mode


def test_a_full_disk_spares_a_file_with_two_names():
    if subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("no mount namespace can be had")
    Path("a").write_text(f"{EXAMPLE}\n" * 8000)
    os.mkdir("disk")
    script = 'mount -t tmpfs -o size=1m none disk && cd disk && echo precious >out && ln out link; "$0" solve ../a -o out; cat out; ls -A'
    done = subprocess.run(["unshare", "-rm", "sh", "-c", script, SUDOKUD], capture_output=True, text=True, timeout=120)
    assert done.stdout.split() == ["precious", "link", "out"] and "No space left" in done.stderr


def test_a_file_with_two_names_may_shrink():
    Path("out").write_text("old\n" * 1000)
    os.link("out", "link")
    run("canon", "-o", "out", input=EXAMPLE)
    assert Path("link").read_text() == run("canon", input=EXAMPLE).stdout
