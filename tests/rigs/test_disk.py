"""A power cut and a full disk, on a loop image. Run by `make rig-disk`, in a mount namespace of its own."""
import fcntl
import os
import random
import struct
import subprocess
from pathlib import Path

import pytest
from product import EXAMPLE, SOLVED, Spool, as_grid, disguise, solves, wait_for

EXT4_IOC_SHUTDOWN, WITHOUT_FLUSHING, LOOP_MAJOR = 0x8004587D, 2, 7


class Disk:
    def __init__(self, name, megabytes):
        self.image, self.top = Path(name + ".img").resolve(), Path(name).resolve()
        self.top.mkdir()
        with open(self.image, "w") as image:
            image.truncate(megabytes << 20)
        subprocess.run(["mkfs.ext4", "-q", "-m0", "-i4096", self.image], check=True)

    def __enter__(self):
        subprocess.run(["mount", "-o", "loop", self.image, self.top], check=True)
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
    assert sum(losses_after_a_cut(seed, count, foreign) for seed in range(8)) == 0


def test_the_rig_can_show_a_loss():
    assert any(losses_after_a_cut(seed, 2000, False, "--durable=false") for seed in range(8))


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
        (disk.top / "filler").unlink()
        wait_for(lambda: len(spool.files("done")) == 6)
        assert spool.result("big.output.txt").count(" unique\n") == 20001 and spool.result("output4.txt").startswith(SOLVED)
        assert len(spool.files("outbox")) == 6 and spool.log.count("No space left") == 1


def test_results_that_fill_the_disk_themselves_still_get_out():
    Path("tiny").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", "tiny"], check=True)
    try:
        with Spool(Path("tiny/spool").resolve(), Path("log").resolve()) as spool:
            for n in range(240):
                spool.drop(f"p{n}")
            spool.start("--keep-inputs=false")
            wait_for(lambda: len(spool.files("outbox")) == 240)
            assert "No space left" in spool.log
    finally:
        subprocess.run(["umount", "tiny"], check=True)
