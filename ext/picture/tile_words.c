/* Says what a cell does. */
#include "picture/tile_words.h"
#include "codec/utf.h"
#include "picture/glyph.h"

/* A tile that does several things looks like the one that matters most to a walk. */
TileLook look_at(const Game *game, Cell cell) {
  const Tile *tile = tile_at(game->level, cell);
  i64 value = grid_nth(&game->grid, cell);
  if (value == WALL) return LOOK_GROUND;
  if (tile->monster.hp > 0) return LOOK_FIGHT;
  if (tile_checks_inventory(tile)) return LOOK_LOCK;
  if (tile->role >= IS_NEXT_FLOOR) return LOOK_STAIRS;
  if (tile->gives.count > 0) return LOOK_GIFT;
  return value != 0 || tile->toll > 0 ? LOOK_HEALTH : LOOK_GROUND;
}

/* A list of effects, which begins at `first` in its phrase. */
typedef struct {
  Phrase *phrase;
  int first;
} Effects;

static void list_word(Effects list, const char *word) {
  phrase_print(list.phrase, "%s%s", list.phrase->size > list.first ? ", " : "", word);
}

static void list_number(Effects list, const char *word, i64 number) {
  list_word(list, word);
  phrase_print(list.phrase, " %lld", number);
}

static void list_amounts(Effects list, const Game *game, const char *verb, Amounts amounts) {
  for (i64 i = 0; i < amounts.count && !list.phrase->is_full; i++) {
    list_number(list, verb, amounts.at[i].amount);
    phrase_print(list.phrase, " ");
    phrase_add_name(list.phrase, game->rules.details->hero.names[amounts.at[i].name]);
  }
}

static void list_monster(Effects list, const Monster *monster) {
  list_number(list, "monster: hp", monster->hp);
  list_number(list, "attack", monster->attack);
  list_number(list, "defence", monster->defence);
  if (monster->blows != 1) list_number(list, "blows", monster->blows);
  if (monster->first_strike) list_word(list, "first strike");
  if (monster->magic) list_word(list, "magic");
  if (monster->solid) list_word(list, "solid");
  if (monster->armour_break) list_word(list, "armour break");
}

/* A lone accent or joiner would be lost between the quotes, so it is spelled as on the board. */
static void word_name(const Game *game, Cell cell, Phrase *phrase) {
  ShortText buffer = {""};
  Span name = cell_name(layout_of(game), cell, &buffer);
  phrase_print(phrase, "\"");
  if (is_one_character(name))
    phrase_print(phrase, "%s", character_glyph(utf8_take(&name)).text);
  else
    phrase_add_name(phrase, name);
  phrase_print(phrase, "\" ");
}

void word_tile(const Game *game, Cell cell, bool wants_name, Phrase *phrase) {
  static const char *const links[] = {"next floor", "previous floor", "portal"};
  const Tile *tile = tile_at(game->level, cell);
  const i64 toll = toll_at(game, cell);
  const i64 once = grid_nth(&game->grid, cell) + toll;
  if (wants_name) word_name(game, cell, phrase);
  const Effects list = {phrase, phrase->size};
  if (tile->role >= IS_NEXT_FLOOR) list_word(list, links[tile->role - IS_NEXT_FLOOR]);
  if (tile->monster.hp > 0) list_monster(list, &tile->monster);
  list_amounts(list, game, "needs", tile->needs);
  list_amounts(list, game, "takes", tile->takes);
  list_amounts(list, game, "gives", tile->gives);
  if (once != 0) list_number(list, once > 0 ? "heals" : "harms", magnitude(once));
  if (toll > 0) list_number(list, "toll", toll);
}
