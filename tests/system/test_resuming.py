"""A long job goes on from its checkpoint, and its result equals an unbroken run's."""
import gzip
import json
import os
import re
import signal
from pathlib import Path

import pytest
from product import EMPTY, EXAMPLE, UNSOLVABLE, run, wait_for, with_faults

# Each empty grid takes its whole timeout, so the job lasts over two seconds on any machine.
SLOW = ["--task", "count", "--timeout", "100ms", "--threads", 1, "--settle", 0]
LINES = f"{EXAMPLE}\n{EMPTY}\n{UNSOLVABLE}\n" * 22
TABLE = "id,puzzle\n" + "".join(f"p{n},{line}\n" for n, line in enumerate(LINES.split()))


def comparable(result):
    """Without times, and without how far each endless count got."""
    return [re.sub(r"[^,]*,(multiple|timeout),.*|.* (multiple|timeout) [\d+]+$", "ENDLESS", re.sub(r"\d+\.\d{6,}", "TIME", line))
            for line in result.splitlines() if not line.startswith("#")]


def await_checkpoint(spool):
    return wait_for(lambda: [name for name in spool.files(".work/checkpoints") if "." not in name])[0]


def puzzles_solved(spool):
    return int(re.search(r"^sudokud_puzzles_total (\d+)", run("status", spool.root, "--format", "prometheus").stdout, re.M)[1])


def assert_whole(spool, name="big.output.txt"):
    verdicts = re.findall(r"^[^#\n]*?\b(unique|multiple|unsolvable)\b", spool.result(name).replace("timeout", "multiple"), re.M)
    assert verdicts == ["unique", "multiple", "unsolvable"] * 22 and "\0" not in spool.result(name)
    assert spool.files("outbox") == [name] and spool.files(".work/checkpoints") == spool.files(".work/staging") == []


@pytest.mark.parametrize("data, result, how", [(LINES, "big.output.txt", signal.SIGKILL), (gzip.compress(TABLE.encode()), "big.output.csv", signal.SIGTERM)],
                         ids=["lines-killed", "gzip-table-stopped"])
def test_a_job_goes_on_where_it_was(spool, data, result, how):
    spool.drop("whole", data)
    unbroken = comparable(run("count", spool.inbox / "whole", "--timeout", "40ms", status=(0, 1)).stdout)
    (spool.inbox / "whole").rename(spool.inbox / "big")
    spool.start(*SLOW)
    name = await_checkpoint(spool)
    spool.process.send_signal(how)
    spool.wait()
    with open(spool.root / ".work/staging" / name, "a") as staged:
        staged.write("what was written after the checkpoint" * 1000)
    before = puzzles_solved(spool)
    assert spool.once(*SLOW) == 0 and 0 < puzzles_solved(spool) - before < 66
    assert_whole(spool, result)
    assert len(unbroken) >= 66 and comparable(spool.result(result)) == unbroken
    assert "big: a long job has started (count)" in spool.log and "66 puzzles" in spool.log


def test_an_array_of_json_goes_on_as_one_array(spool):
    spool.drop("big", LINES)
    spool.start(*SLOW, "--format", "json")
    await_checkpoint(spool)
    spool.stop(signal.SIGTERM)
    before = puzzles_solved(spool)
    assert spool.once(*SLOW, "--format", "json") == 0 and 0 < puzzles_solved(spool) - before < 66
    assert [record["index"] for record in json.loads(spool.result("big.output.json"))] == list(range(1, 67))


@pytest.mark.parametrize("change", ["settings", "input", "short result", "no result", "short checkpoint"])
def test_a_checkpoint_that_no_longer_fits_is_not_used(spool, change):
    spool.drop("big", LINES)
    spool.start(*SLOW)
    name = await_checkpoint(spool)
    spool.kill()
    work = spool.root / ".work"
    {"settings": lambda: None,
     "input": lambda: os.utime(next(work.glob("claims/*/big")), (1, 1)),
     "short result": lambda: os.truncate(work / "staging" / name, 10),
     "no result": lambda: os.unlink(work / "staging" / name),
     "short checkpoint": lambda: os.truncate(work / "checkpoints" / name, 100)}[change]()
    before = puzzles_solved(spool)
    assert spool.once(*SLOW, *["--timeout", "40ms"] * (change == "settings")) == 0 and puzzles_solved(spool) - before == 66
    assert_whole(spool)


def test_data_whose_sync_failed_at_a_checkpoint_is_never_published(spool):
    spool.drop("big", LINES)
    assert spool.once(*SLOW, env=with_faults(LOST_SYNC=1, FAULT_LOG="struck")) == 0 and Path("struck").exists()
    assert_whole(spool)


def test_each_file_draws_a_seed_that_is_logged_and_outlasts_a_restart(spool):
    """Local search fills an empty grid as the seed has it, and spends its whole timeout on an unsolvable one."""
    words = ["--method", "local-search", "--timeout", "400ms", "--threads", 1]
    spool.drop("small", EMPTY)
    spool.drop("big", f"{EMPTY}\n{UNSOLVABLE}\n" * 12)
    spool.start(*words, "--seed", "random")
    wait_for(lambda: any(job["puzzles"] >= 2 for job in spool.status()["jobs"]))
    spool.stop()
    assert spool.files(".work/checkpoints") and spool.once(*words, "--seed", "random") == 0 and "starting again" not in spool.log
    seeds = dict(re.findall(r"(\w+) -> .*; the seed is (\d+)", spool.log))
    assert seeds["big"] != seeds["small"]
    (spool.root / "empty").write_text(f"{EMPTY}\n" * 24)
    unbroken = run("solve", spool.root / "empty", *words, "--timeout", "10m", "--max-solutions", 1, "--seed", seeds["big"]).stdout
    assert spool.result("big.output.txt").splitlines()[:24:2] == unbroken.splitlines()[:24:2]


def test_a_drawn_seed_is_logged_at_once_and_outlasts_a_kill_before_any_checkpoint(spool):
    words = ["--method", "local-search", "--seed", "random"]
    spool.drop("input.txt", f"{UNSOLVABLE}\n{EMPTY}\n")
    spool.start(*words, "--timeout", "none")
    seed = wait_for(lambda: re.search(r"input.txt: the seed is (\d+)\n", spool.log))[1]
    spool.kill()
    assert spool.files(".work/checkpoints") == [] and spool.once(*words, "--timeout", "1s") == 0
    assert re.findall(r"the seed is (\d+)", spool.log) == [seed] * 3


def test_a_job_that_does_not_use_the_seed_says_nothing_of_it(spool):
    spool.drop("input.txt")
    assert spool.once("--seed", "random") == 0 and "seed" not in spool.log.replace(str(spool.root), "")
