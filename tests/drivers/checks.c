/*
** checks EXTENSION KIND COUNT [SEED] Holds dungeon_check to a search of every position, which is
** the hero's cell and the set of those that he has entered: at the usual effort, and at one with
** which a stress build runs out on the way.
*/
#include "level_sql.h"

enum { KIND, FLOOR, ROW, COL, TILE, ROUTE, MESSAGE };

/* For each set of open cells, a bit for each of them. */
typedef struct {
  OpenCells open;
  int stands[1 << MOST_OPEN]; /* some play gets him there with just that set entered */
  int wins[1 << MOST_OPEN];   /* from there he can still win */
  int entered, losing;        /* the cells that some play enters, and that some losing move does */
} Truth;

/* Trades commute, so the set says what he holds. */
static Held held_after(const Level *level, const OpenCells *open, int set) {
  Held held = level->hero;
  for (int i = 0; level->things && i < open->count; i++)
    for (int name = 0; set >> i & 1 && name < NAMES; name++)
      held.of[name] += level->things[open->cells[i]].gives.of[name] -
                       level->things[open->cells[i]].takes.of[name];
  return held;
}

/* The cells that would let him in. */
static int admitting(const Level *level, const OpenCells *open, int set) {
  const Held held = held_after(level, open, set);
  int cells = set;
  for (int i = 0; i < open->count; i++) {
    Held after = held;
    cells |= (first_value(level, open->cells[i], &after) != WALL) << i;
  }
  return cells;
}

static int moves_from(const Level *level, const OpenCells *open, int from, int admitted) {
  return ends_walk(level, open->cells[from]) ? 0 : open->neighbours[from] & admitted;
}

/* A move leads to the same set or to a larger number, so the sets are taken in rising order. */
static void search_forwards(const Level *level, Truth *truth) {
  const OpenCells *open = &truth->open;
  for (int set = 1; set < 1 << open->count; set++) {
    const int admitted = truth->stands[set] ? admitting(level, open, set) : 0;
    for (int done = 0; done != truth->stands[set];) {
      const int from = __builtin_ctz((unsigned)(truth->stands[set] & ~done));
      const int moves = moves_from(level, open, from, admitted);
      for (int to = 0; to < open->count; to++) truth->stands[set | 1 << to] |= moves & 1 << to;
      done |= 1 << from;
    }
    truth->entered |= truth->stands[set];
  }
}

/* The moves from a position that lead to one that can be won. */
static int good_moves(const Truth *truth, int set, int moves) {
  int good = 0;
  for (int to = 0; to < truth->open.count; to++)
    good |= moves & truth->wins[set | 1 << to] & 1 << to;
  return good;
}

static void search_backwards(const Level *level, Truth *truth) {
  const OpenCells *open = &truth->open;
  for (int set = (1 << open->count) - 1; set > 0; set--) {
    const int admitted = truth->stands[set] ? admitting(level, open, set) : 0;
    for (int before = -1; truth->stands[set] && before != truth->wins[set];) {
      before = truth->wins[set];
      for (int from = 0; from < open->count; from++)
        if (ends_walk(level, open->cells[from]) ||
            good_moves(truth, set, moves_from(level, open, from, admitted)))
          truth->wins[set] |= truth->stands[set] & 1 << from;
    }
    for (int from = 0; truth->wins[set] >> from; from++) {
      const int moves = truth->wins[set] >> from & 1 ? moves_from(level, open, from, admitted) : 0;
      truth->losing |= moves & ~good_moves(truth, set, moves);
    }
  }
}

/* Returns whether a hero who cannot die can win. */
static bool search_positions(const Level *level, Truth *truth) {
  truth->open = open_cells(level);
  truth->entered = truth->losing = 0;
  memset(truth->stands, 0, sizeof(int) << truth->open.count);
  memset(truth->wins, 0, sizeof(int) << truth->open.count);
  if (level->cells[level->start] == WALL) return false;
  const int start = 1 << truth->open.numbers[level->start];
  truth->stands[start] = start & admitting(level, &truth->open, 0);
  search_forwards(level, truth);
  search_backwards(level, truth);
  return truth->wins[start];
}

static bool has_cell(const Level *level, const Truth *truth, int cells, int cell) {
  return level->cells[cell] != WALL && cells >> truth->open.numbers[cell] & 1;
}

static bool is_unreachable(const Level *level, const Truth *truth, int cell) {
  static const Held nothing = {{0}};
  if (has_cell(level, truth, truth->entered, cell)) return false;
  if (ends_walk(level, cell) || level->cells[cell] == WALL) return ends_walk(level, cell);
  Held held = nothing;
  return first_value(level, cell, &held) == WALL || memcmp(&held, &nothing, sizeof held) != 0 ||
         level->cells[cell] > 0 || (level->cells[cell] < 0 && !level->terrain);
}

