"""Ranks levels across shard files, hardest first: rank_shards.py SHARD.db ...

Each shard has a table levels(name, grid). Levels are independent, so the ten hardest of all are
among the ten hardest of each shard.
"""

import heapq
import logging
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from distributed import Client, Nanny, Scheduler, SpecCluster

import sqlite_dungeon

TOP = 10
# The LIMIT keeps SQLite from solving a level again for each mention of hp.
RANKING = """
    SELECT hp, name FROM (SELECT dungeon_min_hp(grid) AS hp, name FROM levels LIMIT -1)
    WHERE hp NOT NULL ORDER BY hp DESC, name DESC LIMIT ?"""


def hardest_in(shard: Path) -> list[tuple[int, str]]:
    with closing(sqlite3.connect(f"{shard.as_uri()}?mode=ro", uri=True)) as db:
        sqlite_dungeon.load(db)
        return db.execute(RANKING, [TOP]).fetchall()


def local_cluster() -> SpecCluster:
    """Two worker processes. LocalCluster would open their status pages to the network."""
    private = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    worker = {"cls": Nanny, "options": dict(private, nthreads=1, silence_logs=logging.ERROR)}
    return SpecCluster({0: worker, 1: worker}, {"cls": Scheduler, "options": private},
                       silence_logs=logging.ERROR)


def main() -> None:
    shards = [Path(name).resolve() for name in sys.argv[1:]]
    # For several machines, give Client the address of their scheduler instead.
    with local_cluster() as cluster, Client(cluster) as client:
        rankings = client.gather(client.map(hardest_in, shards, pure=False))
    for hp, name in heapq.nlargest(TOP, (level for ranking in rankings for level in ranking)):
        print(f"{hp}|{name}")


if __name__ == "__main__":
    main()
