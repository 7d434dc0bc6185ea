"""Loads sqlite-dungeon into a connection.

    db = sqlite3.connect(":memory:")
    sqlite_dungeon.load(db)
    db.execute("SELECT dungeon_min_hp(?)", [sqlite_dungeon.pack([[-2, 3], [None, -5]])])
"""

import sqlite3
import sys
from pathlib import Path

from ._pack import pack

__all__ = ["load", "loadable_path", "pack"]


def loadable_path() -> str:
    """The path of the extension's library."""
    suffix = {"darwin": "dylib", "win32": "dll"}.get(sys.platform, "so")
    return str(Path(__file__).resolve().with_name(f"dungeon.{suffix}"))


def load(connection: sqlite3.Connection) -> None:
    """Adds the functions. Whether the connection may load extensions stays as it was."""
    if not hasattr(connection, "enable_load_extension"):
        raise sqlite3.NotSupportedError(
            "sqlite_dungeon.load: this Python's sqlite3 module cannot load extensions. Use the "
            "Python of Debian, Ubuntu, Homebrew or conda-forge, or build Python with "
            "--enable-loadable-sqlite-extensions (with pyenv, in PYTHON_CONFIGURE_OPTS)."
        )
    try:
        connection.load_extension(loadable_path())
    except sqlite3.OperationalError:  # Python cannot ask whether loading is enabled
        connection.enable_load_extension(True)
        try:
            connection.load_extension(loadable_path())
        finally:
            connection.enable_load_extension(False)
