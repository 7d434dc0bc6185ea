/*
** A thing goes by the first of its names that `tiles` lists, and in the end by its layer's. One set
** of tiles serves many levels, so a key that nothing has is no error. But such a key may also be
*one
** that was meant for a thing and missed it, which would give a plausible, wrong answer. Two causes
** can be told, and are refused: the name is in a file that is not at hand, or has other capitals.
*/
#include "read/level/matching.h"
#include "read/editor/things.h"

/* What is known of a key. */
enum { KEY_IS_HAD = 1, KEY_IS_LAYER = 2 };

typedef struct {
  Call *call;
  const Tileset *tileset;
  const Layout *layout;
  u8 *marks;      /* by key. With no default, a key has the number of its tile. */
  Legend respelt; /* keys such as speed=1.50, under their spelling in a name */
  Legend unused;  /* the keys that nothing has, in small letters */
  i64 longest;    /* of those */
  u8 *room;       /* for a name of that size */
} Matcher;

static Span key_text(const Matcher *matcher, i64 key) {
  return legend_key(&matcher->tileset->legend, key);
}

static bool list_first(Call *call, Legend *legend, Span text, i64 key) {
  return legend_by_text(call, legend, text) || legend_list(call, legend, text, key);
}

static bool respell_key(Matcher *matcher, i64 key) {
  Call *call = matcher->call;
  Span text = key_text(matcher, key);
  Span head = text;
  while (!span_is_empty(head) && head.end[-1] != '=') drop_last_byte(call, &head);
  Span written = {head.end, text.end};
  Span number = written;
  SpeltNumber room;
  if (span_is_empty(head) || !spell_number(call, &number, &room) || span_equals(number, written))
    return !call->fault;
  u8 *copy = arena_alloc(call, span_size(head) + span_size(number), 1);
  if (!copy) return false;
  memcpy(copy, head.at, (size_t)span_size(head));
  memcpy(copy + span_size(head), number.at, (size_t)span_size(number));
  return list_first(call, &matcher->respelt,
                    (Span){copy, copy + span_size(head) + span_size(number)}, key);
}

static const i64 *key_of_name(const Matcher *matcher, const EditorFile *file, i64 name) {
  const i64 *key = legend_by_text(matcher->call, &matcher->tileset->legend, name_text(file, name));
  return key || !file->names[name].ends_in_number
             ? key
             : legend_by_text(matcher->call, &matcher->respelt, name_text(file, name));
}

/* Sets the tile of each type, and marks the keys that the file uses. The names are tried from the
** last to the first, so that all of them are marked and the first listed one wins. */
static void match_file(Matcher *matcher, const EditorFile *file) {
  Call *call = matcher->call;
  for (i64 i = 0; i < file->count.types; i++) {
    ThingType *type = &file->types[i];
    IndexRange names = type->names;
    for (i64 name = names.first + names.count; name-- > names.first && call_work(call, 4);) {
      const i64 *key = key_of_name(matcher, file, name);
      if (!key) continue;
      matcher->marks[*key] |= KEY_IS_HAD;
      type->tile = &matcher->tileset->tiles[*key];
    }
  }
  for (i64 layer = 0; layer < file->count.layers && call_work(call, 4); layer++) {
    const i64 *key = legend_by_text(call, &matcher->tileset->legend, file->layers[layer].name);
    if (key) matcher->marks[*key] |= KEY_IS_LAYER;
  }
}

/* Missing files. */

/* The least that a file has to hide for a key to miss it. Any word may be a name in another file,
** and a number may be that of a template's tile. */
static int least_that_misleads(const Matcher *matcher) {
  int level = HIDES_ALIGNMENT;
  for (i64 key = 0; key < matcher->tileset->count && call_work(matcher->call, 4); key++) {
    Span text = key_text(matcher, key);
    i64 number;
    if (span_is_empty(text) || matcher->marks[key] & KEY_IS_LAYER) continue;
    if (read_number(matcher->call, text, ALLOW_LEADING_ZEROS, &number) != NUMBER_WHOLE)
      return HIDES_NAMES;
    level = HIDES_OBJECT;
  }
  return level;
}

