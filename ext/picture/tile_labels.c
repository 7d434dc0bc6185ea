/*
** Describes the tiles of a level, and gives each a distinct label that fits in a cell. A name of up
** to four columns is its own label. A longer one is cut to three, and a label that is already taken
** gets a number:
**
**     name      Orc   Goblin   Goblin king   type=KeyA   solid=true   123456
**     label     Orc   Gob      Gob2          KeyA        sol          ?1
*/
#include "picture/tile_labels.h"
#include "base/hash.h"
#include "base/host.h"
#include "codec/utf.h"
#include "game/step.h"
#include "picture/floor_plan.h"

/* A tile with several effects takes the category of the one that matters most to a route. */
TileCategory category_at(const Game *game, Cell cell) {
  const Tile *tile = tile_at(game->level, cell);
  i64 value = grid_nth(&game->grid, cell);
  if (value == WALL) return CATEGORY_INERT;
  if (tile->monster.hp > 0) return CATEGORY_MONSTER;
  if (tile->shop) return CATEGORY_SHOP;
  if (tile_checks_inventory(tile)) return CATEGORY_LOCK;
  if (tile_has_link(tile)) return CATEGORY_LINK;
  if (tile->gives.count > 0) return CATEGORY_PICKUP;
  if (value != 0 || tile->toll > 0) return CATEGORY_HEALTH;
  return tile_bars_moves(tile) ? CATEGORY_ONE_WAY : CATEGORY_INERT;
}

/* ---- Descriptions ---- */

const char *move_symbol(Direction direction) {
  static const char *const symbols[DIRECTIONS] = {
      "\xE2\x86\x92", "\xE2\x86\x93", "\xE2\x86\x90", "\xE2\x86\x91", "T",
      "\xE2\x86\x98", "\xE2\x86\x99", "\xE2\x86\x96", "\xE2\x86\x97"};
  return symbols[direction];
}

/* A comma-separated list that is being appended to a text. */
typedef struct {
  SafeText *out;
  int start; /* the size of the text before the first item */
} EffectList;

static void list_word(EffectList list, const char *word) {
  safe_text_print(list.out, "%s%s", list.out->size > list.start ? ", " : "", word);
}

static void list_number(EffectList list, const char *word, i64 number) {
  list_word(list, word);
  safe_text_print(list.out, " %lld", number);
}

static void list_amounts(EffectList list, const Game *game, const char *verb, Amounts amounts) {
  for (i64 i = 0; i < amounts.count && !list.out->is_full; i++) {
    const Hero *hero = &game->rules.details->hero;
    if (amounts.at[i].amount == 0 || is_item_of_door(hero, amounts.at[i].name)) continue;
    list_number(list, verb, amounts.at[i].amount);
    safe_text_print(list.out, " ");
    safe_text_add_name(list.out, hero->names[amounts.at[i].name]);
  }
}

/* The items that stand for `opens` have no names to show. */
static void list_openings(EffectList list, const Game *game, const Tile *tile) {
  const Hero hero = hero_of(game);
  for (i64 i = 0; i < tile->needs.count; i++) {
    const Amount need = tile->needs.at[i];
    if (!is_item_of_door(&hero, need.name)) continue;
    list_number(list, "opened by", need.amount);
    safe_text_print(list.out, need.amount == 1 ? " thing" : " things");
  }
  for (i64 i = 0; i < tile->gives.count && !list.out->is_full; i++) {
    if (!is_item_of_door(&hero, tile->gives.at[i].name)) continue;
    list_word(list, "opens ");
    safe_text_print(list.out, "%s",
                    describe_cell(game, cell_of_door(game, tile->gives.at[i].name)).text);
  }
}

static void list_health(EffectList list, i64 change) {
  if (change != 0) list_number(list, change > 0 ? "heals" : "harms", magnitude(change));
}

void describe_purchase(SafeText *out, const Game *game, const Tile *purchase) {
  const EffectList list = {out, out->size};
  list_amounts(list, game, "takes", purchase->takes);
  list_amounts(list, game, "gives", purchase->gives);
  list_health(list, purchase->hp);
  if (out->size == list.start) list_word(list, "does nothing");
}

/* Lists would not fit, so only the first purchase is described. */
static void list_shop(EffectList list, const Game *game, const Shop *shop) {
  list_number(list, "shop: stock", shop->stock);
  for (i64 offer = 0; offer < shop->offer_count; offer++) {
    safe_text_print(list.out, "; %s%c ", offer == 0 && shop->row_count > 1 ? "at first " : "",
                    move_in((Direction)(BUY_A + offer)).letter);
    describe_purchase(list.out, game, purchase_of(shop, offer, 0));
  }
}

static void list_monster(EffectList list, const Monster *monster) {
  list_number(list, "monster: hp", monster->hp);
  list_number(list, "attack", monster->attack);
  list_number(list, "defence", monster->defence);
  if (monster->blows != 1) list_number(list, "blows", monster->blows);
  if (monster->first_strike) list_word(list, "first strike");
  if (monster->magic) list_word(list, "magic");
  if (monster->solid) list_word(list, "solid");
  if (monster->armour_break) list_word(list, "armour break");
}

