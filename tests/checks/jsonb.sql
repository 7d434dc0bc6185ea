-- JSONB written by SQLite itself, which needs 3.45 or later. Prints ok.
WITH sizes(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM sizes LIMIT 200),
     grids(g) AS (SELECT json_set(dungeon_random(n, 1 + n * 7 % 150, -n * n * n, n, n), '$[0][#-1]', NULL)
                  FROM sizes)
SELECT iif(min(dungeon_json(jsonb(g)) = g)
           AND dungeon_json(jsonb('[[0x1F, +2, 5., .5e1, "7", null,],]')) = '[[31,2,5,5,7,null]]'
           AND dungeon_min_hp('[[-2,-3]]', jsonb_set(jsonb('{goal: [0, 0]}'), '$.alive_at', 0)) = 2
           AND dungeon_from_map('"é', jsonb('{"\"": 1, ''\xe9'': null}')) = '[[1,null]]'
           AND dungeon_json(jsonb('[[NaN]]')) = '[[null]]' AND dungeon_json(json('[[NaN]]')) = '[[null]]'
           AND dungeon_min_hp('[[-2]]', jsonb('{\u0061live_at: 0}')) = 2
           AND dungeon_error(jsonb('[1,2]')) LIKE '%not flat%',
           'ok', 'wrong')
FROM grids;
