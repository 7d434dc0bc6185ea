"""Connections, clocks and tables for the benchmark."""

import ctypes
import ctypes.util
import os
import sqlite3
import sys
import time
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
LIBRARY = ctypes.CDLL(ctypes.util.find_library("sqlite3"))
LIBRARY.sqlite3_memory_highwater.restype = ctypes.c_int64


def connect(path=":memory:", kernel=""):
    os.environ["DUNGEON_KERNEL"] = kernel
    db = sqlite3.connect(path)
    db.enable_load_extension(True)
    db.load_extension(str(BUILD / "dungeon"))
    return db


def timed(db, sql, *parameters):
    """The seconds that a query takes, and its first value."""
    start = time.perf_counter()
    value = db.execute(sql, parameters).fetchone()[0]
    return time.perf_counter() - start, value


def best_of(times, work):
    """The fewest seconds that a function takes in so many tries, and its result."""
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def high_water():
    """The most that SQLite's allocator has held since the last peak_bytes()."""
    return LIBRARY.sqlite3_memory_highwater(0)


def peak_bytes(db, sql, *parameters):
    """The most that SQLite's allocator holds during a query."""
    LIBRARY.sqlite3_memory_highwater(1)
    db.execute(sql, parameters).fetchall()
    return high_water()


def expect(what, found, wanted):
    if found != wanted:
        sys.exit(f"{what}: the answers differ: {found} and {wanted}")


def heading(*columns):
    print("\n| " + " | ".join(columns) + " |\n|" + "---|" * len(columns))


def line(*columns):
    print("| " + " | ".join(map(str, columns)) + " |", flush=True)
