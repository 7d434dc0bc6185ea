"""Levels that need the local search, or the beam though they have no lock."""

import json
import random

import towers
from floors import Plan, box
from free_movement import heading_of_levels, report
from harness import connect, heading, line, timed

TRAP = -2


def trapped_rooms(side, seed, potions=(4, 8, 15), traps=0.35):
    """Rooms in a tree with some loops. A share of them have a patch of traps."""
    dice = random.Random(seed)
    plan = Plan(dice, side, side, side * 2, (3, 6), (3, 7))
    for index, (row, col) in enumerate(plan.middles):
        earlier = sorted(plan.middles[:index], key=lambda to: abs(to[0] - row) + abs(to[1] - col))
        for other in earlier[:dice.choice((1, 1, 1, 1, 2))]:
            plan.join((row, col), other)
        if dice.random() < traps:
            patch = box(row - 1, col - 2, dice.randint(3, 4), dice.randint(3, 5))
            plan.scatter(plan.rooms.intersection(patch), 1, (TRAP,))
    plan.scatter(plan.rooms, 0.035, (-5, -12, -20, -30))
    plan.scatter(plan.corridors, 0.08, (-5, -12, -20, -30))
    plan.scatter(plan.rooms, 0.025, potions)
    grid, rules = plan.level(min(plan.middles, key=sum), max(plan.middles, key=sum), 60, None)
    del rules["max_hp"]
    return grid, rules


def lava_rooms(side, seed):
    grid, rules = trapped_rooms(side, seed)
    return grid, {**rules, "tiles": {TRAP: {"toll": -TRAP}, "default": "keep"}}


def halls(rooms, seed):
    """A square of halls of 5x5, joined in a tree with many loops. Half the doorways are guarded."""
    dice = random.Random(seed)
    side = 6 * rooms - 1
    grid = [[None if 5 in (row % 6, col % 6) else dice.choices((0, -5, 10), (981, 14, 5))[0]
             for col in range(side)] for row in range(side)]
    doorways = [(row, col) for row, col in box(0, 0, side, side) if {row % 6, col % 6} == {2, 5}]
    groups = {hall: hall for hall in box(0, 0, rooms, rooms)}
    for row, col in dice.sample(doorways, len(doorways)):
        one, other = groups[row // 6, col // 6], groups[(row + 1) // 6, (col + 1) // 6]
        if one != other or dice.random() < 0.15:
            grid[row][col] = dice.choice((0, 0, -5, -15))
            groups = {hall: one if group == other else group for hall, group in groups.items()}
    grid[0][0] = grid[-1][-1] = 0
    return json.dumps(grid), {"moves": "any"}


def guarded_tower(seed, floors):
    """Each monster leaves gold, a trader sells keys, and the boss's door asks for 20 kills."""
    tiles = {name: {**tile, "gives": {"gold": 1 + rank, "kills": 1}}
             for rank, name in enumerate(towers.MONSTERS) for tile in [towers.TILES[name]]}
    tiles["X"] = {**towers.TILES["X"], "needs": {"kills": 20}}
    tiles["%"] = {"hp": 200, "takes": {"gold": 12}, "gives": {"yellow": 2}}
    return towers.tower(seed, floors), {**towers.RULES, "tiles": {**towers.TILES, **tiles}}


def report_efforts(db, levels):
    efforts = 1, 10, 100
    heading("level", *(f"effort {effort}" for effort in efforts), "bound", "seconds")
    for name, (source, rules) in levels.items():
        runs = [timed(db, "SELECT json_array(best, bound) FROM dungeon_solve(?, ?)", source,
                      json.dumps({**rules, "effort": effort})) for effort in efforts]
        found = [json.loads(outcome) for _, outcome in runs]
        line(name, *(best or "none" for best, _ in found), found[-1][1], f"{runs[-1][0]:.1f}")


def run():
    db = connect()
    heading_of_levels()
    for side in (50, 70):
        report(db, f"{side}x{side} rooms with traps", [trapped_rooms(side, s) for s in range(20)])
    report(db, "the same, with traps as tolls", [lava_rooms(70, seed) for seed in range(5)])
    for side, count in ((70, 10), (100, 10), (150, 3)):
        report(db, f"{side}x{side} rooms, the most left from `hp` 100",
               [trapped_rooms(side, seed, (10, 25, 50), 0) for seed in range(count)], hp=100)
    report(db, "25x25 halls", [halls(25, seed) for seed in range(10)])
    tower, rules = guarded_tower(0, 10)
    report_efforts(db, {"10 floors with gold, least health": (tower, rules),
                        "the same, most left from `hp` 1500": (tower, {**rules, "hp": 1500})})
