"""Builds libsudokud with make, and puts it into the Python package.

The metadata is here, and not in pyproject.toml, since setuptools before 61 ignores it there, and no one way to
state the licence there suits both older and newer versions.
"""
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

BUILD = Path(os.environ.get("SUDOKUD_BUILD", "build"))
LIBRARY = BUILD / "libsudokud.so.1"


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        if "SUDOKUD_BUILD" not in os.environ:  # `make python` has built it already
            subprocess.run(["make", f"-j{len(os.sched_getaffinity(0))}", f"BUILD={BUILD}", LIBRARY], check=True)
        shutil.copy(LIBRARY, Path(self.build_lib, "sudokud"))


BUILD.mkdir(exist_ok=True)
setup(
    name="sudokud",
    version=re.findall(r'SUDOKUD_VERSION "(.*)"', Path("include/sudokud.h").read_text())[0],
    description="Solves, rates, generates and deduplicates Sudoku puzzles by the million",
    license="MIT",
    license_files=["LICENSE"],
    python_requires=">=3.10",
    install_requires=["numpy"],
    package_dir={"": "python"},
    packages=["sudokud"],
    package_data={"sudokud": ["py.typed"]},
    cmdclass={"build_py": BuildWithLibrary},
    options={
        "build": {"build_base": str(BUILD / "setuptools"), "build_lib": str(BUILD / "python")},
        "egg_info": {"egg_base": str(BUILD)},
        # The library is reached through ctypes, so the wheel is for one platform but for any Python.
        "bdist_wheel": {"plat_name": sysconfig.get_platform()},
    },
)
