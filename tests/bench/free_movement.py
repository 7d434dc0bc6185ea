"""Free movement, on seeded floors, mazes and dense random grids."""

import json
import random
import statistics

import floors
from harness import connect, heading, high_water, line, peak_bytes, timed

MAZE_RULES = {"moves": "any"}


def carve(side, dice):
    """A perfect maze by depth-first search, with a quarter of its walls then knocked out."""
    grid = [[None] * side for _ in range(side)]
    grid[0][0] = 0
    trail = [(0, 0)]
    while trail:
        row, col = trail[-1]
        around = [(row, col + 2), (row + 2, col), (row, col - 2), (row - 2, col)]
        unseen = [(r, c) for r, c in around
                  if 0 <= r < side and 0 <= c < side and grid[r][c] is None]
        if not unseen:
            trail.pop()
            continue
        r, c = dice.choice(unseen)
        grid[r][c] = grid[(r + row) // 2][(c + col) // 2] = 0
        trail.append((r, c))
    walls = [(r, c) for r in range(side) for c in range(side) if grid[r][c] is None]
    for r, c in dice.sample(walls, len(walls) // 4):
        grid[r][c] = 0
    return grid


def maze(side, monsters, potions, boss, seed):
    """The start is the top left, and the goal, with the boss, the last room."""
    dice = random.Random(seed)
    grid = carve(side, dice)
    last = (side - 1) // 2 * 2
    free = [(r, c) for r in range(side) for c in range(side)
            if grid[r][c] == 0 and (r, c) not in ((0, 0), (last, last))]
    for index, (r, c) in enumerate(dice.sample(free, monsters + potions)):
        grid[r][c] = dice.randint(-40, -5) if index < monsters else dice.randint(10, 50)
    grid[last][last] = -boss
    return json.dumps(grid), {**MAZE_RULES, "goal": [last, last]}


def dense(side, most, seed):
    dice = random.Random(seed)
    values = [value for value in range(-30, most + 1) if value != 0]
    return json.dumps([dice.choices(values, k=side) for _ in range(side)]), MAZE_RULES


def attempt(db, grid, rules, column):
    """The seconds that dungeon_solve takes, and its status."""
    return timed(db, f"SELECT status, {column} FROM dungeon_solve(?, ?)", grid, json.dumps(rules))


def heading_of_levels():
    heading("levels", "settled", "of those, lost", "median ms", "slowest ms", "peak MB")


def report(db, name, levels, column="route", **more_rules):
    held = peak_bytes(db, "SELECT 1")
    seconds, statuses = zip(*(attempt(db, grid, {**rules, **more_rules}, column)
                              for grid, rules in levels))
    peak = high_water()
    lost = statuses.count("unwinnable")
    line(name, f"{statuses.count('exact') + lost} of {len(statuses)}", lost,
         f"{statistics.median(seconds) * 1000:,.1f}", f"{max(seconds) * 1000:,.1f}",
         f"{(peak - held) / 1e6:,.1f}")


def report_floors(db):
    for side, boss in ((48, 40), (64, 80)):
        levels = [floors.rooms(side, boss, seed) for seed in range(200)]
        report(db, f"{side}x{side} rooms, boss -{boss}, `max_hp` 100", levels)
    report(db, "the same, the most left from `hp` 100", levels, hp=100)
    levels = [floors.corridor(seed) for seed in range(200)]
    report(db, "40x80 corridors, `max_hp` 60", levels)
    report(db, "the same, with `reason`", levels, "reason")
    report(db, "the same, the most left from `hp` 60", levels, hp=60)
    for potions in (1, 3):
        report(db, f"300x300 of harm, {potions} potion{'s' * (potions > 1)}",
               [floors.field(potions, seed) for seed in range(20)])


def run():
    db = connect()
    heading_of_levels()
    report_floors(db)
    for boss in (100, 300):
        report(db, f"31x31 maze, 250 monsters, 90 potions, boss -{boss}",
               [maze(31, 250, 90, boss, seed) for seed in range(50)])
    for boss in (100, 180):
        report(db, f"13x13 maze, 30 monsters, 15 potions, boss -{boss}, `max_hp` 200",
               [maze(13, 30, 15, boss, seed) for seed in range(200)], max_hp=200)
    report(db, "1000x1000 maze, 250,000 monsters", [maze(1000, 250000, 0, 100, 1)])
    report(db, "1000x1000, every cell -40..-5",
           [(timed(db, "SELECT dungeon_random(1000, 1000, -40, -5, 1)")[1], MAZE_RULES)])
    for most in (15, 8):
        for side in (8, 12, 16):
            report(db, f"{side}x{side}, every cell nonzero in -30..{most}",
                   [dense(side, most, seed) for seed in range(20)])
