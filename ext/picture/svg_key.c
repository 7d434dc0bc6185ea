/* The key of the SVG picture: a line on colours and marks, then what each tile does. */
#include "picture/svg_key.h"
#include "base/utf8.h"

enum {
  SWATCH = 14,
  KEY_LINE = 24,
  KEY_COLUMN = 144, /* at least; an entry takes as many as it needs */
  KEY_INDENT = 26,  /* for the token */
  KEY_PER_LOOK = 40 /* so that many tiles of one look leave room for the others */
};

/* Each part of the key is drawn at `*x`, which it moves on. */
static void key_label(Call *call, i64 *x, i64 y, const char *text) {
  output_print(call, "<text x='%lld' y='%lld'>%s</text>", *x, y + 11, text);
  *x += LETTER_WIDTH * (i64)strlen(text) + 4;
}

static void key_swatch(Call *call, i64 *x, i64 y, const char *colour) {
  output_print(call, "<rect x='%lld' y='%lld' width='%d' height='%d' fill='%s'/>", *x, y, SWATCH,
               SWATCH, colour);
  *x += SWATCH;
}

static void key_scale(const Canvas *canvas, i64 *x, i64 y) {
  char number[24];
  format_text(number, sizeof number, "%lld", -canvas->most_harm);
  key_label(canvas->call, x, y, number);
  for (int shade = canvas->most_harm ? -SHADES : 0; shade <= (canvas->most_healing ? SHADES : 0);
       shade++)
    key_swatch(canvas->call, x, y, shade_colour(shade));
  *x += 5;
  format_text(number, sizeof number, "%s%lld", canvas->most_healing ? "+" : "",
              canvas->most_healing);
  key_label(canvas->call, x, y, number);
}

static void key_tag(Call *call, i64 *x, i64 y, TileTag tag, const char *label) {
  draw_tag(call, (Place){y + 7, *x + 18}, 10, tag, tag == TAG_TURN ? "1" : "a");
  *x += 30;
  key_label(call, x, y, label);
}

static void key_marks(const Canvas *canvas, i64 y) {
  Call *call = canvas->call;
  i64 x = 0;
  bool has_values = canvas->most_harm > 0 || canvas->most_healing > 0;
  if (has_values || !canvas->scene->game->level) key_scale(canvas, &x, y);
  if (canvas->has_walls) {
    x += 8;
    key_swatch(call, &x, y, WALL_COLOUR);
    x += 5;
    key_label(call, &x, y, "wall");
  }
  for (int i = 0; i < 2; i++) {
    draw_badge(call, x + 18, y + 7, 7, "SG"[i]);
    x += 30;
    key_label(call, &x, y, i == 0 ? "start" : "goal");
  }
  if (canvas->trail.pair_count > 0) key_tag(call, &x, y, TAG_PAIR, "ends of a link");
  if (shows_turns(canvas)) key_tag(call, &x, y, TAG_TURN, "order of fights and locks");
}

/* Adds a phrase, or if there is no room, an ellipsis that ends the text. */
static void key_phrase(KeyEntry *entry, const char *phrase) {
  int used = (int)strlen(entry->text);
  int room = (int)sizeof entry->text - used;
  if (entry->is_cut) return;
  entry->is_cut = strlen(phrase) + 2 * sizeof ", ..." > (size_t)room;
  format_text(entry->text + used, room, "%s%s", used > 0 ? ", " : "",
              entry->is_cut ? "..." : phrase);
}

static void key_number(KeyEntry *entry, const char *name, i64 number) {
  char phrase[48];
  format_text(phrase, sizeof phrase, "%s %lld", name, number);
  key_phrase(entry, phrase);
}

static void key_amounts(KeyEntry *entry, const Hero *hero, const char *verb, Amounts amounts) {
  for (i64 i = 0; i < amounts.count && !entry->is_cut; i++) {
    char phrase[sizeof(Quoted) + 32];
    Quoted name = quoted(hero->names[amounts.at[i].name]);
    format_text(phrase, sizeof phrase, "%s %lld %.*s", verb, amounts.at[i].amount,
                (int)strlen(name.text) - 2, name.text + 1);
    key_phrase(entry, phrase);
  }
}

