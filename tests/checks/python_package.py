"""Tests of the installed Python package and the Dask example. packages.sh runs them."""

import asyncio
import io
import json
import random
import sqlite3
import subprocess
import sys
import tempfile
import textwrap
import unittest
from fractions import Fraction
from pathlib import Path

import aiosqlite
import apsw
import django.conf
import django.db
import numpy
import pandas
import sqlalchemy
import sqlalchemy.orm

import sqlite_dungeon
from sqlite_dungeon import bundle, load, loadable_path, pack, rank

RANK_SHARDS = Path(__file__).parents[2] / "docs/examples/rank_shards.py"
QUERY = "SELECT dungeon_min_hp('[[-1]]')"


def connect(path=":memory:"):
    db = sqlite3.connect(path, isolation_level=None)
    load(db)
    return db


class Load(unittest.TestCase):
    def test_loading_stays_disabled(self):
        db = sqlite3.connect(":memory:")
        db.enable_load_extension(False)
        load(db)
        with self.assertRaisesRegex(sqlite3.OperationalError, "not authorized"):
            db.load_extension(loadable_path())

    def test_loading_stays_enabled(self):
        db = sqlite3.connect(":memory:")
        db.enable_load_extension(True)
        load(db)
        db.load_extension(loadable_path())
        self.assertEqual(db.execute("SELECT dungeon_min_hp('[[-1]]')").fetchone(), (2,))

    def test_a_failed_load_says_why_and_changes_nothing(self):
        for is_enabled, then in ((True, "no-such-file"), (False, "not authorized")):
            db = connect()
            db.enable_load_extension(is_enabled)
            running = db.execute("VALUES (1), (2), (3)")
            with self.assertRaisesRegex(sqlite3.OperationalError, "while a statement is running"):
                load(db)
            running.close()
            with self.assertRaisesRegex(sqlite3.OperationalError, then):
                db.load_extension("./no-such-file")

    def test_apsw(self):
        db = apsw.Connection(":memory:")
        db.enableloadextension(False)
        load(db)
        self.assertEqual(list(db.cursor().execute("SELECT dungeon_min_hp('[[-1]]')")), [(2,)])
        with self.assertRaisesRegex(apsw.ExtensionLoadingError, "not authorized"):
            db.loadextension(loadable_path())

    def test_a_python_that_cannot_load(self):
        class Plain(sqlite3.Connection):
            enable_load_extension = load_extension = None

        with self.assertRaisesRegex(sqlite3.NotSupportedError, "enable-loadable-sqlite-ext"):
            load(Plain(":memory:"))

    def remedy_for(self, connection, cause):
        """The lines of code with which the refusal ends."""
        with self.assertRaisesRegex(TypeError, cause) as refusal:
            load(connection)
        return textwrap.dedent(str(refusal.exception).split("\n", 1)[1])

    def test_aiosqlite_is_refused_with_the_lines_that_work(self):
        async def solve():
            async with aiosqlite.connect(":memory:") as db:
                for line in self.remedy_for(db, "asynchronous").splitlines():
                    names = {"db": db, "sqlite_dungeon": sqlite_dungeon}
                    await eval(line.removeprefix("await "), names)
                return await db.execute_fetchall(QUERY)

        self.assertEqual(asyncio.run(solve()), [(2,)])

    def test_a_connection_of_sqlalchemy(self):
        with sqlalchemy.create_engine("sqlite://").connect() as connection:
            load(connection)
            self.assertEqual(connection.scalar(sqlalchemy.text(QUERY)), 2)

    def test_its_engine_and_session_are_refused_with_the_line_that_works(self):
        engine = sqlalchemy.create_engine("sqlite://")
        session = sqlalchemy.orm.Session(engine)
        line = self.remedy_for(engine, "Engine is not a connection")
        self.assertEqual(self.remedy_for(session, "Session is not a connection"), line)
        exec(line, {**globals(), "engine": engine})
        self.assertEqual(session.scalar(sqlalchemy.text(QUERY)), 2)

    def test_django(self):
        database = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
        django.conf.settings.configure(DATABASES={"default": database})
        load(django.db.connection)
        self.assertEqual(django.db.connection.cursor().execute(QUERY).fetchone(), (2,))


