"""Editors' files: listing and solving, at the usual size and at ten times that."""

import base64
import json
import random
import struct
import zlib

from harness import connect, expect, heading, line, peak_bytes, timed

LIST = "SELECT count(*) FROM dungeon_tiles(?) WHERE length(names) AND name = 'wall' AND row >= 0"
TILES = '{tiles: {"": 0, wall: null, Item: 5, Ground: -1}, level: 0}'
SOLVE = f"SELECT dungeon_min_hp(?, '{TILES}')"


def ldtk_level(rng, number, side, has_auto_tiles):
    """A level as LDtk saves it, and the number of its walls."""
    cells = [int(rng.random() < 0.2) for _ in range(side * side)]
    size = {"__cWid": side, "__cHei": side, "__gridSize": 16}
    drawn = [{"px": [i % side * 16, i // side * 16], "src": [16, 32], "f": 0, "t": 23,
              "d": [127, i], "a": 1} for i in range(side * side * has_auto_tiles)]
    items = [{"__identifier": "Item", "px": [16 * i, 16 * i], "__pivot": [0, 0], "width": 16,
              "height": 16, "fieldInstances": [{"__identifier": "type", "__value": "Apple"}]}
             for i in range(side)]
    layers = [{"__identifier": "Things", "__type": "Entities", **size, "entityInstances": items},
              {"__identifier": "Walls", "__type": "IntGrid", **size, "layerDefUid": 1,
               "intGridCsv": cells, "autoLayerTiles": drawn}]
    return {"identifier": f"Level_{number}", "layerInstances": layers}, sum(cells)


def ldtk_project(count, side, has_auto_tiles):
    rng = random.Random(1)
    levels, walls = zip(*(ldtk_level(rng, i, side, has_auto_tiles) for i in range(count)))
    values = [{"value": 1, "identifier": "wall"}]
    project = {"defs": {"layers": [{"uid": 1, "intGridValues": values}]}, "levels": levels}
    return json.dumps(project, separators=(",", ":")), sum(walls)


def tiled_map(rows, cols):
    rng = random.Random(1)
    cells = [1 + (rng.random() < 0.2) for _ in range(rows * cols)]
    data = base64.b64encode(zlib.compress(struct.pack(f"<{len(cells)}I", *cells))).decode()
    return (f'<map width="{cols}" height="{rows}"><tileset firstgid="1"><tile id="1" type="wall"/>'
            f'</tileset><layer name="Ground"><data encoding="base64" compression="zlib">{data}'
            '</data></layer></map>'), cells.count(2)


FILES = [
    ("LDtk, 35 levels of 32x32 with auto-layers", lambda: ldtk_project(35, 32, True)),
    ("the same, 350 levels", lambda: ldtk_project(350, 32, True)),
    ("LDtk, 60 levels of 100x100, bare IntGrids", lambda: ldtk_project(60, 100, False)),
    ("Tiled, 300x300 with zlib", lambda: tiled_map(300, 300)),
    ("the same, 3000x300", lambda: tiled_map(3000, 300)),
]


RANK = """
    WITH shared(files) AS MATERIALIZED (SELECT json_group_object(name, data) FROM tilesets)
    SELECT sum(best) FROM shared, maps,
      dungeon_solve(json_object('name', name, 'data', split, 'files', json(files)), ?1)"""
RANK_EMBEDDED = "SELECT sum(best) FROM maps, dungeon_solve(whole, ?1)"


def tileset(attributes=""):
    """256 tiles, each with a property and every fourth with a collision shape."""
    shape = '<objectgroup>\n <object id="1" x="0" y="0" width="16" height="16"/>\n</objectgroup>\n'
    tiles = "".join(
        f'<tile id="{i}">\n <properties>\n  <property name="harm" type="int" value="{i % 3}"/>\n'
        f' </properties>\n{shape * (i % 4 == 0)}</tile>\n' for i in range(256))
    return f'<tileset {attributes} tilewidth="16" tileheight="16">\n{tiles}</tileset>\n'


def fill_folder(db, maps, tilesets):
    """Maps of 40x40 tiles, each from two of the tilesets."""
    rng = random.Random(1)
    db.execute("CREATE TABLE tilesets(name, data)")
    db.execute("CREATE TABLE maps(name, split, whole)")
    db.executemany("INSERT INTO tilesets VALUES (?, ?)",
                   [(f"art/{i}.tsx", tileset()) for i in range(tilesets)])
    embedded = tileset('firstgid="1"') + tileset('firstgid="257"')
    for number in range(maps):
        cells = ",".join(str(rng.randint(1, 512)) for _ in range(40 * 40))
        external = "".join(f'<tileset firstgid="{first}" source="../art/{i}.tsx"/>'
                           for first, i in zip((1, 257), rng.sample(range(tilesets), 2)))
        texts = [f'<map width="40" height="40">{sets}<layer name="Ground"><data encoding="csv">'
                 f'{cells}</data></layer></map>' for sets in (external, embedded)]
        db.execute("INSERT INTO maps VALUES (?, ?, ?)", [f"maps/{number}.tmx", *texts])


def rank_folders(db):
    rules = '{tiles: {"harm=1": -1, "harm=2": -2, Ground: 0}}'
    heading("1,000 maps share", "kB of tilesets", "embedded, ms", "in bundles, ms", "ratio")
    for tilesets in (2, 8, 32):
        fill_folder(db, 1000, tilesets)
        pairs = [[timed(db, sql, rules) for sql in (RANK_EMBEDDED, RANK)] for _ in range(9)]
        runs = [min(side) for side in zip(*pairs)]
        expect("the bundles' sum", runs[1][1], runs[0][1])
        line(f"{tilesets} tilesets", f"{tilesets * len(tileset()) / 1000:,.0f}",
             *(f"{seconds * 1000:,.0f}" for seconds, _ in runs), f"{runs[1][0] / runs[0][0]:.2f}")
        db.execute("DROP TABLE tilesets")
        db.execute("DROP TABLE maps")


def world(count, side=50):
    """Levels in rows of ten. Each has a wall with a gate, whose lever lies behind a 2x2 monster."""
    def entity(name, row, col, size=1, **fields):
        return {"__identifier": name, "iid": f"{name}{number}", "__grid": [col, row],
                "px": [8 * col, 8 * row], "__pivot": [0, 0], "width": 8 * size, "height": 8 * size,
                "fieldInstances": [{"__identifier": k, "__value": v} for k, v in fields.items()]}

    cells = [int(col == 25 or (row in (0, 3) and col < 5) or (row < 3 and col == 0))
             for row in range(side) for col in range(side)]
    size = {"__cWid": side, "__cHei": side, "__gridSize": 8}
    levels = []
    for number in range(count):
        things = [entity("Gate", 20, 25, 2), entity("Orc", 1, 3, 2, damage=1 + number // 10),
                  entity("Lever", 1, 1, targets=[{"entityIid": f"Gate{number}"}])]
        levels.append({"identifier": f"Level_{number}", "worldX": number % 10 * side * 8,
                       "worldY": number // 10 * side * 8, "layerInstances": [
                           {"__type": "Entities", **size, "entityInstances": things},
                           {"__type": "IntGrid", **size, "intGridCsv": cells}]})
    return json.dumps({"levels": levels}, separators=(",", ":"))


def worlds(db):
    rules = """{moves: "any", world: true, start: [9, 9],
                tiles: {"": 0, 1: null, Gate: 0, Orc: "-{damage}", Lever: {opens: "{targets}"}}}"""
    load, solve = "SELECT dungeon_rows(?, ?)", "SELECT dungeon_min_hp(?, ?)"
    heading("a world of", "cells", "loading, ms", "peak MB", "solving, ms")
    for count in (10, 100, 900):
        text = world(count)
        expect("ten orcs of the first row", timed(db, solve, text, rules)[1], 11)
        loading, solving = (min(timed(db, sql, text, rules)[0] for _ in range(3))
                            for sql in (load, solve))
        extra = peak_bytes(db, load, text, rules) - peak_bytes(db, "SELECT 1")
        line(f"{count} levels", f"{count * 2500:,}", f"{loading * 1000:,.1f}", f"{extra / 1e6:.1f}",
             f"{solving * 1000:,.0f}")


def run():
    db = connect()
    heading("file", "MB", "listing, ms", "solving one level, ms", "peak MB")
    for name, make in FILES:
        text, walls = make()
        expect(name, timed(db, LIST, text)[1], walls)
        seconds = [min(timed(db, sql, text)[0] for _ in range(3)) for sql in (LIST, SOLVE)]
        extra = peak_bytes(db, LIST, text) - peak_bytes(db, "SELECT 1")
        line(name, f"{len(text) / 1e6:.2f}", *(f"{s * 1000:,.0f}" for s in seconds),
             f"{extra / 1e6:.1f}")
    print()
    rank_folders(db)
    worlds(db)
