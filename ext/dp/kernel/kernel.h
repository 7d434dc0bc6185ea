/*
** The hot loops: parsing rows of numbers, the sweep, and translating the characters of a map.
** Each has a portable form that handles every case, and a vector form for the usual ones. Both give
** the same results. The portable form for JSONB is its reader, read/grid/jsonb_grid.c.
*/
#ifndef DUNGEON_DP_KERNEL_KERNEL_H
#define DUNGEON_DP_KERNEL_KERNEL_H

#include "game/builder.h"

#define UNREACHABLE INT64_MAX

/*
** The sweep is the recurrence of dp/min_hp.c in a general form. It runs from the top left of a view
** to its bottom right, and keeps one row of values:
**
**     x = max(low, min(x above, x to the left) - sign * cell)
**
** x is UNREACHABLE on a wall, above `high`, or if both neighbours are. `seed` is the value above
** the first cell, and lies within low..high. The same loop serves four questions:
**
**     x                    view             sign   seed     low       high
**     health needed        goal to start     1     end_hp   alive_at  max_hp
**     minus health held    start to goal     1     -hp      -max_hp   -alive_at
**     least sum            start to goal    -1     0        no limit  no limit
**     minus greatest sum   start to goal     1     0        no limit  no limit
*/
typedef struct {
  Grid grid;
  int sign; /* 1 or -1 */
  i64 seed, low, high;
  bool wants_turns;
  i64 *table; /* if not NULL, receives every x, row by row */

  i64 last;       /* result: the x of the last cell */
  u8 *turns;      /* result: a bit for each cell; see sweep_came_from_left() */
  int strip_rows; /* how many rows were swept at once, which decides the order of `turns` */
} Sweep;

/* Within a strip of rows, each row lags one column behind the row above, and each step stores one
** bit for each row. */
static inline i64 sweep_turn_index(const Sweep *sweep, i64 row, i64 col) {
  i64 lanes = sweep->strip_rows;
  i64 lane = row & (lanes - 1);
  return (row - lane) * (sweep->grid.cols + lanes - 1) + (col + lane) * lanes + lane;
}

/* Whether the x to the left of a cell was less than the x above it. */
static inline bool sweep_came_from_left(const Sweep *sweep, i64 row, i64 col) {
  return bit_is_set(sweep->turns, sweep_turn_index(sweep, row, col));
}

/* For each ASCII character of a map, the index of its tile, or UNTRANSLATED, and its value. */
typedef struct {
  int8_t kinds[128], values[128];
  /* The same for a shuffle, which looks up only 16 entries. A character has the slot of its low
  ** four bits, in the first layer where that is free. Few maps need more than three layers. */
  struct TranslationLayer {
    int8_t characters[16], kinds[16], values[16];
  } layers[8];
  int layer_count;
} Translation;

enum { UNTRANSLATED = INT8_MAX };

static inline bool is_translated(const Translation *tables, u8 byte) {
  return byte < COUNT_OF(tables->kinds) && tables->kinds[byte] != UNTRANSLATED;
}

INTERNAL void translation_clear(Translation *tables);
/* The character must be ASCII, and not yet translated. */
INTERNAL void translation_add(Translation *tables, int8_t character, int8_t kind, int8_t value);

typedef struct Kernel {
  const char *name;
  /* Appends plain rows of numbers. The text runs from inside the first row to the closing bracket
  ** of the last, as in `1,2],[3,4]`. A single row may end in any of ] } ) CR and LF, and its cells
  ** may be separated by any of , ; space and tab. A result of false with no fault means that the
  ** text is unusual; some cells may have been added. */
  bool (*scan)(Builder *builder, Span rows, int comma);
  /* Appends as many further rows of a JSONB grid as it can, and returns the rest. The builder has
  ** the first row. This is NULL in a kernel that would be no faster than jsonb_grid.c. */
  Span (*scan_jsonb)(Builder *builder, Span rows);
  bool (*sweep)(Call *call, Sweep *sweep);
  /* Translates bytes up to the first that the tables lack, and returns how many. It may overwrite
  ** the output for the rest. */
  i64 (*translate)(const Translation *tables, Span bytes, u8 *kinds, u8 *values);
} Kernel;

/* Runs the scan, and leaves the builder as it was if the scan declines. */
HOT bool scan_rows(Builder *builder, Span rows, int comma) {
  const Coords before = {builder->rows, builder->cols};
  if (builder->call->kernel->scan(builder, rows, comma)) return true;
  builder_set_size(builder, before);
  return false;
}

/* Returns the best kernel for this processor, unless the environment has
** DUNGEON_KERNEL=portable. */
INTERNAL const Kernel *kernel_choose(void);

INTERNAL bool portable_scan(Builder *builder, Span rows, int comma);
INTERNAL bool portable_sweep(Call *call, Sweep *sweep);
INTERNAL i64 portable_translate(const Translation *tables, Span bytes, u8 *kinds, u8 *values);

static inline bool is_json_space(int c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

/* Steps over `c` and the white space before it, if they come next. */
HOT bool take_json_delimiter(Call *call, Span *text, int c) {
  while (is_json_space(span_peek(*text))) take_byte(call, text);
  if (span_peek(*text) != c) return false;
  text->at++;
  return true;
}

#endif
