-- The cells that every winning route crosses, from 20 health. A route takes one cell of each
-- diagonal, and a cell is on some winning route when have >= need, so these are the cells that are
-- alone on their diagonal.
SELECT min(row) AS row, min(col) AS col
FROM levels, dungeon_cells(levels.grid, dungeon_rules(levels.rules, '{"hp":20}'))
WHERE name = 'bridge' AND have >= need
GROUP BY row + col HAVING count(*) = 1;
--> 0|0
--> 1|1
--> 2|1
--> 2|2

-- Under any rules, and from any health: the cells without which a level cannot be won. Here they
-- are the key, the start, the door and the goal.
SELECT row, col, tile FROM dungeon_impact('["k@.#", "#..#", "#.+X"]',
  '{moves: "any", tiles: {"#": null, ".": 0, "@": "start", "X": "goal",
                          "k": {gives: {key: 1}}, "+": {takes: {key: 1}}}}')
WHERE exact AND if_wall IS NULL;
--> 0|0|k
--> 0|1|@
--> 2|2|+
--> 2|3|X
