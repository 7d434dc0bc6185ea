-- The least path down a triangle. Tilted, its rows are the diagonals of a square grid, and the
-- zeros that fill the other half lead every route on to the corner at no cost.
WITH triangle(rows) AS (VALUES ('[[4],[1,6],[9,8,2],[3,7,5,1]]'))
SELECT dungeon_min_sum(dungeon_group_grid(
  r.key - c.key, c.key, c.value, json_array_length(rows), json_array_length(rows), 0))
FROM triangle, json_each(rows) AS r, json_each(r.value) AS c;
--> 13
