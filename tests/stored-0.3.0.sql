-- What release 0.3.0 added to the results that a database may store. Never edit this file: every
-- later build has to reproduce them, or users' indexes would break. They were worked out by hand.
-- That release wrote written-by-0.3.0.db from PRAGMA page_size = 512, its sql/schema.sql and this.
CREATE TABLE games(
  name TEXT PRIMARY KEY,
  level CHECK (dungeon_error(level, rules) IS NULL),
  rules TEXT,
  min_hp_then INTEGER,
  size_then TEXT,
  min_hp AS (dungeon_min_hp(level, rules)) STORED,
  size AS (dungeon_rows(level, rules) || 'x' || dungeon_cols(level, rules)) STORED
);
CREATE INDEX games_by_difficulty ON games(dungeon_min_hp(level, rules));

INSERT INTO games VALUES
  -- The potion lies beyond a ledge, from which there is no way back.
  ('ledge', '!<@mX', '{moves: "any", tiles: {"@": "start", X: "goal", m: -6, "!": 9,
     "<": {enter: "L", leave: "L"}}}', 7, '1x5'),
  ('teleporter', '@t#emX', '{moves: "any", tiles: {"@": "start", X: "goal", "#": null, m: -2,
     t: {to: "e"}, e: -1}}', 4, '1x6'),
  -- Three gold buy the potions of 4 and 5, but not the third.
  ('shop', '@$mX', '{moves: "any", hero: {gold: 3}, tiles: {"@": "start", X: "goal", m: -20,
     "$": {shop: {price: {gold: [1, 2, 3]}, offers: [{hp: [4, 5, 6]}]}}}}', 12, '1x4'),
  ('overrides', '@m>' || char(10, 10) || '<mmX', '{moves: "any", tiles: {"@": "start", X: "goal",
     ">": "next_floor", "<": "previous_floor", m: -1},
     overrides: [{floors: [1, 1], tiles: {m: -10}}, {at: [1, 0, 2], tile: -100}]}', 112, '3x4'),
  ('pasted map', 'room = ["S.m", "##E"]', '{tiles: {S: "start", E: "goal", "#": null, m: -5,
     ".": 0}}', 6, '2x3'),
  ('bundle', '{name: "maps/a.tmj", data: {width: 2, height: 1,
       tilesets: [{firstgid: 1, source: "../rocks.tsj"}], layers: [{type: "tilelayer", data: [1, 2]}]},
     files: {"rocks.tsj": {tiles: [{id: 0, type: "Sand"}, {id: 1, type: "Lava"}]}}}',
   '{tiles: {Sand: -1, Lava: -8}}', 10, '1x2'),
  -- The orc covers two cells, and hurts once.
  ('large thing', '<map width="3" height="1" tilewidth="8" tileheight="8"><objectgroup>
     <object name="Orc" x="8" width="16" height="8"/></objectgroup></map>',
   '{moves: "any", tiles: {"": 0, Orc: -7}}', 8, '1x3'),
  -- The lever, which lies behind the trap, opens the gate in the other level.
  ('world', '{levels: [
       {identifier: "West", worldX: 0, worldY: 0, layerInstances: [{__type: "Entities", __cWid: 3,
         __cHei: 1, __gridSize: 1, entityInstances: [
           {__identifier: "Lever", __grid: [0, 0],
            fieldInstances: [{__identifier: "target", __value: {entityIid: "g"}}]},
           {__identifier: "Trap", __grid: [1, 0], fieldInstances: [{__identifier: "harm", __value: 4}]},
           {__identifier: "Hero", __grid: [2, 0]}]}]},
       {identifier: "East", worldX: 3, worldY: 0, layerInstances: [{__type: "Entities", __cWid: 2,
         __cHei: 1, __gridSize: 1, entityInstances: [
           {__identifier: "Gate", iid: "g", __grid: [0, 0]}, {__identifier: "Exit", __grid: [1, 0]}]}]}]}',
   '{moves: "any", world: true, tiles: {Hero: "start", Exit: "goal", Gate: null,
     Lever: {opens: "{target}"}, Trap: "-{harm}"}}', 5, '1x5');

CREATE TABLE rule_sets(rules TEXT, strict_then TEXT, strict AS (dungeon_rules(rules, '{hp: null}')) STORED);
INSERT INTO rule_sets VALUES ('{max_hp: 0x20, hp: 5, moves: ''any''}', '{"max_hp":32,"moves":"any"}');