static void key_monster(KeyEntry *entry, const Monster *monster) {
  key_number(entry, "monster: hp", monster->hp);
  key_number(entry, "attack", monster->attack);
  key_number(entry, "defence", monster->defence);
  if (monster->blows != 1) key_number(entry, "blows", monster->blows);
  if (monster->first_strike) key_phrase(entry, "first strike");
  if (monster->magic) key_phrase(entry, "magic");
  if (monster->solid) key_phrase(entry, "solid");
  if (monster->armour_break) key_phrase(entry, "armour break");
}

static KeyEntry key_entry(const Game *game, Cell cell) {
  static const char *const links[] = {"next floor", "previous floor", "portal"};
  const Tile *tile = tile_at(game->level, cell);
  const Hero *hero = &game->rules.setting->hero;
  KeyEntry entry = {.cell = cell};
  if (tile->role >= IS_NEXT_FLOOR) key_phrase(&entry, links[tile->role - IS_NEXT_FLOOR]);
  if (tile->monster.hp > 0) key_monster(&entry, &tile->monster);
  key_amounts(&entry, hero, "needs", tile->needs);
  key_amounts(&entry, hero, "takes", tile->takes);
  key_amounts(&entry, hero, "gives", tile->gives);
  if (tile->hp != 0) key_number(&entry, tile->hp > 0 ? "heals" : "harms", magnitude(tile->hp));
  if (tile->toll > 0) key_number(&entry, "toll", tile->toll);
  return entry;
}

static bool is_same_tile(const Level *level, Cell a, Cell b) {
  return grid_nth(&level->layout.names, a) == grid_nth(&level->layout.names, b) &&
         grid_nth(&level->kinds, a) == grid_nth(&level->kinds, b);
}

/* A number that stands for its own value has nothing to explain, so it gets no entry. */
static void list_look(const Canvas *canvas, TileLook look, PictureKey *key) {
  const Game *game = canvas->scene->game;
  const i64 first = key->count;
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    if (look_at(game, cell) != look) continue;
    i64 at = first;
    while (at < key->count && !is_same_tile(game->level, key->entries[at].cell, cell)) at++;
    if (at < key->count) continue;
    if (at - first == KEY_PER_LOOK) {
      key->entries[key->count++] = (KeyEntry){.cell = cell, .text = "and others like it"};
      return;
    }
    key->entries[at] = key_entry(game, cell);
    key->count += key->entries[at].text[0] != 0;
  }
}

static void place_entries(PictureKey *key, i64 width) {
  const i64 column = width / (width / KEY_COLUMN);
  Place place = {KEY_LINE + 4, 0};
  for (KeyEntry *entry = key->entries; entry < key->entries + key->count; entry++) {
    i64 length = KEY_INDENT + (LETTER_WIDTH - 1) * (i64)strlen(entry->text);
    if (place.col + length > width) place = (Place){place.row + KEY_LINE, 0};
    entry->place = place;
    key->height = place.row + SWATCH;
    place.col += (length / column + 1) * column;
  }
}

bool survey_key(const Canvas *canvas, PictureKey *key) {
  *key = (PictureKey){.height = SWATCH};
  if (!canvas->scene->game->level) return true;
  key->entries = call_alloc(canvas->call, LOOK_STAIRS * (KEY_PER_LOOK + 1), sizeof(KeyEntry));
  if (!key->entries) return false;
  for (TileLook look = LOOK_HEALTH; look <= LOOK_STAIRS; look++) list_look(canvas, look, key);
  place_entries(key, canvas->width);
  return !canvas->call->fault;
}

static void draw_entry(const Canvas *canvas, const KeyEntry *entry, i64 top) {
  Call *call = canvas->call;
  output_print(call,
               "<g transform='translate(%lld %lld)'>"
               "<g transform='scale(.27)' text-anchor='middle' font-weight='bold' fill='" INK "'>",
               entry->place.col + 10, top + entry->place.row + 7);
  draw_token(canvas, entry->cell, (Place){0, 0});
  output_print(call, "</g><text x='%d' y='4'>", KEY_INDENT - 10);
  write_as_xml(call, span_of(entry->text));
  output_print(call, "</text></g>\n");
}

void draw_key(const Canvas *canvas, const PictureKey *key, i64 top) {
  output_print(canvas->call, "<g fill='" FAINT_INK "'>");
  key_marks(canvas, top);
  for (i64 i = 0; i < key->count; i++) draw_entry(canvas, &key->entries[i], top);
  output_print(canvas->call, "</g>\n");
}
