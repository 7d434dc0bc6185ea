/*
** levels EXTENSION KIND COUNT
** Holds the extension to oracle.h on so many seeded levels of a kind, for both aims: at the usual
** effort, and at one so low that a lean build runs out on the way.
*/
#include "driver.h"
#include "oracle.h"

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

/* Few potions among many monsters, which is where the Steiner tables take over. */
static Level field(void) {
  Level level = one_in(2) ? dug(3, 4, 12, -9, -1) : dug(4, 4, between(10, 14), -9, -1);
  for (int potions = between(1, 4); potions > 0; potions--)
    level.cells[open_cell(&level)] = between(3, 25);
  return level;
}

/* A strong hero among potions that he has to cross, which is where banking decides. */
static Level spilling(void) {
  Level level = dug(between(1, 2), 14, between(8, 13), -9, 7);
  level.max_hp = between(12, 24);
  level.hp = level.max_hp - between(0, 4);
  return level;
}

static Level under_any_rules(void) {
  Level level = dug(3, 4, between(1, 12), -9, 7);
  for (int walls = between(-2, 2); walls > 0; walls--) level.cells[between(0, 11)] = WALL;
  level.moves_freely = !one_in(3);
  level.alive_at = one_in(3) ? between(-3, 5) : 1;
  level.end_hp = level.alive_at + (one_in(3) ? between(0, 20) : 0);
  if (one_in(2)) level.max_hp = level.alive_at + between(0, 20);
  return level;
}

static const struct Kind {
  const char *name;
  Level (*make)(void);
} kinds[] = {{"boss", with_boss},
             {"capped", capped},
             {"field", field},
             {"spilling", spilling},
             {"any", under_any_rules}};

/* The arguments of a call, to be freed by sqlite3_free(). */
static char *level_sql(const Level *level, int effort) {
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
  sqlite3_str_appendf(sql, ", effort:%d}'", effort);
  return sqlite3_str_finish(sql);
}

static int number_at(sqlite3_stmt *row, int column) {
  return sqlite3_column_type(row, column) == SQLITE_NULL ? NONE : sqlite3_column_int(row, column);
}

static const char *text_at(sqlite3_stmt *row, int column) {
  return (const char *)sqlite3_column_text(row, column);
}

static bool text_is(sqlite3_stmt *row, int column, const char *text) {
  return text_at(row, column) && strcmp(text_at(row, column), text) == 0;
}

