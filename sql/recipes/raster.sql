-- The least starting charge on a raster of kWh a cell, with chargers from a table and a battery of
-- 2 kWh. All is scaled to Wh. The charger is worth the detour, though the way back costs as well.
CREATE TABLE chargers(y INTEGER, x INTEGER, kwh REAL);
INSERT INTO chargers VALUES (2, 0, 1.5);

WITH raster(grid) AS (SELECT dungeon_from_csv('
0.10,0.25,0.40
0.05,-9999,0.35
0.30,-9999,0.45
', '{"-9999": null, default: {times: -1000}}')),
     level(grid) AS (SELECT dungeon_group_grid(cell.row, cell.col, coalesce(round(kwh * 1000), cell.value))
                     FROM raster, dungeon_cells(raster.grid) AS cell
                     LEFT JOIN chargers ON y = cell.row AND x = cell.col)
SELECT best, route
FROM level, dungeon_solve(level.grid, '{moves: "any", terrain: true, alive_at: 0, max_hp: 2000}');
--> 250|DDUURRDD
