"""All rows of dungeon_impact and dungeon_tune."""

import json
import statistics
from pathlib import Path

import floors
from harness import best_of, connect, heading, line, timed

IMPACT = "SELECT count(*), total(exact), max(if_empty), max(if_wall) FROM dungeon_impact(?, ?)"
TUNE = "SELECT count(*), total(exact), max(new_value) FROM dungeon_tune(?, ?)"
SAMPLES = Path(__file__).resolve().parents[2] / "docs" / "samples"


def grids(db, low, high, side=200, **rules):
    sql = "SELECT dungeon_random(?1, ?1, ?2, ?3, ?4)"
    return [(timed(db, sql, side, low, high, seed)[1], rules) for seed in range(5)]


def aimed(db, levels, change):
    """The levels with a target of so much more health than they need."""
    for grid, rules in levels:
        need = timed(db, "SELECT dungeon_min_hp(?, ?)", grid, json.dumps(rules))[1]
        if need and 1 <= need + change <= rules.get("max_hp", need + change):
            yield grid, {**rules, "hp": need + change}


def report(db, name, sql, levels):
    runs = [best_of(1, lambda: db.execute(sql, (grid, json.dumps(rules))).fetchone())
            for grid, rules in levels]
    times = [1000 * seconds for seconds, _ in runs]
    rows, exact = (sum(row[column] for _, row in runs) for column in (0, 1))
    line(name, len(runs), f"{exact:,.0f} of {rows:,}", f"{statistics.median(times):,.0f}",
         f"{max(times):,.0f}")


def report_tower(db):
    """The time of each query, in multiples of one solve."""
    level = (SAMPLES / "tower.txt").read_text()
    rules = json.loads((SAMPLES / "tower.json").read_text())

    solve = "SELECT dungeon_min_hp(?, ?)"
    need = timed(db, solve, level, json.dumps(rules))[1]
    heading("docs/samples/tower.txt", "ms", "solves")
    for name, sql, change in [
            ("`dungeon_impact`", IMPACT, 0),
            ("`dungeon_tune`, 20 harder", TUNE, 20),
            ("the same, one cell", f"{TUNE} WHERE floor = 0 AND row = 6 AND col = 1", 20),
            ("`dungeon_tune`, 5 easier", TUNE, -5),
            ("the same, `value < 0`", f"{TUNE} WHERE value < 0", -5)]:
        aimed_rules = json.dumps({**rules, "hp": need + change})
        # They alternate, so that a slow spell of the machine falls on both.
        runs = [[timed(db, query, level, aimed_rules)[0] for query in (solve, sql)]
                for _ in range(9)]
        one_solve, seconds = map(min, zip(*runs))
        line(name, f"{1000 * seconds:,.0f}", f"{seconds / one_solve:.1f}")


def run():
    db = connect()
    rooms = [floors.rooms(48, 40, seed) for seed in range(20)]
    heading("all rows of", "levels", "exact rows", "median ms", "slowest ms")
    for name, levels in [
            ("200x200, -30..15", grids(db, -30, 15)),
            ("200x200, every cell -1", grids(db, -1, -1)),
            ("200x200, -1,000,000..-900,000", grids(db, -1000000, -900000)),
            ("48x48 rooms, `max_hp` 100", rooms),
            ("100x100 terrain of harm", grids(db, -9, -1, 100, moves="eight", terrain=True))]:
        report(db, f"`dungeon_impact`, {name}", IMPACT, levels)
    report(db, "`dungeon_tune`, 200x200, 5 easier", TUNE, aimed(db, grids(db, -30, 15), -5))
    report(db, "`dungeon_tune`, those rooms, 5 harder", TUNE, aimed(db, rooms, 5))
    report(db, "the same, 5 easier", TUNE, aimed(db, rooms[:10], -5))
    for name, side, rules in [
            ("50x50 field of harm", 50, {"moves": "any"}),
            ("150x150 field of harm", 150, {"moves": "any"}),
            ("150x150 terrain of harm", 150, {"moves": "eight", "terrain": True})]:
        levels = aimed(db, grids(db, -9, -1, side, **rules), -5)
        report(db, f"`dungeon_tune`, {name}, 5 easier", TUNE, levels)
    report_tower(db)
