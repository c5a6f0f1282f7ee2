"""Power cuts, a full disk and a failing one, on loop images. Run by `make rig-disk`, in a mount namespace of its own."""
import contextlib
import fcntl
import gzip
import itertools
import os
import random
import re
import struct
import subprocess
import time
from pathlib import Path

import pytest
from product import EXAMPLE, SOLVED, Spool, as_grid, disguise, run, solves, wait_for

EXT4_IOC_SHUTDOWN, WITHOUT_FLUSHING, LOOP_MAJOR, BLOCK = 0x8004587D, 2, 7, 4096


class Disk:
    def __init__(self, name, megabytes, place="."):
        self.image, self.top = Path(place, name + ".img").resolve(), Path(name).resolve()
        self.top.mkdir()
        with open(self.image, "w") as image:
            image.truncate(megabytes << 20)
        subprocess.run(["mkfs.ext4", "-q", "-m0", "-i4096", f"-b{BLOCK}", "-Elazy_itable_init=0,lazy_journal_init=0", self.image], check=True)

    def __enter__(self):
        subprocess.run(["mount", "-o", "loop,errors=continue", self.image, self.top], check=True)
        return self

    def __exit__(self, *failure):
        subprocess.run(["umount", self.top], check=True)

    def cut_power(self):
        fd = os.open(self.top, os.O_RDONLY)
        device = os.fstat(fd).st_dev
        backing = Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}/loop/backing_file")
        assert os.major(device) == LOOP_MAJOR and backing.read_text().strip() == str(self.image), "not this test's own image"
        fcntl.ioctl(fd, EXT4_IOC_SHUTDOWN, struct.pack("I", WITHOUT_FLUSHING))
        os.close(fd)

    def commit_journal(self):
        """As another program's fsync would: renames become durable, and unsynced data does not."""
        with open(self.top / "bystander", "w") as file:
            os.fsync(file.fileno())


