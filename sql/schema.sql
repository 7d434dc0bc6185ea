-- An example schema, with a few levels for the demo and the recipes. Triggers keep the difficulty, so
-- the extension is needed to write a level, but not to read, dump or restore: see docs/schemas.md.

CREATE TABLE levels(
  name TEXT PRIMARY KEY,
  grid NOT NULL,
  rules TEXT,
  difficulty INTEGER  -- the least health; NULL if it cannot be won, or the search did not settle it
);
CREATE INDEX levels_by_difficulty ON levels(difficulty);

CREATE TRIGGER rate_changed_level AFTER UPDATE OF grid, rules ON levels BEGIN
  -- This raises the error, with its cause, for a level that cannot be read.
  SELECT dungeon_min_hp(new.grid, new.rules) WHERE dungeon_error(new.grid, new.rules) NOT NULL;
  -- With the rule hp, best would be the most health left.
  UPDATE levels SET difficulty = (
    SELECT best FROM dungeon_solve(new.grid, dungeon_rules(new.rules, '{"hp":null}')) WHERE status = 'exact')
  WHERE rowid = new.rowid;
END;
CREATE TRIGGER rate_new_level AFTER INSERT ON levels BEGIN
  UPDATE levels SET rules = rules WHERE rowid = new.rowid;
END;

INSERT INTO levels(name, grid, rules) VALUES
  ('cellar',  '[[-2,-3,3],[-5,-10,1],[10,30,-5]]',             NULL),
  ('bridge',  '[[0,-4,null],[-1,-10,null],[null,6,-3]]',       NULL),
  ('lair',    '[[-20,40,-90],[-60,-30,-70],[null,-10,-80]]',   NULL),
  ('spring',  '[[0,50,-12],[-3,-10,0],[-9,-4,-8]]',            '{"max_hp":15}'),
  ('cave-in', '[[0,null],[null,5]]',                           NULL);
