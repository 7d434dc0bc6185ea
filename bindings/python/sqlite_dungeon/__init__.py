"""Loads sqlite-dungeon into a connection.

    db = sqlite3.connect(":memory:")
    sqlite_dungeon.load(db)
    db.execute("SELECT dungeon_min_hp(?)", [sqlite_dungeon.pack([[-2, 3], [None, -5]])])
"""

import sqlite3
import sys
from pathlib import Path
from typing import Callable, Optional

from ._pack import pack

__all__ = ["load", "loadable_path", "pack"]


def loadable_path() -> str:
    """The path of the extension's library."""
    suffix = {"darwin": "dylib", "win32": "dll"}.get(sys.platform, "so")
    return str(Path(__file__).resolve().with_name(f"dungeon.{suffix}"))


def _method(connection: object, name: str) -> Callable[[object], object]:
    """Older releases of apsw spell the names without underscores."""
    method: Optional[Callable[[object], object]] = (
        getattr(connection, name, None) or getattr(connection, name.replace("_", ""), None)
    )
    if method is None:
        raise sqlite3.NotSupportedError(
            "sqlite_dungeon.load: this Python's sqlite3 module cannot load extensions. Use the "
            "Python of Debian, Ubuntu, Homebrew or conda-forge, or build Python with "
            "--enable-loadable-sqlite-extensions (with pyenv, in PYTHON_CONFIGURE_OPTS)."
        )
    return method


def load(connection: object) -> None:
    """Adds the functions to a connection of sqlite3 or apsw.

    Whether the connection may load extensions stays as it was.
    """
    enable = _method(connection, "enable_load_extension")
    load_extension = _method(connection, "load_extension")
    try:
        load_extension(loadable_path())
        return
    except Exception as error:  # each driver has its own type
        # Only this message tells that loading is disabled, which Python cannot ask.
        if not str(error).endswith("not authorized"):
            raise
    enable(True)
    try:
        load_extension(loadable_path())
    finally:
        enable(False)