def losses_after_a_cut(seed, count, foreign, *words):
    rng = random.Random(seed)
    puzzles = [disguise(rng, EXAMPLE) for _ in range(count)]
    disk, other = Disk(f"a{seed}", 64), Disk(f"b{seed}", 64)
    with disk, other, Spool(disk.top / "spool", Path(f"log{seed}").resolve()) as spool:
        spool.outbox = (other if foreign else disk).top / "outbox"
        words = ["--outbox", spool.outbox, *words]
        for n, puzzle in enumerate(puzzles):
            spool.drop(f"d{n % 3}/p{n}", as_grid(puzzle))
        os.sync()
        spool.launch("--settle", 0, *words)
        watched, enough = rng.choice([spool.outbox, "done", ".work/claims"]), rng.randrange(count // 2) + 1
        wait_for(lambda: len(spool.files(watched)) >= enough or len(spool.files("done")) >= enough)
        if seed % 4 != 3:
            disk.commit_journal()
        disk.cut_power()
        other.cut_power()
        spool.kill()
    with disk, other:
        assert spool.once(*words) == 0
        results = [spool.outbox / f"d{n % 3}/p{n}.output.txt" for n in range(count)]
        whole = [path.exists() and path.read_text().endswith(" s\n") and solves(puzzle, "".join(path.read_text().split()[:81]))
                 for path, puzzle in zip(results, puzzles)]
        print(f"{count} files: {whole.count(False)} lost, {len(spool.files(spool.outbox)) - count} second copies")
        assert len(spool.files("done")) == count
    disk.image.unlink()
    other.image.unlink()
    return whole.count(False)


@pytest.mark.parametrize("foreign", [False, True])
@pytest.mark.parametrize("count", [6, 2000])
def test_a_power_cut_loses_nothing(count, foreign):
    assert sum(losses_after_a_cut(seed, count, foreign) for seed in range(16)) == 0


def test_the_rig_can_show_a_loss():
    assert any(losses_after_a_cut(seed, 2000, False, "--durable=false") for seed in range(8))


def checkpoints(spool):
    return [path.read_bytes() for path in (spool.root / ".work/checkpoints").glob("?" * 16)]


def cuts_in_a_long_job(seed, lines, unbroken, words):
    """Cuts the power again and again until the job is done. Returns how many cuts fell in a resumed job."""
    rng = random.Random(seed)
    disk, other, log = Disk(f"a{seed}", 64), Disk(f"b{seed}", 64), Path(f"log{seed}").resolve()
    with disk:
        Spool(disk.top / "spool").drop("big", gzip.compress(lines) if seed % 3 == 2 else lines)
    words = ["--outbox", (other if seed % 2 else disk).top / "outbox", "--settle", 0, *words]
    cuts = resumed = 0
    while True:
        with disk, other, Spool(disk.top / "spool", log) as spool:
            spool.outbox = words[1]
            before = checkpoints(spool)
            assert before or not cuts or spool.files(spool.outbox), "a checkpoint was lost"
            spool.start(*words)
            wait_for(lambda: spool.files("done") or checkpoints(spool) not in ([], before))
            time.sleep(rng.uniform(0.1, 1) if not cuts else rng.choice([0, rng.random()]))  # the moment of the cut
            if spool.files("done"):
                assert {timeless((spool.outbox / name).read_bytes().decode()) for name in spool.files(spool.outbox)} == {unbroken}
                assert "starting again" not in spool.log
                break
            if rng.random() < 0.5:
                disk.commit_journal()
                other.commit_journal()
            disk.cut_power()
            other.cut_power()
            spool.kill()
            cuts, resumed = cuts + 1, resumed + bool(before)
    print(f"a long job: {cuts} cuts, {resumed} of them after it had resumed")
    disk.image.unlink()
    other.image.unlink()
    return resumed


def timeless(result):
    return re.sub(r"\d+\.\d{6,}", "TIME", result)


def test_a_resumed_job_outlasts_power_cuts():
    words = ["--method", "backtracking", "--threads", 1, "--format", "csv"]
    rng = random.Random(0)
    sample = "".join(disguise(rng, EXAMPLE) + "\n" for _ in range(200)).encode()
    start = os.times().children_user
    run("solve", *words, input=sample * 10)
    lines = sample * min(round(80 / (os.times().children_user - start)), 400)  # about eight seconds of work
    unbroken = timeless(run("solve", *words, input=lines).stdout)
    resumed = 0
    for seed in itertools.takewhile(lambda _: resumed < 36, range(40)):
        resumed += cuts_in_a_long_job(seed, lines, unbroken, words)
    assert resumed >= 36


@contextlib.contextmanager
def tmpfs(name, size):
    Path(name).mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", name], check=True)
    try:
        yield Path(name).resolve()
    finally:
        subprocess.run(["umount", name], check=True)


def make_thin(disk, spool):
    """Leaves the image with room behind its metadata, and none behind its free blocks, so that only writes of file data can fail."""
    with disk:
        assert spool.once("--outbox", disk.top) == 0
        for folder in disk.top, *disk.top.glob(".sudokud-*"):
            names = [folder / f"so-that-the-folder-need-not-grow-{n}" for n in range(5000)]
            for action in Path.touch, Path.unlink:
                for name in names:
                    action(name)
    subprocess.run(["fallocate", "-l", str(disk.image.stat().st_size), disk.image], check=True)
    groups = subprocess.run(["dumpe2fs", disk.image], capture_output=True, text=True, check=True).stdout
    for first, last in re.findall(r"(\d+)(?:-(\d+))?", " ".join(re.findall(r"^  Free blocks: (.*)", groups, re.M))):
        length = (int(last or first) - int(first) + 1) * BLOCK
        subprocess.run(["fallocate", "-p", "-o", str(int(first) * BLOCK), "-l", str(length), disk.image], check=True)


@pytest.mark.parametrize("attempt", range(6))
def test_a_disk_whose_writes_fail_for_a_while(attempt):
    """The fault strikes one group while the next is being written, which depends on timing; hence the attempts."""
    with tmpfs("backing", "100m") as backing, Spool(Path("spool").resolve()) as spool:
        disk = Disk("thin", 64, backing)
        spool.outbox = disk.top
        spool.drop("first.txt")
        make_thin(disk, spool)
        for n in range(3000):
            (spool.inbox / f"p{n}.txt").write_text(EXAMPLE)
        with disk:
            subprocess.run(["dd", "if=/dev/zero", f"of={backing}/filler", "bs=4k"], capture_output=True)
            spool.start("--outbox", disk.top)
            wait_for(lambda: "cannot sync" in spool.log)
            (backing / "filler").unlink()
            wait_for(lambda: len(spool.files("done")) == 3001)
            spool.stop()
        with disk:  # mounted anew, so that it is read from the disk and not from the cache
            assert sum(" unique" in spool.result(f"p{n}.output.txt") for n in range(3000)) == 3000


def test_a_full_disk_is_waited_out():
    with Disk("small", 16) as disk, Spool(disk.top / "spool", Path("log").resolve()) as spool:
        spool.start()
        (disk.top / "big").write_text(f"{EXAMPLE}\n" * 20000)
        for n in range(5):
            (disk.top / f"input{n}.txt").write_text(as_grid(EXAMPLE))
        os.sync()
        subprocess.run(["dd", "if=/dev/zero", f"of={disk.top}/filler", "bs=1k", "conv=fsync"], capture_output=True)
        for name in ["big"] + [f"input{n}.txt" for n in range(5)]:
            (disk.top / name).rename(spool.inbox / name)
        wait_for(lambda: "No space left" in spool.log)
        assert "big" not in spool.files("done")
        wait_for(lambda: "No space left" in (spool.status()["trouble"] or ""))
        run("status", spool.root, "--check", status=1)
        (disk.top / "filler").unlink()
        wait_for(lambda: len(spool.files("done")) == 6)
        assert spool.result("big.output.txt").count(" unique\n") == 20001 and spool.result("output4.txt").startswith(SOLVED)
        assert len(spool.files("outbox")) == 6 and spool.log.count("No space left") == 1


def test_results_that_fill_the_disk_themselves_still_get_out():
    with tmpfs("tiny", "1m") as tiny, Spool(tiny / "spool", Path("log").resolve()) as spool:
        for n in range(240):
            spool.drop(f"p{n}")
        spool.start("--keep-inputs=false")
        wait_for(lambda: len(spool.files("outbox")) == 240)
        assert "No space left" in spool.log


def test_status_shows_a_full_disk_and_the_pid_of_a_daemon_started_on_it():
    with tmpfs("tiny", "1m") as tiny, Spool(tiny / "spool", Path("log").resolve()) as spool:
        spool.start()
        wait_for((spool.root / "status.html").exists)
        spool.kill()
        subprocess.run(["dd", "if=/dev/zero", f"of={tiny}/filler", "bs=4k"], capture_output=True)
        spool.start()
        assert spool.status()["pid"] == spool.process.pid and "is full" in spool.status()["trouble"]
