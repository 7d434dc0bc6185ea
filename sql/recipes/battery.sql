-- The least starting charge for a drive. Legs use charge, and a charger adds some, up to the
-- battery's capacity. Arriving empty is fine, hence alive_at 0. NULL: no charge is enough.
CREATE TABLE legs(position INTEGER PRIMARY KEY, kwh INTEGER);
INSERT INTO legs VALUES (0, -12), (1, 50), (2, -30), (3, 5), (4, -18);

WITH drive(grid) AS (SELECT dungeon_group_grid(0, position, kwh) FROM legs),
     batteries(capacity) AS (VALUES (40), (43), (60))
SELECT capacity, dungeon_min_hp(grid, json_object('alive_at', 0, 'max_hp', capacity))
FROM drive, batteries ORDER BY capacity;
--> 40|NULL
--> 43|12
--> 60|12
