-- Why each level that cannot be won is so, with the remedy and the cell to look at. The wall that is
-- named is one whose opening is enough.
SELECT name, cause, s.row, s.col, reason
FROM levels, dungeon_solve(levels.grid, levels.rules) AS s WHERE status = 'unwinnable' ORDER BY name;
--> cave-in|wall|0|1|Walls separate the start from the goal; opening row 0, col 1 would join them.
--> spring|cap|2|2|max_hp 15 is too low for this level: the least that wins is 19, from hp 1.
