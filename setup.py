"""Builds libsudokud with make, and puts it into the Python package."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py
from wheel.bdist_wheel import bdist_wheel

BUILD = Path(os.environ.get("SUDOKUD_BUILD", "build"))
LIBRARY = BUILD / "libsudokud.so.1"


class WithLibrary(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        if "SUDOKUD_BUILD" not in os.environ:  # `make python` has built it already
            subprocess.run(["make", f"-j{len(os.sched_getaffinity(0))}", LIBRARY], check=True)
        shutil.copy(LIBRARY, Path(self.build_lib, "sudokud"))


class WheelForAnyPython(bdist_wheel):
    """The library is reached through ctypes, and so does not depend on Python's version."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


BUILD.mkdir(exist_ok=True)
setup(version=re.findall(r'SUDOKUD_VERSION "(.*)"', Path("include/sudokud.h").read_text())[0],
      distclass=WithLibrary,
      cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": WheelForAnyPython},
      options={"build": {"build_base": str(BUILD / "setuptools"), "build_lib": str(BUILD / "python")}, "egg_info": {"egg_base": str(BUILD)}})
