-- A tower of floors, with health carried over. What a floor needs is what the floor before it
-- must end with, so fold end_hp from the top down. Adding up the floors' own needs is wrong, since
-- it forgets the health that is left over: here it gives 4 + 10 + 6 = 20.
CREATE TABLE floors(floor INTEGER PRIMARY KEY, grid TEXT);
INSERT INTO floors VALUES (1, '[[-3,8]]'), (2, '[[-9,4]]'), (3, '[[-1],[-4]]');

WITH RECURSIVE fold(floor, need) AS (
  SELECT max(floor) + 1, 1 FROM floors
  UNION ALL
  SELECT floors.floor, iif(need IS NULL, NULL, dungeon_min_hp(grid, json_object('end_hp', need)))
  FROM fold JOIN floors ON floors.floor = fold.floor - 1)
SELECT need FROM fold WHERE floor = 1;
--> 6
