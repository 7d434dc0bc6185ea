-- Tune the nth level to need 10 + 5n health, each by the smallest change to one cell. This is for grids
-- of values: levels with the rule tiles, whose cells hold tiles, or with a given route are left alone.
-- The keys of the two tables keep the time in proportion to the number of levels.
CREATE TEMP TABLE targets(name TEXT PRIMARY KEY, hp INTEGER);
INSERT INTO targets
SELECT name, 10 + 5 * row_number() OVER (ORDER BY difficulty NULLS LAST, name) FROM levels
WHERE NOT EXISTS (SELECT 1 FROM json_each(dungeon_rules(levels.rules)) WHERE key IN ('tiles', 'route'));

-- With min(), SQLite takes the other columns from the row that has the least. A target that a level's
-- rules do not allow, such as one above its cap, would be an error, so that gets NULL for a grid, and no rows.
CREATE TEMP TABLE edits(name TEXT PRIMARY KEY, row, col, value, new_value, change);
INSERT INTO edits
WITH aims AS (
  SELECT name, grid, dungeon_rules(rules, json_object('hp', hp)) AS rules FROM levels JOIN targets USING (name))
SELECT name, t.row, t.col, t.value, t.new_value, min(abs(t.new_value - t.value))
FROM aims, dungeon_tune(iif(dungeon_error(aims.grid, aims.rules) IS NULL, aims.grid, NULL), aims.rules) AS t
WHERE t.exact GROUP BY name;

UPDATE levels SET grid = (
  SELECT json_set(dungeon_json(grid), printf('$[%d][%d]', row, col), new_value)
  FROM edits WHERE edits.name = levels.name)
WHERE name IN (SELECT name FROM edits);

-- No open cell can tune the cave-in, and the spring's cap is below its target.
SELECT name, hp, difficulty, row, col, value, new_value
FROM levels JOIN targets USING (name) LEFT JOIN edits USING (name) ORDER BY hp;
--> cellar|15|15|0|0|-2|-10
--> bridge|20|20|0|0|0|-8
--> lair|25|25|0|0|-20|56
--> cave-in|30|NULL|NULL|NULL|NULL|NULL
--> spring|35|NULL|NULL|NULL|NULL|NULL
