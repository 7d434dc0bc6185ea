-- Weaken the -10 monster to -4, and list the levels that change. With <> in place of IS NOT,
-- a level that becomes winnable would be missed. This is for grids of values: with the rule tiles a
-- cell holds a tile, so those levels are skipped.
SELECT name, difficulty AS before, best AS after
FROM levels, dungeon_solve(
  dungeon_remap(iif(json_type(dungeon_rules(levels.rules), '$.tiles') IS NULL, levels.grid, NULL), '{"-10":-4, "default":"keep"}'),
  dungeon_rules(levels.rules, '{"hp":null}'))
WHERE status IN ('exact', 'unwinnable') AND best IS NOT difficulty ORDER BY name;
--> bridge|12|6
--> lair|101|95
--> spring|NULL|1
