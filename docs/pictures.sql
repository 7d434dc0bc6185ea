-- Draws the pictures in pictures.md, checking.md and editors.md: make picture
SELECT 'docs/needs.svg: ' || writefile('docs/needs.svg',
  dungeon_svg('[[-2,-3,3],[-5,-10,1],[10,30,-5]]', '{show: "need", title: "The classic grid"}')) || ' bytes';

SELECT 'docs/locked.svg: ' || writefile('docs/locked.svg', dungeon_svg('
@..#!.+..#k.
.#.#.###.#..
k#...#.^.+.X
', '{moves: "any", title: "One key, two doors", tiles: {
  "#": null, ".": 0, "@": "start", "X": "goal", "!": 10, "^": -4,
  "k": {gives: {key: 1}}, "+": {takes: {key: 1}}}}')) || ' bytes';

WITH keep(level, rules) AS (SELECT readfile('docs/samples/keep/gatehouse.txt'), readfile('docs/samples/keep/rules.json5'))
SELECT 'docs/soft-lock.svg: ' || writefile('docs/soft-lock.svg', dungeon_svg(level,
  dungeon_rules(rules, json_object('route', route, 'title', 'Off the ledge without the boss key')))) || ' bytes'
FROM keep, dungeon_check(level, rules) WHERE tile = 'v';

SELECT 'docs/manor.svg: ' || writefile('docs/manor.svg',
  dungeon_svg(readfile('docs/samples/manor.ldtk'), readfile('docs/samples/manor.json5'))) || ' bytes';
