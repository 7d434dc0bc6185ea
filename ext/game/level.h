/*
** A Level is what a game with the rule `tiles` has beyond its grid of numbers: the tile of each
** cell, the floors, and the stairs and portals between them. All floors lie in one grid, one below
** another with a row of walls between, so any algorithm on a grid works on them.
*/
#ifndef DUNGEON_GAME_LEVEL_H
#define DUNGEON_GAME_LEVEL_H

#include "base/hash.h"
#include "game/tile.h"

typedef struct {
  i64 top; /* its first row in the grid */
  i64 rows, cols;
  bool is_map;             /* its cells are named by code points, not by numbers */
  struct EditorFile *file; /* if not NULL, its cells are named by indexes into `stacks` */
  i64 depth;               /* which of that file's floors it is; only a world has several */
  bool is_in_world;
  bool is_infinite; /* its corners are only those of Tiled's chunks */
} Floor;

/* The things that share a cell in an editor's file. */
typedef struct {
  Tile tile;           /* what they do together */
  Span key;            /* the key in `tiles` of the topmost thing */
  Span once_key;       /* that of the topmost one that acts once, or a NULL span */
  const char *problem; /* why no cell may hold them, or NULL */
  int32_t below;       /* the stack that the topmost thing was added to, or -1 if it hides all */
  int32_t top;         /* the number of that thing's key, or -1 if it only covers the cell */
} Stack;

/* One of the editor's levels that make up a world. */
typedef struct {
  Span name;
  i64 floor;
  Coords corner, size; /* on that floor */
  Coords first;        /* what the editor calls its top left cell */
} WorldLevel;

/* A level as it is stored, before its cells have been looked up in `tiles`. */
typedef struct {
  Grid names; /* WALL for null, and outside the floors */
  Floor *floors;
  i64 floor_count;
  const Stack *stacks;
  i64 stack_count;
  /* For each cell, the moves from it that a thin wall stops; or NULL. It stops them both ways. */
  const MoveSet *thin_walls;
  WorldLevel *world_levels;
  i64 world_level_count;
  i64 large_thing_count;
} Layout;

/* Which of a file's levels to read. The rule `level` or `world` gives a name or a number. */
typedef struct {
  enum { PICK_THE_ONLY, PICK_BY_NAME, PICK_BY_NUMBER, PICK_ALL } way;
  Span name;
  i64 number;
  bool is_world; /* it picks a world, with all its levels */
} LevelPick;

/* A key of `tiles`, and the name in an editor's file that it may have been meant for. */
typedef struct {
  Span key, name;
} Misspelling;

typedef struct {
  Misspelling *at;
  i64 count;
} Misspellings;

/* Each pair of stairs or portals has two links, one in each direction. A tile's `to` makes one. */
typedef struct {
  Cell from, to;
} Link;

typedef struct {
  Layout layout;
  const Tile *tiles;
  i64 tile_count;
  Grid tile_indexes; /* the index of each cell's tile, or WALL */
  Link *links;       /* sorted by `from` */
  i64 link_count;
  NumberMap counters; /* a shop's cell -> the counter of its purchases, which its group shares */
  i64 counter_count;
  /* The cells of each large thing in turn, and for each thing, where its cells end. */
  const Cell *thing_cells;
  const int32_t *thing_ends;
  i64 large_thing_count;
  /* The first cell whose tile checks the inventory, gives an item, has a toll, has `enter`,
  ** `leave` or `to`, has a shop, or is shared, and the first beside a thin wall; or NO_CELL. */
  Cell first_lock;
  Cell first_pickup;
  Cell first_toll;
  Cell first_one_way;
  Cell first_shop;
  Cell first_shared;
  Cell first_thin_wall;
  bool has_start_tile, has_goal_tile; /* among the tiles, whether or not a cell is one */
} Level;

/* The level may be NULL, for a grid of numbers. */
HOT const Tile *tile_at(const Level *level, Cell cell) {
  static const Tile plain = {.role = IS_GROUND};
  i64 kind = level ? grid_nth(&level->tile_indexes, cell) : WALL;
  return kind == WALL ? &plain : &level->tiles[kind];
}

typedef struct {
  const Cell *at, *end;
} CellRange;

static inline CellRange cells_of_thing(const Level *level, i64 thing) {
  return (CellRange){level->thing_cells + level->thing_ends[thing - 1],
                     level->thing_cells + level->thing_ends[thing]};
}

/* Returns the number of the large thing that covers a cell and acts only once, or 0. */
HOT i64 shared_thing_at(const Level *level, Cell cell) {
  if (!HAS_LEVELS || !level || level->large_thing_count == 0) return 0;
  const Tile *tile = tile_at(level, cell);
  return tile->is_shared ? tile->large_thing : 0;
}

static inline bool has_floors(const Level *level) { return level && level->layout.floor_count > 1; }

/* Returns the cell that the link from a cell leads to, or NO_CELL. */
INTERNAL Cell linked_cell(const Level *level, Cell cell);

/* The layout may be NULL. Coordinates between floors belong to the floor above. */
INTERNAL Location location_of(const Layout *layout, Coords place);
INTERNAL bool is_on_a_floor(const Layout *layout, Coords place);

typedef struct {
  char text[192];
} ShortText;

/* Returns text such as "row 1, col 2", with the floor if there are several, and in a world with
** the editor's level and the place there. Use the result within one expression. */
INTERNAL ShortText describe_coords(const Layout *layout, Coords place);
/* Returns only the part for a world, such as ` (row 4, col 3 of level "Yard")`, or else "". */
INTERNAL ShortText describe_place_in_world(const Layout *layout, Location location);
/* Returns the character, number or topmost key of a cell, or "null". It may contain NUL. */
INTERNAL Span cell_name(const Layout *layout, Cell cell, ShortText *buffer);

/* Returns a copy whose tiles can be changed, with room for one more tile; or NULL on a fault. */
INTERNAL Level *copy_level(Call *call, const Level *original, Tile **tiles);
/* Gives one of those tiles a copy of its shop, whose purchases can be changed. Many stacks may
** share a shop, so `copied`, which starts zeroed, remembers the copies. Returns the copy if it is
** new, and otherwise NULL. */
INTERNAL Shop *copy_shop(Call *call, Tile *tiles, i64 index, NumberMap *copied);

#endif
