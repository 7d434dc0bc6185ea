-- What release 0.2.0 added to the results that a database may store. Never edit this file: every
-- later build has to reproduce them, or users' indexes would break. They were worked out by hand.
CREATE TABLE levels(
  name TEXT PRIMARY KEY,
  level CHECK (dungeon_error(level, rules) IS NULL),
  rules TEXT,
  min_hp_then INTEGER,
  min_hp AS (dungeon_min_hp(level, rules)) STORED
);
CREATE INDEX by_difficulty ON levels(dungeon_min_hp(level, rules));

INSERT INTO levels VALUES
  ('map', '@m!' || char(10) || '#.m' || char(10) || '#MX',
   '{tiles: {"#": null, ".": 0, "@": "start", X: "goal", m: -4, M: -9, "!": 3}}', 6),
  ('rows', '["ab", "ca"]', '{tiles: {a: -1, b: -5, default: -2}}', 5),
  ('numbers', '[[7,-3,7]]', '{tiles: {7: -10, default: "keep"}}', 24),
  ('pasted', 'dungeon = [[-2,-3,3],[-5,-10,1],[10,30,-5]];', NULL, 7),
  ('goals', '[[-6,0,-1,-3]]', '{moves: "any", start: [0,1], goal: [[0,0],[0,3]]}', 5),
  ('diagonal', '[[-1,null,-9],[null,-2,-1]]', '{moves: "eight"}', 5),
  ('terrain', '[[9,-2,0,-8]]', '{moves: "any", start: [0,2], alive_at: 0, terrain: true}', 3),
  ('toll', 'k~@+X', '{moves: "any", tiles: {"@": "start", X: "goal", "~": {toll: 2},
     k: {gives: {key: 1}}, "+": {takes: {key: 1}}}}', 5),
  ('locked', 'k@++X', '{moves: "any", tiles: {"@": "start", X: "goal",
     k: {gives: {key: 1}}, "+": {takes: {key: 1}}}}', NULL),
  ('needs', 'b@~~X', '{moves: "any", tiles: {"@": "start", X: "goal",
     b: {gives: {boat: 1}, hp: -2}, "~": {needs: {boat: 1}}}}', 3),
  ('portal', '@O#OmX', '{moves: "any", tiles: {"@": "start", X: "goal", "#": null, O: "portal",
     m: -2}}', 3),
  -- With the sword from upstairs, the orc takes two hits and lands one blow.
  ('floors', 'Xo@>' || char(10, 10) || '</', '{moves: "any", hero: {attack: 5}, tiles: {
     "@": "start", X: "goal", ">": "next_floor", "<": "previous_floor", "/": {gives: {attack: 5}},
     o: {monster: {hp: 20, attack: 7}}}}', 8),
  -- 3 rounds of 2 blows of 9 - 5, and 4 for the armour, less the shield: 27. Then 2 rounds of 3: 5.
  ('fights', 'ab', '{moves: "any", hero: {attack: 12, defence: 5, shield: 1}, tiles: {
     a: {monster: {hp: 25, attack: 9, defence: 2, blows: 2, first_strike: true, armour_break: true}},
     b: {monster: {hp: 3, attack: 3, magic: true, solid: true}}}}', 33),
  -- The layer is 1, 2, 1, and the orc stands on the last.
  ('tmx', '<map width="3" height="1" tilewidth="8" tileheight="8">
     <tileset firstgid="1"><tile id="1" type="Lava"/></tileset>
     <layer name="Ground"><data encoding="base64" compression="zlib">eJxjZGBgYAJiRiAGAAAsAAU=</data></layer>
     <objectgroup name="Things"><object type="Orc" x="16" y="0" width="8" height="8"/></objectgroup>
   </map>', '{tiles: {Ground: -1, Lava: -4, Orc: -10}}', 17),
  ('tmj', '{"width": 2, "height": 1, "layers": [
     {"type": "tilelayer", "name": "Water", "width": 2, "height": 1, "data": [1, 1]},
     {"type": "tilelayer", "name": "Bridge", "width": 2, "height": 1, "data": [2, 2]}]}',
   '{tiles: {Water: null, Bridge: -3}}', 7),
  ('ldtk', '{"levels": [{"identifier": "A", "layerInstances": []}, {"identifier": "B", "layerInstances": [
     {"__identifier": "L", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 8,
      "intGridCsv": [0, 1, 2, 2]}]}]}', '{level: "B", tiles: {"": 0, 1: null, 2: -6}}', 13);

CREATE TABLE measures(
  name TEXT PRIMARY KEY,
  level, rules TEXT, free_rules TEXT,
  results_then TEXT,
  results AS (json_array(dungeon_min_sum(level, free_rules), dungeon_max_sum(level, rules),
    dungeon_count_routes(level, rules), dungeon_count_tours(level, rules),
    dungeon_round_trip_sum(level, rules))) STORED
);
INSERT INTO measures VALUES
  ('measured map', '["ab", "#c"]', '{tiles: {a: 1, b: 5, c: 2, "#": null}}',
   '{tiles: {a: 1, b: 5, c: 2, "#": null}, moves: "eight"}', '[3,8,1,1,8]'),
  ('free sum', '[[1,9,1,1,1],[1,1,1,null,1]]', NULL, '{moves: "any"}', '[8,14,1,0,14]');

CREATE TABLE imports(
  name TEXT PRIMARY KEY,
  text TEXT, legend TEXT,
  grid_then TEXT,
  grid AS (CASE name WHEN 'sized map' THEN dungeon_from_map(text, legend)
                     WHEN 'raster' THEN dungeon_from_csv(text, legend)
                     ELSE dungeon_remap(text, legend) END) STORED
);
INSERT INTO imports VALUES
  ('sized map', '1 4' || char(10) || '.#..', '{".": 0, "#": null}', '[[0,null,0,0]]'),
  ('raster', replace('ncols 3|nrows 1|NODATA_value -9999|1.25 -9999 0.04', '|', char(10)),
   '{default: {times: -10}}', '[[-13,null,0]]'),
  ('fractions', '[[0.29, -1.005]]', '{default: {times: 100}}', '[[29,-101]]');
