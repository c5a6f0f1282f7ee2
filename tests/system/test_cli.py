import csv
import io
import os
import pty
import random
import re
import select
import subprocess
from pathlib import Path

import pytest
from product import (CLASHING, EMPTY, EXAMPLE, GRID, HAS_847, ROOT, SOLUTION, SOLVED, SUDOKUD, UNSOLVABLE, as_grid, disguise,
                     random_puzzle, records, run, solves)

COMMANDS = re.findall(r"^  (\w+)  +[A-Z]", run("--help").stdout, re.M)


def test_input_txt_gives_output_txt():
    Path("input.txt").write_text(GRID)
    run("solve", "input.txt", "-o", "output.txt")
    time = re.fullmatch(SOLVED + r"\nStatus: unique\nTime: (\d+\.\d{6}) s\n", Path("output.txt").read_text())
    assert float(time[1]) > 0


@pytest.mark.parametrize("text, words, status, start", [
    (as_grid(UNSOLVABLE), [], 1, "No solution exists\n\nStatus: unsolvable (solvable without r1c3)\n"),
    (as_grid(CLASHING), [], 1, "No solution exists\n\nStatus: invalid (5 appears"),
    (as_grid(UNSOLVABLE), ["--method", "local-search", "--timeout", "10ms"], 1, "Status: timeout\n"),
    (GRID, ["--max-solutions", "1"], 0, SOLVED + "\nStatus: solved\n"),
    (GRID[:-18], [], 2, "Status: error (line 1: 8 rows"),
    (GRID + GRID, [], 0, "Puzzle 1 (line 1)\n" + SOLVED),
    (f"{UNSOLVABLE}\n{EXAMPLE[1:]}\n", [], 2, "- unsolvable solvable without r1c3\n- error line 2: 80 cells, expected 81\n"),
])
def test_exit_status_and_verdict(text, words, status, start):
    assert run("solve", *words, input=text, status=status).stdout[:len(start)] == start


@pytest.mark.parametrize("words, said", [
    ([], "a command is needed"), (["slove"], "'slove' is not a command"), (["solve", "--fast"], "--fast is not a flag"),
    (["solve", "--threads"], "--threads needs a value"), (["solve", "--threads", "x"], "--threads: expected"),
    (["solve", "--kernel", "mmx"], "--kernel: expected"), (["solve", "missing.txt"], "missing.txt: No such file"),
    (["solve", "."], "Is a directory"), (["watch", "a", "b"], "unexpected 'b'"), (["solve", "--shard", "3/2"], "--shard: expected"),
    (["solve", "--shard", "1/2"], "rather than a pipe"), (["config", "--config", "none.conf"], "none.conf: No such file"),
    (["solve", "-o", "/dev/full"], "/dev/full: No space"), (["status", "nowhere"], "cannot read the spool"),
])
def test_usage_errors_and_failures(words, said):
    done = run(*words, input=GRID, status=2)
    assert done.stdout == "" and said in done.stderr


def test_an_input_is_never_overwritten():
    Path("a.txt").write_text(GRID)
    run("solve", "a.txt", "-o", "./a.txt", status=2)
    assert Path("a.txt").read_text() == GRID


def test_version_names_the_kernel():
    assert "kernel portable" in run("--version", "--kernel", "portable").stdout


def test_several_files_make_one_result():
    Path("a").write_text(f"{EXAMPLE}\n{EXAMPLE}\n")
    Path("b").write_text(GRID)
    got = records("solve", "a", "-", "b", input=UNSOLVABLE, status=1)
    assert [(r["index"], r["file"], r["line"]) for r in got] == [(1, "a", 1), (2, "a", 2), (3, "standard input", 1), (4, "b", 1)]
    assert run("solve", "a", "b").stdout.count("# File: ") == 2


