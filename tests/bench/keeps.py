"""Seeded dungeons of rooms with small keys, a boss key and ledges, solved and checked."""

import json
import random
import statistics

import towers
from free_movement import heading_of_levels, report
from harness import connect, heading, line, timed

LEDGES = {(0, 1): "R", (1, 0): "D", (0, -1): "L", (-1, 0): "U"}
TILES = {
    "#": None, ".": 0, "@": "start", "m": -8, "!": 15,
    "X": {"is": "goal", "hp": -25, "needs": {"boss": 1}}, "b": {"gives": {"boss": 1}},
    "k": {"gives": {"key": 1}}, "+": {"takes": {"key": 1}},
    **{move: {"enter": move, "leave": move} for move in LEDGES.values()},
}
RULES = {"moves": "any", "tiles": TILES}


def spanning_tree(dice, rows, cols):
    """Each room, in the order of a random walk's first visits, and the room that it came from."""
    parents, room = {(0, 0): None}, (0, 0)
    while len(parents) < rows * cols:
        down, right = dice.choice(list(LEDGES))
        beside = (room[0] + down, room[1] + right)
        if 0 <= beside[0] < rows and 0 <= beside[1] < cols:
            parents.setdefault(beside, room)
            room = beside
    return parents


def keep(seed, rows, cols, doors, ledges):
    """Rooms of 3 x 3. Each key lies in a room that is visited before its door."""
    dice = random.Random(seed)
    parents = spanning_tree(dice, rows, cols)
    rooms = list(parents)
    cells = [["#" if r % 4 == 3 or c % 4 == 3 else "." for c in range(4 * cols - 1)]
             for r in range(4 * rows - 1)]
    corners = [(n, 4 * r + i, 4 * c + j)
               for n, (r, c) in enumerate(rooms) for i in (0, 2) for j in (0, 2)]

    def put(thing, before):
        r, c = dice.choice([(r, c) for n, r, c in corners if n < before and cells[r][c] == "."])
        cells[r][c] = thing

    locked = dice.sample(range(4, len(rooms)), doors)
    for number, (r, c) in enumerate(rooms[1:], 1):
        above = parents[r, c]
        cells[2 * (r + above[0]) + 1][2 * (c + above[1]) + 1] = (
            "+" if number in locked else dice.choice("..m"))
    walls = [(4 * r + 1 + 2 * down, 4 * c + 1 + 2 * right, move) for r, c in rooms
             for (down, right), move in LEDGES.items() if (r + down, c + right) in parents]
    for r, c, move in dice.sample([(r, c, m) for r, c, m in walls if cells[r][c] == "#"], ledges):
        cells[r][c] = move
    for number in locked:
        put("k", number)
    for thing in "b" + "!" * rows:
        put(thing, len(rooms) - 1)
    cells[1][1], cells[4 * rooms[-1][0] + 1][4 * rooms[-1][1] + 1] = "@", "X"
    return "\n".join(map("".join, cells))


def report_checks(db, name, levels):
    query = """SELECT json_array(total(kind = 'unsettled') = 0, total(route NOT NULL) > 0)
               FROM dungeon_check(?, ?)"""
    results = [timed(db, query, level, json.dumps(rules)) for level, rules in levels]
    times = [1000 * seconds for seconds, _ in results]
    settled, faulty = map(sum, zip(*(json.loads(found) for _, found in results)))
    line(name, f"{settled} of {len(levels)}", faulty,
         f"{statistics.median(times):,.1f}", f"{max(times):,.1f}")


def run():
    db = connect()
    kinds = {f"{rows * cols} rooms, {doors} doors, {ledges} ledges":
             [(keep(seed, rows, cols, doors, ledges), RULES) for seed in range(count)]
             for rows, cols, doors, ledges, count in
             ((6, 10, 8, 4, 100), (6, 10, 12, 6, 20), (6, 10, 16, 0, 20), (10, 12, 20, 10, 5))}
    heading_of_levels()
    for name, levels in kinds.items():
        report(db, name, levels)
    heading("checked", "settled", "with a soft lock", "median ms", "slowest ms")
    for name, levels in kinds.items():
        report_checks(db, name, levels)
    for floors in (2, 3, 10):
        report_checks(db, f"towers of {floors} floors",
                      [(towers.tower(seed, floors), towers.RULES) for seed in range(5)])
