/*
** checks EXTENSION KIND COUNT [SEED] Holds dungeon_check to a search of every position in oracle.h:
** at the usual effort, and at one with which a stress build runs out on the way.
*/
#include "level_sql.h"

enum { KIND, FLOOR, ROW, COL, TILE, ROUTE, MESSAGE };

typedef struct {
  PositionGraph graph;
  bool wins[MOST_POSITIONS]; /* from there he can still win */
  unsigned long long entered,
      losing; /* the cells that some play enters, and where some move loses */
} Truth;

/* Returns whether a hero who cannot die can win. */
static bool search_positions(const Level *level, Truth *truth) {
  const PositionGraph graph = truth->graph = all_positions(level);
  truth->entered = truth->losing = 0;
  for (int i = 0; i < graph.count; i++) {
    truth->wins[i] = ends_walk(level, graph.positions[i].cell);
    truth->entered |= graph.positions[i].entered;
  }
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (const struct PositionMove *move = graph.moves + graph.move_count; move-- > graph.moves;)
      if (truth->wins[move->to] && !truth->wins[move->from])
        has_changed = truth->wins[move->from] = true;
  }
  for (const struct PositionMove *move = graph.moves; move < graph.moves + graph.move_count; move++)
    if (truth->wins[move->from] && !truth->wins[move->to])
      truth->losing |= 1ULL << graph.positions[move->to].cell;
  return graph.count > 0 && truth->wins[0];
}

static bool is_unreachable(const Level *level, const Truth *truth, int cell) {
  static const Held nothing = {{0}};
  if (truth->entered >> cell & 1) return false;
  if (ends_walk(level, cell) || level->cells[cell] == WALL) return ends_walk(level, cell);
  if (truth->entered & cells_of_thing(level, cell)) return false;
  Held held = nothing;
  return first_value(level, cell, &held) == WALL || memcmp(&held, &nothing, sizeof held) != 0 ||
         level->cells[cell] > 0 || (level->cells[cell] < 0 && !level->terrain) ||
         (level->things && level->things[cell].shop);
}

static void check_route(const Level *level, Truth *truth, const char *route, int last,
                        const char *game) {
  Position at = truth->graph.positions[0];
  for (; *route; route++)
    REQUIRE(truth->wins[number_of_position(&truth->graph, &at)] &&
                made_move(level, &at, *route) != WALL,
            "%s: at %s", game, route);
  REQUIRE(!truth->wins[number_of_position(&truth->graph, &at)], "%s: the last move does not lose",
          game);
  REQUIRE(at.cell == last, "%s: the route ends elsewhere", game);
}

enum { UNWINNABLE, SOFT_LOCK, UNREACHABLE, UNSETTLED };

typedef struct {
  bool has[UNSETTLED][MOST_CELLS]; /* the row of a lost level counts as that of cell 0 */
  bool is_open[UNSETTLED];
} Rows;

static Rows checked_rows(sqlite3 *db, const Level *level, Truth *truth, const char *game) {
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
  if (one_in(3)) level.hp = smaller(level.alive_at + between(0, 20), level.max_hp);
  wanted.has[UNWINNABLE][0] =
      (level.hp == NONE ? least_health(&level) : most_left(&level, level.hp)) == NONE;
  const bool can_win = search_positions(&level, &truth);
  for (int cell = 0; can_win && cell < level.rows * level.cols; cell++) {
    wanted.has[SOFT_LOCK][cell] = level.moves_freely && truth.losing >> cell & 1;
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
