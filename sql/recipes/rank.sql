-- Rank levels. One that is broken, lost or too hard has a row too, so none aborts the query.
-- NULL sorts first in SQLite, which would make a hopeless level look easiest.
SELECT name, status, best, cause FROM levels, dungeon_solve(levels.grid, levels.rules)
ORDER BY best NULLS LAST, name;
--> cellar|exact|7|NULL
--> bridge|exact|12|NULL
--> lair|exact|101|NULL
--> cave-in|unwinnable|NULL|wall
--> spring|unwinnable|NULL|cap

-- The levels that a hero with 100 health can win, and the most that he has left. Under a lower cap
-- he starts with that.
SELECT name, best
FROM levels, dungeon_solve(levels.grid, json_set(coalesce(levels.rules, '{}'), '$.hp',
                                                 min(100, coalesce(json_extract(levels.rules, '$.max_hp'), 100))))
WHERE best NOT NULL ORDER BY best DESC;
--> cellar|128
--> bridge|92
