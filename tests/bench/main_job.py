"""dungeon_min_hp over stored tables, beside its peers."""

import json
import random
import tempfile
from pathlib import Path

from harness import BUILD, connect, expect, heading, line, peak_bytes, timed

ROUNDS = 15
BASELINE = (Path(__file__).parent / "baseline.sql").read_text()


def python_min_hp(text):
    grid = json.loads(text)
    needs = [float("inf")] * (len(grid[0]) - 1) + [1, float("inf")]
    for row in reversed(grid):
        for col in reversed(range(len(row))):
            needs[col] = max(1, min(needs[col], needs[col + 1]) - row[col])
    return needs[0]


def jsonb(value):
    if isinstance(value, list):
        kind, payload = 11, b"".join(map(jsonb, value))
    else:
        kind, payload = 3, str(value).encode()
    if len(payload) < 12:
        return bytes([len(payload) << 4 | kind]) + payload
    return bytes([0xE0 | kind]) + len(payload).to_bytes(4, "big") + payload


def with_walls(text):
    """A tenth of the cells become walls, but not the corners, and json.dumps adds spaces."""
    dice = random.Random(text)
    grid = [[None if dice.random() < 0.1 else cell for cell in row] for row in json.loads(text)]
    grid[0][0] = grid[-1][-1] = 0
    return json.dumps(grid)


class Work:
    """A table of levels in a database file."""

    def __init__(self, folder, name, count, side, low=-30, high=15, form="grid"):
        self.name, self.cells, self.count = name, count * side * side, count
        path = Path(folder) / f"{name}.db"
        self.db = connect(path)
        self.db.create_function("with_walls", 1, with_walls)
        self.db.create_function("as_jsonb", 1, lambda text: jsonb(json.loads(text)))
        self.db.create_function("python_min_hp", 1, python_min_hp)
        self.db.executescript(f"""
            CREATE TABLE levels AS
            WITH seeds(seed) AS (VALUES (1) UNION ALL SELECT seed + 1 FROM seeds LIMIT {count})
            SELECT {form} AS grid
            FROM (SELECT dungeon_random({side}, {side}, {low}, {high}, seed) AS grid FROM seeds)""")
        self.db.load_extension(str(BUILD / "peers"))
        self.portable = connect(path, "portable")

    def query(self, expression, db=None):
        return db or self.db, f"SELECT sum({expression}) FROM levels"


def race(queries, rounds=ROUNDS):
    """The best seconds of each query, run in turn, and the answers."""
    best, answers = {}, {}
    for _ in range(rounds):
        for name, (db, sql) in queries.items():
            seconds, answers[name] = timed(db, sql)
            best[name] = min(seconds, best.get(name, seconds))
    return best, answers


def against_peer(work, peer_query, is_text):
    queries = {
        "ours": work.query("dungeon_min_hp(grid)"),
        "peer": peer_query,
        "portable": work.query("dungeon_min_hp(grid)", work.portable),
        "read": work.query("only_read(grid)"),
    }
    if is_text:
        queries["valid"] = work.query("json_valid(grid)")
    best, answers = race(queries)
    expect(work.name, (answers["ours"], answers["portable"]), (answers["peer"], answers["peer"]))
    nanoseconds = {name: f"{seconds / work.cells * 1e9:.2f}" for name, seconds in best.items()}
    line(work.name, nanoseconds["ours"], nanoseconds["peer"],
         f"**{best['peer'] / best['ours']:.1f}**", f"{best['peer'] / best['portable']:.1f}",
         nanoseconds.get("valid", ""), nanoseconds["read"])


def against_scripts(work):
    few = "FROM levels WHERE rowid <= 100"
    best, answers = race({
        "ours": (work.db, f"SELECT sum(dungeon_min_hp(grid)) {few}"),
        "python": (work.db, f"SELECT sum(python_min_hp(grid)) {few}"),
        "cte": (work.db, f"SELECT sum(({BASELINE})) {few}"),
    }, rounds=3)
    expect(work.name, (answers["python"], answers["cte"]), (answers["ours"], answers["ours"]))
    line(work.name.split(" of ")[1],
         f"{best['python'] / best['ours']:.0f}", f"{best['cte'] / best['ours']:.0f}")


def costs(work):
    queries = {
        "plain": work.query("dungeon_min_hp(grid)"),
        "cap": work.query("dungeon_min_hp(grid, '{\"max_hp\":100000}')"),
        "sum": work.query("dungeon_max_sum(grid)"),
        "path": (work.db, "SELECT sum(hp_after) FROM levels, dungeon_path(grid)"),
    }
    best, answers = race(queries)
    expect(work.name, answers["cap"], answers["plain"])
    size = timed(work.db, "SELECT max(length(grid)) FROM levels")[1]
    held = peak_bytes(*work.query("only_read(grid)"))
    line(work.name, *(f"{best[name] / best['plain']:.2f}" for name in ("cap", "sum", "path")),
         f"{size / 1000:,.0f}",
         *(f"{(peak_bytes(*queries[name]) - held) / 1000:,.0f}" for name in ("plain", "path")))


def run():
    with tempfile.TemporaryDirectory() as folder:
        texts = [
            Work(folder, "100,000 of 3x3", 100000, 3),
            Work(folder, "10,000 of 20x20", 10000, 20),
            Work(folder, "100 of 200x200", 100, 200),
            Work(folder, "100 of 200x200, -1000..1000", 100, 200, -1000, 1000),
            Work(folder, "100 of 200x200, walls and spaces", 100, 200, form="with_walls(grid)"),
            Work(folder, "2 of 2000x2000", 2, 2000),
        ]
        packed = Work(folder, "2 of 2000x2000, packed", 2, 2000, form="dungeon_pack(grid)")
        binary = Work(folder, "100 of 200x200, JSONB", 100, 200, form="as_jsonb(grid)")
        heading("work", "ns a cell", "peer, ns", "times as fast", "portable, times as fast",
                "`json_valid`, ns", "only reading, ns")
        for work in texts:
            against_peer(work, work.query("peer_json(grid)"), True)
        against_peer(packed, packed.query("peer_packed(grid)"), False)
        against_peer(binary, texts[2].query("peer_json(grid)"), False)
        heading("100 grids of", "times as fast as a Python function", "as a recursive CTE")
        for work in texts[:2]:
            against_scripts(work)
        heading("work", "`max_hp`, times the time", "`dungeon_max_sum`", "`dungeon_path`",
                "a value, kB", "`dungeon_min_hp` allocates, kB", "`dungeon_path`, kB")
        for work in (texts[2], texts[5], packed):
            costs(work)
