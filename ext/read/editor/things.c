/* Builds the model of an editor's file, and lists its things. See things.h for the model. */
#include "read/editor/things.h"
#include "base/host.h"
#include "codec/number.h"

/* A name is charged each time that a type has it, with an overhead for the type and the lists. All
** work on names is therefore proportional to this total, however many objects share a tile or a
** layer. */
#define MAX_NAME_BYTES 250000000
#define NAME_OVERHEAD_BYTES 32

/* Makes room for `more` items in one of the file's arrays. */
#define reserve_items(call, file, array, more)                                                     \
  (((file)->array = arena_grow(call, (file)->array, &(file)->capacity.array,                       \
                               (file)->count.array + (more), sizeof *(file)->array)) != NULL)

static bool check_name_is_utf8(Call *call, Span name) {
  return is_utf8(call, name) ||
         call_fail(call, "the name %s is not UTF-8: save the file as UTF-8", quoted(name).text);
}

/* Levels, layers and placements. */

bool add_editor_level(Call *call, EditorFile *file, Span name) {
  if ((name.at && !check_name_is_utf8(call, name)) || !reserve_items(call, file, levels, 1))
    return false;
  file->levels[file->count.levels++] =
      (EditorLevel){.name = name, .layers = {file->count.layers, 0}};
  return true;
}

bool add_editor_layer(Call *call, EditorFile *file, Span name, LayerGrid grid) {
  if (!reserve_items(call, file, layers, 1)) return false;
  file->layers[file->count.layers++] = (EditorLayer){.name = name,
                                                     .grid = grid,
                                                     .placements = {file->count.placements, 0},
                                                     .types = {file->count.types, 0}};
  last_level(file)->layers.count++;
  return true;
}

bool add_placement(Call *call, EditorFile *file, Placement placement) {
  if (call->fault || !reserve_items(call, file, placements, 1)) return false;
  file->placements[file->count.placements++] = placement;
  last_layer(file)->placements.count++;
  return call_work(call, 8);
}

/* Names and types. */

static bool charge_name_bytes(Call *call, EditorFile *file, i64 size) {
  file->name_bytes += size;
  if (file->name_bytes > MAX_NAME_BYTES)
    return call_fail(call, "the names of all its things are past the limit of %d bytes",
                     MAX_NAME_BYTES);
  return !call->fault;
}

static bool append_name(Call *call, EditorFile *file, ThingName name) {
  if (!charge_name_bytes(call, file, NAME_OVERHEAD_BYTES) || !reserve_items(call, file, names, 1))
    return false;
  file->names[file->count.names++] = name;
  return call_work(call, 4);
}

/* Appends text to `name`, whose bytes must be the last in the pool. */
static bool append_to_name(Call *call, EditorFile *file, Span text, ThingName *name) {
  ASSERT(call->fault || name->at + name->size == file->count.name_pool);
  if (!charge_name_bytes(call, file, span_size(text)) || !check_name_is_utf8(call, text) ||
      !reserve_items(call, file, name_pool, span_size(text)))
    return false;
  name->size += (int32_t)span_size(text);
  for (; !span_is_empty(text); take_byte(call, &text))
    file->name_pool[file->count.name_pool++] = *text.at;
  return !call->fault;
}

bool add_text_name(Call *call, EditorFile *file, NameKind kind, Span text) {
  ThingName name = {.at = (int32_t)file->count.name_pool, .kind = (u8)kind};
  if (span_is_empty(text)) return !call->fault;
  return append_to_name(call, file, text, &name) && append_name(call, file, name);
}

bool add_number_name(Call *call, EditorFile *file, i64 number) {
  char digits[24];
  format_text(digits, sizeof digits, "%lld", number);
  return add_text_name(call, file, NAME_PLAIN, span_of(digits));
}

bool add_property_name(Call *call, EditorFile *file, NameKind kind, PropertyPath path, Span value,
                       ValueKind value_kind) {
  ThingName name = {.at = (int32_t)file->count.name_pool,
                    .kind = (u8)kind,
                    .is_object_id = value_kind == VALUE_OBJECT_ID};
  NumberBuffer canonical;
  if (span_is_empty(path.keys[0])) return !call->fault;
  append_to_name(call, file, path.keys[0], &name);
  name.key_size = name.size;
  for (int i = 1; i < path.count; i++)
    if (!span_is_empty(path.keys[i]) && append_to_name(call, file, span_of("."), &name))
      append_to_name(call, file, path.keys[i], &name);
  name.ends_in_number =
      value_kind == VALUE_MAY_BE_NUMBER && canonicalise_number(call, &value, &canonical);
  return append_to_name(call, file, span_of("="), &name) &&
         append_to_name(call, file, value, &name) && append_name(call, file, name);
}

/* Orders two properties by their keys, as strcmp() does. */
static int compare_property_keys(const EditorFile *file, ThingName a, ThingName b) {
  int order =
      memcmp(file->name_pool + a.at, file->name_pool + b.at, (size_t)least(a.key_size, b.key_size));
  return order != 0 ? order : a.key_size - b.key_size;
}

/* Returns true if one of the `own` names overrides an inherited name: any class overrides a class,
** and a property overrides the property with the same key. */
static bool is_overridden(Call *call, const EditorFile *file, ThingName name, IndexRange own) {
  if (name.kind != NAME_CLASS && name.key_size == 0) return false;
  for (i64 i = own.first; i < own.first + own.count && call_work(call, 1); i++)
    if (name.kind == NAME_CLASS ? file->names[i].kind == NAME_CLASS
                                : compare_property_keys(file, file->names[i], name) == 0)
      return true;
  return false;
}

