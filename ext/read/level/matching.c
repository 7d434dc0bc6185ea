/*
** Matches the things in editors' files (see read/editor/things.h) with the keys of the rule
** `tiles`. A thing takes the tile of the first of its names that is a key, and its layer's name
** comes last:
**
**     names ["collides=true", "2", "Ground"]  with  {Ground: 0, "collides=true": null}  is a wall
**
** One set of tiles serves many levels, so a key that matches nothing is not an error. But such a
** key may have been meant for a thing and missed it, which would give a plausible but wrong answer.
** Two causes can be detected, and are refused: the name is in a file that the bundle lacks, or it
** differs from the key only in case. dungeon_check also reports a key that is one edit from a name.
*/
#include "read/level/editor_floors.h"

enum { KEY_NAMES_A_THING = 1, KEY_NAMES_A_LAYER = 2 };

typedef struct {
  Call *call;
  const TileTable *tile_table;
  const Layout *layout;
  /* The KEY_NAMES_ flags of each key. There is no default, so the nth key has the number n. */
  u8 *marks;
  Legend canonical_keys; /* keys such as speed=1.50, under the spelling of a name: speed=1.5 */
  Legend unused_keys;    /* the keys that name no thing, in lower case */
  i64 longest_unused;    /* in bytes */
  u8 *buffer;            /* for a name of that size */
} KeyMatcher;

static Span key_text(const KeyMatcher *matcher, i64 key) {
  return legend_key(&matcher->tile_table->legend, key);
}

/* Of several keys with the same text, the first wins. */
static bool list_if_new(Call *call, Legend *legend, Span text, i64 key) {
  return legend_by_text(call, legend, text) || legend_add_text(call, legend, text, key);
}

/* If a key ends in = and a number that is not in canonical form, lists it under that form too. */
static bool list_canonical_key(KeyMatcher *matcher, i64 key) {
  Call *call = matcher->call;
  Span text = key_text(matcher, key);
  Span head = text;
  while (!span_is_empty(head) && head.end[-1] != '=') drop_last_byte(call, &head);
  Span written = {head.end, text.end};
  Span number = written;
  NumberBuffer buffer;
  if (span_is_empty(head) || !canonicalise_number(call, &number, &buffer) ||
      span_equals(number, written))
    return !call->fault;
  u8 *copy = arena_alloc(call, span_size(head) + span_size(number), 1);
  if (!copy) return false;
  memcpy(copy, head.at, (size_t)span_size(head));
  memcpy(copy + span_size(head), number.at, (size_t)span_size(number));
  return list_if_new(call, &matcher->canonical_keys,
                     (Span){copy, copy + span_size(head) + span_size(number)}, key);
}

/* Returns the index of the key that matches a name, or NULL. */
static const i64 *key_of_name(const KeyMatcher *matcher, const EditorFile *file, i64 name) {
  const i64 *key =
      legend_by_text(matcher->call, &matcher->tile_table->legend, name_text(file, name));
  return key || !file->names[name].ends_in_number
             ? key
             : legend_by_text(matcher->call, &matcher->canonical_keys, name_text(file, name));
}

/* Sets the tile of each type unless `tiles` is NULL, and marks the keys that a level uses. The
** names are tried from the last to the first, so that all of them are marked and the first listed
** one wins. */
static void match_level(KeyMatcher *matcher, const FloorTiles *tiles, const LevelCursor *at) {
  Call *call = matcher->call;
  const EditorFile *file = at->file;
  const IndexRange types = types_of_level(file, at->level);
  const IndexRange layers = at->level->layers;
  for (i64 i = types.first; i < types.first + types.count; i++) {
    ThingType *type = &file->types[i];
    IndexRange names = type->names;
    for (i64 name = names.first + names.count; name-- > names.first && call_work(call, 4);) {
      const i64 *key = key_of_name(matcher, file, name);
      if (key) matcher->marks[*key] |= KEY_NAMES_A_THING;
      if (tiles && tile_of_key(tiles, key)) type->tile = tile_of_key(tiles, key);
    }
  }
  for (i64 layer = layers.first; layer < layers.first + layers.count && call_work(call, 4);
       layer++) {
    const i64 *key = legend_by_text(call, &matcher->tile_table->legend, file->layers[layer].name);
    if (key) matcher->marks[*key] |= KEY_NAMES_A_LAYER;
  }
}

