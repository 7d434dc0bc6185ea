-- A tour in the sqlite3 shell: make demo
.read sql/schema.sql
.mode column
.headers on
.nullvalue -

SELECT dungeon_version() AS version, dungeon_kernel() AS kernel;

.print "\nThe stored levels, easiest first. A level that cannot be won has no least health.\n"
SELECT name, dungeon_min_hp(grid, rules) AS min_hp, dungeon_route(grid, rules) AS route
FROM levels ORDER BY min_hp NULLS LAST;

.print "\ndungeon_solve says why, and what would help.\n"
.width 0 0 80
SELECT name, cause, reason FROM levels, dungeon_solve(levels.grid, levels.rules)
WHERE status = 'unwinnable';
.width 0 0 0

.print "\nThe route through the cellar, step by step and as a picture.\n"
SELECT p.* FROM levels, dungeon_path(levels.grid) AS p WHERE name = 'cellar';
.mode list
.headers off
.print
SELECT dungeon_render(grid) FROM levels WHERE name = 'cellar';

.print "\nA winding level from a character map, with free movement: fetch the potion, walk back.\n"
WITH crypt(map) AS (VALUES ('
S.r#!.
#.##r#
#....#
#o####
#..D.G
'))
SELECT dungeon_render(
  dungeon_from_map(map, '{"#":null, "r":-3, "o":-9, "D":-15, "!":25, "default":0}'),
  json_object('moves', 'any', 'start', json(dungeon_find(map, 'S')),
                              'goal', json(dungeon_find(map, 'G'))))
FROM crypt;
