"""Seeded floors as designers make them. Each function returns a grid as JSON, and its rules."""

import json
import random


class Plan:
    """Rooms that do not touch, and corridors between their middles."""

    def __init__(self, dice, rows, cols, tries, heights, widths):
        self.dice = dice
        self.grid = [[None] * cols for _ in range(rows)]
        self.middles, self.rooms, self.corridors = [], set(), set()
        for _ in range(tries):
            height, width = dice.randint(*heights), dice.randint(*widths)
            top, left = dice.randint(0, rows - height), dice.randint(0, cols - width)
            if self.rooms.isdisjoint(box(top - 1, left - 1, height + 2, width + 2)):
                self.rooms.update(box(top, left, height, width))
                self.middles.append((top + height // 2, left + width // 2))

    def join(self, a, b):
        across = box(a[0], min(a[1], b[1]), 1, abs(a[1] - b[1]) + 1)
        down = box(min(a[0], b[0]), b[1], abs(a[0] - b[0]) + 1, 1)
        self.corridors.update(set(across + down) - self.rooms)

    def scatter(self, cells, share, values):
        for row, col in self.dice.sample(sorted(cells), round(share * len(cells))):
            self.grid[row][col] = self.dice.choice(values)

    def level(self, start, goal, boss, cap):
        for row, col in self.rooms | self.corridors:
            self.grid[row][col] = self.grid[row][col] or 0
        self.grid[start[0]][start[1]], self.grid[goal[0]][goal[1]] = 0, -boss
        return json.dumps(self.grid), {"moves": "any", "start": start, "goal": goal, "max_hp": cap}


def box(top, left, height, width):
    return [(top + row, left + col) for row in range(height) for col in range(width)]


def rooms(side, boss, seed):
    """Each room is joined to the nearest earlier one, and one in four to the next nearest too."""
    dice = random.Random(seed)
    plan = Plan(dice, side, side, side * side // 4, (3, 7), (3, 8))
    for index, (row, col) in enumerate(plan.middles):
        earlier = sorted(plan.middles[:index], key=lambda to: abs(to[0] - row) + abs(to[1] - col))
        for other in earlier[:dice.choice((1, 1, 1, 2))]:
            plan.join((row, col), other)
    plan.scatter(plan.rooms, 0.06, range(-30, -4))
    plan.scatter(plan.corridors, 0.3, range(-30, -4))
    plan.scatter(plan.rooms, 0.03, (10, 25, 25, 50))
    return plan.level(min(plan.middles, key=sum), max(plan.middles, key=sum), boss, 100)


def corridor(seed):
    """One corridor winds up and down through all rooms. A third of it is monsters."""
    plan = Plan(random.Random(seed), 40, 80, 200, (3, 5), (4, 8))
    stops = sorted(plan.middles, key=lambda at: (at[1] // 10, at[0] * (-1) ** (at[1] // 10)))
    for a, b in zip(stops, stops[1:]):
        plan.join(a, b)
    plan.scatter(plan.corridors, 1 / 3, (-4, -4, -4, -9, -9, -16, -30)[seed % 2:7 - seed % 2])
    floor = plan.rooms | plan.corridors
    plan.scatter(floor, 1.5 * len(stops) / len(floor), (-4, -9, 8, 8, 8, 20))
    return plan.level(stops[0], stops[-1], 0, 60)


def field(potions, seed):
    """300x300 cells of -9..-1, with potions of 60..300."""
    dice = random.Random(seed)
    grid = [dice.choices(range(-9, 0), k=300) for _ in range(300)]
    for row, col in dice.sample(box(0, 0, 300, 300)[1:-1], potions):
        grid[row][col] = dice.randint(60, 300)
    return json.dumps(grid), {"moves": "any"}