static void list_allowed_moves(EffectList list, const char *verb, MoveSet barred) {
  if (barred == 0) return;
  list_word(list, verb);
  safe_text_print(list.out, barred == UINT16_MAX ? " by no move" : " only");
  for (Direction direction = RIGHT; direction < DIRECTIONS; direction++)
    if (!(barred >> direction & 1)) safe_text_print(list.out, " %s", move_symbol(direction));
}

/* A name of one character is written as it is on the board, since a lone accent or joiner would be
** invisible between the quotes. */
static void add_quoted_tile_name(SafeText *out, const Game *game, Cell cell) {
  ShortText buffer = {""};
  Span name = cell_name(layout_of(game), cell, &buffer);
  safe_text_print(out, "\"");
  if (is_one_character(name))
    safe_text_print(out, "%s", character_cell_text(utf8_take(&name)).text);
  else
    safe_text_add_name(out, name);
  safe_text_print(out, "\" ");
}

SafeText describe_effects(const Game *game, Cell cell, bool with_name) {
  static const char *const links[] = {"next floor", "previous floor", "portal"};
  ASSERT(cell_has_effect(game, cell));
  const Tile *tile = tile_at(game->level, cell);
  const i64 toll = toll_at(game, cell);
  const i64 once = grid_nth(&game->grid, cell) + toll; /* the grid's value includes the toll */
  SafeText out = {0};
  if (with_name) add_quoted_tile_name(&out, game, cell);
  const EffectList list = {&out, out.size};
  if (tile->role >= IS_NEXT_FLOOR) list_word(list, links[tile->role - IS_NEXT_FLOOR]);
  if (tile->to) {
    list_word(list, "leads to ");
    safe_text_print(&out, "%s", describe_cell(game, linked_cell(game->level, cell)).text);
  }
  list_allowed_moves(list, "enter", tile->barred_in);
  list_allowed_moves(list, "leave", tile->barred_out);
  if (tile->monster.hp > 0) list_monster(list, &tile->monster);
  list_amounts(list, game, "needs", tile->needs);
  list_amounts(list, game, "takes", tile->takes);
  list_amounts(list, game, "gives", tile->gives);
  list_openings(list, game, tile);
  list_health(list, once);
  if (tile->is_shared) list_word(list, "once for all its cells");
  if (toll > 0) list_number(list, "toll", toll);
  if (tile->shop) list_shop(list, game, tile->shop);
  return out;
}

/* ---- Choosing a label for a name ---- */

enum { MAX_WHOLE_NAME_COLUMNS = 4, MAX_ABBREVIATION_COLUMNS = 3 };

/* Consumes as many characters as fit in `columns`. It stops early at any of `stops`, or at a
** character that cannot stand alone. */
static CellText take_columns(Span *name, int columns, const char *stops) {
  CellText out = {.width = 0};
  u8 *end = (u8 *)out.text;
  for (Span rest = *name; !span_is_empty(rest) && !strchr(stops, *rest.at); *name = rest) {
    int32_t character = utf8_take(&rest);
    int width = character_width(character);
    if (width == 0 || out.width + width > columns) break;
    end = utf8_put(end, character);
    out.width += width;
  }
  return out;
}

/* Returns the whole name as a label, or an empty label if the name does not fit. */
static CellText whole_name_label(Span name) {
  if (is_one_character(name)) return character_cell_text(utf8_take(&name));
  CellText label = take_columns(&name, MAX_WHOLE_NAME_COLUMNS, " ");
  return span_is_empty(name) ? label : (CellText){.width = 0};
}

/* Returns "KeyA" for "type=KeyA". A value that is a number or a Boolean says little by itself, so
** "solid=true" is returned whole, as is a name that is not a property. */
static Span distinctive_part(Span name) {
  const u8 *sign = memchr(name.at, '=', (size_t)least(span_size(name), MAX_NAME_SHOWN));
  Span value = {sign ? sign + 1 : name.end, name.end};
  bool is_word = span_peek(value) >= 'A' && !span_is(value, "true") && !span_is(value, "false");
  return is_word ? value : name;
}

/* A number is abbreviated to "?", since its first digits would look like another number. */
static CellText abbreviate_name(Span name) {
  CellText prefix = take_columns(&name, MAX_ABBREVIATION_COLUMNS, " =-0123456789");
  return prefix.width > 0 ? prefix : (CellText){"?", 1};
}

static bool is_label_taken(const TileLabels *labels, const CellText *label) {
  for (const LabelList *list = labels->lists; list < labels->lists + CATEGORY_COUNT; list++)
    for (int i = 0; i < list->count; i++)
      if (strcmp(list->tiles[i].label.text, label->text) == 0) return true;
  return false;
}

