/* Reads floors in the forms that can stand alone: a grid of numbers, a map, an editor's file. */
#ifndef DUNGEON_READ_LEVEL_FLOOR_FORMS_H
#define DUNGEON_READ_LEVEL_FLOOR_FORMS_H

#include "game/game.h"
#include "read/level/floors.h"
#include "read/level/tiles.h"

typedef struct {
  Call *call;
  const Rules *rules; /* these three are NULL for a listing */
  const Tileset *tileset;
  const Legend *legend;
  Floors floors;
  bool has_editor_floors; /* whose things have yet to be stacked */
} LayoutReader;

/* These add to the reader's floors. Text may be in any of the forms, and a map may be several. */
INTERNAL bool read_number_floor(LayoutReader *reader, Source source);
INTERNAL bool read_editor_floor(LayoutReader *reader, Source source);
INTERNAL bool read_text_floors(LayoutReader *reader, Span text);

INTERNAL bool begins_as_json(const LayoutReader *reader, Span text);
INTERNAL bool is_editor_text(const LayoutReader *reader, Span text);

/* Names the floor that is being read, and returns false. */
static inline bool add_floor_to_error(const LayoutReader *reader) {
  return call_fail_within(reader->call, "floor %lld", reader->floors.count);
}

#endif
