-- The two cells of each level whose removal changes it most. A cell that decides whether the level
-- can be won at all comes first.
WITH effects AS (
  SELECT name, i.row, i.col, i.value, difficulty, i.if_empty,
         row_number() OVER (PARTITION BY name
                            ORDER BY abs(i.if_empty - difficulty) DESC NULLS FIRST, i.row, i.col) AS rank
  FROM levels, dungeon_impact(levels.grid, levels.rules) AS i
  WHERE i.exact AND i.if_empty IS NOT difficulty)
SELECT name, row, col, value, difficulty, if_empty FROM effects WHERE rank <= 2 ORDER BY name, rank;
--> bridge|1|1|-10|12|2
--> bridge|2|1|6|12|15
--> cellar|1|0|-5|7|3
--> cellar|0|1|-3|7|4
--> lair|2|2|-80|101|21
--> lair|0|1|40|101|141
--> spring|0|2|-12|NULL|1
--> spring|1|1|-10|NULL|1
