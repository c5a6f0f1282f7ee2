"""config/sudokud.sbatch, with a stand-in for Slurm: its result is a single run's, or it refuses at once."""
import gzip
import os
import re
import subprocess
from pathlib import Path

import pytest
from product import EXAMPLE, ROOT, SOLUTION, SUDOKUD, UNSOLVABLE, run

SBATCH = """#!/bin/bash
shards=${2#--array=}
shift 4
for shard in ${shards//,/ }; do
    echo "$shard" >>ran
    [[ -e broken-$shard ]] || SLURM_ARRAY_TASK_ID=$shard "$@"
done
"""


@pytest.fixture(autouse=True)
def cluster(own_folder):
    Path("sbatch").write_text(SBATCH)
    Path("sbatch").chmod(0o755)
    Path("in.txt").write_text(f"{EXAMPLE}\n{EXAMPLE[1:]}\n{UNSOLVABLE}\n{EXAMPLE}\n{SOLUTION}\n")


def spread(output, *words):
    return subprocess.run([ROOT / "config/sudokud.sbatch", "3", "in.txt", output, *words], capture_output=True, text=True, timeout=120,
                          env={**os.environ, "SUDOKUD": SUDOKUD, "PATH": f"{os.getcwd()}:{os.environ['PATH']}"})


def untimed(name):
    text = (gzip.open(name).read() if name.endswith(".gz") else Path(name).read_bytes()).decode()
    return re.sub(r"\d+\.\d{6}", "", text)


@pytest.mark.parametrize("ending, words", [
    ("txt", ["solve"]), ("csv.gz", ["solve"]), ("jsonl", ["check"]), ("txt", ["rate", "--format", "grid"]), ("txt", ["shuffle"]),
    ("txt", ["count", "--list"])])
def test_the_result_is_a_single_run_s_though_a_record_is_bad(ending, words):
    done = spread(f"joined.{ending}", *words)
    seed = re.search(r"the seed is (\d+)", done.stderr)
    run(*words, *(["--seed", seed[1]] if seed else []), "in.txt", "-o", f"single.{ending}", status=2)
    assert done.returncode == 2 and untimed(f"joined.{ending}") == untimed(f"single.{ending}")


@pytest.mark.parametrize("output, words, cause", [
    ("out.txt", ["dedupe"], "whole file"), ("out.txt", ["solve", "-c", "a.conf"], "whole file"), ("out.txt", ["check"], "accuracy"),
    ("out.json", [], "joined"), ("out.html", [], "joined"), ("out.parquet", [], ".parquet"), ("./in.txt", [], "both"),
    ("a.conf", ["rate", "--config=a.conf"], "both"), ("out.txt", ["solve", "--nonsense"], "--nonsense")])
def test_what_cannot_be_joined_is_refused_at_once(output, words, cause):
    Path("a.conf").write_text('task = "dedupe";')
    done = spread(output, *words)
    assert done.returncode == 2 and cause in done.stderr and sorted(os.listdir()) == ["a.conf", "in.txt", "sbatch"]


def test_an_old_output_keeps_its_mode_and_its_link():
    Path("old.txt").touch(0o600)
    os.symlink("old.txt", "link.txt")
    spread("link.txt")
    assert os.path.islink("link.txt") and Path("old.txt").read_text().startswith(SOLUTION) and os.stat("old.txt").st_mode & 0o777 == 0o600


def test_it_resumes_only_under_the_same_settings():
    Path("a.conf").write_text("max_solutions = 5;")
    Path("broken-2").touch()
    assert "shards 2 failed" in spread("out.txt", "solve", "-c", "a.conf").stderr
    Path("broken-2").unlink()
    Path("a.conf").write_text("max_solutions = 6;")
    assert "other settings" in spread("out.txt", "solve", "-c", "a.conf").stderr
    Path("a.conf").write_text("max_solutions = 5;")
    spread("out.txt", "solve", "-c", "a.conf")
    assert Path("ran").read_text().split() == ["1", "2", "3", "2"] and "5 puzzles" in Path("out.txt").read_text()
