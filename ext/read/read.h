/*
** Converts SQL values to grids, levels and rules, and back. A map of read/:
**
**   grid/     grids of numbers (JSON, JSONB, packed), character maps, and generated grids
**   pasted/   grids and maps pasted from source code: Python, C, Java, Go, Rust, MATLAB...
**   csv/      CSV, ESRI rasters, and the input files of programming contests
**   level/    rules, and levels made of tiles and floors
**   editor/   the files of the Tiled and LDtk level editors
**   legend.c  look-up tables from characters, fields or tile numbers to cells
**   advice.c  error messages for input that was passed to the wrong function
**
** Start at read_grid() in grid/grid.c. Two principles hold throughout. A fast path only accepts or
** declines, and leaves all syntax errors to the general parser. Input with two plausible readings
** is an error that names both, never a guess.
**
** A check_ function returns true if the input passes, and otherwise records an error.
*/
#ifndef DUNGEON_READ_READ_H
#define DUNGEON_READ_READ_H

#include "codec/utf.h"
#include "game/game.h"

/* Reads a grid of numbers in any format. The grid may point into the source's bytes. */
INTERNAL_HOT bool read_grid(Call *call, Source source, Grid *grid);

/* Reads a level's tiles, interpreting the source as the rule `tiles` requires. Without that rule,
** the things of an editor's file are only listed, by default in all its levels. The hero of the
** rules gains the items that fields name. */
INTERNAL bool read_layout(Call *call, Source source, Rules *rules, Layout *layout);
/* Fills in a game's grid and level, using the tiles that its rules define. */
INTERNAL bool read_level(Call *call, Source source, Game *game);

/* Lists the keys of `tiles` that match nothing in a game's editors' files, but nearly do. */
INTERNAL bool find_misspelt_keys(Call *call, const Game *game, Misspellings *found);

/* Parses rules, allowing only those in the set `taken`. The result points into the source and into
** the call's arena. */
INTERNAL bool read_rules(Call *call, Source source, unsigned taken, Rules *rules);

/* The write_ functions append to the call's output. */
INTERNAL bool write_json(Call *call, const Grid *grid);
INTERNAL void write_json_string(Call *call, Span text);
INTERNAL bool write_packed(Call *call, const Grid *grid);
/* Writes `rules` with `changes` merged in; either may be NULL. A change replaces the rule of the
** same name, or removes it if the change is null. */
INTERNAL bool write_rules(Call *call, const Source *rules, const Source *changes);

/* These let a caller reject an oversized result before building it. They return the length of one
** cell in JSON, and how many bytes the length limit leaves for cells after the punctuation. */
INTERNAL i64 json_cell_size(i64 value);
INTERNAL i64 json_room_for_cells(const Call *call, i64 rows, i64 cols);

/* dungeon_from_map(). */
INTERNAL bool read_map(Call *call, Source map, const Source *legend_source, Grid *grid);
/* dungeon_from_csv(). `legend_source` may be NULL, and so may `skip`, which holds the numbers of
** lines and columns to drop. */
INTERNAL bool read_csv(Call *call, Source csv, const Source *legend_source, const Coords *skip,
                       Grid *grid);
/* Returns true for a raster or for CSV with several columns of numbers, even if ambiguous. */
INTERNAL bool is_csv_of_numbers(Call *call, Span text);
/* Parses the argument skip in its form '[lines, columns]'. */
INTERNAL bool read_skip_pair(Call *call, Source source, Coords *skip);
/* dungeon_remap(). */
INTERNAL bool remap_grid(Call *call, Source source, const Source *legend_source, Grid *grid);

/* dungeon_find(). These fail unless exactly one cell matches. */
INTERNAL bool find_number(Call *call, const Grid *grid, i64 value, Coords *place);
INTERNAL bool find_text(Call *call, Source source, Span what, Coords *place);

/* The arguments of dungeon_random(). */
typedef struct {
  i64 rows, cols, low, high, seed;
} RandomGridSpec;
INTERNAL bool random_grid(Call *call, RandomGridSpec dice, Grid *grid);

/* The state of the aggregate dungeon_group_grid(), which receives cells in any order. Initialise it
** to zero. */
typedef struct {
  bool is_sparse; /* if so, the caller sets `rows`, `cols` and `fill` before adding cells */
  i64 rows, cols, fill;
  struct TableCell *cells;
  i64 count, capacity;
} CellTable;
INTERNAL bool cell_table_add(Call *call, CellTable *table, Coords place, i64 value);
INTERNAL bool cell_table_finish(Call *call, const CellTable *table, Grid *grid);

#endif