/* Missing files. */

/* Returns the least `hides` at which a missing file could change the result. A word that is not a
** layer could be a name in any missing file, and a number could be the gid of a missing template's
** tile. A missing alignment always matters. */
static int least_harmful_severity(const KeyMatcher *matcher) {
  int severity = HIDES_ALIGNMENT;
  for (i64 key = 0; key < matcher->tile_table->key_count && call_work(matcher->call, 4); key++) {
    Span text = key_text(matcher, key);
    i64 number;
    if (span_is_empty(text) || matcher->marks[key] & KEY_NAMES_A_LAYER) continue;
    if (read_number(matcher->call, text, ALLOW_LEADING_ZEROS, &number) != NUMBER_WHOLE)
      return HIDES_NAMES;
    severity = HIDES_OBJECT;
  }
  return severity;
}

static bool refuse_missing_file(Call *call, const EditorFile *file, MissingFile missing) {
  const char *advice = missing_file_advice(file->has_bundled_files);
  if (missing.kind == LDTK_PROJECT)
    return call_fail(
        call,
        "the .ldtk project of this level, which names its values and tiles, is not at hand: %s",
        advice);
  return call_fail(call, "the %s %s, which may name and place things, is not at hand: %s",
                   missing.kind == TILED_TILESET ? "tileset" : "template",
                   quoted_path(missing.path).text, advice);
}

/* Fails if a thing depends on a missing file that could change the result. An object whose template
** is missing has no shape either, so it can only be ignored. */
static bool check_missing_files(Call *call, const LevelCursor *at, int harmful) {
  const EditorFile *file = at->file;
  const IndexRange types = types_of_level(file, at->level);
  for (i64 type = types.first; type < types.first + types.count && call_work(call, 1); type++) {
    MissingFile missing = file->types[type].missing;
    const Tile *tile = file->types[type].tile;
    bool is_ignored = tile && tile->is_ignored;
    if ((int)missing.hides >= harmful || (missing.hides == HIDES_OBJECT && !is_ignored))
      return refuse_missing_file(call, file, missing);
  }
  return !call->fault;
}

/* Keys in the wrong case. */

static Span lower_case_copy(Call *call, Span text, u8 *buffer) {
  u8 *out = buffer;
  while (!span_is_empty(text) && call_work(call, 2)) {
    int32_t character = utf8_take(&text);
    out = utf8_put(out, character == NOT_A_CHARACTER ? 0 : to_lower_case(character));
  }
  return (Span){buffer, out};
}

/* A key of one character is not listed if some floor is a map, since the map may use it. */
static bool list_unused_keys(KeyMatcher *matcher, bool has_maps) {
  Call *call = matcher->call;
  for (i64 key = 0; key < matcher->tile_table->key_count && call_work(call, 1); key++) {
    Span text = key_text(matcher, key);
    if (matcher->marks[key] & KEY_NAMES_A_THING || span_is_empty(text) ||
        (has_maps && is_one_character(text)))
      continue;
    u8 *buffer = arena_alloc(call, span_size(text), 1);
    if (!buffer ||
        !list_if_new(call, &matcher->unused_keys, lower_case_copy(call, text, buffer), key))
      return false;
    matcher->longest_unused = greatest(matcher->longest_unused, span_size(text));
  }
  matcher->buffer = arena_alloc(call, matcher->longest_unused, 1);
  return !call->fault;
}

/* Fails if a name that matches no key equals an unused key but for case. */
static bool check_capitals(const KeyMatcher *matcher, const EditorFile *file) {
  Call *call = matcher->call;
  for (const ThingType *type = file->types;
       matcher->unused_keys.count > 0 && type - file->types < file->count.types; type++) {
    for (i64 name = type->names.first;
         name < type->names.first + type->names.count && call_work(call, 4); name++) {
      Span text = name_text(file, name);
      if (span_size(text) > matcher->longest_unused) continue;
      const i64 *key =
          legend_by_text(call, &matcher->unused_keys, lower_case_copy(call, text, matcher->buffer));
      if (key && !key_of_name(matcher, file, name))
        return call_fail(call,
                         "rules: tiles: nothing is named %s, but something is named %s, which "
                         "differs only in capitals: write it as the editor does, or list both",
                         quoted(key_text(matcher, *key)).text, quoted(text).text);
    }
  }
  return !call->fault;
}

