"""Running the real binary, and judging its answers without it."""
import contextlib
import json
import math
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUDOKUD = os.environ.get("SUDOKUD", str(ROOT / "build/sudokud"))
SANITIZED = "SANITIZED" in os.environ

EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
UNSOLVABLE = "531" + EXAMPLE[3:]
CLASHING = "535" + EXAMPLE[3:]
HAS_847 = "...4......5..8.2.6.....3...2...4....3......1...5.3.8.25...6.3.8..6....95..8......"
EMPTY = "." * 81
SYMBOLS = "123456789ABCDEFGHIJKLMNOP"


def as_grid(puzzle):
    return "".join(" ".join(puzzle[i:i + 9].replace(".", "0")) + "\n" for i in range(0, 81, 9))


GRID, SOLVED = as_grid(EXAMPLE), as_grid(SOLUTION)


def box_of(size):
    rows = max(k for k in range(1, math.isqrt(size) + 1) if size % k == 0)
    return rows, size // rows


def solves(puzzle, solution, box=None):
    n = math.isqrt(len(puzzle))
    tall, wide = box or box_of(n)
    units = {}
    for cell, value in enumerate(solution):
        row, column = divmod(cell, n)
        for unit in ("row", row), ("column", column), (row // tall, column // wide):
            units.setdefault(unit, set()).add(value)
    return (len(solution) == n * n and len(set(solution) - {"."}) == n and all(len(unit) == n for unit in units.values())
            and all(clue in (".", value) for clue, value in zip(puzzle, solution)))


def disguise(rng, puzzle, box=None):
    n = math.isqrt(len(puzzle))
    tall, wide = box or box_of(n)

    def order(each):
        return [each * group + k for group in rng.sample(range(n // each), n // each) for k in rng.sample(range(each), each)]
    rows, columns = order(tall), order(wide)
    values = str.maketrans(SYMBOLS[:n], "".join(rng.sample(SYMBOLS[:n], n)))
    return "".join(puzzle[n * row + column] for row in rows for column in columns).translate(values)


def random_puzzle(rng, size=9, blank_share=0.55, box=None):
    """A solvable puzzle, and one of its solutions."""
    tall, wide = box or box_of(size)
    full = "".join(SYMBOLS[(row % tall * wide + row // tall + column) % size] for row in range(size) for column in range(size))
    full = disguise(rng, full, (tall, wide))
    return "".join("." if rng.random() < blank_share else value for value in full), full


def run(*words, input=b"", status=0, **options):
    """Runs the binary, which must exit with `status`, or with one of them if that is a tuple."""
    done = subprocess.run([SUDOKUD, *map(str, words)], input=input.encode() if isinstance(input, str) else input,
                          capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert done.returncode in (status if isinstance(status, tuple) else (status,)), done.stderr + done.stdout[:500]
    assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
    return done


@contextlib.contextmanager
def running(*words, **options):
    """Starts the binary, and kills it at the end. Popen alone would wait for it without limit after a failed assertion."""
    with subprocess.Popen([SUDOKUD, *map(str, words)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def records(*words, **options):
    return [json.loads(line) for line in run(*words, "--format", "jsonl", **options).stdout.split("\n")[:-1]]


def status_for(verdicts):
    """The exit status that goes with these verdicts."""
    verdicts = set(verdicts)
    return 2 if "error" in verdicts else 1 if verdicts & {"unsolvable", "invalid", "timeout", "wrong", "partial"} else 0


def records_of_any_verdict(*words, **options):
    """For inputs good and bad: there must be records, and the exit status must agree with them."""
    done = run(*words, "--format", "jsonl", status=(0, 1, 2), **options)
    got = [json.loads(line) for line in done.stdout.split("\n")[:-1]]
    assert got and done.returncode == status_for(record["status"] for record in got), done.stderr
    return got


def wait_for(condition, seconds=180 if SANITIZED else 60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.002)
    return value


def with_faults(**variables):
    return dict(os.environ, LD_PRELOAD=os.environ.get("FAULTS", str(ROOT / "build/tests/faults.so")),
                ASAN_OPTIONS="verify_asan_link_order=0", **{name: str(value) for name, value in variables.items()})


class Spool:
    """A spool, and the daemon that may be serving it."""

    def __init__(self, root, log=None):
        self.root, self.inbox, self.outbox = root, root / "inbox", root / "outbox"
        self.log_file = log or root.with_name(root.name + ".log")
        self.process = None
        self.prefix = []  # a command that runs the daemon
        self.inbox.mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        try:
            if self.process and not failure[0]:
                self.stop()
        finally:
            if self.process:
                self.kill()
            print(self.log[-3000:], file=sys.stderr)

    @property
    def log(self):
        return self.log_file.read_text() if self.log_file.exists() else ""

    def launch(self, *words, **options):
        with open(self.log_file, "ab") as log:
            self.process = subprocess.Popen([*self.prefix, SUDOKUD, "watch", self.root, *map(str, words)], stderr=log, **options)

    def start(self, *words, **options):
        starts = self.log.count("watching")
        self.launch(*words, **options)
        wait_for(lambda: self.log.count("watching") > starts or self.process.poll() is not None)

    def wait(self, seconds=120):
        status = self.process.wait(seconds)
        self.process = None
        return status

    def once(self, *words, **options):
        self.launch("--once", "--settle", 0, *words, **options)
        return self.wait()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        assert self.wait() == 0

    def kill(self):
        self.process.kill()
        self.wait()

    def drop(self, name, text=GRID):
        (self.inbox / name).parent.mkdir(parents=True, exist_ok=True)
        staged = self.root / "staged"
        staged.write_bytes(text.encode() if isinstance(text, str) else text)
        staged.rename(self.inbox / name)

    def result(self, name):
        wait_for((self.outbox / name).is_file)
        return (self.outbox / name).read_text()

    def files(self, folder):
        top = self.root / folder
        found = (os.path.relpath(os.path.join(path, name), top) for path, _, names in os.walk(top) for name in names)
        return sorted(name for name in found if not name.startswith("."))

    def status(self, *words):
        return json.loads(run("status", self.root, "--json", *words).stdout)

    def pass_time(self):
        """Returns once a file written now has settled and been answered: so has any that was ready before."""
        name = f"marker{time.monotonic_ns()}"
        (self.inbox / name).write_text(GRID)
        wait_for((self.root / "done" / name).exists)
        (self.outbox / f"{name}.output.txt").unlink()
        (self.root / "done" / name).unlink()
