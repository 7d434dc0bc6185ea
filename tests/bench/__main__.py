"""The benchmark: python3 tests/bench [PART ...]. It prints Markdown."""

import importlib
import sqlite3
import sys

from harness import connect, timed

print(f"SQLite {sqlite3.sqlite_version}, kernel {timed(connect(), 'SELECT dungeon_kernel()')[1]}")
for part in sys.argv[1:] or ("main_job", "measures", "free_movement", "towers", "good_plays",
                             "shops", "terrain", "keeps", "design", "editors", "limits",
                             "growth"):
    importlib.import_module(part).run()
