-- Checks every level in a folder, for a game's CI. It prints `file: row, col: message` for each
-- fault, and the shell then exits with a failure. It needs the sqlite3 shell, which can read files:
--
--   sqlite3 -cmd '.load build/dungeon' -cmd '.param set :folder levels' < sql/recipes/check-folder.sql
--
-- The rules are in the folder's rules.json5, or in the file that the parameter :rules names.
.bail on
.mode list
.headers off

CREATE TEMP TABLE settings AS
SELECT folder, coalesce(:rules, folder || '/rules.json5') AS rules_file
FROM (SELECT rtrim(coalesce(:folder, 'levels'), '/') AS folder);

-- Levels are maps, grids and editors' files. Tilesets and the like go with them in a bundle.
CREATE TEMP TABLE files AS
WITH typed AS (
  SELECT name, data, CAST(data AS TEXT) AS text, lower(replace(name, rtrim(name, replace(name, '.', '')), '')) AS type
  FROM settings, fsdir(folder)
  WHERE data NOT NULL AND data IS NOT readfile(rules_file)
    AND substr(name, length(folder) + 1) NOT GLOB '*/.*' AND name NOT GLOB '*/backups/*')
SELECT name, data, text, type,
       CASE WHEN type IN ('tmx', 'tmj', 'ldtk') OR type = 'json' AND instr(text, '"layers"') THEN 'editor'
            WHEN type IN ('tsx', 'tsj', 'tx', 'tj', 'ldtkl') OR type = 'json' AND instr(text, '"type"') THEN 'shared'
            WHEN type IN ('txt', 'map', 'json', 'csv') THEN 'plain' END AS role
FROM typed WHERE role NOT NULL;

-- An LDtk project has a row for each of its levels.
CREATE TEMP VIEW sources AS
WITH shared(bundled) AS MATERIALIZED (SELECT json_group_object(name, text) FROM files WHERE role = 'shared')
SELECT name, json_extract(part.value, '$.identifier') AS level,
       CASE WHEN role = 'editor' THEN json_object('name', name, 'data', text, 'files', json(bundled))
            WHEN files.type = 'csv' THEN dungeon_from_csv(data) ELSE data END AS source
FROM shared, files LEFT JOIN json_tree(iif(files.type = 'ldtk' AND json_valid(text), text, NULL)) AS part
  ON part.path GLOB '*.levels'
WHERE role <> 'shared';

CREATE TEMP TABLE faults AS
SELECT name || coalesce(' (' || level || ')', '') AS file,
       iif(c.floor > 0, 'floor ' || c.floor || ', ', '') || 'row ' || c.row || ', col ' || c.col || ': ' AS place,
       message || coalesce(' The route ' || route || ' shows how.', '') AS message
FROM settings, sources, dungeon_check(source, dungeon_rules(readfile(rules_file), json_object('level', level))) AS c
WHERE readfile(rules_file) NOT NULL;

-- A wrong path must not pass for a sound game.
INSERT INTO faults SELECT rules_file, NULL, 'The rules cannot be read.' FROM settings WHERE readfile(rules_file) IS NULL;
INSERT INTO faults SELECT folder, NULL, 'It holds no level.' FROM settings WHERE NOT EXISTS (SELECT * FROM sources);

SELECT file || ': ' || coalesce(place, '') || message FROM faults ORDER BY file, rowid;

CREATE TEMP TABLE verdict(faults CONSTRAINT "the levels have faults" CHECK (faults = 0));
INSERT INTO verdict SELECT count(*) FROM faults;
