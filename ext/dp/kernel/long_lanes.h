/* Numbers in lanes of 64 bits, for the scans of long numbers and of JSONB: converting their digits,
** and storing them as cells. */
#ifndef DUNGEON_DP_KERNEL_LONG_LANES_H
#define DUNGEON_DP_KERNEL_LONG_LANES_H

#include "dp/kernel/vector.h"

#ifdef VECTOR_NAME

enum { LONG_LANES = VECTOR_BYTES / 8 };

/* Where cells go. The builder must have room for 16 bytes more than are stored. */
typedef struct {
  Bytes narrowing; /* the shuffle that packs together the low bytes of each pair of lanes */
  u8 *out;
  i64 width;
  u64 wall;
} CellWriter;

HOT VECTOR CellWriter cell_writer_for(const Builder *builder) {
  const int width = builder->width;
  int8_t indices[16];
  for (int i = 0; i < 16; i++) indices[i] = (int8_t)(i < width ? i : i + 8 - width);
  return (CellWriter){.out = builder->cells + builder->count * width,
                      .width = width,
                      .narrowing = load_table(indices),
                      .wall = ~(u64)builder->limit};
}

/* The last two arguments are masks. A wall's magnitude is 0. */
HOT VECTOR void write_cells(CellWriter *writer, Longs magnitudes, Longs is_negative,
                            Longs is_wall) {
  Longs values = ((magnitudes ^ is_negative) - is_negative) | (is_wall & writer->wall);
  Bytes cells = table_lookup((Bytes)values, writer->narrowing);
#pragma GCC unroll 2
  for (i64 pair = 0; pair < LONG_LANES / 2; pair++, writer->out += 2 * writer->width)
    memcpy(writer->out, (const u8 *)&cells + 16 * pair, 16);
}

HOT VECTOR i64 or_of_lanes(Longs values) {
  for (int lane = 1; lane < LONG_LANES; lane++) values[0] |= values[lane];
  return (i64)values[0];
}

#endif
#endif
