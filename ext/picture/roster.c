/* Lists the tiles of a level, and labels them. */
#include "picture/roster.h"
#include "base/hash.h"
#include "base/host.h"
#include "codec/utf.h"
#include "picture/floor_plan.h"

enum { WIDEST_NAME = 4, WIDEST_STEM = 3 };

/* Takes the characters that fit so many columns, up to one of `stops`. */
static Glyph take_columns(Span *name, int columns, const char *stops) {
  Glyph glyph = {.width = 0};
  u8 *end = (u8 *)glyph.text;
  for (Span rest = *name; !span_is_empty(rest) && !strchr(stops, *rest.at); *name = rest) {
    int32_t character = utf8_take(&rest);
    int width = character_width(character);
    if (width == 0 || glyph.width + width > columns) break;
    end = utf8_put(end, character);
    glyph.width += width;
  }
  return glyph;
}

/* A name as it stands, or no text if it is empty or too long. */
static Glyph whole_name(Span name) {
  if (is_one_character(name)) return character_glyph(utf8_take(&name));
  Glyph glyph = take_columns(&name, WIDEST_NAME, " ");
  return span_is_empty(name) ? glyph : (Glyph){.width = 0};
}

/* The word that tells type=KeyA from type=KeyB is the value, but in solid=true it is not. */
static Span telling_part(Span name) {
  const u8 *sign = memchr(name.at, '=', (size_t)least(span_size(name), LONGEST_NAME));
  Span value = {sign ? sign + 1 : name.end, name.end};
  bool is_word = span_peek(value) >= 'A' && !span_is(value, "true") && !span_is(value, "false");
  return is_word ? value : name;
}

/* The first digits of a number would pass for another number, so its stem is a query. */
static Glyph stem_of(Span name) {
  Glyph stem = take_columns(&name, WIDEST_STEM, " =-0123456789");
  return stem.width > 0 ? stem : (Glyph){"?", 1};
}

static bool is_label_taken(const Roster *roster, const Glyph *label) {
  for (TileLook look = LOOK_HEALTH; look <= LOOK_STAIRS; look++)
    for (int i = 0; i < roster->groups[look].count; i++)
      if (strcmp(roster->groups[look].tiles[i].label.text, label->text) == 0) return true;
  return false;
}

static Glyph new_label(const Roster *roster, Span name) {
  Glyph label = whole_name(name);
  if (label.width == 0 && !span_is_empty(name)) {
    name = telling_part(name);
    label = whole_name(name);
  }
  const Glyph stem = stem_of(name);
  if (label.width == 0) label = *stem.text == '?' ? (Glyph){"?1", 2} : stem;
  for (int number = 2; is_label_taken(roster, &label); number++) {
    format_text(label.text, sizeof label.text, "%s%d", stem.text, number);
    label.width = stem.width + number_width(number);
  }
  return label;
}

static RosterTile enrol_tile(Call *call, const Roster *roster, const RosterGroup *group,
                             Cell cell) {
  Phrase words;
  phrase_begin(&words);
  word_tile(roster->game, cell, true, &words);
  RosterTile tile = {.cell = cell, .digest = hash_bytes(call, 0, span_of(words.text))};
  for (int i = 0; i < group->count; i++)
    if (group->tiles[i].digest == tile.digest)
      return (RosterTile){.cell = cell, .label = group->tiles[i].label, .is_twin = true};
  ShortText buffer = {""};
  Span name = cell_name(layout_of(roster->game), cell, &buffer);
  tile.label = new_label(roster, name);
  tile.is_renamed = strcmp(tile.label.text, whole_name(name).text) != 0;
  return tile;
}

static const RosterTile *listed_tile(const Level *level, const RosterGroup *group, Cell cell) {
  const i64 name = grid_nth(&level->layout.names, cell);
  for (const RosterTile *tile = group->tiles; tile < group->tiles + group->count; tile++)
    if (grid_nth(&level->layout.names, tile->cell) == name &&
        grid_nth(&level->kinds, tile->cell) == grid_nth(&level->kinds, cell))
      return tile;
  return NULL;
}

/* A number that stands for its own value has nothing to explain, and is never cut. */
static bool is_kept_number(const Game *game, Cell cell, TileLook look) {
  const Tile *tile = tile_at(game->level, cell);
  return look == LOOK_HEALTH && tile->hp == 0 && tile->toll == 0;
}

static void enrol_cell(Call *call, Roster *roster, Cell cell) {
  const Game *game = roster->game;
  TileLook look = look_at(game, cell);
  RosterGroup *group = &roster->groups[look];
  if (look == LOOK_GROUND || group->unlisted != NO_CELL || is_kept_number(game, cell, look) ||
      listed_tile(game->level, group, cell))
    return;
  if (group->count == TILES_PER_LOOK) {
    group->unlisted = cell;
    return;
  }
  RosterTile tile = enrol_tile(call, roster, group, cell);
  group->tiles[group->count++] = tile;
  roster->widest = (int)greatest(roster->widest, tile.label.width);
}

bool call_roster(Call *call, const Game *game, Roster *roster) {
  *roster = (Roster){.game = game};
  if (!game->level) return true;
  roster->groups = arena_zeroed(call, LOOK_STAIRS + 1, sizeof(RosterGroup));
  if (!roster->groups) return false;
  for (TileLook look = LOOK_GROUND; look <= LOOK_STAIRS; look++)
    roster->groups[look].unlisted = NO_CELL;
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(call, game, cell))
    enrol_cell(call, roster, cell);
  return !call->fault;
}

static bool is_bare_wall(const Game *game, Cell cell) {
  const Layout *layout = layout_of(game);
  return grid_nth(&game->grid, cell) == WALL &&
         (!layout || grid_nth(&layout->names, cell) == WALL ||
          !layout->floors[cell_location(game, cell).floor].is_map);
}

Glyph label_at(const Roster *roster, Cell cell) {
  const Game *game = roster->game;
  if (is_bare_wall(game, cell)) return (Glyph){.width = 0};
  if (!game->level) return number_glyph(grid_nth(&game->grid, cell));
  TileLook look = look_at(game, cell);
  if (is_kept_number(game, cell, look)) return number_glyph(grid_nth(&game->grid, cell));
  const RosterTile *tile = listed_tile(game->level, &roster->groups[look], cell);
  if (tile) return tile->label;
  ShortText buffer = {""};
  Glyph name = whole_name(cell_name(layout_of(game), cell, &buffer));
  return name.width > 0 || look == LOOK_GROUND ? name : (Glyph){"??", 2};
}
