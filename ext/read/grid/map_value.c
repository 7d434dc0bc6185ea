/* Tells apart the forms of one map: lines of text, or an array of rows in JSON or as code. */
#include "read/advice.h"
#include "read/grid/grid_forms.h"
#include "read/grid/lookalikes.h"
#include "read/grid/map.h"
#include "read/pasted/pasted_map.h"

static bool read_map_array(Builder *builder, Source source, Grid *grid) {
  Json json;
  Item array = {.kind = ITEM_ARRAY};
  return json_open(builder->call, "", source, &json, &array) &&
         read_map_rows(builder, builder->legend, &json, &array, grid) && json_close(&json);
}

static bool refuse_grid(Call *call, const Legend *legend, Span body) {
  Grid grid;
  if (has_unlisted(call, legend, body, "[[") && read_grid(call, (Source){body, false}, &grid))
    return call_fail(call, "the text is a grid of numbers, not a map: use dungeon_remap()");
  return call_forgive(call);
}

bool read_map_cells(Call *call, Source map, const Legend *legend, const Legend *known, Grid *grid) {
  Builder builder = builder_for(call);
  builder.legend = legend;
  if (is_jsonb_array(call, map)) return read_map_array(&builder, map, grid);
  Span text;
  if (!decode_text(call, map, &text)) return false;
  if (map.is_blob && !legend && is_binary(text))
    return call_fail(call, "the BLOB is not a grid or the text of a map (text in UTF-16 needs its "
                           "byte-order mark)");
  Span body = map_body(call, text, legend);
  if (!refuse_foreign_file(call, body) || !refuse_editor_file(call, body)) return false;
  StatedSizes sizes;
  if (begins_as_pasted_map(call, known, body))
    return pasted_map_to_json(call, known, body, &map, &sizes) &&
           read_map_array(&builder, map, grid) && check_stated_sizes(call, &sizes, grid);
  return refuse_grid(call, known, body) && refuse_lookalike(call, known, body) &&
         (legend || refuse_margin(call, body, " ", "take them out")) &&
         read_map_body(&builder, body, grid);
}

bool read_map(Call *call, Source map, const Source *legend_source, Grid *grid) {
  Legend legend;
  return read_legend(call, legend_source, KEYS_ARE_CHARACTERS, &legend) &&
         read_map_cells(call, map, &legend, &legend, grid);
}
