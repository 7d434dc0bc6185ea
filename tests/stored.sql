-- A database as release 0.1.0 stored it. Never edit this file: every later build has to read these
-- packed grids and reproduce these results, or users' indexes would break. The results were worked
-- out by hand, and the bytes from the description of the format.
CREATE TABLE stored(
  name TEXT PRIMARY KEY,
  grid BLOB CHECK (dungeon_error(grid) IS NULL),
  rules TEXT,
  json_then TEXT, min_hp_then INTEGER, min_sum_then INTEGER, max_sum_then INTEGER,
  routes_then INTEGER, tours_then INTEGER, round_trip_then INTEGER, duo_then INTEGER,
  min_hp AS (dungeon_min_hp(grid, rules)) STORED
);
CREATE INDEX by_richness ON stored(dungeon_max_sum(grid), dungeon_json(grid));

INSERT INTO stored VALUES
  ('width 1', x'9D44474E010100000200000002000000817F80FB', NULL,
   '[[-127,127],[null,-5]]', 128, -5, -5, 1, 1, -5, -5),
  ('width 2', x'9D44474E010200000200000002000000FFFF80FF2C01CEFF', '{"max_hp":200}',
   '[[-1,-128],[300,-50]]', 2, -179, 249, 2, 0, 249, 171),
  ('width 4', x'9D44474E0104000001000000030000006079FEFF0000000000000080', '{"goal":[0,1]}',
   '[[-100000,0,null]]', 100001, NULL, NULL, 0, 0, NULL, NULL),
  ('width 8', x'9D44474E010800000200000001000000000000000100000000000000FEFFFFFF', '{"alive_at":0}',
   '[[4294967296],[-8589934592]]', 4294967296, -4294967296, -4294967296, 1, 1, -4294967296,
   -4294967296),
  ('free', x'9D44474E01010000010000000400000014FC00F1', '{"moves":"any","start":[0,2]}',
   '[[20,-4,0,-15]]', 5, 1, 1, 1, 1, 1, 5);
