"""The Python package installs outside the checkout: from its wheel, and from a git URL."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

from product import EXAMPLE, ROOT, SOLUTION

CLEAN = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "PYTHON", "GIT_")) and name != "BUILD"}


def run(*words, **variables):
    done = subprocess.run(list(map(str, words)), text=True, capture_output=True, env=dict(CLEAN, **variables))
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(what):
    """Nothing is fetched: NumPy and setuptools are the system's."""
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv")
    run("venv/bin/python", "-m", "pip", "install", "--no-index", "--no-build-isolation", "--no-cache-dir", what, CFLAGS="-O0")


def assert_it_works():
    said = run("venv/bin/python", "-c", f"import sudokud; print(sudokud.solve('{EXAMPLE}').solutions, sudokud.__file__)").split()
    assert said[0] == SOLUTION and Path(said[1]).is_relative_to(Path("venv").resolve()) and Path(said[1]).with_name("py.typed").exists()


def test_from_the_wheel():
    [wheel] = Path(os.environ["DEBS"]).glob("sudokud-*.whl")
    install(wheel)
    assert_it_works()


def test_from_a_git_url():
    shutil.copytree(ROOT, "source", ignore=lambda folder, _: [".git", "build", "spool"] * (Path(folder) == ROOT))
    for words in ["init"], ["add", "."], ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "All"]:
        run("git", "-C", "source", *words)
    install(f"git+{Path('source').resolve().as_uri()}")
    shutil.rmtree("source")
    assert_it_works()