static void check_route(const Level *level, const Truth *truth, const char *route, int last,
                        const char *game) {
  const int *numbers = truth->open.numbers;
  int cell = level->start;
  for (int set = 1 << numbers[cell]; *route; route++) {
    REQUIRE(truth->wins[set] >> numbers[cell] & 1 && !ends_walk(level, cell) &&
                strchr(moves_of(level), *route),
            "%s: at %s", game, route);
    cell = moved(level, cell, *route);
    REQUIRE(cell != NONE && has_cell(level, truth, admitting(level, &truth->open, set), cell),
            "%s: at %s", game, route);
    set |= 1 << numbers[cell];
    REQUIRE(route[1] || !(truth->wins[set] >> numbers[cell] & 1), "%s: the last move does not lose",
            game);
  }
  REQUIRE(cell == last, "%s: the route ends elsewhere", game);
}

enum { UNWINNABLE, SOFT_LOCK, UNREACHABLE, UNSETTLED };

typedef struct {
  bool has[UNSETTLED][MOST_CELLS]; /* the row of a lost level counts as that of cell 0 */
  bool is_open[UNSETTLED];
} Rows;

static Rows checked_rows(sqlite3 *db, const Level *level, const Truth *truth, const char *game) {
  static const char *const names[] = {"unwinnable", "soft_lock", "unreachable", "unsettled"};
  static const char *const questions[] = {"unwinnable", "soft lock", "unreachable"};
  Rows rows = {.is_open = {false}};
  char *sql = sqlite3_mprintf("SELECT * FROM dungeon_check(%s)", game);
  sqlite3_stmt *row = NULL;
  REQUIRE(sqlite3_prepare_v2(db, sql, -1, &row, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(db));
  for (int last = -1; sqlite3_step(row) == SQLITE_ROW;) {
    int kind = 0;
    while (!text_is(row, KIND, names[kind]))
      REQUIRE(++kind <= UNSETTLED, "%s: %s", game, text_at(row, MESSAGE));
    int cell = kind == SOFT_LOCK || kind == UNREACHABLE
                   ? number_at(row, ROW) * level->cols + number_at(row, COL)
                   : 0;
    while (kind == UNSETTLED && !strstr(text_at(row, MESSAGE), questions[cell]))
      REQUIRE(++cell < UNSETTLED, "%s", game);
    REQUIRE(kind * MOST_CELLS + cell > last && !text_at(row, ROUTE) == (kind != SOFT_LOCK), "%s",
            game);
    last = kind * MOST_CELLS + cell;
    *(kind == UNSETTLED ? &rows.is_open[cell] : &rows.has[kind][cell]) = true;
    if (kind == SOFT_LOCK) check_route(level, truth, text_at(row, ROUTE), cell, game);
  }
  REQUIRE(sqlite3_finalize(row) == SQLITE_OK, "%s: %s", sql, sqlite3_errmsg(db));
  sqlite3_free(sql);
  return rows;
}

static void compare_rows(const Rows *found, const Rows *wanted, bool is_starved, const char *game) {
  for (int kind = 0; kind < UNSETTLED; kind++) {
    REQUIRE(is_starved || !found->is_open[kind], "%s: question %d is open", game, kind);
    for (int cell = 0; cell < MOST_CELLS; cell++)
      REQUIRE(found->has[kind][cell] == wanted->has[kind][cell] ||
                  (found->is_open[kind] && wanted->has[kind][cell]),
              "%s: kind %d, cell %d: should be %d", game, kind, cell, wanted->has[kind][cell]);
  }
}

static void check_findings(sqlite3 *db, Level level) {
  static Truth truth;
  Rows wanted = {.is_open = {false}};
  const bool can_win = search_positions(&level, &truth);
  if (one_in(3)) level.hp = smaller(level.alive_at + between(0, 20), level.max_hp);
  wanted.has[UNWINNABLE][0] =
      (level.hp == NONE ? least_health(&level) : most_left(&level, level.hp)) == NONE;
  for (int cell = 0; can_win && cell < level.rows * level.cols; cell++) {
    wanted.has[SOFT_LOCK][cell] =
        level.moves_freely && has_cell(&level, &truth, truth.losing, cell);
    wanted.has[UNREACHABLE][cell] = is_unreachable(&level, &truth, cell);
  }
  for (int is_starved = 0; is_starved < 2; is_starved++) {
    char *game = level_sql(&level, !is_starved ? 100
                                   : one_in(4) ? between(90, 99)
                                               : between(11, 18));
    Rows found = checked_rows(db, &level, &truth, game);
    compare_rows(&found, &wanted, is_starved, game);
    sqlite3_free(game);
  }
}

int main(int count, char **arguments) { return check_levels(count, arguments, check_findings); }
