/*
** levels EXTENSION KIND COUNT [SEED]
** Holds the extension to oracle.h on so many seeded levels of a kind, for both aims: at the usual
** effort, and at one with which a stress build runs out of work or memory on the way.
*/
#include "level_sql.h"

/* In a stress build these shrink the limits, also that on the length of a walk. */
static bool is_cramped(int effort) { return effort > 75 && effort < 100; }

/* The first row of a query about a level, which is %s in it, or NULL for an error. */
static sqlite3_stmt *row_of(sqlite3 *db, const char *query, const char *game) {
  char *sql = sqlite3_mprintf(query, game);
  sqlite3_stmt *row = NULL;
  REQUIRE(sqlite3_prepare_v2(db, sql, -1, &row, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(db));
  sqlite3_free(sql);
  if (sqlite3_step(row) == SQLITE_ROW) return row;
  REQUIRE(strstr(sqlite3_errmsg(db), "budget of free movement"), "%s: %s", game,
          sqlite3_errmsg(db));
  sqlite3_finalize(row);
  return NULL;
}

enum { STATUS, BEST, BOUND, ROUTE, CAUSE, REASON, FLOOR, ROW, COL };

static void check_win(const Level *level, sqlite3_stmt *row, const char *game) {
  int best = number_at(row, BEST);
  int crux = NONE;
  int left = played(level, text_at(row, ROUTE), level->hp == NONE ? best : level->hp, &crux);
  REQUIRE(level->hp == NONE ? left != NONE : left == best, "%s: the route %s", game,
          text_at(row, ROUTE));
  REQUIRE(crux == number_at(row, ROW) * level->cols + number_at(row, COL), "%s: the crux", game);
  if (level->hp == NONE && best > level->alive_at)
    REQUIRE(played(level, text_at(row, ROUTE), best - 1, &crux) == NONE, "%s: needs less", game);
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

/* A wall is named if opening one is enough: if possible, one for the level's own moves. */
static void check_wall(const Level *level, sqlite3_stmt *row, const char *game) {
  if (level->cells[level->start] == WALL || level->cells[level->goal] == WALL) return;
  int named = text_at(row, ROW) ? number_at(row, ROW) * level->cols + number_at(row, COL) : NONE;
  if (strstr(text_at(row, REASON), "thin wall")) {
    Level opened = *level;
    opened.fence_count = 0;
    opened.ignores_arrows = true;
    REQUIRE(walls_leave_a_way(&opened), "%s: the thin wall", game);
    return;
  }
  int best_use = 0;
  int named_use = 0;
  for (int cell = 0; cell < level->rows * level->cols; cell++) {
    if (level->cells[cell] != WALL) continue;
    Level opened = *level;
    opened.cells[cell] = 0;
    opened.ignores_arrows = true;
    int use = walls_leave_a_way(&opened);
    opened.moves_freely = true;
    use += walls_leave_a_way(&opened);
    best_use = larger(best_use, use);
    if (cell == named) named_use = use;
  }
  REQUIRE(named_use == best_use && (named == NONE) == (best_use == 0), "%s: the wall", game);
}

/* The cell that is named has to be one that can keep him out. */
static void check_lock(const Level *level, sqlite3_stmt *row, const char *game) {
  REQUIRE(text_at(row, ROW), "%s: no lock is named", game);
  Held nothing = {{0}};
  REQUIRE(first_value(level, number_at(row, ROW) * level->cols + number_at(row, COL), &nothing) ==
              WALL,
          "%s: the lock", game);
}

/* The cell that is named has to be a one-way cell, on a way to a goal. */
static void check_one_way(const Level *level, sqlite3_stmt *row, const char *game) {
  int named = number_at(row, ROW) * level->cols + number_at(row, COL);
  Level around = *level;
  around.ignores_arrows = true;
  around.start = named;
  REQUIRE(is_one_way(&level->things[named]) && walls_leave_a_way(&around), "%s: the one-way cell",
          game);
}

static void check_loss(const Level *level, sqlite3_stmt *row, const char *game, int effort) {
  bool is_starved = effort != 100;
  const char *cause = cause_of_loss(level);
  bool may_be_unknown = is_starved && (level->hp != NONE || level->things) && !text_at(row, CAUSE);
  REQUIRE(text_is(row, STATUS, "unwinnable") && !text_at(row, ROUTE), "%s", game);
  REQUIRE(text_is(row, CAUSE, cause) || may_be_unknown, "%s: the cause is %s", game, cause);
  if (text_is(row, CAUSE, "wall")) check_wall(level, row, game);
  if (text_is(row, CAUSE, "one_way")) check_one_way(level, row, game);
  if (text_is(row, CAUSE, "locked") && (text_at(row, ROW) || !is_cramped(effort)))
    check_lock(level, row, game);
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
                          : played(level, text_at(row, 0), level->hp, &crux) != NONE,
            "%s", game);
  sqlite3_finalize(row);
}

static void check_solving(sqlite3 *db, const Level *level, int truth, int effort) {
  char *game = level_sql(level, effort);
  bool is_starved = effort != 100;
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
  if (best != NONE && is_cramped(effort) && !text_at(row, ROUTE))
    REQUIRE(strstr(text_at(row, REASON), "The walk is past the budget"), "%s", game);
  else if (best != NONE)
    check_win(level, row, game);
  else if (bound == NONE)
    check_loss(level, row, game, effort);
  else
    REQUIRE(text_is(row, STATUS, "unknown") &&
                (level->hp != NONE || level->max_hp != PLENTY || level->things),
            "%s", game);
  if (level->hp == NONE)
    check_min_hp(db, row, game);
  else
    check_first_win(db, level, game, truth, is_starved);
  sqlite3_finalize(row);
  sqlite3_free(game);
}

/* An easier game has a quarter of the effort and another cap a tenth, so higher efforts starve
** those. */
static int starved_effort(void) {
  return one_in(2) ? between(11, 26) : one_in(2) ? between(82, 99) : between(41, 150);
}

static void check_level(sqlite3 *db, Level level) {
  int need = least_health(&level);
  int near_need = (need == NONE ? level.alive_at + 9 : need) + between(-2, level.things ? 20 : 4);
  const int hps[] = {
      NONE, level.hp != NONE ? level.hp : larger(level.alive_at, smaller(near_need, level.max_hp))};
  for (int aim = 0; aim < 2; aim++) {
    level.hp = hps[aim];
    int truth = level.hp == NONE ? need : most_left(&level, level.hp);
    check_solving(db, &level, truth, 100);
    check_solving(db, &level, truth, starved_effort());
  }
}

int main(int count, char **arguments) { return check_levels(count, arguments, check_level); }
