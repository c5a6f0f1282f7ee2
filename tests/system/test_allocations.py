"""Each allocation of a run fails in turn. The result must be whole and right, or the run must say that it failed."""
import gzip
import itertools
import json
import lzma
import os
import re
import subprocess
from pathlib import Path

import pytest
from product import CLASHING, EXAMPLE, GRID, HAS_847, ROOT, SANITIZED, SOLUTION, SUDOKUD, UNSOLVABLE, solves
from spreadsheets import ods, placed, xlsx
from variants import fpuzzles, long_killer, marks, pack, regions

SHIM = Path(os.environ.get("FAULTS", ROOT / "build/tests/faults.so")).with_name("allocations.so")
LINES = f"{EXAMPLE}\n{CLASHING}\n{UNSOLVABLE}\n"
TABLE = f"id,puzzle,answer\na,{EXAMPLE},{SOLUTION}\nb,{EXAMPLE},{SOLUTION[::-1]}\n"

# The command, and what it finds in the file `in`. None may exit with 2 when memory is plentiful.
RUNS = [
    ("solve in", LINES),
    ("solve in --threads 3", f"{EXAMPLE}\n" * 3000),
    ("solve in in -o out", GRID + "\n" + GRID),
    ("solve in --format csv", gzip.compress(LINES.encode())),
    ("solve in --format jsonl", json.dumps([{"id": "a", "puzzle": EXAMPLE}, {"id": "b", "puzzle": UNSOLVABLE}])),
    ("solve in --format line", "." * 16 + "\n" + "." * 36 + "\n"),
    ("solve in --method csp-heuristics", GRID),
    ("solve in --format html", TABLE),
    ("solve in --format svg", GRID),
    ("solve in --format svg --captions book --title Book", LINES),
    ("count in", LINES + HAS_847),
    ("count in --list", "1" + "." * 15 + "\n"),
    ("count in --rules diagonal --format csv", ("." * 16 + "\n") * 3),
    ("solve in --format jsonl", f"{long_killer()}\n{EXAMPLE}{regions()}\n{marks(EXAMPLE)}\n"),
    ("check in", TABLE),
    ("check in --format jsonl", json.dumps({"id": [1, 2], "x": [EXAMPLE, GRID], "solution": [SOLUTION] * 2})),
    ("check in --format csv", f'<set><a id="1" b="{EXAMPLE}"><solution>{SOLUTION}</solution></a></set>'),
    ("check in --rules diagonal", "puzzle,answer\n" + "." * 16 + ",1234341221434321\n"),
    ("minimize --seed 1 in --rules disjoint", "1234341221434321\n"),
    ("generate --seed 1 --rules jigsaw,killer --size 4", ""),
    ("rate in --format csv", LINES),
    ("hint in --all", GRID),
    ("rate in", "..2.3.....6...7.4.73.1............69.7....1.41.8...2.....4.3...4..62.73...1......\n"),  # needs Nishio
    ("canon in --format csv", LINES),
    ("dedupe in in --against against", LINES),
    ("shuffle --seed 1 in --copies 3 --format csv", TABLE),
    ("minimize --seed 1 in", LINES + "1234341221434321\n"),
    ("generate --seed 1 --count 2 --level easy,medium --clues 25-30", ""),
    ("generate --seed 1 --count 3 --level medium", ""),
    ("generate --seed 1 --level easy", ""),
    ("generate --seed 1 --clues 19", ""),
    ("hint in --format svg --rules diagonal", "1234..2.........\n"),
    ("candidates in --format svg", HAS_847),
    ("generate --seed 1 --count 2 --format jsonl", ""),
]
# libconfig, libarchive, ICU, yajl and pango may end the process themselves, so in these runs only the program's own allocations fail.
OWN_ONLY = [
    ("config --config in", 'title = "Club"; rules = "diagonal"; profiles = { print = { format = "svg"; per_page = 2; }; };'),
    ("solve in --format csv --rules disjoint", pack(fpuzzles(givens="11", ruleset="Mind the line.", odd=[{"cell": "R1C1"}])) + "\n"),
    ("solve in --format grid", GRID.encode("utf-16")),
    ("solve in --format grid", xlsx({"a": [["Café"], *placed(EXAMPLE, 0, 1)], "b": [[EXAMPLE]]})),
    ("solve in --format grid", ods({"a": [["id", "puzzle"], ["b", EXAMPLE]]})),
    ("check in --format grid", lzma.compress(TABLE.encode("utf-16-be"))),
]
if b"built without cairo" not in Path(SUDOKUD).read_bytes():
    OWN_ONLY.append(("solve in --title Book --format pdf -o out", LINES))
RUNS += OWN_ONLY


def text_of(path):
    data = path.read_bytes() if path.exists() else b""
    return subprocess.check_output(["pdftotext", path, "-"], text=True) if data.startswith(b"%PDF") else data.decode()


def attempt(command, failing):
    """The exit status, all that was written but its times, and what was said on standard error."""
    for name in "out", "struck":
        Path(name).unlink(missing_ok=True)
    words = command.split() + ["--threads", "1"] * ("--threads" not in command)
    own = {"FAULT_OWN": "1"} if command in dict(OWN_ONLY) else {}
    done = subprocess.run([SUDOKUD, *words], input=GRID, text=True, capture_output=True, timeout=60,
                          env=dict(os.environ, LD_PRELOAD=str(SHIM), FAULT_AT=str(failing), FAULT_LOG="struck", **own))
    written = done.stdout + text_of(Path("out"))
    written = re.sub(r"^\d{81}(?= multiple)", lambda found: str(solves(HAS_847, found[0])), written, flags=re.M)  # any solution is right
    return done.returncode, re.sub(r"\d+\.\d{6,}", "TIME", written), done.stderr


@pytest.mark.skipif(SANITIZED, reason="a sanitizer has an allocator of its own")
@pytest.mark.parametrize("command, data", RUNS, ids=[command for command, _ in RUNS])
def test_a_failed_allocation_is_harmless_or_reported(command, data):
    Path("in").write_bytes(data.encode() if isinstance(data, str) else data)
    Path("against").write_text(UNSOLVABLE)
    right = attempt(command, 0)[:2]
    assert right[0] in (0, 1) and right[1]
    faults = {}
    for failing in itertools.count(1):
        status, written, said = attempt(command, failing)
        if not Path("struck").exists():
            break
        if (status, written) != right and not (status == 2 and (said or "memory" in written)):
            faults[failing] = status, said, [line for line in written.splitlines() if line not in right[1].splitlines()][:3]
    assert failing > 5 and not faults, str(faults)


def crowded_row():
    """A 25x25 grid in which ten values have nine cells of the first row. That keeps the search going until it turns to SAT."""
    cells = ["."] * 625
    for k, value in enumerate("GHIJKLMNOP"):
        for box in range(3):
            cells[25 * (1 + box + k // 5) + 5 * box + k % 5] = value
        cells[25 * (5 + k) + 15] = value
    return "".join(cells)


@pytest.mark.skipif(SANITIZED, reason="a sanitizer has an allocator of its own")
@pytest.mark.parametrize("failing", [500, 3000, 9000])
def test_a_search_that_runs_out_of_memory_fails_only_its_puzzle(failing):
    Path("in").write_text(f"{crowded_row()}\n{EXAMPLE}\n")
    status, written, _ = attempt("solve in --format jsonl", failing)
    first, second = map(json.loads, written.replace("TIME", "0").splitlines())
    assert (status, first["status"], first["message"]) == (2, "error", "line 1: out of memory")
    assert second["solution"] == SOLUTION
