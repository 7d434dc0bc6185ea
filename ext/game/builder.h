/*
** A Builder collects a grid cell by cell, in the narrowest width that holds it so far.
**
**     Builder builder = builder_for(call);
**     builder_add(&builder, -2) && builder_end_row(&builder) && builder_finish(&builder, &grid)
*/
#ifndef DUNGEON_GAME_BUILDER_H
#define DUNGEON_GAME_BUILDER_H

#include "game/grid.h"

typedef struct {
  Call *call;
  const struct Legend *legend; /* through which a careful reader puts each cell, or NULL */
  u8 *cells;
  int width;
  i64 limit;           /* of the width */
  i64 count, capacity; /* in cells */
  i64 rows, cols;      /* of the rows that have ended */
} Builder;

static inline Builder builder_for(Call *call) {
  return (Builder){.call = call, .width = 1, .limit = INT8_MAX};
}

/* Makes the capacity and the width at least these. */
INTERNAL_HOT bool builder_reserve(Builder *builder, i64 capacity, int width);
INTERNAL bool builder_add_slowly(Builder *builder, i64 value);

/* It stores eight bytes whatever the width, so as not to branch on that; the cells have room to
** spare. The wall of a width is what lies one below its least value. */
HOT bool builder_add(Builder *builder, i64 value) {
  i64 limit = builder->limit;
  bool fits = (u64)value + (u64)limit <= 2 * (u64)limit;
  if (builder->count >= builder->capacity || !(fits | (value == WALL)))
    return builder_add_slowly(builder, value);
  store64(builder->cells + builder->count++ * builder->width, (u64)greatest(value, -limit - 1));
  return true;
}

/* Where the next cell goes. */
static inline Coords builder_coords(const Builder *builder) {
  return (Coords){builder->rows, builder->count - builder->rows * builder->cols};
}

/* Takes its first cells for so many whole rows and columns, and drops the rest. */
static inline void builder_set_size(Builder *builder, Coords size) {
  builder->rows = size.row;
  builder->cols = size.col;
  builder->count = size.row * size.col;
}

/* Fails if the row is empty, or not as long as the first. */
INTERNAL bool builder_end_row(Builder *builder);
INTERNAL_HOT bool builder_finish(Builder *builder, Grid *grid);

#endif
