/* Puts seeded levels to the extension. */
#ifndef TEST_LEVEL_SQL_H
#define TEST_LEVEL_SQL_H

#include "kinds.h"

static const char *const item_names[NAMES] = {"attack", "defence", "shield", "key", "seal"};

static inline void append_held(sqlite3_str *sql, const char *key, const Held *held,
                               bool with_zeros) {
  static const Held nothing = {{0}};
  if (!with_zeros && memcmp(held, &nothing, sizeof nothing) == 0) return;
  sqlite3_str_appendf(sql, "%s:{", key);
  for (int name = 0; name < NAMES; name++)
    if (held->of[name] || with_zeros)
      sqlite3_str_appendf(sql, "%s:%d,", item_names[name], held->of[name]);
  sqlite3_str_appendall(sql, "},");
}

static inline bool are_alike_shops(const Level *level, int cell, int other) {
  Thing things[2];
  memcpy(&things[0], &level->things[cell], sizeof(Thing));
  memcpy(&things[1], &level->things[other], sizeof(Thing));
  if (!things[0].shop || !things[1].shop || things[0].shop->kind != things[1].shop->kind)
    return false;
  things[1].shop = things[0].shop;
  return level->cells[cell] == level->cells[other] &&
         memcmp((const char *)&things[0], (const char *)&things[1], sizeof(Thing)) == 0;
}

/* Each cell has a tile of its own, but the two ends of a portal share one, and so do cells with one
** shop that are alike. */
static inline int tile_number(const Level *level, int cell) {
  for (int twin = 0; level->things[cell].shop && twin < cell; twin++)
    if (are_alike_shops(level, cell, twin)) return twin;
  return level->things[cell].portal ? smaller(cell, level->things[cell].portal - 1) : cell;
}

static inline void append_monster(sqlite3_str *sql, const Thing *thing) {
  sqlite3_str_appendf(
      sql, "monster:{hp:%d,attack:%d,defence:%d,%s%s%s%s", thing->monster.hp, thing->monster.attack,
      thing->monster.defence, thing->monster.first_strike ? "first_strike:true," : "",
      thing->monster.magic ? "magic:true," : "", thing->monster.solid ? "solid:true," : "",
      thing->monster.armour_break ? "armour_break:true," : "");
  sqlite3_str_appendf(sql, thing->monster.blows > 1 ? "blows:%d}" : "}", thing->monster.blows);
}

static inline void append_moves(sqlite3_str *sql, const char *key, const char *barred) {
  if (!*barred) return;
  sqlite3_str_appendf(sql, "%s:\"", key);
  for (const char *move = "RDLUT1379"; *move; move++)
    if (!strchr(barred, *move)) sqlite3_str_appendchar(sql, 1, *move);
  sqlite3_str_appendall(sql, "\",");
}

/* Writes a number if all purchases have the same, and else a list. They lie `stride` bytes apart.
 */
static inline void append_term(sqlite3_str *sql, const char *key, const int *first, size_t stride,
                               int stock) {
  int values[MOST_STOCK] = {0};
  bool varies = false;
  for (int nth = 0; nth < stock; nth++) {
    memcpy(&values[nth], (const char *)first + (size_t)nth * stride, sizeof(int));
    varies |= values[nth] != values[0];
  }
  if (!varies && values[0] == 0) return;
  sqlite3_str_appendf(sql, "%s:%s", key, varies ? "[" : "");
  for (int nth = 0; nth < (varies ? stock : 1); nth++) sqlite3_str_appendf(sql, "%d,", values[nth]);
  sqlite3_str_appendall(sql, varies ? "]," : "");
}

static inline void append_terms(sqlite3_str *sql, const char *key, const Held *first, size_t stride,
                                int stock) {
  sqlite3_str_appendf(sql, "%s:{", key);
  for (int name = 0; name < NAMES; name++)
    append_term(sql, item_names[name], &first->of[name], stride, stock);
  sqlite3_str_appendall(sql, "},");
}

