"""Seeded towers in the manner of Magic Tower: floors of 11 x 11, with keys, gems and fights."""

import json
import random

from free_movement import heading_of_levels, report
from harness import connect, heading, line, timed

SIDE = 11
MONSTERS = "abcdefgh"
TILES = {
    "#": None, ".": 0, "@": "start", ">": "next_floor", "<": "previous_floor",
    "!": 50, "%": 200, "/": {"gives": {"attack": 1}}, "]": {"gives": {"defence": 1}},
    "y": {"gives": {"yellow": 1}}, "Y": {"takes": {"yellow": 1}},
    "u": {"gives": {"blue": 1}}, "U": {"takes": {"blue": 1}},
    "X": {"is": "goal", "monster": {"hp": 150, "attack": 60, "defence": 5}},
    **{name: {"monster": {"hp": 30 + 6 * rank, "attack": 20 + 5 * rank, "defence": rank,
                          "first_strike": rank == 3, "magic": rank == 5}}
       for rank, name in enumerate(MONSTERS)},
}
RULES = {"moves": "any", "hero": {"attack": 10, "defence": 10, "yellow": 2}, "tiles": TILES}


def maze(dice):
    """The gaps between 6 x 6 corners that are opened: a tree, and two loops."""
    gaps = [(r, c) for r in range(SIDE) for c in range(SIDE) if (r + c) % 2]
    groups = {(r, c): (r, c) for r in range(0, SIDE, 2) for c in range(0, SIDE, 2)}
    opened, loops = [], 2
    for r, c in dice.sample(gaps, len(gaps)):
        one, other = groups[r - r % 2, c - c % 2], groups[r + r % 2, c + c % 2]
        if one != other or loops:
            loops -= one == other
            opened.append((r, c))
            groups = {corner: one if group == other else group for corner, group in groups.items()}
    return opened


def floor(dice, number, entrance, leaving):
    cells = [["#" if r % 2 or c % 2 else "." for c in range(SIDE)] for r in range(SIDE)]
    gaps = maze(dice)
    guards = MONSTERS[number // 3:][:3 + number // 3]
    things = [dice.choice(guards) for _ in range(11)] + list("YYYYYY" + "U" * (number % 2))
    for (r, c), thing in zip(dice.sample(gaps, len(gaps)), things + ["."] * len(gaps)):
        cells[r][c] = thing
    corners = [(r, c) for r in range(0, SIDE, 2) for c in range(0, SIDE, 2)]
    things = entrance + leaving + "yyyyy!!!" + ["/]u", "%/", "]u", "%/]"][number % 4]
    for (r, c), thing in zip(dice.sample(corners, len(things)), things):
        cells[r][c] = thing
    return "\n".join(map("".join, cells))


def tower(seed, floors):
    """A map with some 17 monsters and doors a floor."""
    dice = random.Random(seed)
    return "\n\n".join(floor(dice, n, "<" if n else "@", ">" if n + 1 < floors else "X")
                       for n in range(floors))


def report_gaps(db, floors, seeds):
    heading(f"{floors} floors, from `hp` 1500", "left", "bound", "seconds")
    for seed in seeds:
        seconds, found = timed(db, "SELECT json_array(best, bound) FROM dungeon_solve(?, ?)",
                               tower(seed, floors), json.dumps({**RULES, "hp": 1500}))
        line(f"seed {seed}", *json.loads(found), f"{seconds:.1f}")


def run():
    db = connect()
    heading_of_levels()
    for floors in (3, 5, 7):
        levels = [(tower(seed, floors), RULES) for seed in range(20 if floors < 7 else 10)]
        report(db, f"{floors} floors, the least health", levels)
        report(db, "the same, the most left from `hp` 1000", levels, hp=1000)
        if floors == 3:
            report(db, "the same, with `max_hp` 1200", levels, hp=1000, max_hp=1200)
    report_gaps(db, 10, range(3))
