import signal
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent / "support"))
pytest.register_assert_rewrite("product")
from product import Spool  # noqa: E402

LONGEST_TEST_SECONDS = 1200


@pytest.fixture(scope="session", autouse=True)
def default_signals_for_children():
    """Under nohup, or in a script's background, some signals are ignored. A child would inherit that, but it inherits no handler."""
    for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM:
        if signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


@pytest.fixture(autouse=True)
def time_limit():
    """Whatever a test waits for, it fails in the end and does not hang. The alarm repeats, since cleaning up may wait too."""
    signal.signal(signal.SIGALRM, lambda *_: pytest.fail(f"the test has taken over {LONGEST_TEST_SECONDS} s"))
    signal.setitimer(signal.ITIMER_REAL, LONGEST_TEST_SECONDS, 60)
    yield
    signal.setitimer(signal.ITIMER_REAL, 0)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def spool(tmp_path):
    with Spool(tmp_path / "spool") as made:
        yield made
