-- A tower whose floors are rows of a table. The sword is upstairs and the orc below, so he goes up and
-- comes back; with the sword he takes one blow of 7, not three.
CREATE TABLE storeys(number INTEGER PRIMARY KEY, map TEXT);
INSERT INTO storeys VALUES (0, 'Xo@>'), (1, '<./');

SELECT dungeon_min_hp(group_concat(map, char(10, 10)), '{moves: "any", hero: {attack: 5}, tiles: {
  "@": "start", "X": "goal", ".": 0, ">": "next_floor", "<": "previous_floor",
  "/": {gives: {attack: 5}}, "o": {monster: {hp: 20, attack: 7}}}}')
FROM (SELECT map FROM storeys ORDER BY number);
--> 8

-- Grids that are played one after another, with no way back. What each needs is what the one before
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
