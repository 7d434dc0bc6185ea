/*
** edits EXTENSION KIND COUNT [SEED]
** Holds dungeon_impact and dungeon_tune to oracle.h, which solves every edited level: at the usual
** effort, and at one so low that a stress build runs out on the way.
*/
#include "level_sql.h"

enum { FIRST_STRIDE = 512, NOT_EXACT = -8888 };

/* Of each cell. A cell with no row has NONE. */
typedef struct {
  int first[MOST_CELLS], second[MOST_CELLS];
} Results;

/* The query gives a cell's number, two results and `exact`. */
static Results results_of(sqlite3 *db, const char *query, int cols, const char *game) {
  Results results;
  for (int cell = 0; cell < MOST_CELLS; cell++) results.first[cell] = results.second[cell] = NONE;
  char *sql = sqlite3_mprintf(query, cols, game);
  sqlite3_stmt *row = NULL;
  REQUIRE(sqlite3_prepare_v2(db, sql, -1, &row, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(db));
  while (sqlite3_step(row) == SQLITE_ROW) {
    bool is_exact = number_at(row, 3);
    REQUIRE(is_exact || (number_at(row, 1) == NONE && number_at(row, 2) == NONE), "%s", sql);
    results.first[number_at(row, 0)] = is_exact ? number_at(row, 1) : NOT_EXACT;
    results.second[number_at(row, 0)] = is_exact ? number_at(row, 2) : NOT_EXACT;
  }
  REQUIRE(sqlite3_finalize(row) == SQLITE_OK, "%s: %s", sql, sqlite3_errmsg(db));
  sqlite3_free(sql);
  return results;
}

static void check_results(sqlite3 *db, const Level *level, const char *query,
                          const Results *truth) {
  for (int is_starved = 0; is_starved < 2; is_starved++) {
    char *game = level_sql(level, is_starved ? between(11, 60) : 100);
    Results found = results_of(db, query, level->cols, game);
    for (int cell = 0; cell < level->rows * level->cols; cell++)
      REQUIRE(
          (found.first[cell] == truth->first[cell] && found.second[cell] == truth->second[cell]) ||
              (is_starved && found.first[cell] == NOT_EXACT),
          "%s: %s: cell %d has %d and %d, not %d and %d", query, game, cell, truth->first[cell],
          truth->second[cell], found.first[cell], found.second[cell]);
    sqlite3_free(game);
  }
}

static void keep_only_what_lasts(Level *level, int cell) {
  Thing *thing = &level->things[cell];
  level->cells[cell] = level->terrain ? smaller(0, level->cells[cell]) : 0;
  thing->needs = thing->takes = thing->gives = (Held){{0}};
  thing->monster.hp = thing->large = 0;
  thing->shop = NULL;
}

static void add_to_thing(Level *level, int cell, int change) {
  const unsigned long long thing = cells_of_thing(level, cell);
  for (int other = 0; other < MOST_CELLS; other++)
    level->cells[other] += thing >> other & 1 ? change : 0;
}

static int need_if_cleared(Level level, int cell, int value) {
  Thing things[MOST_CELLS];
  const unsigned long long thing = value == WALL ? 0 : cells_of_thing(&level, cell);
  level.cells[cell] = value;
  if (level.things) {
    level.things = memcpy(things, level.things, sizeof things);
    for (int other = 0; other < MOST_CELLS; other++)
      if (thing >> other & 1) keep_only_what_lasts(&level, other);
    level.things[cell] = (Thing){.portal = things[cell].portal,
                                 .to = things[cell].to,
                                 .is_other_goal = things[cell].is_other_goal};
  }
  return least_health(&level);
}

static void check_impact(sqlite3 *db, const Level *level) {
  Results truth;
  for (int cell = 0; cell < level->rows * level->cols; cell++) {
    bool is_open = level->cells[cell] != WALL;
    truth.first[cell] = is_open ? need_if_cleared(*level, cell, 0) : NONE;
    truth.second[cell] = is_open ? need_if_cleared(*level, cell, WALL) : NONE;
  }
  check_results(db, level,
                "SELECT row * %d + col, if_empty, if_wall, exact FROM dungeon_impact(%s)", &truth);
}

/* Walks from the present value towards the target, in strides that halve. */
static int tuned_value(Level level, int cell, int need) {
  int sign = need == NONE || need > level.hp ? 1 : -1;
  int hp = sign > 0 ? level.hp : level.hp - 1; /* whose fate has to change */
  if (need == level.hp) return level.cells[cell];
  for (int stride = FIRST_STRIDE; stride > 0; stride /= 2) {
    add_to_thing(&level, cell, sign * stride);
    if ((most_left(&level, hp) != NONE) == (sign > 0)) add_to_thing(&level, cell, -sign * stride);
  }
  add_to_thing(&level, cell, sign);
  return least_health(&level) == level.hp ? level.cells[cell] : NONE;
}

static void check_tune(sqlite3 *db, Level level) {
  int need = least_health(&level);
  int near_need = (need == NONE ? level.alive_at + 9 : need) + between(-9, 9);
  level.hp = larger(level.alive_at, smaller(near_need, level.max_hp));
  Results truth;
  for (int cell = 0; cell < level.rows * level.cols; cell++) {
    bool has_hp = level.cells[cell] != WALL && !(level.things && level.things[cell].monster.hp);
    truth.first[cell] = has_hp ? tuned_value(level, cell, need) : NONE;
    truth.second[cell] = truth.first[cell] == NONE ? NONE : level.cells[cell];
  }
  check_results(
      db, &level,
      "SELECT row * %d + col, new_value, iif(exact, value, NULL), exact FROM dungeon_tune(%s)",
      &truth);
}

static void check_edits(sqlite3 *db, Level level) {
  check_impact(db, &level);
  check_tune(db, level);
}

int main(int count, char **arguments) { return check_levels(count, arguments, check_edits); }
