/* Steps through the things of an editor's file. */
#include "read/editor/listing.h"

static bool is_past(i64 item, Slice range) { return item >= range.first + range.count; }

static bool stand_on_thing(ThingCursor *cursor, i64 cell, i64 sort) {
  const EditorFile *file = cursor->file;
  const Patch *patch = &file->patches[cursor->patch];
  while (is_past(cursor->patch, file->layers[cursor->layer].patches)) cursor->layer++;
  while (is_past(cursor->layer, file->stages[cursor->stage].layers)) cursor->stage++;
  cursor->sort = &file->sorts[sort];
  cursor->place =
      (Coords){patch->box.top + cell / patch->box.cols, patch->box.left + cell % patch->box.cols};
  cursor->has_place = !patch->flaw && same_lattice(file->layers[cursor->layer].lattice,
                                                   file->stages[cursor->stage].lattice);
  return true;
}

bool next_thing(Call *call, ThingCursor *cursor) {
  for (; cursor->patch < cursor->file->count.patches; cursor->patch++, cursor->cells_passed = 0) {
    const Patch *patch = &cursor->file->patches[cursor->patch];
    while (cursor->cells_passed < patch->box.rows * patch->box.cols) {
      i64 cell = cursor->cells_passed++;
      if (!call_work(call, 1)) return false;
      if (!patch->sorts) return stand_on_thing(cursor, cell, patch->sort);
      if (patch->sorts[cell] != 0) return stand_on_thing(cursor, cell, patch->sorts[cell] - 1);
    }
  }
  return false;
}
