/*
** Writes grids as canonical JSON, with no white space and with null for a wall. Also writes JSON
** strings.
**
**     SELECT dungeon_json('{{-2, +3}, {0x4, None}}');   -- [[-2,3],[4,null]]
*/
#include "base/host.h"
#include "read/read.h"

#define MAX_CELL_TEXT 24 /* including the punctuation after the cell */

static u8 *put_text(u8 *out, const char *text) {
  while (*text) *out++ = (u8)*text++;
  return out;
}

/* Returns the eight decimal digits of a number, one in each byte, with the first in the lowest.
** This is SWAR: each step splits every group of digits in two, dividing by means of a
** multiplication that is exact for the group's range. */
HOT u64 eight_digits(u64 number) {
  ASSERT(number < 100000000);
  u64 fours = number / 10000 | number % 10000 << 32;
  u64 high = (fours * 10486 >> 20) & 0x0000007F0000007F;
  u64 twos = high | (fours - 100 * high) << 16;
  high = (twos * 103 >> 10) & 0x000F000F000F000F;
  return high | (twos - 10 * high) << 8;
}

/* Writes a number below 10^8 without leading zeros. This and the following put_ functions may
** overwrite up to eight bytes past the pointer that they return. */
HOT u8 *put_first_digits(u8 *out, u64 number) {
  u64 digits = eight_digits(number);
  int zeros = lowest_bit(digits | 1ULL << 56) / 8;
  store64(out, (digits | EACH_BYTE('0')) >> 8 * zeros);
  return out + 8 - zeros;
}

static u8 *put_many_digits(u8 *out, u64 number) {
  const u64 group = 100000000;
  u64 unit = number / group < group ? group : group * group;
  for (out = put_first_digits(out, number / unit); unit > 1; unit /= group, out += 8)
    store64(out, eight_digits(number % unit / (unit / group)) | EACH_BYTE('0'));
  return out;
}

HOT u8 *put_cell(u8 *out, i64 value) {
  if (value == WALL) return put_text(out, "null");
  *out = '-';
  out += value < 0;
  u64 number = (u64)magnitude(value);
  return number < 100000000 ? put_first_digits(out, number) : put_many_digits(out, number);
}

i64 json_cell_size(i64 value) {
  u8 text[MAX_CELL_TEXT + 8];
  return put_cell(text, value) - text;
}

i64 json_room_for_cells(const Call *call, i64 rows, i64 cols) {
  return output_limit(call) - (rows * (cols + 2) + 1);
}

/* Writes cells, each followed by a comma. */
static u8 *put_cells(u8 *out, const u8 *cells, i64 count, int width) {
  for (const u8 *end = cells + count * width; cells < end; cells += width) {
    out = put_cell(out, cell_load(cells, width));
    *out++ = ',';
  }
  return out;
}

/* For a large grid of one-byte cells, formats all 256 values in advance. Each entry holds the text,
** and its length in the top byte. Returns NULL for any other grid. */
static const u64 *build_byte_table(const Grid *grid, u64 byte_table[256]) {
  if (grid->width > 1 || grid_cells(grid) < 512) return NULL;
  for (int byte = 0; byte < 256; byte++) {
    u8 text[16] = {0};
    const u8 *end = put_cells(text, &(u8){(u8)byte}, 1, 1);
    text[7] = (u8)(end - text);
    byte_table[byte] = load64(text);
  }
  return byte_table;
}

static u8 *put_cells_from_table(u8 *out, const u8 *cells, i64 count, const u64 *byte_table) {
  for (const u8 *end = cells + count; cells < end; cells++) {
    u64 entry = byte_table[*cells];
    store64(out, entry);
    out += entry >> 56;
  }
  return out;
}

/* The output is buffered, because one append for each cell would take most of the time. */
bool write_json(Call *call, const Grid *grid) {
  enum { CHUNK = 128 };
  ASSERT(grid->col_step == grid->width);
  u8 buffer[2 * CHUNK * MAX_CELL_TEXT + 16];
  u64 storage[256];
  const u64 *byte_table = build_byte_table(grid, storage);
  u8 *out = put_text(buffer, "[[");
  for (i64 row = 0; row < grid->rows; row++) {
    for (i64 col = 0; col < grid->cols; col += CHUNK) {
      if (out - buffer > CHUNK * MAX_CELL_TEXT) {
        output_write(call, (const char *)buffer, out - buffer);
        if (!call_work(call, out - buffer)) return false;
        out = buffer;
      }
      const u8 *cells = grid_address(grid, row, col);
      i64 count = least(CHUNK, grid->cols - col);
      out = byte_table ? put_cells_from_table(out, cells, count, byte_table)
                       : put_cells(out, cells, count, grid->width);
    }
    out = put_text(out - 1, row + 1 < grid->rows ? "],[" : "]]");
  }
  output_write(call, (const char *)buffer, out - buffer);
  return true;
}

void write_json_string(Call *call, Span text) {
  output_write(call, "\"", 1);
  while (!span_is_empty(text)) {
    const u8 *plain = text.at;
    while (span_peek(text) >= ' ' && *text.at != '"' && *text.at != '\\') take_byte(call, &text);
    output_write(call, (const char *)plain, text.at - plain);
    if (span_is_empty(text)) break;
    output_print(call, *text.at < ' ' ? "\\u%04x" : "\\%c", *text.at);
    take_byte(call, &text);
  }
  output_write(call, "\"", 1);
}
