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
