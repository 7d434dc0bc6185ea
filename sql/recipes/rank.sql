-- Rank levels. One that is broken, lost or too hard has a row too, so none aborts the query.
-- A stored hp would make best the most health left, so it is taken out.
-- NULL sorts first in SQLite, which would make a hopeless level look easiest.
SELECT name, status, best, cause
FROM levels, dungeon_solve(levels.grid, iif(dungeon_error(levels.grid, levels.rules) NOT NULL, levels.rules,
                                            dungeon_rules(levels.rules, '{"hp":null}')))
ORDER BY best NULLS LAST, name;
--> cellar|exact|7|NULL
--> bridge|exact|12|NULL
--> lair|exact|101|NULL
--> cave-in|unwinnable|NULL|wall
--> spring|unwinnable|NULL|cap

-- The levels that a hero with 100 health can win, and the most that he has left. Under a lower cap
-- he starts with that. If the status is only winnable, he may have more left.
WITH starts AS (
  SELECT name, grid, rules,
         min(100, coalesce(CAST(json_extract(dungeon_rules(rules), '$.max_hp') AS INTEGER), 100)) AS hp
  FROM levels WHERE dungeon_error(grid, rules) IS NULL LIMIT -1)  -- the LIMIT makes it filter first
SELECT name, status, best FROM starts, dungeon_solve(starts.grid, dungeon_rules(starts.rules, json_object('hp', hp)))
WHERE status <> 'unwinnable' ORDER BY best DESC;
--> cellar|exact|128
--> bridge|exact|92