/* The first row of a query about a level, which is %s in it, or NULL for an error. */
static sqlite3_stmt *row_of(sqlite3 *db, const char *query, const char *game) {
  char *sql = sqlite3_mprintf(query, game);
  sqlite3_stmt *row = NULL;
  REQUIRE(sqlite3_prepare_v2(db, sql, -1, &row, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(db));
  sqlite3_free(sql);
  if (sqlite3_step(row) == SQLITE_ROW) return row;
  REQUIRE(strstr(sqlite3_errmsg(db), "search budget"), "%s: %s", game, sqlite3_errmsg(db));
  sqlite3_finalize(row);
  return NULL;
}

enum { STATUS, BEST, BOUND, ROUTE, CAUSE, REASON, FLOOR, ROW, COL };

static void check_win(const Level *level, sqlite3_stmt *row, const char *game) {
  int best = number_at(row, BEST);
  int crux = NONE;
  int left = played(*level, text_at(row, ROUTE), level->hp == NONE ? best : level->hp, &crux);
  REQUIRE(level->hp == NONE ? left != NONE : left == best, "%s: the route", game);
  REQUIRE(crux == number_at(row, ROW) * level->cols + number_at(row, COL), "%s: the crux", game);
  if (level->hp == NONE && best > level->alive_at)
    REQUIRE(played(*level, text_at(row, ROUTE), best - 1, &crux) == NONE, "%s: needs less", game);
  REQUIRE(text_is(row, STATUS, best == number_at(row, BOUND) ? "exact" : "winnable"), "%s", game);
}

static int number_after(const char *words, const char *text) {
  return strstr(text, words) ? (int)strtol(strstr(text, words) + strlen(words), NULL, 10) : NONE;
}

/* The remedy has to win, and where it is called the least, one less must not. */
static void check_remedy(const Level *level, sqlite3_stmt *row, const char *game, bool is_starved) {
  const char *reason = text_at(row, REASON);
  bool is_least = strstr(reason, "the least that wins");
  Level eased = *level;
  int amount = number_after(is_least ? "wins is " : "win is ", reason);
  int hp = amount;
  bool is_least_hp = is_least;
  if (text_is(row, CAUSE, "cap")) {
    eased.max_hp = amount - 1;
    REQUIRE(!is_least || least_health(&eased) == NONE, "%s: %s", game, reason);
    eased.max_hp = amount;
    hp = number_after("from hp ", reason);
    is_least_hp = !strstr(reason, "perhaps less");
  }
  int need = least_health(&eased);
  REQUIRE(need != NONE && hp >= need && hp <= eased.max_hp, "%s: %s", game, reason);
  REQUIRE(is_starved || (is_least && is_least_hp), "%s: %s", game, reason);
  REQUIRE(!is_least_hp || hp == need, "%s: %s", game, reason);
}

/* A wall is named if opening one is enough, and then one for the level's own moves if there is
 * such. */
static void check_wall(const Level *level, sqlite3_stmt *row, const char *game) {
  if (level->cells[level->start] == WALL || level->cells[level->goal] == WALL) return;
  int named = text_at(row, ROW) ? number_at(row, ROW) * level->cols + number_at(row, COL) : NONE;
  int best_use = 0;
  int named_use = 0;
  for (int cell = 0; cell < level->rows * level->cols; cell++) {
    if (level->cells[cell] != WALL) continue;
    Level opened = *level;
    opened.cells[cell] = 0;
    const char *cause = cause_of_loss(&opened);
    int use =
        (strcmp(cause, "wall") != 0) + (strcmp(cause, "wall") != 0 && strcmp(cause, "moves") != 0);
    best_use = larger(best_use, use);
    if (cell == named) named_use = use;
  }
  REQUIRE(named_use == best_use && (named == NONE) == (best_use == 0), "%s: the wall", game);
}

static void check_loss(const Level *level, sqlite3_stmt *row, const char *game, bool is_starved) {
  const char *cause = cause_of_loss(level);
  bool may_be_unknown = is_starved && level->hp != NONE && !text_at(row, CAUSE);
  REQUIRE(text_is(row, STATUS, "unwinnable") && !text_at(row, ROUTE), "%s", game);
  REQUIRE(text_is(row, CAUSE, cause) || may_be_unknown, "%s: the cause is %s", game, cause);
  if (text_is(row, CAUSE, "wall")) check_wall(level, row, game);
  if (text_is(row, CAUSE, "cap") || text_is(row, CAUSE, "health"))
    check_remedy(level, row, game, is_starved);
}

/* dungeon_min_hp is `best`, or an error exactly where that is not settled. */
static void check_min_hp(sqlite3 *db, sqlite3_stmt *solved, const char *game) {
  sqlite3_stmt *row = row_of(db, "SELECT dungeon_min_hp(%s)", game);
  REQUIRE(!row == (number_at(solved, BEST) != number_at(solved, BOUND)), "%s", game);
  REQUIRE(!row || number_at(row, 0) == number_at(solved, BEST), "%s", game);
  sqlite3_finalize(row);
}

static void check_first_win(sqlite3 *db, const Level *level, const char *game, int truth,
                            bool is_starved) {
  sqlite3_stmt *row = row_of(db, "SELECT dungeon_route(%s)", game);
  int crux;
  REQUIRE(row || is_starved, "%s", game);
  if (row)
    REQUIRE(truth == NONE ? !text_at(row, 0)
                          : played(*level, text_at(row, 0), level->hp, &crux) != NONE,
            "%s", game);
  sqlite3_finalize(row);
}

static void check_solving(sqlite3 *db, const Level *level, int truth, int effort) {
  char *game = level_sql(level, effort);
  bool is_starved = effort < 100;
  sqlite3_stmt *row = row_of(db, "SELECT * FROM dungeon_solve(%s)", game);
  REQUIRE(row, "%s raises", game);
  int best = number_at(row, BEST);
  int bound = number_at(row, BOUND);
  int sign = level->hp == NONE ? -1 : 1; /* makes more better */
  REQUIRE(is_starved || (best == truth && bound == truth), "%s gives %d", game, truth);
  REQUIRE(best == NONE || (truth != NONE && sign * best <= sign * truth), "%s gives %d", game,
          truth);
  REQUIRE(truth == NONE || (bound != NONE && sign * bound >= sign * truth), "%s gives %d", game,
          truth);
  if (best != NONE)
    check_win(level, row, game);
  else if (bound == NONE)
    check_loss(level, row, game, is_starved);
  else
    REQUIRE(text_is(row, STATUS, "unknown") && (level->hp != NONE || level->max_hp != PLENTY), "%s",
            game);
  if (level->hp == NONE)
    check_min_hp(db, row, game);
  else
    check_first_win(db, level, game, truth, is_starved);
  sqlite3_finalize(row);
  sqlite3_free(game);
}

static void check_level(sqlite3 *db, Level level) {
  int need = least_health(&level);
  int near_need = (need == NONE ? level.alive_at + 9 : need) + between(-2, 4);
  const int hps[] = {
      NONE, level.hp != NONE ? level.hp : larger(level.alive_at, smaller(near_need, level.max_hp))};
  for (int aim = 0; aim < 2; aim++) {
    level.hp = hps[aim];
    int truth = level.hp == NONE ? need : most_left(&level, level.hp);
    check_solving(db, &level, truth, 100);
    check_solving(db, &level, truth, between(11, 26));
  }
}

int main(int count, char **arguments) {
  REQUIRE(count == 4, "usage: levels EXTENSION KIND COUNT");
  const struct Kind *kind = kinds;
  while (strcmp(kind->name, arguments[2]) != 0)
    REQUIRE(++kind < kinds + sizeof kinds / sizeof *kinds, "no such kind");
  sqlite3 *db = open_with_extension(arguments[1]);
  for (long left = strtol(arguments[3], NULL, 10); left > 0; left--) check_level(db, kind->make());
  sqlite3_close(db);
  puts("ok");
  return 0;
}
