/*
** The packed format, version 1, which is read in place without parsing.
**
**     SELECT dungeon_min_hp(dungeon_pack('[[-2,3],[4,-5]]'));
**
** Users store it in their databases, so it must never change. Integers are little-endian.
**
**     bytes 0-3   9D 44 47 4E        bytes 6-7    zero
**     byte 4      the version        bytes 8-15   rows and columns, 4 bytes each
**     byte 5      the cell width     then         the cells, as a Grid holds them
*/
#include "base/host.h"
#include "read/grid/formats.h"

enum { PACKED_VERSION = 1, AT_VERSION = 4, AT_WIDTH, AT_RESERVED, AT_ROWS = 8, AT_COLS = 12 };
enum { HEADER_SIZE = 16 };

bool read_packed(Call *call, Span bytes, Grid *grid) {
  const u8 *header = bytes.at;
  if (span_size(bytes) < HEADER_SIZE)
    return call_fail(call, "the packed grid is cut short, inside its header");
  if (header[AT_VERSION] != PACKED_VERSION)
    return call_fail(call, "the packed grid has format version %d, but this release reads only %d",
                     header[AT_VERSION], PACKED_VERSION);
  int width = header[AT_WIDTH];
  if (width != 1 && width != 2 && width != 4 && width != 8)
    return call_fail(call, "the packed grid has a cell width of %d, not 1, 2, 4 or 8", width);
  if (load16(header + AT_RESERVED) != 0)
    return call_fail(call, "the packed grid's reserved bytes, 6 and 7, are not zero");
  *grid =
      grid_over(header + HEADER_SIZE, width, load32(header + AT_ROWS), load32(header + AT_COLS));
  if (!grid_check_shape(call, grid->rows, grid->cols)) return false;
  i64 size = HEADER_SIZE + grid_cells(grid) * width;
  if (span_size(bytes) != size)
    return call_fail(call,
                     "the packed grid has %lld bytes, but its header (%lld x %lld) needs %lld",
                     span_size(bytes), grid->rows, grid->cols, size);
  return grid_check_sums(call, grid);
}

bool write_packed(Call *call, const Grid *grid) {
  i64 largest = 0;
  if (grid->width > 1 && !grid_largest(call, grid, &largest)) return false;
  int width = width_for(largest);
  u8 buffer[4096] = PACKED_MAGIC;
  buffer[AT_VERSION] = PACKED_VERSION;
  buffer[AT_WIDTH] = (u8)width;
  store_little_endian(buffer + AT_ROWS, 4, (u64)grid->rows);
  store_little_endian(buffer + AT_COLS, 4, (u64)grid->cols);
  i64 used = HEADER_SIZE;
  for (i64 i = 0; i < grid_cells(grid); i++, used += width) {
    if (used == sizeof buffer) {
      output_write(call, (const char *)buffer, used);
      if (!call_work(call, used)) return false;
      used = 0;
    }
    cell_store(buffer + used, width, grid_nth(grid, i));
  }
  output_write(call, (const char *)buffer, used);
  return true;
}
