/* Grids as plain JSON: the way in to the kernel's scan, and the canonical form. */
#include "base/host.h"
#include "format/grid_forms.h"
#include "kernel/kernel.h"

HOT void trim_json_end(Call *call, Span *text) {
  while (!span_is_empty(*text) && is_json_space(text->end[-1])) drop_last_byte(call, text);
}

/* Narrows the text to what the scan takes, if it has two brackets at each end. */
HOT bool strip_frame(Call *call, Span *text) {
  for (int depth = 0; depth < 2; depth++) {
    trim_json_end(call, text);
    if (!take_json_mark(call, text, '[') || span_is_empty(*text) || text->end[-1] != ']')
      return false;
    if (depth == 0) text->end--;
  }
  return true;
}

bool read_plain_json(Call *call, Span text, Grid *grid) {
  if (!strip_frame(call, &text)) return false;
  Builder builder = builder_for(call);
  if (call->kernel->scan(&builder, text)) return builder_finish(&builder, grid);
  call_free(call, builder.cells);
  return false;
}

#define LONGEST_CELL 24 /* with the punctuation before it */

static char *put_text(char *out, const char *text) {
  while (*text) *out++ = *text++;
  return out;
}

static char *put_cell(char *out, i64 value) {
  if (value == WALL) return put_text(out, "null");
  char digits[LONGEST_CELL];
  char *first = digits + sizeof digits;
  *--first = 0;
  u64 rest = (u64)magnitude(value);
  do *--first = (char)('0' + rest % 10);
  while ((rest /= 10) != 0);
  *out = '-';
  return put_text(out + (value < 0), first);
}

bool write_json(Call *call, const Grid *grid) {
  char buffer[4096]; /* since an append for each cell would take most of the time */
  char *out = buffer;
  for (i64 row = 0; row < grid->rows; row++) {
    for (i64 col = 0; col < grid->cols; col++) {
      out = put_text(out, col > 0 ? "," : row > 0 ? "],[" : "[[");
      out = put_cell(out, grid_at(grid, row, col));
      if (out - buffer < (i64)sizeof buffer - LONGEST_CELL - 2) continue;
      output_write(call, buffer, out - buffer);
      if (!call_work(call, out - buffer)) return false;
      out = buffer;
    }
  }
  output_write(call, buffer, put_text(out, "]]") - buffer);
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
