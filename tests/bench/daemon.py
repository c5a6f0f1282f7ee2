"""The spool: many small files, one small file, and one large."""
import contextlib
import ctypes
import functools
import os
import select
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from bulk import million, peak_mib
from measure import Bench, read_puzzles, report


def as_grid(puzzle: str) -> str:
    return "".join(" ".join(puzzle[i:i + 9].replace(".", "0")) + "\n" for i in range(0, 81, 9))


def new_spool(bench: Bench) -> Path:
    shutil.rmtree(bench.scratch / "spool", ignore_errors=True)
    (bench.scratch / "spool").mkdir()
    os.sync()
    return bench.scratch / "spool"


def wait_for(path: Path) -> None:
    deadline = time.monotonic() + 60
    while not path.exists():
        if time.monotonic() > deadline:
            raise TimeoutError(path)
        time.sleep(0.0001)


@contextlib.contextmanager
def arrivals(folder: Path) -> Iterator[int]:
    """A descriptor that gives the names of the files that are renamed into the folder."""
    in_moved_to = 0x80
    libc = ctypes.CDLL(None, use_errno=True)
    events = libc.inotify_init1(os.O_CLOEXEC)
    if events < 0 or libc.inotify_add_watch(events, bytes(folder), in_moved_to) < 0:
        raise OSError(ctypes.get_errno(), "cannot watch", folder)
    try:
        yield events
    finally:
        os.close(events)


@contextlib.contextmanager
def serving(bench: Bench, *words: str) -> Iterator[tuple[Path, int]]:
    spool = new_spool(bench)
    with subprocess.Popen([bench.sudokud, "watch", spool, *words], stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(spool / ".work/status")
            yield spool, process.pid
        finally:
            process.terminate()


def answer_time(spool: Path, file: Path, name: str) -> float:
    """It waits on inotify, since polling would add its own sleeps and take a processor from the daemon."""
    with arrivals(spool / "outbox") as events:
        start = time.perf_counter()
        file.rename(spool / "inbox" / name)
        while select.select([events], [], [], 60)[0]:
            if f"{name}.output.txt\0".encode() in os.read(events, 1 << 16):
                return time.perf_counter() - start
    raise TimeoutError(name)


def small_files(bench: Bench, grids: list[str], count: int) -> None:
    source = bench.scratch / "source"
    source.mkdir()
    for n in range(count):
        (source / f"p{n}.txt").write_text(grids[n % len(grids)])
    peaks = []

    def copy() -> float:
        return bench.timed(["cp", "-r", source, new_spool(bench) / "inbox"])

    def drain(program: Path) -> float:
        copy()
        os.sync()
        time.sleep(0.2)  # past `settle`
        start = time.perf_counter()
        peaks.append(peak_mib([program, "watch", bench.scratch / "spool", "--once"]))
        seconds = time.perf_counter() - start
        if len(os.listdir(bench.scratch / "spool/outbox")) != count:
            raise RuntimeError("results are missing")
        return seconds
    copied, drained = bench.best(copy, lambda: drain(bench.sudokud))
    report(f"Draining {count} small files", f"{count / drained:.0f} a second, {copied / drained:.2f} of cp -r, in {max(peaks):.1f} MiB")
    if bench.baseline:
        share = bench.paired(lambda: drain(bench.sudokud), functools.partial(drain, bench.baseline), bench.runs)[2]
        report(f"Draining {count} small files", f"median share {share:.3f} of the baseline's time")
    shutil.rmtree(source)


def latencies(bench: Bench, spool: Path, grid: str, count: int) -> tuple[list[float], list[float]]:
    """Of the daemon, and of a bare write, fsync and rename."""
    ours, bare = [], []
    for n in range(count):
        start = time.perf_counter()
        with open(bench.scratch / "new", "w") as file:
            file.write(grid)
            file.flush()
            os.fsync(file.fileno())
        (bench.scratch / "new").rename(bench.scratch / "renamed")
        bare.append(time.perf_counter() - start)
        ours.append(answer_time(spool, bench.scratch / "renamed", f"p{n}"))
        wait_for(spool / "done" / f"p{n}")
    return ours, bare


def cpu_seconds(pid: int) -> float:
    return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def spool(bench: Bench) -> None:
    grids = [as_grid(puzzle) for puzzle in read_puzzles(bench.puzzles[0])[:10000]]
    for count in 10_000, 100_000:
        small_files(bench, grids, count)
    with serving(bench) as (root, pid):
        ours, bare = latencies(bench, root, grids[0], 200)
        report("From rename to result, median", f"{statistics.median(ours) * 1000:.2f} ms; a bare write takes {statistics.median(bare) * 1000:.2f} ms")
        time.sleep(1)
        before = cpu_seconds(pid)
        time.sleep(10)
        report("CPU used in ten idle seconds", f"{(cpu_seconds(pid) - before) * 1000:.2f} ms")
    with serving(bench, "--task", "count") as (root, _):
        for n in range(4):
            bench.save("new", ["." * 81]).rename(root / f"inbox/endless{n}")
        report("Behind four endless counts, worst of 50", f"{max(latencies(bench, root, grids[0], 50)[0]) * 1000:.1f} ms")
    puzzles = million(bench)
    with serving(bench) as (root, _):
        big = bench.save("new", puzzles, 13)
        os.sync()
        big.rename(root / "inbox/big")
        times: list[float] = []
        while not (root / "done/big").exists():
            times.append(answer_time(root, bench.save("new", puzzles[:1]), f"p{len(times)}"))
            time.sleep(0.02)
        report(f"Behind a 1 GB file, {len(times)} drops", f"median {statistics.median(times) * 1000:.1f} ms, worst {max(times) * 1000:.1f} ms")
    with serving(bench, "--durable=false") as (root, _):
        lines = bench.save("million.txt", puzzles)

        def through_daemon() -> float:
            os.link(lines, bench.scratch / "link")
            seconds = answer_time(root, bench.scratch / "link", "million")
            wait_for(root / "done/million")
            (root / "outbox/million.output.txt").unlink()
            (root / "done/million").unlink()
            return seconds
        direct, served = bench.best(bench.timer(bench.ours("solve", lines, threads=0)), through_daemon)
        report("A million puzzles through the daemon", f"{served / direct:.2f} of the time of solve")


def crowds(bench: Bench) -> None:
    grid = as_grid(read_puzzles(bench.puzzles[0])[0])
    with serving(bench, "--task", "count") as (root, pid):
        for n in range(1000):
            bench.save("new", ["." * 81]).rename(root / f"inbox/endless{n}")
        times = latencies(bench, root, grid, 20)[0]
        peak = next(line.split()[1] for line in Path(f"/proc/{pid}/status").read_text().splitlines() if line.startswith("VmHWM"))
        report("Behind 1,000 endless counts, 20 drops",
               f"median {statistics.median(times) * 1000:.0f} ms, worst {max(times) * 1000:.0f} ms, in {int(peak) / 1024:.0f} MiB")

    def cost(names: list[str]) -> float:
        with serving(bench) as (root, pid):
            for name in names:
                bench.save("new", [grid]).rename(root / "inbox" / name)
                while (root / "inbox" / name).exists():
                    time.sleep(0)
            while len(os.listdir(root / "done")) < len(names):
                time.sleep(0.01)
            return cpu_seconds(pid)
    ratio = cost(["input.txt"] * 4000) / cost([f"p{n}.txt" for n in range(4000)])
    report("One name dropped 4,000 times", f"{ratio:.2f} of the processor time of distinct names")
