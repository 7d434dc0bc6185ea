/*
** What a level of tiles has beyond a grid of numbers. Its floors lie in one grid, each below the
** last with a row of walls between, so all that walks on a grid can walk on them.
*/
#ifndef DUNGEON_GAME_LEVEL_H
#define DUNGEON_GAME_LEVEL_H

#include "game/moves.h"
#include "game/tile.h"

typedef struct {
  i64 top; /* its first row in the grid */
  i64 rows, cols;
  bool is_map;             /* its cells are named by code points, not by numbers */
  struct EditorFile *file; /* or by the numbers of their stacks, if it has one */
  bool is_infinite;        /* its corners are only those of Tiled's chunks */
} Floor;

/* The things in a cell of an editor's file. */
typedef struct {
  Tile tile;           /* what they do together */
  Span key;            /* in `tiles`, of the topmost */
  const char *problem; /* why no cell may hold them, or NULL */
} Stack;

/* A level as it is stored. */
typedef struct {
  Grid names; /* WALL for null, and outside the floors */
  Floor *floors;
  i64 floor_count;
  const Stack *stacks;
  i64 stack_count;
} Layout;

/* Which of a file's levels to read. The rule `level` gives a name or a number. */
typedef struct {
  enum { PICK_THE_ONLY, PICK_BY_NAME, PICK_BY_NUMBER, PICK_ALL } way;
  Span name;
  i64 number;
} LevelPick;

/* A place as users know it. */
typedef struct {
  i64 floor, row, col;
} Location;
enum { NO_FLOOR = -1 }; /* in a rule that names none */

/* Each pair of stairs or portals has two, one in each direction. */
typedef struct {
  Cell from, to;
} Link;

typedef struct {
  Layout layout;
  const Tile *tiles;
  i64 tile_count;
  Grid kinds;  /* the number of each cell's tile, or WALL */
  Link *links; /* sorted by `from` */
  i64 link_count;
  /* The first cell with such a tile, or NO_CELL. */
  Cell first_check; /* see tile_checks_inventory() */
  Cell first_pickup;
  Cell first_toll;
  bool has_start_tile, has_goal_tile; /* among the tiles, whether or not a cell is one */
} Level;

/* The level may be NULL, for a grid of numbers. */
HOT const Tile *tile_at(const Level *level, Cell cell) {
  static const Tile plain = {.role = IS_GROUND};
  i64 kind = level ? grid_nth(&level->kinds, cell) : WALL;
  return kind == WALL ? &plain : &level->tiles[kind];
}

static inline bool has_floors(const Level *level) { return level && level->layout.floor_count > 1; }

/* The other end of stairs or a portal, or NO_CELL. */
INTERNAL Cell linked_cell(const Level *level, Cell cell);

/* The layout may be NULL. A place outside the floors counts to the one above it. */
INTERNAL Location location_of(const Layout *layout, Coords place);
INTERNAL bool is_on_a_floor(const Layout *layout, Coords place);

typedef struct {
  char text[80];
} ShortText;

/* "row 1, col 2", after its floor if there are several. Use these within one expression. */
INTERNAL ShortText describe_coords(const Layout *layout, Coords place);
/* The character, number or topmost key of a cell, which is no wall. It may hold NUL. */
INTERNAL Span cell_name(const Layout *layout, Cell cell, ShortText *room);

#endif