/* Each comparison is charged as a byte, so that MAX_NAME_BYTES bounds this quadratic loop too. */
bool inherit_names(Call *call, EditorFile *file, i64 first, IndexRange inherited) {
  IndexRange own = {first, file->count.names - first};
  for (i64 i = inherited.first; i < inherited.first + inherited.count; i++) {
    ThingName name = file->names[i];
    if (!charge_name_bytes(call, file, name.size + own.count) ||
        (!is_overridden(call, file, name, own) && !append_name(call, file, name)))
      return false;
  }
  return !call->fault;
}

bool merge_properties(Call *call, EditorFile *file, i64 first, i64 second) {
  for (; second < file->count.names; second++) {
    ThingName name = file->names[second];
    i64 at = second;
    for (; at > first && compare_property_keys(file, file->names[at - 1], name) > 0 &&
           call_work(call, 1);
         at--)
      file->names[at] = file->names[at - 1];
    file->names[at] = name;
    first = at + 1;
  }
  return !call->fault;
}

bool make_names_further(Call *call, EditorFile *file, i64 first) {
  for (i64 i = first; i < file->count.names && call_work(call, 1); i++) {
    file->names[i].key_size = 0;
    if (file->names[i].kind < NAME_FURTHER) file->names[i].kind = NAME_FURTHER;
  }
  return !call->fault;
}

/* Puts the entries of a new type in order: those that are not names, its own names, and its further
** ones. The sort is stable, and the space after the array serves as its buffer. */
static bool sort_names(Call *call, EditorFile *file, ThingType *type) {
  static const u8 kinds[][2] = {
      {NAME_OVERRIDE, NAME_OTHER_VALUE}, {NAME_PLAIN, NAME_PROPERTY}, {NAME_FURTHER, NAME_FURTHER}};
  const i64 first = type->first_field = type->names.first;
  const i64 count = file->count.names - first;
  if (!reserve_items(call, file, names, count)) return false;
  const ThingName *unsorted =
      memcpy(file->names + first + count, file->names + first, (size_t)count * sizeof(ThingName));
  i64 next = first;
  for (int group = 0; group < COUNT_OF(kinds) && call_work(call, count); group++) {
    if (group == 1) type->names.first = next;
    for (const ThingName *name = unsorted; name < unsorted + count; name++)
      if (name->kind >= kinds[group][0] && name->kind <= kinds[group][1])
        file->names[next++] = *name;
  }
  return !call->fault;
}

bool add_thing_type(Call *call, EditorFile *file, ThingType type, i64 *index) {
  EditorLayer *layer = last_layer(file);
  if (!inherit_names(call, file, file->count.names, layer->names) ||
      !sort_names(call, file, &type) || !add_text_name(call, file, NAME_PLAIN, layer->name) ||
      !reserve_items(call, file, types, 1))
    return false;
  type.names.count = file->count.names - type.names.first;
  layer->types.count++;
  *index = file->count.types++;
  file->types[*index] = type;
  return true;
}

Span main_name(const EditorFile *file, const ThingType *type) {
  for (i64 i = type->names.first; i < type->names.first + type->names.count; i++)
    if (file->names[i].kind <= NAME_CLASS) return name_text(file, i);
  return (Span){NULL, NULL};
}

ShortText describe_thing(const EditorFile *file, const EditorLayer *layer, const ThingType *type) {
  ShortText result = {""};
  const Span name = main_name(file, type);
  char id[40] = "";
  if (type->object_id > 0) format_text(id, sizeof id, " (object %lld)", type->object_id);
  format_text(result.text, sizeof result.text, "layer %s: %s%s", quoted(layer->name).text,
              name.at ? quoted(name).text : "a thing with no name", id);
  return result;
}

/* Listing. */

static bool is_past(i64 item, IndexRange range) { return item >= range.first + range.count; }

/* Points the cursor at one cell of its current placement, and returns true. */
static bool point_at_thing(ThingCursor *cursor, i64 cell, i64 type) {
  const EditorFile *file = cursor->file;
  const Placement *placement = &file->placements[cursor->placement];
  while (is_past(cursor->placement, file->layers[cursor->layer].placements)) cursor->layer++;
  while (is_past(cursor->layer, file->levels[cursor->level].layers)) cursor->level++;
  cursor->type = &file->types[type];
  const EditorLevel *level = &file->levels[cursor->level];
  const CellRect own = {placement->cells.top + cell / placement->cells.cols,
                        placement->cells.left + cell % placement->cells.cols, 1, 1};
  cursor->coords = (Coords){level->corner.row + own.top, level->corner.col + own.left};
  cursor->has_coords = !placement->problem && !file->layers[cursor->layer].is_off_grid &&
                       rect_is_inside(own, level->grid);
  return true;
}

bool next_thing(Call *call, ThingCursor *cursor) {
  for (; cursor->placement < cursor->file->count.placements;
       cursor->placement++, cursor->next_cell = 0) {
    const Placement *placement = &cursor->file->placements[cursor->placement];
    while (cursor->next_cell < placement->cells.rows * placement->cells.cols) {
      i64 cell = cursor->next_cell++;
      if (!call_work(call, 1)) return false;
      if (!placement->cell_types) return point_at_thing(cursor, cell, placement->type);
      if (placement->cell_types[cell] != 0)
        return point_at_thing(cursor, cell, placement->cell_types[cell] - 1);
    }
  }
  return false;
}
