-- An example schema, with a few levels for the demo and the recipes.
-- A database like this needs the extension for most writes: see docs/schemas.md.

CREATE TABLE levels(
  name TEXT PRIMARY KEY,
  grid NOT NULL,
  rules TEXT,
  difficulty INTEGER AS (dungeon_min_hp(grid, rules)) STORED,  -- NULL if it cannot be won
  CONSTRAINT readable CHECK (dungeon_error(grid, rules) IS NULL)
);
CREATE INDEX levels_by_difficulty ON levels(difficulty);

INSERT INTO levels(name, grid, rules) VALUES
  ('cellar',  '[[-2,-3,3],[-5,-10,1],[10,30,-5]]',             NULL),
  ('bridge',  '[[0,-4,null],[-1,-10,null],[null,6,-3]]',       NULL),
  ('lair',    '[[-20,40,-90],[-60,-30,-70],[null,-10,-80]]',   NULL),
  ('spring',  '[[0,50,-12],[-3,-10,0],[-9,-4,-8]]',            '{"max_hp":15}'),
  ('cave-in', '[[0,null],[null,5]]',                           NULL);
