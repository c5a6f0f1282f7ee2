"""status.html, and the recent failures that `status` shows."""
import html.parser
import os
import re
import time
import urllib.parse
from pathlib import Path

import pytest
from product import EMPTY, GRID, SOLVED, run, wait_for


class Page(html.parser.HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [os.fsdecode(urllib.parse.unquote_to_bytes(value)) for name, value in attributes if name == "href"]

    def handle_data(self, data):
        self.text += data


def page_of(spool):
    path = spool.root / "status.html"
    return Page(path.read_text() if path.exists() else "")


def await_words(spool, *words):
    return wait_for(lambda: all(word in (page := page_of(spool)).text for word in words) and page)


def test_it_shows_the_state_the_jobs_the_waiting_files_and_the_results(spool):
    (spool.inbox / "a").mkdir()
    spool.start("--task", "count", "--timeout", "none", "--settle", "1h")
    await_words(spool, "sudokud is running", "None yet")
    spool.drop("endless.txt", EMPTY)
    spool.drop("a/input.txt")
    spool.drop("bad.txt", "nothing")
    (spool.inbox / "unsettled.txt").write_text(GRID)
    page = await_words(spool, "endless.txt", "solutions so far", "unsettled.txt", "no puzzle found", "1 unique")
    assert page.links == ["outbox/bad.output.txt", "outbox/a/output.txt"] and "progress" in page.tags
    spool.stop()
    assert "sudokud is not running" in page_of(spool).text and "progress" not in page_of(spool).tags
    assert Page(run("status", spool.root, "--format", "html").stdout).links == page.links


def test_names_stay_text_and_their_links_lead_to_their_results(spool):
    names = ["<script>alert(1)<", "a\" onclick=\"b", "&lt;", "50%25 #1?.txt", "new\nline", "javascript:alert(1)", os.fsdecode(b"caf\xe9"), "<b>/<i>"]
    for name in names:
        spool.drop(name)
    assert spool.once() == 0
    page = page_of(spool)
    assert not page.tags & {"script", "b", "i"} and all(name in page.text for name in names[:6])
    assert len(page.links) == len(names) and all((spool.root / link).read_text().startswith(SOLVED) for link in page.links)


@pytest.mark.parametrize("outbox, start", [("spool/results", "results/"), ("elsewhere", "file:///")])
def test_links_follow_the_outbox(spool, outbox, start):
    spool.drop("input.txt")
    assert spool.once("--outbox", outbox) == 0
    link, = page_of(spool).links
    assert link.startswith(start) and (spool.root / link.removeprefix("file://")).samefile(Path(outbox, "output.txt"))


def test_an_earlier_drop_of_a_name_has_no_link_to_the_later_ones_result(spool):
    for text in "nothing", GRID:
        spool.drop("input.txt", text)
        assert spool.once() == 0
    assert page_of(spool).links == ["outbox/output.txt"] and "dropped again since" in page_of(spool).text


def test_failures_outlast_a_restart_and_a_flood_of_results(spool):
    spool.drop("bad\n.txt", "nothing")
    assert spool.once() == 0
    for n in range(120):
        spool.drop(f"p{n}.txt")
    assert spool.once() == 0 and len(page_of(spool).links) == 51
    failure, = spool.status()["failures"]
    assert failure["file"] == "bad\n.txt" and "no puzzle found" in failure["cause"] and abs(failure["time"] - time.time()) < 600
    assert re.search(r"Recent failures:\n  [\d-]+ [\d:]+  bad\\x0a.txt: .*no puzzle found", run("status", spool.root).stdout)


def test_it_is_not_rewritten_while_nothing_changes_and_notices_a_file_taken_back(spool):
    spool.start("--settle", "1h", "--rescan", "20ms")
    (spool.inbox / "unsettled.txt").write_text(GRID)
    await_words(spool, "unsettled.txt")
    page, status = spool.root / "status.html", spool.root / ".work/status"
    written = page.stat().st_mtime_ns
    wait_for(lambda: status.stat().st_mtime_ns > written + 2.2e9)
    assert page.stat().st_mtime_ns == written
    (spool.inbox / "unsettled.txt").unlink()
    wait_for(lambda: "unsettled.txt" not in page_of(spool).text)


@pytest.mark.parametrize("folder, mode, umask, expected", [("outbox", 0o755, 0o022, 0o644), ("outbox", 0o755, 0o077, 0o600), ("outbox", 0o750, 0o022, 0o640),
                                                           ("inbox", 0o733, 0o022, 0o600), (".work", 0o700, 0o022, 0o600)])
def test_it_is_closed_to_whoever_may_not_list_the_folders(spool, folder, mode, umask, expected):
    for name in "inbox", "outbox", ".work":
        (spool.root / name).mkdir(exist_ok=True)
        (spool.root / name).chmod(mode if name == folder else 0o755)
    assert spool.once(umask=umask) == 0 and (spool.root / "status.html").stat().st_mode & 0o777 == expected


def test_it_shows_trouble(spool):
    spool.start()
    spool.outbox.rmdir()
    spool.outbox.write_text("in the way")
    spool.drop("input.txt")
    await_words(spool, "sudokud is in trouble", "input.txt: cannot open the outbox")


def test_a_page_that_cannot_be_written_is_only_logged(spool):
    (spool.root / "status.html/in the way").mkdir(parents=True)
    spool.start()
    wait_for(lambda: "cannot write" in spool.log)
    spool.drop("input.txt")
    assert spool.result("output.txt").startswith(SOLVED)
    run("status", spool.root, "--check")
    spool.stop()
    assert spool.log.count("cannot write") == 1


def test_the_formats_of_results_are_refused(spool):
    assert "text, json, html or prometheus" in run("status", spool.root, "--format", "csv", status=2).stderr