/* An override is always numbered, so that it cannot be taken for what its name stands for. */
static CellText choose_label(const TileLabels *labels, Span name, bool is_override) {
  CellText label = whole_name_label(name);
  if (label.width == 0 && !span_is_empty(name)) {
    name = distinctive_part(name);
    label = whole_name_label(name);
  }
  const CellText prefix = abbreviate_name(name);
  if (label.width == 0) label = *prefix.text == '?' ? (CellText){"?1", 2} : prefix;
  for (int number = 2; is_label_taken(labels, &label) || (is_override && number == 2); number++) {
    format_text(label.text, sizeof label.text, "%s%d", prefix.text, number);
    label.width = prefix.width + number_width(number);
  }
  return label;
}

/* ---- The labels of a level ---- */

static LabelledTile label_new_tile(const TileLabels *labels, Cell cell, u64 hash) {
  ShortText buffer = {""};
  Span name = cell_name(layout_of(labels->game), cell, &buffer);
  const CellText label =
      choose_label(labels, name, tile_at(labels->game->level, cell)->is_override);
  LabelledTile tile = {.cell = cell, .label = label, .description_hash = hash};
  tile.is_renamed = strcmp(tile.label.text, whole_name_label(name).text) != 0;
  return tile;
}

/* Cells with the same name and the same tile have the same key. */
static i64 label_key(const Level *level, Cell cell) {
  return (i64)(mix_bits((u64)grid_nth(&level->layout.names, cell)) +
               (u64)grid_nth(&level->tile_indexes, cell));
}

/* Returns true for a number that stands for its own value, under the tile "keep". It needs no
** explanation, and is never abbreviated. */
static bool is_kept_number(const Game *game, Cell cell, TileCategory category) {
  const Tile *tile = tile_at(game->level, cell);
  return category == CATEGORY_HEALTH && tile->hp == 0 && tile->toll == 0 && !tile_bars_moves(tile);
}

/* Tiles with the same name and effects share an entry. */
static void label_tile_if_new(Call *call, TileLabels *labels, Cell cell) {
  const Game *game = labels->game;
  TileCategory category = category_at(game, cell);
  LabelList *list = &labels->lists[category];
  if (category == CATEGORY_INERT || list->first_unlisted != NO_CELL ||
      is_kept_number(game, cell, category) ||
      number_map_get(&labels->entries, label_key(game->level, cell)) != NOT_MAPPED)
    return;
  const SafeText description = describe_effects(game, cell, true);
  const u64 hash = hash_bytes(call, 0, span_of(description.text));
  int entry = 0;
  while (entry < list->count && list->tiles[entry].description_hash != hash) entry++;
  if (entry == MAX_LABELS_PER_CATEGORY) {
    list->first_unlisted = cell;
    return;
  }
  if (entry == list->count) {
    const LabelledTile tile = label_new_tile(labels, cell, hash);
    list->tiles[list->count++] = tile;
    labels->max_width = (int)greatest(labels->max_width, tile.label.width);
  }
  number_map_set(call, &labels->entries, label_key(game->level, cell), entry);
  call_work(call, 64 + description.size);
}

bool label_tiles(Call *call, const Game *game, TileLabels *labels) {
  *labels = (TileLabels){.game = game};
  if (!game->level) return true;
  labels->lists = arena_zeroed(call, CATEGORY_COUNT, sizeof(LabelList));
  if (!labels->lists) return false;
  for (int i = 0; i < CATEGORY_COUNT; i++) labels->lists[i].first_unlisted = NO_CELL;
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(call, game, cell))
    label_tile_if_new(call, labels, cell);
  return !call->fault;
}

/* Only the walls of a character map have a character of their own to show. */
static bool is_unlabelled_wall(const Game *game, Cell cell) {
  const Layout *layout = layout_of(game);
  return grid_nth(&game->grid, cell) == WALL &&
         (!layout || grid_nth(&layout->names, cell) == WALL ||
          !layout->floors[cell_location(game, cell).floor].is_map);
}

CellText label_at(const TileLabels *labels, Cell cell) {
  const Game *game = labels->game;
  if (is_unlabelled_wall(game, cell)) return (CellText){.width = 0};
  if (!game->level) return number_cell_text(grid_nth(&game->grid, cell));
  TileCategory category = category_at(game, cell);
  if (category == CATEGORY_INERT && tile_at(game->level, cell)->is_override)
    return (CellText){.width = 0};
  if (is_kept_number(game, cell, category)) return number_cell_text(grid_nth(&game->grid, cell));
  const i64 entry = category == CATEGORY_INERT
                        ? NOT_MAPPED
                        : number_map_get(&labels->entries, label_key(game->level, cell));
  if (entry != NOT_MAPPED) return labels->lists[category].tiles[entry].label;
  ShortText buffer = {""};
  CellText name = whole_name_label(cell_name(layout_of(game), cell, &buffer));
  return name.width > 0 || category == CATEGORY_INERT ? name : (CellText){"??", 2};
}
