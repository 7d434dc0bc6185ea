-- Draws the README's picture: make picture
WITH tower(map) AS (VALUES ('
!Y..r.>
###.###
]B..#!y
###.#.#
y#..^^.
r#.###r
@...Y.!

/.o#y.<
##.###.
!Y...r.
###.###
!^^..Y!
###o###
>....r!

b.o#!#*
##.#Y#.
!#...#D
o#.###.
y..r.Y.
##.###o
<..^^^.
'))
SELECT 'docs/tower.svg: ' || writefile('docs/tower.svg', dungeon_svg(map, '{
  "moves": "any",
  "hero": {"attack": 10},
  "tiles": {
    "#": null, ".": 0, "@": "start", "*": "goal", ">": "next_floor", "<": "previous_floor",
    "!": 15, "^": -12,
    "y": {"gives": {"yellow key": 1}}, "Y": {"takes": {"yellow key": 1}},
    "b": {"gives": {"blue key": 1}},   "B": {"takes": {"blue key": 1}},
    "/": {"gives": {"attack": 8}},     "]": {"gives": {"defence": 4}},
    "r": {"monster": {"hp": 20, "attack": 6}},
    "o": {"monster": {"hp": 36, "attack": 10, "defence": 3}},
    "D": {"monster": {"hp": 48, "attack": 14, "defence": 12}}}}')) || ' bytes'
FROM tower;
