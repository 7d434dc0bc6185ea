/* Reads floors in the forms that can stand alone. */
#include "read/level/floor_forms.h"
#include "read/editor/editor.h"
#include "read/grid/lookalikes.h"
#include "read/grid/map.h"

bool read_number_floor(LayoutReader *reader, Source source) {
  Grid grid;
  return read_grid(reader->call, source, &grid) &&
         floors_add(reader->call, &reader->floors, grid, (Floor){.is_map = false});
}

static bool read_map_floors(LayoutReader *reader, Span text) {
  Call *call = reader->call;
  Span body = map_body(call, text, reader->legend);
  if (!refuse_lookalike(call, reader->legend, body)) return false;
  for (i64 first = reader->floors.count; !span_is_empty(body);) {
    Grid grid;
    if (!take_map_floor(call, &body, reader->legend, &grid)) {
      if (first == 0 && reader->floors.count > 0) add_floor_to_error(reader);
      return false;
    }
    if (!floors_add(call, &reader->floors, grid, (Floor){.is_map = true})) return false;
  }
  return true;
}

bool read_editor_floor(LayoutReader *reader, Source source) {
  static const u8 wall = 0x80;
  Call *call = reader->call;
  const Rules *rules = reader->rules;
  EditorFile *file = arena_zeroed(call, 1, sizeof *file);
  Grid grid = grid_over(&wall, 1, 1, 1);
  reader->has_editor_floors = true;
  return file &&
         read_editor_file(call, source,
                          rules ? rules->details->level : (LevelPick){.way = PICK_ALL}, file) &&
         floors_add(call, &reader->floors, grid,
                    (Floor){.file = file, .is_infinite = file->is_infinite});
}

/* A bracket that is a tile may begin a map, but not before a quote that is none. */
bool begins_as_json(const LayoutReader *reader, Span text) {
  Call *call = reader->call;
  text = after_indent(call, text);
  if (!is_one_of(span_peek(text), "[{")) return false;
  if (!lists_character(call, reader->legend, *text.at)) return true;
  while (is_one_of(span_peek(text), "[ \t\r\n")) take_byte(call, &text);
  return span_peek(text) == '"' && !lists_character(call, reader->legend, '"');
}

bool is_editor_text(const LayoutReader *reader, Span text) {
  Call *call = reader->call;
  return begins_as_xml(call, text) || (!lists_character(call, reader->legend, '{') &&
                                       begins_as_object(call, (Source){text, false}));
}

static bool has_closing_bracket(Call *call, Span text) {
  return find_byte(call, text, ']') || find_byte(call, text, '}') || find_byte(call, text, ')');
}

bool read_text_floors(LayoutReader *reader, Span text) {
  Call *call = reader->call;
  if (is_editor_text(reader, text)) return read_editor_floor(reader, (Source){text, false});
  if (begins_as_json(reader, text) || has_unlisted(call, reader->legend, text, "[["))
    return read_number_floor(reader, (Source){text, false});
  if (has_closing_bracket(call, text) && read_number_floor(reader, (Source){text, false}))
    return true;
  return call_forgive(call) && read_map_floors(reader, text);
}