@pytest.mark.parametrize("threads", [1, 3])
def test_a_pipe_is_answered_line_by_line(threads):
    with subprocess.Popen([SUDOKUD, "solve", "--threads", str(threads)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for puzzle in EXAMPLE, random_puzzle(random.Random(1), 12)[0], EXAMPLE:
            process.stdin.write(puzzle.encode() + b"\n")
            assert select.select([process.stdout], [], [], 60)[0]
            assert solves(puzzle, process.stdout.readline().decode().split()[0])
        process.stdin.close()
        assert process.wait(60) == 0


def test_list_streams_each_solution_once():
    lines = run("count", "--list", "--threads", 3, input=f"{HAS_847}\n{UNSOLVABLE}\n{'.' * 16}\n", status=1).stdout.splitlines()
    assert len(set(lines[:847])) == 847 and all(solves(HAS_847, line) for line in lines[:847])
    assert lines[847:849] == ["# multiple 847", "# unsolvable 0"] and len(set(lines[849:-3])) == 288
    lines = run("count", "--list", "--max-solutions", 5000, "--threads", 3, input=EMPTY).stdout.splitlines()
    assert len(set(lines[:-3])) == len(lines) - 3 == 5000 and lines[-3] == "# multiple 5000+"


def test_compare_has_a_row_for_each_method():
    rows = [line.split() for line in run("compare", input=GRID).stdout.splitlines()[1:]]
    assert [row[:2] for row in rows] == [["backtracking", "unique"], ["csp", "unique"], ["csp-heuristics", "unique"],
                                         ["local-search", "solved"], ["auto", "unique"]]
    assert int(rows[0][2]) > int(rows[1][2]) > int(rows[2][2])


@pytest.mark.parametrize("count, parts", [(3, 5), (10, 3), (2500, 4)])
@pytest.mark.parametrize("form", ["lines", "grids", "table"])
def test_shards_join_to_a_single_run(form, count, parts):
    rng = random.Random(count)
    puzzles = [disguise(rng, EXAMPLE) for _ in range(count)]
    Path("a").write_text({"lines": "".join(p[:80 + (i % 7 > 0)] + "\n" for i, p in enumerate(puzzles)),
                          "grids": "\n".join(map(as_grid, puzzles)),
                          "table": "id,puzzle\n" + "".join(f"p{i},{p}\n" for i, p in enumerate(puzzles))}[form])
    statuses = (0, 2) if form == "lines" else 0  # every seventh line is short

    def essence(*words):
        return [(r["index"], r["line"], r["id"], r["solution"], r["message"]) for r in records("solve", "a", *words, status=statuses)]
    shards = [essence("--shard", f"{k}/{parts}") for k in range(1, parts + 1)]
    assert sum(shards, []) == essence() and len(essence()) == count
    assert max(map(len, shards)) - min(map(len, shards)) <= 1


def test_results_load_in_pandas_and_jq_with_any_id():
    ids = ["=1+1", "a,\"b\"\nc", "\x1b[2J", "naïve", "007"]
    table = io.StringIO()
    csv.writer(table).writerows([["id", "puzzle"]] + [[i, EXAMPLE] for i in ids])
    Path("a.csv").write_bytes(table.getvalue().encode() + b"caf\xe9,123\n")
    assert [r["id"] for r in records("solve", "a.csv", status=2)] == ids + ["caf\ufffdE9"]
    run("solve", "a.csv", "-o", "out.csv", status=2)
    run("solve", "a.csv", "-o", "out.jsonl", "--format", "jsonl", status=2)
    assert subprocess.check_output(["jq", "-r", ".status", "out.jsonl"]).split() == [b"unique"] * 5 + [b"error"]
    import pandas
    frame = pandas.read_csv("out.csv")
    assert list(frame["id"]) == ["'=1+1", ids[1], "\ufffd[2J", "naïve", "007", "caf\ufffdE9"] and frame["solution"][0] == SOLUTION
    assert list(pandas.read_json("out.jsonl", lines=True, dtype=False)["solution"][:5]) == [SOLUTION] * 5


def test_grading_gives_the_totals():
    done = run("check", input=f"question,answer\n{EXAMPLE},{SOLUTION}\n{EXAMPLE},{SOLUTION[::-1]}\n", status=1)
    assert "2 puzzles: 1 correct, 1 wrong" in done.stderr


def test_progress_shows_only_on_a_terminal():
    Path("a").write_text(EMPTY + "\n")
    assert run("count", "a", "--timeout", "300ms", status=1).stderr == "sudokud: the timeout cut 1 search short\n"
    terminal, inside = pty.openpty()
    with subprocess.Popen([SUDOKUD, "count", "a", "--timeout", "none"], stdout=subprocess.DEVNULL, stderr=inside) as process:
        try:
            assert select.select([terminal], [], [], 60)[0]
            assert re.search(r"\[\.+\] +0% .*puzzles/s", os.read(terminal, 1000).decode())
        finally:
            process.kill()


@pytest.mark.parametrize("command", COMMANDS)
def test_help_manual_and_completion_are_in_step(command):
    shown = run(command, "--help").stdout
    assert f"Example:\n  sudokud {command}" in shown
    flags = set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", shown, re.M))
    manual = (ROOT / "docs/man/sudokud.1").read_text().replace("\\-", "-")
    settings = {"--" + line.split()[0].replace("_", "-") for line in run("config").stdout.splitlines()}
    assert f".B {command}" in manual and all(re.search(rf"^\.B.*{flag}\b", manual, re.M) for flag in flags - settings)
    script = f'. "$0"; COMP_WORDS=({SUDOKUD} {command} --); COMP_CWORD=2; _sudokud; echo "${{COMPREPLY[@]}}"'
    assert flags <= set(subprocess.check_output(["bash", "-c", script, ROOT / "config/sudokud.bash"], text=True).split())


def test_every_setting_is_documented_with_its_default():
    shipped = ROOT / "config/sudokud.conf"
    for line in run("config").stdout.splitlines():
        key = line.split()[0]
        assert f"#{line}\n" in shipped.read_text() and f"| `{key}`" in (ROOT / "docs/usage.md").read_text()
        assert f'.BR {key} " = {line.split(" = ")[1].replace(chr(34), chr(92) + "(dq")}"' in (ROOT / "docs/man/sudokud.conf.5").read_text()
    run("config", "--config", shipped)
