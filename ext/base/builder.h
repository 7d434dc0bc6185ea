/*
** A Builder collects a grid cell by cell, in the narrowest width that holds it so far.
**
**     Builder builder = builder_for(call);
**     builder_add(&builder, -2) && builder_end_row(&builder) && builder_finish(&builder, &grid)
*/
#ifndef DUNGEON_BUILDER_H
#define DUNGEON_BUILDER_H

#include "base/grid.h"

typedef struct {
  Call *call;
  const struct Legend *legend; /* through which a careful reader puts each cell, or NULL */
  u8 *cells;
  int width;
  i64 count, capacity; /* in cells */
  i64 rows, cols;      /* of the rows that have ended */
} Builder;

static inline Builder builder_for(Call *call) { return (Builder){.call = call, .width = 1}; }

/* Makes the capacity and the width at least these. */
INTERNAL_HOT bool builder_reserve(Builder *builder, i64 capacity, int width);
INTERNAL bool builder_add_slowly(Builder *builder, i64 value);

HOT bool builder_add(Builder *builder, i64 value) {
  if (builder->count < builder->capacity) {
    if (builder->width == 1 && value >= -INT8_MAX && value <= INT8_MAX) {
      builder->cells[builder->count++] = (u8)value;
      return true;
    }
    if (builder->width == 2 && value >= -INT16_MAX && value <= INT16_MAX) {
      store_little_endian(builder->cells + 2 * builder->count++, 2, (u64)value);
      return true;
    }
  }
  return builder_add_slowly(builder, value);
}

/* Where the next cell goes. */
static inline Place builder_place(const Builder *builder) {
  return (Place){builder->rows, builder->count - builder->rows * builder->cols};
}

/* Fails if the row is empty, or not as long as the first. */
INTERNAL bool builder_end_row(Builder *builder);
INTERNAL_HOT bool builder_finish(Builder *builder, Grid *grid);

#endif
