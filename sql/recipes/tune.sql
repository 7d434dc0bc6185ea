-- Tune the nth level to need 10 + 5n health, each by the smallest change to one cell. This is for grids
-- of values: with the rule tiles a cell holds a tile, so those levels are left alone. Before SQLite
-- 3.42, the rules have to be strict JSON here.
CREATE TEMP TABLE targets AS
SELECT name, 10 + 5 * row_number() OVER (ORDER BY difficulty NULLS LAST, name) AS hp
FROM levels WHERE json_type(rules, '$.tiles') IS NULL;

-- With min(), SQLite takes the other columns from the row that has the least. A target above a
-- level's cap would be an error, so such a level gets NULL for a grid, and no rows.
CREATE TEMP TABLE edits AS
SELECT name, t.row, t.col, t.value, t.new_value, min(abs(t.new_value - t.value)) AS change
FROM levels JOIN targets USING (name),
     dungeon_tune(iif(hp > json_extract(levels.rules, '$.max_hp'), NULL, levels.grid),
                  json_set(coalesce(levels.rules, '{}'), '$.hp', hp)) AS t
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
