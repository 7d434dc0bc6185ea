"""Loads sqlite-dungeon into a connection.

    db = sqlite3.connect(":memory:")
    sqlite_dungeon.load(db)
    db.execute("SELECT dungeon_min_hp(?)", [sqlite_dungeon.pack([[-2, 3], [None, -5]])])
"""

import inspect
import sqlite3
import sys
from pathlib import Path
from typing import Callable, Optional

from ._pack import pack
from ._projects import Ranked, bundle, rank

__all__ = ["Ranked", "bundle", "load", "loadable_path", "pack", "rank"]

_CANNOT_LOAD = """sqlite_dungeon.load: this Python's sqlite3 module cannot load extensions. Use \
the Python of Debian, Ubuntu, Homebrew or conda-forge, or build Python with \
--enable-loadable-sqlite-extensions (with pyenv, in PYTHON_CONFIGURE_OPTS)."""
_IS_ASYNCHRONOUS = """sqlite_dungeon.load: this connection is asynchronous, so it needs:
    await db.enable_load_extension(True)
    await db.load_extension(sqlite_dungeon.loadable_path())"""
_IS_NO_CONNECTION = """sqlite_dungeon.load: {} is not a connection to SQLite. For an Engine or a \
Session of SQLAlchemy, which have many, run this before the first query:
    sqlalchemy.event.listen(engine, "connect", lambda db, _: sqlite_dungeon.load(db))"""


def loadable_path() -> str:
    """The path of the extension's library."""
    suffix = {"darwin": "dylib", "win32": "dll"}.get(sys.platform, "so")
    return str(Path(__file__).resolve().with_name(f"dungeon.{suffix}"))


def _method(connection: object, name: str) -> Optional[Callable[[object], object]]:
    """Older releases of apsw spell the names without underscores."""
    return getattr(connection, name, None) or getattr(connection, name.replace("_", ""), None)


def _driver_connection(connection: object) -> object:
    """What Django's connection wraps, once it is open, or SQLAlchemy's, which has two layers."""
    if hasattr(connection, "ensure_connection"):
        connection.ensure_connection()
    for name in ("connection", "driver_connection"):
        if _method(connection, "load_extension") is None:
            connection = getattr(connection, name, connection)
    return connection


def load(connection: object) -> None:
    """Adds the functions to a connection of sqlite3, apsw, SQLAlchemy or Django.

    Whether the connection may load extensions stays as it was.
    """
    driver = _driver_connection(connection)
    enable = _method(driver, "enable_load_extension")
    load_extension = _method(driver, "load_extension")
    if enable is None or load_extension is None:
        if isinstance(driver, sqlite3.Connection):
            raise sqlite3.NotSupportedError(_CANNOT_LOAD)
        raise TypeError(_IS_NO_CONNECTION.format(type(connection).__name__))
    if inspect.iscoroutinefunction(load_extension):
        raise TypeError(_IS_ASYNCHRONOUS)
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
