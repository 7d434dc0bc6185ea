-- What release 0.2.0, commit c43ae10, was given to write written-by-0.2.0.db, after
-- PRAGMA page_size = 512 and its own sql/schema.sql. Some of the results that it stored are wrong.
INSERT INTO levels VALUES
  ('room', 'room = ["S..",' || char(10) || '        "##.",' || char(10) || '        "E.."]',
   '{moves:"any", tiles:{S:"start", E:"goal", "#":null, default:-1}}'),
  ('remark', '[[-10// a trap' || char(10) || ', -2]]', NULL),
  ('web', '[[-1' || char(160) || '250]]', NULL),
  ('wide', x'5B005B002D0033005D005D00', NULL),
  ('dos', '[[-4]]' || char(26), NULL),
  ('marked', CAST(char(65279, 65279) || '[[-5]]' AS BLOB), NULL),
  ('latin', CAST('<?xml version="1.0" encoding="ISO-8859-1"?><map width="1" height="1"><layer name="H' || x'F6' ||
     'hle"><data encoding="csv">1</data></layer></map>' AS BLOB), '{tiles:{"Höhle":-7}}'),
  ('mine', '<map width="3" height="1"><tileset firstgid="1" source="../art/rocks.tsx"/><layer name="Ground">' ||
     '<data encoding="csv">1,3,1</data></layer></map>', '{tiles:{Ground:0, Lava:-9}}'),
  ('capital', '<map width="1" height="1" tilewidth="16" tileheight="16"><objectgroup name="Things">' ||
     '<object type="Orc"/></objectgroup></map>', '{tiles:{Things:0, orc:-8}}'),
  ('moved', '<map width="2" height="2" tilewidth="16" tileheight="16"><objectgroup name="Traps" offsetx="16">' ||
     '<object/></objectgroup></map>', '{tiles:{"":0, Traps:-2}}');

CREATE TABLE sheets(name TEXT, csv TEXT);
CREATE INDEX sheets_by_need ON sheets(dungeon_min_hp(dungeon_from_csv(csv)));
INSERT INTO sheets SELECT column1, replace(column2, '|', char(10)) FROM (VALUES
  ('plain', '-1,-2|-3,-4'),
  ('labels', 'No.,a|1,-2|2,-5'),
  ('raster', 'ncols 2|nrows 1|NODATA_value -2147483647|-1.0 -2147483648'));