static inline void append_shop(sqlite3_str *sql, const Shop *shop) {
  sqlite3_str_appendf(sql, "shop:{stock:%d,", shop->stock);
  if (shop->has_group) sqlite3_str_appendf(sql, "group:\"g%d\",", shop->counter);
  append_terms(sql, "price", shop->prices, sizeof(Held), shop->stock);
  sqlite3_str_appendall(sql, "offers:[");
  for (int offer = 0; offer < shop->offer_count; offer++) {
    const Offer *first = shop->offers[offer];
    sqlite3_str_appendall(sql, "{");
    append_term(sql, "hp", &first->hp, sizeof *first, shop->stock);
    append_terms(sql, "takes", &first->takes, sizeof *first, shop->stock);
    append_terms(sql, "gives", &first->gives, sizeof *first, shop->stock);
    sqlite3_str_appendall(sql, "},");
  }
  sqlite3_str_appendall(sql, "]},");
}

static inline void append_lasting_keys(sqlite3_str *sql, const Level *level, const Thing *thing) {
  if (thing->portal) sqlite3_str_appendall(sql, "is:\"portal\",");
  if (thing->toll) sqlite3_str_appendf(sql, "toll:%d,", thing->toll);
  if (thing->to)
    sqlite3_str_appendf(sql, "to:[%d,%d],", (thing->to - 1) / level->cols,
                        (thing->to - 1) % level->cols);
  append_moves(sql, "enter", thing->no_entry);
  append_moves(sql, "leave", thing->no_exit);
}

static inline void append_other_keys(sqlite3_str *sql, int hp, const Thing *thing) {
  if (hp) sqlite3_str_appendf(sql, "hp:%d,", hp);
  append_held(sql, "needs", &thing->needs, false);
  append_held(sql, "takes", &thing->takes, false);
  append_held(sql, "gives", &thing->gives, false);
  if (thing->shop) append_shop(sql, thing->shop);
  if (thing->monster.hp) append_monster(sql, thing);
}

static inline bool begins_large_thing(const Level *level, int cell) {
  return level->things[cell].large && cells_of_thing(level, cell) % (1ULL << cell) == 0;
}

/* A level with fences becomes a Tiled map, whose tiles count from 1. */
static inline bool is_drawn(const Level *level) { return level->fence_count > 0; }

/* Defaults are left out, since a stress build reads slowly. */
static inline void append_tiles(sqlite3_str *sql, const Level *level) {
  append_held(sql, "hero", &level->hero, true);
  sqlite3_str_appendall(sql, is_drawn(level) ? "tiles:{Walls:null," : "tiles:{");
  for (int cell = 0; cell < level->rows * level->cols; cell++) {
    const Thing *thing = &level->things[cell];
    if (level->cells[cell] == WALL || tile_number(level, cell) != cell) continue;
    sqlite3_str_appendf(sql, "%d:{", cell + is_drawn(level));
    append_lasting_keys(sql, level, thing);
    if (begins_large_thing(level, cell)) sqlite3_str_appendf(sql, "}, t%d:{", thing->large);
    if (begins_large_thing(level, cell) || !thing->large)
      append_other_keys(sql, level->cells[cell], thing);
    sqlite3_str_appendall(sql, "},");
  }
  sqlite3_str_appendall(sql, "},");
}

static inline void append_large_thing(sqlite3_str *sql, const Level *level, int first) {
  int left = level->cols;
  int right = 0;
  int bottom = 0;
  for (int cell = first; cell < level->rows * level->cols; cell++) {
    if (level->things[cell].large != level->things[first].large) continue;
    left = smaller(left, cell % level->cols);
    right = larger(right, cell % level->cols + 1);
    bottom = cell / level->cols + 1;
  }
  const int top = first / level->cols;
  sqlite3_str_appendf(sql, "{name:\"t%d\",x:%d,y:%d,width:%d,height:%d},",
                      level->things[first].large, 2 * left, 2 * top, 2 * (right - left),
                      2 * (bottom - top));
}

