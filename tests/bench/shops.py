"""Towers with an altar and a merchant, and small levels with a stock of 1,000."""

import json

import towers
from free_movement import heading_of_levels, report
from good_plays import report_efforts
from harness import connect, heading, line, timed

ALTAR = {"group": "altar", "price": {"gold": [20 + 10 * n * (n + 1) for n in range(10)]},
         "offers": [{"hp": [100 * (n + 1) for n in range(10)]},
                    {"gives": {"attack": 2}}, {"gives": {"defence": 4}}]}
MERCHANT = {"price": {"gold": 30}, "stock": 2, "offers": [{"gives": {"yellow": 2}}]}


def tower_with_shops(seed, floors):
    """Each monster leaves gold. Every fifth floor has an altar, and the one above it a merchant."""
    tiles = {name: {**towers.TILES[name], "gives": {"gold": 2 + rank}}
             for rank, name in enumerate(towers.MONSTERS)}
    tiles.update({"$": {"shop": ALTAR}, "&": {"shop": MERCHANT}})
    maps = [floor.replace(".", ".$&.."[number % 5], 1)
            for number, floor in enumerate(towers.tower(seed, floors).split("\n\n"))]
    return "\n\n".join(maps), {**towers.RULES, "tiles": {**towers.TILES, **tiles}}


def report_large_stocks(db):
    offers = [{"hp": 5}, {"gives": {"attack": 1}}, {"gives": {"defence": 1}}]
    tiles = {"@": "start", "X": "goal", "~": {"toll": 1}, ">": {"enter": "R", "leave": "R"},
             "o": {"monster": {"hp": 100, "attack": 50}},
             "$": {"shop": {"stock": 1000, "price": {"gold": 1}, "offers": offers}}}
    rules = {"moves": "any", "hp": 10, "hero": {"attack": 2, "gold": 1000}, "tiles": tiles}
    heading("a stock of 1,000", "left", "bound", "seconds")
    for name, level in {"one shop": "@$oX", "with a toll after it": "@$~oX",
                        "with a ledge after it": "@$>oX", "two such shops": "@$$oX",
                        "with a ledge between them": "@$>$oX"}.items():
        seconds, found = timed(db, "SELECT json_array(best, bound) FROM dungeon_solve(?, ?)",
                               level, json.dumps(rules))
        line(name, *json.loads(found), f"{seconds:.2f}")


def run():
    db = connect()
    heading_of_levels()
    for floors in (2, 3):
        levels = [tower_with_shops(seed, floors) for seed in range(5)]
        report(db, f"{floors} floors, the least health", levels)
        report(db, "the same, the most left from `hp` 1000", levels, hp=1000)
    tower, rules = tower_with_shops(0, 10)
    report_efforts(db, {"10 floors, least health": (tower, rules),
                        "the same, most left from `hp` 1500": (tower, {**rules, "hp": 1500})})
    report_large_stocks(db)
