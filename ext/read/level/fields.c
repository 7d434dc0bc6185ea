/*
** Gives each thing whose tile refers to fields a tile of its own.
**
**     {Orc: "-{damage}", Key: {gives: "{colour}"}}
*/
#include "read/level/references.h"

/* What is known of the things that have one tile of the rules. */
typedef struct TileUse {
  Thing first;
  Span fields[OPTIONAL_KEYS];
  bool is_found[OPTIONAL_KEYS];
  Legend variants; /* the values of its fields -> the index of the tile for them */
} TileUse;

/* Prefixes the error with the thing and its place in its level, and returns false. */
static bool add_thing_to_error(Call *call, const Thing *thing) {
  const Placement *object = thing->object;
  const Coords first = thing->at.file->is_world ? thing->at.level->first : (Coords){0, 0};
  call_locate(call, "%s", describe_thing(thing->at.file, thing->layer, thing->type).text);
  if (object && !object->problem)
    call_locate(call, "row %lld, col %lld", first.row + object->cells.top,
                first.col + object->cells.left);
  return add_level_to_error(call, &thing->at);
}

static bool note_fields_found(Call *call, const Thing *thing, const FieldReader *fields,
                              TileUse *use) {
  for (int key = 0; key < OPTIONAL_KEYS; key++) {
    use->fields[key] = fields->fields[key];
    FieldValues values = values_of_field(thing->at.file, thing->type, use->fields[key]);
    if (use->fields[key].at) next_field_value(call, &values);
    use->is_found[key] |= values.is_present;
  }
  return !call->fault;
}

/* The searches treat things with the same tile as alike, so equal values share one tile. */
static bool share_tile(FieldApplier *applier, const FieldReader *fields, TileUse *use,
                       const Tile **tile) {
  Call *call = applier->call;
  const Span values = {fields->values, fields->values + fields->size};
  const i64 *known = legend_by_text(call, &use->variants, values);
  if (known) {
    arena_free(call, fields->values);
    arena_free(call, (Tile *)*tile);
    *tile = applier->variants[*known];
    return true;
  }
  applier->variants = arena_grow(call, applier->variants, &applier->variant_capacity,
                                 applier->variant_count + 1, sizeof(Tile *));
  if (!applier->variants) return false;
  applier->variants[applier->variant_count] = *tile;
  return legend_add_text(call, &use->variants, values, applier->variant_count++);
}

static bool complete_tile(FieldApplier *applier, const Thing *thing, TileUse *use) {
  Call *call = applier->call;
  const Tile *listed = thing->type->tile;
  FieldReader fields = {.file = thing->at.file, .thing = thing->type};
  Tile *tile = arena_zeroed(call, 1, sizeof *tile);
  if (!tile || !read_tile_for_thing(call, listed->source, &applier->names, &fields, tile) ||
      !note_fields_found(call, thing, &fields, use))
    return false;
  const Span to = fields.fields[FOR_TO];
  const Span opens = fields.fields[FOR_OPENS];
  tile->number = listed->number;
  if (!to.at) tile->to = listed->to;
  thing->type->tile = tile;
  if (!to.at && !opens.at) return share_tile(applier, &fields, use, &thing->type->tile);
  return (!to.at || follow_to(applier, thing, listed->source, to, tile)) &&
         (!opens.at || follow_opens(applier, thing, listed->source, opens, tile));
}

static bool apply_fields_of_thing(FieldApplier *applier, const Thing *thing) {
  const Tile *listed = thing->type->tile;
  if (!listed || !listed->source) return true;
  TileUse **use = &applier->uses[listed - applier->tile_table->tiles];
  if (!*use) {
    *use = arena_zeroed(applier->call, 1, sizeof **use);
    if (!*use) return false;
    (*use)->first = *thing;
  }
  return complete_tile(applier, thing, *use) || add_thing_to_error(applier->call, thing);
}

/* A field that no thing has is misspelt, and would leave every door unlocked. */
static bool check_fields_found(const FieldApplier *applier) {
  for (i64 i = 0; i < applier->tile_table->count; i++) {
    const TileUse *use = applier->uses[i];
    for (OptionalKey key = FOR_NEEDS; use && key < OPTIONAL_KEYS; key++) {
      if (!use->fields[key].at || use->is_found[key]) continue;
      call_describe(applier->call,
                    "%s: neither it nor any other thing with that tile has a field %s: write the "
                    "name as dungeon_tiles() or the editor shows it",
                    path_of_key(applier->tile_table->tiles[i].source, key).text,
                    quoted(use->fields[key]).text);
      return add_thing_to_error(applier->call, &use->first);
    }
  }
  return true;
}

bool apply_fields(Call *call, const Layout *layout, RuleDetails *details) {
  FieldApplier applier = {call, layout, details->tile_table, .uses = NULL};
  if (!applier.tile_table->has_fields) return true;
  applier.uses = arena_zeroed(call, applier.tile_table->count, sizeof(TileUse *));
  return applier.uses && copy_inventory_names(call, &applier.tile_table->names, &applier.names) &&
         visit_things(&applier, apply_fields_of_thing) && check_fields_found(&applier) &&
         check_capitals_of_items(call, &applier.names) &&
         extend_hero(call, &applier.names, &details->hero) && shut_doors(&applier, &details->hero);
}
