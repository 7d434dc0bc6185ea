"""How soon an interrupt stops each function, and how time and memory grow with the input."""

import sqlite3
import threading
import time

from harness import connect, heading, line, peak_bytes, timed

FREE = "'{\"moves\":\"any\"}'"
FORMS = {
    "json": "grid",
    "pasted": "'grid = ' || grid",
    "packed": "dungeon_pack(grid)",
    "csv": "replace(trim(grid, '[]'), '],[', char(10))",
    "map": "replace(replace(replace(trim(grid, '[]'), '],[', char(10)), '-', ''), ',', '')",
}
LINEAR = [
    ("json", "dungeon_min_hp(?)"),
    ("pasted", "dungeon_min_hp(?)"),
    ("packed", "length(dungeon_route(?))"),
    ("packed", "length(dungeon_json(?))"),
    ("packed", "length(dungeon_remap(?, '{\"default\":1}'))"),
    ("packed", "max(need) FROM dungeon_cells(?)"),
    ("csv", "length(dungeon_from_csv(?))"),
    ("map", "length(dungeon_from_map(?, '{\"default\":1}'))"),
    ("map", "dungeon_min_hp(?, '{tiles:{default:-1}}')"),
]
LOCKS = ("'{moves:\"any\", tiles:{2:{gives:{key:1}}, \"-3\":{takes:{key:1}}, default:\"keep\"}, "
         "hero:{key:1}}'")
LEDGES = LOCKS.replace("default:", '0:{leave:"RD"}, default:')
SHOPS = LOCKS.replace("default:", "0:{shop:{price:{key:1}, offers:[{hp:9}]}}, default:")
COSTLY = [
    ((2000, 2000, -9, 2), f"dungeon_route(?, {FREE})"),
    ((2000, 2000, -5, 5), f"dungeon_route(?, json_set({FREE}, '$.end_hp', 100000))"),
    ((40, 40, -30, 8), f"dungeon_min_hp(?, {FREE})"),
    ((1900, 1900, -9, 2), f"best FROM dungeon_solve(?, {LOCKS})"),
    ((1900, 1900, -9, 2), f"best FROM dungeon_solve(?, {LEDGES})"),
    ((1000, 1000, -9, 2), f"best FROM dungeon_solve(?, {SHOPS})"),
    ((1000, 1000, -9, 2), f"count(route) FROM dungeon_check(?, {LEDGES})"),
    ((300, 300, -9, 2), f"max(if_empty) FROM dungeon_impact(?, {LOCKS})"),
    ((1000, 1000, -9, -1), "count(*) FROM dungeon_tune(?, '{moves:\"any\", hp:5000}')"),
    ((1900, 1900, -9, 1), "best FROM dungeon_solve(?, '{moves:\"eight\", terrain:true}')"),
    ((5000, 5000, 1, 9), f"dungeon_min_sum(?, {FREE})"),
    ((3000, 3000, -30, 30), "max(route) FROM dungeon_frontier(?)"),
    ((1000, 1000, -9, 9), "dungeon_svg(?)"),
    ((1000, 1000, -9, 9), "dungeon_render(?)"),
    ((1200, 1200, -9, 9), "dungeon_round_trip_sum(?)"),
    ((1200, 1200, -9, 9), "dungeon_duo_sum(?)"),
    ((2000, 2000, 0, 0), "dungeon_count_routes(?, '{\"as_text\":true}')"),
    ((20, 20, 0, 0), "dungeon_count_tours(?)"),
]
# What stands before a run of 200 million characters, the character, and what stands after.
RUNS = [
    ("dungeon_min_hp(?)", "[[1,", " ", "2]]"),
    ("dungeon_min_hp(?)", "/*", "x", "*/[[1]]"),
    ("dungeon_min_hp(?)", "[[1.", "0", "]]"),
    ("dungeon_from_csv(?)", "", "x", "\n1"),
    ("dungeon_from_csv(?)", "1", " ", ",2"),
    ("dungeon_min_hp('[[1]]', ?)", "{hp:1.", "0", "}"),
]


def make(db, form, *dice):
    sql = f"SELECT {FORMS[form]} FROM (SELECT dungeon_random(?, ?, ?, ?, 1) AS grid LIMIT 1)"
    return timed(db, sql, *dice)[1]


def delay(db, call, value, after):
    """The seconds from an interrupt to the end of the query; 0 if the query ends first."""
    sent = []
    timer = threading.Timer(after, lambda: (sent.append(time.perf_counter()), db.interrupt()))
    # The statement starts the timer, since an interrupt that comes before it runs is lost.
    db.create_function("start_timer", 0, lambda: timer.start() or 1, deterministic=True)
    try:
        timed(db, f"SELECT {call} WHERE start_timer()", value)
    except sqlite3.OperationalError:
        pass
    ended = time.perf_counter()
    timer.cancel()
    timer.join()
    return max(0, ended - sent[0]) if sent else 0


def worst_delay(db, call, value):
    return max(delay(db, call, value, after) for after in (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6))


def cost(db, call, *values):
    seconds = min(timed(db, f"SELECT {call}", *values)[0] for _ in range(2))
    return seconds, peak_bytes(db, f"SELECT {call}", *values) - peak_bytes(db, "SELECT 1")


def run():
    db = connect()
    heading("input", "call", "square", "one row", "one column", "interrupt, ms")
    for form, call in LINEAR:
        growths, delays = [], []
        for small, large in (((1000, 1000), (3162, 3162)), ((1, 10**6), (1, 10**7)),
                             ((10**6, 1), (10**7, 1))):
            before = cost(db, call, make(db, form, *small, -9, 9))
            value = make(db, form, *large, -9, 9)
            after = cost(db, call, value)
            growths.append(f"{after[0] / before[0]:.0f}, {after[1] / before[1]:.0f}")
            delays.append(worst_delay(db, call, value))
        line(form, f"`{call}`", *growths, f"{max(delays) * 1000:.0f}")
    heading("input", "call", "interrupt, ms")
    for call, before, character, after in RUNS:
        worst = worst_delay(db, call, before + character * 200_000_000 + after)
        line(f"a run of `{character!r}`", f"`{call}`", f"{worst * 1000:.0f}")
    for dice, call in COSTLY:
        worst = worst_delay(db, call, make(db, "packed", *dice))
        line(f"{dice[0]}x{dice[1]}", f"`{call}`", f"{worst * 1000:.0f}")
