"""The other functions, each on one large input."""

from harness import connect, heading, line, peak_bytes, timed

AS_TEXT = "'{\"as_text\":true}'"
SHUFFLED = """WITH cells(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM cells LIMIT 1000000)
    SELECT i * 7919 % 1000000 / 1000 AS r, i * 7919 % 1000 AS c, i % 46 - 30 AS v FROM cells"""
CSV = "replace(trim(dungeon_random(1000, 1000, -30, 15, 1), '[]'), '],[', char(10))"
CASES = [
    ("`dungeon_frontier` with its routes, 200x200 of -30..30", (200, -30, 30),
     "SELECT max(route) FROM dungeon_frontier(?)"),
    ("`dungeon_cells`, 1000x1000", (1000, -30, 15), "SELECT max(need) FROM dungeon_cells(?)"),
    ("`dungeon_svg`, 200x200", (200, -30, 15), "SELECT dungeon_svg(?)"),
    ("`dungeon_count_routes` as text, 1000x1000", (1000, 0, 0),
     f"SELECT dungeon_count_routes(?, {AS_TEXT})"),
    ("`dungeon_round_trip_sum`, 500x500", (500, -30, 15), "SELECT dungeon_round_trip_sum(?)"),
    ("`dungeon_duo_sum`, 500x500", (500, -30, 15), "SELECT dungeon_duo_sum(?)"),
    ("`dungeon_count_tours` as text, open 13x13", (13, 0, 0),
     f"SELECT dungeon_count_tours(?, {AS_TEXT})"),
]


def report(db, name, sql, *parameters):
    seconds = min(timed(db, sql, *parameters)[0] for _ in range(3))
    extra = peak_bytes(db, sql, *parameters) - peak_bytes(db, "SELECT 1")
    line(name, f"{seconds * 1000:,.0f}", f"{extra / 1e6:.1f}")


def run():
    db = connect()
    heading("work", "ms", "peak MB")
    for name, (side, low, high), sql in CASES:
        grid = timed(db, "SELECT dungeon_random(?1, ?1, ?2, ?3, 1)", side, low, high)[1]
        report(db, name, sql, grid)
    db.execute(f"CREATE TABLE cells AS {SHUFFLED}")
    report(db, "`dungeon_group_grid`, a million shuffled cells",
           "SELECT dungeon_group_grid(r, c, v) FROM cells")
    report(db, "`dungeon_from_csv`, 1000x1000", "SELECT dungeon_from_csv(?)",
           timed(db, f"SELECT {CSV}")[1])
