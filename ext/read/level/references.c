/*
** Follows the fields that point at a place or at other things.
**
**     {Teleporter: {to: "{destination}"}, Button: {opens: "{targets}"}}
**
** `opens` is no mechanic of its own. Each thing that is opened becomes a door with an item of its
** own. Each of its openers gives one of that, and the door needs as many as it has openers.
*/
#include "read/level/references.h"
#include "base/host.h"

/* A thing that a field could refer to. */
typedef struct Target {
  Thing thing;
  i64 item, openers; /* of a door */
  const ThingType *last_opener;
} Target;

bool visit_things(FieldApplier *applier, bool (*visit)(FieldApplier *, const Thing *)) {
  for (Thing thing = {.at.layout = applier->layout}; next_level(&thing.at);) {
    const EditorFile *file = thing.at.file;
    for (i64 i = 0; i < thing.at.level->layers.count; i++) {
      thing.layer = &file->layers[thing.at.level->layers.first + i];
      const bool has_objects = thing.layer->content != HOLDS_TILES; /* each has its own type */
      for (i64 j = 0; j < thing.layer->types.count; j++) {
        thing.object = has_objects ? &file->placements[thing.layer->placements.first + j] : NULL;
        thing.type = &file->types[thing.layer->types.first + j];
        if (!call_work(applier->call, 4) || !visit(applier, &thing)) return false;
      }
    }
  }
  return true;
}

static Location location_in_level(const LevelCursor *at, Coords cell) {
  return (Location){at->floor, at->level->corner.row + cell.row, at->level->corner.col + cell.col};
}

static Location location_of_thing(const Thing *thing) {
  return location_in_level(&thing->at,
                           (Coords){thing->object->cells.top, thing->object->cells.left});
}

/* References. Tiled's ids are those of one map, and LDtk's are unique. */

typedef struct {
  const EditorLevel *map; /* NULL for LDtk */
  i64 id;
  Span iid;
} TargetKey;

static TargetKey key_of_thing(const Thing *thing) {
  return thing->at.file->is_ldtk
             ? (TargetKey){NULL, 0, thing->type->iid}
             : (TargetKey){thing->at.level, thing->type->object_id, span_of("")};
}

static Lookup look_up_target(const FieldApplier *applier, TargetKey key) {
  const HashTable *index = &applier->target_index;
  Lookup lookup = hash_look_up(
      index, hash_bytes(applier->call,
                        mix_bits(index->seed ^ (u64)key.id) ^ (u64)(uintptr_t)key.map, key.iid));
  while (hash_next(&lookup)) {
    const TargetKey other = key_of_thing(&applier->targets[lookup.item].thing);
    if (other.map == key.map && other.id == key.id && span_equals(other.iid, key.iid)) break;
  }
  return lookup;
}

/* If two things have one id, its entry has no object, and referring to it is an error. */
static bool index_target(FieldApplier *applier, const Thing *thing) {
  Call *call = applier->call;
  if (!thing->object) return true;
  const TargetKey key = key_of_thing(thing);
  applier->targets = arena_grow(call, applier->targets, &applier->target_capacity,
                                applier->target_count + 1, sizeof(Target));
  if (!applier->targets || !hash_reserve(call, &applier->target_index, 1)) return false;
  const Lookup lookup = look_up_target(applier, key);
  if (lookup.item >= 0) {
    applier->targets[lookup.item].thing.object = NULL;
    return true;
  }
  hash_put(&applier->target_index, &lookup, applier->target_count);
  applier->targets[applier->target_count++] = (Target){.thing = *thing};
  return true;
}

/* In JSON, the members of a class have no types, so any number there may be an id. */
static bool is_reference(Call *call, const Thing *thing, const FieldValues *values,
                         TargetKey *key) {
  const ThingName name = values->name;
  if (thing->at.file->is_ldtk) {
    *key = (TargetKey){NULL, 0, values->value};
    return name.kind == NAME_ENTITY || name.kind == NAME_DISTANT_ENTITY;
  }
  *key = (TargetKey){thing->at.level, 0, span_of("")};
  return thing->object &&
         (name.is_object_id || (name.ends_in_number && span_size(values->field) > name.key_size)) &&
         read_number(call, values->value, 0, &key->id) == NUMBER_WHOLE;
}

/* Gives NULL for Tiled's id 0, which refers to nothing. */
static bool find_target(FieldApplier *applier, const Thing *thing, const KeyPath *path,
                        const FieldValues *values, Target **target) {
  Call *call = applier->call;
  TargetKey key;
  *target = NULL;
  if (!is_reference(call, thing, values, &key))
    return refuse_field_value(
        call, path, values,
        key.map ? "is not one object's reference to another: give the property the type object"
                : "is not a reference to an entity");
  if (key.map && key.id == 0) return true;
  if (applier->target_count == 0 && !visit_things(applier, index_target)) return false;
  const i64 found = look_up_target(applier, key).item;
  if (found >= 0 && applier->targets[found].thing.object) *target = &applier->targets[found];
  const bool is_distant = values->name.kind == NAME_DISTANT_ENTITY && !thing->at.file->is_world;
  return *target ||
         call_fail(call, "%s: its field %s refers to the %s %s, %s", path->text,
                   quoted(values->field).text, key.map ? "object" : "entity",
                   quoted_path(values->value).text,
                   found >= 0 ? "but two things have that id: make one anew"
                   : is_distant
                       ? "which is in another level: play them together with the rule world"
                       : "which is not in what is played, since it was deleted or is in another "
                         "world: point the field at another, or clear it");
}

