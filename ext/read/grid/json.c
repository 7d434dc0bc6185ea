/* Grids as plain JSON: the way in to the kernel's scan. */
#include "dp/kernel/kernel.h"
#include "read/grid/grid_forms.h"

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
  if (call->kernel->scan(&builder, text, ',')) return builder_finish(&builder, grid);
  arena_free(call, builder.cells);
  return false;
}
