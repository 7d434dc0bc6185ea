-- The two cells of each level whose removal changes it most. A cell that decides whether the level
-- can be won at all comes first. This is about the best route, whatever route the rules give.
WITH plain AS (SELECT name, grid, dungeon_rules(rules, '{"hp":null, "route":null}') AS rules FROM levels),
effects AS (
  SELECT name, i.row, i.col, i.value, best AS difficulty, i.if_empty,
         row_number() OVER (PARTITION BY name
                            ORDER BY abs(i.if_empty - best) DESC NULLS FIRST, i.row, i.col) AS rank
  FROM plain CROSS JOIN dungeon_solve(plain.grid, plain.rules) CROSS JOIN dungeon_impact(plain.grid, plain.rules) AS i
  WHERE status IN ('exact', 'unwinnable') AND i.exact AND i.if_empty IS NOT best)
SELECT name, row, col, value, difficulty, if_empty FROM effects WHERE rank <= 2 ORDER BY name, rank;
--> bridge|1|1|-10|12|2
--> bridge|2|1|6|12|15
--> cellar|1|0|-5|7|3
--> cellar|0|1|-3|7|4
--> lair|2|2|-80|101|21
--> lair|0|1|40|101|141
--> spring|0|2|-12|NULL|1
--> spring|1|1|-10|NULL|1
