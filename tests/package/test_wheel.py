"""The Python package installs outside the checkout: from its wheel, from a source distribution, and from a git URL."""
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from product import EXAMPLE, ROOT, SOLUTION

CLEAN = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "PYTHON", "GIT_")) and name != "BUILD"}
# Nothing is fetched: NumPy is the system's, and an isolated build takes setuptools from Debian's wheels.
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": os.environ.get("BUILD_WHEELS", "/usr/share/python-wheels"), "PIP_NO_CACHE_DIR": "1"}


def run(*words, **variables):
    done = subprocess.run(list(map(str, words)), text=True, capture_output=True, env=dict(CLEAN, **variables))
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(what):
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv")
    run("venv/bin/python", "-m", "pip", "install", what, CFLAGS="-O0", **OFFLINE)


def assert_it_works():
    said = run("venv/bin/python", "-c", f"import sudokud; print(sudokud.solve('{EXAMPLE}').solutions, sudokud.__file__)").split()
    assert said[0] == SOLUTION and Path(said[1]).is_relative_to(Path("venv").resolve()) and Path(said[1]).with_name("py.typed").exists()


@pytest.fixture
def wheel():
    [built] = Path(os.environ["DEBS"]).glob("sudokud-*.whl")
    return built


@pytest.fixture
def source():
    return shutil.copytree(ROOT, Path("source").resolve(), ignore=lambda folder, _: [".git", "build", "spool"] * (Path(folder) == ROOT))


def test_from_the_wheel(wheel):
    install(wheel)
    assert_it_works()


def test_the_wheel_names_its_platform_and_has_the_licence(wheel):
    assert "-py3-none-linux_" in wheel.name
    with zipfile.ZipFile(wheel) as archive:
        notices = "".join(archive.read(name).decode() for name in archive.namelist() if ".dist-info/" in name)
    assert (ROOT / "LICENSE").read_text() in notices


def test_from_a_source_distribution(source):
    run(sys.executable, "-m", "build", "--sdist", "--outdir", "dist", source, **OFFLINE)
    shutil.rmtree(source)
    install(*Path("dist").glob("sudokud-*.tar.gz"))
    assert_it_works()


def test_from_a_git_url(source):
    for words in ["init"], ["add", "."], ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "All"]:
        run("git", "-C", source, *words)
    install(f"git+{source.as_uri()}")
    shutil.rmtree(source)
    assert_it_works()