/* The whole level. */

/* Returns the file of a floor, but that of a world only once. */
static const EditorFile *file_beginning_at(const Layout *layout, i64 floor) {
  return layout->floors[floor].depth == 0 ? layout->floors[floor].file : NULL;
}

static bool check_matches(KeyMatcher *matcher) {
  Call *call = matcher->call;
  const Layout *layout = matcher->layout;
  const int harmful = least_harmful_severity(matcher);
  bool has_maps = false;
  for (LevelCursor at = {.layout = layout}; next_level(&at);)
    if (!check_missing_files(call, &at, harmful)) return add_level_to_error(call, &at);
  for (i64 i = 0; i < layout->floor_count; i++) has_maps |= layout->floors[i].is_map;
  if (!list_unused_keys(matcher, has_maps)) return false;
  for (i64 i = 0; i < layout->floor_count; i++)
    if (file_beginning_at(layout, i) && !check_capitals(matcher, file_beginning_at(layout, i)))
      return false;
  return true;
}

static bool match_levels(KeyMatcher *matcher, FloorTiles *tiles) {
  Call *call = matcher->call;
  matcher->marks = arena_zeroed(call, matcher->tile_table->key_count, 1);
  if (!matcher->marks) return false;
  for (i64 key = 0; key < matcher->tile_table->key_count; key++)
    if (!list_canonical_key(matcher, key)) return false;
  for (LevelCursor at = {.layout = matcher->layout}; !call->fault && next_level(&at);)
    if (!tiles || go_to_floor(call, at.floor, tiles)) match_level(matcher, tiles, &at);
  return !call->fault;
}

bool match_things(Call *call, const TileTable *tile_table, const Layout *layout) {
  if (tile_table->legend.has_default)
    return call_fail(call, "rules: tiles: " NO_DEFAULT_FOR_EDITORS);
  KeyMatcher matcher = {.call = call, .tile_table = tile_table, .layout = layout};
  return match_levels(&matcher, &(FloorTiles){.table = tile_table}) && check_matches(&matcher);
}

/* Misspelt keys. Short ones are left alone, since most are one edit from some other word. */

enum { MIN_MISSPELT_CHARACTERS = 5 };

/* Lists each name that is not a key, once. */
static bool list_unlisted_names(const KeyMatcher *matcher, const EditorFile *file, Legend *names) {
  for (i64 type = 0; type < file->count.types; type++) {
    const IndexRange range = file->types[type].names;
    for (i64 name = range.first; name < range.first + range.count; name++)
      if (!call_work(matcher->call, 4) ||
          (!key_of_name(matcher, file, name) &&
           !list_if_new(matcher->call, names, name_text(file, name), 0)))
        return false;
  }
  return true;
}

bool find_misspelt_keys(Call *call, const Game *game, Misspellings *found) {
  const Layout *layout = layout_of(game);
  *found = (Misspellings){NULL, 0};
  if (!layout || layout->stack_count == 0) return true;
  KeyMatcher matcher = {
      .call = call, .tile_table = game->rules.details->tile_table, .layout = layout};
  Legend names = {.count = 0};
  found->at = arena_alloc(call, matcher.tile_table->key_count, sizeof(Misspelling));
  if (!found->at || !match_levels(&matcher, NULL)) return false;
  for (i64 i = 0; i < layout->floor_count; i++)
    if (file_beginning_at(layout, i) &&
        !list_unlisted_names(&matcher, file_beginning_at(layout, i), &names))
      return false;
  for (i64 key = 0; key < matcher.tile_table->key_count && call_work(call, 4); key++) {
    const Span text = key_text(&matcher, key);
    if (matcher.marks[key] || count_characters(call, text) < MIN_MISSPELT_CHARACTERS) continue;
    i64 name = 0;
    while (name < names.count && call_work(call, 4) &&
           !is_one_edit_from(legend_key(&names, name), text))
      name++;
    if (name < names.count)
      found->at[found->count++] = (Misspelling){text, legend_key(&names, name)};
  }
  return !call->fault;
}
