/* Bytes to grids, rules and legends, and grids back to bytes. */
#ifndef DUNGEON_READ_READ_H
#define DUNGEON_READ_READ_H

#include "codec/utf.h"
#include "game/game.h"

/* Reads a grid in any of its forms. The grid may borrow from the source. */
INTERNAL_HOT bool read_grid(Call *call, Source source, Grid *grid);

/* Reads a level as the rule `tiles` finds it stored. With no rules (NULL), an editor's file has all
** its levels read, and no cells. */
INTERNAL bool read_layout(Call *call, Source source, const Rules *rules, Layout *layout);
/* Gives a game its grid and its level, by the tiles of its rules. */
INTERNAL bool read_level(Call *call, Source source, Game *game);

/* Allows only the rules in `taken`. They borrow from the source, and from the call. */
INTERNAL bool read_rules(Call *call, Source source, unsigned taken, Rules *rules);

/* These append to the call's output. */
INTERNAL bool write_json(Call *call, const Grid *grid);
INTERNAL void write_json_string(Call *call, Span text);
INTERNAL bool write_packed(Call *call, const Grid *grid);
/* Either may be NULL. A change replaces the rule of its name, and one that is null removes it. */
INTERNAL bool write_rules(Call *call, const Source *rules, const Source *changes);

/* To refuse a grid before it is made: the bytes that a cell takes in JSON, and those that the limit
** on a result leaves for all cells. */
INTERNAL i64 json_cell_size(i64 value);
INTERNAL i64 json_room_for_cells(const Call *call, i64 rows, i64 cols);

/* Only CSV can do without a legend (NULL). `skip` has its lines and columns, or is NULL. */
INTERNAL bool read_map(Call *call, Source map, const Source *legend_source, Grid *grid);
INTERNAL bool read_csv(Call *call, Source csv, const Source *legend_source, const Coords *skip,
                       Grid *grid);
/* Whether text is a raster or several columns of numbers, even if those have two readings. */
INTERNAL bool is_csv_of_numbers(Call *call, Span text);
INTERNAL bool read_skip_pair(Call *call, Source source, Coords *skip);
INTERNAL bool remap_grid(Call *call, Source source, const Source *legend_source, Grid *grid);

/* The place of the one cell that is `value`, or that `what` spells. */
INTERNAL bool find_number(Call *call, const Grid *grid, i64 value, Coords *place);
INTERNAL bool find_text(Call *call, Source source, Span what, Coords *place);

typedef struct {
  i64 rows, cols, low, high, seed;
} Dice;
INTERNAL bool roll_grid(Call *call, Dice dice, Grid *grid);

/* A grid that arrives one cell at a time, in any order. It starts zeroed. */
typedef struct {
  bool is_sparse; /* then the caller sets the size and `fill` before the first cell */
  i64 rows, cols, fill;
  struct TableCell *cells;
  i64 count, capacity;
} CellTable;
INTERNAL bool cell_table_add(Call *call, CellTable *table, Coords place, i64 value);
INTERNAL bool cell_table_finish(Call *call, const CellTable *table, Grid *grid);

#endif
