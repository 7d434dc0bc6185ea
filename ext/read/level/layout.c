/*
** Tells apart the forms in which a level of tiles is stored: a grid of numbers, a character map,
** an editor's file, or an array of rows or of floors, in JSON or as code.
*/
#include "codec/jsonb.h"
#include "read/editor/editor.h"
#include "read/grid/grid_forms.h"
#include "read/grid/map.h"
#include "read/level/floor_arrays.h"
#include "read/level/stacks.h"
#include "read/pasted/pasted_map.h"

/* Quoted numbers are a grid. In plain brackets, the reader of arrays decides that by the tiles. */
static bool read_pasted_floors(LayoutReader *reader, Span body) {
  Call *call = reader->call;
  if (span_peek(after_indent(call, body)) != '[' &&
      read_number_floor(reader, (Source){body, false}))
    return true;
  Source json;
  StatedSizes sizes;
  return call_forgive(call) && pasted_map_to_json(call, reader->legend, body, &json, &sizes) &&
         read_array_floors(reader, json) && check_stated_sizes(call, &sizes, reader->floors.grids);
}

static bool read_floors(LayoutReader *reader, Source source) {
  Call *call = reader->call;
  if (is_jsonb_array(call, source)) return read_array_floors(reader, source);
  Span text;
  if (source.is_blob && jsonb_whole(source.bytes, &text) == JSONB_OBJECT &&
      *source.bytes.at >= 0x80 && begins_as_object(call, source))
    return read_editor_floor(reader, source);
  if (source.is_blob && span_starts(source.bytes, PACKED_MAGIC))
    return read_number_floor(reader, source);
  if (call->fault || !decode_text(call, source, &text)) return false;
  if (source.is_blob && is_binary(text)) return read_number_floor(reader, source);
  Span body = map_body(call, text, reader->legend);
  if (is_editor_text(reader, body)) return read_editor_floor(reader, (Source){body, false});
  if (begins_as_pasted_map(call, reader->legend, body)) return read_pasted_floors(reader, body);
  if (begins_as_json(reader, body)) return read_array_floors(reader, (Source){body, false});
  return read_text_floors(reader, text);
}

/* Any source is its own level 0, so one set of rules can serve a mixed table. */
static bool check_level_rule(Call *call, LevelPick pick, const Layout *layout) {
  for (i64 i = 0; i < layout->floor_count && call_work(call, 1); i++)
    if (layout->floors[i].file && layout->floors[i].file->stages->name.at) return true;
  return (pick.way != PICK_BY_NAME && pick.number == 0) ||
         call_fail(call, "rules: level picks a level of an LDtk project, and this source is none: "
                         "leave the rule out");
}

bool read_layout(Call *call, Source source, const Rules *rules, Layout *layout) {
  LayoutReader reader = {
      .call = call, .rules = rules, .tileset = rules ? rules->details->tileset : NULL};
  reader.legend = rules ? &reader.tileset->legend : NULL;
  if (!read_floors(&reader, source) ||
      (rules && reader.has_editor_floors && !stack_things(call, rules, &reader.floors)) ||
      !floors_finish(call, &reader.floors, layout))
    return false;
  return !rules || check_level_rule(call, rules->details->level, layout);
}
