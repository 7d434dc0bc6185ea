"""How time and memory grow when a level, or a file, has ten times as much of one thing."""

import json

from harness import connect, heading, line
from limits import cost

SOLVE = "best FROM dungeon_solve(?1, ?2) WHERE status = 'exact'"
CHECK = "1 WHERE NOT EXISTS (SELECT 1 FROM dungeon_check(?1, ?2))"
LIST = "count(*), ?2 FROM dungeon_tiles(?1) WHERE length(names)"
TOWER = {"#": None, ".": 0, "@": "start", "X": "goal", ">": "next_floor", "<": "previous_floor",
         "m": -1, "!": 2, "~": {"toll": 1}, "k": {"gives": {"key": 1}}, "+": {"takes": {"key": 1}},
         "o": {"monster": {"hp": 2, "attack": 1}}, "v": {"leave": "R"},
         "$": {"shop": {"offers": [{"hp": 1}]}}}


def rules(tiles, **more):
    return json.dumps({"moves": "any", "tiles": tiles, **more})


def tower(text):
    return text, rules(TOWER, hero={"attack": 1})


def portals(count):
    ends = range(3, 3 + count)
    row = [1, *(cell for end in ends for cell in (end, None, end)), 2]
    return json.dumps([row]), rules({1: "start", 2: "goal", **dict.fromkeys(ends, "portal")})


def tmx(cols, inside, more=""):
    text = f'<map width="{cols}" height="1" tilewidth="1" tileheight="1" {more}>{inside}</map>'
    return text, rules({"L": -1})


def objects(count):
    each = (f'<object name="n{i}" x="{i}" y="0"/>' for i in range(count))
    return tmx(count, f'<objectgroup name="L">{"".join(each)}</objectgroup>')


def classes(count):
    tiles = "".join(f'<tile id="{i}" type="c{i}"/>' for i in range(count))
    cells = ",".join(str(i + 1) for i in range(count))
    return tmx(count, f'<tileset firstgid="1">{tiles}</tileset>'
                      f'<layer name="L"><data encoding="csv">{cells}</data></layer>')


def chunks(count):
    each = (f'<chunk x="{i}" y="0" width="1" height="1">1</chunk>' for i in range(count))
    return tmx(1, f'<layer name="L"><data encoding="csv">{"".join(each)}</data></layer>',
               'infinite="1"')[0], rules({"L": -1}, start=[0, 0], goal=[0, count - 1])


def entities(count):
    things = [{"__identifier": f"e{i}", "px": [i, 0], "__pivot": [0, 0], "width": 1, "height": 1,
               "defUid": i} for i in range(count)]
    layer = {"__identifier": "L", "__type": "Entities", "__cWid": count, "__cHei": 1,
             "__gridSize": 1, "entityInstances": things}
    return json.dumps({"defs": {"entities": [{"uid": i} for i in range(count)]},
                       "levels": [{"layerInstances": [layer]}]}), rules({"L": -1})


def overrides(count):
    entries = [{"at": [0, col], "tile": -1 - col % 9} for col in range(count)]
    return "." * count, rules({".": 0}, overrides=entries)


def polygons(count):
    each = (f'<object x="{2 * i}"><polygon points="0,0 2,0 2,1 1,0.8 0,1"/></object>'
            for i in range(count))
    return tmx(2 * count, f'<objectgroup name="L">{"".join(each)}</objectgroup>')


def teleporters(count):
    each = (f'<object id="{i + 1}" x="{2 * i}"><properties>'
            f'<property name="next" type="object" value="{(i + 1) % count + 1}"/>'
            '</properties></object>' for i in range(count))
    text = tmx(2 * count - 1, f'<objectgroup name="L">{"".join(each)}</objectgroup>')[0]
    return text, rules({"": None, "L": {"to": "{next}"}})


def templates(count):
    each = (f'<object template="{i}.tx" x="{i}"/>' for i in range(count))
    text, given = tmx(count, f'<objectgroup name="L">{"".join(each)}</objectgroup>')
    files = {f"{i}.tx": f'<template><object name="n{i}"/></template>' for i in range(count)}
    return json.dumps({"name": "a.tmx", "data": text, "files": files}), given


def plain(count, given):
    return json.dumps([[-1] * 100] * (count // 100)), given


SHAPES = [
    ("floors", 5000, SOLVE, lambda n: tower("@m>\n\n" + "<m>\n\n" * n + "<mX")),
    ("portals", 10000, SOLVE, portals),
    ("keys and doors in a row", 1000, SOLVE, lambda n: tower("@" + "k+" * n + "X")),
    ("fights and potions in a row", 1000, SOLVE, lambda n: tower("@" + "oo!" * n + "X")),
    ("tolls in a row", 100000, SOLVE, lambda n: tower("@" + "~" * n + "X")),
    ("ledges in a row", 10000, SOLVE, lambda n: tower("@" + "vm" * n + "X")),
    ("shops in a row", 100, SOLVE, lambda n: tower("@" + "$mm" * n + "X")),
    ("overrides", 10000, SOLVE, overrides),
    ("ledges, checked", 10000, CHECK, lambda n: tower("@" + "vm" * n + "X")),
    ("keys and doors, checked", 100, CHECK, lambda n: tower("@" + "k+" * n + "X")),
    ("Tiled objects", 10000, SOLVE, objects),
    ("the same, listed", 10000, LIST, objects),
    ("Tiled classes", 10000, SOLVE, classes),
    ("Tiled chunks", 10000, SOLVE, chunks),
    ("Tiled polygons", 10000, SOLVE, polygons),
    ("teleporters with fields", 10000, SOLVE, teleporters),
    ("templates in a bundle", 10000, SOLVE, templates),
    ("LDtk entities", 10000, SOLVE, entities),
    ("a judge's cases", 50000, "count(grid), ?2 FROM dungeon_cases(?1)",
     lambda n: (f"{n}\n" + "1 2\n3 4\n" * n, None)),
    ("cells of an ESRI raster", 500000, "length(dungeon_from_csv(?1, ?2))",
     lambda n: (f"ncols 100\nnrows {n // 100}\n" + ("0.5 " * 100 + "\n") * (n // 100),
                "{default: {times: -10}}")),
    ("cells, `dungeon_impact`", 20000, "max(if_empty + if_wall) FROM dungeon_impact(?1, ?2)",
     lambda n: plain(n, None)),
    ("cells, `dungeon_tune`", 20000, "count(new_value) FROM dungeon_tune(?1, ?2)",
     lambda n: plain(n, "{hp: 50}")),
]


def run():
    db = connect()
    heading("ten times the", "from", "ms", "time grows by", "memory by")
    for name, count, call, make in SHAPES:
        before, after = (cost(db, call, *make(size)) for size in (count, 10 * count))
        line(name, f"{count:,}", f"{before[0] * 1000:.1f}",
             *(f"{large / small:.0f}" for small, large in zip(before, after)))