KeyPath path_of_key(const TileSource *source, OptionalKey key) {
  static const char *const keys[OPTIONAL_KEYS] = {"needs", "takes", "gives", "to", "opens"};
  KeyPath path = {""};
  format_text(path.text, sizeof path.text, "%s: %s", source->path.text, keys[key]);
  return path;
}

/* The key `to`. */

/* A point counts in the cells of its entity's layer. */
static Location location_of_point(Call *call, const Thing *thing, Span text) {
  const u8 *comma = find_byte(call, text, ',');
  Coords cell = {0, 0};
  if (comma) {
    read_number(call, (Span){text.at, comma}, 0, &cell.col);
    read_number(call, (Span){comma + 1, text.end}, 0, &cell.row);
  }
  const LayerGrid grid = thing->at.level->grid;
  PixelRect centre = centre_of_layer_cell(cell, thing->layer->grid);
  const PixelOffset offset = offset_from_base(thing->at.file, thing->at.level, thing->layer);
  centre.left += offset.x;
  centre.top += offset.y;
  const bool has_other_cells =
      thing->layer->grid.cell_width != grid.cell_width && !thing->layer->is_off_grid;
  return location_in_level(&thing->at, has_other_cells ? centre_cell(centre, grid) : cell);
}

static bool find_place(FieldApplier *applier, const Thing *thing, const KeyPath *path,
                       const FieldValues *values, Tile *tile) {
  Call *call = applier->call;
  Target *target;
  if (values->name.kind == NAME_POINT) {
    tile->to->place = location_of_point(call, thing, values->value);
    return !call->fault;
  }
  if (!find_target(applier, thing, path, values, &target)) return false;
  if (!target) {
    tile->to = NULL;
    return true;
  }
  const Thing *end = &target->thing;
  tile->to->place = location_of_thing(end);
  return !end->object->problem ||
         call_fail(call, "%s: its field %s refers to a thing with no cell: %s %s", path->text,
                   quoted(values->field).text,
                   describe_thing(end->at.file, end->layer, end->type).text, end->object->problem);
}

/* links.c reports a place that is a wall, so the subject has to say which thing leads there. */
bool follow_to(FieldApplier *applier, const Thing *thing, const TileSource *source, Span field,
               Tile *tile) {
  enum { SUBJECT_SIZE = 2 * sizeof(ShortText) };
  Call *call = applier->call;
  const KeyPath path = path_of_key(source, FOR_TO);
  FieldValues values = values_of_field(thing->at.file, thing->type, field);
  if (!next_field_value(call, &values)) {
    tile->to = NULL;
    return !call->fault;
  }
  FieldValues rest = values;
  if (next_field_value(call, &rest))
    return call_fail(
        call, "%s: its field %s holds several values, but a thing can lead to only one place",
        path.text, quoted(field).text);
  char *subject = arena_alloc(call, SUBJECT_SIZE, 1);
  if (!subject) return false;
  format_text(subject, SUBJECT_SIZE, "%s%s%s%s: its field %s",
              thing->at.file->is_world ? "level " : "",
              thing->at.file->is_world ? quoted(thing->at.level->name).text : "",
              thing->at.file->is_world ? ": " : "",
              describe_thing(thing->at.file, thing->layer, thing->type).text, quoted(field).text);
  tile->to->subject = subject;
  return find_place(applier, thing, &path, &values, tile);
}

/* The key `opens`. */

/* `*capacity` starts at 0, and the amounts are then copied, since other tiles may share them. */
static bool append_amount(Call *call, Amount amount, Amounts *amounts, i64 *capacity) {
  const Amount *old = *capacity == 0 ? amounts->at : NULL;
  amounts->at =
      arena_grow(call, old ? NULL : amounts->at, capacity, amounts->count + 1, sizeof amount);
  if (!amounts->at) return false;
  if (old) memcpy(amounts->at, old, (size_t)amounts->count * sizeof amount);
  amounts->at[amounts->count++] = amount;
  return true;
}

bool follow_opens(FieldApplier *applier, const Thing *thing, const TileSource *source, Span field,
                  Tile *tile) {
  Call *call = applier->call;
  const KeyPath path = path_of_key(source, FOR_OPENS);
  i64 capacity = 0;
  for (FieldValues values = values_of_field(thing->at.file, thing->type, field);
       next_field_value(call, &values);) {
    Target *door;
    if (!find_target(applier, thing, &path, &values, &door)) return false;
    const Tile *own = door ? door->thing.type->tile : NULL;
    if (!own || own->is_ignored || door->last_opener == thing->type) continue;
    if (door->openers++ == 0) door->item = add_unnamed_item(call, &applier->names);
    door->last_opener = thing->type;
    if (call->fault || !append_amount(call, (Amount){door->item, 1}, &tile->gives, &capacity))
      return false;
  }
  return !call->fault;
}

bool shut_doors(FieldApplier *applier, Hero *hero) {
  Call *call = applier->call;
  Location *places = arena_zeroed(call, hero->count, sizeof *places);
  hero->doors = places;
  for (i64 i = 0; places && i < applier->target_count && call_work(call, 1); i++) {
    const Target *door = &applier->targets[i];
    Tile *tile = door->openers > 0 ? arena_alloc(call, 1, sizeof *tile) : NULL;
    if (!tile) continue;
    *tile = *door->thing.type->tile;
    tile->is_opened_wall = tile->hp == WALL;
    if (tile->is_opened_wall) tile->hp = 0;
    tile->is_door = true;
    append_amount(call, (Amount){door->item, door->openers}, &tile->needs, &(i64){0});
    door->thing.type->tile = tile;
    places[door->item] = location_of_thing(&door->thing);
  }
  return !call->fault;
}
