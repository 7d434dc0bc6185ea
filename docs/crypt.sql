-- Draws the picture in free-movement.md: make picture
WITH crypt(map) AS (VALUES ('
S..r.#..!..s..#.
.###.#.###.##.#!
.r.#.s.#.....s..
##.#.###.##.###.
!s...r.+.#..o#..
.###.###.#.#...#
..+#..o....#.#DG
'))
SELECT 'docs/crypt.svg: ' || writefile('docs/crypt.svg', dungeon_svg(
  dungeon_from_map(map, '{"#":null, "r":-4, "s":-9, "o":-16, "D":-30, "+":8, "!":20, "default":0}'),
  json_object('moves', 'any', 'max_hp', 40,
              'start', json(dungeon_find(map, 'S')), 'goal', json(dungeon_find(map, 'G'))))) || ' bytes'
FROM crypt;
