-- Weaken the -10 monster to -4, and list the levels that change. With <> in place of IS NOT,
-- a level that becomes winnable would be missed.
SELECT name, difficulty AS before,
       dungeon_min_hp(dungeon_remap(grid, '{"-10":-4, "default":"keep"}'), rules) AS after
FROM levels WHERE after IS NOT difficulty ORDER BY name;
--> bridge|12|6
--> lair|101|95
--> spring|NULL|1
