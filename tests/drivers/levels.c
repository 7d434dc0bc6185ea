/*
** levels EXTENSION KIND COUNT
** Holds the extension to oracle.h on so many seeded levels of a kind.
*/
#include "driver.h"
#include "oracle.h"

static int between(int low, int high) {
  static unsigned long long state = 174;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return low + (int)((state >> 33) % (unsigned)(high - low + 1));
}

static bool one_in(int odds) { return between(1, odds) == 1; }

static int open_cell(const Level *level) {
  for (;;) {
    int cell = between(0, level->rows * level->cols - 1);
    if (level->cells[cell] != WALL) return cell;
  }
}

/* Digs from one cell outwards, so that a large grid becomes corridors with side branches. */
static Level dug(int rows, int cols, int open, int low, int high) {
  Level level = {rows,        cols,       .max_hp = PLENTY,    .alive_at = 1,
                 .end_hp = 1, .hp = NONE, .moves_freely = true};
  for (int cell = 0; cell < rows * cols; cell++) level.cells[cell] = WALL;
  level.cells[between(0, rows * cols - 1)] = 0;
  for (int count = 1; count < open;) {
    int cell = between(0, rows * cols - 1);
    int beside = 0;
    for (const char *move = "RDLU"; *move; move++) beside += moved(&level, cell, *move) != NONE;
    if (level.cells[cell] != WALL || beside == 0 || (beside > 1 && !one_in(12))) continue;
    level.cells[cell] = one_in(8) ? 0 : between(low, high);
    count++;
  }
  level.start = open_cell(&level);
  level.goal = open_cell(&level);
  return level;
}

/* A boss makes the hero gather all he can, which is where the pruning rules decide. */
static Level with_boss(void) {
  Level level = one_in(2) ? dug(3, 4, between(8, 12), -9, 9) : dug(5, 5, between(9, 13), -9, 12);
  level.cells[level.goal] = -between(8, 22);
  return level;
}

static Level capped(void) {
  Level level = with_boss();
  if (one_in(3)) level.cells[level.goal] = -between(0, 9);
  level.max_hp = larger(8, -level.cells[level.goal]) + between(1, 4);
  return level;
}

static const struct Kind {
  const char *name;
  Level (*make)(void);
} kinds[] = {{"boss", with_boss}, {"capped", capped}};

/* The arguments of a call, to be freed by sqlite3_free(). */
static char *level_sql(const Level *level) {
  sqlite3_str *sql = sqlite3_str_new(NULL);
  int cols = level->cols;
  for (int cell = 0; cell < level->rows * cols; cell++) {
    sqlite3_str_appendall(sql, cell == 0 ? "'[[" : cell % cols == 0 ? "],[" : ",");
    sqlite3_str_appendf(sql, level->cells[cell] == WALL ? "null" : "%d", level->cells[cell]);
  }
  sqlite3_str_appendf(sql, "]]', '{start:[%d,%d], goal:[%d,%d], alive_at:%d, end_hp:%d",
                      level->start / cols, level->start % cols, level->goal / cols,
                      level->goal % cols, level->alive_at, level->end_hp);
  if (level->moves_freely) sqlite3_str_appendall(sql, ", moves:\"any\"");
  if (level->max_hp != PLENTY) sqlite3_str_appendf(sql, ", max_hp:%d", level->max_hp);
  if (level->hp != NONE) sqlite3_str_appendf(sql, ", hp:%d", level->hp);
  sqlite3_str_appendall(sql, "}'");
  return sqlite3_str_finish(sql);
}

static int number_at(sqlite3_stmt *row, int column) {
  return sqlite3_column_type(row, column) == SQLITE_NULL ? NONE : sqlite3_column_int(row, column);
}

static const char *text_at(sqlite3_stmt *row, int column) {
  return (const char *)sqlite3_column_text(row, column);
}

static void check_level(sqlite3 *db, const Level *level) {
  char *game = level_sql(level);
  char *sql = sqlite3_mprintf("SELECT dungeon_min_hp(%s), dungeon_route(%s)", game, game);
  sqlite3_stmt *row = NULL;
  sqlite3_prepare_v2(db, sql, -1, &row, NULL);
  REQUIRE(sqlite3_step(row) == SQLITE_ROW, "%s: %s", sql, sqlite3_errmsg(db));
  int need = least_health(level);
  int crux;
  REQUIRE(number_at(row, 0) == need, "%s needs %d", game, need);
  REQUIRE(need == NONE ? !text_at(row, 1) : played(*level, text_at(row, 1), need, &crux) != NONE,
          "%s", game);
  sqlite3_finalize(row);
  sqlite3_free(sql);
  sqlite3_free(game);
}

int main(int count, char **arguments) {
  REQUIRE(count == 4, "usage: levels EXTENSION KIND COUNT");
  const struct Kind *kind = kinds;
  while (strcmp(kind->name, arguments[2]) != 0)
    REQUIRE(++kind < kinds + sizeof kinds / sizeof *kinds, "no such kind");
  sqlite3 *db = open_with_extension(arguments[1]);
  for (long left = strtol(arguments[3], NULL, 10); left > 0; left--) {
    Level level = kind->make();
    check_level(db, &level);
  }
  sqlite3_close(db);
  puts("ok");
  return 0;
}
