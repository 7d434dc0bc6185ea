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
  const struct Legend *legend; /* translates each cell in the general parsers, or is NULL */
  u8 *cells;
  int width;
  i64 limit;           /* the greatest value that the width holds */
  i64 count, capacity; /* in cells */
  i64 rows, cols;      /* the size of the rows that are complete */
} Builder;

static inline Builder builder_for(Call *call) {
  return (Builder){.call = call, .width = 1, .limit = INT8_MAX};
}

/* Raises the capacity and the width to at least these. */
INTERNAL_HOT bool builder_reserve(Builder *builder, i64 capacity, int width);
INTERNAL bool builder_add_slowly(Builder *builder, i64 value);

/* This stores eight bytes whatever the width, to avoid a branch; the buffer has room to spare. A
** wall is stored as one below the least value of the width. */
HOT bool builder_add(Builder *builder, i64 value) {
  i64 limit = builder->limit;
  bool fits = (u64)value + (u64)limit <= 2 * (u64)limit;
  if (builder->count >= builder->capacity || !(fits | (value == WALL)))
    return builder_add_slowly(builder, value);
  store64(builder->cells + builder->count++ * builder->width, (u64)greatest(value, -limit - 1));
  return true;
}

/* Returns the coordinates of the next cell. */
static inline Coords builder_coords(const Builder *builder) {
  return (Coords){builder->rows, builder->count - builder->rows * builder->cols};
}

/* Keeps the first rows x cols cells as complete rows, and drops the rest. */
static inline void builder_set_size(Builder *builder, Coords size) {
  builder->rows = size.row;
  builder->cols = size.col;
  builder->count = size.row * size.col;
}

/* Fails if the row is empty, or not as long as the first. */
INTERNAL bool builder_end_row(Builder *builder);
INTERNAL_HOT bool builder_finish(Builder *builder, Grid *grid);

#endif