/* Cells are 2 pixels wide. The walls lie on top, so that no door opens them. */
static inline void append_map(sqlite3_str *sql, const Level *level) {
  const int size = level->rows * level->cols;
  sqlite3_str_appendf(
      sql, "{width:%d,height:%d,tilewidth:2,tileheight:2,layers:[{type:\"tilelayer\",data:[",
      level->cols, level->rows);
  for (int cell = 0; cell < size; cell++)
    sqlite3_str_appendf(sql, "%d,", level->cells[cell] == WALL ? 0 : 1 + tile_number(level, cell));
  sqlite3_str_appendall(sql, "]},{type:\"objectgroup\",objects:[");
  for (int cell = 0; cell < size; cell++)
    if (begins_large_thing(level, cell)) append_large_thing(sql, level, cell);
  sqlite3_str_appendall(sql, "]},{name:\"Walls\",type:\"tilelayer\",data:[");
  for (int cell = 0; cell < size; cell++)
    sqlite3_str_appendall(sql, level->cells[cell] == WALL ? "99," : "0,");
  sqlite3_str_appendall(sql, "]},{name:\"Walls\",type:\"objectgroup\",objects:[");
  for (int i = 0; i < level->fence_count; i++) {
    const int x = level->fences[i].x;
    const int y = level->fences[i].y;
    sqlite3_str_appendf(sql, "{x:%d,y:%d,polyline:[{x:0,y:0},{x:%d,y:%d}]},", x - x % 2, y - y % 2,
                        x % 2 * 2, y % 2 * 2);
  }
  sqlite3_str_appendall(sql, "]}]}");
}

static inline void append_grid(sqlite3_str *sql, const Level *level) {
  for (int cell = 0; cell < level->rows * level->cols; cell++) {
    sqlite3_str_appendall(sql, cell == 0 ? "[[" : cell % level->cols == 0 ? "],[" : ",");
    sqlite3_str_appendf(sql, level->cells[cell] == WALL ? "null" : "%d",
                        level->things ? tile_number(level, cell) : level->cells[cell]);
  }
  sqlite3_str_appendall(sql, "]]");
}

/* The arguments of a call, to be freed by sqlite3_free(). */
static inline char *level_sql(const Level *level, int effort) {
  sqlite3_str *sql = sqlite3_str_new(NULL);
  int cols = level->cols;
  sqlite3_str_appendall(sql, "'");
  (is_drawn(level) ? append_map : append_grid)(sql, level);
  sqlite3_str_appendall(sql, "', '{");
  if (level->things) append_tiles(sql, level);
  sqlite3_str_appendall(sql, "goal:[");
  for (int cell = 0; cell < level->rows * cols; cell++)
    if (ends_walk(level, cell)) sqlite3_str_appendf(sql, "[%d,%d],", cell / cols, cell % cols);
  sqlite3_str_appendf(sql, "], start:[%d,%d], alive_at:%d, end_hp:%d", level->start / cols,
                      level->start % cols, level->alive_at, level->end_hp);
  if (level->moves_freely)
    sqlite3_str_appendf(sql, ", moves:\"%s\"", level->moves_diagonally ? "eight" : "any");
  if (level->terrain) sqlite3_str_appendall(sql, ", terrain:true");
  if (level->max_hp != PLENTY) sqlite3_str_appendf(sql, ", max_hp:%d", level->max_hp);
  if (level->hp != NONE) sqlite3_str_appendf(sql, ", hp:%d", level->hp);
  sqlite3_str_appendf(sql, ", effort:%d}'", effort);
  return sqlite3_str_finish(sql);
}

static inline int number_at(sqlite3_stmt *row, int column) {
  return sqlite3_column_type(row, column) == SQLITE_NULL ? NONE : sqlite3_column_int(row, column);
}

static inline const char *text_at(sqlite3_stmt *row, int column) {
  return (const char *)sqlite3_column_text(row, column);
}

static inline bool text_is(sqlite3_stmt *row, int column, const char *text) {
  return text_at(row, column) && strcmp(text_at(row, column), text) == 0;
}

/* The body of main(). */
static inline int check_levels(int count, char **arguments, void (*check)(sqlite3 *, Level)) {
  REQUIRE(count == 4 || count == 5, "the arguments are EXTENSION KIND COUNT [SEED]");
  if (count == 5) *dice() = (unsigned long long)strtol(arguments[4], NULL, 10);
  const struct Kind *kind = kinds;
  while (strcmp(kind->name, arguments[2]) != 0)
    REQUIRE(++kind < kinds + sizeof kinds / sizeof *kinds, "no such kind");
  sqlite3 *db = open_with_extension(arguments[1]);
  for (long left = strtol(arguments[3], NULL, 10); left > 0; left--) check(db, kind->make());
  sqlite3_close(db);
  puts("ok");
  return 0;
}

#endif
