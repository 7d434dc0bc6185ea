"""dungeon_min_hp over stored tables, beside its peers."""

import json
import random
import tempfile
from pathlib import Path

from harness import BUILD, connect, expect, heading, line, peak_bytes, timed

ROUNDS = 15
COLUMNS = ("ns a cell", "peer, ns", "times as fast", "portable, times as fast", "`json_valid`, ns",
           "only reading, ns")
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


def spelled(text, cell="{}", comma=",", row="[{}]", between=",", whole="[{}]"):
    rows = (row.format(comma.join(map(cell.format, cells))) for cells in json.loads(text))
    return whole.format(between.join(rows))


def as_map(text):
    """A twentieth of the cells are walls, but none at the edge."""
    grid = json.loads(text)
    names = "..m^.!.M..m^.!.....#"
    inner = (names[cell % 20] for cells in grid[1:-1] for cell in cells[1:-1])
    lines = ["." + "".join(next(inner) for _ in cells[2:]) + "." for cells in grid[2:]]
    edge = "." * (len(grid[0]) - 1)
    return "\n".join(["@" + edge, *lines, edge + "X", ""])


FORMS = {
    "with_walls": with_walls,
    "as_jsonb": lambda text: jsonb(json.loads(text)),
    "indented": lambda text: json.dumps(json.loads(text), indent=2),
    "as_floats": lambda text: spelled(text, "{}.0", ", "),
    "as_csv": lambda text: spelled(text, row="{}\n", between="", whole="{}"),
    "as_map": as_map,
    "with_signs": lambda text: spelled(text, "{:+}"),
    "with_quotes": lambda text: spelled(text, '"{}"'),
    "as_printed": lambda text: spelled(text, "{:3}", " ", between="\n "),
    "with_exponents": lambda text: spelled(text, "{:.1e}"),
}
MAP_TILES = '''{tiles: {"#": null, ".": 0, "@": "start", X: "goal",
                         m: -9, M: -30, "^": -2, "!": 15}}'''


class Work:
    """A table of levels in a database file."""

    def __init__(self, folder, name, count, side, low=-30, high=15, form="grid"):
        self.name, self.cells, self.count = name, count * side * side, count
        path = Path(folder) / f"{name}.db"
        self.db = connect(path)
        for form_name, function in FORMS.items():
            self.db.create_function(form_name, 1, function)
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


def against_peer(work, peer_query, is_text, ours="dungeon_min_hp(grid)"):
    queries = {
        "ours": work.query(ours),
        "peer": peer_query,
        "portable": work.query(ours, work.portable),
        "read": work.query("only_read(grid)"),
    }
    if is_text:
        queries["valid"] = work.query("json_valid(grid)")
    best, answers = race(queries)
    expect(work.name, (answers["ours"], answers["portable"]), (answers["peer"], answers["peer"]))
    nanoseconds = {name: f"{seconds / work.cells * 1e9:.2f}" for name, seconds in best.items()}
    line(work.name, nanoseconds["ours"], nanoseconds["peer"],
         f"**{best['peer'] / best['ours']:.2f}**", f"{best['peer'] / best['portable']:.1f}",
         nanoseconds.get("valid", ""), nanoseconds["read"])


def other_forms(folder, bare):
    """Each is 100 of 200x200. A peer that cannot read the form gets the bare text."""
    def work(name, form="grid", largest=None):
        span = (-largest, largest // 2) if largest else ()
        return Work(folder, name, 100, 200, *span, form=form)

    for each, peer, is_json in [
            (work("`json.dumps(indent=2)`", "indented(grid)"), "peer_json", True),
            (work("whole floats, `5.0`", "as_floats(grid)"), "peer_doubles", True),
            (work("6 digits", largest=999999), "peer_json", True),
            (work("9 digits", largest=999999999), "peer_json", True),
            (work("packed, 4 bytes a cell", "dungeon_pack(grid)", 999999999), "peer_packed_4",
             False)]:
        against_peer(each, each.query(f"{peer}(grid)"), is_json)
    csv, chart = work("CSV", "as_csv(grid)"), work("a map with `tiles`", "as_map(grid)")
    against_peer(csv, csv.query("peer_csv(grid)"), False, "dungeon_min_hp(dungeon_from_csv(grid))")
    small = Work(folder, "10,000 such maps of 20x20", 10000, 20, form="as_map(grid)")
    for each in (chart, small):
        against_peer(each, each.query("peer_map(grid)"), False,
                     f"dungeon_min_hp(grid, '{MAP_TILES}')")
    for name, form in [("JSONB", "as_jsonb(grid)"),
                       ("`dungeon = [[…]];`", "'dungeon = ' || grid || ';'"),
                       ("general: `+5`", "with_signs(grid)"),
                       ('general: `"5"`', "with_quotes(grid)"),
                       ("general: NumPy's print", "as_printed(grid)"),
                       ("general: `-1.2e+01`", "with_exponents(grid)")]:
        against_peer(work(name, form), bare.query("peer_json(grid)"), False)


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
        "warm": work.query("dungeon_min_hp(grid)"),  # it pays for the pages that "path" gave back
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
        heading("work", *COLUMNS)
        for work in texts:
            against_peer(work, work.query("peer_json(grid)"), True)
        against_peer(packed, packed.query("peer_packed(grid)"), False)
        heading("100 of 200x200", *COLUMNS)
        other_forms(folder, texts[2])
        heading("100 grids of", "times as fast as a Python function", "as a recursive CTE")
        for work in texts[:2]:
            against_scripts(work)
        heading("work", "`max_hp`, times the time", "`dungeon_max_sum`", "`dungeon_path`",
                "a value, kB", "`dungeon_min_hp` allocates, kB", "`dungeon_path`, kB")
        for work in (texts[2], texts[5], packed):
            costs(work)
