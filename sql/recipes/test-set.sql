-- Tests for a judge of the Dungeon Game, with cells within -1000..1000. List the sizes that you
-- want: from 3x3, 2x4 or 4x2 up to 200x200. The number of a test is its seed.
CREATE TEMP TABLE sizes(number INTEGER PRIMARY KEY, rows, cols);
INSERT INTO sizes(rows, cols) VALUES (3, 3), (3, 3), (20, 30), (20, 30), (200, 200), (200, 200);

-- Each grid is random, but for a monster beside the start that guards a greater potion, with a dead
-- end behind. In an odd test a boss on the goal makes the fight worth it, which the forward DP and
-- the greedy walk do not see. In an even test there is no boss, and only the richest route fights.
CREATE TEMP VIEW traps AS
WITH parts AS (
  SELECT number, rows, cols, number % 2 AS has_boss,
         iif(cols >= rows, '$[0][%d]', '$[%d][0]') AS edge,
         printf('$[%d][%d]', rows - 1, cols - 1) AS goal,
         dungeon_random(1, 3, 0, 150, -number) AS dice
  FROM sizes),
guarded AS (
  SELECT *, json_replace(dungeon_random(rows, cols, iif(has_boss, -9, -5), iif(has_boss, 2, 9), number),
                         printf(edge, 1), -200 - json_extract(dice, '$[0][0]'),
                         printf(edge, 2), 500 + json_extract(dice, '$[0][1]'),
                         printf(edge, 3), -1000) AS grid
  FROM parts)
SELECT number, iif(has_boss, json_replace(grid, goal, -1000 + json_extract(dice, '$[0][2]')), grid) AS grid
FROM guarded;

-- The extremes are the least and the greatest sizes and values. A potion on the goal catches a solution that
-- does not clamp there. The deepest dungeon needs 399,001 health, which is past 16 bits and past a
-- bound of 10000 on a search or for infinity.
CREATE TEMP VIEW extremes(position, grid) AS VALUES
  (1, '[[0]]'), (2, '[[1000]]'), (3, '[[-1000]]'), (4, '[[-3,-4],[-5,1000]]'),
  (5, json_replace(dungeon_random(1, 200, -1000, 100, 1), '$[0][199]', 1000)),
  (6, json_replace(dungeon_random(200, 1, -1000, 100, 2), '$[199][0]', 1000)),
  (7, dungeon_random(200, 200, -1000, -500, 3)), (8, dungeon_random(200, 200, -1000, -1000, 0)),
  (9, dungeon_random(200, 200, 1000, 1000, 0));

CREATE TEMP VIEW test_set AS
SELECT number, grid FROM traps
UNION ALL SELECT (SELECT coalesce(max(number), 0) FROM sizes) + position, grid FROM extremes;

SELECT number, grid, dungeon_min_hp(grid) AS answer FROM test_set LIMIT 2;
--> 1|[[-4,-350,601],[2,0,-1],[0,0,-980]]|735
--> 2|[[5,-244,617],[1,-1,4],[-3,0,4]]|1
