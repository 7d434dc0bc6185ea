-- Check the routes that players took: whether each is legal, and how it ends.
CREATE TABLE plays(id INTEGER PRIMARY KEY, level TEXT, hp INTEGER NOT NULL, route TEXT NOT NULL);
INSERT INTO plays VALUES
  (1, 'cellar', 8, 'DDRR'), (2, 'cellar', 10, 'RDDR'), (3, 'cellar', 9, 'RRR'), (4, 'bridge', 50, 'RRDD');

WITH replays AS (
  SELECT id, grid, dungeon_rules(rules, json_object('hp', hp, 'route', route)) AS play
  FROM plays JOIN levels ON name = level)
SELECT id, CASE
  WHEN dungeon_error(grid, play) NOT NULL THEN 'illegal'
  WHEN dungeon_route(grid, play) NOT NULL THEN 'won'
  ELSE coalesce('lost at step ' || (SELECT max(step) FROM dungeon_play(grid, play)), 'met a wall')
END AS verdict
FROM replays ORDER BY id;
--> 1|won
--> 2|lost at step 2
--> 3|illegal
--> 4|met a wall
