-- Checks every level in a folder, for a game's CI. It prints `file: row, col: message` for each
-- fault, and the shell then exits with a failure. It needs the sqlite3 shell, which can read files:
--
--   sqlite3 -cmd '.load build/dungeon' -cmd '.param set :folder levels' < sql/recipes/check-folder.sql
--
-- docs/checking.md describes the parameters :folder, :rules, :types and :names.
.bail on
.mode list
.headers off

CREATE TEMP TABLE settings AS
SELECT *, coalesce(:types, 'txt map json tmx tmj ldtk world') AS types, coalesce(:names, '*') AS names,
       coalesce(json_type(dungeon_rules(readfile(rules_file)), '$.world'), 'false') <> 'false' AS is_whole
FROM (SELECT folder, coalesce(:rules, folder || '/rules.json5') AS rules_file
      FROM (SELECT rtrim(coalesce(:folder, 'levels'), '/') AS folder));

-- Tilesets and the like are no levels, but go with the editors' files in a bundle.
CREATE TEMP TABLE files AS
WITH listed AS (
  SELECT name, substr(name, length(folder) + 1) AS below,
         lower(substr(name, length(rtrim(name, replace(name, '.', ''))) + 1)) AS type
  FROM settings, fsdir(folder) WHERE mode & 0xF000 <> 0x4000),
opened AS MATERIALIZED (
  SELECT name, type, readfile(name) AS data, CAST(readfile(name) AS TEXT) AS text FROM settings, listed
  WHERE instr(' tsx tsj tx tj ldtkl json ' || types || ' ', ' ' || type || ' ')
    AND NOT (below GLOB '*/.*' OR below GLOB '*/backups/*' OR below GLOB '*/node_modules/*' OR below LIKE '%/readme.%'))
SELECT name, type, data, text,
       CASE WHEN type IN ('tsx', 'tsj', 'tx', 'tj', 'ldtkl') THEN 'shared'
            WHEN iif(json_valid(text), json_extract(text, '$.type'), NULL) IN ('tileset', 'template') THEN 'shared'
            WHEN NOT instr(' ' || types || ' ', ' ' || type || ' ') OR name NOT GLOB names THEN NULL
            WHEN type = 'world' THEN iif(is_whole, 'editor', NULL)
            WHEN type IN ('tmx', 'tmj', 'ldtk') OR instr(text, '"layers"') OR instr(text, '<map ') THEN 'editor'
            WHEN data IS NOT readfile(rules_file) THEN 'plain' END AS role
FROM settings, opened;

-- With the rule world, so do the maps that a Tiled world lists.
UPDATE files SET role = 'shared' WHERE EXISTS (
  SELECT * FROM files AS world, json_tree(iif(json_valid(world.text), world.text, NULL)) AS entry
  WHERE world.type = 'world' AND world.role = 'editor' AND entry.key = 'fileName'
    AND instr(files.name || '/', '/' || ltrim(entry.atom, './') || '/'));

-- Without it, an LDtk project has a row for each of its levels.
CREATE TEMP VIEW sources AS
WITH shared(bundled) AS MATERIALIZED (SELECT json_group_object(name, text) FROM files WHERE role = 'shared')
SELECT name, json_extract(part.value, '$.identifier') AS level,
       iif(role = 'editor', json_object('name', name, 'data', text, 'files', json(bundled)), data) AS source
FROM settings, shared, files LEFT JOIN json_tree(iif(files.type = 'ldtk' AND NOT is_whole AND json_valid(text), text, NULL)) AS part
  ON part.path GLOB '*.levels'
WHERE role <> 'shared';

CREATE TEMP TABLE faults AS
SELECT name || coalesce(' (' || level || ')', '') AS file,
       iif(c.floor > 0, 'floor ' || c.floor || ', ', '') || 'row ' || c.row || ', col ' || c.col || ': ' AS place,
       message || coalesce(' The route ' || route || ' shows how.', '') AS message
FROM settings, sources,
     dungeon_check(source, iif(level IS NULL, readfile(rules_file), dungeon_rules(readfile(rules_file), json_object('level', level)))) AS c
WHERE readfile(rules_file) NOT NULL;

-- A wrong path must not pass for a sound game.
INSERT INTO faults SELECT rules_file, NULL, 'The rules cannot be read.' FROM settings WHERE readfile(rules_file) IS NULL;
INSERT INTO faults SELECT folder, NULL, 'It holds no level.' FROM settings WHERE NOT EXISTS (SELECT * FROM sources);

SELECT file || ': ' || coalesce(place, '') || message FROM faults ORDER BY file, rowid;

.output stderr
SELECT 'Levels checked: ' || (SELECT count(*) FROM sources) || '. Faults: ' || count(*) || '.' FROM faults;

-- A failed statement is the only way in which SQL can make the shell fail.
CREATE TEMP TABLE verdict(faults CONSTRAINT "no level has a fault" CHECK (faults = 0));
INSERT INTO verdict SELECT count(*) FROM faults;