class Pack(unittest.TestCase):
    def test_agrees_with_sql_at_each_width(self):
        db, dice = connect(), random.Random(174)
        for limit in (0, 127, 128, 32767, 32768, 2**31 - 1, 2**31, 10**17):
            grid = [[-limit, None, dice.randint(-limit, limit)], [0, None, limit]]
            packed = db.execute("SELECT dungeon_pack(?)", [json.dumps(grid)]).fetchone()[0]
            self.assertEqual(pack(grid), packed)

    def test_arrays_and_whole_numbers_of_any_type(self):
        for grid in (
            numpy.array([[1, 3], [2, 4]], dtype=">u8").T,
            numpy.array([[1, 2], [3, 4]], dtype=numpy.float32),
            [numpy.array([1, 2]), (numpy.int8(3), Fraction(8, 2))],
            pandas.DataFrame({"west": [1, 3], "east": [2.0, 4.0]}, index=[7, 9]),
        ):
            self.assertEqual(pack(grid), b"\x9dDGN\1\1\0\0\2\0\0\0\2\0\0\0\1\2\3\4")

    def test_a_masked_cell_is_a_wall(self):
        self.assertEqual(pack(numpy.ma.masked_invalid([[1, numpy.nan]]))[16:], b"\1\x80")

    def test_refusals(self):
        for grid, words in (
            ([[1, 2.5]], "row 0, col 1: 2.5 is a fraction"),
            (numpy.array([[0], [numpy.nan]]), "row 1, col 0: nan is not a finite"),
            (numpy.array([[True]]), "True is not a number"),
            (numpy.zeros((1, 1, 1)), "is not a number"),
            ([["1"]], "is not a number"),
            (pandas.DataFrame([[1, None], [2, 3]]), "row 0, col 1: nan is not a finite"),
            (pandas.read_csv(io.StringIO(",a\n0,5")), "'Unnamed: 0' may hold row labels"),
            ([[1e17]], "too large to be exact"),
            ([[0, -10**18]], "row 0, col 1 is too large"),
            ([[1], [1, 2]], "row 1 has 2 cells"),
            ([1, 2], "row 0 is int"),
            ("[[1]]", "the grid is str"),
            ([[]], "row 0 is empty"),
            ([range(10001)] * 10000, "is past 100000000 cells"),
        ):
            with self.assertRaisesRegex((TypeError, ValueError), words):
                pack(grid)


class Projects(unittest.TestCase):
    """node_projects.cjs does the same in Node."""

    def setUp(self):
        self.project = json.loads(Path(__file__).with_name("project.json").read_text())
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.game = Path(folder.name) / "game"
        for name, content in self.project["files"].items():
            (self.game / name).parent.mkdir(parents=True, exist_ok=True)
            text = content if isinstance(content, str) else json.dumps(content)
            (self.game / name).write_text(text, encoding="utf-8")
        (self.game / "maps/latin.tmx").write_bytes(b"<map \xe9")

    def test_rank(self):
        rows = rank(connect(), self.game, self.project["rules"])
        self.assertEqual([[Path(row.name).name, row.level, row.best] for row in rows],
                         [wanted[:3] for wanted in self.project["ranking"]])
        for row, wanted in zip(rows, self.project["ranking"]):
            self.assertIn(wanted[3], row.reason or "")

    def test_a_level_file_comes_with_its_project(self):
        arguments = [bundle(self.game / "p/A.ldtkl"), json.dumps(self.project["rules"])]
        self.assertEqual(connect().execute("SELECT dungeon_min_hp(?, ?)", arguments).fetchall(),
                         [(5,)])

    def test_worlds(self):
        rows = rank(connect(), self.game / "land", {**self.project["rules"], "world": True})
        self.assertEqual([[Path(row.name).name, row.level, row.best] for row in rows],
                         self.project["worlds"])

    def test_one_project(self):
        rules = json.dumps(self.project["rules"]).encode()
        self.assertEqual([row.best for row in rank(connect(), self.game / "p.ldtk", rules)], [1, 5])

    def test_wrong_arguments(self):
        for folder in ("gone", "p"):
            with self.assertRaisesRegex(FileNotFoundError, "no Tiled map or .ldtk project in"):
                rank(connect(), self.game / folder, "{}")
        with self.assertRaisesRegex(TypeError, "read_text"):
            rank(connect(), self.game, self.game / "notes.json")


class Dask(unittest.TestCase):
    def test_shards_rank_as_one_database(self):
        db = connect()
        db.execute("""CREATE TABLE levels AS
            WITH seeds(id) AS (VALUES (1) UNION ALL SELECT id + 1 FROM seeds LIMIT 300)
            SELECT id, 'level ' || id AS name,
              dungeon_remap(dungeon_random(6, 6, -9, 5, id), '{"5":null,"default":"keep"}') AS grid
            FROM seeds""")
        wanted = db.execute("""SELECT dungeon_min_hp(grid) || '|' || name FROM levels
            ORDER BY dungeon_min_hp(grid) DESC, name DESC LIMIT 10""").fetchall()
        with tempfile.TemporaryDirectory() as folder:
            shards = [f"{folder}/shard {index}.db" for index in range(4)]
            for index, shard in enumerate(shards):
                db.execute("ATTACH ? AS shard", [shard])
                db.execute(f"CREATE TABLE shard.levels AS SELECT * FROM levels WHERE id%4={index}")
                db.execute("DETACH shard")
            found = subprocess.check_output([sys.executable, RANK_SHARDS, *shards], text=True)
        self.assertEqual(found.splitlines(), [line for line, in wanted])


if __name__ == "__main__":
    unittest.main()
