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
SELECT dungeon_render(map, '{moves: "any",
  tiles: {"#": null, ".": 0, S: "start", G: "goal", r: -3, o: -9, D: -15, "!": 25}}')
FROM crypt;

.print "\nA tower with keys (y, b), doors (Y, B), a sword, a shield and monsters (r, o, D).\n"
SELECT dungeon_render(readfile('docs/samples/tower.txt'), readfile('docs/samples/tower.json'));
