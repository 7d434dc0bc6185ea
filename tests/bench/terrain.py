"""Rasters: with chargers, and with harm alone against scikit-image's MCP."""

import json
import random

import numpy
from skimage.graph import MCP

from free_movement import heading_of_levels, report
from harness import best_of, connect, expect, heading, line, peak_bytes, timed


def raster(side, chargers, seed):
    """Cells of -1..-9, corner to corner. A charger gives from a fifth of the side to all of it."""
    dice = random.Random(seed)
    grid = [dice.choices(range(-9, 0), k=side) for _ in range(side)]
    for cell in dice.sample(range(1, side * side - 1), chargers):
        grid[cell // side][cell % side] = dice.randint(side // 5, side)
    return json.dumps(grid), {"moves": "any", "terrain": True}


def report_chargers(db):
    heading_of_levels()
    for side, chargers, caps in ((300, 20, (900, 500)), (100, 50, (300, 100))):
        levels = [raster(side, chargers, seed) for seed in range(30)]
        report(db, f"{side}x{side} terrain, {chargers} chargers", levels)
        for cap in caps:
            report(db, f"the same, `max_hp` {cap}", levels, max_hp=cap)
    report(db, "the same, the most left from `hp` 200, `max_hp` 200", levels, hp=200, max_hp=200)
    report(db, "the same with no cap", levels[:2], hp=200)


def peer_sum(costs, is_eight):
    corner = tuple(side - 1 for side in costs.shape)
    return MCP(costs, fully_connected=is_eight).find_costs([(0, 0)], [corner])[0][corner]


def compare(db, side, highest, moves, with_peer=True):
    text = timed(db, "SELECT dungeon_random(?1, ?1, ?2, -1, 1)", side, -highest)[1]
    packed = timed(db, "SELECT dungeon_pack(?)", text)[1]
    query = "SELECT best FROM dungeon_solve(?, ?) WHERE route NOT NULL"
    arguments = text, json.dumps({"moves": moves, "alive_at": 0})
    seconds, best = best_of(3, lambda: db.execute(query, arguments).fetchone()[0])
    held = peak_bytes(db, "SELECT length(?)", packed)
    peak = peak_bytes(db, "SELECT dungeon_min_hp(?, ?)", packed, arguments[1]) - held
    peer = "", ""
    if with_peer:
        costs = -numpy.array(json.loads(text), dtype=float)
        peer_seconds, total = best_of(3, lambda: peer_sum(costs, moves == "eight"))
        expect(f"{side}x{side}, {moves}", best, total)
        peer = f"{peer_seconds * 1000:,.0f}", f"{peer_seconds / seconds:.1f}"
    line(f"{side}x{side}, -1..-{highest:,}", moves, f"{seconds * 1000:,.0f}", *peer,
         f"{peak / side ** 2:.1f}")


def run():
    db = connect()
    report_chargers(db)
    heading("harm alone", "moves", "ms", "MCP ms", "times as fast", "bytes a cell")
    for highest in (9, 10000):
        for moves in ("any", "eight"):
            compare(db, 1000, highest, moves)
    compare(db, 5000, 9, "eight", with_peer=False)
