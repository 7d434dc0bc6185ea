-- The route of a least sum, in four directions. With the costs turned into harm, it is the route that
-- needs the least health, and with alive_at 0 that health is the sum.
WITH costs(grid) AS (VALUES ('[[1,9,1,1,2],[1,9,1,9,1],[1,1,1,9,1]]'))
SELECT best, route
FROM costs, dungeon_solve(dungeon_remap(costs.grid, '{default: {times: -1}}'), '{moves: "any", alive_at: 0}');
--> 12|DDRRUURRDD
