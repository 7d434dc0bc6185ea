/*
** progress EXTENSION
** A progress handler runs during long work and can stop it, whatever else the program has hooked.
** Short work runs no statement of its own, and none is left behind.
*/
#include "driver.h"

#define HARD_LEVEL "dungeon_random(40, 40, -30, 8, 1), '{moves:\"any\"}'"
#define LONG_WORK "SELECT dungeon_round_trip_sum(dungeon_random(400, 400, 1, 1, 0))"
#define LONG_ANSWER "1596" /* two routes of 799 cells, which share their ends */

typedef struct {
  long calls, last; /* the call that returns nonzero, or 0 for none */
} Counter;

static int count_call(void *data) {
  Counter *counter = data;
  return ++counter->calls == counter->last;
}

static int count_trace(unsigned event, void *counter, void *statement, void *sql) {
  (void)event, (void)statement, (void)sql;
  return count_call(counter);
}

/* Allows what a plain SELECT of functions needs, and that only until the counter's last call. */
static int authorize(void *data, int action, const char *a, const char *b, const char *c,
                     const char *d) {
  (void)a, (void)b, (void)c, (void)d;
  Counter *selects = data;
  if (action != SQLITE_SELECT) return action == SQLITE_FUNCTION ? SQLITE_OK : SQLITE_DENY;
  return ++selects->calls > selects->last && selects->last ? SQLITE_DENY : SQLITE_OK;
}

static void expect(sqlite3 *db, const char *sql, const char *expected) {
  Answer answer = ask(db, sql);
  REQUIRE(strcmp(answer.text, expected) == 0, "%s gives %s", sql, answer.text);
  REQUIRE(!sqlite3_next_stmt(db, NULL), "%s leaves a statement", sql);
  free(answer.text);
}

static void stop_long_work(sqlite3 *db, int instructions) {
  static const char *const queries[] = {LONG_WORK, "SELECT dungeon_min_hp(" HARD_LEVEL ")",
                                        "SELECT status FROM dungeon_solve(" HARD_LEVEL ")",
                                        "SELECT dungeon_svg(" HARD_LEVEL ")"};
  for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
    Counter handler = {0, 2};
    sqlite3_progress_handler(db, instructions, count_call, &handler);
    expect(db, queries[i], "error|interrupted");
  }
  sqlite3_progress_handler(db, 0, NULL, NULL);
  expect(db, "SELECT dungeon_min_hp('[[-1]]')", "2");
}

static void stop_between_rows(sqlite3 *db) {
  const char *sql = "SELECT step FROM dungeon_path(dungeon_random(1500, 1500, 0, 0, 0))";
  sqlite3_stmt *query = NULL;
  sqlite3_prepare_v2(db, sql, -1, &query, NULL);
  REQUIRE(sqlite3_step(query) == SQLITE_ROW, "%s", sqlite3_errmsg(db));
  REQUIRE(sqlite3_next_stmt(db, NULL) == query && !sqlite3_next_stmt(db, query), "one is left");
  sqlite3_finalize(query);
}

static void share_with_other_hooks(sqlite3 *db) {
  Counter handler = {0, 0};
  Counter trace = {0, 0};
  Counter selects = {0, 0};
  sqlite3_progress_handler(db, 1000, count_call, &handler);
  sqlite3_trace_v2(db, SQLITE_TRACE_STMT, count_trace, &trace);
  sqlite3_set_authorizer(db, authorize, &selects);
  expect(db, "SELECT dungeon_min_hp(dungeon_random(60, 60, -1, -1, 0))", "120");
  REQUIRE(handler.calls == 0 && trace.calls == 1 && selects.calls == 1, "short work is heard of");
  expect(db, LONG_WORK, LONG_ANSWER);
  REQUIRE(handler.calls > 50 && trace.calls < 10, "%ld calls, %ld traced", handler.calls,
          trace.calls);
  selects = (Counter){0, 1};
  expect(db, LONG_WORK, LONG_ANSWER);
  REQUIRE(selects.calls <= 3, "a refusal is not heeded"); /* the query, and each function once */
  sqlite3_close(db);
}

int main(int count, char **arguments) {
  REQUIRE(count == 2, "usage: progress EXTENSION");
  sqlite3 *db = open_with_extension(arguments[1]);
  stop_long_work(db, 1000);
  stop_long_work(db, 50000);
  stop_between_rows(db);
  sqlite3_close(db);
  share_with_other_hooks(open_with_extension(arguments[1]));
  puts("ok");
  return 0;
}
