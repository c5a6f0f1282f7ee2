"""A result is no more readable than its input, and those who could read the input can read it."""
import os
import shutil
import struct
import tempfile
from pathlib import Path

import pytest
from product import GRID, SANITIZED, SUDOKUD, Spool, run, running, wait_for

SERVICE, SENDER = 61001, 61002
needs_root = pytest.mark.skipif(SANITIZED or os.geteuid() != 0, reason="it needs other users, who cannot reach a sanitizer's files")


def access_to(path):
    status = path.stat()
    return status.st_uid, status.st_gid, status.st_mode & 0o777


@pytest.mark.parametrize("given, umask, expected", [(0o600, 0o022, 0o600), (0o400, 0, 0o600), (0o640, 0o022, 0o640), (0o604, 0o022, 0o600),
                                                    (0o644, 0o022, 0o644), (0o644, 0o077, 0o600), (0o640, 0o007, 0o660)], ids=oct)
def test_the_mode_of_a_result(spool, given, umask, expected):
    for name in "input.txt", "cancelled.txt":
        spool.drop(name)
        (spool.inbox / name).chmod(given)
    run("cancel", "--spool", spool.root, "cancelled.txt")
    assert spool.once(umask=umask) == 0
    assert [access_to(spool.outbox / name)[2] for name in ("output.txt", "cancelled.output.txt")] == [expected] * 2


def test_submit_keeps_a_private_file_private_and_the_status_does_not_quote_it(spool):
    Path("input.txt").write_text("no puzzle")
    Path("input.txt").chmod(0o600)
    spool.start(umask=0o022)
    run("submit", "--spool", spool.root, "--wait", "input.txt", status=2)
    spool.stop()
    assert access_to(spool.outbox / "output.txt")[2] == 0o600 and spool.status()["failures"][0]["cause"].startswith("private")


def test_privacy_holds_before_the_first_start_and_in_the_receipt_that_a_killed_sender_leaves(spool):
    Path("input.txt").write_text("no puzzle")
    Path("input.txt").chmod(0o600)
    with running("submit", "--spool", spool.root, "--wait", "input.txt"):
        wait_for((spool.inbox / "input.txt").exists)
    assert spool.once(umask=0o022) == 0 and access_to(spool.outbox / "output.txt")[2] == 0o600
    receipt, = spool.inbox.glob(".sudokud-tickets/*")
    assert "no puzzle found" in receipt.read_text() and access_to(receipt)[2] == 0o600


@needs_root
def test_root_gives_a_private_result_to_the_inputs_owner_and_group(spool):
    spool.drop("input.txt")
    os.chown(spool.inbox / "input.txt", SENDER, SENDER)
    (spool.inbox / "input.txt").chmod(0o640)
    assert spool.once(umask=0o022) == 0 and access_to(spool.outbox / "output.txt") == (SENDER, SENDER, 0o640)


def allow(path, tag, who):
    """As setfacl -m does, to a file of mode 0600."""
    nobody = 2**32 - 1
    entries = sorted([(0x01, 6, nobody), (0x04, 0, nobody), (tag, 4, who), (0x10, 4, nobody), (0x20, 0, nobody)])
    try:
        os.setxattr(path, "system.posix_acl_access", struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries))
    except OSError:
        pytest.skip("this file system has no ACLs")


@needs_root
@pytest.mark.parametrize("group, mode, acl, expected", [(SERVICE, 0o640, None, 0o660), (SENDER, 0o644, None, 0o660), (SENDER, 0o600, None, 0o660),
                                                        (SENDER, 0o600, 0x08, 0o660), (SERVICE, 0o600, 0x02, 0o600)],
                         ids=["group", "anyone", "unreadable", "group-by-acl", "only-the-service-by-acl"])
def test_under_the_service_the_group_reads_what_it_could_read_before(group, mode, acl, expected):
    with tempfile.TemporaryDirectory() as folder, Spool(Path(folder, "spool")) as spool:
        os.chmod(folder, 0o755)
        for path in spool.root, spool.inbox:
            os.chown(path, SERVICE, SERVICE)
        spool.drop("input.txt", GRID)
        os.chown(spool.inbox / "input.txt", SENDER, group)
        (spool.inbox / "input.txt").chmod(mode)
        if acl:
            allow(spool.inbox / "input.txt", acl, SERVICE)
        assert spool.once(user=SERVICE, group=SERVICE, extra_groups=[], umask=0o007, executable=shutil.copy(SUDOKUD, folder), cwd=folder) == 0
        assert access_to(spool.outbox / "output.txt") == (SERVICE, SERVICE, expected)
