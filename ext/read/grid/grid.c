/*
** read_grid(): detects the format of a grid argument and calls its parser.
**
**     SELECT dungeon_min_hp('[[-2,3],[4,-5]]');                -- plain JSON: the kernel's scan
**     SELECT dungeon_min_hp('grid = {{-2, 3}, {4, -5}};');     -- other text: ../pasted/
**     SELECT dungeon_min_hp(jsonb('[[-2,3],[4,-5]]'));         -- jsonb_grid.c
**     SELECT dungeon_min_hp(dungeon_pack('[[-2,3],[4,-5]]'));  -- packed.c
**
** Text goes to the fast scan first, and to the general parser if the scan declines it. A BLOB that
** is neither packed nor JSONB is treated as text, which is how readfile() returns a file.
*/
#include "codec/jsonb.h"
#include "codec/text.h"
#include "dp/kernel/kernel.h"
#include "read/advice.h"
#include "read/grid/formats.h"

HOT void trim_json_end(Call *call, Span *text) {
  while (!span_is_empty(*text) && is_json_space(text->end[-1])) drop_last_byte(call, text);
}

/* Narrows `[[1,2],[3,4]]` to `1,2],[3,4]`, the form that the kernel's scan expects. Returns false
** if the text does not have two brackets at each end. */
HOT bool strip_outer_brackets(Call *call, Span *text) {
  for (int depth = 0; depth < 2; depth++) {
    trim_json_end(call, text);
    if (!take_json_delimiter(call, text, '[') || span_is_empty(*text) || text->end[-1] != ']')
      return false;
    if (depth == 0) text->end--;
  }
  return true;
}

/* The fast path. Returning false without a fault leaves the text to the general parser. */
HOT bool read_plain_json(Call *call, Span text, Grid *grid) {
  if (!strip_outer_brackets(call, &text)) return false;
  Builder builder = builder_for(call);
  if (call->kernel->scan(&builder, text, ',')) return builder_finish(&builder, grid);
  arena_free(call, builder.cells);
  return false;
}

bool is_binary(Span text) {
  for (i64 i = 0; i < least(span_size(text), 16); i++)
    if (text.at[i] < ' ' && !is_one_of(text.at[i], "\t\n\v\f\r")) return true;
  return false;
}

/* Handles text that the fast path declined. It may yet be plain JSON in another encoding. */
static bool read_text_slowly(Call *call, Source source, const struct Legend *legend, Grid *grid) {
  Span text;
  if (call->fault || !decode_text(call, source, &text)) return false;
  bool was_encoded = text.at != source.bytes.at;
  if (was_encoded && !legend && read_plain_json(call, text, grid)) return true;
  if (source.is_blob && is_binary(text))
    return call_fail(call, "the BLOB is not JSON text, whole JSONB or a packed grid (text in "
                           "UTF-16 needs its byte-order mark)");
  return !call->fault && read_pasted(call, text, legend, grid);
}

HOT bool read_text_grid(Call *call, Source source, const struct Legend *legend, Grid *grid) {
  return (!legend && read_plain_json(call, source.bytes, grid)) ||
         read_text_slowly(call, source, legend, grid);
}

/* Short text can have a valid JSONB header by chance, as `[[10]]` does. So a BLOB that fails as
** JSONB and could be text is parsed again as text. */
static bool read_jsonb_or_text(Call *call, Source source, Span rows, const struct Legend *legend,
                               Grid *grid) {
  if (read_jsonb_rows(call, rows, legend, grid)) return true;
  if (*source.bytes.at >= 0x80 || is_binary(source.bytes) || !call_forgive(call)) return false;
  return read_text_grid(call, source, legend, grid);
}

static bool read_blob_grid(Call *call, Source source, const struct Legend *legend, Grid *grid) {
  if (span_starts(source.bytes, PACKED_MAGIC)) return read_packed(call, source.bytes, grid);
  if (span_starts(source.bytes, "\223NUMPY"))
    return call_fail(call, "this is a NumPy .npy file: load it, and store json.dumps(a.tolist())");
  Span payload;
  JsonbType type = jsonb_whole(source.bytes, &payload);
  if (type == JSONB_ARRAY) return read_jsonb_or_text(call, source, payload, legend, grid);
  if (type == JSONB_OBJECT) return refuse_json_object(call, payload);
  return read_text_grid(call, source, legend, grid);
}

bool read_grid(Call *call, Source source, Grid *grid) {
  return source.is_blob ? read_blob_grid(call, source, NULL, grid)
                        : read_text_grid(call, source, NULL, grid);
}

bool read_grid_with_legend(Call *call, Source source, const struct Legend *legend, Grid *grid) {
  return source.is_blob ? read_blob_grid(call, source, legend, grid)
                        : read_text_grid(call, source, legend, grid);
}
