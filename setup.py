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
    def run(self) -> None:
        subprocess.run([os.environ.get("MAKE", "make"), f"BUILD={self.build_temp}"], check=True)
        folder = Path("bindings/python" if self.inplace else self.build_lib, "sqlite_dungeon")
        for library in Path(self.build_temp).glob("dungeon.*"):
            if library.suffix != ".c":
                self.copy_file(str(library), str(folder))


class PlatformWheel(bdist_wheel):
    """The library is for one platform, but SQLite loads it, so any Python will do."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    version=re.findall(r'DUNGEON_VERSION "(.*)"', Path("ext/dungeon.h").read_text())[0],
    distclass=BinaryDistribution,
    cmdclass={"build_ext": BuildLibrary, "bdist_wheel": PlatformWheel},
)