static bool refuse_unseen(Call *call, const EditorFile *file, MissingFile missing) {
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

/* An object whose template is missing has no shape either, so it can only be ignored. */
static bool check_unseen(Call *call, const EditorFile *file, int misleading) {
  for (i64 type = 0; type < file->count.types && call_work(call, 1); type++) {
    MissingFile missing = file->types[type].missing;
    const Tile *tile = file->types[type].tile;
    bool is_ignored = tile && tile->is_ignored;
    if ((int)missing.hides >= misleading || (missing.hides == HIDES_OBJECT && !is_ignored))
      return refuse_unseen(call, file, missing);
  }
  return !call->fault;
}

/* Capitals. */

static Span in_small_letters(Call *call, Span text, u8 *room) {
  u8 *out = room;
  while (!span_is_empty(text) && call_work(call, 2)) {
    int32_t character = utf8_take(&text);
    out = utf8_put(out, character == NOT_A_CHARACTER ? 0 : small_letter(character));
  }
  return (Span){room, out};
}

/* A key of one character may be had by a floor that is a map. */
static bool list_unused_keys(Matcher *matcher, bool has_maps) {
  Call *call = matcher->call;
  for (i64 key = 0; key < matcher->tileset->count && call_work(call, 1); key++) {
    Span text = key_text(matcher, key);
    if (matcher->marks[key] & KEY_IS_HAD || span_is_empty(text) ||
        (has_maps && is_one_character(text)))
      continue;
    u8 *room = arena_alloc(call, span_size(text), 1);
    if (!room || !list_first(call, &matcher->unused, in_small_letters(call, text, room), key))
      return false;
    matcher->longest = greatest(matcher->longest, span_size(text));
  }
  matcher->room = arena_alloc(call, matcher->longest, 1);
  return !call->fault;
}

static bool check_capitals(const Matcher *matcher, const EditorFile *file) {
  Call *call = matcher->call;
  for (const ThingType *type = file->types;
       matcher->unused.count > 0 && type - file->types < file->count.types; type++) {
    for (i64 name = type->names.first;
         name < type->names.first + type->names.count && call_work(call, 4); name++) {
      Span text = name_text(file, name);
      if (span_size(text) > matcher->longest) continue;
      const i64 *key =
          legend_by_text(call, &matcher->unused, in_small_letters(call, text, matcher->room));
      if (key && !key_of_name(matcher, file, name))
        return call_fail(call,
                         "rules: tiles: nothing is named %s, but something is named %s, which "
                         "differs only in capitals: write it as the editor does, or list both",
                         quoted(key_text(matcher, *key)).text, quoted(text).text);
    }
  }
  return !call->fault;
}

static bool check_matches(Matcher *matcher, bool has_maps) {
  Call *call = matcher->call;
  const Floor *floors = matcher->layout->floors;
  i64 count = matcher->layout->floor_count;
  int misleading = least_that_misleads(matcher);
  for (i64 i = 0; i < count; i++)
    if (floors[i].file && !check_unseen(call, floors[i].file, misleading))
      return count > 1 && call_fail_within(call, "floor %lld", i);
  if (!list_unused_keys(matcher, has_maps)) return false;
  for (i64 i = 0; i < count; i++)
    if (floors[i].file && !check_capitals(matcher, floors[i].file)) return false;
  return true;
}

bool match_things(Call *call, const Tileset *tileset, const Layout *layout) {
  if (tileset->legend.has_default) return call_fail(call, "rules: tiles: " NO_DEFAULT_FOR_EDITORS);
  Matcher matcher = {.call = call,
                     .tileset = tileset,
                     .layout = layout,
                     .marks = arena_zeroed(call, tileset->count, 1)};
  bool has_maps = false;
  if (!matcher.marks) return false;
  for (i64 key = 0; key < tileset->count; key++)
    if (!respell_key(&matcher, key)) return false;
  for (i64 i = 0; i < layout->floor_count && call_work(call, 1); i++) {
    if (layout->floors[i].file) match_file(&matcher, layout->floors[i].file);
    has_maps |= layout->floors[i].is_map;
  }
  return !call->fault && check_matches(&matcher, has_maps);
}
