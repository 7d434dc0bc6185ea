"""Builds the Python package around the library that `make` builds."""

import os
import re
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_ext import build_ext
from wheel.bdist_wheel import bdist_wheel


class BinaryDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class BuildLibrary(build_ext):
    def make_library(self) -> str:
        subprocess.run([os.environ.get("MAKE", "make"), f"BUILD={self.build_temp}"], check=True)
        built = Path(self.build_temp).glob("dungeon.*")
        return next(str(path) for path in built if path.suffix != ".c")

    def run(self) -> None:
        """`make dist` has a library already, and names it in DUNGEON_LIBRARY."""
        library = os.environ.get("DUNGEON_LIBRARY") or self.make_library()
        folder = Path("bindings/python" if self.inplace else self.build_lib, "sqlite_dungeon")
        self.copy_file(library, str(folder))


class PlatformWheel(bdist_wheel):
    """The library is for one platform, but SQLite loads it, so any Python will do."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    version=re.findall(r'DUNGEON_VERSION "(.*)"', Path("ext/dungeon.h").read_text())[0],
    distclass=BinaryDistribution,
    cmdclass={"build_ext": BuildLibrary, "bdist_wheel": PlatformWheel},
)
